"""Plays a position to its end, many times over."""

import os
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from hearts.game.cards import Card, CardLike, CardsLike, parse_cards
from hearts.game.deal import Deal
from hearts.game.errors import HeartsError, IllegalMove, check_count
from hearts.game.kernel import sampling
from hearts.game.kernel.aliases import Int64Array
from hearts.game.kernel.position import NO_SEAT, POSITION_DTYPE
from hearts.game.sampling import check_total_weight, parse_weights
from hearts.game.seeds import Seed, normalize_seed
from hearts.game.view import View
from hearts.sim.compiled_bots import COMPILED_CONTROLLERS
from hearts.sim.playout_kernel import LANE_COUNT, ScoreArray, ViewSetup, run_playouts

MIN_PLAYOUTS_PER_THREAD = 2000
MAX_PLAYOUT_COUNT = 1_000_000_000

_SYSTEM_RANDOM = random.SystemRandom()
_NO_CARDS = np.empty(0, np.int64)


def random_playouts(
    deal: Deal | View,
    playouts: int,
    seed: Seed | None = None,
    workers: int | None = None,
    *,
    move: CardLike | CardsLike | None = None,
    weights: ArrayLike | None = None,
) -> ScoreArray:
    """Return the final scores (playouts, seats) when every remaining pass and play is random.

    For a `View`, each playout has new hidden hands, sampled as by `View.sample_deals` with
    `weights`, and starts with `move`: the seat's card, or its pass. One `seed` gives the same hands
    for every `move`, and the same result on any number of `workers` (by default, every core).

    Raises `HeartsError`, naming the parameter, for an invalid argument.
    """
    return _run_on_threads(deal, playouts, seed, workers, _prepare_view(deal, move, weights), None)


def bot_playouts(
    deal: Deal | View,
    playouts: int,
    seed: Seed | None = None,
    workers: int | None = None,
    *,
    level: str = "casual",
    move: CardLike | CardsLike | None = None,
    weights: ArrayLike | None = None,
) -> ScoreArray:
    """As `random_playouts`, but `level` plays every seat: "random", "beginner" or "casual"."""
    if not isinstance(level, str) or level not in COMPILED_CONTROLLERS:
        raise HeartsError(
            f"level must be one of {', '.join(COMPILED_CONTROLLERS)}, got {level!r:.40}."
        )
    view_setup = _prepare_view(deal, move, weights)
    controllers = np.full(deal.rules.players, COMPILED_CONTROLLERS[level], np.int64)
    return _run_on_threads(deal, playouts, seed, workers, view_setup, controllers)


def _prepare_view(
    deal: Deal | View, move: CardLike | CardsLike | None, weights: ArrayLike | None
) -> ViewSetup | None:
    if isinstance(deal, Deal):
        if move is not None or weights is not None:
            raise HeartsError("move and weights need a View. Play the move on a copy of a Deal.")
        return None
    if not isinstance(deal, View):
        raise HeartsError(f"deal must be a Deal or a View, got {deal!r:.40}.")
    seat = NO_SEAT if deal.seat is None else deal.seat
    table = sampling.build_sampling_table(
        deal.to_position_array(), seat, parse_weights(deal, weights)
    )
    *_, partition_weights = table
    check_total_weight(partition_weights[-1])
    first_cards = _NO_CARDS if move is None else _parse_move(deal, move)
    return seat, table, sampling.UNIFORM_PASS_WEIGHTS, first_cards


def _run_on_threads(
    deal: Deal | View,
    playouts: int,
    seed: Seed | None,
    workers: int | None,
    view_setup: ViewSetup | None,
    controllers: Int64Array | None,
) -> ScoreArray:
    playouts = check_count("playouts", playouts, 0, MAX_PLAYOUT_COUNT)
    thread_count = _count_threads(playouts, workers)
    # Seeding a generator takes as long as ten playouts, so without a seed the OS is asked directly.
    rng = _SYSTEM_RANDOM if seed is None else random.Random(normalize_seed(seed))
    rng_key = rng.getrandbits(63)
    positions = deal.to_position_array()
    scores = np.empty((playouts, deal.rules.players), np.int16)

    def fill_rows(start: int, stop: int) -> None:
        lanes = np.empty(LANE_COUNT, POSITION_DTYPE)
        rng_states = np.empty(LANE_COUNT, np.int64)
        rows = scores[start:stop]
        run_playouts(positions, view_setup, controllers, rng_key, start, lanes, rng_states, rows)

    if thread_count == 1:
        fill_rows(0, playouts)
        return scores
    with ThreadPoolExecutor(thread_count) as executor:
        bounds = pairwise(playouts * index // thread_count for index in range(thread_count + 1))
        for future in [executor.submit(fill_rows, start, stop) for start, stop in bounds]:
            future.result()
    return scores


def _count_threads(playout_count: int, workers: int | None) -> int:
    if workers is not None:
        check_count("workers", workers)
    max_count = playout_count // MIN_PLAYOUTS_PER_THREAD
    return 1 if max_count < 2 else min(max_count, workers or os.process_cpu_count() or 1)


def _parse_move(view: View, move: CardLike | CardsLike) -> Int64Array:
    is_card = hasattr(move, "__index__") and not isinstance(move, np.ndarray)
    cards = parse_cards([move] if is_card else move)  # type: ignore[arg-type, list-item]
    if view.seat in view.waiting:
        size = view.rules.pass_size
        if not len(cards) == (cards.mask & view.hand.mask).bit_count() == size:
            raise IllegalMove(f"move must be {size} different cards of the hand, got {cards}.")
    elif len(cards) != 1:
        raise IllegalMove(f"move must be one card, got {cards or 'none'}.")
    elif reason := view.why_not(Card(*cards)):
        raise IllegalMove(reason)
    return np.array(list(cards), np.int64)
