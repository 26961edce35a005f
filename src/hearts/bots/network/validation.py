"""Checks the layers of a weights file, because the compiled inference checks no bounds."""

from collections.abc import Mapping

import numpy as np

from hearts.bots.network.schema import (
    ALIGNMENT,
    CARD_DTYPE,
    CRITIC_OUTPUT_COUNT,
    INT8_MAX,
    POLICY_OUTPUT_COUNT,
    SUIT_COUNT,
    SUIT_DTYPE,
    SUIT_PUBLIC_SIZE,
    TABLE_DTYPE,
    TABLE_PUBLIC_SIZE,
)
from hearts.bots.network.weights import Layer
from hearts.game.errors import HeartsError


def count_blocks(layers: Mapping[str, Layer], prefix: str) -> int:
    """Return the number of residual blocks in the network `prefix`."""
    return sum(name.startswith(f"{prefix}.expand") for name in layers)


def _get_layer(layers: Mapping[str, Layer], name: str) -> Layer:
    if name not in layers:
        raise HeartsError(f"layer {name} is missing")
    return layers[name]


def _get_expected_shapes(layers: Mapping[str, Layer], prefix: str) -> dict[str, tuple[int, int]]:
    """Return each layer's (output count, input count), given the widths that the file has."""

    def get_width(name: str) -> int:
        width = _get_layer(layers, f"{prefix}.{name}").bias.size
        if width == 0 or width % ALIGNMENT:
            raise HeartsError(
                f"layer {prefix}.{name} has {width} outputs; expected a multiple of {ALIGNMENT}"
            )
        return width

    suit_width = get_width("suit")
    width = get_width("gather")
    shapes = {"gather": (width, SUIT_COUNT * suit_width)}
    for block in range(count_blocks(layers, prefix)):
        shapes[f"expand.{block}"] = shapes[f"contract.{block}"] = width, width
    if prefix == "critic":
        output_count = CRITIC_OUTPUT_COUNT + -CRITIC_OUTPUT_COUNT % ALIGNMENT
        return shapes | {
            "suit": (suit_width, SUIT_DTYPE.itemsize),
            "table": (width, TABLE_DTYPE.itemsize),
            "head": (output_count, width),
            "shortcut": (output_count, TABLE_DTYPE.itemsize),
        }
    return shapes | {
        "suit": (suit_width, SUIT_PUBLIC_SIZE),
        "table": (width, TABLE_PUBLIC_SIZE),
        "scatter": (SUIT_COUNT * suit_width, width),
        "head": (POLICY_OUTPUT_COUNT + -POLICY_OUTPUT_COUNT % ALIGNMENT, suit_width),
        "card": (get_width("card"), CARD_DTYPE.itemsize),
        "context": (get_width("card"), width),
        "weigh": (get_width("weigh"), get_width("card")),
        "merit": (ALIGNMENT, get_width("weigh")),
    }


def check_network(layers: Mapping[str, Layer], prefix: str) -> None:
    """Raise `HeartsError` unless the layers named `prefix.*` form a network that can be run."""
    for suffix, shape in _get_expected_shapes(layers, prefix).items():
        name = f"{prefix}.{suffix}"
        layer = _get_layer(layers, name)
        if layer.weight.shape != shape or not layer.scale.shape == layer.bias.shape == shape[:1]:
            raise HeartsError(f"layer {name} has shape {layer.weight.shape}; expected {shape}")
        if layer.weight.dtype != np.int8 or layer.weight.min() < -INT8_MAX:
            raise HeartsError(
                f"the weight of layer {name} is not int8 from -{INT8_MAX} to {INT8_MAX}"
            )
        if any(part.dtype != np.float32 or not np.isfinite(part).all() for part in layer[1:]):
            raise HeartsError(f"the scale or bias of layer {name} is not finite float32")
