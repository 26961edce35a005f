"""Finished deals, for the benchmarks that review them."""

from collections.abc import Sequence

from hearts import Deal
from hearts.bots import Bot


def play_out(deal: Deal, bots: Sequence[Bot]) -> Deal:
    """Finish `deal` with one of `bots` in each seat, and return it."""
    for seat in deal.waiting:
        deal.pass_cards(seat, bots[seat].choose_pass(deal.view(seat)))
    while deal.turn is not None:
        deal.play(bots[deal.turn].choose_card(deal.view(deal.turn)))
    return deal
