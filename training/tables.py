"""A batch of deals in tensors, played in lockstep by the game's own kernel."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor

from hearts.bots.network.schema import (
    CARD_DTYPE,
    MAX_HAND_SIZE,
    SUIT_COUNT,
    SUIT_DTYPE,
    TABLE_DTYPE,
    VALUE_KIND_COUNT,
)
from hearts.bots.search.stepping import TERMINAL_PLY
from hearts.game.cards import PACK_SIZE
from hearts.game.kernel.aliases import Int8Array, PositionArray
from hearts.game.kernel.position import MAX_SEAT_COUNT, NO_SEAT, POSITION_DTYPE
from training import row_functions
from training.evaluators import Evaluator
from training.launcher import launch
from training.model import InputTensors

# Rows in one network call. On a processor the inputs should stay in the cache.
CHUNK_ROW_COUNTS = {"cpu": 512, "cuda": 262_144}


def get_position_bytes(positions: PositionArray) -> Int8Array:
    """Return `positions` as an array (position, byte) that shares their memory."""
    return np.frombuffer(positions, np.int8).reshape(-1, POSITION_DTYPE.itemsize)


@dataclass(frozen=True)
class Tables:
    """One deal in each row."""

    positions: Tensor  # (row, byte) of POSITION_DTYPE
    player_types: Tensor  # (row, seat)
    rng_keys: Tensor  # (row)

    @classmethod
    def deal(
        cls,
        position_bytes: Int8Array,
        player_types: Int8Array,
        rng: np.random.Generator,
        device: torch.device,
    ) -> Self:
        """Return tables on `device`, with random hands dealt into the undealt `position_bytes`."""
        row_count = len(position_bytes)
        rng_keys = rng.integers(1 << 62, size=row_count)
        tables = cls(
            *(
                torch.tensor(array, device=device)
                for array in (position_bytes, player_types, rng_keys)
            )
        )
        random_bits = torch.tensor(
            rng.integers(1 << 32, size=(row_count, PACK_SIZE)), device=device
        )
        launch(row_functions.deal_table, row_count, tables.positions, random_bits)
        return tables

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        """Return the rows of all `parts`, in order."""
        return cls(
            torch.cat([part.positions for part in parts]),
            torch.cat([part.player_types for part in parts]),
            torch.cat([part.rng_keys for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.rng_keys)

    def select(self, rows: Tensor) -> Self:
        """Return a copy of `rows`."""
        return type(self)(self.positions[rows], self.player_types[rows], self.rng_keys[rows])

    def list_rows(self) -> Tensor:
        """Return the index of every row."""
        return torch.arange(len(self), device=self.rng_keys.device)

    def encode(self, rows: Tensor, has_critic_inputs: bool = False) -> InputTensors:
        """Return the network inputs of the decisions at `rows`."""
        sizes = (
            SUIT_COUNT * SUIT_DTYPE.itemsize,
            TABLE_DTYPE.itemsize,
            MAX_HAND_SIZE * CARD_DTYPE.itemsize,
        )
        suits, table, cards = (self.positions.new_zeros(len(rows), size) for size in sizes)
        launch(
            row_functions.encode_table,
            len(rows),
            self.positions,
            self.player_types,
            rows,
            int(has_critic_inputs),
            suits,
            table,
            cards,
        )
        return InputTensors(
            suits.unflatten(1, (SUIT_COUNT, -1)), table, cards.unflatten(1, (MAX_HAND_SIZE, -1))
        )

    def evaluate(
        self, evaluator: Evaluator, rows: Tensor, has_critic_inputs: bool = False
    ) -> Tensor:
        """Return the outputs of `evaluator` for the decisions at `rows`, which is not empty."""
        chunks = rows.split(CHUNK_ROW_COUNTS[rows.device.type])
        return torch.cat([evaluator(self.encode(chunk, has_critic_inputs)) for chunk in chunks])

    def apply_choices(self, rows: Tensor, choices: Tensor) -> None:
        """Make the choice with index `choices[i]` at `rows[i]`."""
        launch(
            row_functions.apply_table_choice,
            len(rows),
            self.positions,
            self.rng_keys,
            rows,
            choices.contiguous(),
        )

    def iterate_decisions(self, end_plies: Tensor | None = None) -> Iterator[tuple[Tensor, Tensor]]:
        """Yield the rows that have a network decision before `end_plies`, and their acting seats.

        The caller applies a choice at each of those rows before the next iteration.
        """
        rows = self.list_rows()
        if end_plies is None:
            end_plies = torch.full_like(rows, TERMINAL_PLY)
        while True:
            seats = torch.empty_like(rows)
            launch(
                row_functions.advance_table,
                len(rows),
                self.positions,
                self.player_types,
                self.rng_keys,
                end_plies,
                rows,
                seats,
            )
            active = (seats != NO_SEAT).nonzero()[:, 0]
            if not len(active):
                return
            rows = rows[active]
            yield rows, seats[active]

    def play_greedily(self, policy: Evaluator, end_plies: Tensor | None = None) -> None:
        """Play the first choice of `policy` until `end_plies`, by default to the end."""
        for rows, _ in self.iterate_decisions(end_plies):
            self.apply_choices(rows, self.evaluate(policy, rows).argmax(1))

    def estimate_values(self, critic: Evaluator) -> Tensor:
        """Return the values (row, SCORE or PAYOFF, seat): outcomes, or else those of `critic`."""
        shape = len(self), VALUE_KIND_COUNT, MAX_SEAT_COUNT
        predictions = torch.zeros(shape, device=self.positions.device)
        if unfinished := next(self.iterate_decisions(), None):
            rows, _ = unfinished
            predictions[rows] = self.evaluate(critic, rows, has_critic_inputs=True)
        values = torch.zeros_like(predictions)
        launch(
            row_functions.write_table_values,
            len(self),
            self.positions,
            self.player_types,
            predictions,
            values,
        )
        return values
