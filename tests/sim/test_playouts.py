import random
from collections import Counter

import numpy as np
import pytest

from hearts import Deal, HeartsError, IllegalMove
from hearts.sim import random_playouts
from tests.game.positions import ONE_SUIT_EACH, generate_deals, play_randomly


def test_a_seed_gives_the_same_on_any_number_of_workers_and_does_not_change_the_deal():
    deal = Deal.shuffled(seed=1)
    one, three = (random_playouts(deal, 10_001, seed=5, workers=n) for n in (1, 3))
    assert one.shape == (10_001, 4)
    assert (one == three).all()
    assert (one != random_playouts(deal, 10_001, seed=6)).any()
    assert set(one.sum(axis=1)) == {26, 78}
    assert deal.waiting == (0, 1, 2, 3)


def compute_probabilities(deal):
    if deal.phase == "over":
        return {deal.scores: 1.0}
    probabilities, legal = Counter(), deal.legal_cards()
    for card in legal:
        branch = deal.copy()
        branch.play(card)
        probabilities.update(
            {scores: p / len(legal) for scores, p in compute_probabilities(branch).items()}
        )
    return probabilities


def test_endgames_come_out_at_their_exact_odds_under_any_rules():
    varied_count = 0
    for deal, rng in generate_deals(60):
        ending = play_randomly(deal, rng).rewound(len(deal.plays) - 10)
        exact = compute_probabilities(ending)
        counts = Counter(map(tuple, random_playouts(ending, 10_000, seed=0).tolist()))
        assert counts.keys() <= exact.keys()
        assert all(abs(counts[scores] / 10_000 - p) < 0.025 for scores, p in exact.items())
        varied_count += len(exact) > 1
    assert varied_count > 20


def test_whole_deals_agree_with_random_play_through_deal():
    deal, rng = Deal.shuffled(seed=2), random.Random(0)
    deal.pass_cards(2, deal.hand(2)[:3])
    expected = np.mean([play_randomly(deal.copy(), rng).scores for _ in range(4000)], axis=0)
    assert random_playouts(deal, 50_000, seed=0).mean(axis=0) == pytest.approx(expected, abs=0.4)


@pytest.mark.parametrize("playouts", [-1, 1.5, "many", 10**12])
def test_a_bad_count_is_refused(playouts):
    with pytest.raises(HeartsError, match="playouts must be an integer"):
        random_playouts(Deal.shuffled(), playouts)


def test_a_view_gives_the_mean_over_its_sampled_deals():
    deal = play_randomly(Deal.shuffled(3), random.Random(0)).rewound(21)
    view = deal.view(deal.turn)
    for card in view.legal_cards()[:2]:
        samples = view.sample_deals(3000, seed=0)
        for sample in samples:
            sample.play(card)
        expected = np.mean(
            [random_playouts(sample, 8, seed) for seed, sample in enumerate(samples)], (0, 1)
        )
        scores = random_playouts(view, 50_000, seed=0, move=card)
        assert scores.mean(axis=0) == pytest.approx(expected, abs=0.35)


def test_a_view_can_start_with_a_pass_after_the_other_seats_have_passed():
    deal = Deal(ONE_SUIT_EACH, "left")
    for seat in (0, 1, 3):
        deal.pass_cards(seat, deal.hand(seat)[:3])
    view = deal.view(2)
    scores = random_playouts(view, 5000, seed=1, workers=1, move="AH KH QH")
    assert set(scores.sum(axis=1)) <= {26, 78}
    assert (scores == random_playouts(view, 5000, seed=1, workers=2, move="AH KH QH")).all()
    low_pass_scores = random_playouts(view, 5000, seed=1, move="2H 3H 4H")
    assert scores[:, 2].mean() < low_pass_scores[:, 2].mean()


@pytest.mark.parametrize(
    ("passing", "move"), [("left", "2C 3C"), ("left", "2C 3C QS"), ("hold", "3C")]
)
def test_an_illegal_first_move_is_refused(passing, move):
    with pytest.raises(IllegalMove):
        random_playouts(Deal(ONE_SUIT_EACH, passing).view(0), 10, move=move)
