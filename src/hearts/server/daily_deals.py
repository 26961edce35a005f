"""The deal of each day, and the streaks and standings that follow from its scores."""

import hmac
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from hearts import Deal
from hearts.game.rules import STANDARD
from hearts.server.models import PlayerId, Practice
from hearts.server.protocol.daily import DailyStanding
from hearts.server.storage.daily_repository import DAILY_KIND, DailyScore, ListedScore

FIRST_DAY = date(2020, 1, 1)
ARCHIVE_WEEK_COUNT = 5
MAX_STANDING_COUNT = 50

_ONE_DAY = timedelta(days=1)


class DailyKeys(NamedTuple):
    """Derives what is particular to `day` on one server."""

    day: date
    server_secret: bytes

    @property
    def practice(self) -> Practice:
        """What marks a table as this day's."""
        return Practice(DAILY_KIND, "Deal of the day", self.day.isoformat())

    def derive_key(self, purpose: str) -> str:
        """Return a hexadecimal key for `purpose`, which cannot be predicted without the secret."""
        return hmac.new(self.server_secret, f"{self.day} {purpose}".encode(), "sha256").hexdigest()

    def create_deal(self) -> Deal:
        """Return the day's deal."""
        return Deal.shuffled(self.derive_key("cards"), STANDARD.get_direction(self.day.toordinal()))


def list_archive_days(today: date) -> list[str]:
    """Return the days up to `today`, from the Monday that begins `ARCHIVE_WEEK_COUNT` weeks."""
    day_count = 7 * (ARCHIVE_WEEK_COUNT - 1) + today.isoweekday()
    return [(today - age * _ONE_DAY).isoformat() for age in reversed(range(day_count))]


def count_streaks(scores: Iterable[DailyScore], today: date) -> tuple[int, int]:
    """Return the current and the longest run of days played on time. `today` is still open."""
    run_lengths: dict[date, int] = {}  # by the run's last day
    for day in sorted(date.fromisoformat(score.day) for score in scores if score.is_on_time):
        run_lengths[day] = run_lengths.pop(day - _ONE_DAY, 0) + 1
    current = run_lengths.get(today) or run_lengths.get(today - _ONE_DAY, 0)
    return current, max(run_lengths.values(), default=0)


def rank_scores(scores: Sequence[ListedScore], player_id: PlayerId) -> list[DailyStanding]:
    """Return the first `MAX_STANDING_COUNT` of the sorted `scores`, and that of `player_id`."""
    standings = []
    rank_by_score: dict[int, int] = {}
    for position, listed in enumerate(scores, 1):
        rank = None if listed.is_assisted else rank_by_score.setdefault(listed.score, position)
        is_you = listed.player_id == player_id
        if position <= MAX_STANDING_COUNT or is_you:
            standings.append(DailyStanding(rank, listed.name, listed.score, is_you))
    return standings
