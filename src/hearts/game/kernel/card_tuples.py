"""Builds a tuple of `Card` objects in compiled code, for the calls that a move makes."""

from typing import Any

from llvmlite import ir
from numba import int64, types
from numba.core import cgutils
from numba.extending import intrinsic

from hearts.game.cards import ALL_CARDS_MASK, Card
from hearts.game.kernel.aliases import CardMask
from hearts.game.kernel.bitmask import lsb, popcount
from hearts.game.kernel.jit import entry_point

# A Python object that passes through compiled code unconverted. An entry point holds the GIL.
_OBJECT_TYPE = types.Object(tuple)


def _call_python_api(builder: Any, name: str, result_type: Any, *arguments: Any) -> Any:
    function_type = ir.FunctionType(result_type, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, function_type, name)
    return builder.call(function, arguments)


@intrinsic  # type: ignore[untyped-decorator]
def _create_tuple(_context: Any, _size: Any) -> Any:
    """Return a new reference to a tuple whose items are not yet set."""

    def generate_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        api = context.get_python_api(builder)
        return _call_python_api(builder, "PyTuple_New", api.pyobj, *arguments)

    return _OBJECT_TYPE(int64), generate_code


@intrinsic  # type: ignore[untyped-decorator]
def _copy_item(_context: Any, _source: Any, _source_index: Any, _target: Any, _index: Any) -> Any:
    """Set `target[index]` to `source[source_index]`. Both are tuples."""

    def generate_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        source, source_index, target, index = arguments
        api = context.get_python_api(builder)
        item = _call_python_api(builder, "PyTuple_GetItem", api.pyobj, source, source_index)
        api.incref(item)  # The item is borrowed, and PyTuple_SetItem steals a reference.
        _call_python_api(builder, "PyTuple_SetItem", ir.IntType(32), target, index, item)
        return context.get_dummy_value()

    return types.none(_OBJECT_TYPE, int64, _OBJECT_TYPE, int64), generate_code


@entry_point(_OBJECT_TYPE, int64)
def select_cards(pack: tuple[Card, ...], mask: CardMask) -> Any:
    """Return a tuple of the cards in the low 52 bits of `mask`. `pack` must be `PACK`."""
    mask &= ALL_CARDS_MASK
    cards = _create_tuple(popcount(mask))
    for index in range(popcount(mask)):
        _copy_item(pack, lsb(mask), cards, index)
        mask &= mask - 1
    return cards
