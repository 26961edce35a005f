"""When a player's own mistake comes back as a puzzle. It is first due as soon as it is found."""

from typing import NamedTuple

SECONDS_PER_HOUR = 3600
RETRY_DELAY_SECONDS = SECONDS_PER_HOUR
# After each successive correct answer. Four hours short, so that a daily habit finds it due.
INTERVAL_SECONDS = tuple((24 * days - 4) * SECONDS_PER_HOUR for days in (1, 3, 7))


class Schedule(NamedTuple):
    """The state of a mistake's repetition."""

    streak: int  # successive correct answers
    due: float | None  # Unix time; None once it is learned


def advance_schedule(schedule: Schedule, now: float, *, is_correct: bool) -> Schedule:
    """Return `schedule` after an answer at the Unix time `now`. An early answer changes nothing."""
    if schedule.due is None or now < schedule.due:
        return schedule
    if not is_correct:
        return Schedule(0, now + RETRY_DELAY_SECONDS)
    is_learned = schedule.streak >= len(INTERVAL_SECONDS)
    due = None if is_learned else now + INTERVAL_SECONDS[schedule.streak]
    return Schedule(schedule.streak + 1, due)
