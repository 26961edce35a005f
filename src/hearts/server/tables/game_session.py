"""A game's record, together with the positions that replaying it gives."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from hearts import Deal, Game, Rules
from hearts.game.game import get_next_setup
from hearts.server.models import DealRecord, GameHeader, GameRecord, Move, PlayerId, TablePhase
from hearts.server.tables import participation


class GameSession(Struct, frozen=True):
    """An immutable value: each change returns a new session, and never mutates one of `deals`."""

    record: GameRecord
    rules: Rules
    deals: tuple[Deal, ...]
    has_play: bool  # a person has made a choice

    @classmethod
    def from_record(cls, record: GameRecord) -> Self:
        """Replay `record`, which has at least one deal."""
        rules = Rules(**record.header.rules)
        deals: list[Deal] = []
        for deal_record in record.deals:
            deals.append(_replay_deal(record.header, rules, deal_record, deals[-1:]))
        has_play = (
            len(deals) > 1
            or deals[0].phase == "over"
            or any(move.chosen for move in record.deals[0].moves)
        )
        return cls(record, rules, tuple(deals), has_play)

    @property
    def header(self) -> GameHeader:
        """The record's header."""
        return self.record.header

    @property
    def deal(self) -> Deal:
        """The position of the latest deal."""
        return self.deals[-1]

    @property
    def deal_record(self) -> DealRecord:
        """The record of the latest deal."""
        return self.record.deals[-1]

    @property
    def finished_deals(self) -> tuple[Deal, ...]:
        """Every deal but one that is in play."""
        return self.deals if self.deal.phase == "over" else self.deals[:-1]

    @property
    def totals(self) -> tuple[int, ...]:
        """The totals after the finished deals."""
        return self.deal.totals_after if self.deal.phase == "over" else self.deal.totals

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, once the game is over. A practice game is its one deal."""
        if self.deal.phase != "over":
            return ()
        if self.header.setup is None:
            return self.deal.game_winners
        scores = self.deal.scores
        return tuple(seat for seat, score in enumerate(scores) if score == min(scores))

    @property
    def phase(self) -> TablePhase:
        """The phase of the table that plays this game."""
        if self.deal.phase != "over":
            return "playing"
        return "over" if self.winners else "between"

    @property
    def seats_to_move(self) -> tuple[int, ...]:
        """The seats that have yet to pass, or the one whose turn it is."""
        turn = self.deal.turn
        return self.deal.waiting if turn is None else (turn,)

    @property
    def play_count(self) -> int:
        """How many cards of the latest deal have been played."""
        pass_count = 0 if self.deal.passing == "hold" else self.rules.players
        return max(0, len(self.deal_record.moves) - pass_count)

    def has_cards(self, player_id: PlayerId, seat: int) -> bool:
        """Return whether `player_id` was dealt the hand of `seat` in the latest deal."""
        return self.deal_record.seat_by_player.get(player_id) == seat

    def get_deal_names(self, index: int) -> tuple[str, ...]:
        """Return who played each seat of the deal at `index`."""
        return participation.get_deal_names(self.header, self.record.deals[index])

    def format_record(self) -> str:
        """Return the text record of the finished deals. A deal in play is secret."""
        finished_deals = self.finished_deals
        finished_records = self.record.deals[: len(finished_deals)] or self.record.deals
        names = participation.update_game_names(GameRecord(self.header, finished_records))
        game = Game(self.rules, names=names.header.names)
        game.deals.extend(finished_deals)
        return game.to_record()

    def find_undo_index(self, seat: int) -> int | None:
        """Return the index in the moves of the last decision of `seat`, if it can be undone."""
        if self.deal.phase == "over":
            return None
        moves = self.deal_record.moves
        indexes = reversed(range(len(moves)))
        return next((i for i in indexes if moves[i].chosen and moves[i].seat == seat), None)

    def add_deal(self, deal_record: DealRecord) -> Self:
        """Return the session after beginning `deal_record`."""
        deal = _replay_deal(self.header, self.rules, deal_record, [self.deal])
        record = GameRecord(self.header, (*self.record.deals, deal_record))
        return replace(
            self, record=participation.update_game_names(record), deals=(*self.deals, deal)
        )

    def apply_move(self, move: Move) -> Self:
        """Return the session after `move`. Raises `IllegalMove` if the rules forbid it."""
        deal = self.deal.copy()
        _apply_move(deal, move)
        record = self._replace_moves((*self.deal_record.moves, move))
        is_over = deal.phase == "over"
        return type(self)(
            participation.update_game_names(record) if is_over else record,
            self.rules,
            (*self.deals[:-1], deal),
            self.has_play or move.chosen or is_over,
        )

    def rewind_deal(self, move_count: int) -> Self:
        """Return the session with only the first `move_count` moves of the latest deal."""
        return self.from_record(self._replace_moves(self.deal_record.moves[:move_count]))

    def mark_assisted(self) -> Self:
        """Return the session marked as played with help."""
        if self.header.assisted:
            return self
        header = replace(self.header, assisted=True)
        return replace(self, record=GameRecord(header, self.record.deals))

    def _replace_moves(self, moves: tuple[Move, ...]) -> GameRecord:
        deal_record = replace(self.deal_record, moves=moves)
        return GameRecord(self.header, (*self.record.deals[:-1], deal_record))


def _replay_deal(
    header: GameHeader, rules: Rules, record: DealRecord, earlier_deals: list[Deal]
) -> Deal:
    if setup := header.setup:
        deal = Deal(
            setup.hands,
            setup.passing,
            rules,
            dealer=setup.dealer,
            totals=setup.totals,
            number=setup.number,
        )
    else:
        previous_deal = earlier_deals[-1] if earlier_deals else None
        deal = Deal(record.hands, rules=rules, **get_next_setup(rules, previous_deal))
    for move in record.moves:
        _apply_move(deal, move)
    return deal


def _apply_move(deal: Deal, move: Move) -> None:
    if deal.phase == "passing":
        deal.pass_cards(move.seat, move.cards)
    else:
        deal.play(move.cards)
