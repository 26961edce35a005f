"""Fits the win probability model and rewrites its parameters: python -m training.win_model

The policy plays a pool of deals under each of many rule sets. Games are sequences of those deals,
scored by the kernel, and each standing in a game is labelled with its winners.
"""

import random
from pathlib import Path

import numpy as np
import torch
from torch import nn

from hearts.bots import win_model_parameters
from hearts.bots.network.inference import load_network
from hearts.bots.network.schema import PLAYER_FOR_POINTS
from hearts.bots.search.rollouts import Rollouts
from hearts.bots.win_probability import STANDING_INPUT_COUNT, encode_standing
from hearts.game.kernel.aliases import Float32Array, Int64Array, PositionArray
from hearts.game.kernel.bitmask import popcount
from hearts.game.kernel.jit import compiled
from hearts.game.kernel.position import MAX_SEAT_COUNT, POSITION_DTYPE
from hearts.game.kernel.scoring import finalize_deal
from hearts.game.rules import Rules
from training.model import MASKED_LOGIT
from training.scenarios import create_undealt_positions, sample_rules
from training.tables import Tables, get_position_bytes

SEED = 0
RULE_SET_COUNT = 160
HOUSE_RULES_PROBABILITY = 0.7
POOL_DEAL_COUNT = 400
STANDING_COUNT = 12_000  # for each rule set
HIDDEN_UNIT_COUNT = 16
STEP_COUNT = 6000
BATCH_SIZE = 4096
LEARNING_RATE = 0.02


def play_pool(rules: Rules, rng: np.random.Generator) -> PositionArray:
    """Return POOL_DEAL_COUNT finished deals of the rollout policy under `rules`."""
    position_bytes = get_position_bytes(create_undealt_positions(rules, POOL_DEAL_COUNT, rng))
    player_types = np.full((POOL_DEAL_COUNT, MAX_SEAT_COUNT), PLAYER_FOR_POINTS, np.int8)
    tables = Tables.deal(position_bytes, player_types, rng, torch.device("cpu"))
    positions = np.frombuffer(tables.positions.numpy(), POSITION_DTYPE)
    Rollouts(load_network(), positions, tables.rng_keys.numpy(), player_types).play_until()
    return positions


@compiled
def simulate_games(
    pool: PositionArray, deal_rows: Int64Array, inputs: Float32Array, labels: Float32Array
) -> int:
    """Play the deals `pool[deal_rows]` as consecutive games; return the count of labelled rows.

    Writes the `inputs` (row, seat, input) before each deal, and each seat's share of the win.
    """
    first_row = 0
    for row in range(len(deal_rows)):
        position = pool[deal_rows[row]]
        position.deal_index = row - first_row
        for seat in range(position.player_count):
            position.totals[seat] = (
                pool[deal_rows[row - 1]].totals_after[seat] if row > first_row else 0
            )
        for seat in range(position.player_count):
            standing = encode_standing(position, position.totals, position.deal_index, seat)
            for index in range(STANDING_INPUT_COUNT):
                inputs[row, seat, index] = standing[index]
        winners = finalize_deal(position)
        if winners:
            for game_row in range(first_row, row + 1):
                for seat in range(position.player_count):
                    labels[game_row, seat] = (winners >> seat & 1) / popcount(winners)
            first_row = row + 1
    return first_row


def generate_dataset() -> tuple[torch.Tensor, torch.Tensor]:
    """Return inputs (row, seat, input) and labels (row, seat). An absent seat's label is -1."""
    rules_rng = random.Random(SEED)
    rng = np.random.default_rng(SEED)
    all_inputs, all_labels = [], []
    for _ in range(RULE_SET_COUNT):
        pool = play_pool(sample_rules(rules_rng, HOUSE_RULES_PROBABILITY), rng)
        inputs = np.zeros((STANDING_COUNT, MAX_SEAT_COUNT, STANDING_INPUT_COUNT), np.float32)
        labels = np.full((STANDING_COUNT, MAX_SEAT_COUNT), -1, np.float32)
        row_count = simulate_games(
            pool, rng.integers(len(pool), size=STANDING_COUNT), inputs, labels
        )
        all_inputs.append(inputs[:row_count])
        all_labels.append(labels[:row_count])
    return torch.tensor(np.concatenate(all_inputs)), torch.tensor(np.concatenate(all_labels))


def fit_model(inputs: torch.Tensor, labels: torch.Tensor) -> dict[str, torch.Tensor]:
    """Minimize the cross-entropy of `labels`; return the parameters by their constants' names."""
    torch.manual_seed(SEED)
    hidden = nn.Linear(STANDING_INPUT_COUNT, HIDDEN_UNIT_COUNT)
    output = nn.Linear(HIDDEN_UNIT_COUNT, 1, bias=False)
    optimizer = torch.optim.AdamW([*hidden.parameters(), *output.parameters()], LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, STEP_COUNT)
    for _ in range(STEP_COUNT):
        rows = torch.randint(len(inputs), (BATCH_SIZE,))
        logits = output(hidden(inputs[rows]).relu())[..., 0] - inputs[rows, :, 0]
        log_probabilities = logits.masked_fill(labels[rows] < 0, MASKED_LOGIT).log_softmax(1)
        loss = -(labels[rows].clamp(min=0) * log_probabilities).sum(1).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    return {
        "HIDDEN_WEIGHTS": hidden.weight,
        "HIDDEN_BIASES": hidden.bias,
        "OUTPUT_WEIGHTS": output.weight[0],
    }


def main() -> None:
    """Fit the model. The parameters are Python source, so that Numba's cache follows them."""
    lines = [
        '"""Generated by `python -m training.win_model`."""',
        "",
        "import numpy as np",
        "",
        "# fmt: off",
    ]
    for name, values in fit_model(*generate_dataset()).items():
        text = np.array2string(values.detach().numpy(), 96, 3, suppress_small=True, separator=", ")
        lines.append(f"{name} = np.array(\n{text}\n)")
    Path(win_model_parameters.__file__).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
