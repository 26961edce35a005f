"""Runs each review once, in the coach's threads, however many clients ask or stop asking."""

import asyncio
import logging
import zlib
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from hearts import HeartsError, coach
from hearts.server.clock import Clock
from hearts.server.errors import RateLimitError
from hearts.server.models import PlayerId
from hearts.server.protocol.reviews import SeatReview
from hearts.server.reviews import analysis, subjects
from hearts.server.reviews.subjects import PlayedDeal, ReviewSubject
from hearts.server.storage.history_repository import HistoryRepository
from hearts.server.storage.review_repository import ReviewKey, ReviewRepository
from hearts.server.workers.bot_executor import BotExecutor

MAX_JOB_COUNT = 12
MAX_WAIT_SECONDS = 20  # then a request gets what there is, and asks again
BACKLOG_GAME_COUNT = 5
MAX_BACKLOG_LENGTH = 500

logger = logging.getLogger(__name__)

_decode_review = msgspec.json.Decoder(SeatReview).decode


@dataclass(eq=False)
class _Job:
    review: SeatReview = field(default_factory=lambda: SeatReview(verdicts=[]))
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    error: Exception | None = None

    def notify_waiters(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()


class ReviewService:
    """Owns the running reviews, and a backlog of players' deals that nobody has asked about."""

    def __init__(
        self,
        repository: ReviewRepository,
        history: HistoryRepository,
        bot_executor: BotExecutor,
        clock: Clock,
    ) -> None:
        self._repository = repository
        self._history = history
        self._bot_executor = bot_executor
        self._clock = clock
        self._jobs: dict[ReviewKey, _Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._backlog: dict[ReviewKey, PlayerId] = {}
        self._backlog_task: asyncio.Task[None] | None = None

    async def get_review(self, subject: ReviewSubject, seat: int, known_count: int) -> SeatReview:
        """Return the review of `seat`, once it is complete or has over `known_count` verdicts.

        It may have fewer after `MAX_WAIT_SECONDS`. Callers must not modify it.

        Raises:
            RateLimitError: The coach is too busy.
            StorageError: The review could not be read or saved.
        """
        key = ReviewKey(not isinstance(subject, PlayedDeal), subject.source_id, subject.index, seat)
        job = self._jobs.get(key)
        if job is None:
            if stored := await self._load_review(key):
                return stored
            job = self._jobs.get(key) or self._start_job(key, subject)
        with suppress(TimeoutError):
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                while not job.review.is_complete and len(job.review.verdicts) <= known_count:
                    if job.error:
                        raise job.error
                    await job.changed.wait()
        return job.review

    async def schedule_backlog(self, player_id: PlayerId) -> int:
        """Queue the unreviewed deals of the latest games of `player_id`, and return their count."""
        keys = await self._repository.list_unreviewed_deals(player_id, BACKLOG_GAME_COUNT)
        free_count = MAX_BACKLOG_LENGTH - len(self._backlog)
        self._backlog |= dict.fromkeys(keys[:free_count], player_id)
        if self._backlog and (self._backlog_task is None or self._backlog_task.done()):
            self._backlog_task = asyncio.create_task(self._run_backlog())
        return len(keys)

    async def close(self) -> None:
        """Cancel every review in progress. Each starts again when it is next needed."""
        tasks = [*self._tasks, *filter(None, [self._backlog_task])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _load_review(self, key: ReviewKey) -> SeatReview | None:
        data = await self._repository.load_review(key)
        return _decode_review(zlib.decompress(data)) if data else None

    def _start_job(self, key: ReviewKey, subject: ReviewSubject) -> _Job:
        if len(self._jobs) >= MAX_JOB_COUNT:
            raise RateLimitError("The coach is busy with other players. Try again in a moment.")
        job = self._jobs[key] = _Job()
        task = asyncio.create_task(self._run_job(job, key, subject))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return job

    async def _run_job(self, job: _Job, key: ReviewKey, subject: ReviewSubject) -> None:
        try:
            # Another job can have finished while this one's request was reading the database.
            job.review = await self._load_review(key) or await self._analyze(job, key, subject)
        except Exception as error:  # each waiting request raises it
            if not isinstance(error, HeartsError):
                logger.exception("The review %s failed.", key)
            job.error = error
        finally:
            del self._jobs[key]
            job.notify_waiters()

    async def _analyze(self, job: _Job, key: ReviewKey, subject: ReviewSubject) -> SeatReview:
        run_review = self._bot_executor.run_review
        verdicts = job.review.verdicts
        tasks = await run_review(lambda: analysis.list_verdict_tasks(subject, key.seat))
        # One decision at a time, so that concurrent reviews and puzzles take turns.
        for task in tasks.values():
            verdicts.append(await run_review(task))
            job.notify_waiters()
        deal = subject.deal
        par = (await run_review(lambda: coach.par(deal)))[key.seat] if deal else None
        review = SeatReview(verdicts=verdicts, par=par, is_complete=True)
        credit = None
        if isinstance(subject, PlayedDeal):
            credit = analysis.build_credit(subject, key.seat, verdicts, self._clock.get_time())
        await self._repository.save_review(key, zlib.compress(msgspec.json.encode(review)), credit)
        return review

    async def _run_backlog(self) -> None:
        """Review one deal at a time, and begin none while another review is running."""
        while self._backlog:
            if running := [task for task in self._tasks if not task.done()]:
                await asyncio.wait(running)
                continue
            key = next(iter(self._backlog))
            with suppress(HeartsError):  # a failed deal is queued again on the player's next visit
                await self._start_backlog_job(key, self._backlog.pop(key))

    async def _start_backlog_job(self, key: ReviewKey, player_id: PlayerId) -> None:
        game = await self._history.load_own_game(key.source_id, player_id)
        if game is None:
            return
        number = subjects.get_deal_number(game, key.deal_index)
        subject = await asyncio.to_thread(subjects.create_played_deal, game, number)
        if key not in self._jobs:
            self._start_job(key, subject)
