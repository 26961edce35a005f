"""The arena's default executors, which leave no process behind however the arena ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from types import FrameType
from typing import Any, NoReturn

from hearts.bots.external import kill_all_programs

type SignalHandler = Callable[[int, FrameType | None], object]

TERMINATION_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class InlineExecutor(Executor):
    """Runs each task in the calling thread, inside `submit`."""

    def submit[T](self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        """Call `function`, and return its result as a finished future."""
        future: Future[T] = Future()
        future.set_result(function(*args, **kwargs))
        return future


@contextmanager
def handle_termination(handler: SignalHandler) -> Iterator[None]:
    """Call `handler` for SIGTERM and SIGHUP within the block, unless they have a handler."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    numbers = [
        number
        for number in TERMINATION_SIGNALS
        if is_main_thread and signal.getsignal(number) == signal.SIG_DFL
    ]
    for number in numbers:
        signal.signal(number, handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def terminate_with_programs(number: int, _frame: FrameType | None) -> None:
    """Kill this process's bot programs, and then take the default action for signal `number`."""
    kill_all_programs()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


@contextmanager
def create_executor(worker_count: int) -> Iterator[Executor]:
    """Yield an executor with `worker_count` processes, or for 1 an `InlineExecutor`."""
    if worker_count == 1:
        yield InlineExecutor()
        return
    context = multiprocessing.get_context("spawn")
    # Workers exit at end of file on this pipe, which also comes if this process is killed.
    reader, writer = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(worker_count, context, _initialize_worker, (reader,))
    try:
        yield executor
    finally:
        writer.close()
        executor.shutdown(cancel_futures=True)
        reader.close()


def _initialize_worker(shutdown_pipe: Connection) -> None:
    def exit_at_shutdown() -> NoReturn:
        wait([shutdown_pipe])
        _exit_worker()

    # Ctrl-C reaches every process of the terminal, and only the main one acts on it.
    signal.signal(signal.SIGINT, lambda *_signal: None)
    for number in TERMINATION_SIGNALS:
        signal.signal(number, lambda *_signal: _exit_worker())
    threading.Thread(target=exit_at_shutdown, daemon=True).start()


def _exit_worker() -> NoReturn:
    kill_all_programs()
    os._exit(0)
