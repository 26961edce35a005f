"""HTTP bodies of the puzzle routes.

GET  /api/puzzles                                    -> PuzzleOverview
GET  /api/puzzle-sets/{set}?puzzle={id}              -> PuzzleSet
POST /api/puzzles/{id}/answer                        PuzzleAnswer -> PuzzleResult
POST /api/mistakes/{game}/{index}/{decision}/answer  PuzzleAnswer -> PuzzleResult

A set is "daily", "mixed", "mistakes", a theme, or "lesson-" and a lesson's id.
"""

from typing import Annotated

from msgspec import Meta, Struct

from hearts.coach.results import Explanation, Theme
from hearts.server.protocol.base import CardText, RequestBody
from hearts.server.protocol.positions import SeatPosition


class PuzzleRatingState(Struct):
    """A player's rating, from their first attempt at each built-in puzzle."""

    value: int
    is_provisional: bool


class PuzzleMark(Struct):
    """A puzzle of a fixed set, and the player's result in it."""

    id: str
    is_correct: bool | None  # null until answered


class ThemeProgress(Struct, kw_only=True):
    """A player's results in the built-in puzzles of one theme."""

    theme: Theme
    title: str
    puzzle_count: int
    solved_count: int


class MistakeCounts(Struct):
    """How many of a player's own mistakes are in each state of repetition."""

    due: int
    waiting: int
    learned: int
    next_due: float | None  # the Unix time at which the first waiting one is due


class PuzzleOverview(Struct, kw_only=True):
    """A player's progress in every set."""

    rating: PuzzleRatingState | None  # null before the first attempt
    daily: list[PuzzleMark]
    mistakes: MistakeCounts
    themes: list[ThemeProgress]


class PuzzleQuestion(Struct, kw_only=True):
    """A position to answer. It holds nothing that the seat could not know."""

    id: str
    answer_path: str
    names: list[str]
    bots: list[bool]
    position: SeatPosition
    choices: list[list[str]]  # the passes to choose from; empty if any legal move may be given
    note: str  # its difficulty or origin


class PuzzleSet(Struct, kw_only=True):
    """A set, and its next puzzle."""

    title: str
    marks: list[PuzzleMark]  # empty unless the set is fixed
    question: PuzzleQuestion | None  # null when the set is finished
    rating: PuzzleRatingState | None


class PuzzleAnswer(RequestBody):
    """A card, or the cards of a pass."""

    cards: Annotated[list[CardText], Meta(min_length=1, max_length=8)]


class PuzzleResult(Struct, kw_only=True):
    """The response to an answer."""

    is_correct: bool
    best: list[str]  # the answer itself, if it is correct
    theme_title: str
    explanation: Explanation
    rating: PuzzleRatingState | None = None  # null unless this attempt was rated
    rating_change: int = 0
    note: str = ""  # for a player's own mistake, when it comes back
