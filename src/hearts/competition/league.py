"""A club's league, in which a game gives a point for each opponent who finishes behind."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hearts.competition.ranking import assign_ranks, count_matchpoints
from hearts.game.rules import Rules


class SeatOutcome(NamedTuple):
    """What one seat gains from a game."""

    points: float
    opponent_count: int  # the most points that it could have gained
    won: bool


class MemberTotals(NamedTuple):
    """The sums of one member's outcomes."""

    member_id: int
    game_count: int
    win_count: int
    points: float
    opponent_count: int

    @property
    def percentage(self) -> float:
        """The points, out of 100 for finishing ahead of every opponent."""
        return 100 * self.points / self.opponent_count


def score_game(totals: Sequence[int], *, has_partners: bool) -> list[SeatOutcome]:
    """Return each seat's outcome in a game that ended with `totals`.

    Raises `InvalidRules` if no game has that many seats.
    """
    rules = Rules(players=len(totals), partners=has_partners)
    outcomes = []
    for seat, total in enumerate(totals):
        team = rules.teams[rules.get_team_index(seat)]
        rival_totals = [rival for other, rival in enumerate(totals) if other not in team]
        points = count_matchpoints(total, rival_totals)
        outcomes.append(SeatOutcome(points, len(rival_totals), total == min(totals)))
    return outcomes


def rank_members(members: Iterable[MemberTotals]) -> list[tuple[int, MemberTotals]]:
    """Return `members` with their ranks: by most points, then most wins, then fewest games."""
    ordered = sorted(members, key=_get_sort_key)
    ranks = assign_ranks([_get_sort_key(member) for member in ordered])
    return list(zip(ranks, ordered, strict=True))


def _get_sort_key(member: MemberTotals) -> tuple[float, int, int]:
    return -member.points, -member.win_count, member.game_count
