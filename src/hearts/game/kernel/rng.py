"""A counter-based random generator for compiled code: SplitMix64. It is not cryptographic."""

from hearts.game.kernel.aliases import CardIndex, CardMask, RngKey
from hearts.game.kernel.bitmask import compute_prefix_counts, get_nth_card
from hearts.game.kernel.jit import inlined

# The published constants, as signed 64-bit integers.
_INCREMENT = 0x9E3779B97F4A7C15 - (1 << 64)
_FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9 - (1 << 64)
_SECOND_MULTIPLIER = 0x94D049BB133111EB - (1 << 64)


@inlined
def get_random_bits(rng_key: RngKey, counter: int) -> int:
    """Return the 32 random bits at index `counter` of the stream `rng_key`."""
    state = rng_key + counter * _INCREMENT
    state = (state ^ ((state >> 30) & 0x3FFFFFFFF)) * _FIRST_MULTIPLIER
    state = (state ^ ((state >> 27) & 0x1FFFFFFFFF)) * _SECOND_MULTIPLIER
    return (state >> 32) & 0xFFFFFFFF


@inlined
def get_random_float(rng_key: RngKey, counter: int) -> float:
    """Return `get_random_bits(rng_key, counter)` as a uniform value in [0, 1)."""
    return get_random_bits(rng_key, counter) / (1 << 32)


@inlined
def sample_card(cards: CardMask, random_bits: int) -> CardIndex:
    """Return a uniformly chosen card of the non-empty mask `cards`, given 32 `random_bits`."""
    card_count = compute_prefix_counts(cards) >> 56  # `get_nth_card` reuses the prefix counts
    return get_nth_card(cards, card_count * random_bits >> 32)
