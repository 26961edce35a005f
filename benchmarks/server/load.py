"""Many tables at once: four friends at each, or one person against three masters.

python -m benchmarks.server.load friends|master [--tables N] [--seconds S]
"""

import argparse
import asyncio
import gc
import random
import resource
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.server.percentiles import format_percentiles
from tests.server.async_client import ScriptedPlayer, connect_player
from tests.server.process import ServerProcess
from tests.server.seed_data import SeededTable, seed_tables

MOVE_EVENT_TYPES = ("passed", "played")
MAX_CONCURRENT_HANDSHAKES = 20
MAX_FILE_COUNT = 20_000


async def play_friends_table(players: list[ScriptedPlayer], seconds: int) -> list[float]:
    """Make a move each second. Return the time of each, until the last player has received it."""
    latencies = []
    start_time = time.perf_counter() + random.random()
    for second in range(seconds):
        await asyncio.sleep(start_time + second - time.perf_counter())
        if players[0].deal.phase == "over":
            for player in players:
                await player.socket.send(player.build_random_command())
            for player in players:
                await player.wait_for_event("dealt")
        mover = next(player for player in players if player.is_to_move)
        send_time = time.perf_counter()
        await mover.socket.send(mover.build_random_command())
        for player in players:
            await player.wait_for_event(*MOVE_EVENT_TYPES)
        latencies.append(time.perf_counter() - send_time)
    return latencies


async def play_solo_table(players: list[ScriptedPlayer], seconds: int) -> list[float]:
    """Take about a second for each move. Return the time of each bot's move, from the previous."""
    (player,) = players
    latencies = []
    end_time = time.perf_counter() + seconds
    while time.perf_counter() < end_time:
        if player.is_awaited:
            await asyncio.sleep(random.uniform(0.5, 1.5))
            await player.socket.send(player.build_random_command())
        start_time = time.perf_counter()
        event = await player.wait_for_event(*MOVE_EVENT_TYPES, "dealt")
        if event.type in MOVE_EVENT_TYPES and event.seat != player.seat:
            latencies.append(time.perf_counter() - start_time)
    return latencies


async def measure_load(server: ServerProcess, tables: list[SeededTable], seconds: int) -> None:
    """Connect every player of `tables`, play for `seconds`, and print the figures."""
    handshakes = asyncio.Semaphore(MAX_CONCURRENT_HANDSHAKES)

    async def connect_table(index: int, table: SeededTable) -> list[ScriptedPlayer]:
        async with handshakes:
            return [await connect_player(server.url, table.id, key, index) for key in table.secrets]

    groups = await asyncio.gather(*(connect_table(i, table) for i, table in enumerate(tables)))
    # This process's own collections would be counted as the server's delay.
    gc.disable()
    play_table = play_friends_table if len(groups[0]) > 1 else play_solo_table
    start_cpu_seconds = server.cpu_seconds
    start_time = time.perf_counter()
    results = await asyncio.gather(*(play_table(players, seconds) for players in groups))
    elapsed_seconds = time.perf_counter() - start_time
    cpu_seconds = server.cpu_seconds - start_cpu_seconds
    latencies = [latency for table_latencies in results for latency in table_latencies]
    label = "move to broadcast" if play_table is play_friends_table else "a bot's move"
    print(f"{len(groups)} tables, {sum(map(len, groups))} sockets, {len(latencies)} moves timed")
    print(f"in {elapsed_seconds:.0f} s; {label}: {format_percentiles(latencies)}")
    print(f"server: {server.megabytes:.0f} MB, {cpu_seconds / elapsed_seconds:.2f} cores,", end=" ")
    print(f"{1e6 * cpu_seconds / len(latencies):.0f} µs of CPU for each move timed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["friends", "master"])
    parser.add_argument("--tables", type=int)
    parser.add_argument("--seconds", type=int, default=30)
    args = parser.parse_args()
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, MAX_FILE_COUNT), hard_limit))
    with TemporaryDirectory() as name:
        directory = Path(name)
        if args.kind == "friends":
            tables = seed_tables(directory, args.tables or 2000, player_count=4)
        else:
            tables = seed_tables(directory, args.tables or 200, player_count=1, level="master")
        with ServerProcess(directory) as server:
            server.wait_until_idle()
            uvloop.run(measure_load(server, tables, args.seconds))


if __name__ == "__main__":
    main()
