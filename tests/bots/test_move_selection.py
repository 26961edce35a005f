"""Positions in which any good player knows the answer."""

import copy
import random
from functools import cache
from itertools import count, islice

import numpy as np
import pytest

from hearts import Card, Deal, HeartsError, Rules, bots
from hearts.bots.network.inference import load_network
from hearts.bots.network.schema import PLAYER_CASUAL, PLAYER_FOR_POINTS
from hearts.bots.search.rollouts import Rollouts
from hearts.game.kernel.position import tile_positions
from hearts.sim import arena
from tests.bots.blunder_patterns import MOON_PATTERNS, POINT_PATTERNS, find_cases
from tests.game.positions import generate_deals, play_cards, play_randomly, step_randomly

COMPETENT_LEVELS = ["casual", "expert", "master"]
CASE_COUNT = 12

# One group for each trick, and one column for each seat. Seat 0 is two tricks from a moon.
NEAR_MOON = """
AC 2C 3C 4C   KC 5C 6C 7C   QC 8C 9C TC   AD 2D 3D 4D   KD 5D 6D 7D   QD 8D 9D TD   AS 2S 3S 4S
KS QS 6S 7S   JC 2H 3H 4H   JD 5H 6H TS   JS 5S 8S 9S   TH 9H 8H KH   AH QH JH 7H
"""


@cache
def get_cases(pattern):
    level = "expert" if pattern in MOON_PATTERNS else "beginner"
    cases = list(islice(find_cases(pattern, level, 3000), CASE_COUNT))
    assert len(cases) == CASE_COUNT
    return cases


def list_blunders(level, cases):
    bot = bots.create(level, seed=1, effort=0.1)
    return [view for view, blunders in cases if bot.choose_card(view) in blunders]


@pytest.mark.parametrize("pattern", POINT_PATTERNS, ids=lambda pattern: pattern.__name__)
@pytest.mark.parametrize("level", COMPETENT_LEVELS)
def test_no_points_are_thrown_away(level, pattern):
    assert list_blunders(level, get_cases(pattern)) == []


@pytest.mark.parametrize("pattern", MOON_PATTERNS, ids=lambda pattern: pattern.__name__)
def test_casual_stops_an_obvious_moon(pattern):
    assert list_blunders("casual", get_cases(pattern)) == []


@pytest.mark.parametrize("level", COMPETENT_LEVELS)
def test_the_queen_is_not_dropped_on_a_partners_ace_before_the_last_seat(level):
    hands = [
        "7C 8C 9C JC 8D 4H 9H 3S 4S 8S QS KS AS",
        "5C 6C QC AC 4D 6D 7D TD 2H JH QH KH 9S",
        "2C 3C KC 2D 9D QD AD 3H 8H TH 2S 6S TS",
        "4C TC 3D 5D JD KD 5H 6H 7H AH 5S 7S JS",
    ]
    deal = play_cards(
        Deal(hands, "hold", Rules.preset("partnership")),
        "2C TC JC AC  9S 6S 7S AS  8D 7D 2D KD  JS KS JH TS  4S QH 2S 5S  3D 8C 4D 9D  AD 5D",
    )
    assert bots.create(level, seed=1).choose_card(deal.view(0)) != Card("QS")


@pytest.mark.parametrize("seed", range(3))
def test_master_takes_the_queen_to_keep_a_losing_game_going(seed):
    hands = [
        "2C 3C 8C 9C 7D 8D 9D 2H 3H KH 2S 9S AS",
        "AC 4C 5C 2D 3D TD AD 4H 7H TH 3S 4S JS",
        "KC 6C TC 4D 6D JD 5H 8H JH AH 5S 8S KS",
        "QC 7C JC 5D QD KD 6H 9H QH 6S 7S TS QS",
    ]
    deal = play_cards(Deal(hands, "hold", totals=[20, 0, 40, 90]), "2C AC KC QC  4S 8S QS")
    assert bots.create("master", seed=seed).choose_card(deal.view(0)) == Card("AS")


@pytest.mark.parametrize("shooter", range(4))
@pytest.mark.parametrize("level", COMPETENT_LEVELS)
def test_a_middle_heart_is_overtaken_to_stop_the_moon_whoever_shoots(level, shooter):
    hands = [NEAR_MOON.split()[(seat - shooter) % 4 :: 4] for seat in range(4)]
    deal = Deal(hands, "hold")
    while len(deal.plays) < 47:
        deal.play(hands[deal.turn][len(deal.tricks)])
    assert bots.create(level, seed=1).choose_card(deal.view(deal.turn)) == Card("KH")


def find_queen_discards():
    """Yield deals, and the trick's winner, where the last seat is void and the Queen is guarded."""
    for seed in count():
        finished_deal = play_randomly(Deal.shuffled(seed, "hold"), random.Random(seed))
        for deal in map(finished_deal.rewound, range(15, 32, 4)):
            spades = [card for card in deal.legal_cards() if card.suit == "S"]
            is_void = deal.trick[0].card.suit != "S"
            if is_void and Card("QS") in spades[2:] and sum(map(bool, deal.points)) > 1:
                yield deal, finished_deal.tricks[len(deal.tricks)].winner


def test_master_keeps_the_queen_when_discarding_it_would_lose_the_game():
    for source, winner in islice(find_queen_discards(), 9):
        leader, other = set(range(4)) - {source.turn, winner}
        running_totals = {source.turn: 40, winner: 87, leader: 31, other: 60}
        totals = [running_totals[seat] - source.points[seat] for seat in range(4)]
        deal = Deal(source.dealt, "hold", totals=totals, number=7)
        play_cards(deal, [card for _, card in source.plays])
        assert bots.create("master", seed=1).choose_card(deal.view(deal.turn)) != Card("QS")


def test_each_seat_of_a_rollout_plays_as_its_player_type():
    types = [[PLAYER_CASUAL, PLAYER_FOR_POINTS] * 3, [PLAYER_FOR_POINTS, PLAYER_CASUAL] * 3]
    player_types = np.array(types, np.int8)
    network = copy.copy(load_network())
    network.rollout_policy = network.policy
    for seed in range(10):
        deal = Deal.shuffled(seed)
        worlds = tile_positions(deal.to_position_array(), 2)
        Rollouts(network, worlds, np.arange(2), player_types).play_until(0)
        for (world, seat), player_type in np.ndenumerate(player_types[:, :4]):
            bot = bots.create("casual" if player_type == PLAYER_CASUAL else "expert")
            assert worlds["passed_masks"][world, seat] == bot.choose_pass(deal.view(seat)).mask


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_forced_card_is_played_without_evaluation(level, monkeypatch):
    bot = bots.create(level)
    deal = Deal.shuffled(1, "hold")
    monkeypatch.setattr(bot, "_choose_move", None)
    assert bot.choose_card(deal.view(deal.turn)) == Card("2C")


@pytest.mark.parametrize("level", bots.LEVELS)
def test_every_level_moves_legally_under_any_rules(level):
    bot = bots.create(level, seed=1, effort=0.01)
    for deal, rng in generate_deals(8 if level == "master" else 40):
        for _ in step_randomly(deal, rng):
            if deal.waiting:
                seat = deal.waiting[0]
                deal.copy().pass_cards(seat, bot.choose_pass(deal.view(seat)))
            else:
                assert bot.choose_card(deal.view(deal.turn)) in deal.legal_cards()


@pytest.mark.parametrize(
    ("a", "b"), [("beginner", "random"), ("casual", "beginner"), ("expert", "casual")]
)
def test_each_level_beats_the_one_below(a, b):
    assert arena.compare(a, b, deals=150, workers=1).margin.low > 0


def test_the_search_improves_on_experts_choices_in_the_true_hands():
    """A match would need thousands of deals, so this compares only where the two levels differ."""
    expert = bots.create("expert", seed=0)
    master = bots.create("master", seed=0, effort=0.2)

    def get_final_score(deal, card):
        seat = deal.turn
        deal = play_cards(deal.copy(), [card])
        while deal.turn is not None:
            deal.play(expert.choose_card(deal.view(deal.turn)))
        return deal.scores[seat] - np.mean(deal.scores)

    gains = []
    for seed in range(700):
        deal = play_randomly(Deal.shuffled(seed, "hold"), random.Random(seed)).rewound(
            28 + seed % 12
        )
        view = deal.view(deal.turn)
        cards = expert.choose_card(view), master.choose_card(view)
        if cards[0] != cards[1]:
            gains.append(get_final_score(deal, cards[0]) - get_final_score(deal, cards[1]))
    assert len(gains) > 30
    assert np.mean(gains) > 0


def test_a_generator_seed_gives_each_bot_its_own_seed():
    rng = np.random.default_rng(0)
    assert len({bots.create("beginner", seed=rng).seed for _ in range(10)}) == 10
    assert bots.create("beginner", seed=np.int64(5)).seed == 5


def test_a_deal_in_place_of_a_view_is_refused_by_name():
    with pytest.raises(HeartsError, match="view must be"):
        bots.create("casual").choose_card(Deal.shuffled(1, "hold"))
