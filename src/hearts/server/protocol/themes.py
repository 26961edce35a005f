"""The body of GET /api/history/themes: the points that a player loses, by theme."""

from msgspec import Struct

from hearts.coach.results import Theme


class ThemeLoss(Struct, kw_only=True):
    """The standard points lost a deal to mistakes of one theme."""

    theme: Theme
    title: str
    lost: float
    trend: list[float]  # in each of `ThemeHistory.periods`
    has_puzzles: bool


class ThemeHistory(Struct, kw_only=True):
    """A player's latest reviewed deals."""

    deal_count: int
    periods: list[float]  # for runs of about equally many deals, the Unix time of the last
    themes: list[ThemeLoss]  # those with any loss, the costliest first
    pending_count: int  # deals that the coach has yet to review
