"""Times one call."""

import time
from collections.abc import Callable


def measure_seconds(
    function: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> float:
    """Call `function`, and return the seconds of `clock` that it took."""
    start_time = clock()
    function()
    return clock() - start_time
