"""Lessons at the table, and the bodies of their routes.

POST /api/lessons/{id}             opens a lesson's table -> TableReference
PUT  /api/lessons/{id}/completion  -> 204
POST /api/guided                   opens the lesson "guided"
GET  /api/learning                 -> LearningOverview
"""

from msgspec import Struct


class LessonPrompt(Struct, kw_only=True):
    """What a lesson asks at the student's current decision."""

    title: str
    text: str
    highlighted: list[str]
    rejections: dict[str, str]  # for each legal card that the lesson does not accept, the reason


class LessonState(Struct, kw_only=True):
    """The progress of a lesson in one position."""

    id: str
    title: str
    text: str  # the summary, or once `is_complete` the conclusion
    prompt: LessonPrompt | None = None
    outcome: str = ""  # to display when the trick in progress is complete
    is_complete: bool = False  # the script has ended or was left: any legal card is accepted


class LessonSummary(Struct, kw_only=True):
    """A lesson in the list of lessons."""

    id: str
    title: str
    summary: str
    cards: list[str]  # an illustration
    is_complete: bool


class Suggestion(Struct):
    """One thing to do next."""

    title: str
    detail: str
    path: str  # of a screen


class LearningOverview(Struct, kw_only=True):
    """A player's progress in every way of learning."""

    suggestion: Suggestion
    lessons: list[LessonSummary]  # the guided deal first
    puzzle_rating: int | None
    daily_streak: int
