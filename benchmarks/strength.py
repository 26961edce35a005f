"""The bots against each other: python -m benchmarks.strength [PART]...

The parts are time, levels, baseline, rules, games and calibration.
"""

import math
import resource
import sys
import time
from functools import partial
from pathlib import Path
from statistics import fmean, quantiles

import numpy as np

from hearts import Deal, Game, Rules, bots
from hearts.bots.win_probability import encode_standing, estimate_win_probability
from hearts.game.kernel.aliases import Float64Array, PositionArray
from hearts.game.kernel.jit import compiled
from hearts.game.rules import PRESETS
from hearts.sim import arena

# No weights or settings were chosen on this seed's deals. Try out changes on another seed's.
SEED = 2028
BASELINE_PATH = Path(__file__).with_name("baseline.npz")
CALIBRATION_GAME_COUNT = 2000
CALIBRATION_BIN_EDGES = (0, 0.02, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 0.95, 1)


def compare_levels() -> None:
    """Print each level's margin over the one below."""
    matches = [
        ("beginner", "random", 5000),
        ("casual", "beginner", 5000),
        ("expert", "casual", 20_000),
        ("master", "expert", 1000),
    ]
    for a, b, deal_count in matches:
        margin = arena.compare(a, b, deals=deal_count, seed=SEED).margin
        print(f"{a} over {b}, {deal_count:,} deals: {margin}", flush=True)


def compare_with_baseline() -> None:
    """Print the margin of `expert` over a small network trained by PPO."""
    opponent = partial(bots.Expert, weights=BASELINE_PATH)
    margin = arena.compare("expert", opponent, deals=10_000, seed=SEED).margin
    print(f"expert over the baseline, 10,000 deals: {margin}", flush=True)


def compare_under_rules() -> None:
    """Print the margin of `master` over `casual` for each preset and player count."""
    variants = {name: Rules.preset(name) for name in PRESETS}
    variants |= {f"{players} players": Rules(players=players) for players in (3, 5, 6)}
    for name, rules in variants.items():
        margin = arena.compare("master", "casual", deals=120, rules=rules, seed=SEED).margin
        print(f"master over casual, {name}, 120 deals: {margin}", flush=True)


def compare_in_games() -> None:
    """Print the win rate of one `master` against three `expert`s."""
    print(arena.compare("master", "expert", games=400, solo=True, seed=SEED))


def play_timed_deal(deal: Deal, bot: bots.Bot) -> list[float]:
    """Play `deal` with `bot` in every seat. Return the seconds of each unforced move."""
    durations = []
    while deal.phase != "over":
        seat = deal.waiting[0] if deal.waiting else deal.turn
        view = deal.view(seat)
        start_time = time.perf_counter()
        move = bot.choose_pass(view) if deal.waiting else [bot.choose_card(view)]
        if len(view.legal_cards()) != 1:
            durations.append(time.perf_counter() - start_time)
        if deal.waiting:
            deal.pass_cards(deal.waiting[0], move)
        else:
            deal.play(move[0])
    return durations


def measure_move_time() -> None:
    """Print the time of a move over a whole game, and the peak memory."""
    for level in ("expert", "master"):
        bots.warm_up(level)
        bot = bots.create(level, seed=0)
        game = Game(Rules(deals=16), SEED)
        durations = []
        while not game.over:
            durations += play_timed_deal(game.next_deal(), bot)
        mean_ms = 1000 * fmean(durations)
        p99_ms = 1000 * quantiles(durations, n=100)[-1]
        print(f"{level}: {mean_ms:.2f} ms a move, {p99_ms:.1f} ms at the 99th percentile")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB")


@compiled
def _predict_winners(positions: PositionArray, predictions: Float64Array) -> None:
    """Write each seat's learnt win probability, and its weight in a softmax over the totals."""
    position = positions[0]
    for seat in range(position.player_count):
        arguments = position, position.totals, position.deal_index, seat
        predictions[0, seat] = estimate_win_probability(*arguments)
        predictions[1, seat] = math.exp(-encode_standing(*arguments)[0])


def measure_calibration() -> None:
    """Print predicted and actual win rates before each deal of games among four `expert`s."""
    bot = bots.create("expert", seed=0)
    all_predictions, all_outcomes = [], []
    for index in range(CALIBRATION_GAME_COUNT):
        game = Game(Rules(), f"{SEED}/calibration/{index}")
        while not game.over:
            deal = game.next_deal()
            all_predictions.append(np.empty((2, game.rules.players)))
            _predict_winners(deal.to_position_array(), all_predictions[-1])
            play_timed_deal(deal, bot)
        win_shares = np.isin(range(game.rules.players), game.winners) / len(game.winners)
        all_outcomes += [win_shares] * len(game.deals)
    learnt, softmax = np.swapaxes(all_predictions, 0, 1)
    outcomes = np.array(all_outcomes)
    for name, weights in (("learnt", learnt), ("softmax", softmax)):
        probabilities = weights / weights.sum(1, keepdims=True)
        print(f"{name}: log loss {-(outcomes * np.log(probabilities)).sum(1).mean():.4f}")
        bins = np.digitize(probabilities, CALIBRATION_BIN_EDGES[1:-1])
        for index, low in enumerate(CALIBRATION_BIN_EDGES[:-1]):
            is_in_bin = bins == index
            print(
                f"  from {low:4.0%}: predicted {probabilities[is_in_bin].mean():6.1%}, "
                f"actual {outcomes[is_in_bin].mean():6.1%} of {is_in_bin.sum():,}"
            )


if __name__ == "__main__":
    parts = {
        "time": measure_move_time,
        "levels": compare_levels,
        "baseline": compare_with_baseline,
        "rules": compare_under_rules,
        "games": compare_in_games,
        "calibration": measure_calibration,
    }
    for part in sys.argv[1:] or parts:
        parts[part]()
