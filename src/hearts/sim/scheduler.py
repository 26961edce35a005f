"""Splits matches into tasks for an executor, and merges the results in the order of the samples."""

import math
import secrets
import time
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, field
from typing import NamedTuple

from hearts.bots.external import SIGNAL_POLL_SECONDS
from hearts.sim.bot_factory import BotPool
from hearts.sim.duplicate import SIDES, Match, MatchProgress, play_samples, select_worst

# Long enough to hide the cost of sending a task, short enough that Ctrl-C loses little.
TASK_SECONDS = 0.25
# For an executor of unknown size. The limit grows for as long as tasks start without queueing.
INITIAL_TASK_LIMIT = 128

# Programs can be slow to start, so a worker keeps them between the tasks of one run.
_pools_by_run: dict[str, dict[int, BotPool]] = {}


class _Task(NamedTuple):
    run_id: str
    match: Match
    entrant_indices: tuple[int, int]
    timeout: float
    sample_indices: range


def _run_task(task: _Task) -> tuple[MatchProgress, float]:
    """Return the outcome of `task` and its duration in seconds. This runs on a worker."""
    start_time = time.perf_counter()
    for run_id in _pools_by_run.copy().keys() - {task.run_id}:
        _close_pools(run_id)
    run_pools = _pools_by_run.setdefault(task.run_id, {})
    pools = [
        run_pools.setdefault(index, BotPool(entrant, task.timeout))
        for index, entrant in zip(task.entrant_indices, task.match.entrants, strict=True)
    ]
    return play_samples(task.match, pools, task.sample_indices), time.perf_counter() - start_time


def _close_pools(run_id: str) -> None:
    for pool in list(_pools_by_run.pop(run_id, {}).values()):
        pool.close()


@dataclass
class ScheduledMatch:
    """A match between the entrants at `entrant_indices` of a run, and its `progress`."""

    match: Match
    entrant_indices: tuple[int, int]
    progress: MatchProgress = field(default_factory=MatchProgress)
    submitted_count: int = 0
    task_size: int = 1
    _unmerged: dict[int, MatchProgress] = field(default_factory=dict)  # by first sample index

    def add_outcome(self, first_index: int, outcome: MatchProgress, seconds: float) -> None:
        """Merge a task's `outcome` once all earlier ones are merged, and resize later tasks."""
        ideal_size = int(len(outcome.samples) * TASK_SECONDS / seconds)
        self.task_size = max(1, min(2 * self.task_size, ideal_size))
        self._unmerged[first_index] = outcome
        progress = self.progress
        while not progress.failure and (part := self._unmerged.pop(len(progress.samples), None)):
            progress.samples += part.samples
            progress.failure = part.failure
            for side in SIDES:
                lost_deals = progress.lost_deals[side] + part.lost_deals[side]
                progress.lost_deals[side][:] = select_worst(lost_deals, self.match.worst_deal_count)


def run_matches(
    matches: Sequence[ScheduledMatch],
    sample_count: int,
    executor: Executor,
    task_limit: int | None,
    timeout: float,
) -> Generator[ScheduledMatch]:
    """Play `sample_count` samples of each of `matches`, yielding a match when a task of it ends.

    At most `task_limit` tasks are pending at once. With None, the limit adapts to `executor`.
    """
    run_id = secrets.token_hex(8)
    limit = task_limit or INITIAL_TASK_LIMIT
    pending: dict[Future[tuple[MatchProgress, float]], tuple[ScheduledMatch, int, float]] = {}
    unsubmitted_count = sample_count * len(matches)
    try:
        while unsubmitted_count or pending:
            while unsubmitted_count and len(pending) < limit:
                # All matches advance together, so that an interrupted run is still balanced.
                scheduled = min(matches, key=lambda match: match.submitted_count)
                start = scheduled.submitted_count
                # Tasks shrink towards the end, so that no worker is idle while another finishes.
                size = min(scheduled.task_size, math.ceil(unsubmitted_count / limit))
                indices = range(start, min(start + size, sample_count))
                task = _Task(run_id, scheduled.match, scheduled.entrant_indices, timeout, indices)
                pending[executor.submit(_run_task, task)] = scheduled, start, time.perf_counter()
                scheduled.submitted_count = indices.stop
                unsubmitted_count -= len(indices)
            for future in wait(pending, SIGNAL_POLL_SECONDS, FIRST_COMPLETED).done:
                scheduled, start, submit_time = pending.pop(future)
                outcome, seconds = future.result()
                queued_seconds = time.perf_counter() - submit_time - seconds
                if task_limit is None and queued_seconds < seconds:
                    limit += 1
                scheduled.add_outcome(start, outcome, seconds)
                yield scheduled
    finally:
        for future in pending:
            future.cancel()
        _close_pools(run_id)
