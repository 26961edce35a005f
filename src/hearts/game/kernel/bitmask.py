"""Compiled operations on card masks."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

from hearts.game.cards import CLUBS_MASK, SUIT_SIZE
from hearts.game.kernel.aliases import CardIndex, CardMask
from hearts.game.kernel.jit import inlined


def _create_intrinsic(instruction: str) -> Callable[[int], int]:
    """Wrap the LLVM bit-counting intrinsic named `instruction` for 64-bit integers."""

    def resolve_types(_context: Any, mask: Any) -> Any:
        def generate_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            is_zero_poison = context.get_constant(types.boolean, 0)
            flags = [] if instruction == "ctpop" else [is_zero_poison]
            return getattr(builder, instruction)(arguments[0], *flags)

        return types.int64(types.int64), generate_code

    return cast(Callable[[int], int], intrinsic(resolve_types))


popcount = _create_intrinsic("ctpop")
lsb = _create_intrinsic("cttz")
_count_leading_zeros = _create_intrinsic("ctlz")


@inlined
def msb(cards: CardMask) -> CardIndex:
    """Return the highest card of `cards`, or -1 if the mask is empty."""
    return 63 - _count_leading_zeros(cards)


@inlined
def get_suit_mask(card: CardIndex) -> CardMask:
    """Return all 13 cards of the suit of `card`."""
    return CLUBS_MASK << (card * 5 >> 6) * SUIT_SIZE  # card // 13, without a division


@inlined
def get_higher_mask(card: CardIndex) -> CardMask:
    """Return the cards of the same suit that outrank `card`."""
    return get_suit_mask(card) & (-2 << card)


@inlined
def get_lower_mask(card: CardIndex) -> CardMask:
    """Return the cards of the same suit that `card` outranks."""
    return get_suit_mask(card) & ((1 << card) - 1)


@inlined
def filter_or_keep(cards: CardMask, allowed: CardMask) -> CardMask:
    """Return `cards & allowed`, or `cards` unchanged if that would be empty."""
    return cards & allowed or cards


_BYTE_LOW_BITS = 0x0101010101010101
_BYTE_HIGH_BITS = 0x0080808080808080
# Entry `8 * byte + n` is the index of the nth set bit of `byte`.
_NTH_BIT_TABLE = np.array(
    [sorted(range(8), key=lambda bit: not byte >> bit & 1) for byte in range(256)], np.uint8
).ravel()


@inlined
def compute_prefix_counts(cards: CardMask) -> int:
    """Return an integer whose byte i is the popcount of bytes 0 to i of `cards`."""
    pairs = cards - (cards >> 1 & 0x55 * _BYTE_LOW_BITS)
    nibbles = (pairs & 0x33 * _BYTE_LOW_BITS) + (pairs >> 2 & 0x33 * _BYTE_LOW_BITS)
    return (nibbles + (nibbles >> 4) & 0x0F * _BYTE_LOW_BITS) * _BYTE_LOW_BITS


@inlined
def get_nth_card(cards: CardMask, index: int) -> CardIndex:
    """Return the card of `cards` that has `index` cards below it, without branching."""
    prefix_counts = compute_prefix_counts(cards)
    shift = lsb(prefix_counts + (0x7F - index) * _BYTE_LOW_BITS & _BYTE_HIGH_BITS) - 7
    index_in_byte = index - (prefix_counts << 8 >> shift & 0xFF)
    return int(shift + _NTH_BIT_TABLE[(cards >> shift & 0xFF) << 3 | index_in_byte & 7])
