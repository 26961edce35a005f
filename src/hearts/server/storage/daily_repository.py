"""Stores first attempts at the daily deals, and who appears in their standings."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from hearts.server.days import get_day
from hearts.server.models import GameResult, PlayerId
from hearts.server.storage.database import Database, encode_json

DAILY_KIND = "daily"


class DailyScore(NamedTuple):
    """A player's first attempt at the deal of `day`."""

    day: str
    game_id: str
    score: int
    is_assisted: bool
    is_on_time: bool


class ListedScore(NamedTuple):
    """The score of a player who chose to appear in the standings."""

    player_id: PlayerId
    name: str
    score: int
    is_assisted: bool


class DailyRepository:
    """Daily scores in `database`. Every method raises `StorageError` if SQLite fails."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def list_scores(self, player_id: PlayerId) -> dict[str, DailyScore]:
        """Return the scores of `player_id` by day."""
        statement = "SELECT day, game, score, assisted, on_time FROM daily_scores WHERE player = ?"
        rows = await self._database.fetch_rows(statement, (player_id,))
        return {
            day: DailyScore(day, game_id, score, bool(assisted), bool(on_time))
            for day, game_id, score, assisted, on_time in rows
        }

    async def list_standings(self, day: str) -> list[ListedScore]:
        """Return the listed scores made on `day`: the unassisted first, then the lowest first."""
        statement = """SELECT player, name, score, assisted
            FROM daily_scores JOIN daily_listings USING (player)
            WHERE day = ? AND on_time ORDER BY assisted, score, finished"""
        rows = await self._database.fetch_rows(statement, (day,))
        return [
            ListedScore(player_id, name, score, bool(assisted))
            for player_id, name, score, assisted in rows
        ]

    async def find_listed_name(self, player_id: PlayerId) -> str | None:
        """Return the name under which `player_id` appears, or None if they do not."""
        statement = "SELECT name FROM daily_listings WHERE player = ?"
        row = await self._database.fetch_row(statement, (player_id,))
        return str(row[0]) if row else None

    async def set_listed_name(self, player_id: PlayerId, name: str | None) -> None:
        """Make `player_id` appear in every day's standings as `name`, or with None in none."""

        def operation(connection: sqlite3.Connection) -> None:
            connection.execute("DELETE FROM daily_listings WHERE player = ?", (player_id,))
            if name is not None:
                connection.execute("INSERT INTO daily_listings VALUES (?, ?)", (player_id, name))

        await self._database.write(operation)

    async def get_server_secret(self) -> bytes:
        """Return the random key from which this server's daily deals are derived."""
        (secret,) = await self._database.fetch_row("SELECT secret FROM server")
        return bytes(secret)

    async def is_attempt_used(self, digests: Sequence[str]) -> bool:
        """Return whether `mark_attempts_used` has stored any of `digests`."""
        statement = "SELECT 1 FROM used_attempts WHERE digest IN (SELECT value FROM json_each(?))"
        row = await self._database.fetch_row(statement, (encode_json(digests),))
        return row is not None

    async def mark_attempts_used(self, digests: Sequence[str], expires: float) -> None:
        """Store `digests` until the Unix time `expires`."""
        statement = "INSERT OR IGNORE INTO used_attempts VALUES (?, ?)"
        rows = [(digest, expires) for digest in digests]
        await self._database.write(lambda connection: connection.executemany(statement, rows))


def purge_used_attempts(connection: sqlite3.Connection, now: float) -> None:
    """Delete the attempt markers that expired before the Unix time `now`."""
    connection.execute("DELETE FROM used_attempts WHERE expires < ?", (now,))


def save_daily_score(connection: sqlite3.Connection, result: GameResult) -> None:
    """Store `result` if it is a player's first in a daily deal."""
    header = result.header
    if header.setup is None or header.setup.practice.kind != DAILY_KIND:
        return
    day = header.setup.practice.source
    is_on_time = get_day(header.started).isoformat() == day
    for person in result.participants:
        score = result.totals[person.seat]
        connection.execute(
            "INSERT OR IGNORE INTO daily_scores VALUES (?, ?, ?, ?, ?, ?, ?)",
            (person.player_id, day, header.id, result.finished, score, header.assisted, is_on_time),
        )


def keep_first_scores(
    connection: sqlite3.Connection, source_id: PlayerId, target_id: PlayerId
) -> None:
    """Before a merge, drop the target's scores in deals that the source finished earlier."""
    connection.execute(
        """DELETE FROM daily_scores AS later WHERE player = ? AND finished > (
            SELECT finished FROM daily_scores WHERE player = ? AND day = later.day
        )""",
        (target_id, source_id),
    )
