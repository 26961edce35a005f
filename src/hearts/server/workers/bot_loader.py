"""Loads the bots and the coach in the background, so that nothing waits while they compile.

Compiling holds the GIL and keeps about 170 MB for good, so a child process fills Numba's cache.
"""

import asyncio
import logging
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache

from numba.core import event

from hearts import bots, coach

COACH = "coach"
LOADING_NOTICE_DELAY_SECONDS = 2.0

logger = logging.getLogger(__name__)


class _CacheMissError(BaseException):
    """Not an `Exception`, which Numba would catch and report as a typing error."""


class _CacheMissDetector(event.Listener):  # type: ignore[misc]
    """Raises when the thread that created it is about to compile."""

    def __init__(self) -> None:
        self._thread = threading.current_thread()

    def on_start(self, _: object) -> None:
        if threading.current_thread() is self._thread:
            raise _CacheMissError

    def on_end(self, _: object) -> None:
        pass


def _warm_up(name: str) -> None:
    if name == COACH:
        coach.warm_up()
    else:
        bots.warm_up(name)


def _load(name: str) -> None:
    if name == COACH:
        start_loading(bots.LEVELS[-1]).result()
    try:
        with event.install_listener("numba:compile", _CacheMissDetector()):
            _warm_up(name)
    except _CacheMissError:
        # If the child fails, or cannot write the cache, this process compiles after all.
        command = [sys.executable, "-P", "-m", __name__, name]
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        _warm_up(name)


@cache
def start_loading(name: str) -> Future[None]:
    """Load the built-in level `name`, or `COACH`, once. The future completes even on failure."""
    future: Future[None] = Future()
    future.set_running_or_notify_cancel()  # so that no waiter can cancel it for the others

    def load() -> None:
        try:
            _load(name)
        except Exception:
            logger.exception("Cannot load %s.", name)
        finally:
            future.set_result(None)

    # Not in an executor, because Ctrl-C would have to wait for its threads.
    threading.Thread(target=load, name=f"load {name}", daemon=True).start()
    return future


def load_all() -> None:
    """Load every level and then the coach, one at a time, and return when all are loaded."""
    for name in (*bots.LEVELS, COACH):
        start_loading(name).result()


async def wait_until_loaded(name: str, on_delay: Callable[[], None]) -> None:
    """Wait for `start_loading(name)` without occupying a thread. Call `on_delay` if it is slow."""
    if not (future := start_loading(name)).done():
        notice = asyncio.get_running_loop().call_later(LOADING_NOTICE_DELAY_SECONDS, on_delay)
        try:
            await asyncio.wrap_future(future)
        finally:
            notice.cancel()


if __name__ == "__main__":
    _warm_up(sys.argv[1])
