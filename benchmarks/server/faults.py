"""Kills, a full disk and invalid messages, against a real server.

python -m benchmarks.server.faults
"""

import asyncio
import random
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from hearts.server.storage.data_directory import DATABASE_FILE_NAME
from tests.server.async_client import connect_player
from tests.server.fault_injection import run_full_disk, run_kills
from tests.server.invalid_messages import REJECTION_CODES, generate_invalid_message
from tests.server.process import ServerProcess
from tests.server.seed_data import seed_tables

MESSAGES_PER_SOCKET = 20  # within the byte rate limit
INVALID_MESSAGE_COUNT = 100_000
KILL_COUNT = 100
TABLE_COUNT = 50


def send_invalid_messages(directory: Path, message_count: int) -> tuple[int, bool]:
    """Return how many messages were rejected, and whether the database is unchanged."""
    (table,) = seed_tables(directory, 1, player_count=4, max_move_count=0, passing="hold")

    def dump_database() -> list[str]:
        with closing(sqlite3.connect(directory / DATABASE_FILE_NAME)) as connection:
            return list(connection.iterdump())

    async def send_all(server: ServerProcess) -> int:
        rng = random.Random(0)
        rejected_count = 0
        turn = (await connect_player(server.url, table.id, table.secrets[0], 0)).deal.turn or 0
        for index in range(message_count // MESSAGES_PER_SOCKET):
            player = await connect_player(server.url, table.id, table.secrets[turn - 1], index)
            for _ in range(MESSAGES_PER_SOCKET):
                await player.socket.send(generate_invalid_message(rng))
                while (message := await player.receive()).type != "problem":
                    pass  # an update about who is present
                rejected_count += message.code in REJECTION_CODES
            await player.socket.close()
        return rejected_count

    with ServerProcess(directory) as server:
        server.wait_until_idle()
        dump = dump_database()
        return asyncio.run(send_all(server)), dump_database() == dump


def main() -> None:
    with TemporaryDirectory() as name:
        directory = Path(name)
        print("Disk full, then clear: {}, then {}".format(*run_full_disk(directory / "disk")))
        rejected_count, is_unchanged = send_invalid_messages(
            directory / "invalid", INVALID_MESSAGE_COUNT
        )
        print(f"{INVALID_MESSAGE_COUNT:,} invalid messages: {rejected_count:,} rejected")
        print(f"Database unchanged by them: {is_unchanged}", flush=True)
        report = run_kills(directory / "kills", KILL_COUNT, TABLE_COUNT)
        print(f"{KILL_COUNT} kills with {TABLE_COUNT} tables in play:", end=" ")
        print(f"{report.announced_count:,} plays announced, {report.lost_count} lost")


if __name__ == "__main__":
    main()
