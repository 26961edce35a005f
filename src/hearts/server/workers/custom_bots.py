"""The bots that the server's operator adds with --bot."""

import asyncio
import logging
import secrets
import time
from concurrent.futures import ThreadPoolExecutor

from hearts import Cards, HeartsError, View
from hearts.server.errors import StartupError
from hearts.server.workers.moves import ask_for_move
from hearts.sim.bot_factory import BotPool, resolve_entrant

MOVE_TIMEOUT_SECONDS = 5.0
# After a timeout the bot is skipped for this long, or each of its moves would stall the table.
SUSPENSION_SECONDS = 60.0
MAX_PROCESS_COUNT = 4
SEED_BIT_COUNT = 31

logger = logging.getLogger(__name__)


class CustomBot:
    """The bot `spec`, as the arena takes it, offered as the level `name`.

    Raises:
        StartupError: `spec` is invalid, or its program does not start.
    """

    def __init__(self, name: str, spec: str) -> None:
        self.name = name
        self._resume_time = 0.0
        try:
            self._pool = BotPool(resolve_entrant(spec), MOVE_TIMEOUT_SECONDS)
            with self._pool.acquire_factory() as create_bot:
                create_bot(0)
        except HeartsError as error:
            raise StartupError(f"--bot {name}: {error}") from error
        self._threads = ThreadPoolExecutor(MAX_PROCESS_COUNT, f"bot {name}")

    async def choose_move(self, view: View) -> Cards | None:
        """Return the bot's legal move, or None if it fails. The cause is logged."""
        return await asyncio.wrap_future(self._threads.submit(self._compute_move, view))

    def close(self) -> None:
        """Stop the bot's processes."""
        self._threads.shutdown(cancel_futures=True)
        self._pool.close()

    def _compute_move(self, view: View) -> Cards | None:
        start_time = time.monotonic()
        if start_time < self._resume_time:
            return None
        try:
            with self._pool.acquire_factory() as create_bot:
                return ask_for_move(create_bot(secrets.randbits(SEED_BIT_COUNT)), view)
        except Exception as error:  # noqa: BLE001 - the operator's code may raise anything
            logger.error("The bot %s failed: %s", self.name, error)
        if time.monotonic() - start_time >= MOVE_TIMEOUT_SECONDS:
            self._resume_time = time.monotonic() + SUSPENSION_SECONDS
        return None
