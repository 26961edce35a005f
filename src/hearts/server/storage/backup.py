"""Copies the database out of a data directory, and back in."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hearts.server.errors import StartupError
from hearts.server.storage import data_directory
from hearts.server.storage.data_directory import DATABASE_FILE_NAME, DamagedDatabaseError

_DATABASE_FILE_SUFFIXES = ("", "-wal", "-shm")


def find_database(directory: Path) -> Path:
    """Return the path of the database in `directory`, or raise `StartupError` if there is none."""
    path = directory / DATABASE_FILE_NAME
    if not path.is_file():
        raise StartupError(f"There are no games in {directory}. Name the directory with --data.")
    return path


def back_up_database(directory: Path, destination: Path) -> None:
    """Write a snapshot of the database, which may be in use, to `destination`.

    The copy is readable by its owner only, and replaces an older backup only once complete.

    Raises:
        StartupError: There is no usable database, or `destination` is another kind of file.
    """
    source = find_database(directory)
    data_directory.check_format(source)
    if destination.is_dir():
        raise StartupError(f"{destination} is a directory. Give the name of a file.")
    if not destination.parent.is_dir():
        raise StartupError(f"There is no directory {destination.parent}.")
    if destination.exists():
        if destination.samefile(source):
            raise StartupError(f"{destination} is the database itself. Choose another file.")
        try:
            data_directory.check_format(destination)
        except StartupError:
            raise StartupError(f"{destination} exists, and is not a Hearts backup.") from None
    with TemporaryDirectory(dir=destination.parent) as temporary_directory:
        copy = Path(temporary_directory, DATABASE_FILE_NAME)
        _copy_database(source, copy, is_live=True)
        copy.replace(destination)


def restore_database(backup: Path, directory: Path) -> Path | None:
    """Make `backup` the database of `directory`. Return the new path of the one it replaces.

    Raises:
        StartupError: `backup` is not an intact Hearts database, or a server is using `directory`.
    """
    _check_backup(backup)
    path = directory / DATABASE_FILE_NAME
    try:
        with (
            data_directory.lock_directory(directory),
            TemporaryDirectory(dir=directory) as temporary_directory,
        ):
            _copy_ownership(directory, directory / data_directory.LOCK_FILE_NAME)
            copy = Path(temporary_directory, DATABASE_FILE_NAME)
            _copy_database(backup, copy, is_live=False)
            _copy_ownership(directory, copy)
            replaced_path = _move_database_aside(path)
            copy.replace(path)
    except data_directory.DirectoryInUseError:
        raise StartupError(f"A Hearts server is using {directory}. Stop it first.") from None
    return replaced_path


def _check_backup(backup: Path) -> None:
    if not backup.is_file():
        raise StartupError(f"There is no file {backup}.")
    try:
        if not data_directory.check_format(backup):
            raise StartupError(f"{backup} is empty. Nothing was restored.")
        with data_directory.open_read_only(backup) as connection:
            data_directory.check_integrity(connection, backup)
    except DamagedDatabaseError as error:
        raise StartupError(
            f"{backup} is not an intact Hearts backup ({error.cause}). Nothing was restored."
        ) from None


def _copy_database(source: Path, copy: Path, *, is_live: bool) -> None:
    copy.touch(data_directory.PRIVATE_FILE_MODE)
    # SQLite's backup API restarts after each write by the server. This reads one snapshot.
    with data_directory.open_read_only(source, is_live=is_live) as connection:
        connection.execute("VACUUM INTO ?", [str(copy)])
    with copy.open("r+b") as file:
        os.fsync(file)


def _copy_ownership(directory: Path, path: Path) -> None:
    """Root restores for a service that runs as the directory's owner."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = directory.stat()
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _move_database_aside(path: Path) -> Path | None:
    number = 1
    while (new_path := path.with_stem(f"{path.stem}-replaced-{number}")).exists():
        number += 1
    for suffix in _DATABASE_FILE_SUFFIXES:
        if (file := Path(f"{path}{suffix}")).exists():
            file.rename(f"{new_path}{suffix}")
    return new_path if new_path.exists() else None
