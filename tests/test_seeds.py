"""Every `seed` parameter accepts the same kinds of value."""

import random

import numpy as np
import pytest

from hearts import Deal, Game, HeartsError, bots
from hearts.env import BatchEnv, SingleAgentEnv, env
from hearts.sim import arena, random_playouts

DEAL = Deal.shuffled(0)


def reset_aec_env(seed):
    aec_env = env()
    aec_env.reset(seed)
    return aec_env.deal.dealt


SEEDED_CALLS = {
    "Deal": lambda seed: Deal.shuffled(seed).dealt,
    "Game": lambda seed: Game(seed=seed).next_deal().dealt,
    "sample_deals": lambda seed: DEAL.view(0).sample_deals(1, seed)[0].dealt,
    "random_playouts": lambda seed: random_playouts(DEAL, 20, seed).tobytes(),
    "BatchEnv": lambda seed: BatchEnv(1, seed=seed).reset().observations.tobytes(),
    "SingleAgentEnv": lambda seed: SingleAgentEnv().reset(seed=seed)[0].tobytes(),
    "env": reset_aec_env,
    "arena": lambda seed: arena.compare("random", "random", deals=4, seed=seed, workers=1).margin,
    "bots": lambda seed: bots.create("beginner", seed).seed,
}
pytestmark = pytest.mark.parametrize("call", SEEDED_CALLS.values(), ids=list(SEEDED_CALLS))


@pytest.mark.parametrize("create_rng", [np.random.default_rng, random.Random])
def test_a_generator_gives_a_new_result_each_time_and_a_repeatable_sequence(call, create_rng):
    rng = create_rng(1)
    results = [call(rng) for _ in range(5)]
    assert len(set(results)) == 5
    assert call(create_rng(1)) == results[0]


def test_integers_and_strings_repeat(call):
    assert call(np.int64(7)) == call(np.uint8(7)) == call(7) != call(8)
    assert call("friday") == call("friday") != call("monday")
    assert call(-3) == call(-3)


@pytest.mark.parametrize("seed", [1.5, True, [1, 2], object], ids=repr)
def test_any_other_type_is_refused(call, seed):
    with pytest.raises(HeartsError, match="seed must be"):
        call(seed)
