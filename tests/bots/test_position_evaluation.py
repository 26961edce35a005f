"""`bots.evaluate_position`, and the beliefs that it shares with `master`."""

import numpy as np
import pytest

from hearts import Card, Deal, HeartsError, bots
from tests.game.positions import generate_deals, step_randomly


def test_estimates_agree_with_what_the_seat_knows_under_any_rules():
    for deal, rng in generate_deals(12):
        for _ in step_randomly(deal, rng):
            seat = rng.choice([deal.turn or 0, rng.randrange(deal.rules.players)])
            view = deal.view(seat)
            evaluation = bots.evaluate_position(view, world_count=4)
            cards = view.hand if seat in view.waiting else view.legal_cards()
            assert tuple(evaluation.move_probabilities) == cards
            assert sum(evaluation.move_probabilities.values()) == pytest.approx(1 if cards else 0)
            probabilities = evaluation.card_probabilities
            assert probabilities[:, seat].nonzero()[0].tolist() == list(view.hand)
            if deal.phase == "playing":
                assert probabilities.sum(0).tolist() == list(view.hand_sizes)
                for other, suits in enumerate(view.voids):
                    assert not any(
                        probabilities[card, other] for card in view.unseen if card.suit in suits
                    )
                assert all(
                    evaluation.holder_weights[card, other] > 0
                    for other in range(deal.rules.players)
                    if other != seat
                    for card in deal.hand(other)
                )
        assert bots.evaluate_position(deal.view(0), world_count=1).expected_scores == pytest.approx(
            deal.scores, abs=1e-3
        )


def test_estimates_predict_the_true_deal_better_than_uniform_guesses():
    bot = bots.create("expert", seed=0)
    belief_hits, uniform_hits, errors, deviations = [], [], [], []
    for seed in range(150):
        deal = Deal.shuffled(seed, "hold")
        while len(deal.plays) < 20:
            deal.play(bot.choose_card(deal.view(deal.turn)))
        view = deal.view(deal.turn)
        evaluation = bots.evaluate_position(view, world_count=32)
        probabilities = evaluation.move_probabilities
        for hits, weights in ((belief_hits, evaluation.holder_weights), (uniform_hits, None)):
            for sample in view.sample_deals(16, seed=seed, weights=weights):
                hits.append(
                    sum(len(set(sample.hand(seat)) & set(deal.hand(seat))) for seat in range(4))
                )
        assert probabilities[bot.choose_card(view)] > 0.5 / len(probabilities)
        while deal.turn is not None:
            deal.play(bot.choose_card(deal.view(deal.turn)))
        errors += list(np.subtract(evaluation.expected_scores, deal.scores))
        deviations += list(np.subtract(6.5, deal.scores))
    assert np.mean(belief_hits) > np.mean(uniform_hits) + 0.25  # The gain is about 0.5 cards.
    assert np.std(errors) < np.std(deviations)


def test_a_passed_card_is_placed_with_its_recipient():
    deal = Deal.shuffled(3, "left")
    for seat in deal.waiting:
        deal.pass_cards(seat, deal.hand(seat)[-3:])
    probabilities = bots.evaluate_position(deal.view(0)).card_probabilities
    assert [probabilities[Card(card)].tolist() for card in deal.passes[0]] == [[0, 1, 0, 0]] * 3


@pytest.mark.parametrize(
    ("view", "options", "expected_message"),
    [
        (Deal.shuffled(1), {}, "view must be"),
        (Deal.shuffled(1).view(None), {}, "spectator"),
        (Deal.shuffled(1).view(0), {"world_count": 0}, "world_count"),
    ],
)
def test_a_bad_argument_is_refused_by_name(view, options, expected_message):
    with pytest.raises(HeartsError, match=expected_message):
        bots.evaluate_position(view, **options)
