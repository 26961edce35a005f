"""Immutable domain values. The `Record` types and their parts are stored as JSON.

A field's name is its stored key, unless `field(name=...)` gives another. A new field needs a
default; any other change of a key needs a migration.
"""

from typing import Any, Literal

from msgspec import Struct, field

from hearts.game.rules import Direction, Rules

type PlayerId = str
type DeviceId = str  # the hash of the secret in a browser's cookie
TablePhase = Literal["lobby", "playing", "between", "over"]

DEFAULT_PLAYER_NAME = "You"  # of a solo player who gave none
ERASED_PLAYER_NAME = "Former player"
# A deal or game counts as a player's own if they made at least this fraction of the seat's moves.
MIN_COUNTED_SHARE = 0.5


class StoredValue(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of the stored types. An unknown key is an error, so a renamed field loses no data."""


class Move(StoredValue, frozen=True, array_like=True):
    """A pass or a play, stored as an array in this order."""

    seat: int
    cards: str
    chosen: bool = False  # a person had a choice, and made it
    automatic: bool = False  # a bot or the turn timer made it


class Practice(StoredValue, frozen=True):
    """What a one-deal table is for. The meaning of `source` depends on `kind`."""

    kind: str
    title: str
    source: str = ""


class PracticeSetup(StoredValue, frozen=True, kw_only=True):
    """The position that a practice table starts from."""

    practice: Practice
    hands: tuple[str, ...]  # as dealt, each as cards separated by spaces
    passing: Direction
    dealer: int | None = None
    number: int = 0
    totals: tuple[int, ...] | None = None
    moves: tuple[Move, ...] = ()
    assisted: bool = False  # the player may know the cards


class Origin(StoredValue, frozen=True):
    """The feature that created a table, and that feature's identifier for it."""

    kind: str
    source: str = ""


class Occupant(StoredValue, frozen=True, omit_defaults=True):
    """A person or a bot. A person has a `level` only while a bot plays for them."""

    name: str
    player_id: PlayerId | None = field(default=None, name="player")
    level: str | None = None
    ready: bool = False
    portrait: str | None = None


class SettingsRecord(StoredValue, frozen=True):
    """A table's settings."""

    turn_seconds: int | None = None
    help_allowed: bool = False
    locked: bool = False


class ChatRecord(StoredValue, frozen=True, tag="chat_line"):
    """A line of chat. Version 1 lines have no `player_id`."""

    seat: int
    name: str
    text: str
    player_id: PlayerId | None = field(default=None, name="player")
    nonce: str | None = None  # chosen by the sender, to detect a repeated send


class TableRecord(StoredValue, frozen=True, kw_only=True):
    """The part of a table that outlives a game."""

    id: str
    code: str
    host_id: PlayerId = field(name="host")
    solo: bool
    preset: str
    rules: dict[str, Any]  # the options that differ from the standard game
    settings: SettingsRecord
    seats: tuple[Occupant | None, ...]
    seed: str  # of the next shuffle; secret
    deal_count: int = field(default=0, name="deals_begun")
    removed_ids: tuple[PlayerId, ...] = field(default=(), name="removed")
    chat: tuple[ChatRecord, ...] = ()
    setup: PracticeSetup | None = None
    removed_names: dict[PlayerId, str] = {}
    origin: Origin | None = None
    replaced_seats: dict[PlayerId, int] = {}
    fixed_hands: tuple[tuple[str, ...], ...] = ()  # by deal index; later deals are shuffled

    def find_seat(self, player_id: PlayerId) -> int | None:
        """Return the seat of `player_id`, or None if they have none."""
        for seat, occupant in enumerate(self.seats):
            if occupant and occupant.player_id == player_id:
                return seat
        return None

    @property
    def player_by_seat(self) -> dict[int, PlayerId]:
        """The people at the table."""
        return {
            seat: occupant.player_id
            for seat, occupant in enumerate(self.seats)
            if occupant and occupant.player_id
        }

    @property
    def names(self) -> tuple[str, ...]:
        """Each seat's name, or "" for an empty seat."""
        return tuple(occupant.name if occupant else "" for occupant in self.seats)

    @property
    def kind(self) -> str:
        """The key of the table's `TableKind`."""
        if self.origin:
            return self.origin.kind
        return self.setup.practice.kind if self.setup else "standard"


class ShuffleRecord(StoredValue, frozen=True):
    """The inputs of a deal's shuffle."""

    commitment: str
    seed: str
    entropy: tuple[str, ...]  # by seat


class SeatRecord(StoredValue, frozen=True, array_like=True):
    """Who was dealt a seat's cards, stored as an array in this order."""

    name: str
    is_person: bool
    level: str | None = None  # a bot's; version 1 did not record it


class DealRecord(StoredValue, frozen=True, kw_only=True):
    """One deal. Its hands are secret until it is over."""

    hands: tuple[str, ...]
    shuffle: ShuffleRecord | None
    seat_by_player: dict[PlayerId, int] = field(name="sitters")  # everyone who was dealt a hand
    moves: tuple[Move, ...] = ()
    seats: tuple[SeatRecord, ...] = ()  # absent in version 1, and filled in when it is loaded


class GameHeader(StoredValue, frozen=True, kw_only=True):
    """The part of a game that does not belong to one deal."""

    id: str
    rules: dict[str, Any]  # the options that differ from the standard game
    names: tuple[str, ...]  # by seat, everyone who has played it
    started: float
    assisted: bool = False
    setup: PracticeSetup | None = None
    origin: Origin | None = None


class GameRecord(Struct, frozen=True):
    """A whole game, whose last deal may be in play."""

    header: GameHeader
    deals: tuple[DealRecord, ...]


class ShareRecord(StoredValue, frozen=True):
    """A deal sent by a link, with the seat to try and the score to beat."""

    rules: dict[str, Any]  # the options that differ from the standard game
    setup: PracticeSetup
    seat: int
    name: str
    score: int
    levels: tuple[str | None, ...] = ()  # by seat, of the bots; absent in version 1
    assisted: bool = False  # the score was made with help, or with the cards known


class TableProgress(Struct, frozen=True, kw_only=True):
    """What is derived from a table's game, so that lists and purges need not replay it."""

    phase: TablePhase
    totals: tuple[int, ...]
    finished_deal_count: int
    has_play: bool  # a person has made a move


class DealParticipant(Struct, frozen=True, kw_only=True):
    """A person's part in a finished deal."""

    player_id: PlayerId
    seat: int
    share: float  # the fraction of the seat's moves that they made
    points: float  # scaled to the standard game
    took_queen: bool
    shot_moon: bool


class DealResult(Struct, frozen=True, kw_only=True):
    """A deal that has just ended. `scores` and `totals` are by seat."""

    header: GameHeader
    index: int  # among the game's deals
    finished: float
    scores: tuple[int, ...]
    totals: tuple[int, ...]
    bot_levels: tuple[str | None, ...]  # None for a person
    participants: tuple[DealParticipant, ...]


class GameParticipant(Struct, frozen=True, kw_only=True):
    """A person's part in a game."""

    player_id: PlayerId
    name: str
    seat: int  # in their last deal
    share: float  # the fraction of that seat's moves, over the whole game, that they made
    won: bool
    has_left: bool  # they did not hold that seat at the end


class GameResult(Struct, frozen=True, kw_only=True):
    """A game that has just ended, or that its last person has left."""

    header: GameHeader
    finished: float
    totals: tuple[int, ...]
    winners: tuple[int, ...]  # empty if abandoned
    is_abandoned: bool
    bot_levels: tuple[str | None, ...]  # by seat; None unless one level had the seat throughout
    participants: tuple[GameParticipant, ...]


class ScoreSheetResult(Struct, frozen=True, kw_only=True):
    """A score sheet that has just been created or changed."""

    id: str
    is_new: bool
    player_id: PlayerId  # its owner
    club_id: str | None
    rules: Rules
    names: tuple[str, ...]
    deal_count: int
    totals: tuple[int, ...]
    winners: tuple[int, ...]  # empty while the game is unfinished
    updated: float


class PlayerTransfer(Struct, frozen=True):
    """The results of `source_id` in one game now belong to `target_id`, or to nobody if None."""

    source_id: PlayerId
    target_id: PlayerId | None
