"""How long clubs and evenings take: python -m benchmarks.clubs [standings] [seating] [rotation]"""

import argparse
import random
import secrets
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import combinations
from math import comb
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from hearts.competition.rotation import get_table_sizes, plan_round
from hearts.server.clubs import members, results
from hearts.server.storage.data_directory import DATABASE_FILE_NAME
from hearts.server.transport.middleware import COOKIE_NAME
from tests.server.process import ServerProcess

RUN_COUNT = 9
SEAT_COUNT = 4
# Members and games. With 4 members, each of them is in every game.
CLUB_SIZES = ((8, 50), (200, 20_000), (4, 20_000))
SEASON_SECONDS = 365 * 24 * 3600
# People and rounds.
EVENING_SIZES = ((8, 3), (9, 4), (12, 4), (16, 5), (24, 6), (40, 8), (40, 13))


def send_request(server: ServerProcess, secret: str, path: str, body: Any = None) -> Any:
    """Send a GET, or with `body` a POST, as the player with `secret`, and return the response."""
    headers = {"cookie": f"{COOKIE_NAME}={secret}"}
    response = server.http.request("POST" if body else "GET", path, headers=headers, json=body)
    return response.raise_for_status()


def time_call(server: ServerProcess, function: Callable[[], object]) -> tuple[float, float]:
    """Return the seconds that `function` takes, and the server's CPU seconds meanwhile."""
    start_cpu_seconds = server.cpu_seconds
    start_time = time.perf_counter()
    function()
    return time.perf_counter() - start_time, server.cpu_seconds - start_cpu_seconds


def format_times(samples: list[tuple[float, float]]) -> str:
    """Return the median and the maximum of the results of `time_call`, and their mean CPU time."""
    milliseconds = [1000 * seconds for seconds, _ in samples]
    cpu_milliseconds = 1000 * sum(cpu_seconds for _, cpu_seconds in samples) / len(samples)
    return (
        f"median {median(milliseconds):.0f} ms, at most {max(milliseconds):.0f} ms; "
        f"{cpu_milliseconds:.0f} ms of the server's CPU"
    )


def seed_club(directory: Path, club_id: str, member_count: int, game_count: int) -> None:
    """Give a club of one member `member_count` in all, and `game_count` games in one season."""
    rng = random.Random(0)
    with closing(sqlite3.connect(directory / DATABASE_FILE_NAME)) as connection, connection:
        for number in range(1, member_count):
            members.insert_member(connection, club_id, None, f"Member {number}", "member")
        entries = list(
            map(results.SeatEntry, members.select_members(connection, "club = ?", club_id))
        )
        for number in range(game_count):
            results.add_game(
                connection,
                club_id,
                kind="table",
                source_id=str(number),
                finished=time.time() - SEASON_SECONDS * (1 - number / game_count),
                has_partners=False,
                entries=rng.sample(entries, SEAT_COUNT),
                totals=[rng.randrange(110) for _ in range(SEAT_COUNT)],
            )


def measure_standings(directory: Path) -> None:
    """Print the time of each of a club's requests over HTTP. Nothing is cached between them."""
    secret = secrets.token_urlsafe(32)
    for member_count, game_count in CLUB_SIZES:
        data = directory / f"{member_count}-{game_count}"
        with ServerProcess(data) as server:
            body = {"name": "Benchmark", "member_name": "Ann"}
            club_id = send_request(server, secret, "/api/clubs", body).json()["id"]
        seed_club(data, club_id, member_count, game_count)
        with ServerProcess(data) as server:
            server.wait_until_idle()
            path = f"/api/clubs/{club_id}"
            club = send_request(server, secret, path).json()
            query = f"?season={club['seasons'][0]['id']}"
            print(f"{member_count} members, {game_count:,} games:")
            for suffix in (
                "standings",
                "standings.csv",
                f"head-to-head/{club['you']['id']}",
                "games",
            ):
                request = partial(send_request, server, secret, f"{path}/{suffix}{query}")
                samples = [time_call(server, request) for _ in range(RUN_COUNT)]
                print(f"  {suffix.partition('/')[0]}: {format_times(samples)}", flush=True)
            rows = send_request(server, secret, f"{path}/standings{query}").json()["rows"]
            assert sum(row["game_count"] for row in rows) == SEAT_COUNT * game_count


def measure_seating(directory: Path) -> None:
    """Print the time from an organiser's request until a round's tables are stored and dealt."""
    round_count = 13
    with ServerProcess(directory / "evenings") as server:
        server.wait_until_idle()
        for player_count in (8, 40):
            player_secrets = [secrets.token_urlsafe(32) for _ in range(player_count)]
            send = partial(send_request, server, player_secrets[0])
            settings = {"title": "Benchmark", "is_duplicate": True, "round_count": round_count}
            path = f"/api/evenings/{send('/api/evenings', settings).json()['id']}"
            for number, secret in enumerate(player_secrets):
                command = {"type": "enter", "name": f"Player {number}"}
                send_request(server, secret, path, {"command": command})
            samples = []
            for round_number in range(1, round_count + 1):
                start = {"command": {"type": "start_round", "round_number": round_number}}
                samples.append(time_call(server, partial(send, path, start)))
                statuses = [table["status"] for table in send(path).json()["tables"]]
                assert statuses == ["playing"] * (player_count // SEAT_COUNT)
                send(path, {"command": {"type": "end_round", "round_number": round_number}})
            print(f"Seating {len(statuses)} tables, {round_count} times: {format_times(samples)}")


def measure_rotation(_: Path) -> None:
    """Print how many pairs meet, beside a counting bound and the mean for random seating."""
    for player_count, round_count in EVENING_SIZES:
        players = list(range(player_count))
        sizes = get_table_sizes(player_count, SEAT_COUNT)
        planned_tables: list[list[int]] = []
        for index in range(round_count):
            planned_tables += plan_round(players, sizes, planned_tables, round_count - index, index)
        planned = len({pair for table in planned_tables for pair in combinations(sorted(table), 2)})
        pair_count = comb(player_count, 2)
        pairs_per_round = sum(comb(size, 2) for size in sizes)
        bound = min(pair_count, round_count * pairs_per_round)
        by_chance = pair_count * (1 - (1 - pairs_per_round / pair_count) ** round_count)
        print(
            f"{player_count} people, {round_count} rounds: {planned} pairs meet, "
            f"of at most {bound}; at random {by_chance:.0f}"
        )


MEASUREMENTS = {
    "standings": measure_standings,
    "seating": measure_seating,
    "rotation": measure_rotation,
}


def main() -> None:
    """Run the measurements that the command line names, or all of them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", choices=MEASUREMENTS)
    with TemporaryDirectory() as directory:
        for name in parser.parse_args().names or MEASUREMENTS:
            MEASUREMENTS[name](Path(directory))


if __name__ == "__main__":
    main()
