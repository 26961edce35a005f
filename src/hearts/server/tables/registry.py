"""Creates tables, loads them into memory while they are in use, and evicts them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from hearts.server.clock import Clock, TimerHandle
from hearts.server.config import Limits
from hearts.server.errors import NotFoundError, RateLimitError
from hearts.server.models import DeviceId, TableRecord
from hearts.server.storage.table_repository import StoredTable, TableChange, TableRepository
from hearts.server.tables import maintenance, results
from hearts.server.tables.autoplay import Autoplay
from hearts.server.tables.connections import TABLE_NOT_FOUND_MESSAGE
from hearts.server.tables.game_session import GameSession
from hearts.server.tables.kinds import get_table_kind
from hearts.server.tables.model import Context, Handler, create_model
from hearts.server.tables.table import Table, TableEnvironment
from hearts.server.workers.bot_executor import BotExecutor


@dataclass(slots=True, eq=False)
class _CacheEntry:
    table: Table
    autoplay: Autoplay
    user_count: int = 0
    eviction_timer: TimerHandle | None = None


class TableRegistry:
    """Holds at most one `Table` for each stored table."""

    def __init__(
        self, repository: TableRepository, bot_executor: BotExecutor, limits: Limits, clock: Clock
    ) -> None:
        self._repository = repository
        self._bot_executor = bot_executor
        self._limits = limits
        self._clock = clock
        self._entries: dict[str, _CacheEntry] = {}
        # Held while a table is being created, loaded or evicted.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._eviction_tasks: set[asyncio.Task[None]] = set()

    @property
    def loaded_count(self) -> int:
        """How many tables are in memory."""
        return len(self._entries)

    def create_context(self) -> Context:
        """Return the context for a handler that runs now."""
        clock = self._clock
        return Context(
            clock.get_monotonic_time(), clock.get_time(), self._limits, self._bot_executor.levels
        )

    async def create_table(self, record: TableRecord) -> None:
        """Store `record` as a new table, unless a table has its id.

        A solo table replaces its player's untouched solo tables of the same kind.

        Raises:
            RateLimitError: The host has too many unfinished games.
            StorageError: The table could not be saved.
        """
        open_tables = await self._repository.list_open_tables(record.host_id)
        unfinished_count = sum(table.progress.phase != "over" for table in open_tables)
        is_managed = get_table_kind(record).is_managed
        if unfinished_count >= self._limits.open_tables_per_player and not is_managed:
            raise RateLimitError(f"You have {unfinished_count} open games. Finish or leave one.")
        async with self._get_lock(record.id):
            if await self._repository.find_table_id(table_id=record.id):
                return
            progress = results.get_progress(create_model(record, None, 0))
            change = TableChange(None, StoredTable(record, None), progress, self._clock.get_time())
            await self._repository.save_change(change)
        for other in open_tables:
            is_similar = record.solo and other.record.solo and other.record.kind == record.kind
            if is_similar and other.progress.phase == "playing" and not other.progress.has_play:
                await self.execute_if_exists(other.record.id, maintenance.close_if_untouched)

    @asynccontextmanager
    async def acquire_table(self, table_id: str) -> AsyncIterator[Table]:
        """Keep the table `table_id` in memory during the block, and for a short while after it.

        Raises:
            NotFoundError: There is no such table.
            RateLimitError: Too many tables are in memory.
        """
        async with self._get_lock(table_id):
            entry = self._entries.get(table_id) or await self._load_table(table_id)
            entry.user_count += 1
        if entry.eviction_timer:
            entry.eviction_timer.cancel()
        try:
            yield entry.table
        finally:
            entry.user_count -= 1
            if not entry.user_count and not entry.table.is_closed:
                start_eviction = partial(self._start_eviction, table_id)
                entry.eviction_timer = self._clock.call_later(
                    self._limits.eviction_seconds, start_eviction
                )

    async def execute_if_exists(self, table_id: str, handler: Handler) -> None:
        """Apply `handler` to the table `table_id`, without leaving it in memory for that alone."""
        was_loaded = table_id in self._entries
        with suppress(NotFoundError):
            async with self.acquire_table(table_id) as table:
                await table.execute(handler)
        if not was_loaded:
            await self._evict_if_unused(table_id)

    async def reconnect_devices(self, device_ids: set[DeviceId]) -> None:
        """Make every client of `device_ids` reconnect."""
        table_ids = [
            table_id
            for table_id, entry in self._entries.items()
            if any(client.device_id in device_ids for client in entry.table.model.presence.clients)
        ]
        for table_id in table_ids:
            await self.execute_if_exists(
                table_id, partial(maintenance.reconnect_devices, device_ids)
            )

    async def purge_expired_tables(self) -> None:
        """Close the tables whose lifetime has ended. Their finished deals stay in the history."""
        for table_id in await self._repository.list_expired_table_ids(self._clock.get_time()):
            await self.execute_if_exists(table_id, maintenance.close_expired)

    async def close(self) -> None:
        """Wait for the writes in progress, and evict every table."""
        for table_id, entry in list(self._entries.items()):
            await entry.table.close()
            self._remove_entry(table_id, entry)

    def _get_lock(self, table_id: str) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _load_table(self, table_id: str) -> _CacheEntry:
        stored = await self._repository.load_table(table_id)
        if stored is None:
            raise NotFoundError(TABLE_NOT_FOUND_MESSAGE)
        if len(self._entries) >= self._limits.tables:
            raise RateLimitError("The server is full. Try again in a few minutes.")
        game = GameSession.from_record(stored.game) if stored.game else None
        model = create_model(stored.record, game, self._clock.get_monotonic_time())
        table = Table(model, TableEnvironment(self._repository, self.create_context))
        entry = _CacheEntry(table, Autoplay(table, self._bot_executor, self._clock))
        table.on_change = partial(self._handle_change, table_id, entry)
        self._entries[table_id] = entry
        return entry

    def _handle_change(self, table_id: str, entry: _CacheEntry) -> None:
        if entry.table.is_closed:
            self._remove_entry(table_id, entry)
        else:
            entry.autoplay.schedule_action()

    def _start_eviction(self, table_id: str) -> None:
        task = asyncio.create_task(self._evict_if_unused(table_id))
        self._eviction_tasks.add(task)
        task.add_done_callback(self._eviction_tasks.discard)

    async def _evict_if_unused(self, table_id: str) -> None:
        async with self._get_lock(table_id):
            entry = self._entries.get(table_id)
            if entry and not entry.user_count:
                await entry.table.close()
                self._remove_entry(table_id, entry)

    def _remove_entry(self, table_id: str, entry: _CacheEntry) -> None:
        if self._entries.get(table_id) is entry:
            del self._entries[table_id]
        if entry.eviction_timer:
            entry.eviction_timer.cancel()
        entry.autoplay.stop()
        # The callback closes a reference cycle, which would wait for a full garbage collection.
        entry.table.on_change = None
