"""Weights files: the released format loads, and a file that cannot be run is refused."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from hearts import Deal, HeartsError, bots
from hearts.bots.network.inference import load_network
from hearts.bots.network.input_batch import InputBatch
from hearts.bots.network.weights import DEFAULT_WEIGHTS_PATH, Layer, load_weights, save_weights

VERSION_1_PATH = Path(__file__).parents[2] / "benchmarks" / "baseline.npz"
# What release 0.1.0 passes with that file.
RELEASED_PASSES = ["TH KH QC", "JH AH AC", "KH TC 4C", "2C 9H 7H", "AC KC 8C", "JC JH AH"]


def list_passes(bot):
    return [str(bot.choose_pass(Deal.shuffled(seed).view(0))) for seed in range(6)]


def test_a_released_file_plays_as_it_did_in_the_release():
    assert list_passes(bots.Expert(0, weights=VERSION_1_PATH)) == RELEASED_PASSES


def test_an_overwritten_file_is_loaded_again(tmp_path):
    path = tmp_path / "weights.npz"
    shutil.copy(DEFAULT_WEIGHTS_PATH, path)
    assert list_passes(bots.Expert(0, weights=path)) != RELEASED_PASSES
    shutil.copy(VERSION_1_PATH, path)
    assert list_passes(bots.Expert(0, weights=str(path))) == RELEASED_PASSES


def slice_layer(layer, output_count=None, input_count=None):
    weight = layer.weight[:output_count, :input_count]
    return Layer(weight, layer.scale[:output_count], layer.bias[:output_count])


@pytest.mark.parametrize(
    ("name", "modify", "expected_message"),
    [
        (
            "policy.weigh",
            lambda layer: slice_layer(layer, 24),
            "24 outputs; expected a multiple of 16",
        ),
        (
            "policy.merit",
            lambda layer: slice_layer(layer, None, 16),
            r"policy.merit has shape \(16, 16\)",
        ),
        ("critic.table", lambda layer: slice_layer(layer, 16), "critic.table has shape"),
        ("critic.head", lambda layer: layer._replace(bias=layer.bias * np.nan), "not finite"),
        ("policy.head", lambda layer: layer._replace(weight=layer.weight * 1.0), "not int8"),
        ("policy.contract.0", lambda _: None, "policy.contract.0 is missing"),
    ],
)
def test_layers_that_do_not_fit_are_refused(tmp_path, name, modify, expected_message):
    layers = load_weights(VERSION_1_PATH)
    layers[name] = modify(layers[name])
    path = tmp_path / "weights.npz"
    save_weights(path, {key: layer for key, layer in layers.items() if layer}, {})
    with pytest.raises(HeartsError, match=expected_message):
        bots.Expert(weights=path)


@pytest.mark.parametrize("size", [0, 10, 50_000])
def test_a_truncated_file_is_refused_by_name(tmp_path, size):
    path = tmp_path / "short.npz"
    path.write_bytes(VERSION_1_PATH.read_bytes()[:size])
    with pytest.raises(HeartsError, match=r"short\.npz is not a weights file"):
        bots.Expert(weights=path)


def test_a_rows_outputs_do_not_depend_on_its_batch_or_thread():
    inputs = InputBatch.allocate(71)
    rng = np.random.default_rng(0)
    for part in (inputs.suits, inputs.table):
        np.frombuffer(part, np.int8)[:] = rng.integers(0, 40, part.nbytes)
    inputs.cards["present"][:, :3] = 32
    inputs.cards["rank"] = rng.integers(0, 40, inputs.cards.shape)
    rows = [InputBatch(*(part[row : row + 1] for part in inputs)) for row in range(71)]
    network = load_network()
    for run in (network.policy.run, network.rollout_policy.run, network.critic.run):
        with ThreadPoolExecutor(3) as executor:
            assert np.array_equal(np.concatenate(list(executor.map(run, rows))), run(inputs))
