"""Batches of network inputs."""

from typing import NamedTuple, Self

import numpy as np

from hearts.bots.network.schema import (
    CARD_DTYPE,
    MAX_HAND_SIZE,
    SUIT_COUNT,
    SUIT_DTYPE,
    TABLE_DTYPE,
)
from hearts.game.kernel.aliases import RecordArray


class InputBatch(NamedTuple):
    """The inputs of the networks, with one row for each position."""

    suits: RecordArray  # (row, suit) of SUIT_DTYPE
    table: RecordArray  # (row) of TABLE_DTYPE
    cards: RecordArray  # (row, choice) of CARD_DTYPE

    @classmethod
    def allocate(cls, row_count: int) -> Self:
        """Return a batch of `row_count` rows of zeros, as the encoders require."""
        return cls(
            np.zeros((row_count, SUIT_COUNT), SUIT_DTYPE),
            np.zeros(row_count, TABLE_DTYPE),
            np.zeros((row_count, MAX_HAND_SIZE), CARD_DTYPE),
        )
