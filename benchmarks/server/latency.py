"""How long one person waits: python -m benchmarks.server.latency [startup] [history]"""

import argparse
import subprocess
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from hearts.server.storage.data_directory import DATABASE_FILE_NAME
from hearts.server.transport.middleware import COOKIE_NAME
from tests.server.process import HEARTS, ServerProcess
from tests.server.seed_data import FIXTURE_SECRET, seed_version_1_history

RUN_COUNT = 7


def format_median_time(function: Callable[[], object]) -> str:
    """Return the median time of `RUN_COUNT` calls of `function`."""
    return f"{1000 * median(timeit.repeat(function, number=1, repeat=RUN_COUNT)):.0f} ms"


def measure_startup(directory: Path) -> None:
    """Print the time to the first response and the memory, with an empty and a full cache."""
    print(
        "hearts --help:", format_median_time(partial(subprocess.check_output, [HEARTS, "--help"]))
    )
    for label in ("the first time", "once compiled"):
        with ServerProcess(directory / "data", NUMBA_CACHE_DIR=str(directory / "cache")) as server:
            peak_megabytes = server.wait_until_idle()
            print(f"Serving {label}: {server.seconds_to_serve:.2f} s; {server.megabytes:.0f} MB")
            print(f"  at most {peak_megabytes:.0f} MB together with the process that compiles")


def measure_history(directory: Path) -> None:
    """Print the time to migrate, start, open and back up databases of three sizes."""
    for game_count in (1, 10_000, 100_000):
        data = directory / str(game_count)
        seed_version_1_history(data, game_count)
        megabytes = (data / DATABASE_FILE_NAME).stat().st_size / 1e6
        with ServerProcess(data) as server:
            print(f"{game_count:,} games ({megabytes:.0f} MB):")
            print(f"  migrated from version 1 and serving in {server.seconds_to_serve:.1f} s")
        with ServerProcess(data) as server:
            server.wait_until_idle()
            get = partial(server.http.get, headers={"cookie": f"{COOKIE_NAME}={FIXTURE_SECRET}"})
            assert get("/api/history").json()["total"]["games"] == game_count
            print(f"  serving again in {server.seconds_to_serve:.1f} s")
            print(f"  first screen {format_median_time(partial(get, '/api/session'))}")
            print(f"  history {format_median_time(partial(get, '/api/history'))}")
            command: list[str | Path] = [HEARTS, "backup", data / "backup", "--data", data]
            seconds = timeit.timeit(partial(subprocess.check_output, command), number=1)
            print(f"  hearts backup {seconds:.1f} s", flush=True)


MEASUREMENTS = {"startup": measure_startup, "history": measure_history}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", choices=list(MEASUREMENTS))
    for name in parser.parse_args().names or MEASUREMENTS:
        with TemporaryDirectory() as directory:
            MEASUREMENTS[name](Path(directory))


if __name__ == "__main__":
    main()
