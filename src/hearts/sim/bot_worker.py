"""Runs a user's Python bot in its own process, where a hang or a crash can be survived.

It uses the external protocol, except that the first request carries the bot's import path or its
pickle, and later ones carry the pickled `View`.
"""

import base64
import importlib
import inspect
import json
import os
import pickle
import random
import runpy
import signal
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any, cast

import numpy as np
from numba.core import event

from hearts.bots.base import Bot
from hearts.bots.external import COMPILING_NOTICE, PROTOCOL_VERSION, ExternalBot, Program
from hearts.game.cards import Card, parse_cards
from hearts.game.errors import HeartsError
from hearts.game.kernel.position import MAX_SEAT_COUNT
from hearts.game.view import View

type BotSource = Bot | Callable[..., Bot]  # an instance, or a class or function that creates one

_PARENT_POLL_SECONDS = 0.5
_MAX_FRAME_COUNT = 5


class WorkerBot(ExternalBot):
    """A seat played by a program that `start_worker` started."""

    def encode_view(self, view: View) -> dict[str, Any]:
        """Return the fields of a request that describe `view`."""
        return {"seed": self.seed, "view": base64.b64encode(pickle.dumps(view)).decode()}


def start_worker(source: str | bytes, timeout: float) -> Program:
    """Start a process for `source`: "module:Class", "file.py:Class" or a pickled `BotSource`.

    Raises `ProgramError` if the bot cannot be loaded.
    """
    if isinstance(source, str):
        hello_fields = {"import_path": source}
    else:
        hello_fields = {"pickle": base64.b64encode(source).decode()}
    return Program([sys.executable, "-P", "-m", __name__, *sys.path], timeout, hello_fields)


def is_bot_instance(source: object) -> bool:
    """Return whether `source` is a bot, as opposed to a class or function that creates one."""
    return hasattr(source, "choose_card") and not isinstance(source, type)


def instantiate_bot(source: BotSource, seed: int) -> Bot:
    """Return `source` if it is an instance, or else call it, with `seed` if it takes one."""
    if is_bot_instance(source):
        return cast(Bot, source)
    create = cast(Callable[..., Bot], source)
    return create(seed=seed) if "seed" in inspect.signature(create).parameters else create()


def describe_error(error: Exception) -> str:
    """Return the message of `error`, and the lines of the bot's own code that led to it."""
    library_paths = (str(Path(__file__).parents[1]), "<frozen", sysconfig.get_path("stdlib"))
    frames = traceback.extract_tb(error.__traceback__)
    bot_frames = [frame for frame in frames if not frame.filename.startswith(library_paths)]
    cause = str(error) if isinstance(error, HeartsError) else f"{type(error).__name__}: {error}"
    return f"{cause}\n{''.join(traceback.format_list(bot_frames[-_MAX_FRAME_COUNT:]))}".rstrip()


def _load_source(hello: dict[str, Any]) -> BotSource:
    if "pickle" in hello:
        return cast(BotSource, pickle.loads(base64.b64decode(hello["pickle"])))
    module, _, name = hello["import_path"].rpartition(":")
    if module.endswith(".py"):
        if not Path(module).is_file():
            raise HeartsError(f"There is no file {module}.")
        sys.path.insert(0, str(Path(module).parent))
        namespace = runpy.run_path(module)
    else:
        namespace = vars(importlib.import_module(module))
    source = namespace.get(name)
    if not callable(source) and not is_bot_instance(source):
        raise HeartsError(f"{module} has no class or bot {name}.")
    return cast(BotSource, source)


def _create_seeded_bot(source: BotSource, seed: int) -> Bot:
    # A bot that uses the global generators is then as repeatable as one that takes a seed.
    random.seed(seed)
    np.random.seed(seed % (1 << 32))
    return instantiate_bot(source, seed)


class _RequestHandler:
    _get_bot: Callable[[int], Bot]

    def handle_request(self, request: dict[str, Any]) -> dict[str, Any]:
        if request["type"] == "hello":
            # Each seat has its own seed, and so its own bot.
            create_bot = partial(_create_seeded_bot, _load_source(request))
            create_bot(0)  # Slow imports then count towards the start, not towards the first move.
            self._get_bot = lru_cache(MAX_SEAT_COUNT)(create_bot)
            return {"protocol": PROTOCOL_VERSION}
        bot = self._get_bot(request["seed"])
        view = pickle.loads(base64.b64decode(request["view"]))
        if request["type"] == "pass":
            return {"cards": parse_cards(bot.choose_pass(view)).to_strings()}
        return {"card": str(Card(bot.choose_card(view)))}


class _CompileNotifier(event.Listener):  # type: ignore[misc]
    """Writes `COMPILING_NOTICE` to `responses` when Numba first starts to compile."""

    def __init__(self, responses: IO[str]) -> None:
        self._responses = responses
        self._has_notified = False

    def on_start(self, _event: object) -> None:
        if not self._has_notified:
            self._has_notified = True
            print(COMPILING_NOTICE, file=self._responses, flush=True)

    def on_end(self, _event: object) -> None:
        """The response that follows ends the wait."""


def _exit_with_parent(parent_pid: int) -> None:
    """Kill this process group when the parent dies, since a hung bot never reads end of file."""
    while os.getppid() == parent_pid:
        time.sleep(_PARENT_POLL_SECONDS)
    os.killpg(os.getpid(), signal.SIGKILL)


def main(*import_paths: str) -> None:
    """Answer requests on standard input until it closes."""
    sys.path[:] = [str(Path.cwd()), *import_paths]
    threading.Thread(target=_exit_with_parent, args=[os.getppid()], daemon=True).start()
    # The protocol takes over the real output, so that the bot is free to print.
    responses = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    handler = _RequestHandler()
    for line in sys.stdin:
        try:
            with event.install_listener("numba:compile", _CompileNotifier(responses)):
                response = handler.handle_request(json.loads(line))
        except Exception as error:  # noqa: BLE001 - a user's code can raise anything
            response = {"error": describe_error(error)}
        print(json.dumps(response), file=responses, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
