"""An invalid argument to the library raises a `HeartsError` that names the parameter."""

import math

import pytest

from hearts import Deal, Game, HeartsError, View, bots, coach
from hearts.env import BatchEnv, SingleAgentEnv, encode_observation, env, layout
from hearts.sim import arena, openspiel, random_playouts

INVALID_CALLS = [
    (lambda: Deal.shuffled(rules="omnibus"), "Rules.preset"),
    (lambda: Deal.shuffled(rules={"target": 50}), "rules must be"),
    (lambda: Game({"target": 50}), "rules must be"),
    (lambda: env("omnibus"), "rules must be"),
    (lambda: layout({}), "rules must be"),
    (lambda: BatchEnv(1, {}), "rules must be"),
    (lambda: SingleAgentEnv(rules={}), "rules must be"),
    (lambda: arena.compare("casual", "casual", rules={}), "rules must be"),
    (lambda: openspiel.parameters_of({}), "rules must be"),
    (lambda: Deal.shuffled(number=-1), "number must be"),
    (lambda: Deal.shuffled(number="2"), "number must be"),
    (lambda: Deal.shuffled(totals=[0, 0, 0, 1.5]), "total must be"),
    (lambda: Deal.shuffled(totals=[0, 0, 0, 10**12]), "total must be"),
    (lambda: Deal.shuffled(totals=0), "4 totals"),
    (lambda: Deal.shuffled().rewound("2"), "plays must be"),
    (lambda: Deal.shuffled().view(0).sample_deals(-1), "count must be"),
    (lambda: View.from_record(None), "text must be"),
    (lambda: random_playouts(Game(), 10), "deal must be"),
    (lambda: random_playouts(Deal.shuffled(), 10, move="2C"), "move and weights need"),
    (lambda: openspiel.to_history(Deal.shuffled().view(0)), "deal must be"),
    (lambda: encode_observation(Deal.shuffled()), "view must be"),
    (lambda: env().step(0), "reset"),
    (lambda: env().last(), "reset"),
    (lambda: env().observe("player_0"), "reset"),
    (lambda: env().reset(options={"deal": "2C"}), "deal.* must be"),
    (lambda: BatchEnv(1).step([0]), "reset"),
    (lambda: BatchEnv(1, opponents=["casual"]), "opponents must be"),
    (lambda: SingleAgentEnv().step(0), "reset"),
    (lambda: SingleAgentEnv(episode="trick"), "episode must be"),
    (lambda: SingleAgentEnv(reward="win"), "reward must be"),
    (lambda: arena.compare(3, "random"), "A bot must be"),
    (lambda: arena.compare("random", "random", timeout="1"), "timeout must be"),
    (lambda: arena.play_round_robin("casual"), "bots must be"),
    (lambda: arena.play_round_robin(["casual"]), "number of bots"),
    (lambda: bots.create("master", effort=-1), "effort must be"),
    (lambda: bots.create("master", effort=math.nan), "effort must be"),
    (lambda: coach.hint(Deal.shuffled()), "view must be"),
    (lambda: coach.par(Deal.shuffled().view(0)), "deal must be"),
    (lambda: coach.review(Deal.shuffled(), 4), "seat"),
]


@pytest.mark.parametrize(("call", "expected_message"), INVALID_CALLS, ids=range(len(INVALID_CALLS)))
def test_an_invalid_argument_is_named(call, expected_message):
    with pytest.raises(HeartsError, match=expected_message):
        call()
