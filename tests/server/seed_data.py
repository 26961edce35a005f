"""Fills a data directory with tables in mid-game, or with a long history."""

import asyncio
import random
import secrets
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from hearts import bots
from hearts.server.codes import generate_player_id, hash_secret
from hearts.server.config import Limits
from hearts.server.models import DealResult, GameResult, Move
from hearts.server.protocol.base import RulesChoice
from hearts.server.protocol.tables import CreateTableRequest
from hearts.server.storage.data_directory import DATABASE_FILE_NAME
from hearts.server.storage.database import Database
from hearts.server.storage.player_repository import DeviceRow, PlayerRepository
from hearts.server.storage.table_repository import StoredTable, TableChange, TableRepository
from hearts.server.tables import dealing, results, seating
from hearts.server.tables.model import Context, create_model

MOVES_PER_DEAL = 56
FIXTURES = Path(__file__).with_name("fixtures")
FIXTURE_SECRET = "a" * 43  # the cookie of Ann, in the fixtures
DEAL_COPY_COUNT = 5  # the fixture's game has two deals, and a usual game about ten
SECONDS_BETWEEN_GAMES = 1200


class SeededTable(NamedTuple):
    id: str
    secrets: list[str]  # the cookies of its people, by seat


def seed_tables(
    directory: Path,
    table_count: int,
    player_count: int,
    level: str = "casual",
    max_move_count: int = 5 * MOVES_PER_DEAL,
    **options: Any,
) -> list[SeededTable]:
    """Store tables that have each had a random number of moves, up to `max_move_count`."""

    async def seed_all() -> list[SeededTable]:
        with closing(Database(directory)) as database:
            move_counts = (random.randint(0, max_move_count) for _ in range(table_count))
            return await asyncio.gather(
                *(
                    _seed_table(database, player_count, level, count, options)
                    for count in move_counts
                )
            )

    return asyncio.run(seed_all())


async def _seed_table(
    database: Database, player_count: int, level: str, move_count: int, options: dict[str, Any]
) -> SeededTable:
    context = Context(0, time.time(), Limits(), bots.LEVELS)
    cookies = [secrets.token_urlsafe(32) for _ in range(player_count)]
    player_ids = [generate_player_id() for _ in cookies]
    for cookie, player_id in zip(cookies, player_ids, strict=True):
        device = DeviceRow(hash_secret(cookie), player_id, "Browser", context.unix_time)
        await PlayerRepository(database, ()).add_player(device)
    request = CreateTableRequest(
        RulesChoice(options=options), bots=(level,) * 3, friends=player_count > 1, name="North"
    )
    record = seating.create_table_record(player_ids[0], request, bots.LEVELS)
    for seat in range(1, player_count):
        record = seating.seat_player(record, player_ids[seat], seat, f"Guest {seat}")
    model = dealing.begin_deal(create_model(record, None, 0), context).model
    all_results: list[DealResult | GameResult] = []
    for _ in range(move_count):
        if model.phase == "over":
            break
        if model.phase == "between":
            model = dealing.begin_deal(model, context).model
        assert model.game
        deal = model.game.deal
        seat = model.game.seats_to_move[0]
        cards = deal.hand(seat)[:3] if deal.phase == "passing" else deal.legal_cards()[:1]
        old_model = model
        model = dealing.make_move(model, Move(seat, str(cards), chosen=True)).model
        all_results += results.collect_results(old_model, model, context.unix_time)
    assert model.game
    stored = StoredTable(model.record, model.game.record)
    change = TableChange(None, stored, results.get_progress(model), context.unix_time, all_results)
    await TableRepository(database, ()).save_change(change)
    return SeededTable(record.id, cookies)


def seed_version_1_history(directory: Path, game_count: int) -> None:
    """Write a version 1 database in which `FIXTURE_SECRET` has `game_count` finished games.

    The copies have the size and the rows of real games, but cannot be replayed.
    """
    directory.mkdir(parents=True, exist_ok=True)
    path = shutil.copyfile(FIXTURES / "version-1.sqlite3", directory / DATABASE_FILE_NAME)
    sources = f"""WITH RECURSIVE
        copy(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copy LIMIT {game_count - 1}),
        repeat(k) AS (VALUES (0) UNION ALL SELECT k + 2 FROM repeat LIMIT {DEAL_COPY_COUNT})"""
    selections = {
        "tables": "id || n, code || n, game || n, room FROM copy CROSS JOIN tables WHERE game",
        "games": "id || n, log FROM copy CROSS JOIN games WHERE id",
        "deals": "game || n, number + k, log FROM copy CROSS JOIN repeat, deals WHERE game",
        "sittings": "player, game || n, number + k, points, queen, moon, lost"
        " FROM copy CROSS JOIN repeat, sittings WHERE game",
        "results": f"player, game || n, finished - n * {SECONDS_BETWEEN_GAMES}, seat, won, totals,"
        " practice, deals, points, queens, moons, reviewed, lost"
        " FROM copy CROSS JOIN results WHERE game",
    }
    with closing(sqlite3.connect(path, autocommit=True)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        (game_id,) = connection.execute("SELECT game FROM results").fetchone()
        for table_name, selection in selections.items():
            statement = f"{sources} INSERT INTO {table_name} SELECT {selection} = ?"
            connection.execute(statement, (game_id,))
        connection.execute("PRAGMA journal_mode = WAL")
