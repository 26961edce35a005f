import random
from dataclasses import replace

import pytest

from hearts import Game, HeartsError, Rules
from hearts.game.scores import get_scoring_cards
from hearts.scorekeeper import DealEntry, ScoreSheet
from hearts.scorekeeper.sheet import MAX_DEAL_COUNT

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")


def create_entry(queen_seat, *heart_counts, jack_seat=None, trickless_seats=()):
    taken_cards = [() for _ in heart_counts]
    taken_cards[queen_seat] += ("QS",)
    if jack_seat is not None:
        taken_cards[jack_seat] += ("JD",)
    return DealEntry(
        taken_cards=tuple(taken_cards), heart_counts=heart_counts, trickless_seats=trickless_seats
    )


def create_sheet(*entries, **overrides):
    rules = Rules(**overrides)
    sheet = ScoreSheet(rules, NAMES[: rules.players])
    for entry in entries:
        sheet = sheet.append_entry(entry)
    return sheet


def describe_outcome(deal):
    """Return what a person who counts the tricks of the finished `deal` would enter."""
    seats = range(deal.rules.players)
    scoring_cards = get_scoring_cards(deal.rules)
    taken = [
        [card for trick in deal.tricks if trick.winner == seat for card in trick.cards]
        for seat in seats
    ]
    counts_hearts = deal.rules.scoring != "spot"
    named_cards = [card for card in scoring_cards if not (counts_hearts and card.suit == "H")]
    heart_counts = tuple(sum(card.suit == "H" for card in cards) for cards in taken)
    return DealEntry(
        taken_cards=tuple(
            tuple(str(card) for card in cards if card in named_cards) for cards in taken
        ),
        heart_counts=heart_counts if counts_hearts else None,
        trickless_seats=tuple(seat for seat in seats if not taken[seat]),
    )


@pytest.mark.parametrize(
    "rules",
    [
        *map(Rules.preset, ("standard", "omnibus", "spot", "partnership", "black_maria")),
        Rules(players=6, no_tricks_bonus=-5, jack_of_diamonds=-5, sun=True, moon="auto"),
        Rules(players=5, target=60, exact_target_reset=0, ties="play_on", moon="subtract"),
        Rules(partners=True, sun=True, no_tricks_bonus=-5, deals=6),
    ],
    ids=repr,
)
def test_a_sheet_agrees_with_the_game_that_was_played(rules):
    generator = random.Random(0)
    for seed in range(5):
        game = Game(rules, seed=seed)
        sheet = ScoreSheet(rules, NAMES[: rules.players], first_dealer=rules.players - 1)
        while not game.over:
            deal = game.next_deal()
            for seat in deal.waiting:
                deal.pass_cards(seat, deal.view(seat).hand[: rules.pass_size])
            while deal.turn is not None:
                deal.play(generator.choice(deal.legal_cards()))
            sheet = sheet.append_entry(describe_outcome(deal))
            assert sheet.get_dealer(deal.number) == deal.dealer
            assert sheet.breakdowns[-1].scores == deal.scores
            assert sheet.totals == game.totals
            assert sheet.winners == game.winners


@pytest.mark.parametrize(
    ("overrides", "entry", "expected_totals"),
    [
        ({}, create_entry(1, 0, 13, 0, 0), (26, 0, 26, 26)),
        ({}, create_entry(1, 1, 12, 0, 0), (1, 25, 0, 0)),
        ({"moon": "subtract"}, create_entry(1, 0, 13, 0, 0), (0, -26, 0, 0)),
        ({"moon": "none"}, create_entry(1, 0, 13, 0, 0), (0, 26, 0, 0)),
        ({"sun": True}, create_entry(1, 0, 13, 0, 0, trickless_seats=(0, 2)), (26, 0, 26, 26)),
        ({"sun": True}, create_entry(1, 0, 13, 0, 0, trickless_seats=(0, 2, 3)), (52, 0, 52, 52)),
        ({"jack_of_diamonds": -10}, create_entry(1, 0, 13, 0, 0, jack_seat=0), (16, 0, 26, 26)),
        (
            {"no_tricks_bonus": -5},
            create_entry(0, 5, 8, 0, 0, trickless_seats=(3,)),
            (18, 8, 0, -5),
        ),
        ({"partners": True}, create_entry(0, 0, 0, 13, 0), (0, 26, 0, 26)),
        ({"target": 18, "exact_target_reset": 0}, create_entry(0, 5, 8, 0, 0), (0, 8, 0, 0)),
        ({}, DealEntry(revoking_seat=2), (0, 0, 26, 0)),
        ({"partners": True, "sun": True}, DealEntry(revoking_seat=2), (26, 0, 26, 0)),
        (
            {"jack_of_diamonds": -10, "no_tricks_bonus": -5},
            DealEntry(revoking_seat=0),
            (26, 0, 0, 0),
        ),
        ({"players": 3, "scoring": "black_maria"}, DealEntry(revoking_seat=1), (0, 43, 0)),
    ],
)
def test_an_entry_scores_by_the_rules(overrides, entry, expected_totals):
    assert create_sheet(entry, **overrides).totals == expected_totals


@pytest.mark.parametrize(
    ("entry", "expected_message"),
    [
        (create_entry(0, 5, 5, 5, 0), "add up to 15"),
        (DealEntry(taken_cards=((),) * 4, heart_counts=(13, 0, 0, 0)), "Nobody has the Queen"),
        (create_entry(0, 0, 13, 0, 0, trickless_seats=(0,)), "took no tricks"),
        (create_entry(0, 0, 13, 0), "each of the 4 players"),
        (replace(create_entry(0, 13, 0, 0, 0), revoking_seat=1), "A revoke ends the deal"),
        (DealEntry(revoking_seat=4), "revoking_seat"),
    ],
)
def test_an_impossible_deal_is_refused_as_a_new_deal_and_as_a_correction(entry, expected_message):
    sheet = create_sheet(create_entry(0, 4, 3, 3, 3))
    with pytest.raises(HeartsError, match=expected_message):
        sheet.append_entry(entry)
    with pytest.raises(HeartsError, match=expected_message):
        sheet.replace_entry(0, entry)


def test_a_tie_is_played_on():
    sheet = create_sheet(create_entry(0, 5, 8, 0, 0), deals=1, ties="play_on")
    assert sheet.winners == ()
    assert sheet.append_entry(create_entry(2, 5, 8, 0, 0)).winners == (3,)


def test_a_correction_that_ends_the_game_early_keeps_the_later_entries():
    even = create_entry(0, 1, 4, 4, 4)
    sheet = create_sheet(even, create_entry(1, 4, 1, 4, 4), even, target=40)
    corrected = sheet.replace_entry(1, create_entry(0, 12, 1, 0, 0)).replace_entry(
        0, create_entry(0, 2, 4, 4, 3)
    )
    assert corrected.totals == (40, 5, 4, 3)
    assert corrected.winners == (3,)
    assert len(corrected.entries) == 3
    with pytest.raises(HeartsError, match="The game is over"):
        corrected.append_entry(even)
    assert corrected.remove_entry(1).totals == (29, 8, 8, 7)


def test_the_deal_count_is_limited():
    entries = (create_entry(0, 1, 4, 4, 4),) * (MAX_DEAL_COUNT + 1)
    with pytest.raises(HeartsError, match="up to 500 deals"):
        ScoreSheet(Rules(), NAMES[:4], entries=entries)
