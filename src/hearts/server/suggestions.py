"""Chooses the one thing that a player should do next to get better."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from hearts.coach import THEMES
from hearts.formatting import pluralize
from hearts.server.lessons.catalog import GUIDED_LESSON_ID, load_lessons
from hearts.server.protocol.lessons import Suggestion
from hearts.server.reviews.themes import list_theme_losses
from hearts.server.storage.mistake_repository import DealLosses

RECENT_DEAL_COUNT = 50


@dataclass(frozen=True, kw_only=True)
class LearnerState:
    """What a player has done so far."""

    has_played: bool = False  # a whole game, a practice deal or a puzzle
    completed_lesson_ids: Collection[str] = ()
    due_mistake_count: int = 0
    recent_losses: Sequence[DealLosses] = ()
    open_daily_puzzle_count: int = 0
    has_played_daily_deal: bool = False
    daily_streak: int = 0


def suggest_activity(state: LearnerState) -> Suggestion:
    """Return the most useful activity for a player in `state`."""
    completed_ids = state.completed_lesson_ids
    if not (state.has_played or completed_ids or state.recent_losses):
        detail = "New to Hearts? One guided deal teaches the rules."
        return Suggestion("Your first deal", detail, f"/learn/{GUIDED_LESSON_ID}")
    if state.due_mistake_count:
        title = f"Retry {pluralize(state.due_mistake_count, 'mistake')}"
        return Suggestion(
            title, "From your own games, with the answer hidden.", "/puzzles/mistakes"
        )
    weakest = next(iter(list_theme_losses(state.recent_losses)), None)
    cost = f"This has cost you {weakest.lost:.1f} points a deal lately." if weakest else ""
    open_lessons = {
        lesson_id: lesson
        for lesson_id, lesson in load_lessons().items()
        if lesson.theme and lesson_id not in completed_ids
    }
    for lesson_id, lesson in open_lessons.items():
        if weakest and lesson.theme == weakest.theme:
            return Suggestion(f"Lesson: {lesson.title}", cost, f"/learn/{lesson_id}")
    if state.daily_streak and not state.has_played_daily_deal:
        return Suggestion("Today’s deal", f"Keep your {state.daily_streak}-day streak.", "/daily")
    if completed_ids and open_lessons:
        lesson_id, lesson = next(iter(open_lessons.items()))
        return Suggestion(f"Lesson: {lesson.title}", lesson.summary, f"/learn/{lesson_id}")
    if state.open_daily_puzzle_count:
        detail = f"{pluralize(state.open_daily_puzzle_count, 'position')} to solve."
        return Suggestion("Today’s puzzles", detail, "/puzzles/daily")
    if not state.has_played_daily_deal:
        return Suggestion("Today’s deal", "One deal, the same for everyone here.", "/daily")
    if weakest and weakest.has_puzzles:
        return Suggestion(f"Puzzles: {THEMES[weakest.theme]}", cost, f"/puzzles/{weakest.theme}")
    return Suggestion("Mixed puzzles", "Chosen to suit your puzzle rating.", "/puzzles/mixed")
