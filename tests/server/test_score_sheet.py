import pytest

from hearts import Rules
from hearts.game.scores import score_taken_cards
from hearts.server.tables.score_sheet import build_score_row

NAMES = ("Ann", "Bob", "Cy", "Di")
MOON = {"taken_cards": ["QS", "", "", ""], "heart_counts": [13, 0, 0, 0]}
SPLIT = {"taken_cards": ["QS", "", "", ""], "heart_counts": [0, 13, 0, 0]}


@pytest.mark.parametrize(
    ("options", "deal", "expected_notes"),
    [
        ({}, SPLIT, []),
        ({}, MOON, [("moon", [0], "Ann shot the moon: 26 to everyone else.")]),
        (
            {"moon": "subtract"},
            MOON,
            [("moon", [0], "Ann shot the moon: 26 taken off, and nothing to anyone else.")],
        ),
        (
            {"moon": "auto"},
            MOON | {"totals": [60, 90, 10, 10]},
            [
                (
                    "moon",
                    [0],
                    "Ann shot the moon: 26 taken off, and nothing to anyone else, "
                    "as adding would have lost the game.",
                )
            ],
        ),
        (
            {"sun": True},
            MOON | {"trickless_seats": [1, 2, 3]},
            [
                (
                    "sun",
                    [0],
                    "Ann took every trick and shot the sun, a double moon: 52 to everyone else.",
                )
            ],
        ),
        (
            {"jack_of_diamonds": -10},
            SPLIT | {"taken_cards": ["QS", "", "JD", ""]},
            [("jack", [2], "Cy took the jack of diamonds: −10.")],
        ),
        (
            {"no_tricks_bonus": -5},
            SPLIT | {"trickless_seats": [2, 3]},
            [("bonus", [2, 3], "Cy and Di took no tricks: −5.")],
        ),
        (
            {"exact_target_reset": 50},
            SPLIT | {"totals": [87, 0, 0, 0]},
            [("reset", [0], "Ann landed exactly on 100 and fell to 50.")],
        ),
        (
            {"ties": "play_on"},
            SPLIT | {"totals": [90, 20, 5, 5]},
            [("tie", [2, 3], "Cy and Di are tied for the lead, so play goes on.")],
        ),
        (
            {"partners": True},
            SPLIT,
            [("partners", [0, 1, 2, 3], "Partners pool their tricks, so each shows the sum.")],
        ),
    ],
)
def test_a_note_explains_each_surprising_score(options, deal, expected_notes):
    rules = Rules(**options)
    row = build_score_row(rules, 0, "left", score_taken_cards(rules=rules, **deal), NAMES)
    assert [(note.kind, note.seats, note.text) for note in row.notes] == expected_notes
