"""Checks the coach's verdicts: python -m benchmarks.coach [DEAL_COUNT [PLOT.svg]]

Each level plays one seat against three experts, and is reviewed.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.playing import play_out
from benchmarks.plots import save_calibration_plot
from hearts import Cards, Deal, Rules, bots, coach
from hearts.bots.search.analysis import run_policy_playouts
from hearts.sim.bot_factory import RandomBot
from hearts.sim.confidence_intervals import estimate_mean

LEVELS = ("random", *bots.LEVELS)
CONTINUATION_COUNT = 32
BIN_COUNT = 10


class ReviewedDeal(NamedTuple):
    """Seat 0's verdicts in one deal."""

    verdicts: list[coach.Verdict]
    score: int
    gains: list[float]  # from correcting each mistake


def play_deal(index: int, level: str) -> Deal:
    """Return deal number `index`, played by `level` in seat 0 and by experts."""
    rules = Rules()
    deal = Deal.shuffled(f"coach/{index}", rules.get_direction(index), rules)
    own_bot = RandomBot(index) if level == "random" else bots.create(level, seed=index + 100)
    return play_out(deal, [own_bot, *(bots.create("expert", seed=seat) for seat in range(1, 4))])


def apply_move(deal: Deal, step: int | None, cards: Cards) -> Deal:
    """Return a copy of `deal` rewound to `step` (None: the pass), with seat 0's move `cards`."""
    if step is None:
        branch = deal.restarted()
        branch.pass_cards(0, cards)
    else:
        branch = deal.rewound(step)
        branch.play(cards[0])
    return branch


def measure_true_payoff(deal: Deal, step: int | None, cards: Cards, seed: int) -> float:
    """Return seat 0's mean margin after `cards`, in the true hands, which the coach never saw."""
    scores = run_policy_playouts(apply_move(deal, step, cards), CONTINUATION_COUNT, seed)
    return float(scores.mean() - scores[:, 0].mean())


def review_deal(index: int, level: str) -> ReviewedDeal:
    """Play and review deal number `index` with `level` in seat 0."""
    deal = play_deal(index, level)
    seed = random.Random(index).getrandbits(32)
    verdicts = list(coach.review(deal, 0))
    gains = [
        measure_true_payoff(deal, each.step, each.best, seed)
        - measure_true_payoff(deal, each.step, each.cards, seed)
        for each in verdicts
        if each.lost
    ]
    return ReviewedDeal(verdicts, deal.scores[0], gains)


def compute_calibration(reviews: list[ReviewedDeal]) -> list[tuple[float, float, float]]:
    """Return the expected score, the actual score and its 95% half-width, for equal-sized bins."""
    rows = sorted(
        (verdict.expected, review.score, index)
        for index, review in enumerate(reviews)
        for verdict in review.verdicts
    )
    bins = []
    for bin_rows in np.array_split(np.array(rows), BIN_COUNT):
        expected, actual, deal_indexes = bin_rows.T
        # Decisions in one deal share its score, so the sample size is the number of deals.
        half_width = 1.96 * actual.std() / np.sqrt(len(set(deal_indexes)))
        bins.append((float(expected.mean()), float(actual.mean()), float(half_width)))
    return bins


def main(deal_count: str = "150", plot_path: str | None = None) -> None:
    """Review `deal_count` deals for each level, print the figures, and plot to `plot_path`."""
    bots.warm_up("master")
    coach.warm_up()
    count = int(deal_count)
    reviews_by_level = {}
    with ProcessPoolExecutor() as executor:
        for level_index, level in enumerate(LEVELS):
            indexes = range(level_index * count, (level_index + 1) * count)
            reviews = list(executor.map(partial(review_deal, level=level), indexes))
            reviews_by_level[level] = reviews
            lost = estimate_mean([coach.points_lost(each.verdicts) for each in reviews])
            flags = [verdict.lost > 0 for each in reviews for verdict in each.verdicts]
            print(f"{level}: {lost} lost a deal; {np.mean(flags):.1%} of {len(flags)} flagged")
    all_reviews = [each for reviews in reviews_by_level.values() for each in reviews]
    gains = [gain for each in all_reviews for gain in each.gains]
    claimed = sum(coach.points_lost(each.verdicts) for each in all_reviews) / len(gains)
    print(
        f"{len(gains)} corrected mistakes gain {estimate_mean(gains)}; the coach said {claimed:.2f}"
    )
    bins = compute_calibration(reviews_by_level["expert"] + reviews_by_level["master"])
    print("Expected and actual:", ", ".join(f"{x:.1f} {y:.1f}" for x, y, _ in bins))
    if plot_path:
        save_calibration_plot(bins, plot_path)


if __name__ == "__main__":
    main(*sys.argv[1:])
