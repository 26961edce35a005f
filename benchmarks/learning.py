"""How long a learner waits, through a real server: python -m benchmarks.learning [--deals N]"""

import argparse
import asyncio
import json
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx2

from benchmarks.server.percentiles import format_percentiles
from hearts.server.transport.middleware import COOKIE_NAME
from tests.server.async_client import ScriptedPlayer, connect_player
from tests.server.process import ServerProcess
from tests.server.seed_data import SeededTable, seed_tables

PUZZLE_COUNT = 40
HINT_INTERVAL_SECONDS = 0.9  # within the limit on hints
MOVE_INTERVAL_SECONDS = 0.05
LIVE_MOVE_COUNT = 200


class Timings:
    """Wall-clock and server CPU seconds, by label."""

    def __init__(self, server: ServerProcess) -> None:
        self._server = server
        self._samples: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)

    @contextmanager
    def measure(self, label: str) -> Iterator[None]:
        """Add the duration of the block to `label`."""
        start_cpu_seconds = self._server.cpu_seconds
        start_time = time.perf_counter()
        yield
        seconds = time.perf_counter() - start_time
        self._samples[label].append((seconds, self._server.cpu_seconds - start_cpu_seconds))

    def print_results(self) -> None:
        """Print each label's percentiles, and its median CPU time, which has steps of 10 ms."""
        for label, samples in self._samples.items():
            seconds, cpu_seconds = zip(*samples, strict=True)
            cpu_text = f"{1000 * median(cpu_seconds):.0f} ms of server CPU"
            print(f"{label} ({len(samples)}): {format_percentiles(seconds)}; {cpu_text}")


async def fetch_json(http: httpx2.AsyncClient, path: str) -> Any:
    """Return the body of a successful GET of `path`."""
    return (await http.get(path)).raise_for_status().json()


async def wait_for_turn(player: ScriptedPlayer) -> None:
    """Wait until the table waits for `player` alone."""
    while not player.is_awaited:
        await player.wait_for_event("passed", "played", "deal_over")


async def make_move(player: ScriptedPlayer) -> None:
    """Make a random move, and wait for its confirmation."""
    await player.socket.send(player.build_random_command())
    await player.wait_for_event("passed", "played", "dealt")


async def play_with_hints(player: ScriptedPlayer, deal_count: int, timings: Timings) -> list[str]:
    """Play `deal_count` deals with a hint at each choice, and return their API paths."""
    paths: list[str] = []
    while len(paths) < deal_count:
        await wait_for_turn(player)
        if player.deal.phase == "over":
            paths.append(f"/api/games/{player.game_id}/deals/{player.deal.number}")
        elif len(player.deal.legal) != 1:
            await asyncio.sleep(HINT_INTERVAL_SECONDS)
            with timings.measure("A hint"):
                await player.socket.send('{"type": "hint"}')
                while json.loads(await player.socket.recv())["type"] != "advice":
                    pass
        await make_move(player)
    return paths


async def finish_review(http: httpx2.AsyncClient, path: str, known_count: int = 0) -> None:
    """Fetch the review at `path` as the page does, from `known_count` verdicts on."""
    while not (review := await fetch_json(http, f"{path}?after={known_count}"))["is_complete"]:
        known_count += len(review["verdicts"])


async def measure_reviews(http: httpx2.AsyncClient, paths: list[str], timings: Timings) -> None:
    """Time each deal's review for seat 0, new and then stored, with the request for the deal."""
    for path in paths:
        review_path = f"{path}/seats/0/review"
        with timings.measure("A whole seat"):
            with timings.measure("A review's first result"):
                await fetch_json(http, path)
                first = await fetch_json(http, review_path)
            await finish_review(http, review_path, len(first["verdicts"]))
        with timings.measure("A stored review"):
            await fetch_json(http, path)
            await finish_review(http, review_path)


async def measure_puzzles(http: httpx2.AsyncClient, timings: Timings) -> None:
    """Time puzzles and their answers, and the requests of the screens that list them."""
    for _ in range(PUZZLE_COUNT):
        with timings.measure("A puzzle"):
            question = (await fetch_json(http, "/api/puzzle-sets/mixed"))["question"]
        position = question["position"]
        legal_moves = [[card] for card in position["hand"] if card not in position["reasons"]]
        body = {"cards": random.choice(question["choices"] or legal_moves)}
        with timings.measure("Its answer, explained"):
            (await http.post(question["answer_path"], json=body)).raise_for_status()
        with timings.measure("One's own mistake as a puzzle"):
            await fetch_json(http, "/api/puzzle-sets/mistakes")
        with timings.measure("The first screen's suggestion"):
            await fetch_json(http, "/api/learning")


async def measure_live_moves(
    http: httpx2.AsyncClient, player: ScriptedPlayer, paths: list[str], timings: Timings
) -> None:
    """Time moves at a table while reviews run without a pause, and then with none."""

    async def review_other_seats() -> None:
        for path in paths:
            for seat in (1, 2, 3):
                await finish_review(http, f"{path}/seats/{seat}/review")

    async def measure_move(label: str) -> None:
        await wait_for_turn(player)
        await asyncio.sleep(MOVE_INTERVAL_SECONDS)
        with timings.measure(label):
            await make_move(player)

    reviews = asyncio.create_task(review_other_seats())
    while not reviews.done():
        await measure_move("A live move, during reviews")
    await reviews
    for _ in range(LIVE_MOVE_COUNT):
        await measure_move("A live move, with no review")


async def measure_all(directory: Path, table: SeededTable, deal_count: int) -> None:
    """Start a server on `directory`, play at `table`, and print every timing."""
    (secret,) = table.secrets
    with ServerProcess(directory) as server:
        server.wait_until_idle()
        timings = Timings(server)
        player = await connect_player(server.url, table.id, secret, 0)
        headers = {"cookie": f"{COOKIE_NAME}={secret}"}
        async with httpx2.AsyncClient(
            base_url=server.url, headers=headers, trust_env=False, timeout=120
        ) as http:
            paths = await play_with_hints(player, deal_count, timings)
            await measure_reviews(http, paths, timings)
            await measure_puzzles(http, timings)
            await measure_live_moves(http, player, paths, timings)
        timings.print_results()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=8, choices=range(2, 31), metavar="N")
    deal_count = parser.parse_args().deals
    random.seed(0)
    with TemporaryDirectory() as directory:
        (table,) = seed_tables(Path(directory), 1, player_count=1, max_move_count=0)
        asyncio.run(measure_all(Path(directory), table, deal_count))


if __name__ == "__main__":
    main()
