"""The server's source of time, which tests replace."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class TimerHandle(Protocol):
    """A scheduled callback."""

    def cancel(self) -> None:
        """Prevent the callback from running."""


class Clock:
    """Real time."""

    def get_time(self) -> float:
        """Return the Unix time, for stored values."""
        return time.time()

    def get_monotonic_time(self) -> float:
        """Return seconds from an arbitrary origin, for timeouts."""
        return time.monotonic()

    def call_later(self, delay_seconds: float, callback: Callable[[], object]) -> TimerHandle:
        """Run `callback` on the running event loop after `delay_seconds`."""
        return asyncio.get_running_loop().call_later(delay_seconds, callback)
