"""A bot's choice depends on its seed and its view, and on nothing else."""

import pytest

from hearts import Deal, bots
from tests.game.positions import generate_deals, step_randomly, swap_hidden_cards


def choose_move(bot, deal, seat):
    view = deal.view(seat)
    return bot.choose_pass(view) if deal.waiting else bot.choose_card(view)


@pytest.mark.parametrize("level", bots.LEVELS)
def test_redealing_the_hidden_cards_changes_no_choice(level):
    comparison_count = 0
    for deal, rng in generate_deals(4):
        for _ in step_randomly(deal, rng):
            seat = deal.waiting[0] if deal.waiting else deal.turn
            if other_deal := swap_hidden_cards(deal, seat, rng):
                first, second = (bots.create(level, seed=5, effort=0.02) for _ in range(2))
                assert choose_move(first, deal, seat) == choose_move(second, other_deal, seat)
                comparison_count += 1
    assert comparison_count > 80


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_pass_does_not_depend_on_who_has_passed_already(level):
    bot = bots.create(level, seed=5, effort=0.1)
    for seed in range(5):
        deal = Deal.shuffled(seed)
        expected = bot.choose_pass(deal.view(2))
        for seat in (0, 3):
            deal.pass_cards(seat, deal.hand(seat)[:3])
        assert bot.choose_pass(deal.view(2)) == expected
