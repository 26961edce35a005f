"""The probability of winning a game from its totals, by a small learnt model.

One hidden layer maps each seat's standing to a logit, and a softmax over the seats gives the
probabilities. `python -m training.win_model` fits the parameters.
"""

import math

from hearts.bots.win_model_parameters import HIDDEN_BIASES, HIDDEN_WEIGHTS, OUTPUT_WEIGHTS
from hearts.game.kernel.aliases import Int32Array, Seat
from hearts.game.kernel.jit import inlined, subroutine
from hearts.game.kernel.position import MOON_SUBTRACT, Position
from hearts.game.kernel.scoring import get_moon_points, get_point_scale

# The scale of one deal's effect on the totals, in standard points.
SPREAD = 13.2
PARTNERS_SPREAD = 11.2
MAX_TOTAL_GROWTH_RATIO = 1.5  # how much faster than the mean total the highest total grows
MAX_MARGIN = 12.0  # in spreads
MAX_HEADROOM = 3.0  # in moons
STANDING_INPUT_COUNT = 10


@inlined
def get_team_count(position: Position) -> int:
    """Return the number of sides that compete to win."""
    return 2 if position.has_partners else position.player_count


@subroutine
def estimate_remaining_deals(position: Position, totals: Int32Array, deal_count: int) -> float:
    """Return the expected number of further deals, from `totals` after `deal_count` deals."""
    if position.deal_limit:
        return max(1.0, position.deal_limit - deal_count)
    max_total = totals[0]
    for seat in range(position.player_count):
        max_total = max(max_total, totals[seat])
    headroom = max(0, position.target - max_total)
    deal_points = get_moon_points(position) + position.jack_points
    return float(0.9 + headroom * get_team_count(position) / (MAX_TOTAL_GROWTH_RATIO * deal_points))


@inlined
def get_spread(position: Position, remaining_deals: float) -> float:
    """Return the scale of the changes in the totals over `remaining_deals`, in points."""
    player_count = float(position.player_count)
    deal_spread = PARTNERS_SPREAD if position.has_partners else SPREAD / math.sqrt(player_count)
    return deal_spread * get_point_scale(position) * math.sqrt(remaining_deals)


@inlined
def _get_headroom(position: Position, total: int) -> float:
    if position.deal_limit:
        return MAX_HEADROOM
    return max(0.0, min(MAX_HEADROOM, (position.target - total) / get_moon_points(position)))


@subroutine
def encode_standing(
    position: Position, totals: Int32Array, deal_count: int, seat: Seat
) -> tuple[float, ...]:
    """Return the model's STANDING_INPUT_COUNT inputs for `seat`. The first is its deficit."""
    min_total = max_total = totals[0]
    total_sum = 0
    for other in range(position.player_count):
        min_total = min(min_total, totals[other])
        max_total = max(max_total, totals[other])
        total_sum += totals[other]
    remaining_deals = estimate_remaining_deals(position, totals, deal_count)
    spread = get_spread(position, remaining_deals)
    margin_to_mean = (totals[seat] - total_sum / position.player_count) / spread
    return (
        min(MAX_MARGIN, (totals[seat] - min_total) / spread),
        min(MAX_MARGIN, (max_total - totals[seat]) / spread),
        max(-MAX_MARGIN, min(MAX_MARGIN, margin_to_mean)),
        _get_headroom(position, totals[seat]),
        _get_headroom(position, max_total),
        1 / remaining_deals,
        position.player_count - 4.0,
        1.0 if position.has_partners else 0.0,
        1.0 if position.deal_limit else 0.0,
        1.0 if position.moon_rule == MOON_SUBTRACT else 0.0,
    )


@subroutine
def compute_win_weight(
    position: Position, totals: Int32Array, deal_count: int, seat: Seat
) -> float:
    """Return the unnormalized probability that `seat` wins."""
    inputs = encode_standing(position, totals, deal_count, seat)
    logit = -inputs[0]
    for unit in range(len(OUTPUT_WEIGHTS)):
        activation = HIDDEN_BIASES[unit]
        for index in range(STANDING_INPUT_COUNT):
            activation += HIDDEN_WEIGHTS[unit, index] * inputs[index]
        logit += OUTPUT_WEIGHTS[unit] * max(0.0, activation)
    return math.exp(logit)


@subroutine
def compute_win_normalizer(position: Position, totals: Int32Array, deal_count: int) -> float:
    """Return the divisor that turns `compute_win_weight` into a team's probability."""
    weight_sum = 0.0
    for seat in range(position.player_count):
        weight_sum += compute_win_weight(position, totals, deal_count, seat)
    return weight_sum * get_team_count(position) / position.player_count


@subroutine
def estimate_win_probability(
    position: Position, totals: Int32Array, deal_count: int, seat: Seat
) -> float:
    """Return the probability that `seat` wins, from `totals` after `deal_count` deals."""
    weight = compute_win_weight(position, totals, deal_count, seat)
    return weight / compute_win_normalizer(position, totals, deal_count)
