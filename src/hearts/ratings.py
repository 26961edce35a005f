"""Player ratings: openskill's Bradley-Terry model, anchored on the built-in bots.

The scale is Elo's. A player 400 points above another finishes ahead of them in ten games of
eleven. The bots' ratings never change, so a rating means the same on every server.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import BradleyTerryFull

POINTS_PER_LOGIT = 400 / math.log(10)
# Measured by `python -m benchmarks.ratings`, which fixes casual at 1200.
BOT_RATINGS = {"beginner": 1000, "casual": 1200, "expert": 1445, "master": 1470}
INITIAL_MEAN = 1200.0
INITIAL_DEVIATION = 250.0
DRIFT_PER_GAME = 8.0  # the standard deviation of a change in skill; lets a rating follow a learner
Z_SCORE_95 = 1.96
MAX_SETTLED_UNCERTAINTY = 150


@dataclass(frozen=True, slots=True)
class Rating:
    """A normal distribution over a player's skill. `Rating()` is a new player's."""

    mean: float = INITIAL_MEAN
    deviation: float = INITIAL_DEVIATION

    @property
    def uncertainty(self) -> float:
        """Half the width of the 95% interval."""
        return Z_SCORE_95 * self.deviation

    @property
    def is_provisional(self) -> bool:
        """Whether `uncertainty` still exceeds `MAX_SETTLED_UNCERTAINTY`."""
        return self.uncertainty > MAX_SETTLED_UNCERTAINTY


class RatedSeat(NamedTuple):
    """One seat of a game. Partners have the same `team` and `total`."""

    rating: Rating
    team: int
    total: int


def _compute_information_weight(_scale: float, team_count: int, *_: object) -> float:
    # Two comparisons that share a player's total have a correlation of 1/3, so n of them carry
    # the information of n / (1 + (n - 1) / 3) independent ones, where n = team_count - 1.
    return 3 / (team_count + 1)


_MODEL = BradleyTerryFull(
    beta=POINTS_PER_LOGIT / math.sqrt(2), tau=DRIFT_PER_GAME, gamma=_compute_information_weight
)


def get_bot_rating(level: str) -> Rating:
    """Return the fixed rating of the bot `level`. Raises `KeyError` if it has none."""
    return Rating(BOT_RATINGS[level], 0.0)


def update_rating(seats: Sequence[RatedSeat], seat: int, *, has_forfeited: bool = False) -> Rating:
    """Return the rating of `seats[seat]` after their game, in which a lower total ranks higher.

    With `has_forfeited`, that seat's team ranks last whatever its total.
    """
    own_team = seats[seat].team
    # The rated seat comes first, so its result is the first entry of the first team.
    teams: dict[int, list[RatedSeat]] = {}
    for entry in (*seats[seat:], *seats[:seat]):
        teams.setdefault(entry.team, []).append(entry)
    ranks = {team: float(members[0].total) for team, members in teams.items()}
    if has_forfeited:
        ranks[own_team] = max(ranks.values()) + 1
    priors = [
        [_MODEL.rating(member.rating.mean, member.rating.deviation) for member in members]
        for members in teams.values()
    ]
    posterior = _MODEL.rate(priors, ranks=list(ranks.values()))[0][0]
    return Rating(posterior.mu, posterior.sigma)


def suggest_level(rating: Rating) -> str:
    """Return the bot level whose rating is closest to `rating`."""
    return min(BOT_RATINGS, key=lambda level: abs(BOT_RATINGS[level] - rating.mean))
