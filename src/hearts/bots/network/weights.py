"""The weights file: a NumPy archive of int8 layers and their provenance, without pickles."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hearts.bots.network.schema import INT8_MAX, SCHEMA_VERSION
from hearts.game.errors import HeartsError
from hearts.game.kernel.aliases import Float32Array, Int8Array

DEFAULT_WEIGHTS_PATH = Path(__file__).with_name("weights.npz")


class Layer(NamedTuple):
    """A linear layer that computes `x @ (weight * scale[:, None]).T + bias`."""

    weight: Int8Array
    scale: Float32Array
    bias: Float32Array


def quantize_layers(parameters: Mapping[str, Float32Array]) -> dict[str, Layer]:
    """Return a layer for each `NAME.weight` and `NAME.bias`, with one scale for each output."""
    layers = {}
    for key, weight in parameters.items():
        name, _, part = key.rpartition(".")
        if part == "weight":
            scale = np.abs(weight).max(axis=1).clip(min=1e-12) / INT8_MAX
            quantized = np.rint(weight / scale[:, None]).astype(np.int8)
            layers[name] = Layer(quantized, scale, parameters[f"{name}.bias"].copy())
    return layers


def save_weights(path: Path, layers: Mapping[str, Layer], origin: Mapping[str, Any]) -> None:
    """Write `layers` to `path`, with `origin`: the commands and settings that produced them."""
    arrays: dict[str, Any] = {"origin": json.dumps(origin), "version": SCHEMA_VERSION}
    for name, layer in layers.items():
        arrays |= {f"{name}.{part}": array for part, array in layer._asdict().items()}
    np.savez_compressed(path, allow_pickle=False, **arrays)


def load_weights(path: Path) -> dict[str, Layer]:
    """Return the layers in `path` by name.

    Raises `HeartsError` if it is not a weights file of `SCHEMA_VERSION`.
    """
    try:
        with np.load(path, allow_pickle=False) as archive:
            version = int(archive["version"])
            names = [key.removesuffix(".weight") for key in archive if key.endswith(".weight")]
            layers = {
                name: Layer(*(archive[f"{name}.{part}"] for part in Layer._fields))
                for name in names
            }
    except (EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise HeartsError(f"{path} is not a weights file, or is damaged.") from error
    if version != SCHEMA_VERSION:
        raise HeartsError(f"{path} has input schema version {version}; expected {SCHEMA_VERSION}.")
    return layers


def read_origin(path: Path) -> dict[str, Any]:
    """Return the `origin` that the weights file at `path` was saved with."""
    with np.load(path, allow_pickle=False) as archive:
        return dict(json.loads(archive["origin"].item()))
