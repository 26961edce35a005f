"""The value of a deal's result: in points, or as a change in the probability of winning."""

from hearts.bots.network.schema import PAYOFF, PLAYER_FOR_WIN, SCORE, VALUE_UNIT
from hearts.bots.position_queries import get_running_total
from hearts.bots.win_probability import (
    estimate_remaining_deals,
    estimate_win_probability,
    get_spread,
    get_team_count,
)
from hearts.game.kernel.aliases import Float32Array, Int8Array, PositionArray, Seat, SeatMask
from hearts.game.kernel.bitmask import popcount
from hearts.game.kernel.jit import compiled, subroutine
from hearts.game.kernel.position import Position
from hearts.game.kernel.scoring import (
    finalize_deal,
    get_moon_points,
    get_point_scale,
    get_teammate,
)

# Bounds the scale of the payoff in a game that is almost won or lost.
MIN_WIN_VARIANCE = 0.03
# Points keep some weight, so that such a game is still played well.
POINTS_WEIGHT = 0.1
LONG_GAME_DEAL_COUNT = 6

HIGH_SCORE_FRACTION = 0.7  # the Queen and five hearts, as a fraction of all penalty points


@subroutine
def compute_points_payoff(position: Position, seat: Seat) -> float:
    """Return the mean score minus the score of `seat`, in standard points, for a scored deal."""
    score_sum = 0
    for other in range(position.player_count):
        score_sum += position.scores[other]
    margin = score_sum / position.player_count - position.scores[seat]
    return float(margin) / get_point_scale(position)


@subroutine
def compute_win_payoff(position: Position, winners: SeatMask, seat: Seat) -> float:
    """Return the gain in the win probability of `seat`, scaled like `compute_points_payoff`.

    `winners` is the result of `finalize_deal`.
    """
    deal_index = position.deal_index
    team_count = get_team_count(position)
    before = estimate_win_probability(position, position.totals, deal_index, seat)
    if winners:
        after = (winners >> seat & 1) * (position.player_count // team_count) / popcount(winners)
    else:
        after = estimate_win_probability(position, position.totals_after, deal_index + 1, seat)
    remaining_deals = estimate_remaining_deals(position, position.totals, deal_index)
    spread = get_spread(position, remaining_deals) / get_point_scale(position)
    variance = max(before * (1 - before), MIN_WIN_VARIANCE)
    points_per_probability = spread * (team_count - 1) / team_count / variance
    gain = (after - before) * points_per_probability
    return float((1 - POINTS_WEIGHT) * gain + POINTS_WEIGHT * compute_points_payoff(position, seat))


@subroutine
def write_outcome(position: Position, player_types: Int8Array, outcome: Float32Array) -> None:
    """Score a finished deal into `outcome` (SCORE or PAYOFF, seat), in the critic's units."""
    winners = finalize_deal(position)
    for seat in range(position.player_count):
        if player_types[seat] == PLAYER_FOR_WIN:
            payoff = compute_win_payoff(position, winners, seat)
        else:
            payoff = compute_points_payoff(position, seat)
        outcome[SCORE, seat] = position.scores[seat] / get_point_scale(position) / VALUE_UNIT
        outcome[PAYOFF, seat] = payoff / VALUE_UNIT


@compiled
def get_root_point_scale(positions: PositionArray) -> float:
    """Return `get_point_scale` of `positions[0]`."""
    return get_point_scale(positions[0])


@compiled
def get_root_teammate(positions: PositionArray, seat: Seat) -> Seat:
    """Return `get_teammate` of `seat` in `positions[0]`."""
    return get_teammate(positions[0], seat)


@compiled
def _estimate_root_remaining_deals(positions: PositionArray) -> float:
    position = positions[0]
    return estimate_remaining_deals(position, position.totals, position.deal_index)


def should_play_to_win(positions: PositionArray) -> bool:
    """Return whether the standings matter in `positions[0]`.

    In the first deal of a long game they do not: playing to win equals playing for points.
    """
    is_first_deal = positions["deal_index"].item() == 0
    return not is_first_deal or _estimate_root_remaining_deals(positions) < LONG_GAME_DEAL_COUNT


@subroutine
def can_deal_end_game(position: Position) -> bool:
    """Return whether this is the last deal, or one high score would make it so."""
    if position.deal_limit:
        return bool(position.deal_index + 1 >= position.deal_limit)
    max_total = 0
    for seat in range(position.player_count):
        max_total = max(max_total, get_running_total(position, seat))
    return bool(max_total + HIGH_SCORE_FRACTION * get_moon_points(position) >= position.target)


@compiled
def is_game_end_in_reach(positions: PositionArray) -> bool:
    """Return `can_deal_end_game` of `positions[0]`."""
    return can_deal_end_game(positions[0])
