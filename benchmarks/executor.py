"""How busy the arena keeps a local Dask cluster of 64 threads: python -m benchmarks.executor

Two of the three bots sleep for each move, so that the workers, and not the cores, are the limit.
"""

import shlex
import sys
import time

from dask.distributed import Client

from hearts.sim import arena

PROCESS_COUNT = 2
THREADS_PER_PROCESS = 32
DEAL_COUNT = 256
SLEEPING_PROGRAM = """
import json, sys, time
for line in sys.stdin:
    legal = json.loads(line).get("legal", [None])
    time.sleep(0.04)
    print(json.dumps({"protocol": 1, "cards": legal[-3:], "card": legal[0]}), flush=True)
"""


def main() -> None:
    sleeper = "exec:" + shlex.join([sys.executable, "-S", "-c", SLEEPING_PROGRAM])
    worker_count = PROCESS_COUNT * THREADS_PER_PROCESS
    with Client(  # type: ignore[no-untyped-call]
        n_workers=PROCESS_COUNT, threads_per_worker=THREADS_PER_PROCESS, dashboard_address=None
    ) as client:
        executor = client.get_executor()
        arena.compare("random", "random", deals=2 * worker_count, executor=executor)  # warm-up
        start_time = time.perf_counter()
        bots = [sleeper, sleeper, "random"]
        result = arena.play_round_robin(bots, deals=DEAL_COUNT, executor=executor)
        seconds = time.perf_counter() - start_time
    sides = [side for match in result.matches for side in (match.a, match.b)]
    busy_count = sum(side.moves * side.ms_per_move for side in sides) / 1000 / seconds
    print(f"{busy_count:.1f} of {worker_count} workers were in a bot's move, over {seconds:.0f} s")


if __name__ == "__main__":
    main()
