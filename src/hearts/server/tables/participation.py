"""Who played each seat of a game, and for how much of it."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from hearts.server.models import (
    ERASED_PLAYER_NAME,
    MIN_COUNTED_SHARE,
    DealRecord,
    GameHeader,
    GameRecord,
    PlayerId,
    PlayerTransfer,
)

MAX_LISTED_NAME_COUNT = 4


class MoveCounts(NamedTuple):
    """The passes and plays of one seat in one deal."""

    total: int
    automatic: int

    @property
    def share(self) -> float:
        """The fraction that a person made."""
        return 1 - self.automatic / self.total if self.total else 1


def count_moves(header: GameHeader, deal: DealRecord, seat: int) -> MoveCounts:
    """Count the moves of `seat`, except those that a practice deal starts with."""
    given_count = len(header.setup.moves) if header.setup else 0
    moves = [move for move in deal.moves[given_count:] if move.seat == seat]
    return MoveCounts(len(moves), sum(move.automatic for move in moves))


def get_deal_names(header: GameHeader, deal: DealRecord) -> tuple[str, ...]:
    """Return who played each seat of `deal`. A bot is named if it made most of a person's moves."""
    names = []
    for seat, occupant in enumerate(deal.seats):
        is_own = count_moves(header, deal, seat).share >= MIN_COUNTED_SHARE
        names.append(
            f"Bot for {occupant.name}" if occupant.is_person and not is_own else occupant.name
        )
    return tuple(names)


def update_game_names(game: GameRecord) -> GameRecord:
    """Return `game` with a header that names everyone who has played each seat."""
    names_by_deal = [get_deal_names(game.header, deal) for deal in game.deals]
    names = tuple(map(_join_successive_names, zip(*names_by_deal, strict=True)))
    if names == game.header.names:
        return game
    return GameRecord(replace(game.header, names=names), game.deals)


def _join_successive_names(names: Iterable[str]) -> str:
    distinct_names = list(dict.fromkeys(names))
    if len(distinct_names) > MAX_LISTED_NAME_COUNT:
        distinct_names[MAX_LISTED_NAME_COUNT - 1 : -1] = ["others"]
    return ", then ".join(distinct_names)


def rename_player(game: GameRecord, player_id: PlayerId, name: str) -> GameRecord:
    """Return `game` with `name` wherever it has the name of `player_id`."""
    # Version 1 gave a seat's last name to all its deals, so the match is by seat and name.
    old_entries = {
        (seat, deal.seats[seat].name)
        for deal in game.deals
        if (seat := deal.seat_by_player.get(player_id)) is not None
    }
    deals = []
    for deal in game.deals:
        seats = tuple(
            replace(occupant, name=name) if (seat, occupant.name) in old_entries else occupant
            for seat, occupant in enumerate(deal.seats)
        )
        deals.append(deal if seats == deal.seats else replace(deal, seats=seats))
    return update_game_names(GameRecord(game.header, tuple(deals)))


def transfer_game(game: GameRecord, transfer: PlayerTransfer) -> GameRecord:
    """Return `game` with no reference to the source of `transfer`.

    With no target, the source's name is erased too. In a deal that both were dealt into, the
    target keeps their own seat.
    """
    if transfer.target_id is None:
        game = rename_player(game, transfer.source_id, ERASED_PLAYER_NAME)
    deals = []
    for deal in game.deals:
        seat_by_player = dict(deal.seat_by_player)
        seat = seat_by_player.pop(transfer.source_id, None)
        if seat is None:
            deals.append(deal)
        elif transfer.target_id is None or transfer.target_id in seat_by_player:
            deals.append(disown_seat(deal, transfer.source_id))
        else:
            seat_by_player[transfer.target_id] = seat
            deals.append(replace(deal, seat_by_player=seat_by_player))
    return update_game_names(GameRecord(game.header, tuple(deals)))


def disown_seat(deal: DealRecord, player_id: PlayerId) -> DealRecord:
    """Return `deal` without `player_id`. Their name goes too, as nobody could erase it later."""
    seat_by_player = dict(deal.seat_by_player)
    seats = list(deal.seats)
    seat = seat_by_player.pop(player_id)
    seats[seat] = replace(seats[seat], name=ERASED_PLAYER_NAME)
    return replace(deal, seat_by_player=seat_by_player, seats=tuple(seats))
