"""Measures the bots' ratings, and how many games a new player's rating needs to converge.

    python -m benchmarks.ratings [--games 400] [--master-games 120] [--workers N]

One bot plays whole games against three of another level. As in the arena, each shuffle is played
from every seat. Half of the shuffles fit the bots' ratings. On the other half, each level stands
in for a new player who always plays the suggested level, against those fitted ratings.
"""

import argparse
import random
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.playing import play_out
from hearts import Game, bots
from hearts.ratings import (
    BOT_RATINGS,
    MAX_SETTLED_UNCERTAINTY,
    POINTS_PER_LOGIT,
    RatedSeat,
    Rating,
    get_bot_rating,
    suggest_level,
    update_rating,
)

SEAT_COUNT = 4
REFERENCE_LEVEL = "casual"
FIT_ITERATION_COUNT = 500
BOOTSTRAP_SAMPLE_COUNT = 200
SIMULATED_PLAYER_COUNT = 400
REPORTED_GAME_COUNTS = (1, 3, 5, 10, 20, 30, 50, 100)


class Lineup(NamedTuple):
    """One `level` against three of `opponent_level`."""

    level: str
    opponent_level: str


# For each shuffle and seat, the four final totals, starting with the single bot's.
type TotalsByLineup = dict[Lineup, NDArray[np.int64]]

# A game with one master takes seconds, so master plays only the level below it.
MASTER_LINEUP = Lineup("master", "expert")
FAST_LINEUPS = [Lineup(*levels) for levels in product(bots.LEVELS[:-1], repeat=2)]


def play_shuffle(lineup: Lineup, seed: int) -> list[tuple[int, ...]]:
    """Play the shuffles of `seed` with the single bot in each seat, and return the totals."""
    results = []
    for own_seat in range(SEAT_COUNT):
        levels = [lineup.opponent_level] * SEAT_COUNT
        levels[own_seat] = lineup.level
        generator = random.Random(f"{lineup}/{seed}/{own_seat}")
        players = [bots.create(level, generator.getrandbits(31)) for level in levels]
        game = Game(seed=f"ratings/{lineup}/{seed}")
        while not game.over:
            play_out(game.next_deal(), players)
        results.append(game.totals[own_seat:] + game.totals[:own_seat])
    return results


def fit_ratings(totals_by_lineup: TotalsByLineup) -> NDArray[np.float64]:
    """Return the maximum-likelihood Bradley-Terry rating of each of `bots.LEVELS`."""
    wins = np.zeros((len(bots.LEVELS), len(bots.LEVELS)))
    for lineup, totals in totals_by_lineup.items():
        own, other = map(bots.LEVELS.index, lineup)
        outcomes = (1 + np.sign(totals[..., 1:] - totals[..., :1])) / 2
        wins[own, other] += outcomes.sum()
        wins[other, own] += (1 - outcomes).sum()
    strengths = np.ones(len(bots.LEVELS))
    for _ in range(FIT_ITERATION_COUNT):  # Zermelo's iteration
        pair_strengths = strengths[:, None] + strengths
        strengths = wins.sum(axis=1) / ((wins + wins.T) / pair_strengths).sum(axis=1)
    logits: NDArray[np.float64] = np.log(strengths / strengths[bots.LEVELS.index(REFERENCE_LEVEL)])
    return BOT_RATINGS[REFERENCE_LEVEL] + POINTS_PER_LOGIT * logits


def report_bot_ratings(totals_by_lineup: TotalsByLineup) -> None:
    """Print each level's fitted rating, with a 95% bootstrap interval over shuffles."""
    generator = np.random.default_rng(0)
    samples = [
        fit_ratings(
            {
                lineup: generator.choice(totals, len(totals))
                for lineup, totals in totals_by_lineup.items()
            }
        )
        for _ in range(BOOTSTRAP_SAMPLE_COUNT)
    ]
    lows, highs = np.percentile(samples, [2.5, 97.5], axis=0)
    print("| Level | Measured | 95% interval | Shipped |\n|---|--:|--:|--:|")
    for level, rating, low, high in zip(
        bots.LEVELS, fit_ratings(totals_by_lineup), lows, highs, strict=True
    ):
        print(f"| {level} | {rating:.0f} | {low:.0f} to {high:.0f} | {BOT_RATINGS[level]} |")


def simulate_player(
    level: str, totals_by_lineup: TotalsByLineup, generator: random.Random
) -> Iterable[Rating]:
    """Yield the rating after each game of a new player who plays like `level`."""
    lineups = [lineup for lineup in totals_by_lineup if lineup.level == level]
    rating = Rating()
    for _ in range(max(REPORTED_GAME_COUNTS)):
        suggested = BOT_RATINGS[suggest_level(rating)]
        lineup = min(lineups, key=lambda item: abs(BOT_RATINGS[item.opponent_level] - suggested))
        totals = generator.choice(generator.choice(totals_by_lineup[lineup]))
        ratings = [rating] + [get_bot_rating(lineup.opponent_level)] * (SEAT_COUNT - 1)
        seats = [RatedSeat(ratings[seat], seat, int(totals[seat])) for seat in range(SEAT_COUNT)]
        rating = update_rating(seats, 0)
        yield rating


def report_convergence(totals_by_lineup: TotalsByLineup) -> None:
    """Print the error, interval coverage and ordering of simulated players' ratings."""
    generator = random.Random(0)
    histories = [
        [
            [
                (rating.mean, rating.uncertainty)
                for rating in simulate_player(level, totals_by_lineup, generator)
            ]
            for _ in range(SIMULATED_PLAYER_COUNT)
        ]
        for level in bots.LEVELS
    ]
    means, uncertainties = np.moveaxis(np.array(histories), -1, 0)  # by level, player and game
    errors = np.abs(means - np.array([BOT_RATINGS[level] for level in bots.LEVELS])[:, None, None])
    columns = [
        "Games",
        *bots.LEVELS,
        "Median error",
        "Stated ±",
        "Covered",
        "Above the level below",
    ]
    print(f"| {' | '.join(columns)} |\n|{'--:|' * len(columns)}")
    for game_count in REPORTED_GAME_COUNTS:
        index = game_count - 1
        ordered_shares = (np.diff(means[..., index], axis=0) > 0).mean(axis=1)
        cells = [
            str(game_count),
            *(f"{mean:.0f}" for mean in means[..., index].mean(axis=1)),
            f"{np.median(errors[..., index]):.0f}",
            f"{np.median(uncertainties[..., index]):.0f}",
            f"{(errors <= uncertainties)[..., index].mean():.0%}",
            ", ".join(f"{share:.0%}" for share in ordered_shares),
        ]
        print(f"| {' | '.join(cells)} |")
    provisional_counts = (uncertainties > MAX_SETTLED_UNCERTAINTY).sum(axis=-1)
    print(f"\nThe median rating is settled after {np.median(provisional_counts) + 1:.0f} games.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=400, help="for each lineup without master")
    parser.add_argument("--master-games", type=int, default=120)
    parser.add_argument("--workers", type=int, help="default: one for each core")
    args = parser.parse_args()
    game_counts = {**dict.fromkeys(FAST_LINEUPS, args.games), MASTER_LINEUP: args.master_games}
    with ProcessPoolExecutor(args.workers) as executor:
        futures = {
            lineup: [
                executor.submit(play_shuffle, lineup, seed)
                for seed in range(game_count // SEAT_COUNT)
            ]
            for lineup, game_count in game_counts.items()
        }
        totals_by_lineup = {
            lineup: np.array([future.result() for future in lineup_futures])
            for lineup, lineup_futures in futures.items()
        }
    fitting_half = {lineup: totals[::2] for lineup, totals in totals_by_lineup.items()}
    report_bot_ratings(fitting_half)
    print()
    BOT_RATINGS.update(zip(bots.LEVELS, map(round, fit_ratings(fitting_half)), strict=True))
    report_convergence({lineup: totals[1::2] for lineup, totals in totals_by_lineup.items()})


if __name__ == "__main__":
    main()
