"""OpenSpiel is an independent implementation of the rules, so it checks ours."""

import random
from itertools import product

import pyspiel
import pytest

from hearts import Deal, HeartsError, InvalidRules, Rules
from hearts.sim import openspiel
from tests.game.positions import create_random_hands, step_randomly

NAMES = list(openspiel.DEFAULT_PARAMETERS)


def create_state(deal, game):
    state = game.new_initial_state()
    for action in openspiel.to_history(deal):
        state.apply_action_with_legality_check(action)
    return state


def test_legal_cards_and_scores_agree_move_by_move_for_every_combination_of_options():
    rng = random.Random(0)
    moon_count = forced_penalty_count = forced_heart_count = 0
    for flags in product([False, True], repeat=len(NAMES)):
        parameters = dict(zip(NAMES, flags, strict=True))
        game, rules = (
            pyspiel.load_game("hearts", parameters),
            openspiel.parse_parameters(parameters),
        )
        for number in range(12):
            deal = Deal(create_random_hands(rules, rng), rules=rules, number=number)
            for seat in deal.waiting:
                deal.pass_cards(seat, rng.sample(deal.hand(seat), 3))
            state = create_state(deal, game)
            for move in range(52):
                assert state.current_player() == deal.turn
                assert sorted(map(openspiel.decode_action, state.legal_actions())) == [
                    *deal.legal_cards()
                ]
                card = rng.choice(deal.legal_cards())
                if card.suit == "H":
                    forced_penalty_count += move < 4 and not rules.first_trick_points
                    forced_heart_count += move % 4 == 0 and not deal.hearts_broken
                deal.play(card)
                state.apply_action(openspiel.encode_action(card))
            assert [26 - points for points in state.returns()] == list(deal.scores)
            moon_count += bool(deal.moon)
    assert min(moon_count, forced_penalty_count, forced_heart_count) > 5


def test_the_default_parameters_are_openspiels():
    assert pyspiel.load_game("hearts").get_parameters() == openspiel.DEFAULT_PARAMETERS


def test_cards_have_the_same_names_on_both_sides():
    state = pyspiel.load_game("hearts").new_initial_state()
    state.apply_action(0)
    for action in range(52):
        assert state.action_to_string(action) == str(openspiel.decode_action(action))


@pytest.mark.parametrize("passing", ["left", "right", "across", "hold"])
def test_a_deal_round_trips_at_every_move(passing):
    rules = Rules(breaking="heart", jack_of_diamonds=-10)
    game = pyspiel.load_game("hearts", openspiel.parameters_of(rules))
    deal = Deal.shuffled(3, passing, rules)
    for seat in deal.waiting:
        assert create_state(deal, game).current_player() == seat
        deal.pass_cards(seat, deal.hand(seat)[-3:])
    for _ in step_randomly(deal, random.Random(0)):
        converted = openspiel.from_history(
            create_state(deal, game).history(), game.get_parameters()
        )
        assert converted.position.tobytes() == deal.position.tobytes()


def test_a_history_may_stop_within_a_pass():
    deal = openspiel.from_history([1, *range(52), 0, 4, 8, 1])
    assert deal.waiting == (1, 2, 3)
    assert len(deal.hand(1)) == 13


def test_a_deal_played_in_openspiel_converts_with_its_scores():
    rng = random.Random(1)
    for _ in range(20):
        state = pyspiel.load_game("hearts").new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        scores = openspiel.from_history(state.history()).scores
        assert [26 - points for points in scores] == state.returns()


@pytest.mark.parametrize(
    "option",
    [{"breaking": "discard"}, {"players": 3}, {"jack_of_diamonds": -5}, {"sun": True}],
    ids=str,
)
def test_rules_that_openspiel_lacks_are_refused_by_name(option):
    with pytest.raises(InvalidRules, match=f"cannot play {next(iter(option))}="):
        openspiel.to_history(Deal.shuffled(1, rules=Rules(**{"breaking": "heart", **option})))


@pytest.mark.parametrize(
    ("history", "expected_message"),
    [
        ([1, 2, 3], "before all the cards are dealt"),
        ([7, *range(52)], "pass direction"),
        ([0, *range(1, 53)], "52 is not an OpenSpiel action"),
        ([0, *range(52), 1], "do not hold"),
        ([1, *range(52), 1], "cannot pass 2D"),
    ],
)
def test_a_bad_history_is_refused_with_its_reason(history, expected_message):
    with pytest.raises(HeartsError, match=expected_message):
        openspiel.from_history(history)
