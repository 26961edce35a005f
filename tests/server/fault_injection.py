"""Kills and a full disk, against a real server process. The fault benchmark runs these at scale."""

import asyncio
import random
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed

from hearts.server.storage import game_rows
from hearts.server.storage.data_directory import DATABASE_FILE_NAME
from hearts.server.tables.game_session import GameSession
from tests.server.async_client import ScriptedPlayer, connect_player
from tests.server.process import ServerProcess
from tests.server.seed_data import SeededTable, seed_tables

# The card of each game id, deal number and step.
type Plays = dict[tuple[str, int, int], str]

MAX_SECONDS_BEFORE_KILL = 0.4


class KillReport(NamedTuple):
    announced_count: int
    lost_count: int  # plays that were announced, and are not in the database


async def _play_until_killed(
    player: ScriptedPlayer, announced: Plays, has_played: asyncio.Event
) -> None:
    with suppress(ConnectionClosed):
        while True:
            if player.is_awaited:
                await player.socket.send(player.build_random_command())
            event = await player.wait_for_event("passed", "played", "dealt")
            if event.type == "played":
                key = (player.game_id or "", player.deal.number, player.deal.step - 1)
                assert key not in announced, f"the play {key} was announced twice"
                announced[key] = event.card
                has_played.set()


async def _play_and_kill(
    server: ServerProcess, tables: list[SeededTable], announced: Plays
) -> None:
    players = [
        await connect_player(server.url, table.id, table.secrets[0], index)
        for index, table in enumerate(tables)
    ]
    has_played = asyncio.Event()
    async with asyncio.TaskGroup() as tasks, asyncio.timeout(120):
        for player in players:
            tasks.create_task(_play_until_killed(player, announced, has_played))
        await has_played.wait()
        await asyncio.sleep(random.uniform(0, MAX_SECONDS_BEFORE_KILL))
        server.process.kill()


def run_kills(directory: Path, kill_count: int, table_count: int) -> KillReport:
    """Kill a server `kill_count` times while `table_count` tables play as fast as they can."""
    tables = seed_tables(directory, table_count, player_count=1)
    announced: Plays = {}
    for _ in range(kill_count):
        with ServerProcess(directory) as server:
            asyncio.run(_play_and_kill(server, tables, announced))
    stored: Plays = {}
    with closing(sqlite3.connect(directory / DATABASE_FILE_NAME)) as connection:
        for game_id in {game_id for game_id, _, _ in announced}:
            record = game_rows.load_game(connection, game_id)
            for deal in GameSession.from_record(record).deals if record else ():
                for step, (_, card) in enumerate(deal.plays):
                    stored[game_id, deal.number, step] = str(card)
    return KillReport(len(announced), len(announced.items() - stored.items()))


def run_full_disk(directory: Path) -> tuple[str, str]:
    """Return the error code of a move while the disk is full, and its event type afterwards."""
    (table,) = seed_tables(directory, 1, player_count=4, max_move_count=0)

    async def move_twice(server: ServerProcess) -> tuple[str, str]:
        player = await connect_player(server.url, table.id, table.secrets[3], 0)
        server.set_disk_full(is_full=True)
        await player.socket.send(player.build_random_command())
        error = await player.receive()
        server.set_disk_full(is_full=False)
        await player.socket.send(player.build_random_command())
        return error.code, (await player.wait_for_event("passed")).type

    with ServerProcess(directory) as server:
        return asyncio.run(move_twice(server))
