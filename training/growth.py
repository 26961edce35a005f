"""Loads a weights file into networks of the same size or larger, preserving their outputs."""

import math
from collections.abc import Mapping
from dataclasses import replace

import torch
from torch import nn

from hearts.bots.network.schema import SUIT_COUNT
from hearts.bots.network.validation import count_blocks
from hearts.bots.network.weights import Layer
from training.model import Model, Trunk
from training.settings import Settings

RESIDUAL_WRITERS = {"gather", "table", "contract"}


def _get_source_prefix(layers: Mapping[str, Layer], network_name: str) -> str:
    """A file without a rollout policy uses its policy for rollouts."""
    return network_name if f"{network_name}.suit" in layers else "policy"


def read_sizes(layers: Mapping[str, Layer]) -> dict[str, int]:
    """Return the size fields of `Settings` for the networks in `layers`."""
    sizes = {}
    for network_name, field_prefix in (
        ("policy", ""),
        ("critic", "critic_"),
        ("rollout", "rollout_"),
    ):
        prefix = _get_source_prefix(layers, network_name)
        sizes[f"{field_prefix}suit_width"] = len(layers[f"{prefix}.suit"].bias)
        sizes[f"{field_prefix}width"] = len(layers[f"{prefix}.gather"].bias)
        sizes[f"{network_name}_blocks"] = count_blocks(layers, prefix)
        if network_name != "critic":
            sizes[f"{field_prefix}card_width"] = len(layers[f"{prefix}.card"].bias)
    return sizes


def fit_settings(settings: Settings, layers: Mapping[str, Layer]) -> Settings:
    """Return `settings`, with each size raised to that of `layers` if it is smaller."""
    sizes = {name: max(size, getattr(settings, name)) for name, size in read_sizes(layers).items()}
    return replace(settings, **sizes)


def load_model(layers: Mapping[str, Layer], settings: Settings | None = None) -> Model:
    """Return a model that computes the same outputs as `layers`.

    It has the sizes in `settings`, which must be no smaller; by default, those of `layers`.
    """
    model = Model(settings or Settings(**read_sizes(layers)))
    with torch.no_grad():
        for network_name, network in model.named_children():
            _load_network(network, layers, _get_source_prefix(layers, network_name))
    return model


def _load_network(network: Trunk, layers: Mapping[str, Layer], prefix: str) -> None:
    """New residual units start at zero, and new hidden units have no effect on old ones."""
    residual_readers = {"expand", "scatter", "context"} | (
        {"head"} if prefix == "critic" else set()
    )
    # Zero units lower the root mean square, which raises each normalized value.
    norm_correction = math.sqrt(len(layers[f"{prefix}.gather"].bias) / network.gather.out_features)
    for name, linear in network.named_modules():
        if not isinstance(linear, nn.Linear):
            continue
        kind = name.partition(".")[0]
        if kind in RESIDUAL_WRITERS:
            linear.weight.zero_()
            linear.bias.zero_()
        if (layer := layers.get(f"{prefix}.{name}")) is None:
            continue
        output_group_count = SUIT_COUNT if kind == "scatter" else 1
        input_group_count = SUIT_COUNT if kind == "gather" else 1
        source, target = (
            weight.unflatten(1, (input_group_count, -1)).unflatten(0, (output_group_count, -1))
            for weight in (torch.tensor(layer.weight * layer.scale[:, None]), linear.weight)
        )
        _, output_count, _, input_count = source.shape
        if kind in residual_readers:
            source *= norm_correction
        else:
            target[:, :output_count] = 0
        target[:, :output_count, :, :input_count] = source
        bias = torch.tensor(layer.bias).view(output_group_count, -1)
        linear.bias.view(output_group_count, -1)[:, :output_count] = bias
