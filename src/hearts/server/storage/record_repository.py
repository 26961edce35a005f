"""Stores the records that players bring from elsewhere."""

import sqlite3
from typing import NamedTuple

from hearts.server.errors import RateLimitError
from hearts.server.models import PlayerId
from hearts.server.storage.database import Database

MAX_RECORD_COUNT = 200  # for each player

_COLUMNS = "id, created, deal_count, first_deal, hand"


class RecordRow(NamedTuple):
    """A stored record, without its text."""

    id: str
    created: float
    deal_count: int
    first_deal: int
    hand: str


class RecordRepository:
    """Records in `database`. Every method raises `StorageError` if SQLite fails."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_record(self, player_id: PlayerId, row: RecordRow, text: str) -> RecordRow:
        """Store `text` as `row` and return that, or the player's earlier row with the same text.

        Raises `RateLimitError` if the player has `MAX_RECORD_COUNT` records.
        """

        def operation(connection: sqlite3.Connection) -> RecordRow:
            statement = f"SELECT {_COLUMNS} FROM records WHERE player = ? AND text = ?"
            if existing := connection.execute(statement, (player_id, text)).fetchone():
                return RecordRow._make(existing)
            statement = "SELECT count(*) FROM records WHERE player = ?"
            if connection.execute(statement, (player_id,)).fetchone()[0] >= MAX_RECORD_COUNT:
                raise RateLimitError(f"You have {MAX_RECORD_COUNT} records. Delete one first.")
            connection.execute(
                f"INSERT INTO records ({_COLUMNS}, player, text) VALUES (?, ?, ?, ?, ?, ?, ?)",
                (*row, player_id, text),
            )
            return row

        return await self._database.write(operation)

    async def list_records(self, player_id: PlayerId) -> list[RecordRow]:
        """Return the records of `player_id`, latest first."""
        statement = f"SELECT {_COLUMNS} FROM records WHERE player = ? ORDER BY created DESC"
        return [RecordRow(*row) for row in await self._database.fetch_rows(statement, (player_id,))]

    async def load_text(self, player_id: PlayerId, record_id: str) -> str | None:
        """Return the text of `record_id`, or None unless it is a record of `player_id`."""
        statement = "SELECT text FROM records WHERE player = ? AND id = ?"
        row = await self._database.fetch_row(statement, (player_id, record_id))
        return str(row[0]) if row else None

    async def delete_record(self, player_id: PlayerId, record_id: str) -> None:
        """Delete `record_id` and its reviews, if it is a record of `player_id`."""
        statement = "DELETE FROM records WHERE player = ? AND id = ?"
        await self._database.execute(statement, (player_id, record_id))
