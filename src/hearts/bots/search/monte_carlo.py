"""Evaluates each move in the same sampled worlds, and spends the most on the closest moves."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from hearts.bots.network.policy import PolicyEvaluator, PolicyMove, apply_moves
from hearts.bots.network.schema import (
    PAYOFF,
    PLAYER_CASUAL,
    PLAYER_FOR_POINTS,
    PLAYER_FOR_WIN,
    VALUE_KIND_COUNT,
)
from hearts.bots.search.determinization import create_belief_sampler
from hearts.bots.search.payoff import get_root_point_scale, get_root_teammate
from hearts.bots.search.rollouts import Rollouts
from hearts.bots.search.stepping import TERMINAL_PLY, get_end_ply
from hearts.game.kernel.aliases import (
    Float32Array,
    Float64Array,
    Int8Array,
    Int64Array,
    PositionArray,
)
from hearts.game.kernel.jit import compiled
from hearts.game.kernel.position import MAX_SEAT_COUNT, tile_positions

ROUND_WORLD_COUNT = 32
MIN_LOG_PRIOR = -9.0


@dataclass(frozen=True)
class SearchConfig:
    """The settings of a search. Points are those of the standard game."""

    evaluation_budget: float  # network evaluations, after which no further round starts
    min_round_count: int = 1
    max_move_count: int = 8
    casual_probability: float = 0.0  # that another seat plays as `casual`, in each world
    # Cards played before the critic values a world. Fewer add bias, and more add variance.
    lookahead_ply_count: int = 16
    prior_weight: float = 0.05  # points for each unit of log prior
    prior_error_scale: float = 0.7  # the standard error, in points, that doubles `prior_weight`
    prune_z_score: float = 2.5


# A search that expects only the policy's own play gains much less against other players.
MASTER_CONFIG = SearchConfig(evaluation_budget=25_000, casual_probability=0.35)
# A smaller budget, as no animation hides the latency of a hint.
COACH_CONFIG = SearchConfig(evaluation_budget=10_000, min_round_count=2)


@dataclass
class Candidate:
    """A move, and its values (world, SCORE or PAYOFF) in the worlds evaluated so far."""

    move: PolicyMove
    values: Float64Array = field(default_factory=lambda: np.zeros((0, VALUE_KIND_COUNT)))

    def compute_advantage(self, other: Candidate) -> tuple[float, float]:
        """Return the mean payoff gain over `other` in the shared worlds, and its standard error."""
        world_count = min(len(self.values), len(other.values))
        gains = self.values[:world_count, PAYOFF] - other.values[:world_count, PAYOFF]
        return float(gains.mean()), float(gains.std(ddof=1)) / math.sqrt(world_count)


class RolloutResults(NamedTuple):
    """Each move's rollouts in the same worlds."""

    positions: PositionArray  # (move, world), where each rollout stopped
    values: Float32Array  # (move, world, SCORE or PAYOFF, seat), in the points of the rules


@compiled
def _get_root_end_ply(
    positions: PositionArray, plays_to_win: bool, lookahead_ply_count: int
) -> int:
    return get_end_ply(positions[0], plays_to_win, lookahead_ply_count)


class MonteCarloSearch:
    """Searches `moves` of the decision that `evaluator` holds. The first move is the default."""

    def __init__(
        self, evaluator: PolicyEvaluator, moves: list[PolicyMove], config: SearchConfig
    ) -> None:
        positions, self._seat, rng_key = evaluator.context
        self._config = config
        self._network = evaluator.network
        self._sampler = create_belief_sampler(evaluator)
        self._rng = np.random.default_rng(rng_key % (1 << 64))
        self._player_types = np.full(MAX_SEAT_COUNT, PLAYER_FOR_POINTS, np.int8)
        if evaluator.plays_to_win:
            team = [self._seat, get_root_teammate(positions, self._seat)]
            self._player_types[team] = PLAYER_FOR_WIN
        is_own_seat = np.arange(MAX_SEAT_COUNT) == self._seat
        self._casual_probabilities = np.where(is_own_seat, 0, config.casual_probability)
        self._end_ply = _get_root_end_ply(
            positions, evaluator.plays_to_win, config.lookahead_ply_count
        )
        self._point_scale = get_root_point_scale(positions)
        self.candidates = [Candidate(move) for move in moves]
        self.best = self.candidates[0]
        self.evaluation_count = 0

    def run(self, evaluation_budget: float | None = None) -> Candidate:
        """Return the best candidate, once one remains or `evaluation_count` reaches the budget.

        `evaluation_budget` defaults to the configuration's.
        """
        if evaluation_budget is None:
            evaluation_budget = self._config.evaluation_budget
        remaining = self.candidates
        for _ in range(self._config.min_round_count - 1):
            self._evaluate_round(remaining)
        while True:
            self._evaluate_round(remaining)
            advantages = [
                self._compute_adjusted_advantage(each, remaining[0])[0] for each in remaining
            ]
            self.best = remaining[advantages.index(max(advantages))]
            remaining = [candidate for candidate in remaining if not self._is_pruned(candidate)]
            if len(remaining) == 1 or self.evaluation_count >= evaluation_budget:
                return self.best

    def play_out(
        self, moves: list[PolicyMove], world_count: int, end_ply: int = TERMINAL_PLY
    ) -> RolloutResults:
        """Play each of `moves` in `world_count` new worlds until `end_ply`; return the results."""
        rng_keys = self._rng.integers(1 << 62, size=world_count)
        worlds = self._sampler.sample(rng_keys)
        is_casual = self._rng.random((world_count, MAX_SEAT_COUNT)) < self._casual_probabilities
        player_types = np.where(is_casual, PLAYER_CASUAL, self._player_types)
        if worlds["pending_pass_total"][0]:
            self._apply_other_passes(worlds, rng_keys, player_types)
        positions = tile_positions(worlds, len(moves))
        apply_moves(positions, self._seat, np.array([move.cards for move in moves]))
        rollouts = Rollouts(
            self._network,
            positions,
            np.tile(rng_keys, len(moves)),
            np.tile(player_types, (len(moves), 1)),
        )
        rollouts.play_until(end_ply)
        values = rollouts.estimate_values()
        self.evaluation_count += rollouts.evaluation_count
        shape = len(moves), world_count
        return RolloutResults(positions.reshape(shape), values.reshape(*shape, *values.shape[1:]))

    def _compute_adjusted_advantage(
        self, candidate: Candidate, other: Candidate
    ) -> tuple[float, float]:
        """Return `compute_advantage`, plus the log prior ratio weighted by the standard error."""
        advantage, error = candidate.compute_advantage(other)
        relative_error = error / (self._config.prior_error_scale * self._point_scale)
        weight = self._config.prior_weight * self._point_scale * (1 + relative_error**2)
        log_prior = max(candidate.move.log_prior, MIN_LOG_PRIOR)
        other_log_prior = max(other.move.log_prior, MIN_LOG_PRIOR)
        return advantage + weight * (log_prior - other_log_prior), error

    def _is_pruned(self, candidate: Candidate) -> bool:
        if candidate is self.best:
            return False
        advantage, error = self._compute_adjusted_advantage(candidate, self.best)
        return advantage + self._config.prune_z_score * error <= 0

    def _evaluate_round(self, candidates: list[Candidate]) -> None:
        moves = [candidate.move for candidate in candidates]
        values = self.play_out(moves, ROUND_WORLD_COUNT, self._end_ply).values[..., self._seat]
        for candidate, new_values in zip(candidates, values, strict=True):
            candidate.values = np.concatenate([candidate.values, new_values])

    def _apply_other_passes(
        self, worlds: PositionArray, rng_keys: Int64Array, player_types: Int8Array
    ) -> None:
        """Pass for the other seats once in each world, so that every move meets the same passes."""

        pass_size = int(worlds["pass_size"][0])

        worlds["pending_pass_counts"][:, self._seat] = 0
        rollouts = Rollouts(self._network, worlds, rng_keys, player_types)
        rollouts.play_until()
        worlds["pending_pass_counts"][:, self._seat] = pass_size
        self.evaluation_count += rollouts.evaluation_count
