"""The lessons, as read from their files."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct, field

from hearts import Deal, Game
from hearts.coach.results import Theme

GUIDED_LESSON_ID = "guided"
# In teaching order.
LESSON_IDS = (
    *(GUIDED_LESSON_ID, "passing", "ducking", "flushing", "exits"),
    *("counting", "stopping", "shooting", "score"),
)
STUDENT_SEAT = 0

_SCRIPT_DIRECTORY = Path(__file__).with_name("scripts")


class LessonStep(Struct, frozen=True, forbid_unknown_fields=True):
    """The texts for one move of the student. They are templates, as in `Explanation`."""

    title: str
    text: str
    answer: str  # the hint, and the reply to a wrong card that `rejections` does not list
    alternatives: tuple[str, ...] = field(default=(), name="also")  # as good as the record's card
    rejections: dict[str, str] = field(default_factory=dict)  # by cards, separated by spaces
    outcome: str = ""  # displayed when the trick is complete


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """A deal's first moves, with a step for each move of the student from `first_trick` on."""

    title: str
    summary: str
    conclusion: str
    record: str
    steps: tuple[LessonStep, ...]
    theme: Theme | None = None  # of the puzzles that follow; None for the guided deal
    first_trick: int = 1  # counting from 1
    illustration: str = ""  # cards, separated by spaces

    def to_deal(self) -> Deal:
        """Return the deal after its last scripted move. Callers must not modify it."""
        return _parse_deal(self.record)

    @property
    def first_play_index(self) -> int:
        """The number of cards that are already played when the lesson opens."""
        return (self.first_trick - 1) * self.to_deal().rules.players


@cache
def _parse_deal(record: str) -> Deal:
    return Game.from_record(record).deals[0]


@cache
def load_lessons() -> dict[str, Lesson]:
    """Return every lesson by id, in teaching order. Callers must not modify the result."""
    paths = {lesson_id: _SCRIPT_DIRECTORY / f"{lesson_id}.toml" for lesson_id in LESSON_IDS}
    return {
        lesson_id: msgspec.toml.decode(path.read_bytes(), type=Lesson)
        for lesson_id, path in paths.items()
    }
