"""HTTP bodies of the daily deal's routes. `day` defaults to today, by the server's clock.

GET  /api/daily?day={day}  -> DailyDeal
POST /api/daily?day={day}  plays or resumes it -> TableReference
PUT  /api/daily/listing    DailyListing -> 204
"""

from msgspec import Struct

from hearts.server.protocol.base import RequestBody, ShortString


class DailyResult(Struct):
    """The player's first attempt at a daily deal."""

    game: str
    score: int
    assisted: bool
    is_on_time: bool  # begun on its day, so that it counts for the standings and the streak


class DailyStanding(Struct):
    """The score of a player who chose to appear."""

    rank: int | None  # shared by equal scores; null for an assisted score
    name: str
    score: int
    is_you: bool


class ArchivedDay(Struct):
    """A day whose deal can be played."""

    day: str
    score: int | None


class DailyDeal(Struct, kw_only=True):
    """One day's deal."""

    day: str  # such as 2027-01-31
    is_today: bool
    result: DailyResult | None
    table: str | None  # the id of the player's unfinished table, which POST resumes
    streak: int  # successive days played, up to today or yesterday
    best_streak: int
    listed_name: str | None  # null unless the player appears in the standings
    listed_count: int
    standings: list[DailyStanding]  # empty until the player has a result: scores are a clue
    archive: list[ArchivedDay]  # earliest first, and ending with today


class DailyListing(RequestBody):
    """The name under which to appear in every day's standings, or null to appear in none."""

    name: ShortString | None
