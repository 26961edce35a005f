"""Hints and reviews. Each judges a decision by the seat's `View` alone, never in hindsight."""

from hearts.coach.hints import Hint, MoveCost, explain_move, hint, warm_up
from hearts.coach.results import THEMES, Explanation, Finding, Theme
from hearts.coach.reviews import (
    Decision,
    Verdict,
    judge_decision,
    list_decisions,
    par,
    points_lost,
    review,
)

__all__ = [
    "THEMES",
    "Decision",
    "Explanation",
    "Finding",
    "Hint",
    "MoveCost",
    "Theme",
    "Verdict",
    "explain_move",
    "hint",
    "judge_decision",
    "list_decisions",
    "par",
    "points_lost",
    "review",
    "warm_up",
]
