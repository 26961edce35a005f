"""HTTP bodies of the session and table routes.

GET    /api/session                 -> Session
POST   /api/tables                  CreateTableRequest -> TableReference
POST   /api/join                    JoinRequest -> TableReference
DELETE /api/tables/{id}             the same as LeaveCommand -> 204
GET    /api/tables/{id}/invitation  -> Invitation
GET    /api/tables/{id}/qr.svg      the invitation's link as a QR code
GET    /api/tables/{id}/record      the finished deals of the table's game, as a download
"""

from typing import Annotated

from msgspec import Meta, Struct, field

from hearts.server.models import TablePhase
from hearts.server.protocol.base import (
    MAX_CHAT_LENGTH,
    MAX_NAME_LENGTH,
    RequestBody,
    RulesChoice,
    ShortString,
)
from hearts.server.protocol.players import Profile

QUICK_PHRASES = ("Good luck!", "Well played", "Ouch!", "Sorry!", "Stop the moon!", "Good game")


class TableSettings(Struct, forbid_unknown_fields=True, frozen=True):
    """What the host may change at any time."""

    turn_seconds: Annotated[int, Meta(ge=5, le=600)] | None = None
    help_allowed: bool = False  # hints and the counting aid; a solo table always allows them
    locked: bool = False  # nobody new may sit down or watch


class CreateTableRequest(RequestBody):
    """`{}` is the standard game against three casual bots.

    A solo table is private, and deals as soon as its player's `EntropyCommand` arrives. With
    `friends` it waits in the lobby for `StartCommand`. Its creator is the host, in seat 0.
    """

    rules: RulesChoice = field(default_factory=RulesChoice)
    bots: Annotated[tuple[ShortString | None, ...], Meta(max_length=5)] = ()  # levels, from seat 1
    friends: bool = False  # a seat with no level stays empty, instead of getting a casual bot
    name: str | None = None  # required with `friends`
    settings: TableSettings = TableSettings()


class JoinRequest(RequestBody):
    """`code` is as typed (case, spaces and dashes do not matter), or a pasted invitation."""

    code: Annotated[str, Meta(max_length=2000)]


class TableReference(Struct):
    """The table's page is /t/{id}."""

    id: str


class TableSummary(Struct, kw_only=True):
    """A table at which the player has a seat: unfinished, or with friends and open to a rematch."""

    id: str
    phase: TablePhase
    solo: bool
    names: list[str | None]
    seat: int
    totals: list[int]
    deals_played: int
    updated: float  # Unix time
    rules_name: str  # such as "Omnibus" or "House rules"
    rules_summary: str  # such as "4 players, to 100 points"
    practice: str | None  # the title of a practice deal


class Session(Struct, kw_only=True):
    """What the first screen needs."""

    build: str
    name: str | None  # the last name that this player gave
    profile: Profile
    offer_sign_in: bool  # this device has no player yet, and the server has some
    levels: list[str]  # the built-in levels, weakest first, then those added with --bot
    default_level: str
    tables: list[TableSummary]  # latest first
    quick_phrases: tuple[str, ...] = QUICK_PHRASES
    max_name_length: int = field(default=MAX_NAME_LENGTH, name="longest_name")
    max_chat_length: int = field(default=MAX_CHAT_LENGTH, name="longest_chat")


class Invitation(Struct):
    """How friends reach a table."""

    link: str
    code: str  # such as "K7QM-3XWD"
    reachable: bool  # false while the server listens on loopback only
    advice: str | None  # how to make it reachable
