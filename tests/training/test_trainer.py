"""The trainer, on small networks. These tests need PyTorch, so they import it when they run."""

import csv
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from hearts import Deal, bots
from hearts.bots.network.weights import DEFAULT_WEIGHTS_PATH, load_weights, read_origin
from training.settings import PROFILES, Settings

pytestmark = pytest.mark.training

SETTINGS = replace(
    PROFILES["baseline"], bfloat16=0, tables=96, batch_size=128, match_deals=150, depth=52
)


@pytest.fixture(scope="module")
def samples():
    from training.actor import run_actor_task

    return run_actor_task(
        load_weights(DEFAULT_WEIGHTS_PATH),
        replace(SETTINGS, tables=24, house_rules=0.5, with_standings=0.5),
        0,
    )


def encode_samples(samples):
    return samples.tables.encode(samples.tables.list_rows(), has_critic_inputs=True)


def test_int8_inference_matches_pytorch(samples):
    from training.evaluators import create_int8_evaluators
    from training.growth import load_model

    layers = load_weights(DEFAULT_WEIGHTS_PATH)
    model = load_model(layers).requires_grad_(False)
    evaluators = create_int8_evaluators(layers)
    inputs = encode_samples(samples)
    is_choice = inputs.cards[..., 0] != 0
    for evaluator, policy in (
        (evaluators.policy, model.policy),
        (evaluators.rollout_policy, model.rollout),
    ):
        assert (evaluator(inputs) - policy(inputs)[0])[is_choice].abs().mean() < 0.1
    errors = (evaluators.critic(inputs) - model.critic(inputs)).abs()
    assert errors.mean() < 0.01
    assert errors.quantile(0.999) < 0.1
    assert errors.max() < 0.2  # Quantization leaves a rare position much further off.


def test_grown_networks_compute_the_same_outputs(samples):
    from training.growth import fit_settings, load_model

    layers = load_weights(DEFAULT_WEIGHTS_PATH)
    original = load_model(layers).requires_grad_(False)
    grown = load_model(layers, fit_settings(PROFILES["gpu"], layers)).requires_grad_(False)
    inputs = encode_samples(samples)
    assert len(grown.policy.expand) > len(original.policy.expand)
    assert (grown.policy(inputs)[0] - original.policy(inputs)[0]).abs().max() < 0.02
    assert (grown.critic(inputs) - original.critic(inputs)).abs().max() < 0.002


def test_rollouts_of_one_move_are_identical_and_other_moves_lose_on_average(samples):
    from training.actor import measure_candidates
    from training.evaluators import create_int8_evaluators

    evaluators = create_int8_evaluators(load_weights(DEFAULT_WEIGHTS_PATH))
    repeated_move = samples.candidates[:, [1, 1, 1]]
    repeated = measure_candidates(
        samples.tables, repeated_move, samples.is_valid, evaluators, SETTINGS
    )
    assert not repeated.gains.any()
    assert samples.gains.mean() < 0


def test_a_run_learns_from_random_weights_and_resumes(tmp_path):
    import torch

    from training.evaluators import create_evaluators
    from training.match import play_match
    from training.trainer import Trainer

    torch.set_num_threads(1)
    device = torch.device("cpu")
    trainer = Trainer(replace(SETTINGS, deals=4 * SETTINGS.tables), tmp_path, device)
    initial_margin = play_match(create_evaluators(trainer.model), None, SETTINGS.match_deals)
    trainer.run()

    resumed = Trainer(replace(SETTINGS, deals=8 * SETTINGS.tables), tmp_path, device)
    assert resumed.progress == trainer.progress
    assert torch.equal(resumed.model.policy.suit.weight, trainer.model.policy.suit.weight)
    with ThreadPoolExecutor(1) as executor:
        resumed.run(executor)

    with (tmp_path / "curve.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert float(rows[-1]["margin_over_casual"]) > initial_margin + 2
    assert read_origin(tmp_path / "weights.npz")["deals"] == 8 * SETTINGS.tables
    view = Deal.shuffled(1).view(0)
    assert len(bots.Master(0, tmp_path / "weights.npz", effort=0.01).choose_pass(view)) == 3


def test_a_width_that_the_kernel_cannot_run_is_refused():
    with pytest.raises(ValueError, match="card_width must be a positive multiple of 32, got 48"):
        Settings(card_width=48)
