"""Calendar days in the server's time zone, which the daily deal and the daily puzzles follow."""

from datetime import UTC, date, datetime, time


def get_day(unix_time: float) -> date:
    """Return the local date at `unix_time`."""
    return datetime.fromtimestamp(unix_time, UTC).astimezone().date()


def get_day_start(day: date) -> float:
    """Return the Unix time at which `day` begins."""
    return datetime.combine(day, time.min).timestamp()
