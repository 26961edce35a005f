"""One SQLite file, with reads in threads and writes that share each commit."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from hearts.server.errors import StartupError, StorageError
from hearts.server.storage import data_directory, migrations

BUSY_TIMEOUT_SECONDS = 0.5
BUSY_RETRY_SECONDS = 0.02
BATCH_DELAY_SECONDS = 0.004
READER_THREAD_COUNT = 4
# A larger file is checked while the server runs, so that start-up stays quick.
MAX_STARTUP_CHECK_BYTES = 128_000_000

type Operation[T] = Callable[[sqlite3.Connection], T]
type Parameters = Sequence[object] | Mapping[str, object]

logger = logging.getLogger(__name__)


class _PendingWrite(NamedTuple):
    operation: Operation[Any]
    future: asyncio.Future[Any]


def encode_json(value: Any) -> str:
    """Return `value` as the text of a JSON column."""
    return msgspec.json.encode(value).decode()


def connect_for_writing(path: Path) -> sqlite3.Connection:
    """Return an autocommit connection whose commits are durable and whose deletes overwrite."""
    connection = sqlite3.connect(path, autocommit=True, check_same_thread=False)
    # On macOS, only fullfsync flushes the drive's cache.
    for pragma in ("synchronous = FULL", "fullfsync = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


class Database:
    """The database in `directory`, migrated to the current schema and locked until `close`.

    Raises:
        StartupError: The directory or the file is unusable. The file is left as it was.
    """

    def __init__(
        self, directory: Path, on_progress: migrations.ProgressCallback = lambda *_: None
    ) -> None:
        self.path = directory / data_directory.DATABASE_FILE_NAME
        self.is_integrity_checked = True
        self._pending_writes: list[_PendingWrite] = []
        self._flush_task: asyncio.Task[None] | None = None
        self._write_lock = asyncio.Lock()
        self._is_failing = False
        self._reader = threading.local()
        with ExitStack() as resources:
            resources.enter_context(data_directory.lock_directory(directory))
            if self.path.exists():
                self._check_file()
            else:
                self.path.touch(data_directory.PRIVATE_FILE_MODE)
            try:
                self._connection = resources.enter_context(closing(connect_for_writing(self.path)))
                self._connection.execute("PRAGMA journal_mode = WAL")
                migrations.migrate_database(self._connection, on_progress)
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                self._connection.execute("PRAGMA busy_timeout = 0")
            except sqlite3.Error as error:
                raise StartupError(f"Cannot use {self.path}: {error}.") from error
            self._reader_connections = resources.enter_context(ExitStack())
            self._read_pool = resources.enter_context(
                ThreadPoolExecutor(READER_THREAD_COUNT, "read")
            )
            self._commit_pool = resources.enter_context(ThreadPoolExecutor(1, "commit"))
            self._resources = resources.pop_all()

    def close(self) -> None:
        """Wait for the threads, close the connections and release the directory's lock."""
        self._resources.close()

    async def read[T](self, query: Operation[T]) -> T:
        """Run `query` in a thread, on one snapshot. Raises `StorageError` if SQLite fails."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._read_pool, self._run_query, query)
        except sqlite3.Error as error:
            logger.error("Cannot read %s: %s", self.path, error)
            raise StorageError(f"The server cannot read its games: {error}.") from error

    async def write[T](self, operation: Operation[T]) -> T:
        """Run `operation` atomically, and return its result once it is on the disk.

        It runs on the event loop, so it must be quick. Whatever it raises is raised here.

        Raises:
            StorageError: SQLite failed, and nothing of `operation` was applied.
        """
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._pending_writes.append(_PendingWrite(operation, future))
        if self._flush_task is None or self._flush_task.done():
            self._flush_task = asyncio.create_task(self._flush_writes())
        return await future

    async def fetch_row(self, statement: str, parameters: Parameters = ()) -> Any:
        """Return the first row of the query `statement`, or None. Raises as `read` does."""
        return await self.read(
            lambda connection: connection.execute(statement, parameters).fetchone()
        )

    async def fetch_rows(self, statement: str, parameters: Parameters = ()) -> list[Any]:
        """Return every row of the query `statement`. Raises as `read` does."""
        return await self.read(
            lambda connection: connection.execute(statement, parameters).fetchall()
        )

    async def fetch_column(self, statement: str, parameters: Parameters = ()) -> list[Any]:
        """Return the values of `statement`, a query of one column. Raises as `read` does."""
        return [value for (value,) in await self.fetch_rows(statement, parameters)]

    async def execute(self, statement: str, parameters: Parameters = ()) -> None:
        """Write with the one `statement`. Raises as `write` does."""
        await self.write(lambda connection: connection.execute(statement, parameters))

    async def truncate_log(self) -> bool:
        """Empty the write-ahead log, which holds copies of deleted rows.

        Returns False if a long read, such as a backup, prevented that.
        """
        for _ in range(round(BUSY_TIMEOUT_SECONDS / BUSY_RETRY_SECONDS)):
            async with self._write_lock:
                with suppress(sqlite3.OperationalError):
                    (is_busy, *_) = await self._run_in_thread("PRAGMA wal_checkpoint(TRUNCATE)")
                    if not is_busy:
                        return True
            await asyncio.sleep(BUSY_RETRY_SECONDS)
        return False

    def _check_file(self) -> None:
        data_directory.check_writable(self.path)
        needs_migration = data_directory.check_format(self.path) < len(migrations.STEPS)
        is_small = self.path.stat().st_size <= MAX_STARTUP_CHECK_BYTES
        self.is_integrity_checked = needs_migration or is_small
        if self.is_integrity_checked:
            with data_directory.open_read_only(self.path) as connection:
                data_directory.check_integrity(connection, self.path)

    def _run_query[T](self, query: Operation[T]) -> T:
        if not hasattr(self._reader, "connection"):
            connection = sqlite3.connect(
                self.path, timeout=BUSY_TIMEOUT_SECONDS, autocommit=True, check_same_thread=False
            )
            self._reader.connection = self._reader_connections.enter_context(closing(connection))
        connection = self._reader.connection
        connection.execute("BEGIN")
        try:
            return query(connection)
        finally:
            if connection.in_transaction:
                connection.execute("ROLLBACK")

    async def _flush_writes(self) -> None:
        # Writes that arrive during one commit share the next, so busy tables share each fsync.
        while self._pending_writes:
            async with self._write_lock:
                batch = self._pending_writes
                self._pending_writes = []
                await self._write_batch(batch)
            if len(batch) > 1:
                await asyncio.sleep(BATCH_DELAY_SECONDS)

    async def _write_batch(self, batch: list[_PendingWrite]) -> None:
        try:
            await self._begin_transaction()
            # The statements only touch SQLite's cache. In a thread, each would wait for the GIL.
            results = [self._apply_write(write) for write in batch]
            await self._run_in_thread("COMMIT")
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):  # SQLite may have rolled back already
                self._connection.execute("ROLLBACK")
            for write in batch:
                self._fail_write(write, error)
            return
        for write, result in zip(batch, results, strict=True):
            if not write.future.done():
                self._is_failing = False
                write.future.set_result(result)

    def _apply_write(self, write: _PendingWrite) -> Any:
        connection = self._connection
        connection.execute("SAVEPOINT write")
        result = None
        try:
            result = write.operation(connection)
        except Exception as error:
            if not connection.in_transaction and isinstance(error, sqlite3.Error):
                raise  # SQLite has rolled back the whole batch
            connection.execute("ROLLBACK TO write")
            self._fail_write(write, error)
        connection.execute("RELEASE write")
        return result

    def _fail_write(self, write: _PendingWrite, error: Exception) -> None:
        if isinstance(error, sqlite3.Error):
            if not self._is_failing:
                logger.error("Cannot save to %s: %s", self.path, error)
            self._is_failing = True
            error = StorageError(f"The server could not save that ({error}). Try again shortly.")
        if not write.future.done():
            write.future.set_exception(error)

    async def _begin_transaction(self) -> None:
        for retries_left in reversed(range(round(BUSY_TIMEOUT_SECONDS / BUSY_RETRY_SECONDS))):
            try:
                self._connection.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not retries_left:
                    raise
                await asyncio.sleep(BUSY_RETRY_SECONDS)
            else:
                return

    def _run_in_thread(self, statement: str) -> asyncio.Future[Any]:
        return asyncio.get_running_loop().run_in_executor(
            self._commit_pool, lambda: self._connection.execute(statement).fetchone()
        )
