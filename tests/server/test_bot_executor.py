"""Load shedding, and the timeout of a search."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import closing

import pytest

from hearts import Deal
from hearts.server.errors import RateLimitError
from hearts.server.workers import bot_executor, bot_loader
from tests.server.harness import wait_until

VIEW = Deal.shuffled(1).view(0)


@pytest.fixture
def executor(monkeypatch):
    """Has one search thread, and waits for no bot to load."""
    loaded = Future()
    loaded.set_result(None)
    monkeypatch.setattr(bot_loader, "start_loading", lambda _: loaded)
    monkeypatch.setattr(bot_executor.os, "process_cpu_count", lambda: 2)
    with closing(bot_executor.BotExecutor()) as running:
        yield running


def record_efforts(monkeypatch, search_may_end):
    efforts = []

    def compute_move(level, view, effort):
        efforts.append(effort)
        if effort:
            search_may_end.wait(60)
        return view.hand[:3]

    monkeypatch.setattr(bot_executor, "_compute_move", compute_move)
    return efforts


def test_searches_get_less_effort_as_their_queue_grows(executor, monkeypatch):
    search_may_end = threading.Event()
    efforts = record_efforts(monkeypatch, search_may_end)
    monkeypatch.setattr(bot_executor, "SEARCH_TIMEOUT_SECONDS", 60)

    async def choose_moves():
        moves = [asyncio.create_task(executor.choose_move("master", VIEW, print)) for _ in range(5)]
        await moves[-1]
        search_may_end.set()
        await asyncio.gather(*moves)

    asyncio.run(choose_moves())
    assert sorted(efforts, reverse=True) == [*bot_executor.SEARCH_EFFORTS, 0]


def test_a_search_that_times_out_is_replaced_and_still_counts_as_load(executor, monkeypatch):
    search_may_end = threading.Event()
    efforts = record_efforts(monkeypatch, search_may_end)

    async def choose_moves():
        move = asyncio.create_task(executor.choose_move("master", VIEW, print))
        await asyncio.sleep(0)
        # Blocking the loop holds the timeout back until the search has begun.
        wait_until(lambda: efforts)
        assert await move == VIEW.hand[:3]
        monkeypatch.setattr(bot_executor, "SEARCH_TIMEOUT_SECONDS", 60)
        asyncio.get_running_loop().call_soon(search_may_end.set)
        await executor.choose_move("master", VIEW, print)

    asyncio.run(choose_moves())
    assert efforts == [bot_executor.SEARCH_EFFORTS[0], 0, bot_executor.SEARCH_EFFORTS[1]]


def test_the_coach_rejects_work_past_its_queue_limit(executor):
    job_may_end = threading.Event()

    async def run_reviews():
        job_count = bot_executor.MAX_COACH_JOBS_PER_THREAD
        jobs = [
            asyncio.create_task(executor.run_review(job_may_end.wait)) for _ in range(job_count)
        ]
        await asyncio.sleep(0)
        try:
            with pytest.raises(RateLimitError, match="coach is busy"):
                await executor.run_review(int)
            assert await executor.run_hint(int, print) == 0
        finally:
            job_may_end.set()
        await asyncio.gather(*jobs)

    asyncio.run(run_reviews())
