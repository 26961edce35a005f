"""A clock that stands still until a test advances it."""

import asyncio
import threading
from dataclasses import dataclass
from datetime import datetime
from itertools import count

from hearts.server.clock import Clock

START_TIME = datetime(2030, 6, 15, 12).astimezone().timestamp()


@dataclass(eq=False)
class FakeTimer:
    time: float
    callback: object
    loop: asyncio.AbstractEventLoop
    is_cancelled: bool = False

    def cancel(self):
        self.is_cancelled = True

    def run_callback(self):
        if not self.is_cancelled:
            self.callback()


class FakeClock(Clock):
    """`advance` may be called from any thread."""

    def __init__(self):
        self._elapsed_seconds = 0.0
        self._readings = count()
        self._timers = []
        self._lock = threading.Lock()

    def get_time(self):
        # Each reading is a little later, so that stored times keep their order.
        return START_TIME + self._elapsed_seconds + next(self._readings) * 1e-5

    def get_monotonic_time(self):
        return self._elapsed_seconds

    def call_later(self, delay_seconds, callback):
        timer = FakeTimer(
            self._elapsed_seconds + delay_seconds, callback, asyncio.get_running_loop()
        )
        with self._lock:
            self._timers.append(timer)
        self.advance(0)
        return timer

    def advance(self, seconds):
        with self._lock:
            self._elapsed_seconds += seconds
            due_timers = [timer for timer in self._timers if timer.time <= self._elapsed_seconds]
            self._timers = [timer for timer in self._timers if timer not in due_timers]
        for timer in due_timers:
            if not timer.loop.is_closed():
                timer.loop.call_soon_threadsafe(timer.run_callback)
