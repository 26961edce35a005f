"""Cards and hands as players and other programs write them."""

import random
import re

import pytest

from hearts import Card, Deal, Game, InvalidCard
from hearts.game.cards import PACK, SUIT_NAMES, SUIT_SYMBOLS, SUITS, parse_cards

EXPECTED_HAND = set(parse_cards(["AS", "TS", "3S", "KH", "TH", "2H", "QC", "9C"]))


@pytest.mark.parametrize(
    "text",
    [
        "AS TS 3S KH TH 2H QC 9C",
        "As,10s,3s,Kh,10h,2h,Qc,9c",
        "ASTS3SKHTH2HQC9C",
        "SA ST S3 HK H10 H2 CQ C9",
        "S: AT3 H: KT2 D: - C: Q9",
        "Spades: A 10 3; Hearts: K 10 2; Diamonds: none; Clubs: Q 9",
        "S AT3 / H KT2 / D void / C Q9",
        "♠A103 ♥K102 ♦— ♣Q9",
        "♠\ufe0f A-10-3 ❤\ufe0f K-10-2 ♣\ufe0f Q-9",
        "SAT3HKT2DCQ9",
        "AT3.KT2..Q9",
        "AT3.KT2.-.Q9",
        "AT3♠ KT2♥ Q9♣",
        "A 10 3 of spades, K 10 2 of hearts, queen and nine of clubs",
        '["AS", "TS", "3S", "KH", "TH", "2H", "QC", "9C"]',
        "🂡🂪🂣 🂾 🂺 🂲 🃝 🃙",
        "ＡＳ ＴＳ ３Ｓ KH ♥10 ♥2 QC 9C",
    ],
)
def test_every_notation_gives_the_same_hand(text):
    cards = parse_cards(text)
    assert set(cards) == EXPECTED_HAND
    assert len(cards) == len(EXPECTED_HAND)


@pytest.mark.parametrize("text", ["QS", "q♠", "♠Q", "SQ", " Q s ", "Queen of Spades", "🂭"])
def test_one_card_is_read_by_the_same_parser(text):
    assert Card(text) == Card(49)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("S: AT3 H: KX2", "KX2"),
        ("Spads: A 10 3", "Spads"),
        ("AS 1S", "1S"),
        ("2C 9 KC", "9"),
        ("AT3 KT2 Q54 J876", "J876"),
        ("♠ A K 2H", "2H"),
        ("QS H", "H"),
    ],
)
def test_an_error_names_the_word_at_fault(text, word):
    with pytest.raises(InvalidCard, match=f"^'{word}' "):
        parse_cards(text)


def format_at_random(hand, rng):
    ten = rng.choice(["T", "10"])
    joiner = rng.choice(["", " ", ",", "-"])
    ranks = {
        suit: joiner.join(str(card)[0].replace("T", ten) for card in hand if card.suit == suit)
        for suit in SUITS
    }
    void = rng.choice(["", "-", "none", "void"])
    if rng.random() < 0.2:
        return ".".join(ranks[suit] or void for suit in "SHDC")
    names = dict(zip(SUITS, rng.choice([SUITS, SUIT_SYMBOLS, SUIT_NAMES]), strict=True))
    order = rng.sample(SUITS, 4)
    if rng.random() < 0.3:
        groups = [f"{ranks[suit]} {names[suit]}" for suit in order if ranks[suit]]
    else:
        groups = [names[suit] + rng.choice([" ", ": "]) + (ranks[suit] or void) for suit in order]
    return rng.choice([str.upper, str.lower])(rng.choice([" ", " / ", "; ", " | "]).join(groups))


def test_deals_and_records_read_random_notations_alike():
    rng = random.Random(0)
    for _ in range(300):
        cards = sorted(PACK, key=lambda card: card + rng.gauss(0, 12))
        hands = tuple(tuple(sorted(cards[start : start + 13])) for start in range(0, 52, 13))
        texts = [format_at_random(hand, rng) for hand in hands]
        lines = [f"Hand {seat}: {text}" for seat, text in enumerate(texts)]
        assert Deal(texts).dealt == hands
        assert Game.from_record("\n".join(["Hearts record 1", "Deal", *lines])).deal.dealt == hands


def test_mutated_text_gives_cards_or_an_error_that_quotes_it():
    rng = random.Random(0)
    accepted_count = 0
    for _ in range(3000):
        characters = list(format_at_random(rng.sample(PACK, 13), rng))
        characters[rng.randrange(len(characters))] = rng.choice([*"SH♠01xß.:/ \0\ud800٣🂬", ""])
        try:
            cards = parse_cards("".join(characters))
        except InvalidCard as error:
            message = str(error)
        else:
            assert parse_cards(str(cards)) == cards
            accepted_count += 1
            continue
        assert re.match(r"'.+' (is|has) ", message)
    assert 300 < accepted_count < 2700


def test_a_pbn_deal_starts_at_its_named_seat():
    hands = ["AKQJT98765432...", ".AKQJT98765432..", "..AKQJT98765432.", "...AKQJT98765432"]
    deal = Deal(f'[Deal "E:{" ".join(hands)}"]')
    assert [hand[0].suit for hand in deal.dealt] == ["C", "S", "H", "D"]


def test_a_slice_of_a_hand_accepts_text():
    assert "7C" in parse_cards("7C 8C 9C TC")[:3]
