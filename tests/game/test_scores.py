"""Score breakdowns, and scoring from the cards that each seat took."""

import random

import pytest

from hearts import Deal, InvalidHands, Rules
from hearts.game.scores import get_moon_points, get_scoring_cards, score_taken_cards
from tests.game.positions import ONE_SUIT_EACH, finish_deal, generate_deals, play_randomly


def explain_moon(totals=None, **options):
    return finish_deal(Deal(ONE_SUIT_EACH, "hold", Rules(**options), totals=totals)).score_breakdown


def test_the_parts_sum_to_the_scores_and_taken_cards_give_the_same_breakdown():
    totals_rng = random.Random(0)
    for start, rng in generate_deals(500):
        rules = start.rules
        totals = [totals_rng.randrange(rules.target) for _ in range(rules.players)]
        deal = play_randomly(Deal(start.dealt, rules=rules, totals=totals, number=2), rng)
        breakdown = deal.score_breakdown
        parts = zip(
            breakdown.penalty_points,
            breakdown.jack_points,
            breakdown.bonus_points,
            breakdown.moon_points,
            strict=True,
        )
        assert tuple(map(sum, parts)) == breakdown.scores == deal.scores
        assert breakdown.totals_after == deal.totals_after
        assert breakdown.winners == deal.game_winners
        piles = [
            [card for trick in deal.tricks if trick.winner == seat for card in trick.cards]
            for seat in range(rules.players)
        ]
        taken_cards = [set(pile) & set(get_scoring_cards(rules)) for pile in piles]
        trickless_seats = [seat for seat, pile in enumerate(piles) if not pile]
        assert breakdown == score_taken_cards(
            taken_cards, rules, trickless_seats=trickless_seats, totals=totals, number=2
        )


def test_a_sun_with_the_jack_is_explained():
    breakdown = explain_moon(sun=True, jack_of_diamonds=-10, no_tricks_bonus=-5)
    assert breakdown.shooters == (0,)
    assert breakdown.is_sun
    assert breakdown.jack_taker == 0
    assert breakdown.moon_points == (0, 52, 52, 52)
    assert breakdown.jack_points == (-10, 0, 0, 0)
    assert breakdown.bonus_points == breakdown.penalty_points == (0, 0, 0, 0)


@pytest.mark.parametrize(("own_total", "is_subtracted"), [(0, False), (60, True)])
def test_an_automatic_moon_says_whether_it_was_subtracted(own_total, is_subtracted):
    assert explain_moon((own_total, 90, 0, 0), moon="auto").is_moon_subtracted == is_subtracted


def test_a_reset_and_a_tie_name_their_seats():
    assert explain_moon((0, 74, 73, 0), exact_target_reset=50).reset_seats == (1,)
    assert explain_moon((26, 90, 0, 10), ties="play_on").tied_seats == (0, 2)
    assert explain_moon((26, 90, 0, 10), ties="share").tied_seats == ()


def test_heart_counts_stand_for_hearts():
    rules = Rules(no_tricks_bonus=-5)
    breakdown = score_taken_cards(
        ["", "QS", "", ""], rules, heart_counts=[9, 4, 0, 0], trickless_seats=[3]
    )
    assert breakdown.scores == (9, 17, 0, -5)


@pytest.mark.parametrize(
    ("taken_cards", "options", "expected_message"),
    [
        (["", "", "", ""], {}, "Nobody has the Queen of spades"),
        (["QS", "QS", "", ""], {}, "taken twice"),
        (["QS", "", ""], {}, "each of the 4 players"),
        (["QS 2H", "", "", ""], {}, "not as both"),
        (["QS", "", "", ""], {"heart_counts": [5, 5, 5, 0]}, "add up to 15"),
        (["QS", "", "", ""], {"trickless_seats": [0]}, "no tricks"),
        (["QS", "", "", ""], {"rules": Rules.preset("spot")}, "its own value"),
    ],
)
def test_an_impossible_deal_is_refused(taken_cards, options, expected_message):
    with pytest.raises(InvalidHands, match=expected_message):
        score_taken_cards(taken_cards, **{"heart_counts": [0, 13, 0, 0], **options})


@pytest.mark.parametrize(
    ("preset", "expected"), [("omnibus", 26), ("spot", 129), ("black_maria", 43)]
)
def test_moon_points_are_the_sum_of_the_penalty_cards(preset, expected):
    assert get_moon_points(Rules.preset(preset)) == expected
