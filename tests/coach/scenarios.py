"""Positions whose best move any network finds, because the other moves lose many points."""

from hearts import Deal
from hearts.game.cards import parse_cards

NAMES = ("Ann", "Finch", "Wren", "Lark")
HANDS = (
    "2C 3C 8C 9C 7D 8D 9D 2H 3H KH 2S 9S AS",
    "AC 4C 5C 2D 3D TD AD 4H 7H TH 3S 4S JS",
    "KC 6C TC 4D 6D JD 5H 8H JH AH 5S 8S KS",
    "QC 7C JC 5D QD KD 6H 9H QH 6S 7S TS QS",
)


def create_deal(hands, plays, **setup):
    deal = Deal(hands, "hold", **setup)
    for card in parse_cards(plays):
        deal.play(card)
    return deal


def create_queen_in_trick(**setup):
    """Seat 0 plays last to a trick that holds the Queen, with the 2, 9 and ace of spades."""
    return create_deal(HANDS, "2C AC KC QC 4S 8S QS", **setup)


def create_queen_discard(**setup):
    """Seat 0 plays last and can discard the Queen on a diamond trick that seat 2 is winning."""
    hands = (
        "2C 3C 4C 5C 6C 7C 2H 3H 4H 2S 3S 4S QS",
        "AC 8C 9C 2D 3D 4D 5D 5H 6H 7H 5S 6S 7S",
        "KC TC 6D 7D 8D 9D AD 8H 9H TH 8S 9S KS",
        "QC JC TD JD QD KD JH QH KH AH TS JS AS",
    )
    return create_deal(hands, "2C AC KC QC 2D AD KD", **setup)


def create_moon_to_stop():
    """Seat 1 has every point; seat 0 plays last to a heart trick, with the ace and the 2."""
    hands = (
        "2C 3C 4C 5C 2D 3D 4D 5D 2H AH 2S 3S 4S",
        "AC KC QC JC AD KD QD KH QH JH TH AS KS",
        "6C 7C 8C 9C TC 6D 7D 3H 4H 5H 5S 6S QS",
        "8D 9D TD JD 6H 7H 8H 9H 7S 8S 9S TS JS",
    )
    plays = "2C AC TC JD  AS QS JS 4S  KC 9C 9H 5C  KH 5H 8H"
    return create_deal(hands, plays)


def create_moon_to_shoot():
    """Seat 1 has every point, and is on lead with winners and one club that must lose."""
    hands = (
        "2C 4C 5C 6C 2D 3D 4D 5D 2H 3H 2S 3S 4S",
        "AC 3C AD KD QD AH KH QH JH TH 9H AS KS",
        "7C 8C 9C TC JC QC KC 6D 4H 5H 5S 6S QS",
        "7D 8D 9D TD JD 6H 7H 8H 7S 8S 9S TS JS",
    )
    plays = "2C AC KC JD  AS QS JS 4S  AD 6D TD 5D  KD 5H 9D 4D"
    return create_deal(hands, plays)
