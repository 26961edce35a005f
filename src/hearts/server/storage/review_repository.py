"""Stores the coach's review of one seat in one deal, and what it means for that seat's player."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from hearts.server.models import PlayerId
from hearts.server.storage import game_rows
from hearts.server.storage.database import Database
from hearts.server.storage.mistake_repository import IS_REPEATED_CONDITION

# Older ones stop coming back, so that a player who ignores them is not left with thousands.
MAX_UNSOLVED_MISTAKE_COUNT = 50


class ReviewKey(NamedTuple):
    """Identifies a review."""

    is_upload: bool  # `source_id` is that of an uploaded record, and not of a game
    source_id: str
    deal_index: int
    seat: int


class FoundMistake(NamedTuple):
    """The columns of a mistake that its review determines."""

    decision: int
    theme: str | None
    lost: float  # in standard points
    best: str
    due: float | None


class ReviewCredit(NamedTuple):
    """What a review adds to the history of the player in its seat."""

    lost: float  # in standard points
    played: float  # the Unix time at which the game began
    mistakes: Sequence[FoundMistake] | None  # None if the deal does not count towards themes


_PARTICIPANTS = "FROM deal_results WHERE game = ? AND number = ? AND seat = ?"


class ReviewRepository:
    """Reviews in `database`. Every method raises `StorageError` if SQLite fails."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def load_review(self, key: ReviewKey) -> bytes | None:
        """Return the review stored under `key`, or None."""
        source = "record_reviews WHERE record" if key.is_upload else "reviews WHERE game"
        statement = f"SELECT review FROM {source} = ? AND number = ? AND seat = ?"
        row = await self._database.fetch_row(statement, key[1:])
        return bytes(row[0]) if row else None

    async def save_review(self, key: ReviewKey, review: bytes, credit: ReviewCredit | None) -> None:
        """Store `review` and `credit`, unless their game or record has been deleted."""
        table_name, parent = (
            ("record_reviews", "records") if key.is_upload else ("reviews", "games")
        )

        def operation(connection: sqlite3.Connection) -> None:
            connection.execute(
                f"INSERT OR IGNORE INTO {table_name} SELECT id, ?, ?, ? FROM {parent} WHERE id = ?",
                (key.deal_index, key.seat, review, key.source_id),
            )
            if credit:
                for (player_id,) in connection.execute(
                    f"SELECT player {_PARTICIPANTS}", key[1:]
                ).fetchall():
                    _save_credit(connection, player_id, key, credit)

        await self._database.write(operation)

    async def list_unreviewed_deals(self, player_id: PlayerId, game_count: int) -> list[ReviewKey]:
        """Return the deals without a review in the last `game_count` games of `player_id`."""
        statement = """SELECT game, number, deal_results.seat FROM (
                SELECT player, game, finished, practice FROM game_results
                WHERE player = ? ORDER BY finished DESC LIMIT ?
            ) JOIN deal_results USING (player, game) LEFT JOIN reviews USING (game, number, seat)
            WHERE reviews.rowid IS NULL AND (practice IS NULL OR practice GLOB 'daily *')
            ORDER BY finished DESC, number DESC"""
        rows = await self._database.fetch_rows(statement, (player_id, game_count))
        return [ReviewKey(False, *row) for row in rows]


def _save_credit(
    connection: sqlite3.Connection, player_id: PlayerId, key: ReviewKey, credit: ReviewCredit
) -> None:
    deal_key = (player_id, key.source_id, key.deal_index)
    connection.execute(
        "UPDATE deal_results SET lost = ? WHERE player = ? AND game = ? AND number = ?",
        (credit.lost, *deal_key),
    )
    game_rows.update_game_sums(connection, player_id, key.source_id)
    if credit.mistakes is None:
        return
    connection.execute(
        "INSERT OR IGNORE INTO reviewed_deals VALUES (?, ?, ?, ?)", (*deal_key, credit.played)
    )
    connection.executemany(
        """INSERT OR IGNORE INTO mistakes
        (player, game, number, seat, decision, theme, lost, best, due, streak)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0)""",
        [(*deal_key, key.seat, *mistake) for mistake in credit.mistakes],
    )
    connection.execute(
        f"""UPDATE mistakes SET due = NULL WHERE (player, game, number, decision) IN (
            SELECT player, game, number, decision FROM mistakes INDEXED BY mistakes_by_due
            WHERE player = ? AND streak = 0 AND {IS_REPEATED_CONDITION}
            ORDER BY due DESC LIMIT -1 OFFSET ?
        )""",
        (player_id, MAX_UNSOLVED_MISTAKE_COUNT),
    )
