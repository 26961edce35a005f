"""The arena and the review from start to exit, at their usual size and ten times that.

python -m benchmarks.commands
"""

import subprocess
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.playing import play_out
from benchmarks.timing import measure_seconds
from hearts import Game, Rules, bots
from tests.server.process import HEARTS

RUN_COUNT = 3
COMMANDS = (
    "arena casual beginner --deals 1000",
    "arena casual beginner --deals 10000",
    "review 1.txt",
    "review 10.txt",
)


def create_record(deal_count: int) -> str:
    game, bot = Game(Rules(deals=100), seed=1), bots.create("casual", seed=1)
    for _ in range(deal_count):
        play_out(game.next_deal(), [bot] * game.rules.players)
    return game.to_record()


def main() -> None:
    with TemporaryDirectory() as directory:
        for deal_count in (1, 10):
            Path(directory, f"{deal_count}.txt").write_text(
                create_record(deal_count), encoding="utf-8"
            )
        for command in COMMANDS:
            run = partial(subprocess.check_output, [HEARTS, *command.split()], cwd=directory)
            print(
                f"hearts {command}: {median(measure_seconds(run) for _ in range(RUN_COUNT)):.1f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
