"""A duplicate match between two bare policies, two seats against two, in lockstep."""

import numpy as np
import torch

from hearts.bots.network.schema import PLAYER_CASUAL, PLAYER_FOR_POINTS, SCORE, VALUE_UNIT
from hearts.game.kernel.position import MAX_SEAT_COUNT
from hearts.game.rules import Rules
from training.evaluators import Evaluator, Evaluators
from training.scenarios import create_undealt_positions
from training.tables import Tables, get_position_bytes

MATCH_SEED = 1 << 40
PLAYER_COUNT = 4


def play_match(evaluators: Evaluators, opponent: Evaluator | None, deal_count: int) -> float:
    """Return the margin of `evaluators.policy` over `opponent`, or over `casual` if it is None.

    The margin is in points for each seat and deal. Every call plays the same deals.
    """
    rng = np.random.default_rng(MATCH_SEED)
    position_bytes = get_position_bytes(create_undealt_positions(Rules(), deal_count, rng))
    player_types = np.full((deal_count, MAX_SEAT_COUNT), PLAYER_FOR_POINTS, np.int8)
    deals = Tables.deal(position_bytes, player_types, rng, evaluators.device)
    tables = Tables.concatenate([deals, deals])
    seats = torch.arange(PLAYER_COUNT, device=evaluators.device)
    is_own_seat = (seats == 0) | (seats == 1 + deals.list_rows()[:, None] % (PLAYER_COUNT - 1))
    is_own_seat = torch.cat([is_own_seat, ~is_own_seat])
    if opponent is None:
        tables.player_types[:, :PLAYER_COUNT][~is_own_seat] = PLAYER_CASUAL
    for rows, acting_seats in tables.iterate_decisions():
        is_own_turn = is_own_seat[rows, acting_seats]
        for policy, side_rows in (
            (evaluators.policy, rows[is_own_turn]),
            (opponent, rows[~is_own_turn]),
        ):
            if policy and len(side_rows):
                tables.apply_choices(side_rows, tables.evaluate(policy, side_rows).argmax(1))
    scores = VALUE_UNIT * tables.estimate_values(evaluators.critic)[:, SCORE, :PLAYER_COUNT]
    return float(scores[~is_own_seat].mean() - scores[is_own_seat].mean())
