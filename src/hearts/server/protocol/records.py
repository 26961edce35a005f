"""HTTP bodies of the routes for deals played elsewhere.

GET    /api/records                           -> a list of RecordSummary
POST   /api/records                           RecordUpload -> RecordSummary
DELETE /api/records/{id}                      -> 204
GET    /api/records/{id}/deals/{number}       -> DealReview
GET    .../seats/{seat}/review?after={count}  -> SeatReview
POST   /api/record-drafts                     DraftRequest -> RecordDraft; stores nothing
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hearts.game.rules import Direction
from hearts.server.protocol.base import CardText, RequestBody, RulesChoice, SeatIndex
from hearts.server.protocol.table_state import FinishedTrick, PlayedCard

type DraftStage = Literal["hand", "pass", "received", "leader", "play", "over"]


class RecordUpload(RequestBody):
    """A record, in which hands may be unknown."""

    text: str


class RecordSummary(Struct, kw_only=True):
    """A stored record."""

    id: str
    created: float  # Unix time
    deal_count: int
    first_deal: int
    hand: list[str]  # the first known hand of the first deal, to tell records apart


class DraftRequest(RequestBody):
    """The cards tapped in so far, for seat 0: as dealt, passed, received, and then every play."""

    cards: Annotated[list[CardText], Meta(max_length=100)]
    rules: RulesChoice = field(default_factory=RulesChoice)
    passing: Direction | None = None  # by default, that of a game's first deal
    leader: SeatIndex | None = None  # of the first trick; needed if several are possible


class RecordDraft(Struct, kw_only=True):
    """What a `DraftRequest` amounts to, and what it needs next."""

    stage: DraftStage
    names: list[str]
    passing: Direction
    directions: list[Direction]  # that the rules allow
    pack: list[str]
    available: list[str]  # the cards that can be tapped next
    chosen: list[str] = []  # in the stages "hand", "pass" and "received", its cards so far
    required_count: int = 0  # of `chosen`
    leaders: list[int] = []  # in the stage "leader", the seats that can have led first
    hand: list[str] = []
    turn: int | None = None
    tricks: list[FinishedTrick] = []
    trick: list[PlayedCard] = []
    record: str | None = None  # once there is something to review
