"""The data directory: its lock, and checks that never write to the database in it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from hearts.server.errors import StartupError
from hearts.server.storage import migrations

DATABASE_FILE_NAME = "hearts.sqlite3"
LOCK_FILE_NAME = "server.lock"
PRIVATE_FILE_MODE = 0o600
PRIVATE_DIRECTORY_MODE = 0o700
_DAMAGE_ERROR_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class DamagedDatabaseError(StartupError):
    """The file at `path` fails an integrity check, as `cause` describes."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            f"{path} is damaged ({cause}). Put a backup in its place with "
            f"“hearts restore FILE --data {path.parent}”, or move it away to start afresh."
        )
        self.cause = cause


class DirectoryInUseError(StartupError):
    """A running server holds the data directory's lock."""


@contextmanager
def lock_directory(directory: Path) -> Iterator[None]:
    """Create `directory` if needed, and hold its lock during the block.

    Raises:
        DirectoryInUseError: Another process holds the lock.
        StartupError: The directory cannot be created or written.
    """
    with ExitStack() as resources:
        try:
            directory.mkdir(mode=PRIVATE_DIRECTORY_MODE, parents=True, exist_ok=True)
            lock = FileLock(directory / LOCK_FILE_NAME, blocking=False, thread_local=False)
            resources.enter_context(lock)
        except Timeout:
            raise DirectoryInUseError(
                f"Another Hearts server is using {directory}. "
                "Use that one, stop it, or choose another directory with --data."
            ) from None
        except OSError as error:
            cause = "it is a file" if directory.is_file() else error.strerror
            raise StartupError(
                f"Cannot keep games in {directory}: {cause}. Choose another directory with --data."
            ) from error
        yield


@contextmanager
def open_read_only(path: Path, *, is_live: bool = False) -> Iterator[sqlite3.Connection]:
    """Yield a connection to `path`. Set `is_live` if a server may write to it meanwhile.

    Raises:
        DamagedDatabaseError: SQLite reports damage during the block.
        StartupError: SQLite reports another error during the block.
    """
    # A read-only connection would leave a new write-ahead log beside a database that has none.
    has_log = path.with_name(f"{path.name}-wal").exists()
    uri = f"{path.resolve().as_uri()}?{'mode=ro' if has_log or is_live else 'immutable=1'}"
    try:
        with closing(sqlite3.connect(uri, uri=True, check_same_thread=False)) as connection:
            yield connection
    except sqlite3.Error as error:
        if is_damage(error):
            raise DamagedDatabaseError(path, str(error)) from error
        raise StartupError(f"Cannot use {path}: {error}.") from error


def is_damage(error: sqlite3.Error) -> bool:
    """Return whether `error` reports a damaged file."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_ERROR_CODES


def check_format(path: Path) -> int:
    """Return the schema version of the database at `path`, in constant time.

    Raises:
        DamagedDatabaseError: The file is truncated, or its header or schema is damaged.
        StartupError: The file belongs to another program or to a newer release.
    """
    with open_read_only(path) as connection:
        version = migrations.get_schema_version(connection)
        (application_id,) = connection.execute("PRAGMA application_id").fetchone()
        (page_size,) = connection.execute("PRAGMA page_size").fetchone()
        (object_count,) = connection.execute("SELECT count(*) FROM sqlite_schema").fetchone()
    if object_count and application_id != migrations.APPLICATION_ID:
        raise StartupError(f"{path} is another program's database.")
    if version > len(migrations.STEPS):
        raise StartupError(
            f"{path} was written by a newer release (its format is {version}; this one reads up to "
            f"{len(migrations.STEPS)}). Upgrade Hearts, or choose another directory with --data."
        )
    if path.stat().st_size % page_size:
        raise DamagedDatabaseError(path, "its last page is incomplete")
    return version


def check_integrity(connection: sqlite3.Connection, path: Path) -> None:
    """Read every page of the database at `path`. Raises `DamagedDatabaseError` on damage."""
    (report,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if report != "ok":
        raise DamagedDatabaseError(path, report.splitlines()[-1])


def check_writable(path: Path) -> None:
    """Raise `StartupError` unless this process may write to `path`."""
    if not os.access(path, os.W_OK):
        raise StartupError(f"{path} is read-only. Choose another directory with --data.")
