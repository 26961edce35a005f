"""Finds blunders by deep search: python -m benchmarks.blunders LEVEL [DEALS] [--records]

LEVEL plays every seat of DEALS deals under each preset. A play is a blunder if another card gains
MIN_BLUNDER_POINTS, by MIN_Z_SCORE standard errors, against both strong and plain opponents. Every
legal card is searched, so the bots' blunder filter has no part in the verdict.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace

from hearts import Card, Deal, Game, Rules, View, bots
from hearts.bots.base import DecisionContext
from hearts.bots.network.inference import load_network
from hearts.bots.network.policy import PolicyEvaluator, PolicyMove
from hearts.bots.network.schema import PAYOFF
from hearts.bots.search.monte_carlo import COACH_CONFIG, MonteCarloSearch
from hearts.game.cards import PACK_SIZE
from hearts.game.rules import PRESETS
from hearts.game.scores import get_point_scale

MIN_BLUNDER_POINTS = 3.0  # in standard points
MIN_Z_SCORE = 3.0
SCREENING_WORLD_COUNT = 32
CONFIRMATION_WORLD_COUNT = 512


def find_better_card(view: View, card: Card) -> tuple[Card, float] | None:
    """Return a card that makes `card` a blunder and its smaller gain, or None."""
    evaluator = PolicyEvaluator(load_network(), DecisionContext.from_view(view, 0), False)
    played = PolicyMove(evaluator.canonicalize_move((int(card),)), 0.0)
    others = [move for move in evaluator.list_moves(1, PACK_SIZE) if move.cards != played.cards]
    if not others:
        return None
    point_scale = get_point_scale(view.rules)
    search = MonteCarloSearch(evaluator, [played], COACH_CONFIG)
    values = search.play_out([played, *others], SCREENING_WORLD_COUNT).values
    payoffs = values[:, :, PAYOFF, view.seat].mean(1) / point_scale
    if payoffs.max() - payoffs[0] < MIN_BLUNDER_POINTS / 2:
        return None
    best = others[payoffs[1:].argmax()]
    mean_gains = []
    for casual_probability in (0.0, 1.0):
        config = replace(COACH_CONFIG, casual_probability=casual_probability)
        evaluator.context = DecisionContext.from_view(view, f"confirmation/{casual_probability}")
        search = MonteCarloSearch(evaluator, [played], config)
        values = search.play_out([played, best], CONFIRMATION_WORLD_COUNT).values
        gains = (values[1] - values[0])[:, PAYOFF, view.seat] / point_scale
        standard_error = gains.std(ddof=1) / len(gains) ** 0.5
        if gains.mean() < max(MIN_BLUNDER_POINTS, MIN_Z_SCORE * standard_error):
            return None
        mean_gains.append(float(gains.mean()))
    return Card(best.cards[0]), min(mean_gains)


def iterate_decisions(level: str, rules: Rules, deal_count: int) -> Iterator[tuple[Deal, Card]]:
    """Yield each deal before an unforced play, and the card that `level` then plays."""
    bot = bots.create(level, seed=1)
    for index in range(deal_count):
        deal = Deal.shuffled(f"blunders/{index}", rules.get_direction(index), rules)
        for seat in deal.waiting:
            deal.pass_cards(seat, bot.choose_pass(deal.view(seat)))
        while deal.turn is not None:
            card = bot.choose_card(deal.view(deal.turn))
            if len(deal.legal_cards()) > 1:
                yield deal, card
            deal.play(card)


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=bots.LEVELS)
    parser.add_argument("deals", type=int, nargs="?", default=50)
    parser.add_argument("--records", action="store_true", help="print each blunder's record")
    arguments = parser.parse_args()
    for preset in PRESETS:
        decision_count = blunder_count = 0
        for deal, card in iterate_decisions(arguments.level, Rules.preset(preset), arguments.deals):
            decision_count += 1
            if better := find_better_card(deal.view(deal.turn), card):
                blunder_count += 1
                if arguments.records:
                    print(Game.from_deal(deal).to_record(), end="")
                    print(f"# Seat {deal.turn} played {card}; {better[0]} gains {better[1]:.1f}\n")
        print(f"{preset}: {blunder_count} blunders in {decision_count:,} plays", flush=True)


if __name__ == "__main__":
    main()
