"""Stores players, their devices and their sign-in codes."""

import sqlite3
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from hearts.server.models import DeviceId, PlayerId
from hearts.server.storage.database import Database, encode_json
from hearts.server.storage.hooks import StorageHooks

type CodeKind = Literal["link", "operator", "recovery"]

EMPTY_PLAYER_LIFETIME_SECONDS = 30 * 24 * 3600
# Rows that follow a player's open games, and so are erased with each game.
_GAME_TABLE_NAMES = ("table_players", "game_players", "deal_results", "game_results")
_GAME_COUNT = "(SELECT count(*) FROM game_players WHERE player = players.id)"


class ProfileRow(NamedTuple):
    """A player's profile."""

    name: str | None
    portrait: str | None
    preferences: dict[str, Any]


class DeviceRow(NamedTuple):
    """A browser, and the player whom it is signed in as."""

    id: DeviceId
    player_id: PlayerId
    label: str
    last_seen: float


class PlayerListing(NamedTuple):
    """A player as the server's operator sees them."""

    id: PlayerId
    name: str | None
    game_count: int
    device_count: int
    last_seen: float | None


class _PlayerReference(NamedTuple):
    table_name: str
    column: str
    on_delete: str


class PlayerRepository:
    """Players in `database`. Every method raises `StorageError` if SQLite fails."""

    def __init__(self, database: Database, hooks: Sequence[StorageHooks]) -> None:
        self._database = database
        self._hooks = hooks

    async def find_device(self, device_id: DeviceId) -> DeviceRow | None:
        """Return the device `device_id`, or None if it has no player."""
        row = await self._database.fetch_row("SELECT * FROM devices WHERE id = ?", (device_id,))
        return DeviceRow(*row) if row else None

    async def list_devices(self, player_id: PlayerId) -> list[DeviceRow]:
        """Return the devices of `player_id`, most recently seen first."""
        statement = "SELECT * FROM devices WHERE player = ? ORDER BY last_seen DESC"
        return [DeviceRow(*row) for row in await self._database.fetch_rows(statement, (player_id,))]

    async def add_player(self, device: DeviceRow) -> DeviceRow:
        """Store `device` and its new player, unless it exists. Return the stored device."""

        def operation(connection: sqlite3.Connection) -> DeviceRow:
            statement = "SELECT * FROM devices WHERE id = ?"
            if row := connection.execute(statement, (device.id,)).fetchone():
                return DeviceRow(*row)
            connection.execute(
                "INSERT INTO players (id, created) VALUES (?, ?)",
                (device.player_id, device.last_seen),
            )
            connection.execute("INSERT INTO devices VALUES (?, ?, ?, ?)", device)
            return device

        return await self._database.write(operation)

    async def touch_device(self, device_id: DeviceId, label: str, now: float) -> None:
        """Record that `device_id` was seen at the Unix time `now`."""
        statement = "UPDATE devices SET label = ?, last_seen = ? WHERE id = ?"
        await self._database.execute(statement, (label, now, device_id))

    async def delete_device(self, device_id: DeviceId) -> None:
        """Sign `device_id` out, and revoke the link codes that it may have seen."""

        def operation(connection: sqlite3.Connection) -> None:
            connection.execute(
                """DELETE FROM sign_in_codes
                WHERE kind = 'link' AND player = (SELECT player FROM devices WHERE id = ?)""",
                (device_id,),
            )
            connection.execute("DELETE FROM devices WHERE id = ?", (device_id,))

        await self._database.write(operation)

    async def get_profile(self, player_id: PlayerId) -> ProfileRow:
        """Return the profile of `player_id`, which is empty if the player is not stored."""
        statement = "SELECT name, portrait, preferences FROM players WHERE id = ?"
        row = await self._database.fetch_row(statement, (player_id,))
        name, portrait, preferences = row or (None, None, "{}")
        return ProfileRow(name, portrait, msgspec.json.decode(preferences))

    async def update_profile(self, player_id: PlayerId, **changes: Any) -> None:
        """Set the fields of `ProfileRow` that `changes` names."""
        if "preferences" in changes:
            changes["preferences"] = encode_json(changes["preferences"])
        columns = [column for column in ProfileRow._fields if column in changes]
        if columns:
            assignments = ", ".join(f"{column} = ?" for column in columns)
            values = [changes[column] for column in columns]
            await self._database.execute(
                f"UPDATE players SET {assignments} WHERE id = ?", (*values, player_id)
            )

    async def count_games(self, player_id: PlayerId) -> int:
        """Return how many games `player_id` has been dealt into."""
        row = await self._database.fetch_row(
            f"SELECT {_GAME_COUNT} FROM players WHERE id = ?", (player_id,)
        )
        return int(row[0]) if row else 0

    async def has_games(self, player_id: PlayerId) -> bool:
        """Return whether a game or a table refers to `player_id`."""
        return await self._database.read(lambda connection: _has_games(connection, player_id))

    async def has_other_players(self, player_id: PlayerId) -> bool:
        """Return whether anybody but `player_id` has a game or a table here."""
        row = await self._database.fetch_row(
            """SELECT EXISTS (SELECT 1 FROM game_players WHERE player != ?)
            OR EXISTS (SELECT 1 FROM table_players WHERE player != ?)""",
            (player_id, player_id),
        )
        return bool(row[0])

    async def has_recovery_code(self, player_id: PlayerId) -> bool:
        """Return whether `player_id` has created a recovery code."""
        statement = "SELECT 1 FROM sign_in_codes WHERE player = ? AND kind = 'recovery'"
        return await self._database.fetch_row(statement, (player_id,)) is not None

    async def set_sign_in_code(
        self, player_id: PlayerId, kind: CodeKind, digest: str, expires: float | None
    ) -> None:
        """As the function `set_sign_in_code`."""
        await self._database.write(
            lambda connection: set_sign_in_code(connection, player_id, kind, digest, expires)
        )

    async def save_server_url(self, url: str) -> None:
        """Store the address that the operator's sign-in links begin with."""
        await self._database.execute("UPDATE server SET url = ?", (url,))

    async def find_code_owner(self, digest: str, now: float) -> PlayerId | None:
        """Return the player of the code with `digest`, if it is valid at the Unix time `now`."""
        row = await self._database.fetch_row(
            "SELECT player FROM sign_in_codes WHERE digest = ? AND (expires > ?) IS NOT FALSE",
            (digest, now),
        )
        return str(row[0]) if row else None

    async def merge_players(
        self, source_id: PlayerId, target_id: PlayerId, used_code_digest: str | None
    ) -> bool:
        """Give the remaining rows of `source_id` to `target_id`, and delete the source.

        Returns False, changing nothing, while a table or a game refers to the source. Otherwise
        the code with `used_code_digest` is deleted too, unless it is a recovery code.
        """

        def operation(connection: sqlite3.Connection) -> bool:
            if _has_games(connection, source_id):
                return False
            for hooks in self._hooks:
                hooks.on_players_merged(connection, source_id, target_id)
            connection.execute(
                "DELETE FROM sign_in_codes WHERE (digest = ? OR player = ?) AND kind != 'recovery'",
                (used_code_digest, source_id),
            )
            for table_name, column, _ in _list_player_references(connection):
                connection.execute(
                    f"UPDATE OR IGNORE {table_name} SET {column} = ? WHERE {column} = ?",
                    (target_id, source_id),
                )
            connection.execute(
                """UPDATE players SET
                    name = coalesce(players.name, source.name),
                    portrait = coalesce(players.portrait, source.portrait),
                    preferences = iif(
                        players.preferences = '{}', source.preferences, players.preferences)
                FROM players AS source WHERE players.id = ? AND source.id = ?""",
                (target_id, source_id),
            )
            connection.execute("DELETE FROM players WHERE id = ?", (source_id,))
            return True

        return await self._database.write(operation)

    async def erase_player(self, player_id: PlayerId) -> None:
        """Delete every row of `player_id`, except what their open games need."""

        def operation(connection: sqlite3.Connection) -> None:
            for hooks in self._hooks:
                hooks.on_player_erased(connection, player_id)
            if not _has_games(connection, player_id):
                connection.execute("DELETE FROM players WHERE id = ?", (player_id,))
                return
            for table_name, column, on_delete in _list_player_references(connection):
                if table_name in (*_GAME_TABLE_NAMES, "devices", "sign_in_codes"):
                    continue
                statement = f"DELETE FROM {table_name}"
                if on_delete == "SET NULL":
                    statement = f"UPDATE {table_name} SET {column} = NULL"
                connection.execute(f"{statement} WHERE {column} = ?", (player_id,))
            connection.execute(
                "UPDATE players SET name = NULL, portrait = NULL, preferences = '{}' WHERE id = ?",
                (player_id,),
            )

        await self._database.write(operation)


def list_players(connection: sqlite3.Connection) -> list[PlayerListing]:
    """Return the players who have a name, a game or a table, most recently seen first."""
    rows = connection.execute(
        f"""SELECT players.id, name, {_GAME_COUNT} AS games, count(devices.id), max(last_seen)
        FROM players LEFT JOIN devices ON player = players.id GROUP BY players.id
        HAVING name IS NOT NULL OR games OR players.id IN (SELECT player FROM table_players)
        ORDER BY max(last_seen) DESC, name"""
    )
    return [PlayerListing(*row) for row in rows]


def set_sign_in_code(
    connection: sqlite3.Connection,
    player_id: PlayerId,
    kind: CodeKind,
    digest: str,
    expires: float | None,
) -> None:
    """Store the `digest` of a code, in place of the player's earlier codes of that `kind`."""
    connection.execute("DELETE FROM sign_in_codes WHERE player = ? AND kind = ?", (player_id, kind))
    connection.execute(
        "INSERT INTO sign_in_codes VALUES (?, ?, ?, ?)", (digest, player_id, kind, expires)
    )


def purge_players(connection: sqlite3.Connection, now: float) -> None:
    """Delete expired codes, and players who own nothing and have not been seen for a while."""
    connection.execute("DELETE FROM sign_in_codes WHERE expires < ?", (now,))
    owns_nothing = " AND ".join(
        f"NOT EXISTS (SELECT 1 FROM {table_name} WHERE {column} = players.id)"
        for table_name, column, _ in _list_player_references(connection)
        if table_name != "devices"
    )
    connection.execute(
        f"""DELETE FROM players
        WHERE name IS NULL AND portrait IS NULL AND preferences = '{{}}' AND {owns_nothing}
        AND NOT EXISTS (SELECT 1 FROM devices WHERE player = players.id AND last_seen > ?)""",
        (now - EMPTY_PLAYER_LIFETIME_SECONDS,),
    )


def _has_games(connection: sqlite3.Connection, player_id: PlayerId) -> bool:
    row = connection.execute(
        """SELECT EXISTS (SELECT 1 FROM table_players WHERE player = :player)
        OR EXISTS (SELECT 1 FROM game_players WHERE player = :player)""",
        {"player": player_id},
    ).fetchone()
    return bool(row[0])


def _list_player_references(connection: sqlite3.Connection) -> list[_PlayerReference]:
    rows = connection.execute(
        """SELECT schema.name, reference."from", reference.on_delete
        FROM sqlite_schema AS schema, pragma_foreign_key_list(schema.name) AS reference
        WHERE schema.type = 'table' AND reference."table" = 'players'"""
    )
    return [_PlayerReference(*row) for row in rows]
