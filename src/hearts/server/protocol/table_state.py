"""The state of a table and of its deal, as one client may see them.

The shuffle can be verified with SHA-256 alone (of ASCII text, written as lower-case hex):

1. `TableState.next_commitment` is sha256(seed), for a seed that the server keeps secret.
2. A seated player's page answers with `EntropyCommand`: on each snapshot, when it sits down and
   when the commitment changes. A player's first value for a commitment is used, so tabs share it.
3. After the deal, `DealReveal.shuffle` has the seed, and the entropy of each seat ("" for none).
   Let key = seed + ":" + entropy.join(","). Sort the pack by sha256(key + ":" + card). Seat 0 was
   dealt the first cards of that order, seat 1 the next, and so on.
"""

from typing import Literal

from msgspec import Struct

from hearts.game.rules import Direction
from hearts.server.models import TablePhase
from hearts.server.protocol.base import RuleOverrides, RuleValues
from hearts.server.protocol.lessons import LessonState
from hearts.server.protocol.tables import TableSettings


class SeatState(Struct, kw_only=True):
    """Who occupies a seat."""

    kind: Literal["empty", "person", "bot"]
    name: str | None
    level: str | None  # of the bot in the seat, or playing for its person
    present: bool  # always true of a bot
    may_stand_in: bool  # absent or idle for too long: the others may send StandInCommand
    ready: bool  # has asked for the next deal or the rematch
    team: int  # equal for partners; without partners, the seat's own index
    player: str | None = None  # identifies a person at this table only
    portrait: str | None = None
    joins_next_deal: bool = False  # a newcomer, who has no cards yet: a bot finishes this deal


class RemovedPlayer(Struct):
    """A player whom the host removed, and may readmit."""

    player: str
    name: str


class SeatClaim(Struct):
    """A spectator's request for the seat of an absent player, as that player's new device."""

    player: str  # the spectator
    seat: int


class ScoreNote(Struct):
    """Explains a score that differs from the points in the cards taken."""

    kind: Literal["moon", "sun", "jack", "bonus", "reset", "partners", "tie"]
    seats: list[int]
    text: str


class ScoreRow(Struct, kw_only=True):
    """One finished deal on the score sheet."""

    number: int  # from 0
    passing: Direction
    scores: list[int]
    totals: list[int]
    moon: list[int]  # the seats that shot it
    notes: list[ScoreNote]
    names: list[str]  # who played each seat in this deal
    bot_moves: list[int]  # by seat, the passes and plays that a bot made for a person


class PlayedCard(Struct):
    """A card in a trick."""

    seat: int
    card: str


class FinishedTrick(Struct):
    """A trick that has been taken."""

    cards: list[PlayedCard]  # the lead first
    taker: int
    points: int


class ShuffleProof(Struct):
    """The inputs of a finished deal's shuffle."""

    commitment: str
    seed: str
    entropy: list[str]  # by seat


class DealReveal(Struct):
    """A finished deal with every hand face up. The lists are indexed by seat."""

    dealt: list[list[str]]
    passed: list[list[str]]
    played: list[list[str]]  # the hands after the pass
    tricks: list[FinishedTrick]  # in the order of play
    shuffle: ShuffleProof | None  # null when the hands were given, not shuffled


class PracticeState(Struct, frozen=True):
    """Marks a one-deal table with given hands. `ReadyCommand` afterwards replays the deal."""

    kind: str  # such as "replay", "retry", "shared", "daily" or "guided"
    title: str
    source: str = ""  # an identifier whose meaning depends on `kind`


class TableOrigin(Struct, frozen=True):
    """What a table belongs to."""

    kind: str  # such as "club", "evening" or "duplicate"
    source: str  # a club's id, or an evening's id and the round's number, as "id/1"


class TableState(Struct, kw_only=True):
    """Everything about a table that does not change with each card."""

    id: str
    phase: TablePhase
    solo: bool
    you: int | None  # null for a spectator
    host: int | None
    seats: list[SeatState]
    open_seats: list[int]  # where this client may sit
    spectators: int
    settings: TableSettings
    preset: str
    rules: RuleValues
    overrides: RuleOverrides  # the rules that differ from the standard game
    hand_size: int  # cards dealt to each seat
    game: str | None  # the id of the game, once it has begun
    sheet: list[ScoreRow]
    totals: list[int]
    winners: list[int]  # empty until the phase is "over"
    reveal: DealReveal | None  # in the phases "between" and "over", except in duplicate
    assisted: bool
    practice: PracticeState | None
    origin: TableOrigin | None
    next_commitment: str
    player: str  # this client's own id, as in `SeatState.player`
    result_names: list[str]  # by seat, who has played this game, such as "Ann, then Bob"
    removed: list[RemovedPlayer]  # empty except for the host
    claims: list[SeatClaim]  # all of them for the host; otherwise the client's own
    claimable_seats: list[int]  # for which this client may send ClaimSeatCommand
    may_take_host: bool  # this client may send TakeHostCommand


class CountingAid(Struct):
    """What a player could have counted."""

    unseen: list[str]
    voids: list[list[str]]  # suit letters, by seat


class DealState(Struct, kw_only=True):
    """A deal. The fields from `hand` on are the client's own, and empty for a spectator."""

    id: int  # never repeats at a table; commands quote it
    number: int  # within the game, from 0
    step: int  # cards played so far; commands quote it
    phase: Literal["passing", "playing", "over"]
    passing: Direction
    pass_size: int
    recipients: list[list[int]]  # by seat, the recipient of each card passed; empty on a hold
    dealer: int
    waiting: list[int]  # the seats yet to pass
    turn: int | None
    trick: list[PlayedCard]  # empty once a trick is taken: it is then `last_trick`
    last_trick: FinishedTrick | None
    hearts_broken: bool
    hand_sizes: list[int]
    points: list[int]
    tricks_taken: list[int]
    captured: list[list[str]]  # the scoring cards that each seat has taken
    clock_ms: int | None  # remaining on the turn timer when this was sent
    next_deal_ms: int | None  # between deals, until the turn timer starts the next deal
    hand: list[str] = []  # by suit (C D H S), then rank
    pass_to: list[int] = []  # one seat; in a scatter, the seat for each card in the order sent
    pass_from: list[int] = []
    passed: list[str] = []
    received: list[str] = []
    legal: list[str] = []  # on the client's turn
    reasons: dict[str, str] = {}  # on the client's turn, why each other card is illegal
    decided: bool = False  # on the client's turn: FinishCommand is accepted
    finishing: bool = False
    may_undo: bool = False
    aid: CountingAid | None = None
    lesson: LessonState | None = None
