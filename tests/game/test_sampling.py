"""`View.sample_deals`, against enumeration by the rules."""

import math
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from hearts import Deal, HeartsError, IllegalMove, Rules
from tests.game.positions import generate_deals, step_randomly


def test_a_sampled_deal_replays_to_the_same_view_under_any_rules():
    checked_count = 0
    for deal, rng in generate_deals(150):
        for _ in step_randomly(deal, rng):
            if rng.random() < (0.5 if deal.phase == "passing" else 0.08):
                seat = rng.choice([None, *range(deal.rules.players)])
                view = deal.view(seat)
                for sample in view.sample_deals(2, seed=rng):
                    replayed = sample.rewound(len(sample.plays))
                    assert replayed.position.tobytes() == sample.position.tobytes()
                    assert replayed.legal_cards() == sample.legal_cards()
                    assert replayed.view(seat) == view
                    checked_count += 1
    assert checked_count > 1000


def enumerate_partitions(cards, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(cards, sizes[0]):
        remaining = [card for card in cards if card not in hand]
        for others in enumerate_partitions(remaining, sizes[1:]):
            yield hand, *others


def enumerate_hidden_hands(deal):
    """Return the hands of seats 1 and up with which seat 0's pass and every play are legal."""
    view = deal.view(0)
    seats = range(deal.rules.players)
    played = [[card for player, card in deal.plays if player == seat] for seat in seats]
    possible = []
    for hands in enumerate_partitions(list(view.unseen), view.hand_sizes[1:]):
        full_hands = [[*hand, *played[seat]] for seat, hand in enumerate((view.hand, *hands))]
        routes = zip(view.passed, view.get_recipients(0), strict=True)
        if any(card not in full_hands[recipient] for card, recipient in routes):
            continue
        replay = Deal(full_hands, "hold", deal.rules, dealer=deal.dealer)
        try:
            for seat, card in deal.plays:
                if replay.turn != seat:
                    raise IllegalMove("wrong seat")
                replay.play(card)
        except IllegalMove:
            continue
        possible.append(hands)
    return possible


def assert_distribution(counts, expected_weights):
    """Pearson's chi-squared test, at about five standard deviations."""
    assert counts.keys() <= expected_weights.keys()
    scale = counts.total() / sum(expected_weights.values())
    statistic = sum(
        (counts[key] - weight * scale) ** 2 / (weight * scale)
        for key, weight in expected_weights.items()
    )
    freedom = len(expected_weights) - 1
    assert statistic <= freedom + 5 * math.sqrt(2 * freedom) + 1e-9


@pytest.mark.parametrize("is_weighted", [False, True])
def test_the_distribution_is_exact(is_weighted):
    world_counts = []
    for seed in range(12):
        rules = Rules(players=3 + seed % 3)
        deal = Deal.shuffled(seed, rules=rules, number=seed // 3)
        hidden_count = 9 if rules.players == 3 else 7
        for _ in step_randomly(deal, random.Random(seed)):
            if len(deal.view(0).unseen) <= hidden_count:
                break
        weights = np.random.default_rng(seed).uniform(1, 2, (52, rules.players))
        expected_weights = {
            hands: math.prod(
                weights[card, seat] for seat, hand in enumerate(hands, 1) for card in hand
            )
            ** is_weighted
            for hands in enumerate_hidden_hands(deal)
        }
        samples = deal.view(0).sample_deals(5000, seed, weights=weights if is_weighted else None)
        counts = Counter(tuple(map(sample.hand, range(1, rules.players))) for sample in samples)
        assert_distribution(counts, expected_weights)
        world_counts.append(len(expected_weights))
    assert max(world_counts) > 50


def test_hidden_passes_are_uniform():
    deal = Deal.shuffled(1, "left", Rules(pass_size=2))
    for _ in step_randomly(deal, random.Random(1)):
        pass
    counts = Counter(sample.passes[1] for sample in deal.view(0).sample_deals(3000, seed=0))
    hand = sorted(card for seat, card in deal.plays if seat == 2)
    assert_distribution(counts, dict.fromkeys(combinations(hand, 2), 1))


def test_a_seed_repeats_and_the_deals_are_independent_objects():
    view = Deal.shuffled(1, "hold").view(0)
    first, second = view.sample_deals(2, seed=5)
    assert [first.dealt, second.dealt] == [deal.dealt for deal in view.sample_deals(2, seed=5)]
    assert first.dealt != second.dealt
    first.play("2C")
    assert second.plays == view.plays == ()


@pytest.mark.parametrize("weights", [np.ones((4, 52)), -np.ones((52, 4)), np.zeros((52, 4)), "x"])
def test_invalid_weights_are_refused(weights):
    with pytest.raises(HeartsError, match="weights"):
        Deal.shuffled(1).view(0).sample_deals(1, weights=weights)
