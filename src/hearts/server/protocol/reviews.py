"""HTTP bodies of the review routes. Only a participant may read a game's finished deals.

GET /api/games/{game}/deals/{number}       -> DealReview
GET .../par                                -> a number for each seat
GET .../seats/{seat}/review?after={count}  -> SeatReview, once it has more than `count` verdicts
GET .../seats/{seat}/verdicts/{nth}        -> DecisionVerdict
"""

from msgspec import Struct

from hearts.coach.results import Explanation, Theme
from hearts.game.rules import Direction
from hearts.server.protocol.table_state import DealReveal, PlayedCard


class DealReview(Struct, kw_only=True):
    """A deal to review. Only an uploaded record can be unfinished, or leave hands unknown."""

    numbers: list[int]  # of the deals that can be reviewed with it
    names: list[str]
    bots: list[bool]
    you: int | None
    passing: Direction
    hand_size: int
    is_passing: bool  # the record stops within the pass
    scores: list[int] | None  # null unless the deal is over
    reveal: DealReveal  # an unknown hand is empty
    trick: list[PlayedCard]  # in progress
    seats: list[int]  # that can be reviewed
    decisions: list[list[int | None]]  # by seat, the `DecisionVerdict.step` of each decision
    may_share: bool = False


class DecisionVerdict(Struct, kw_only=True):
    """The coach's evaluation of one pass or play."""

    step: int | None  # the cards played before this decision; null for the pass
    cards: list[str]  # empty for the decision at which a record stops
    expected: float | None  # the seat's expected score after `cards`
    best: list[str]
    lost: float  # 0 unless the move was a mistake
    theme: Theme | None  # null unless the move was a mistake
    explanation: Explanation
    reason: str = ""  # `explanation` as plain text
    theme_title: str = ""


class SeatReview(Struct, kw_only=True):
    """The verdicts on one seat's decisions, in order. A response omits the first `after`."""

    verdicts: list[DecisionVerdict]
    par: float | None = None  # null until complete, and if a hand is unknown
    is_complete: bool = False
