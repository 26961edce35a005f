"""Stores tables, with their games and the results that they produce."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from hearts.server.models import (
    DEFAULT_PLAYER_NAME,
    DealResult,
    GameRecord,
    GameResult,
    PlayerId,
    PlayerTransfer,
    TableProgress,
    TableRecord,
)
from hearts.server.storage import game_rows
from hearts.server.storage.database import Database, encode_json
from hearts.server.storage.hooks import StorageHooks

DAY_SECONDS = 24 * 3600
# From a table's last change. An unfinished game with play, unless it is practice, never expires.
UNPLAYED_TABLE_LIFETIME_SECONDS = 30 * DAY_SECONDS
FINISHED_SOLO_TABLE_LIFETIME_SECONDS = 7 * DAY_SECONDS
FINISHED_TABLE_LIFETIME_SECONDS = 90 * DAY_SECONDS
MAX_LISTED_TABLE_COUNT = 500

_decode_table = msgspec.json.Decoder(TableRecord).decode


class StoredTable(NamedTuple):
    """A table and its current game."""

    record: TableRecord
    game: GameRecord | None


class TableChange(NamedTuple):
    """One atomic change of a table. A table with no person left is deleted."""

    old: StoredTable | None
    new: StoredTable
    progress: TableProgress | None  # None if the table's own row is unchanged
    time: float
    results: Sequence[DealResult | GameResult] = ()
    transfer: PlayerTransfer | None = None


class ListedTable(NamedTuple):
    """A table that a player can go back to."""

    record: TableRecord
    progress: TableProgress
    seat: int
    updated: float


class TableRepository:
    """Tables in `database`. Each of `hooks` sees every result that is saved."""

    def __init__(self, database: Database, hooks: Sequence[StorageHooks]) -> None:
        self._database = database
        self._hooks = hooks

    async def load_table(self, table_id: str) -> StoredTable | None:
        """Return the table `table_id`, or None if there is none."""

        def query(connection: sqlite3.Connection) -> StoredTable | None:
            statement = "SELECT room, game FROM tables WHERE id = ?"
            if (row := connection.execute(statement, (table_id,)).fetchone()) is None:
                return None
            room, game_id = row
            return StoredTable(
                _decode_table(room), game_rows.load_game(connection, game_id) if game_id else None
            )

        return await self._database.read(query)

    async def find_table_id(self, *, code: str = "", table_id: str = "") -> str | None:
        """Return the id of the table that has `code` or `table_id`, if there is one."""
        ids = await self._database.fetch_column(
            "SELECT id FROM tables WHERE code = ? OR id = ?", (code, table_id)
        )
        return ids[0] if ids else None

    async def list_open_tables(self, player_id: PlayerId) -> list[ListedTable]:
        """Return the tables that `player_id` can go back to, most recently changed first."""

        def query(connection: sqlite3.Connection) -> list[ListedTable]:
            rows = connection.execute(
                """SELECT room, phase, totals, deals_played, has_play, seat, updated
                FROM table_players JOIN tables ON id = table_id WHERE player = ? AND is_listed = 1
                ORDER BY phase = 'over', updated DESC LIMIT ?""",
                (player_id, MAX_LISTED_TABLE_COUNT),
            )
            tables = []
            for room, phase, totals, deal_count, has_play, seat, updated in rows:
                record = _decode_table(room)
                progress = TableProgress(
                    phase=phase,
                    totals=tuple(msgspec.json.decode(totals)) or (0,) * len(record.seats),
                    finished_deal_count=deal_count,
                    has_play=bool(has_play),
                )
                tables.append(ListedTable(record, progress, seat, updated))
            return sorted(tables, key=lambda table: -table.updated)

        return await self._database.read(query)

    async def list_referring_table_ids(self, player_id: PlayerId) -> list[str]:
        """Return the tables whose record or current game refers to `player_id`."""
        return await self._database.fetch_column(
            """SELECT table_id FROM table_players WHERE player = ?
            UNION SELECT id FROM game_players JOIN tables USING (game) WHERE player = ?""",
            (player_id, player_id),
        )

    async def list_expired_table_ids(self, now: float) -> list[str]:
        """Return the tables whose lifetime ended before the Unix time `now`."""
        return await self._database.fetch_column("SELECT id FROM tables WHERE expires < ?", (now,))

    async def save_change(self, change: TableChange) -> None:
        """Write `change` in one transaction. Raises `StorageError` if nothing could be written."""
        await self._database.write(lambda connection: self._write_change(connection, change))

    def _write_change(self, connection: sqlite3.Connection, change: TableChange) -> None:
        record, game = change.new
        old_game = change.old.game if change.old else None
        is_same_game = bool(game and old_game and game.header.id == old_game.header.id)
        if game and game is not old_game:
            game_rows.save_game(connection, game, old_game if is_same_game else None)
        if game and change.transfer:
            game_rows.transfer_results(connection, game.header.id, change.transfer)
        for result in change.results:
            self._write_result(connection, result)
        if change.progress is None:
            return
        is_closed = not record.player_by_seat
        if is_closed:
            connection.execute("DELETE FROM tables WHERE id = ?", (record.id,))
        else:
            _write_table_row(connection, change, change.progress)
            _write_player_rows(connection, change, change.progress)
            _remember_new_names(connection, change)
        if old_game and (is_closed or not is_same_game):
            game_rows.delete_game_if_unreferenced(connection, old_game.header.id)

    def _write_result(
        self, connection: sqlite3.Connection, result: DealResult | GameResult
    ) -> None:
        if isinstance(result, DealResult):
            game_rows.save_deal_result(connection, result)
            for hooks in self._hooks:
                hooks.on_deal_finished(connection, result)
            return
        if not result.is_abandoned:
            game_rows.save_game_result(connection, result)
        for hooks in self._hooks:
            hooks.on_game_finished(connection, result)


def _get_lifetime_seconds(record: TableRecord, progress: TableProgress) -> float | None:
    if progress.phase == "over":
        if record.solo:
            return FINISHED_SOLO_TABLE_LIFETIME_SECONDS
        return FINISHED_TABLE_LIFETIME_SECONDS
    return None if progress.has_play and not record.setup else UNPLAYED_TABLE_LIFETIME_SECONDS


def _write_table_row(
    connection: sqlite3.Connection, change: TableChange, progress: TableProgress
) -> None:
    record, game = change.new
    lifetime_seconds = _get_lifetime_seconds(record, progress)
    connection.execute(
        """INSERT INTO tables
        VALUES (:id, :code, :game, :room, :phase, :totals, :deals, :has_play, :updated, :expires)
        ON CONFLICT (id) DO UPDATE SET
            game = :game, room = :room, phase = :phase, totals = :totals, deals_played = :deals,
            has_play = :has_play, updated = :updated, expires = :expires""",
        {
            "id": record.id,
            "code": record.code,
            "game": game.header.id if game else None,
            "room": encode_json(record),
            "phase": progress.phase,
            "totals": encode_json(progress.totals),
            "deals": progress.finished_deal_count,
            "has_play": progress.has_play,
            "updated": change.time,
            "expires": change.time + lifetime_seconds if lifetime_seconds else None,
        },
    )


def _write_player_rows(
    connection: sqlite3.Connection, change: TableChange, progress: TableProgress
) -> None:
    record = change.new.record
    chat_author_ids = [line.player_id for line in record.chat if line.player_id]
    seat_by_player: dict[PlayerId, int | None] = dict.fromkeys(
        (*record.removed_ids, *record.replaced_seats, *chat_author_ids)
    )
    seat_by_player.update({player: seat for seat, player in record.player_by_seat.items()})
    is_listed = not (record.solo and progress.phase == "over")
    connection.execute("DELETE FROM table_players WHERE table_id = ?", (record.id,))
    connection.executemany(
        "INSERT INTO table_players VALUES (?, ?, ?, ?)",
        [
            (record.id, player_id, seat, is_listed and seat is not None)
            for player_id, seat in seat_by_player.items()
        ],
    )


def _remember_new_names(connection: sqlite3.Connection, change: TableChange) -> None:
    """The name that a player last gave at a table becomes the name in their profile."""
    if change.transfer:
        return
    old_seats = change.old.record.seats if change.old else ()
    old_names = {occupant.player_id: occupant.name for occupant in old_seats if occupant}
    for occupant in change.new.record.seats:
        if not (occupant and occupant.player_id):
            continue
        if occupant.name not in (DEFAULT_PLAYER_NAME, old_names.get(occupant.player_id)):
            statement = "UPDATE players SET name = ? WHERE id = ?"
            connection.execute(statement, (occupant.name, occupant.player_id))
