import random
import re

import msgspec
import pytest

from hearts import Card, Cards, Deal, Rules, coach
from hearts.coach.causes.passes import list_pass_causes
from hearts.coach.cost_components import list_cost_components
from hearts.coach.explanations import compare_moves, explain_comparison
from hearts.coach.position_facts import PositionFacts
from hearts.coach.templates import TOKEN_PATTERN
from hearts.game.cards import parse_cards
from hearts.game.rules import PRESETS
from tests.coach import scenarios
from tests.coach.claims import GroundTruth, check_claims
from tests.coach.scenarios import NAMES
from tests.game.positions import play_randomly

ALL_RULES = [
    *map(Rules.preset, PRESETS),
    Rules(players=6),
    Rules(passing="scatter", no_tricks_bonus=-5, moon="subtract", sun=True),
]


def test_a_mistake_names_both_cards_the_outcome_and_the_cause():
    explanation = coach.explain_move(scenarios.create_queen_in_trick().view(0), "9S", "AS")
    finding = explanation.findings[0]
    assert finding.outcome.startswith("queen")
    assert finding.better == 0
    assert finding.worse > 0.9
    assert explanation.theme == "ducking_queen"
    text = explanation.format_text(NAMES)
    assert text.startswith("With the A♠ you ")
    assert (
        "; with the 9♠, never. The Queen is in this trick, and the 9♠ stays under the Q♠." in text
    )


def test_a_queen_that_would_lose_the_game_names_the_winner():
    view = scenarios.create_queen_discard(totals=(70, 55, 92, 80), number=7).view(0)
    explanation = coach.explain_move(view, "7C", "QS")
    finding = explanation.findings[0]
    assert (finding.outcome, finding.seat, explanation.theme) == ("game_lost", 1, "score")
    text = explanation.format_text(NAMES)
    assert re.match(r"With the Q♠ Finch .*wins the game on this deal", text)
    assert "Wren is on 92 and is winning this trick, and after the Q♠ would reach 105" in text


def test_advice_admits_what_the_better_move_gives_up():
    view = scenarios.create_queen_in_trick(totals=(20, 10, 40, 90), number=7).view(0)
    comparison = compare_moves(view, parse_cards("AS"), parse_cards("9S"))
    explanation = explain_comparison(comparison, is_advice=True, is_cost_proven=True)
    assert explanation.findings[-1].cost < 0
    assert re.search(
        r"The price: with the A♠ you .*Queen.*; with the 9♠, never", explanation.format_text()
    )


def test_a_moon_try_is_called_one_with_its_chance():
    view = scenarios.create_moon_to_shoot().view(1)
    explanation = coach.explain_move(view, "AH", "3C")
    assert explanation.theme == "shooting_moon"
    assert explanation.format_text().startswith("The A♥ is a moon try.")
    assert explanation.findings[0].outcome == "own_moon"


def test_stopping_a_moon_is_certain_only_once_a_point_is_taken():
    facts = PositionFacts(scenarios.create_moon_to_stop().view(0))
    assert not facts.can_shoot_after(1, Card("AH"))
    assert facts.can_shoot_after(1, Card("2H"))


def test_the_king_counts_as_a_guard_of_the_queen():
    view = Deal.shuffled(seed=235, passing="left").view(0)
    better, worse = parse_cards("JC KC QS"), parse_cards("JC KC JH")
    cause = next(list_pass_causes(PositionFacts(view), better, worse, is_about_queen=True))
    assert cause.template.startswith("With only 1 other spade to guard her")


def test_equal_cards_and_an_only_card_need_no_comparison():
    deal = scenarios.create_deal(scenarios.HANDS, "2C AC KC QC 2D 4D 5D")
    assert coach.hint(deal.view(0)).reason == (
        "It makes no difference: the 7♦, 8♦ and 9♦ are equals, "
        "as nobody else holds a card between them."
    )
    opening = coach.hint(deal.rewound(0).view(0))
    assert opening.reason == "The 2♣ is the only card that you may play."


def test_a_reversed_comparison_states_no_finding():
    explanation = coach.explain_move(scenarios.create_queen_in_trick().view(0), "AS", "9S")
    assert explanation.findings == ()
    assert explanation.format_text() == "Of the A♠ and the 9♠, the second comes out better."


def test_names_stay_text_and_the_structure_survives_json():
    explanation = coach.explain_move(
        scenarios.create_queen_discard(totals=(70, 55, 92, 80), number=7).view(0), "7C", "QS"
    )
    assert r"{QS}\1 is on 92" in explanation.format_text(["a", "b", r"{QS}\1", "d"])
    assert (
        msgspec.json.decode(msgspec.json.encode(explanation), type=coach.Explanation) == explanation
    )


def test_a_passed_queen_is_known_to_be_with_its_recipient():
    deal = Deal(scenarios.HANDS, "left")
    for seat, cards in enumerate(["7D 8D 9D", "2D 3D TD", "5H 8H JH", "QS QC JC"]):
        deal.pass_cards(seat, cards)
    for card in parse_cards("2C AC KC 7C 4S 8S"):
        deal.play(card)
    explanation = coach.explain_move(deal.view(3), "TS", "6S")
    chances = {key_card.card: key_card.chances for key_card in explanation.key_cards}
    assert chances["QS"] == (1, 0, 0, 0)
    assert chances["AS"][3] == 0
    assert sum(chances["AS"]) == pytest.approx(1, abs=0.01)


def check_line(view, line):
    """Assert that `line` is a legal end of a deal that agrees with `view`, with its scores."""
    hands = [list(hand) for hand in line.hands]
    past_plays = view.plays[: len(view.tricks) * view.rules.players]
    for seat, card in past_plays:
        hands[seat].append(card)
    deal = Deal(hands, "hold", view.rules, totals=view.totals, number=view.number)
    for _, card in past_plays:
        deal.play(card)
    for trick in line.tricks:
        assert deal.turn == trick.leader
        for card in trick.cards:
            deal.play(card)
        assert (deal.tricks[-1].winner, deal.tricks[-1].points) == (trick.winner, trick.points)
    assert deal.scores == line.scores
    assert 0 <= line.key_trick < len(line.tricks)
    if view.phase == "playing":
        assert deal.plays[: len(view.plays) + 1] == (*view.plays, (view.seat, Card(line.cards[0])))


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_explanations_of_random_moves_are_true_and_complete(rules):
    rng = random.Random(0)
    deal = play_randomly(Deal.shuffled(2, rules=rules), rng)
    for step, view, cards in coach.list_decisions(deal, 1):
        position = deal.restarted() if step is None else deal.rewound(step)
        other_cards = [card for card in view.legal_cards() or view.hand if card not in cards]
        other = Cards(sorted(rng.sample(other_cards, len(cards))))
        comparison = compare_moves(view, cards, other, play_budget=4000)
        if comparison.cost.mean < 0:
            comparison = comparison.swap_moves()
        component_sum = sum(each.cost for each in list_cost_components(comparison))
        assert component_sum == pytest.approx(comparison.cost.mean, abs=1e-3)
        explanation = explain_comparison(comparison, is_advice=False, is_cost_proven=True)
        better, worse = (each.cards for each in comparison)
        check_claims(explanation.template, GroundTruth(position, 1, better, worse, rng))
        named = set(TOKEN_PATTERN.findall(explanation.template))
        assert named >= set(explanation.better) ^ set(explanation.worse)
        assert not re.search(r"[{}#]", explanation.format_text())
        for finding in explanation.findings:
            for value in (finding.better, finding.worse):
                if finding.unit == "chance" and 0.02 < value < 0.98:
                    assert f"{value:.0%}" in explanation.template
        better_line, worse_line = explanation.lines
        assert better_line.hands == worse_line.hands or step is None
        check_line(view, better_line)
        check_line(view, worse_line)
