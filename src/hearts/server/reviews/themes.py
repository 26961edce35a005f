"""Sums a player's mistakes by theme, over time."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from hearts.coach import THEMES
from hearts.coach.puzzles import load_puzzles
from hearts.server.protocol.themes import ThemeLoss
from hearts.server.storage.mistake_repository import DealLosses

MAX_PERIOD_COUNT = 8
MIN_PERIOD_DEAL_COUNT = 3


def split_into_periods(deals: Sequence[DealLosses]) -> list[Sequence[DealLosses]]:
    """Return `deals` in successive runs whose lengths differ by at most one."""
    count = min(MAX_PERIOD_COUNT, max(1, len(deals) // MIN_PERIOD_DEAL_COUNT))
    bounds = (index * len(deals) // count for index in range(count + 1))
    return [deals[start:stop] for start, stop in pairwise(bounds) if start < stop]


def list_theme_losses(deals: Sequence[DealLosses]) -> list[ThemeLoss]:
    """Return each theme that lost points in `deals`, the costliest first."""
    periods = split_into_periods(deals)
    puzzle_themes = {puzzle.theme for puzzle in load_puzzles().values()}
    losses = [
        ThemeLoss(
            theme=theme,
            title=title,
            lost=_get_mean_loss(deals, theme),
            trend=[_get_mean_loss(period, theme) for period in periods],
            has_puzzles=theme in puzzle_themes,
        )
        for theme, title in THEMES.items()
        if any(theme in deal.by_theme for deal in deals)
    ]
    return sorted(losses, key=lambda loss: -loss.lost)


def _get_mean_loss(deals: Sequence[DealLosses], theme: str) -> float:
    return fmean(deal.by_theme.get(theme, 0) for deal in deals)
