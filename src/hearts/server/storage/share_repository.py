"""Stores shared deals."""

import msgspec

from hearts.server.models import PlayerId, ShareRecord
from hearts.server.storage.database import Database, encode_json

SHARED_KIND = "shared"


class ShareRepository:
    """Shares in `database`. Every method raises `StorageError` if SQLite fails."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_share(self, share_id: str, player_id: PlayerId, share: ShareRecord) -> None:
        """Store `share`, which lasts until `player_id` deletes their history."""
        row = (share_id, player_id, encode_json(share))
        await self._database.execute("INSERT INTO shares VALUES (?, ?, ?)", row)

    async def load_share(self, share_id: str) -> ShareRecord | None:
        """Return the share `share_id`, or None if there is none."""
        statement = "SELECT share FROM shares WHERE id = ?"
        row = await self._database.fetch_row(statement, (share_id,))
        return msgspec.json.decode(row[0], type=ShareRecord) if row else None

    async def has_seen_share(self, share_id: str, player_id: PlayerId) -> bool:
        """Return whether `player_id` sent the share `share_id`, or has finished its deal."""
        statement = """SELECT EXISTS (SELECT 1 FROM shares WHERE id = :id AND player = :player)
            OR EXISTS (SELECT 1 FROM game_results WHERE player = :player AND practice = :key)"""
        parameters = {"id": share_id, "player": player_id, "key": f"{SHARED_KIND} {share_id}"}
        (has_seen,) = await self._database.fetch_row(statement, parameters)
        return bool(has_seen)
