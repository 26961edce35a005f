"""HTTP bodies of the rating route.

GET /api/rating -> PlayerRating
"""

from msgspec import Struct


class PlayerRating(Struct, kw_only=True):
    """The requesting player's rating, which is the initial one if `game_count` is 0."""

    rating: int
    uncertainty: int  # half the width of the 95% interval
    is_provisional: bool
    game_count: int
    last_game: str | None  # the id of the game that last changed it
    last_change: int
    suggested_level: str
    bot_ratings: dict[str, int]  # by level, in ascending order
