"""Formats a sample of durations."""

import statistics
from collections.abc import Sequence


def format_percentiles(seconds: Sequence[float]) -> str:
    """Return the median, the 99th percentile and the maximum of `seconds`, in milliseconds."""
    percentiles = statistics.quantiles(seconds, n=100, method="inclusive")
    median, p99, worst = (
        1000 * value for value in (percentiles[49], percentiles[98], max(seconds))
    )
    return f"median {median:.1f} ms, 99th percentile {p99:.1f} ms, worst {worst:.1f} ms"
