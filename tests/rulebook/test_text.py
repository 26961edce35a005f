from dataclasses import fields

import pytest

from hearts import Card, Deal, Rules
from hearts.game.cards import PACK
from hearts.game.rules import CHOICES, DIRECTIONS, PRESETS
from hearts.rulebook import description, options
from hearts.rulebook.text import PENALTIES, build_glossary, build_sections, describe_equipment
from tests.rulebook.house_rules import SINGLE_OVERRIDE_RULES


def get_full_text(rules):
    lines = list(describe_equipment(rules))
    for section in build_sections(rules):
        lines += [section.heading, *map(": ".join, section.rows), *section.paragraphs]
    return "\n".join(lines + [entry.meaning for entry in build_glossary(rules)])


@pytest.mark.parametrize(
    ("overrides", "expected_phrase", "absent_phrase"),
    [
        ({}, "Whoever holds 2♣ after the pass leads it", "dealer’s left"),
        ({}, "left, right, across, hold", "scatter"),
        ({}, "you score 0 and everyone else scores 26", "J♦"),
        ({}, "up to 25 points", "the sun"),
        ({}, "Her 13 points equal all the hearts together", "K♠"),
        ({"players": 3}, "17 cards each", "across"),
        ({"players": 5}, "Whoever holds 3♣", "52-card"),
        ({"players": 6}, "Whoever holds 4♣", "13 cards"),
        ({"deals": 1}, "The game lasts 1 deal.", "reaches"),
        ({"passing": ("hold",)}, "There is no pass", "after the pass"),
        ({"passing": ("right", "right")}, "Always pass right", "hold deal"),
        ({"passing": ("scatter",)}, "one card to each other player", "hold deal"),
        ({"pass_size": 1}, "passes 1 card face down", "3 cards face"),
        ({"opening": "any_club"}, "leads any club", "leads it"),
        ({"opening": "left_of_dealer"}, "dealer’s left leads", "2♣"),
        ({"first_trick_points": True}, "One restriction", "nothing else"),
        ({"breaking": "heart"}, "Q♠ does not break hearts", "early heart lead"),
        ({"breaking": "heart_or_queen"}, "any heart or Q♠ has been played", "not break"),
        ({"breaking": "free"}, "One restriction", "Not until"),
        ({"forced_queen_lead": False}, "or only hearts and Q♠", "lead Q♠"),
        ({"jack_of_diamonds": -5}, "J♦: −5 points, moon or not", "−10"),
        ({"no_tricks_bonus": -5}, "No tricks: −5 points, except in a moon deal", "J♦"),
        ({"moon": "subtract"}, "you score −26 and everyone else scores 0", "scores 26"),
        ({"moon": "auto"}, "with you losing, you score −26 instead", "scores 0"),
        ({"moon": "none"}, "you score all 26 points", "worst result"),
        ({"moon": "none", "no_tricks_bonus": -5}, "No tricks: −5 points\n", "moon deal"),
        ({"sun": True, "scoring": "spot"}, "it is 258, not 129", "equal all the hearts"),
        ({"exact_target_reset": 0}, "exactly 100 and your total falls to 0", "to 50"),
        ({"ties": "play_on"}, "deal again to break a tie", "shared"),
        ({"scoring": "black_maria"}, "No heart, Q♠, K♠ or A♠", "26"),
        ({"partners": True}, "each opponent scores 26", "everyone else"),
    ],
)
def test_text_states_only_the_rule_in_force(overrides, expected_phrase, absent_phrase):
    text = get_full_text(Rules(**overrides))
    assert expected_phrase in text
    assert absent_phrase not in text


def test_every_value_of_every_option_has_distinct_text():
    assert (
        len({get_full_text(rules) for rules in (Rules(), *SINGLE_OVERRIDE_RULES)})
        == len(SINGLE_OVERRIDE_RULES) + 1
    )


@pytest.mark.parametrize("scoring", CHOICES["scoring"])
def test_stated_points_match_the_kernel(scoring):
    deal = Deal.shuffled(seed=1, rules=Rules(scoring=scoring))
    costs = {card: cost for card in PACK if (cost := deal.points_in([card]))}
    stated = PENALTIES[scoring]
    assert {Card(card): cost for card, cost in stated.points_by_spade.items()} == {
        card: cost for card, cost in costs.items() if card.suit != "H"
    }
    assert stated.total_points == sum(costs.values())
    assert stated.min_card_points == min(costs.values())


def test_every_preset_option_and_value_has_a_label():
    assert list(options.PRESET_LABELS) == list(PRESETS)
    assert set(options.OPTIONS) == {field.name for field in fields(Rules)}
    for name, values in {**CHOICES, "passing": DIRECTIONS}.items():
        if name not in ("target", "deals"):
            assert set(options.OPTIONS[name].value_labels) - {None} == set(values)


def test_differences_list_each_override_once():
    assert description.list_differences(Rules()) == []
    differences = [description.list_differences(rules) for rules in SINGLE_OVERRIDE_RULES]
    assert len({line for (line,) in differences}) == len(SINGLE_OVERRIDE_RULES)


def test_rules_are_named_after_a_preset_only_when_they_match_it():
    assert description.get_rules_name(Rules(jack_of_diamonds=-10)) == "Omnibus"
    assert description.get_rules_name(Rules(jack_of_diamonds=-10, target=50)) == "House rules"
