"""A table as each client sees it."""

from functools import cached_property

from msgspec.structs import asdict, replace

from hearts import Rules
from hearts.server.lessons.script import build_lesson_state
from hearts.server.models import ERASED_PLAYER_NAME, ChatRecord, DealRecord, TableRecord
from hearts.server.protocol.messages import ChatLineMessage
from hearts.server.protocol.table_state import (
    DealState,
    PracticeState,
    RemovedPlayer,
    ScoreRow,
    SeatClaim,
    SeatState,
    TableOrigin,
    TableState,
)
from hearts.server.protocol.tables import TableSettings
from hearts.server.tables import availability, seating, shuffle, turn_timer
from hearts.server.tables.availability import TimedStatus
from hearts.server.tables.deal_serializer import DealSerializer
from hearts.server.tables.game_session import GameSession
from hearts.server.tables.kinds import get_table_kind
from hearts.server.tables.model import TableModel
from hearts.server.tables.participation import count_moves
from hearts.server.tables.presence import Client
from hearts.server.tables.score_sheet import build_score_row


def serialize_chat_line(record: TableRecord, line: ChatRecord) -> ChatLineMessage:
    """Return `line`, of the table `record`, with its author's public id."""
    public_id = seating.get_public_id(record, line.player_id) if line.player_id else None
    return ChatLineMessage(line.seat, line.name, line.text, line.nonce, public_id)


class SerializerCache:
    """What one table's successive serializers can reuse."""

    def __init__(self) -> None:
        self._deal_serializer: DealSerializer | None = None
        self._rows: dict[int, tuple[DealRecord, ScoreRow]] = {}

    def clear_deal(self) -> None:
        """Forget the latest deal, because it was rewound or has been succeeded."""
        self._deal_serializer = None

    def get_deal_serializer(self, game: GameSession) -> DealSerializer:
        """Return the serializer of the latest deal of `game`."""
        if self._deal_serializer is None:
            self._deal_serializer = DealSerializer(game.deal)
        return self._deal_serializer

    def get_score_row(self, game: GameSession, index: int) -> ScoreRow:
        """Return the row of the finished deal at `index`."""
        record = game.record.deals[index]
        if index not in self._rows or self._rows[index][0] is not record:
            deal = game.deals[index]
            bot_move_counts = [
                count_moves(game.header, record, seat).automatic if occupant.is_person else 0
                for seat, occupant in enumerate(record.seats)
            ]
            names = game.get_deal_names(index)
            row = build_score_row(
                game.rules, deal.number, deal.passing, deal.score_breakdown, names, bot_move_counts
            )
            self._rows[index] = record, row
        return self._rows[index][1]


class TableSerializer:
    """Serializes `model` at the monotonic time `now`. What all clients share is computed once."""

    def __init__(
        self, model: TableModel, status: TimedStatus, now: float, cache: SerializerCache
    ) -> None:
        self._model = model
        self._status = status
        self._cache = cache
        self._public_deal = self._serialize_public_deal(now)

    def serialize_table(self, client: Client) -> TableState:
        """Return the table's state for `client`."""
        model = self._model
        record = model.record
        player_id = client.player_id
        seat = record.find_seat(player_id)
        is_host = seat is not None and seat == self._status.host_seat
        return replace(
            self._public_table,
            you=seat,
            open_seats=availability.list_open_seats(model, player_id),
            player=seating.get_public_id(record, player_id),
            removed=self._serialize_removed_players() if is_host else [],
            claims=[
                SeatClaim(seating.get_public_id(record, claimant_id), claimed_seat)
                for claimant_id, claimed_seat in model.claims.items()
                if claimed_seat in self._status.absent_seats
                and (is_host or claimant_id == player_id)
            ],
            claimable_seats=availability.list_claimable_seats(model, player_id, self._status),
            may_take_host=availability.may_take_host(model, player_id, self._status),
        )

    def serialize_deal(self, client: Client) -> DealState | None:
        """Return the deal's state for `client`, with a hand only if its player was dealt it."""
        model = self._model
        game = model.game
        seat = model.record.find_seat(client.player_id)
        if game is None or self._public_deal is None:
            return None
        if seat is None or not game.has_cards(client.player_id, seat):
            return self._public_deal
        state = self._cache.get_deal_serializer(game).serialize_private(
            game.deal, self._public_deal, seat, shows_aid=client.shows_aid and model.is_help_allowed
        )
        state.finishing = seat in model.finishing_seats
        state.lesson = build_lesson_state(game.header.setup, game.deal, model.record.names)
        state.may_undo = model.record.solo and game.find_undo_index(seat) is not None
        return state

    def _serialize_public_deal(self, now: float) -> DealState | None:
        model = self._model
        if (game := model.game) is None:
            return None
        serializer = self._cache.get_deal_serializer(game)
        state = serializer.serialize_public(game.deal, model.record.deal_count, game.play_count)
        if (deadline := turn_timer.get_deadline(model)) is not None:
            remaining_ms = max(0, round((deadline - now) * 1000))
            if game.phase == "playing":
                state.clock_ms = remaining_ms
            elif game.phase == "between":
                state.next_deal_ms = remaining_ms
        return state

    @cached_property
    def _public_table(self) -> TableState:
        model = self._model
        record = model.record
        game = model.game
        rules = game.rules if game else Rules(**record.rules)
        finished_count = len(game.finished_deals) if game else 0
        reveal = None
        if game and game.deal.phase == "over" and not get_table_kind(record).conceals_deals:
            reveal = self._cache.get_deal_serializer(game).serialize_reveal(
                game.deal, game.deal_record.shuffle
            )
        settings = TableSettings(**asdict(record.settings))
        return TableState(
            id=record.id,
            phase=model.phase,
            solo=record.solo,
            you=None,
            host=self._status.host_seat,
            seats=[self._serialize_seat(seat, rules) for seat in range(rules.players)],
            open_seats=[],
            spectators=len(model.presence.player_ids.difference(record.player_by_seat.values())),
            settings=replace(settings, help_allowed=model.is_help_allowed),
            preset=record.preset,
            rules=rules.to_dict(),
            overrides=record.rules,
            hand_size=rules.hand_size,
            game=game.header.id if game else None,
            sheet=[self._cache.get_score_row(game, i) for i in range(finished_count) if game],
            totals=list(game.totals) if game else [0] * rules.players,
            winners=list(game.winners) if game else [],
            reveal=reveal,
            assisted=bool(game and game.header.assisted),
            practice=PracticeState(**asdict(record.setup.practice)) if record.setup else None,
            origin=TableOrigin(**asdict(record.origin)) if record.origin else None,
            next_commitment=shuffle.compute_digest(record.seed),
            player="",
            result_names=list(game.header.names if game else record.names),
            removed=[],
            claims=[],
            claimable_seats=[],
            may_take_host=False,
        )

    def _serialize_seat(self, seat: int, rules: Rules) -> SeatState:
        model = self._model
        occupant = model.record.seats[seat]
        state = SeatState(
            kind="bot" if occupant else "empty",
            name=occupant.name if occupant else None,
            level=availability.get_bot_level(model, seat),
            present=occupant is not None,
            may_stand_in=seat in self._status.stand_in_seats,
            ready=occupant is not None,
            team=rules.get_team_index(seat),
        )
        if occupant is None or occupant.player_id is None:
            return state
        return replace(
            state,
            kind="person",
            present=occupant.player_id in model.presence.player_ids,
            ready=occupant.ready,
            player=seating.get_public_id(model.record, occupant.player_id),
            portrait=occupant.portrait,
            joins_next_deal=availability.is_waiting_for_deal(model, seat),
        )

    def _serialize_removed_players(self) -> list[RemovedPlayer]:
        record = self._model.record
        return [
            RemovedPlayer(
                seating.get_public_id(record, player_id),
                record.removed_names.get(player_id, ERASED_PLAYER_NAME),
            )
            for player_id in record.removed_ids
        ]
