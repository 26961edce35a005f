"""HTTP bodies of the history routes.

GET    /api/history?page=N   -> History
GET    /api/history/export   a zip of records
DELETE /api/history          -> 204
"""

from msgspec import Struct


class HistoryTotals(Struct):
    """Sums over a run of games."""

    finished: float  # the Unix time of the last game
    games: int
    wins: int
    deals: int
    points: float  # scaled to the standard game, so that all scorings can be added
    queens: int
    moons: int
    reviewed: int  # deals
    lost: float  # points lost to mistakes in the reviewed deals


class PastGame(Struct, kw_only=True):
    """A finished game."""

    game: str
    finished: float  # Unix time
    names: list[str]
    seat: int
    totals: list[int]
    won: bool
    assisted: bool
    practice: str | None  # the title of a practice deal
    first_deal: int
    share: float  # the fraction of the seat's moves that the player made; below 0.5, not counted


class History(Struct):
    """A player's statistics and one page of their games."""

    total: HistoryTotals  # practice deals are listed, but not counted
    trend: list[HistoryTotals]  # the same games in runs of equal length, earliest first
    games: list[PastGame]  # latest first
    more: bool
