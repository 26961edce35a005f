"""Compares bots on duplicate deals or games, on any number of workers."""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, nullcontext
from itertools import combinations
from numbers import Real

from hearts.bots.external import DEFAULT_TIMEOUT_SECONDS
from hearts.game.errors import HeartsError, check_count
from hearts.game.rules import STANDARD, Rules, check_rules
from hearts.game.seeds import Seed, normalize_seed
from hearts.sim.bot_factory import BotSpec, Entrant, resolve_entrant
from hearts.sim.duplicate import Failure, Match
from hearts.sim.results import Result, summarize_match
from hearts.sim.round_robin import MAX_BOT_COUNT, RoundRobinResult, summarize_round_robin
from hearts.sim.scheduler import ScheduledMatch, run_matches
from hearts.sim.worker_pool import create_executor, handle_termination, terminate_with_programs

__all__ = ["BotFailed", "Interrupted", "Result", "RoundRobinResult", "compare", "play_round_robin"]

DEFAULT_DEAL_COUNT = 1000
MAX_TIMEOUT_SECONDS = 86_400

type ProgressCallback = Callable[[int, int], object]


class BotFailed(HeartsError):
    """A bot crashed, timed out or played illegally. `result` covers the earlier deals, if any."""

    def __init__(self, failure: Failure, result: Result | RoundRobinResult | None) -> None:
        super().__init__(failure, result)
        self.failure = failure
        self.result = result

    def __str__(self) -> str:
        return str(self.failure)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a match. `result` covers the finished deals, if any."""

    def __init__(self, result: Result | RoundRobinResult | None) -> None:
        super().__init__(result)
        self.result = result


def compare(
    a: BotSpec,
    b: BotSpec,
    *,
    deals: int | None = None,
    games: int | None = None,
    rules: Rules = STANDARD,
    seed: Seed | None = 0,
    solo: bool = False,
    worst: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    progress: ProgressCallback | None = None,
) -> Result:
    """Play `a` against `b`, half the seats each or, with `solo`, one `a` against a table of `b`.

    A bot is anything that `bot_factory.resolve_entrant` accepts. The match is `deals` duplicate
    deals or `games` whole games. Its result depends on `seed`, and never on the workers: `workers`
    processes (by default one for each core), or those of `executor`. `worst` is how many of each
    bot's worst losses to keep as records. `timeout` limits a user's bot's move, in seconds.
    `progress` is called with the number of deals or games finished, and their total.

    Raises `BotFailed` or `Interrupted`, each with the result so far, or `HeartsError`.
    """
    matches = _create_matches([a, b], rules, seed, bool(games), solo, worst)
    return _run_to_result(
        matches,
        lambda: summarize_match(matches[0].match, matches[0].progress),
        _count_samples(matches[0].match, deals, games),
        workers,
        executor,
        timeout,
        progress,
    )


def play_round_robin(
    bots: Sequence[BotSpec],
    *,
    deals: int | None = None,
    games: int | None = None,
    rules: Rules = STANDARD,
    seed: Seed | None = 0,
    worst: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    progress: ProgressCallback | None = None,
) -> RoundRobinResult:
    """Play each pair of `bots` on the same cards. See `compare` for the other parameters."""
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise HeartsError(f"bots must be a list of bots, got {bots!r:.40}.")
    check_count("The number of bots", len(bots), 2, MAX_BOT_COUNT)
    matches = _create_matches(bots, rules, seed, bool(games), False, worst)
    return _run_to_result(
        matches,
        lambda: summarize_round_robin(matches),
        _count_samples(matches[0].match, deals, games),
        workers,
        executor,
        timeout,
        progress,
    )


def _create_matches(
    specs: Sequence[BotSpec],
    rules: Rules,
    seed: Seed | None,
    plays_whole_games: bool,
    is_solo: bool,
    worst_deal_count: int,
) -> list[ScheduledMatch]:
    check_rules(rules)
    check_count("worst", worst_deal_count, 0)
    settings = rules, normalize_seed(seed), plays_whole_games, is_solo, worst_deal_count
    entrants = [resolve_entrant(spec) for spec in specs]
    return [
        ScheduledMatch(Match((entrants[a], entrants[b]), *settings), (a, b))
        for a, b in combinations(range(len(entrants)), 2)
    ]


def _count_samples(match: Match, deals: int | None, games: int | None) -> int:
    if games is None:
        return DEFAULT_DEAL_COUNT if deals is None else check_count("deals", deals)
    if deals is not None:
        raise HeartsError("Give a number of deals or of games, not both.")
    return math.ceil(check_count("games", games) / match.seating_count)


def _choose_worker_count(
    entrants: Sequence[Entrant], workers: int | None, executor: Executor | None
) -> int | None:
    """Return the number of workers, or None if it is the unknown size of `executor`."""
    if workers is not None:
        check_count("workers", workers)
    unpicklable = [entrant for entrant in entrants if entrant.unpicklable_source is not None]
    if unpicklable and executor:
        raise HeartsError(
            f"{unpicklable[0].name} cannot be pickled for executor. "
            "Give a class or function that creates it."
        )
    if executor:
        return workers
    return 1 if unpicklable else workers or os.process_cpu_count() or 1


def _run_to_result[R: (Result, RoundRobinResult)](
    matches: Sequence[ScheduledMatch],
    summarize: Callable[[], R],
    sample_count: int,
    workers: int | None,
    executor: Executor | None,
    timeout: float,
    progress: ProgressCallback | None,
) -> R:
    if not isinstance(timeout, Real) or not 0 < float(timeout) <= MAX_TIMEOUT_SECONDS:
        raise HeartsError(f"timeout must be above 0 and up to {MAX_TIMEOUT_SECONDS:,} seconds.")
    entrants = [entrant for scheduled in matches for entrant in scheduled.match.entrants]
    worker_count = _choose_worker_count(entrants, workers, executor)
    total_count = sample_count * len(matches)
    match = matches[0].match
    unit_count = match.seating_count if match.plays_whole_games else 1
    if executor:
        task_limit = worker_count and 2 * worker_count
    else:
        worker_count = min(worker_count or 1, total_count)
        task_limit = 1 if worker_count == 1 else 2 * worker_count

    def summarize_so_far() -> R | None:
        return summarize() if all(scheduled.progress.samples for scheduled in matches) else None

    try:
        with (
            handle_termination(terminate_with_programs),
            nullcontext(executor) if executor else create_executor(worker_count or 1) as pool,
            closing(run_matches(matches, sample_count, pool, task_limit, timeout)) as updates,
        ):
            for updated in updates:
                if failure := updated.progress.failure:
                    raise BotFailed(failure, summarize_so_far())
                if progress:
                    done_count = sum(len(scheduled.progress.samples) for scheduled in matches)
                    progress(done_count * unit_count, total_count * unit_count)
    except KeyboardInterrupt:
        raise Interrupted(summarize_so_far()) from None
    except BrokenProcessPool as error:
        raise HeartsError(
            "A worker process ended unexpectedly. In a script, start the arena under "
            '`if __name__ == "__main__":`, or give workers=1.'
        ) from error
    return summarize()
