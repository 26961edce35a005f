"""`hearts serve` in a process of its own. The benchmarks use this too."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

import httpx2
import psutil

HEARTS = Path(sys.executable).with_name("hearts")
IDLE_SAMPLE_SECONDS = 0.5
MAX_IDLE_CPU_SECONDS = 0.03


class ServerProcess:
    """Starts a server on `directory`, and returns once it has answered a request."""

    def __init__(self, directory: Path, *arguments: str, **environment: str) -> None:
        command: list[str | Path] = [HEARTS, "serve", "--port", "0", "--data", directory]
        self.http = httpx2.Client(trust_env=False, timeout=120)
        start_time = time.perf_counter()
        self.process = subprocess.Popen(
            [*command, *arguments],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | environment,
        )
        assert self.process.stdout
        self.greeting = self.process.stdout.readline()
        if not self.greeting:
            raise RuntimeError(f"the server exited with status {self.process.wait()}")
        self.url = self.http.base_url = self.greeting.split()[-1]
        self.http.get("/api/session").raise_for_status()
        self.seconds_to_serve = time.perf_counter() - start_time

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def kill(self) -> None:
        """End the process without letting it clean up."""
        self.process.kill()
        self.process.communicate()
        self.http.close()

    def wait_until_idle(self) -> float:
        """Wait until the bots have loaded. Return the peak megabytes meanwhile, with children."""
        process = psutil.Process(self.process.pid)
        peak_megabytes = self.megabytes
        while True:
            cpu_seconds = self.cpu_seconds
            time.sleep(IDLE_SAMPLE_SECONDS)
            with suppress(psutil.NoSuchProcess):
                children = process.children()
                child_megabytes = sum(child.memory_info().rss for child in children) / 1e6
                peak_megabytes = max(peak_megabytes, self.megabytes + child_megabytes)
                if not children and self.cpu_seconds - cpu_seconds < MAX_IDLE_CPU_SECONDS:
                    return peak_megabytes

    @property
    def megabytes(self) -> float:
        """The resident memory."""
        return float(psutil.Process(self.process.pid).memory_info().rss / 1e6)

    @property
    def cpu_seconds(self) -> float:
        """The user and system time so far."""
        return float(sum(psutil.Process(self.process.pid).cpu_times()[:2]))

    def set_disk_full(self, *, is_full: bool) -> None:
        """Make every write to a file fail, or work again. Linux only."""
        size = 0 if is_full else psutil.RLIM_INFINITY
        psutil.Process(self.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))
