import random

import pytest

from hearts import Cards, Deal, HeartsError, IllegalMove, Rules, coach
from hearts.game.cards import parse_cards
from hearts.game.rules import PRESETS
from tests.coach import scenarios
from tests.game.positions import play_randomly, swap_hidden_cards


def judge_card(view, card):
    return coach.judge_decision(coach.Decision(len(view.plays), view, parse_cards(card)))


def test_a_hint_and_a_review_use_only_what_the_seat_knew():
    rng = random.Random(0)
    deal = play_randomly(Deal.shuffled(4), rng).rewound(21)
    seat = deal.turn
    other_deal = deal
    for _ in range(30):
        other_deal = swap_hidden_cards(other_deal, seat, rng) or other_deal
    assert other_deal.dealt != deal.dealt
    assert coach.hint(other_deal.view(seat)) == coach.hint(deal.view(seat))
    assert coach.list_decisions(other_deal, seat) == coach.list_decisions(deal, seat)


@pytest.mark.parametrize("rules", [Rules(), Rules(passing="scatter"), Rules(players=3)], ids=str)
@pytest.mark.parametrize("play_count", [0, 22, 52])
def test_a_view_has_the_same_decisions_as_its_deal(rules, play_count):
    deal = play_randomly(Deal.shuffled(4, rules=rules), random.Random(0)).rewound(play_count)
    assert coach.list_decisions(deal.view(2), 2) == coach.list_decisions(deal, 2)


def test_taking_the_queen_needlessly_is_a_mistake_and_ducking_her_is_not():
    view = scenarios.create_queen_in_trick().view(0)
    mistake = judge_card(view, "AS")
    assert mistake.lost > 4
    assert str(mistake.best) in ("2S", "9S")
    assert mistake.theme == "ducking_queen"
    sound = judge_card(view, mistake.best)
    assert (sound.lost, sound.theme, sound.best) == (0, None, mistake.best)
    assert coach.points_lost([mistake, sound]) == mistake.lost


def test_a_hint_lists_every_legal_card_with_the_best_first():
    view = scenarios.create_queen_in_trick().view(0)
    hint = coach.hint(view)
    assert sorted(choice.cards[0] for choice in hint.choices) == list(view.legal_cards())
    assert hint.choices[0] == (hint.cards, 0)
    assert hint.choices[-1].cards == parse_cards("AS")
    assert hint.choices[-1].cost > 4


@pytest.mark.parametrize(
    "rules", [*map(Rules.preset, PRESETS), Rules(players=6), Rules(passing="scatter")], ids=str
)
def test_the_coach_works_under_every_preset(rules):
    deal = play_randomly(Deal.shuffled(2, rules=rules), random.Random(0))
    first, *_, last = coach.list_decisions(deal, 1)
    for decision in (first, last):
        verdict = coach.judge_decision(decision)
        assert verdict.cards == decision.cards
        assert verdict.reason.endswith(".")
        assert (verdict.theme is not None) == (verdict.lost > 0)
    deal.restarted().pass_cards(1, coach.hint(first.view).cards)
    assert len(coach.par(deal)) == rules.players


DEAL = scenarios.create_queen_in_trick()


@pytest.mark.parametrize(
    ("call", "error_type", "expected_message"),
    [
        (lambda: coach.hint(DEAL), HeartsError, "view must be a View, got Deal"),
        (lambda: coach.hint(DEAL.view(0), ["Ann"]), HeartsError, "names must be .*Ann"),
        (lambda: coach.hint(DEAL.view(0), "abcd"), HeartsError, "names must be .*abcd"),
        (lambda: coach.hint(DEAL.view(1)), IllegalMove, "not its turn"),
        (lambda: coach.hint(DEAL.view(None)), IllegalMove, "spectator"),
        (lambda: coach.par(DEAL.view(0)), HeartsError, "deal must be a Deal, got View"),
        (lambda: coach.review("text", 0), HeartsError, "deal must be a Deal or a View"),
        (lambda: coach.review(DEAL, 4), HeartsError, "no seat 4"),
        (lambda: coach.review(DEAL, None), HeartsError, "seat"),
        (lambda: coach.review(DEAL.view(0), 1), HeartsError, "seat must be the view's own"),
        (lambda: coach.review(DEAL, 0, 7), HeartsError, "names must be"),
        (lambda: coach.points_lost(DEAL), HeartsError, "verdicts must be"),
        (lambda: coach.judge_decision(DEAL), HeartsError, "decision must be"),
        (lambda: judge_card(DEAL.view(0), Cards()), IllegalMove, "not a move"),
        (lambda: coach.explain_move(DEAL.view(0), "2S", "KH"), IllegalMove, "'KH' is not a move"),
        (lambda: coach.explain_move(DEAL.view(0), "2S", "2S"), HeartsError, "different moves"),
    ],
)
def test_an_invalid_argument_is_named(call, error_type, expected_message):
    with pytest.raises(error_type, match=expected_message):
        call()
