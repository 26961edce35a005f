"""Stores the score sheets of games played with a real pack."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakValueDictionary

import msgspec

from hearts.game.rules import Rules
from hearts.scorekeeper import DealEntry, ScoreSheet
from hearts.server.errors import ForbiddenError, NotFoundError, RateLimitError
from hearts.server.models import PlayerId, ScoreSheetResult, StoredValue
from hearts.server.storage.database import Database, encode_json
from hearts.server.storage.hooks import StorageHooks

MAX_SHEETS_PER_PLAYER = 500
# Both count from a sheet's last change.
SHEET_LIFETIME_SECONDS = 365 * 24 * 3600
EMPTY_SHEET_LIFETIME_SECONDS = 7 * 24 * 3600


class DealEntryRecord(StoredValue, frozen=True, array_like=True):
    """A `DealEntry` and its id, stored as an array in this order."""

    id: str
    taken_cards: tuple[tuple[str, ...], ...]
    heart_counts: tuple[int, ...] | None
    trickless_seats: tuple[int, ...]
    revoking_seat: int | None


class ScoreSheetRecord(StoredValue, frozen=True, kw_only=True):
    """A `ScoreSheet` as it is stored."""

    rules: dict[str, Any]  # the options that differ from the standard game
    names: tuple[str, ...]
    first_dealer: int
    deals: tuple[DealEntryRecord, ...]
    club_id: str | None


class ScoreSheetSummaryRecord(StoredValue, frozen=True, kw_only=True):
    """What a list shows of a sheet, stored so that listing scores no deals."""

    names: tuple[str, ...]
    deal_count: int
    totals: tuple[int, ...]
    winners: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class StoredScoreSheet:
    """A sheet and its owner. `deal_ids` has the client's id for each of `sheet.entries`."""

    id: str
    player_id: PlayerId
    sheet: ScoreSheet
    club_id: str | None
    deal_ids: tuple[str, ...] = ()
    version: int = 0


@dataclass(frozen=True)
class ListedScoreSheet:
    """An entry in a player's list of sheets."""

    id: str
    summary: ScoreSheetSummaryRecord
    updated: float


class ScoreSheetRepository:
    """Score sheets in `database`. Every method raises `StorageError` if SQLite fails."""

    def __init__(self, database: Database, hooks: Sequence[StorageHooks]) -> None:
        self._database = database
        self._hooks = hooks
        self._change_events: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    async def add_sheet(self, stored: StoredScoreSheet, now: float) -> None:
        """Store a new sheet. Raises `RateLimitError` if its owner has `MAX_SHEETS_PER_PLAYER`."""

        def operation(connection: sqlite3.Connection) -> None:
            statement = "SELECT count(*) FROM score_sheets WHERE player = ?"
            (sheet_count,) = connection.execute(statement, (stored.player_id,)).fetchone()
            if sheet_count >= MAX_SHEETS_PER_PLAYER:
                raise RateLimitError(
                    f"You can keep {MAX_SHEETS_PER_PLAYER} score sheets. Delete an old one first."
                )
            self._write_sheet(connection, stored, now)

        await self._database.write(operation)

    async def load_sheet(self, sheet_id: str) -> StoredScoreSheet:
        """Return the sheet `sheet_id`, or raise `NotFoundError`."""
        return await self._database.read(lambda connection: _read_sheet(connection, sheet_id))

    async def list_sheets(self, player_id: PlayerId) -> list[ListedScoreSheet]:
        """Return the sheets of `player_id`, most recently changed first."""

        def query(connection: sqlite3.Connection) -> list[ListedScoreSheet]:
            decode_summary = msgspec.json.Decoder(ScoreSheetSummaryRecord).decode
            rows = connection.execute(
                "SELECT id, summary, updated FROM score_sheets WHERE player = ? "
                "ORDER BY updated DESC",
                (player_id,),
            )
            return [
                ListedScoreSheet(sheet_id, decode_summary(summary), updated)
                for sheet_id, summary, updated in rows
            ]

        return await self._database.read(query)

    async def update_sheet(
        self,
        sheet_id: str,
        player_id: PlayerId,
        change: Callable[[StoredScoreSheet], StoredScoreSheet],
        now: float,
    ) -> StoredScoreSheet:
        """Apply `change` to the sheet `sheet_id` in one transaction, and return the result.

        Raises `NotFoundError`, `ForbiddenError` unless `player_id` owns the sheet, and whatever
        `change` raises.
        """

        def operation(connection: sqlite3.Connection) -> StoredScoreSheet:
            old = _read_owned_sheet(connection, sheet_id, player_id)
            new = change(old)
            if new == old:
                return old
            new = replace(new, version=old.version + 1)
            self._write_sheet(connection, new, now)
            return new

        stored = await self._database.write(operation)
        self._notify_followers(sheet_id)
        return stored

    async def delete_sheet(self, sheet_id: str, player_id: PlayerId) -> None:
        """Delete the sheet `sheet_id`. Raises `NotFoundError` or `ForbiddenError`."""

        def operation(connection: sqlite3.Connection) -> None:
            _read_owned_sheet(connection, sheet_id, player_id)
            connection.execute("DELETE FROM score_sheets WHERE id = ?", (sheet_id,))

        await self._database.write(operation)
        self._notify_followers(sheet_id)

    def get_change_event(self, sheet_id: str) -> asyncio.Event:
        """Return an event that is set after the next write to the sheet `sheet_id`."""
        return self._change_events.setdefault(sheet_id, asyncio.Event())

    def _notify_followers(self, sheet_id: str) -> None:
        if event := self._change_events.pop(sheet_id, None):
            event.set()

    def _write_sheet(
        self, connection: sqlite3.Connection, stored: StoredScoreSheet, now: float
    ) -> None:
        sheet = stored.sheet
        summary = ScoreSheetSummaryRecord(
            names=sheet.names,
            deal_count=len(sheet.breakdowns),
            totals=sheet.totals,
            winners=sheet.winners,
        )
        lifetime_seconds = SHEET_LIFETIME_SECONDS if sheet.entries else EMPTY_SHEET_LIFETIME_SECONDS
        connection.execute(
            "INSERT OR REPLACE INTO score_sheets VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                stored.id,
                stored.player_id,
                stored.version,
                encode_json(_build_record(stored)),
                encode_json(summary),
                now,
                now + lifetime_seconds,
            ),
        )
        result = ScoreSheetResult(
            id=stored.id,
            is_new=stored.version == 0,
            player_id=stored.player_id,
            club_id=stored.club_id,
            rules=sheet.rules,
            updated=now,
            **msgspec.structs.asdict(summary),
        )
        for hooks in self._hooks:
            hooks.on_score_sheet_saved(connection, result)


def _build_record(stored: StoredScoreSheet) -> ScoreSheetRecord:
    sheet = stored.sheet
    deals = tuple(
        DealEntryRecord(
            deal_id,
            entry.taken_cards,
            entry.heart_counts,
            entry.trickless_seats,
            entry.revoking_seat,
        )
        for deal_id, entry in zip(stored.deal_ids, sheet.entries, strict=True)
    )
    return ScoreSheetRecord(
        rules=sheet.rules.get_overrides(),
        names=sheet.names,
        first_dealer=sheet.first_dealer,
        deals=deals,
        club_id=stored.club_id,
    )


def _read_sheet(connection: sqlite3.Connection, sheet_id: str) -> StoredScoreSheet:
    statement = "SELECT player, version, sheet FROM score_sheets WHERE id = ?"
    if (row := connection.execute(statement, (sheet_id,)).fetchone()) is None:
        raise NotFoundError("There is no such score sheet. It may have been deleted.")
    player_id, version, record_json = row
    record = msgspec.json.decode(record_json, type=ScoreSheetRecord)
    entries = tuple(
        DealEntry(
            taken_cards=deal.taken_cards,
            heart_counts=deal.heart_counts,
            trickless_seats=deal.trickless_seats,
            revoking_seat=deal.revoking_seat,
        )
        for deal in record.deals
    )
    return StoredScoreSheet(
        id=sheet_id,
        player_id=player_id,
        sheet=ScoreSheet(Rules(**record.rules), record.names, record.first_dealer, entries),
        club_id=record.club_id,
        deal_ids=tuple(deal.id for deal in record.deals),
        version=version,
    )


def _read_owned_sheet(
    connection: sqlite3.Connection, sheet_id: str, player_id: PlayerId
) -> StoredScoreSheet:
    stored = _read_sheet(connection, sheet_id)
    if stored.player_id != player_id:
        raise ForbiddenError("Only the player who started this score sheet can change it.")
    return stored


def _purge_sheets(connection: sqlite3.Connection, now: float) -> None:
    connection.execute("DELETE FROM score_sheets WHERE expires < ?", (now,))


SCORE_SHEET_HOOKS = StorageHooks(on_purge=_purge_sheets)
