"""Deals sampled from a view: the implementation of `View.sample_deals`."""

import numpy as np
from numpy.typing import ArrayLike

from hearts.game.cards import PACK_SIZE
from hearts.game.deal import Deal
from hearts.game.errors import HeartsError, check_count
from hearts.game.kernel.aliases import Float64Array
from hearts.game.kernel.position import NO_SEAT
from hearts.game.kernel.sampling import UNIFORM_HOLDER_WEIGHTS, WorldSampler
from hearts.game.seeds import Seed, derive_integer_seed
from hearts.game.view import View

MAX_SAMPLE_COUNT = 10_000_000
_CHUNK_SIZE = 1024  # worlds, which then stay in the processor's cache


def sample_deals(
    view: View, count: int, seed: Seed | None, weights: ArrayLike | None
) -> list[Deal]:
    """See `View.sample_deals`."""
    check_count("count", count, 0, MAX_SAMPLE_COUNT)
    seat = NO_SEAT if view.seat is None else view.seat
    sampler = WorldSampler(view.to_position_array(), seat, parse_weights(view, weights))
    check_total_weight(sampler.total_weight)
    rng_keys = np.random.default_rng(derive_integer_seed(seed)).integers(1 << 63, size=count)
    deals: list[Deal] = []
    for start in range(0, count, _CHUNK_SIZE):
        deals += Deal.from_positions(
            sampler.sample(rng_keys[start : start + _CHUNK_SIZE]), view.rules
        )
    return deals


def parse_weights(view: View, weights: ArrayLike | None) -> Float64Array:
    """Return `weights` (card, seat) with each card's largest scaled to 1, or uniform for None.

    Raises `HeartsError` for a wrong shape, or for a value that is negative or not finite.
    """
    if weights is None:
        return UNIFORM_HOLDER_WEIGHTS
    shape = (PACK_SIZE, view.rules.players)
    message = f"weights must be an array of shape {shape}, finite and not negative."
    try:
        array = np.array(weights, np.float64, order="C")
    except TypeError, ValueError:
        raise HeartsError(message) from None
    if array.shape != shape or not np.isfinite(array).all() or (array < 0).any():
        raise HeartsError(message)
    maximums = array.max(axis=1, keepdims=True)
    return np.divide(array, maximums, out=array, where=maximums > 0)


def check_total_weight(total_weight: float) -> None:
    """Raise `HeartsError` unless some deal has a positive weight."""
    if not total_weight > 0:
        raise HeartsError("weights give a probability of 0 to every deal that fits the view.")
