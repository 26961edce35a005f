"""Thread pools for bots and the coach, with load shedding and a fallback for failures."""

import asyncio
import logging
import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from hearts import Cards, View, bots
from hearts.server.errors import RateLimitError
from hearts.server.protocol.base import ErrorMessage
from hearts.server.workers import bot_loader
from hearts.server.workers.moves import ask_for_move

SEARCH_LEVEL = "master"
POLICY_LEVEL = "expert"  # the search level's network, without the search
FALLBACK_LEVEL = "casual"
# A search's effort, by the searches queued for each thread. Beyond these there is no search.
SEARCH_EFFORTS = (1.0, 0.16, 0.06, 0.02)
SEARCH_TIMEOUT_SECONDS = 0.6
MAX_COACH_JOBS_PER_THREAD = 16
MOVE_ATTEMPT_COUNT = 2
LOADING_NOTICE = ErrorMessage(
    "warming", "The bots are warming up. This happens only once, and may take a while."
)

type NoticeCallback = Callable[[ErrorMessage], None]

logger = logging.getLogger(__name__)


class ExtraBot(Protocol):
    """A level besides the built-in ones, such as a `CustomBot`."""

    name: str

    async def choose_move(self, view: View) -> Cards | None:
        """Return a legal move, or None on failure."""


class BotExecutor:
    """Bots, hints and reviews have separate threads, so that none queues behind another."""

    def __init__(self, extra_bots: Sequence[ExtraBot] = ()) -> None:
        self._extra_bots = {bot.name: bot for bot in extra_bots}
        self.levels: tuple[str, ...] = (*bots.LEVELS, *self._extra_bots)
        # One core is left to the event loop.
        self._thread_count = max(1, (os.process_cpu_count() or 1) - 1)
        self._search_pool = ThreadPoolExecutor(self._thread_count, "search")
        self._policy_pool = ThreadPoolExecutor(2, "bot")
        self._hint_pool = ThreadPoolExecutor(self._thread_count, "hint")
        self._review_pool = ThreadPoolExecutor(max(1, self._thread_count // 2), "review")
        self._searches: set[Future[Cards]] = set()  # queued or running, even after a timeout
        self._coach_job_counts: Counter[Executor] = Counter()

    def close(self) -> None:
        """Cancel the queued work, without waiting for what is running."""
        for pool in (self._search_pool, self._policy_pool, self._hint_pool, self._review_pool):
            pool.shutdown(wait=False, cancel_futures=True)

    async def choose_move(self, level: str, view: View, notify: NoticeCallback) -> Cards:
        """Return a legal pass or play of a bot of `level`, or else of a fallback.

        `notify` gets a notice for the players if the bot is slow to load, or fails.
        """
        if len(legal_cards := view.legal_cards()) == 1:
            return legal_cards
        if level in self._extra_bots:
            if cards := await self._extra_bots[level].choose_move(view):
                return cards
        elif level in bots.LEVELS:
            for _ in range(MOVE_ATTEMPT_COUNT):
                try:
                    return await self._run_built_in_bot(level, view, notify)
                except Exception:
                    logger.exception("The %s bot failed to move.", level)
        cause = "failed to move" if level in self.levels else "is no longer on this server"
        notify(ErrorMessage("bot_failed", f"The bot “{level}” {cause}. Another made its move."))
        try:
            return await self._run_built_in_bot(FALLBACK_LEVEL, view, notify)
        except Exception:
            logger.exception("The fallback bot failed to move.")
        return view.hand[: view.rules.pass_size] if view.phase == "passing" else legal_cards[:1]

    async def run_hint[T](self, job: Callable[[], T], notify: NoticeCallback) -> T:
        """Return the result of `job`. Raises `RateLimitError` if too many hints are queued."""
        return await self._run_coach_job(self._hint_pool, job, notify)

    async def run_review[T](self, job: Callable[[], T]) -> T:
        """Return the result of `job`. Raises `RateLimitError` if too many reviews are queued."""
        return await self._run_coach_job(self._review_pool, job, lambda _: None)

    async def _run_built_in_bot(self, level: str, view: View, notify: NoticeCallback) -> Cards:
        if level == SEARCH_LEVEL and not bot_loader.start_loading(SEARCH_LEVEL).done():
            level = POLICY_LEVEL
        await bot_loader.wait_until_loaded(level, lambda: notify(LOADING_NOTICE))
        queue_length = len(self._searches) // self._thread_count
        if level == SEARCH_LEVEL and queue_length < len(SEARCH_EFFORTS):
            effort = SEARCH_EFFORTS[queue_length]
            search = self._search_pool.submit(_compute_move, level, view, effort)
            self._searches.add(search)
            search.add_done_callback(self._searches.discard)
            with suppress(TimeoutError):
                async with asyncio.timeout(SEARCH_TIMEOUT_SECONDS):
                    return await asyncio.wrap_future(search)
        return await asyncio.wrap_future(self._policy_pool.submit(_compute_move, level, view, 0))

    async def _run_coach_job[T](
        self, pool: Executor, job: Callable[[], T], notify: NoticeCallback
    ) -> T:
        await bot_loader.wait_until_loaded(bot_loader.COACH, lambda: notify(LOADING_NOTICE))
        if self._coach_job_counts[pool] >= MAX_COACH_JOBS_PER_THREAD * self._thread_count:
            raise RateLimitError("The coach is busy with other players. Try again in a moment.")
        self._coach_job_counts[pool] += 1
        try:
            return await asyncio.wrap_future(pool.submit(job))
        finally:
            self._coach_job_counts[pool] -= 1


def _compute_move(level: str, view: View, effort: float) -> Cards:
    return ask_for_move(bots.create(level, effort=effort), view)
