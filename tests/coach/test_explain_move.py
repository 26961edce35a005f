"""`coach.explain_move` for a single move."""

from hearts import Deal, coach
from tests.game.positions import play_cards

HANDS = [
    "2C 3C 8C 9C 7D 8D 9D 2H 3H KH 2S 9S AS",
    "AC 4C 5C 2D 3D TD AD 4H 7H TH 3S 4S JS",
    "KC 6C TC 4D 6D JD 5H 8H JH AH 5S 8S KS",
    "QC 7C JC 5D QD KD 6H 9H QH 6S 7S TS QS",
]


def test_a_move_is_explained_against_an_alternative_of_the_coachs_choice():
    view = play_cards(Deal(HANDS, "hold"), "2C AC KC QC  4S 8S QS").view(0)
    explanation = coach.explain_move(view, "9S")
    assert "9♠" in explanation.format_text()
    assert explanation.findings
