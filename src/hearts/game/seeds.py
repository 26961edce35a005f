"""The values that every `seed` parameter accepts."""

import hashlib
import random
import secrets
from numbers import Integral

import numpy as np

from hearts.game.errors import HeartsError

type Seed = int | str | np.integer | np.random.Generator | random.Random

SEED_BIT_COUNT = 63


def normalize_seed(seed: Seed | None) -> int | str:
    """Return `seed` as a plain value: a generator yields its next integer, and None a random one.

    Raises `HeartsError` for any other type.
    """
    if type(seed) is int or isinstance(seed, str):
        return seed
    if seed is None:
        return secrets.randbits(SEED_BIT_COUNT)
    if isinstance(seed, Integral) and not isinstance(seed, bool):
        return int(seed)
    if isinstance(seed, random.Random):
        return seed.getrandbits(SEED_BIT_COUNT)
    if isinstance(seed, np.random.Generator):
        return int(seed.integers(1 << SEED_BIT_COUNT))
    raise HeartsError(
        "seed must be an integer, a string, a numpy.random.Generator, a random.Random or None, "
        f"got {seed!r:.40}."
    )


def derive_integer_seed(seed: Seed | None) -> int:
    """Return a non-negative integer for `seed`, as NumPy needs. Such an integer is unchanged.

    Raises `HeartsError` as `normalize_seed` does.
    """
    value = normalize_seed(seed)
    if isinstance(value, int) and value >= 0:
        return value
    return int.from_bytes(hashlib.shake_128(f"{value}".encode()).digest(8)) >> 1
