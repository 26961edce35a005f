"""The long-lived objects of one server, which its routes share."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from hearts.server.clock import Clock
from hearts.server.clubs.service import ClubService
from hearts.server.config import Limits
from hearts.server.errors import ApiError
from hearts.server.evenings.service import EveningService
from hearts.server.features import STORAGE_HOOKS
from hearts.server.learning import LearningServices
from hearts.server.players.service import PlayerService
from hearts.server.rate_limit import RateLimiters
from hearts.server.storage.database import Database
from hearts.server.storage.history_repository import HistoryRepository
from hearts.server.storage.player_repository import PlayerRepository
from hearts.server.storage.rating_repository import RatingRepository
from hearts.server.storage.score_sheet_repository import ScoreSheetRepository
from hearts.server.storage.share_repository import ShareRepository
from hearts.server.storage.table_repository import TableRepository
from hearts.server.tables.registry import TableRegistry
from hearts.server.transport.addresses import ServerAddress
from hearts.server.transport.static_assets import StaticAssets
from hearts.server.workers.bot_executor import BotExecutor, ExtraBot

PURGE_INTERVAL_SECONDS = 3600

logger = logging.getLogger(__name__)


class Services:
    """Builds each service from its dependencies. No service refers back to this object."""

    def __init__(
        self,
        database: Database,
        address: ServerAddress,
        limits: Limits,
        clock: Clock,
        extra_bots: Sequence[ExtraBot] = (),
    ) -> None:
        self.database = database
        self.address = address
        self.limits = limits
        self.clock = clock
        self.assets = StaticAssets()
        self.rate_limiters = RateLimiters(limits, clock)
        self.bot_executor = BotExecutor(extra_bots)
        self.tables = TableRepository(database, STORAGE_HOOKS)
        self.players = PlayerRepository(database, STORAGE_HOOKS)
        self.history = HistoryRepository(database)
        self.shares = ShareRepository(database)
        self.score_sheets = ScoreSheetRepository(database, STORAGE_HOOKS)
        self.ratings = RatingRepository(database)
        self.learning = LearningServices(database, self.history, self.bot_executor, clock)
        self.registry = TableRegistry(self.tables, self.bot_executor, limits, clock)
        self.player_service = PlayerService(
            self.players, self.tables, self.history, self.registry, limits, clock
        )
        self.clubs = ClubService(database, self.registry, clock)
        self.evenings = EveningService(database, self.registry, clock)
        self.player_service.merge_listeners.append(self.evenings.reconcile_player)

    @asynccontextmanager
    async def run(self) -> AsyncIterator[None]:
        """Run the periodic purge during the block, and stop every service after it."""
        purge_task = asyncio.create_task(self._purge_periodically())
        try:
            yield
        finally:
            await self.registry.close()
            await self.learning.reviews.close()
            purge_task.cancel()
            self.bot_executor.close()

    async def purge_expired_data(self) -> None:
        """Delete whatever has outlived its lifetime."""
        await self.evenings.end_abandoned_rounds()
        await self.registry.purge_expired_tables()
        now = self.clock.get_time()

        def run_hooks(connection: sqlite3.Connection) -> None:
            for hooks in STORAGE_HOOKS:
                hooks.on_purge(connection, now)

        await self.database.write(run_hooks)
        self.player_service.clear_cache()
        await self.database.truncate_log()

    async def _purge_periodically(self) -> None:
        while True:
            try:
                await self.players.save_server_url(self.address.get_preferred_url())
                await self.purge_expired_data()
            except ApiError as error:
                logger.warning("The purge is postponed: %s", error)
            except Exception:
                logger.exception("The purge failed, and will be retried.")
            await asyncio.sleep(PURGE_INTERVAL_SECONDS)
