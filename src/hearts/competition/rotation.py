"""Seats the players of an evening so that they meet as many others as possible.

This is the social golfer problem with a fixed history. A tabu search swaps players between tables
in all remaining rounds at once, because the best single round often leaves no good later one.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

MAX_ITERATION_COUNT = 1200
# Bounds the CPU time: the number of swaps evaluated over all iterations.
MAX_SWAP_EVALUATION_COUNT = 6_000_000
TABU_TENURE_RANGE = (3, 10)  # iterations for which two swapped players stay where they are
# A pair's first repeat costs this much. Each further one costs 1 more, which spreads them evenly.
REPEAT_COST = 20

type Schedule = NDArray[np.int64]  # the table index, by round and player
type PairMatrix = NDArray[np.float32]  # by player and player


def get_table_sizes(player_count: int, seat_count: int, min_table_count: int = 1) -> list[int]:
    """Return how many of `player_count` people sit at each table of `seat_count` seats.

    It uses the fewest tables, but at least `min_table_count` if each can have a person. The sizes
    differ by at most 1, and the largest come first.
    """
    table_count = max(-(-player_count // seat_count), min(min_table_count, player_count))
    size, remainder = divmod(player_count, table_count)
    return [size + 1] * remainder + [size] * (table_count - remainder)


def plan_round(
    players: Sequence[int],
    table_sizes: Sequence[int],
    previous_tables: Iterable[Iterable[int]],
    remaining_round_count: int,
    seed: int | None = None,
) -> list[list[int]]:
    """Return the players of each table in the next round, in a random order of seats.

    Args:
        players: The ids of those who play in it.
        table_sizes: The number of people at each table. They sum to `len(players)`.
        previous_tables: The ids at each table of every earlier round. Absent ids are ignored.
        remaining_round_count: The rounds still to play, including this one.
        seed: Fixes the result.
    """
    rng = np.random.default_rng(seed)
    history = _count_meetings(players, previous_tables)
    slots = np.repeat(np.arange(len(table_sizes)), table_sizes)
    schedule = np.array([rng.permutation(slots) for _ in range(remaining_round_count)])
    if len(table_sizes) > 1:
        schedule = _optimize_schedule(schedule, history, rng)
    # Repeats come as late as possible, in case the evening ends early.
    repeat_costs = (_get_meetings(schedule) * _get_meeting_costs(history)).sum(axis=(1, 2))
    next_round = schedule[repeat_costs.argmin()]
    return [
        [players[index] for index in rng.permutation(np.flatnonzero(next_round == table_index))]
        for table_index in range(len(table_sizes))
    ]


def _count_meetings(players: Sequence[int], tables: Iterable[Iterable[int]]) -> PairMatrix:
    index_by_player = {player: index for index, player in enumerate(players)}
    counts = np.zeros((len(players), len(players)), np.float32)
    for table in tables:
        indexes = [index_by_player[player] for player in table if player in index_by_player]
        counts[np.ix_(indexes, indexes)] += 1
    np.fill_diagonal(counts, 0)
    return counts


def _get_meetings(schedule: Schedule) -> NDArray[np.bool_]:
    """Return, by round and pair, whether two different players share a table."""
    is_same_table: NDArray[np.bool_] = schedule[:, :, None] == schedule[:, None, :]
    return is_same_table & ~np.eye(schedule.shape[1], dtype=bool)


def _get_meeting_costs(meeting_counts: PairMatrix) -> PairMatrix:
    """Return the cost of one more meeting of pairs that have met `meeting_counts` times."""
    costs: PairMatrix = meeting_counts + (REPEAT_COST - 1) * np.sign(meeting_counts)
    return costs


def _optimize_schedule(
    schedule: Schedule, history: PairMatrix, rng: np.random.Generator
) -> Schedule:
    """Return the cheapest schedule that a tabu search from `schedule` visits."""
    round_count, player_count = schedule.shape
    swap_count = round_count * player_count**2
    tabu_until = np.zeros((round_count, player_count, player_count), np.int32)
    is_ordered_pair = np.triu(np.ones((player_count, player_count), bool), 1)
    best_schedule = schedule.copy()
    cost = best_cost = 0.0  # relative to the initial schedule
    for iteration in range(min(MAX_ITERATION_COUNT, MAX_SWAP_EVALUATION_COUNT // swap_count)):
        meetings = _get_meetings(schedule)
        costs = _get_meeting_costs(history + meetings.sum(axis=0, dtype=np.float32) - meetings)
        is_repeating = (costs * meetings).any(axis=2)
        if not is_repeating.any():
            return schedule
        deltas = _get_swap_deltas(meetings, costs)
        is_allowed = is_ordered_pair & ~meetings
        is_allowed &= is_repeating[:, :, None] | is_repeating[:, None, :]
        is_allowed &= (tabu_until <= iteration) | (deltas < best_cost - cost)
        if not is_allowed.any():
            continue
        candidates = np.flatnonzero(is_allowed & (deltas == deltas[is_allowed].min()))
        swap = np.unravel_index(candidates[rng.integers(len(candidates))], deltas.shape)
        round_index, first, second = swap
        schedule[round_index, [first, second]] = schedule[round_index, [second, first]]
        tabu_until[swap] = iteration + rng.integers(*TABU_TENURE_RANGE)
        cost += float(deltas[swap])
        if cost < best_cost:
            best_cost = cost
            best_schedule = schedule.copy()
    return best_schedule


def _get_swap_deltas(meetings: NDArray[np.bool_], costs: PairMatrix) -> PairMatrix:
    """Return, by round and pair, the change in cost if the two exchange tables."""
    # At [round, a, b]: the cost of a meeting everybody at the table of b, except b.
    replacement_costs = costs @ meetings.astype(np.float32)
    current_costs = np.diagonal(replacement_costs, axis1=1, axis2=2)
    one_way_deltas = replacement_costs - current_costs[:, :, None]
    deltas: PairMatrix = one_way_deltas + one_way_deltas.transpose(0, 2, 1)
    return deltas
