"""Paired rollouts: plays deals, then measures three moves of a decision in the same true hands."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from hearts.bots.network.schema import PAYOFF, VALUE_UNIT
from hearts.bots.network.weights import Layer
from hearts.game.kernel.jit import get_field_offset
from hearts.game.kernel.position import POSITION_DTYPE
from training import row_functions
from training.evaluators import Evaluators, create_int8_evaluators
from training.launcher import launch
from training.model import MASKED_LOGIT
from training.scenarios import create_scenarios
from training.settings import Settings
from training.tables import Tables, get_position_bytes

CANDIDATE_COUNT = 3
CANDIDATE_TEMPERATURE = 2.0
# A decision is kept with probability MIN_KEEP_PROBABILITY + exp(-logit gap / KEEP_GAP_SCALE).
MIN_KEEP_PROBABILITY = 0.15
KEEP_GAP_SCALE = 4.0
PASS_KEEP_FACTOR = 0.5
MAX_GAIN = 60.0  # points; bounds the variance that a nearly decided game adds
PENDING_PASS_OFFSET = get_field_offset(POSITION_DTYPE, "pending_pass_total")


class Samples(NamedTuple):
    """Decisions, and what their candidate moves led to. The first candidate is the greedy one."""

    tables: Tables
    candidates: Tensor  # (row, candidate): choice indices
    is_valid: Tensor  # (row, candidate): false where a decision has fewer choices
    gains: Tensor  # (row, candidate): payoff minus that of the greedy move, in standard points
    values: Tensor  # (row, SCORE or PAYOFF, relative seat) after the greedy move


def find_passes(positions: Tensor) -> Tensor:
    """Return whether each of `positions` (row, byte) is in its pass."""
    return positions[:, PENDING_PASS_OFFSET] != 0  # the low byte: at most 24 cards are pending


def _sample_gumbel(like: Tensor, generator: torch.Generator) -> Tensor:
    return -torch.empty_like(like).exponential_(generator=generator).clamp(min=1e-12).log()


def _select_candidates(logits: Tensor, generator: torch.Generator) -> Tensor:
    """Return the greedy choice, and others sampled without replacement."""
    keys = logits + CANDIDATE_TEMPERATURE * _sample_gumbel(logits, generator)
    return keys.scatter(1, logits.argmax(1, keepdim=True), torch.inf).topk(CANDIDATE_COUNT).indices


def _play_deals(
    tables: Tables, evaluators: Evaluators, generator: torch.Generator
) -> tuple[Tables, Tensor, Tensor]:
    """Play `tables` to the end. Return the kept decisions, their candidates and `is_valid`."""
    kept_tables, kept_candidates, kept_logits = [], [], []
    for rows, _ in tables.iterate_decisions():
        logits = tables.evaluate(evaluators.policy, rows)
        candidates = _select_candidates(logits, generator)
        candidate_logits = logits.gather(1, candidates)
        gaps = candidate_logits[:, 0] - candidate_logits[:, 1]
        probabilities = (MIN_KEEP_PROBABILITY + (-gaps / KEEP_GAP_SCALE).exp()).clamp(max=1)
        probabilities *= torch.where(find_passes(tables.positions)[rows], PASS_KEEP_FACTOR, 1)
        kept = probabilities.bernoulli(generator=generator).nonzero()[:, 0]
        kept_tables.append(tables.select(rows[kept]))
        kept_candidates.append(candidates[kept])
        kept_logits.append(candidate_logits[kept])
        tables.apply_choices(rows, (logits + _sample_gumbel(logits, generator)).argmax(1))
    is_valid = torch.cat(kept_logits) > MASKED_LOGIT / 2
    return Tables.concatenate(kept_tables), torch.cat(kept_candidates), is_valid


def measure_candidates(
    decisions: Tables,
    candidates: Tensor,
    is_valid: Tensor,
    evaluators: Evaluators,
    settings: Settings,
) -> Samples:
    """Roll out each valid candidate of `decisions` greedily, with common random numbers."""
    end_plies = torch.empty_like(decisions.rng_keys)
    launch(
        row_functions.write_end_ply,
        len(decisions),
        decisions.positions,
        decisions.player_types,
        settings.depth,
        end_plies,
    )
    rows, columns = is_valid.nonzero(as_tuple=True)
    branches = decisions.select(rows)
    branches.apply_choices(branches.list_rows(), candidates[rows, columns])
    policy = evaluators.rollout_policy if settings.use_rollout_policy else evaluators.policy
    branches.play_greedily(policy, end_plies[rows])
    seat_values = branches.estimate_values(evaluators.critic)
    branch_values = torch.zeros_like(seat_values)
    launch(
        row_functions.write_relative_values,
        len(rows),
        decisions.positions[rows],
        seat_values,
        branch_values,
    )
    values = branch_values.new_zeros(*is_valid.shape, *branch_values.shape[1:])
    values[rows, columns] = branch_values
    payoffs = VALUE_UNIT * values[:, :, PAYOFF, 0]
    gains = (payoffs - payoffs[:, :1]).clamp(-MAX_GAIN, MAX_GAIN) * is_valid
    return Samples(decisions, candidates, is_valid, gains, values[:, 0].contiguous())


def collect_samples(evaluators: Evaluators, settings: Settings, task_index: int) -> Samples:
    """Return the samples of `settings.tables` deals, seeded by `settings.seed` and `task_index`."""
    rng = np.random.default_rng([settings.seed, task_index])
    generator = torch.Generator(evaluators.device).manual_seed(int(rng.integers(1 << 62)))
    positions, player_types = create_scenarios(settings)
    rows = rng.integers(len(positions), size=settings.tables)
    tables = Tables.deal(
        get_position_bytes(positions)[rows], player_types[rows], rng, evaluators.device
    )
    return measure_candidates(*_play_deals(tables, evaluators, generator), evaluators, settings)


def run_actor_task(layers: Mapping[str, Layer], settings: Settings, task_index: int) -> Samples:
    """Run `collect_samples` on one processor core. The arguments and result can be pickled."""
    torch.set_num_threads(1)
    return collect_samples(create_int8_evaluators(layers), settings, task_index)
