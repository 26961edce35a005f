"""Measures the time to render the rules card: `python -m benchmarks.card`. The target is 1 s."""

import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import measure_seconds
from hearts import Rules
from hearts.rulebook.card import render_card
from hearts.rulebook.card_options import CardOptions
from hearts.rulebook.card_subprocess import render_card_in_subprocess
from tests.server.process import HEARTS

RUN_COUNT = 9


def report_durations(label: str, runs: list[Callable[[], object]]) -> None:
    """Call each of `runs`, and print the median and maximum duration after `label`."""
    durations_ms = [1000 * measure_seconds(run) for run in runs]
    print(
        f"{label}: median {median(durations_ms):.0f} ms, "
        f"slowest {max(durations_ms):.0f} ms of {len(runs)}"
    )


def main() -> None:
    with TemporaryDirectory() as output_directory:
        output = Path(output_directory, "card.pdf")
        command = [HEARTS, "card", "-o", output]
        run = partial(subprocess.run, command, check=True, capture_output=True)
        report_durations("hearts card, from start to exit", [run] * RUN_COUNT)
        print(f"The standard card: {output.stat().st_size / 1000:.0f} kB")
    run_in_subprocess = partial(render_card_in_subprocess, Rules(), CardOptions())
    report_durations("As the server renders it", [run_in_subprocess] * RUN_COUNT)
    # The rules and title differ each time, because Typst memoizes its layout.
    report_durations(
        "render_card in a running program",
        [
            partial(render_card, Rules(target=60 + index), CardOptions(title=f"Table {index}"))
            for index in range(RUN_COUNT)
        ],
    )


if __name__ == "__main__":
    main()
