"""A bot that is another program, which exchanges JSON lines. docs/protocol.md has the messages."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, Self, cast

from hearts.game.cards import Card, Cards, parse_cards
from hearts.game.errors import HeartsError
from hearts.game.view import View

PROTOCOL_VERSION = 1
DEFAULT_TIMEOUT_SECONDS = 10.0  # for one move
START_TIMEOUT_SECONDS = 60.0
COMPILE_TIMEOUT_SECONDS = 300.0
MAX_RESPONSE_BYTES = 65_536
_EXIT_TIMEOUT_SECONDS = 1.0
# A blocking wait is not interrupted by a signal that arrives just before it or in another thread.
# Python runs that signal's handler only when the wait returns, so each wait is at most this long.
SIGNAL_POLL_SECONDS = 0.25
# A Python bot's process sends this before a response that must wait for Numba to compile.
COMPILING_NOTICE = '{"compiling": true}'

type Command = Sequence[str] | str
type _Process = subprocess.Popen[bytes]

_running_processes: set[_Process] = set()


class ProgramError(HeartsError):
    """A program that could not start, exited, timed out or violated the protocol."""


class Program:
    """A child process that answers each line with one line. Any error closes it.

    `timeout` is in seconds, for each request. `hello_fields` are added to the first request.
    Raises `ProgramError` if `command` does not start and answer that request.
    """

    def __init__(
        self,
        command: Command,
        timeout: float = DEFAULT_TIMEOUT_SECONDS,
        hello_fields: dict[str, Any] | None = None,
    ) -> None:
        self.timeout = timeout
        try:
            # In its own session, the program can be killed together with its children.
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise ProgramError(f"The program could not be started: {error.strerror}.") from None
        _running_processes.add(self._process)
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._responses: SimpleQueue[bytes] = SimpleQueue()
        self._finalizer = weakref.finalize(self, _stop_process, self._process, self._requests)
        # Pipes have no timeout on Windows, so a thread blocks on them instead of the caller.
        arguments = self._process, self._requests, self._responses
        threading.Thread(target=_exchange_lines, args=arguments, daemon=True).start()
        hello = {"type": "hello", "protocol": PROTOCOL_VERSION, **(hello_fields or {})}
        version = self.send_request(hello, "protocol", max(timeout, START_TIMEOUT_SECONDS))
        if version != PROTOCOL_VERSION:
            self.close()
            raise ProgramError(
                f"The program uses protocol {version!r:.20}, not {PROTOCOL_VERSION}."
            )

    @property
    def is_open(self) -> bool:
        """Whether the program has been neither closed nor killed."""
        return self._finalizer.alive

    def send_request(
        self, request: dict[str, Any], response_key: str, timeout: float | None = None
    ) -> Any:
        """Send `request`, and return the value of `response_key` in the response.

        Raises `ProgramError`, and kills the program, unless a valid response comes in time.
        """
        if not self.is_open:
            raise ProgramError("The program has been closed.")
        try:
            self._requests.put(json.dumps(request).encode() + b"\n")
            line = self._receive_line(timeout or self.timeout)
            if line.strip() == COMPILING_NOTICE.encode():
                self._requests.put(b"")
                line = self._receive_line(COMPILE_TIMEOUT_SECONDS + self.timeout)
            return _parse_response(line, response_key)
        except BaseException:
            self.kill()
            raise

    def _wait_for_response(self, timeout: float) -> bytes:
        deadline = time.monotonic() + timeout
        while (remaining_seconds := deadline - time.monotonic()) > 0:
            with suppress(Empty):
                return self._responses.get(timeout=min(remaining_seconds, SIGNAL_POLL_SECONDS))
        raise ProgramError(f"The bot did not answer within {timeout:g} s.")

    def _receive_line(self, timeout: float) -> bytes:
        line = self._wait_for_response(timeout)
        if not line:
            with suppress(subprocess.TimeoutExpired):
                status = self._process.wait(_EXIT_TIMEOUT_SECONDS)
                raise ProgramError(f"The program exited with status {status}.")
            raise ProgramError("The program closed its standard output.")
        if len(line) > MAX_RESPONSE_BYTES:
            raise ProgramError(f"The response is longer than {MAX_RESPONSE_BYTES:,} bytes.")
        return line

    def close(self) -> None:
        """Close the program's input, which tells it to exit, and kill it if it does not."""
        self._finalizer()

    def kill(self) -> None:
        """Kill the program and its children."""
        if self.is_open:
            _kill_process_group(self._process)
            self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()


def kill_all_programs() -> None:
    """Kill every `Program` of this process. It takes no lock, so a signal handler can call it."""
    for process in _running_processes.copy():
        _kill_process_group(process)


def _kill_process_group(process: _Process) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _exchange_lines(
    process: _Process, requests: SimpleQueue[bytes | None], responses: SimpleQueue[bytes]
) -> None:
    """Write each of `requests` and read one line for it. At None, close the pipes."""
    stdin = cast(IO[bytes], process.stdin)
    stdout = cast(IO[bytes], process.stdout)
    with suppress(OSError), stdout, stdin:
        while (request := requests.get()) is not None:
            with suppress(OSError):  # The program has exited, but may have written the cause.
                stdin.write(request)
                stdin.flush()
            responses.put(stdout.readline(MAX_RESPONSE_BYTES + 1))


def _stop_process(process: _Process, requests: SimpleQueue[bytes | None]) -> None:
    requests.put(None)
    try:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_EXIT_TIMEOUT_SECONDS)
    finally:
        if process.returncode is None:
            _kill_process_group(process)
            process.wait()
        _running_processes.discard(process)


def _parse_response(line: bytes, response_key: str) -> Any:
    try:
        response = json.loads(line)
    except ValueError, RecursionError:
        response = None
    if isinstance(response, dict):
        if response.get("error"):
            raise ProgramError(f"The bot reported an error: {response['error']!s:.2000}")
        if response.get(response_key) is not None:
            return response[response_key]
    raise ProgramError(
        f"The program answered {line.decode(errors='replace').strip()!r:.80}. Expected one line of "
        f'JSON with the key "{response_key}"; any other output belongs on standard error.'
    )


class ExternalBot:
    """A seat played by `program`. Each request is complete, so seats can share a program."""

    def __init__(self, program: Program, seed: int = 0) -> None:
        self.program = program
        self.seed = seed

    def choose_pass(self, view: View) -> Cards:
        """Return the program's pass. Raises `ProgramError` or `InvalidCard`."""
        request = {"type": "pass", **self.encode_view(view)}
        return parse_cards(self.program.send_request(request, "cards"))

    def choose_card(self, view: View) -> Card:
        """Return the program's card. Raises `ProgramError` or `InvalidCard`."""
        request = {"type": "play", **self.encode_view(view)}
        return Card(self.program.send_request(request, "card"))

    def encode_view(self, view: View) -> dict[str, Any]:
        """Return the fields of a request that describe `view`."""
        plays = [{"seat": seat, "card": str(card)} for seat, card in view.plays]
        legal_cards = view.hand if view.phase == "passing" else view.legal_cards()
        return {
            "seed": self.seed,
            "rules": view.rules.to_dict(),
            "seat": view.seat,
            "dealer": view.dealer,
            "number": view.number,
            "totals": view.totals,
            "passing": view.passing,
            "hand": view.hand.to_strings(),
            "legal": legal_cards.to_strings(),
            "passed": view.passed.to_strings(),
            "received": view.received.to_strings(),
            "plays": plays,
            "trick": plays[len(plays) - len(view.trick) :],
            "points": view.points,
            "hearts_broken": view.hearts_broken,
        }
