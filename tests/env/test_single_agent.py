"""`SingleAgentEnv` and `PolicyBot`."""

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from hearts import Deal, HeartsError, IllegalMove, Rules
from hearts.env import PolicyBot, SingleAgentEnv, encode_observation
from hearts.sim.bot_factory import RandomBot


def play_episode(env, seed):
    """Always take the lowest legal action. Return the observations, rewards and infos."""
    observation, _ = env.reset(seed=seed)
    observations, rewards, infos = [], [], []
    terminated = False
    while not terminated:
        observations.append(observation)
        observation, reward, terminated, _, info = env.step(env.action_masks().argmax())
        rewards.append(reward)
        infos.append(info)
    return observations, rewards, infos


@pytest.mark.filterwarnings("ignore:.*Not able to test alternative render modes")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"opponents": RandomBot, "episode": "game", "render_mode": "ansi"},
        {"rules": Rules(players=5)},
    ],
    ids=["default", "game", "five players"],
)
def test_gymnasium_accepts_it(options):
    check_env(SingleAgentEnv(**options))


@pytest.mark.parametrize("passing", ["left", "scatter", "hold"])
def test_a_policy_bot_gets_the_observations_that_the_environment_gave(passing):
    env = SingleAgentEnv(["random", RandomBot, "casual"], Rules(passing=passing))
    expected_observations, rewards, _ = play_episode(env, seed=1)
    assert sum(rewards) == rewards[-1] == -env.deal.scores[0]
    observations = []

    def choose_lowest(observation, mask):
        observations.append(observation)
        return mask.argmax()

    bot = PolicyBot(choose_lowest)
    deal = env.deal
    if passing != "hold":
        assert bot.choose_pass(deal.restarted().view(0)) == deal.passes[0]
    for index, (seat, card) in enumerate(deal.plays):
        if seat == 0:
            assert bot.choose_card(deal.rewound(index).view(0)) == card
    assert np.array_equal(observations, expected_observations)


def test_the_rewards_of_a_game_sum_to_minus_the_total():
    env = SingleAgentEnv("random", episode="game")
    _, rewards, infos = play_episode(env, seed=1)
    assert sum(rewards) == -infos[-1]["totals"][0]
    assert max(infos[-1]["totals"]) >= 100
    assert sum("scores" in info for info in infos) == env.deal.number + 1 > 3


def test_the_win_reward_comes_at_the_end_of_a_game():
    env = SingleAgentEnv("random", Rules(target=30), episode="game", reward="win")
    final_rewards = set()
    for seed in range(20):
        _, rewards, infos = play_episode(env, seed)
        winners = infos[-1]["winners"]
        assert sum(rewards) == rewards[-1] == (0 in winners) / len(winners)
        final_rewards.add(rewards[-1])
    assert {0, 1} <= final_rewards


def test_an_illegal_action_ends_the_episode_with_a_penalty():
    env = SingleAgentEnv()
    env.reset(seed=1)
    _, reward, terminated, _, info = env.step(env.action_masks().argmin())
    assert (reward, terminated, info["illegal_action"]) == (-52, True, True)
    with pytest.raises(IllegalMove, match="reset"):
        env.step(0)


def test_a_policy_may_return_scores():
    view = Deal.shuffled(1, "left").view(0)
    assert PolicyBot(lambda *_: np.arange(52.0)).choose_pass(view) == view.hand[:-4:-1]


@pytest.mark.parametrize(
    "policy", [lambda _, mask: mask.argmin(), lambda *_: [1, 2], lambda *_: 0.5], ids=range(3)
)
def test_an_invalid_policy_output_is_refused(policy):
    with pytest.raises(HeartsError, match="policy"):
        PolicyBot(policy).choose_pass(Deal.shuffled(1, "left").view(0))


def test_a_selection_must_be_part_of_a_pass():
    view = Deal.shuffled(1, "left").view(0)
    for selected in (view.hand[:3], view.unseen[:1], [view.hand[0]] * 2):
        with pytest.raises(IllegalMove, match="selected"):
            encode_observation(view, selected)
