"""Reads the mistakes that reviews have found, and stores their repetition as puzzles."""

import sqlite3
from typing import NamedTuple

from hearts.coach.results import Theme
from hearts.server.models import GameRecord, PlayerId
from hearts.server.storage import game_rows
from hearts.server.storage.database import Database

# The condition of the partial index mistakes_by_due, which a query must repeat in order to use it.
IS_REPEATED_CONDITION = "(due IS NOT NULL OR streak > 0)"
_COLUMNS = "game, number, decision, seat, theme, lost, best, streak, due"
_KEY_CONDITION = "player = ? AND game = ? AND number = ? AND decision = ?"


class MistakeRow(NamedTuple):
    """A mistake of a player."""

    game_id: str
    deal_index: int
    decision: int  # 0 for the pass, and otherwise 1 more than the number of cards played before it
    seat: int
    theme: Theme | None
    lost: float  # in standard points
    best: str
    streak: int
    due: float | None


class RepetitionCounts(NamedTuple):
    """The numbers of a player's mistakes by state, and when the first waiting one is due."""

    due: int
    waiting: int
    learned: int
    next_due: float | None


class DealLosses(NamedTuple):
    """The standard points that a player lost in one reviewed deal, by theme."""

    played: float
    by_theme: dict[str, float]


class MistakeRepository:
    """Mistakes in `database`. Every method raises `StorageError` if SQLite fails."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def count_mistakes(self, player_id: PlayerId, now: float) -> RepetitionCounts:
        """Return the counts for `player_id` at the Unix time `now`."""
        statement = f"""SELECT
            count(*) FILTER (WHERE due <= :now), count(*) FILTER (WHERE due > :now),
            count(*) FILTER (WHERE due IS NULL AND streak), min(due) FILTER (WHERE due > :now)
            FROM mistakes INDEXED BY mistakes_by_due
            WHERE player = :player AND {IS_REPEATED_CONDITION}"""
        parameters = {"player": player_id, "now": now}
        row = await self._database.fetch_row(statement, parameters)
        return RepetitionCounts._make(row)

    async def find_due_mistake(self, player_id: PlayerId, now: float) -> MistakeRow | None:
        """Return the most practised and then the costliest mistake that is due at `now`."""
        clauses = f"""INDEXED BY mistakes_by_due WHERE player = ? AND due <= ?
            AND {IS_REPEATED_CONDITION} ORDER BY streak DESC, lost DESC LIMIT 1"""
        return await self._find_mistake(clauses, player_id, now)

    async def load_mistake(
        self, player_id: PlayerId, game_id: str, deal_index: int, decision: int
    ) -> MistakeRow | None:
        """Return a mistake of `player_id`, or None if they made none at that decision."""
        clauses = f"WHERE {_KEY_CONDITION}"
        return await self._find_mistake(clauses, player_id, game_id, deal_index, decision)

    async def load_game(self, mistake: MistakeRow) -> GameRecord | None:
        """Return the game of `mistake`, whose last deal may be in play, or None if deleted."""
        return await self._database.read(
            lambda connection: game_rows.load_game(connection, mistake.game_id)
        )

    async def save_schedule(self, player_id: PlayerId, mistake: MistakeRow) -> None:
        """Store the `streak` and `due` of `mistake`."""
        statement = f"UPDATE mistakes SET streak = ?, due = ? WHERE {_KEY_CONDITION}"
        key = (player_id, mistake.game_id, mistake.deal_index, mistake.decision)
        await self._database.execute(statement, (mistake.streak, mistake.due, *key))

    async def list_deal_losses(self, player_id: PlayerId, limit: int) -> list[DealLosses]:
        """Return the latest `limit` reviewed deals of `player_id`, earliest first."""

        def query(connection: sqlite3.Connection) -> list[DealLosses]:
            rows = connection.execute(
                """SELECT game, number, played, theme, total(lost) FROM (
                    SELECT * FROM reviewed_deals WHERE player = ?
                    ORDER BY played DESC, number DESC LIMIT ?
                ) LEFT JOIN mistakes USING (player, game, number)
                GROUP BY played, game, number, theme ORDER BY played, game, number""",
                (player_id, limit),
            )
            deals: dict[tuple[str, int], DealLosses] = {}
            for game_id, deal_index, played, theme, lost in rows:
                losses = deals.setdefault((game_id, deal_index), DealLosses(played, {}))
                if lost:
                    losses.by_theme[theme or ""] = lost
            return list(deals.values())

        return await self._database.read(query)

    async def _find_mistake(self, clauses: str, *parameters: object) -> MistakeRow | None:
        statement = f"SELECT {_COLUMNS} FROM mistakes {clauses}"
        row = await self._database.fetch_row(statement, parameters)
        return MistakeRow._make(row) if row else None
