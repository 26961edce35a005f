import hashlib

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from hearts import Card, Deal, IllegalMove, Rules
from hearts.env import BatchEnv, encode_action_mask, encode_observation, env, layout
from hearts.env.observation import write_observation
from hearts.game.cards import PACK
from hearts.game.kernel.jit import compiled
from hearts.sim.bot_factory import RandomBot
from tests.game.positions import (
    ONE_SUIT_EACH,
    generate_deals,
    play_cards,
    step_randomly,
    swap_hidden_cards,
)


@compiled
def write_first_observation(positions, seat, observation, mask):
    write_observation(positions[0], seat, observation, mask)


def observe_full_position(deal, seat):
    """As `BatchEnv` does, from a position with every hand in it."""
    observation = np.ones(layout(deal.rules)["hearts_broken"].stop, np.int8)
    mask = np.ones(52, np.int8)
    write_first_observation(deal.to_position_array(), seat, observation, mask)
    return observation.tolist(), mask.tolist()


@pytest.mark.filterwarnings("ignore:Observation (is not|space for each agent)")
@pytest.mark.parametrize("rules", [Rules(), Rules.preset("black_maria"), Rules(players=6)], ids=str)
def test_pettingzoo_accepts_it(rules):
    api_test(env(rules), num_cycles=100)
    seed_test(lambda: env(rules), num_cycles=100)


def test_hidden_cards_never_change_an_observation():
    compared_count = 0
    for deal, rng in generate_deals(60):
        for _ in step_randomly(deal, rng):
            seat = rng.randrange(deal.rules.players)
            view = deal.view(seat)
            encoded = encode_observation(view).tolist(), encode_action_mask(view).tolist()
            assert observe_full_position(deal, seat) == encoded
            if twin := swap_hidden_cards(deal, seat, rng):
                assert observe_full_position(twin, seat) == observe_full_position(deal, seat)
                compared_count += 1
    assert compared_count > 500


def test_each_part_of_an_observation_says_what_the_manual_says():
    deal = Deal(ONE_SUIT_EACH, "left")
    for seat, cards in enumerate(["AC KC QC", "AD KD QD", "AH KH QH", "AS KS 2S"]):
        deal.pass_cards(seat, cards)
    aec_env = env()
    aec_env.reset(options={"deal": play_cards(deal, "2C AC AD 3S 2D")})
    observed = aec_env.observe("player_2")
    parts = {name: observed["observation"][part] for name, part in layout().items()}

    def get_cards(name):
        return [
            " ".join(str(PACK[n]) for n in row.nonzero()[0]) for row in parts[name].reshape(-1, 52)
        ]

    assert get_cards("received") == ["QD KD AD"]
    assert get_cards("passed_to") == ["", "QH KH AH", "", ""]
    assert get_cards("played") == ["AD", "3S", "2C", "AC 2D"]
    assert get_cards("trick") == ["", "", "", "2D"]
    assert get_cards("taken") == ["", "", "", "2C AC AD 3S"]
    assert get_cards("lacks")[1] == "3C 4C 5C 6C 7C 8C 9C TC JC QC KC"
    assert [parts[name].argmax() for name in ("leader", "dealer", "direction")] == [3, 1, 0]
    assert observed["action_mask"].nonzero()[0].tolist() == [Card("QD"), Card("KD")]
    assert not aec_env.observe("player_0")["action_mask"].any()


def test_an_episode_ends_with_minus_the_scores_and_an_illegal_action_changes_nothing():
    aec_env = env()
    aec_env.reset(options={"deal": Deal(ONE_SUIT_EACH, "left")})
    aec_env.step(Card("AC"))
    for action in (Card("AC"), Card("QS")):
        with pytest.raises(IllegalMove):
            aec_env.step(action)
    rewards = {}
    for agent in aec_env.agent_iter():
        observed, rewards[agent], over, _, _ = aec_env.last()
        aec_env.step(None if over else observed["action_mask"].argmax())
    assert [-rewards[f"player_{seat}"] for seat in range(4)] == list(aec_env.deal.scores)


@pytest.mark.parametrize("rules", [Rules(), Rules(players=5, jack_of_diamonds=-10)], ids=str)
def test_the_two_environments_agree_step_by_step_across_deals(rules):
    batch_env, rng = BatchEnv(3, rules, seed=1), np.random.default_rng(0)
    batch, aec_env, finished_count = batch_env.reset(), env(rules), 0
    aec_env.reset()
    for step in range(400):
        if step == 0 or batch.done[1]:
            position = batch_env._positions[1]
            hands = [
                [card for card in PACK if hand >> card & 1] for hand in position.hand_masks.tolist()
            ]
            passing = ("left", "right", "across", "hold")[position.direction]
            deal = Deal(hands[: rules.players], passing, rules, dealer=int(position.dealer))
            aec_env.reset(options={"deal": deal})
        observed = aec_env.last()[0]
        assert aec_env.agent_selection == f"player_{batch.seats[1]}"
        assert (observed["observation"] == batch.observations[1]).all()
        assert (observed["action_mask"] == batch.masks[1]).all()
        actions = (batch.masks * rng.uniform(1, 2, batch.masks.shape)).argmax(axis=1)
        aec_env.step(actions[1])
        batch = batch_env.step(actions)
        assert batch.rewards[1].tolist() == list(aec_env.rewards.values())
        finished_count += batch.done[1]
    assert finished_count > 4


def test_one_illegal_action_changes_no_table():
    batch_env = BatchEnv(2, seed=1)
    masks = batch_env.reset().masks
    before = batch_env._positions.tobytes()
    for actions in (
        [masks[0].argmax(), masks[1].argmin()],
        [masks[0].argmax(), 99],
        [1],
        [0.5, 1.0],
    ):
        with pytest.raises(IllegalMove):
            batch_env.step(actions)
    assert batch_env._positions.tobytes() == before


def test_version_one_observations_are_unchanged():
    batch_env = BatchEnv(8, seed=1)
    batch = batch_env.reset()
    digest = hashlib.sha256()
    for _ in range(200):
        batch = batch_env.step(batch.masks.argmax(axis=1))
        digest.update(batch.observations.tobytes())
    assert digest.hexdigest()[:16] == "d2399e217e36f9f6"  # from release 0.1.0


@pytest.mark.parametrize("opponents", ["random", "casual", ["beginner", RandomBot, "casual"]])
def test_with_opponents_the_caller_plays_only_seat_zero(opponents):
    def play_episodes():
        batch_env = BatchEnv(4, Rules(passing="left"), seed=1, opponents=opponents)
        batch = batch_env.reset()
        rewards = []
        for step in range(1, 49):
            assert not batch.seats.any()
            batch = batch_env.step(batch.masks.argmax(axis=1))
            assert batch.done.tolist() == [step % 16 == 0] * 4  # 3 passed cards and 13 played
            rewards.append(batch.rewards.tolist())
        return rewards

    rewards = play_episodes()
    assert set(np.sum(rewards[15::16], axis=2).ravel()) <= {-26, -78}
    assert not np.any(rewards[16:31])
    assert rewards == play_episodes()


def test_casual_opponents_are_stronger_than_random_ones():
    def get_mean_reward(opponents):
        batch_env = BatchEnv(500, Rules(passing="hold"), seed=1, opponents=opponents)
        batch = batch_env.reset()
        for _ in range(13):
            batch = batch_env.step(batch.masks.argmax(axis=1))
        return batch.rewards[:, 0].mean()

    assert get_mean_reward("casual") < get_mean_reward("random") - 2
