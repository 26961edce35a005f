"""Runs the trained networks in int8 arithmetic. `training.model` defines the same networks."""

import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from hearts.bots.network.input_batch import InputBatch
from hearts.bots.network.matmul import PackedLayer, multiply_accumulate, pack_layer, quantize_rows
from hearts.bots.network.schema import (
    CARD_DTYPE,
    CRITIC_OUTPUT_COUNT,
    MAX_HAND_SIZE,
    ONE,
    RELATIVE_SEAT_COUNT,
    SUIT_COUNT,
    SUIT_DTYPE,
    TABLE_DTYPE,
    VALUE_KIND_COUNT,
)
from hearts.bots.network.validation import check_network, count_blocks
from hearts.bots.network.weights import DEFAULT_WEIGHTS_PATH, Layer, load_weights
from hearts.game.cards import SUIT_SIZE
from hearts.game.errors import HeartsError
from hearts.game.kernel.aliases import Float32Array, Int8Array
from hearts.game.kernel.jit import allocating, get_field_offset

type Layers = tuple[PackedLayer, ...]

# Activations, as the lower bound of a layer's outputs.
RELU = 0.0
LINEAR = -1e30
CHUNK_ROW_COUNT = 64  # keeps the activations in the L1 cache
# Indices into a network's `Layers`. Two layers for each residual block follow.
SUIT_LAYER, GATHER_LAYER, TABLE_LAYER, HEAD_LAYER, SKIP_LAYER, FIRST_BLOCK_LAYER = range(6)
# The stored names of the card scorer's input, context, hidden and output layers.
SCORER_LAYER_NAMES = ("card", "context", "weigh", "merit")
PRESENT_OFFSET = get_field_offset(CARD_DTYPE, "present")
OUTPUT_INDEX_OFFSET = get_field_offset(CARD_DTYPE, "output_index")


@allocating
def _allocate_outputs(row_count: int, layer: PackedLayer) -> Float32Array:
    return np.zeros((row_count, len(layer.bias)), np.float32)


@allocating
def _add_input_layer(
    layer: PackedLayer, inputs: Int8Array, minimum: float, out: Float32Array
) -> None:
    """A layer reads only as many inputs as it has columns, so the policy sees no critic input."""
    multiply_accumulate(layer, inputs, np.full(len(inputs), 1 / ONE, np.float32), minimum, out)


@allocating
def _add_layer(
    layer: PackedLayer, inputs: Float32Array, normalize: bool, minimum: float, out: Float32Array
) -> None:
    quantized = np.empty(inputs.shape, np.int8)
    scales = np.empty(len(inputs), np.float32)
    quantize_rows(inputs, normalize, quantized, scales)
    multiply_accumulate(layer, quantized, scales, minimum, out)


@allocating
def _run_trunk(
    layers: Layers, suits: Int8Array, table: Int8Array
) -> tuple[Float32Array, Float32Array]:
    row_count = len(table)
    suit_states = _allocate_outputs(len(suits), layers[SUIT_LAYER])
    state = _allocate_outputs(row_count, layers[GATHER_LAYER])
    _add_input_layer(layers[SUIT_LAYER], suits, RELU, suit_states)
    _add_layer(layers[GATHER_LAYER], suit_states.reshape(row_count, -1), False, LINEAR, state)
    _add_input_layer(layers[TABLE_LAYER], table, LINEAR, state)
    for index in range(FIRST_BLOCK_LAYER, len(layers), 2):
        hidden = _allocate_outputs(row_count, layers[index])
        _add_layer(layers[index], state, True, RELU, hidden)
        _add_layer(layers[index + 1], hidden, False, LINEAR, state)
    return state, suit_states


@allocating
def _add_card_logits(
    scorer: Layers, cards: Int8Array, state: Float32Array, out: Float32Array
) -> None:
    input_layer, context_layer, hidden_layer, output_layer = scorer
    contexts = _allocate_outputs(len(state), context_layer)
    _add_layer(context_layer, state, True, LINEAR, contexts)
    choice_count = 0
    rows, columns = np.empty((2, len(state) * MAX_HAND_SIZE), np.int64)
    for row in range(len(state)):
        for column in range(MAX_HAND_SIZE):
            rows[choice_count] = row
            columns[choice_count] = column
            choice_count += cards[row, column, PRESENT_OFFSET] != 0
    inputs = np.empty((choice_count, cards.shape[2]), np.int8)
    embeddings = _allocate_outputs(choice_count, input_layer)
    for choice in range(choice_count):
        card = cards[rows[choice], columns[choice]]
        for index in range(len(card)):
            inputs[choice, index] = card[index]
        context = contexts[rows[choice]]
        for index in range(len(context)):
            embeddings[choice, index] = context[index]
    hidden = _allocate_outputs(choice_count, hidden_layer)
    logits = _allocate_outputs(choice_count, output_layer)
    _add_input_layer(input_layer, inputs, RELU, embeddings)
    _add_layer(hidden_layer, embeddings, False, RELU, hidden)
    _add_layer(output_layer, hidden, False, LINEAR, logits)
    for choice in range(choice_count):
        suit, slot = divmod(inputs[choice, OUTPUT_INDEX_OFFSET], SUIT_SIZE)
        out[rows[choice] * SUIT_COUNT + suit, slot] += logits[choice, 0]


@allocating
def _run_policy(
    layers: Layers, scorer: Layers, suits: Int8Array, table: Int8Array, cards: Int8Array
) -> Float32Array:
    outputs = _allocate_outputs(len(suits), layers[HEAD_LAYER])
    for start in range(0, len(table), CHUNK_ROW_COUNT):
        end = start + CHUNK_ROW_COUNT
        out = outputs[start * SUIT_COUNT : end * SUIT_COUNT]
        state, suit_states = _run_trunk(
            layers, suits[start * SUIT_COUNT : end * SUIT_COUNT], table[start:end]
        )
        _add_layer(layers[SKIP_LAYER], state, True, RELU, suit_states.reshape(len(state), -1))
        _add_layer(layers[HEAD_LAYER], suit_states, False, LINEAR, out)
        _add_card_logits(scorer, cards[start:end], state, out)
    return outputs


@allocating
def _run_critic(layers: Layers, suits: Int8Array, table: Int8Array) -> Float32Array:
    outputs = _allocate_outputs(len(table), layers[HEAD_LAYER])
    for start in range(0, len(table), CHUNK_ROW_COUNT):
        end = start + CHUNK_ROW_COUNT
        state, _ = _run_trunk(
            layers, suits[start * SUIT_COUNT : end * SUIT_COUNT], table[start:end]
        )
        _add_layer(layers[HEAD_LAYER], state, True, LINEAR, outputs[start:end])
        _add_input_layer(layers[SKIP_LAYER], table[start:end], LINEAR, outputs[start:end])
    return outputs


def _pack_layers(layers: Mapping[str, Layer], prefix: str, skip_layer_name: str) -> Layers:
    check_network(layers, prefix)
    names = ["suit", "gather", "table", "head", skip_layer_name]
    for block in range(count_blocks(layers, prefix)):
        names += f"expand.{block}", f"contract.{block}"
    return tuple(pack_layer(layers[f"{prefix}.{name}"]) for name in names)


def _get_trunk_inputs(inputs: InputBatch) -> tuple[Int8Array, Int8Array]:
    return (
        np.frombuffer(inputs.suits, np.int8).reshape(-1, SUIT_DTYPE.itemsize),
        np.frombuffer(inputs.table, np.int8).reshape(-1, TABLE_DTYPE.itemsize),
    )


class PolicyNetwork:
    """The policy whose layers are named `prefix.*` in `layers`."""

    def __init__(self, layers: Mapping[str, Layer], prefix: str) -> None:
        self._layers = _pack_layers(layers, prefix, "scatter")
        self._scorer = tuple(pack_layer(layers[f"{prefix}.{name}"]) for name in SCORER_LAYER_NAMES)

    def run(self, inputs: InputBatch) -> Float32Array:
        """Return the outputs (row, suit, output) for `inputs`."""
        cards = np.frombuffer(inputs.cards, np.int8).reshape(-1, MAX_HAND_SIZE, CARD_DTYPE.itemsize)
        outputs = _run_policy(self._layers, self._scorer, *_get_trunk_inputs(inputs), cards)
        return outputs.reshape(-1, SUIT_COUNT, outputs.shape[1])


class CriticNetwork:
    """The critic in `layers`."""

    def __init__(self, layers: Mapping[str, Layer]) -> None:
        self._layers = _pack_layers(layers, "critic", "shortcut")

    def run(self, inputs: InputBatch) -> Float32Array:
        """Return the values (row, SCORE or PAYOFF, relative seat) for `inputs`."""
        outputs = _run_critic(self._layers, *_get_trunk_inputs(inputs))
        values = np.ascontiguousarray(outputs[:, :CRITIC_OUTPUT_COUNT])
        return values.reshape(-1, VALUE_KIND_COUNT, RELATIVE_SEAT_COUNT)


class Network:
    """The networks of one weights file. Rollouts use `policy` if it has no `rollout` policy."""

    def __init__(self, layers: Mapping[str, Layer]) -> None:
        self.policy = PolicyNetwork(layers, "policy")
        has_rollout_policy = "rollout.suit" in layers
        self.rollout_policy = (
            PolicyNetwork(layers, "rollout") if has_rollout_policy else self.policy
        )
        self.critic = CriticNetwork(layers)


def load_network(path: str | os.PathLike[str] = DEFAULT_WEIGHTS_PATH) -> Network:
    """Return the network in the weights file `path`, cached until the file changes.

    Raises `OSError` if the file is unreadable, and `HeartsError` if it is invalid.
    """
    path = Path(path)
    status = path.stat()
    return _load_network(
        path, status.st_ino, status.st_size, status.st_ctime_ns, status.st_mtime_ns
    )


@lru_cache(maxsize=8)
def _load_network(path: Path, *_file_version: int) -> Network:
    layers = load_weights(path)
    try:
        return Network(layers)
    except HeartsError as error:
        raise HeartsError(f"{path} cannot be run: {error}.") from None
