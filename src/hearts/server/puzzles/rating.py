"""A player's puzzle rating, by Glicko's update against opponents of known strength.

It is recomputed from the first attempts, so it needs no repair after a merge or a deletion.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

INITIAL_RATING = 1200.0
INITIAL_DEVIATION = 200.0
# Added before each attempt, so that the rating keeps following a player who improves.
DRIFT_VARIANCE = 8.0**2
MAX_SETTLED_DEVIATION = 110.0

_LOG_ODDS_PER_POINT = math.log(10) / 400


class PuzzleRating(NamedTuple):
    """An estimate on the scale of `Puzzle.rating`, and its standard deviation."""

    value: float = INITIAL_RATING
    deviation: float = INITIAL_DEVIATION

    @property
    def is_provisional(self) -> bool:
        """Whether there are too few attempts to rely on `value`."""
        return self.deviation > MAX_SETTLED_DEVIATION


def update_rating(rating: PuzzleRating, puzzle_rating: int, *, is_correct: bool) -> PuzzleRating:
    """Return `rating` after a first attempt at a puzzle rated `puzzle_rating`."""
    chance = 1 / (1 + math.exp((puzzle_rating - rating.value) * _LOG_ODDS_PER_POINT))
    information = _LOG_ODDS_PER_POINT**2 * chance * (1 - chance)
    variance = 1 / (1 / (rating.deviation**2 + DRIFT_VARIANCE) + information)
    change = variance * _LOG_ODDS_PER_POINT * (is_correct - chance)
    return PuzzleRating(rating.value + change, math.sqrt(variance))


def compute_rating(results: Iterable[tuple[int, bool]]) -> PuzzleRating:
    """Return the rating after `results`: each a puzzle's rating and whether it was solved."""
    rating = PuzzleRating()
    for puzzle_rating, is_correct in results:
        rating = update_rating(rating, puzzle_rating, is_correct=is_correct)
    return rating
