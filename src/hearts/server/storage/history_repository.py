"""Stores and reads players' finished deals and games."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import NamedTuple

import msgspec

from hearts.server.models import (
    MIN_COUNTED_SHARE,
    GameHeader,
    GameRecord,
    PlayerId,
    PlayerTransfer,
)
from hearts.server.storage import game_rows
from hearts.server.storage.database import Database

# A longer history is read as one row for each day.
MAX_UNGROUPED_GAME_COUNT = 2000


class ResultSums(NamedTuple):
    """Sums over one or more counted games, the last of which ended at `finished`."""

    finished: float
    games: int
    wins: int
    deals: int
    points: float
    queens: int
    moons: int
    reviewed: int
    lost: float


class PastGameRow(NamedTuple):
    """A player's result in a finished game."""

    header: GameHeader
    finished: float
    seat: int
    share: float
    totals: list[int]
    won: bool


class HistoryRepository:
    """Results in `database`. Every method raises `StorageError` if SQLite fails."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def list_result_sums(self, player_id: PlayerId) -> list[ResultSums]:
        """Return the counted games of `player_id`, earliest first: one row a game, or a day."""

        def query(connection: sqlite3.Connection) -> list[ResultSums]:
            columns = "won, deals, points, queens, moons, reviewed, lost"
            by_day = connection.execute(
                f"SELECT finished, games, {columns} FROM daily_totals"
                " WHERE player = ? ORDER BY day",
                (player_id,),
            )
            days = list(map(ResultSums._make, by_day))
            if sum(day.games for day in days) > MAX_UNGROUPED_GAME_COUNT:
                return days
            by_game = connection.execute(
                f"SELECT finished, 1, {columns} FROM game_results"
                " WHERE player = ? AND practice IS NULL AND share >= ? ORDER BY finished",
                (player_id, MIN_COUNTED_SHARE),
            )
            return list(map(ResultSums._make, by_game))

        return await self._database.read(query)

    async def list_recent_games(
        self, player_id: PlayerId, offset: int, limit: int
    ) -> list[PastGameRow]:
        """Return up to `limit` finished games of `player_id`, latest first, skipping `offset`."""
        return await self._list_games(
            "WHERE player = ? ORDER BY finished DESC LIMIT ? OFFSET ?", player_id, limit, offset
        )

    async def list_game_ids(self, player_id: PlayerId) -> list[str]:
        """Return every game in which `player_id` has finished a deal."""
        return await self._database.fetch_column(
            "SELECT DISTINCT game FROM deal_results WHERE player = ?", (player_id,)
        )

    async def list_detached_game_ids(self, player_id: PlayerId) -> list[str]:
        """Return the games that refer to `player_id` and are at no table."""
        return await self._database.fetch_column(
            """SELECT game FROM game_players WHERE player = ?
            AND NOT EXISTS (SELECT 1 FROM tables WHERE tables.game = game_players.game)""",
            (player_id,),
        )

    async def load_own_game(self, game_id: str, player_id: PlayerId) -> GameRecord | None:
        """Return the game `game_id` if `player_id` finished a deal of it, and otherwise None.

        Its last deal may be in play, and is then secret. A concealed game counts as absent.
        """

        def query(connection: sqlite3.Connection) -> GameRecord | None:
            statement = "SELECT 1 FROM deal_results WHERE player = ? AND game = ?"
            if connection.execute(statement, (player_id, game_id)).fetchone() is None:
                return None
            game = game_rows.load_game(connection, game_id)
            return None if game and game_rows.is_game_concealed(connection, game.header) else game

        return await self._database.read(query)

    async def transfer_games(
        self,
        game_ids: Sequence[str],
        transfer: PlayerTransfer,
        rewrite_game: Callable[[GameRecord, PlayerTransfer], GameRecord],
    ) -> None:
        """Apply `transfer` to games that are at no table, deleting those left with no owner.

        `rewrite_game` applies it to a game's record.
        """

        def operation(connection: sqlite3.Connection) -> None:
            for game_id in game_ids:
                game_rows.transfer_results(connection, game_id, transfer)
                game_rows.delete_game_if_unreferenced(connection, game_id)
                if game := game_rows.load_game(connection, game_id):
                    game_rows.save_game(connection, rewrite_game(game, transfer), game)

        await self._database.write(operation)

    async def _list_games(self, clauses: str, *parameters: object) -> list[PastGameRow]:
        def query(connection: sqlite3.Connection) -> list[PastGameRow]:
            rows = connection.execute(
                f"""SELECT log, finished, seat, share, totals, won
                FROM (SELECT * FROM game_results {clauses}) JOIN games ON id = game
                ORDER BY finished DESC""",
                parameters,
            )
            return [
                PastGameRow(
                    header=game_rows.decode_header(log),
                    finished=finished,
                    seat=seat,
                    share=share,
                    totals=msgspec.json.decode(totals),
                    won=bool(won),
                )
                for log, finished, seat, share, totals, won in rows
            ]

        return await self._database.read(query)
