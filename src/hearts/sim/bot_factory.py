"""From a bot specification, as the arena takes it, to bot instances."""

import math
import random
import shlex
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Self

import cloudpickle  # type: ignore[import-untyped]

from hearts import bots
from hearts.bots.base import Bot
from hearts.bots.external import (
    DEFAULT_TIMEOUT_SECONDS,
    Command,
    ExternalBot,
    Program,
    ProgramError,
)
from hearts.game.cards import Card, CardLike
from hearts.game.errors import HeartsError
from hearts.game.seeds import Seed, normalize_seed
from hearts.game.view import View
from hearts.sim.bot_worker import (
    BotSource,
    WorkerBot,
    instantiate_bot,
    is_bot_instance,
    start_worker,
)

type BotSpec = str | BotSource
type BotFactory = Callable[[int], Bot]  # takes a seed

EXEC_PREFIX = "exec:"


class RandomBot:
    """Makes any legal move with equal probability: the baseline for other bots."""

    def __init__(self, seed: Seed | None = None) -> None:
        self._rng = random.Random(normalize_seed(seed))

    def choose_pass(self, view: View) -> list[Card]:
        """Return random cards to pass."""
        return self._rng.sample(view.hand, view.rules.pass_size)

    def choose_card(self, view: View) -> Card:
        """Return a random legal card."""
        return self._rng.choice(view.legal_cards())


@dataclass(frozen=True)
class Entrant:
    """A validated `BotSpec`. Exactly one of the fields after `name` is set."""

    name: str
    builtin_factory: BotFactory | None = None  # runs in this process, with no timeout
    command: Command | None = None  # a program in any language
    worker_source: str | bytes | None = None  # a Python bot, for `start_worker`
    unpicklable_source: BotSource | None = None  # runs on a thread of this process


def resolve_entrant(spec: BotSpec) -> Entrant:
    """Validate `spec`, and compile it if it is a level. No program is started.

    `spec` is a level such as "master@0.5", "random", "module:Class", "file.py:Class",
    "exec:COMMAND", a bot, or a class or function that creates one. Raises `HeartsError` otherwise.
    """
    if isinstance(spec, str):
        if spec.startswith(EXEC_PREFIX):
            return Entrant(spec, command=_parse_command(spec))
        if ":" in spec:
            return Entrant(spec, worker_source=spec)
        return Entrant(spec, builtin_factory=_create_builtin_factory(spec))
    check_bot_source(spec)
    named = spec.func if isinstance(spec, partial) else spec
    name = getattr(named, "__name__", type(named).__name__)
    if named in (RandomBot, bots.Expert, bots.Master, bots.create):
        return Entrant(name, builtin_factory=partial(instantiate_bot, spec))
    try:
        return Entrant(name, worker_source=cloudpickle.dumps(spec))
    except Exception:  # noqa: BLE001 - pickling runs a user's code
        return Entrant(name, unpicklable_source=spec)


def check_bot_source(source: object) -> None:
    """Raise `HeartsError` unless `source` is a bot, or a callable that could create one."""
    if not callable(source) and not is_bot_instance(source):
        raise HeartsError(
            "A bot must be a name, an object with choose_pass and choose_card, or a class or "
            f"function that creates one, got {source!r:.40}."
        )


def _parse_command(spec: str) -> Command:
    line = spec.removeprefix(EXEC_PREFIX).strip()
    with suppress(ValueError):
        if line:
            return line if sys.platform == "win32" else tuple(shlex.split(line))
    raise HeartsError(f'{spec!r:.60} is not a command. Write one as "{EXEC_PREFIX}node bot.js".')


def _create_builtin_factory(spec: str) -> BotFactory:
    level, separator, effort_text = spec.strip().lower().partition("@")
    if level == "random" and not separator:
        return RandomBot
    if level not in bots.LEVELS:
        raise HeartsError(
            f"There is no bot {spec!r:.60}. Give a level ({', '.join(bots.LEVELS)}), "
            f"random, module:Class or {EXEC_PREFIX}COMMAND."
        )
    if separator and level != "master":
        raise HeartsError(f"Only master searches, so {level} takes no effort after it.")
    effort = math.nan if separator else 1.0
    with suppress(ValueError):
        effort = float(effort_text)
    if not 0 <= effort < math.inf:
        raise HeartsError(f"The effort in {spec!r:.60} must be a number, as in {level}@0.5.")
    bots.warm_up(level)
    return partial(bots.create, level, effort=effort)


class BotPool:
    """Creates the bots of `entrant`, and keeps its processes between uses. It is thread-safe.

    `timeout` is the limit for one move, in seconds. A process that fails is replaced on next use.
    """

    def __init__(self, entrant: Entrant, timeout: float = DEFAULT_TIMEOUT_SECONDS) -> None:
        self._entrant = entrant
        self._timeout = timeout
        self._idle_programs: list[Program] = []

    @contextmanager
    def acquire_factory(self) -> Iterator[BotFactory]:
        """Yield a function from a seed to a bot. The bots are valid until the block ends.

        Raises `ProgramError` if the entrant's process cannot start.
        """
        entrant = self._entrant
        if entrant.builtin_factory:
            yield entrant.builtin_factory
            return
        if entrant.unpicklable_source is not None:
            yield partial(_ThreadBot, entrant.unpicklable_source, self._timeout)
            return
        try:
            program = self._idle_programs.pop()
        except IndexError:
            program = self._start_program()
        try:
            yield partial(ExternalBot if entrant.command else WorkerBot, program)
        finally:
            if program.is_open:
                self._idle_programs.append(program)

    def _start_program(self) -> Program:
        if self._entrant.command:
            return Program(self._entrant.command, self._timeout)
        assert self._entrant.worker_source
        return start_worker(self._entrant.worker_source, self._timeout)

    def close(self) -> None:
        """Stop the idle processes."""
        with suppress(IndexError):
            while True:
                self._idle_programs.pop().close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


class _ThreadBot:
    """Applies `timeout` to a bot that cannot leave this process. A hung thread is abandoned."""

    def __init__(self, source: BotSource, timeout: float, seed: int) -> None:
        self._timeout = timeout
        self._bot = self._call_with_timeout(partial(instantiate_bot, source, seed))

    def choose_pass(self, view: View) -> Sequence[CardLike] | str:
        return self._call_with_timeout(partial(self._bot.choose_pass, view))

    def choose_card(self, view: View) -> CardLike:
        return self._call_with_timeout(partial(self._bot.choose_card, view))

    def _call_with_timeout[T](self, function: Callable[[], T]) -> T:
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(function())
            except Exception as error:  # noqa: BLE001 - raised again in the caller's thread
                future.set_exception(error)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        thread.join(self._timeout)
        if not future.done():
            raise ProgramError(f"The bot did not answer within {self._timeout:g} s.")
        return future.result()
