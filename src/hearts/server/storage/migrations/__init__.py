"""The schema, as the steps that build it. A database's version is the number of steps applied.

A released step never changes. Append a new one, and keep a test fixture of each released version.
"""

import sqlite3
from collections.abc import Callable

from hearts.server.storage.migrations import (
    daily_totals,
    game_night,
    initial,
    learning,
    players_and_results,
    ratings,
    score_sheets,
)

APPLICATION_ID = int.from_bytes(b"HRTS")

STEPS: tuple[tuple[str, ...], ...] = (
    initial.STATEMENTS,
    players_and_results.STATEMENTS,
    daily_totals.STATEMENTS,
    score_sheets.STATEMENTS,
    ratings.STATEMENTS,
    game_night.STATEMENTS,
    learning.STATEMENTS,
)

type ProgressCallback = Callable[[int, int], None]


def get_schema_version(connection: sqlite3.Connection) -> int:
    """Return how many steps the database has had."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate_database(connection: sqlite3.Connection, on_progress: ProgressCallback) -> None:
    """Apply the missing steps in one transaction, so that an interruption changes nothing.

    `on_progress` gets the counts of completed and of all statements, unless the database is new.
    """
    version = get_schema_version(connection)
    if version == len(STEPS):
        return
    statements = [statement for step in STEPS[version:] for statement in step]
    connection.execute("BEGIN IMMEDIATE")
    for completed_count, statement in enumerate(statements, 1):
        connection.execute(statement)
        if version:
            on_progress(completed_count, len(statements))
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(STEPS)}")
    connection.execute("COMMIT")
