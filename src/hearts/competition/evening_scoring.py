"""The standings of an evening, plain or duplicate."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from hearts.competition.ranking import assign_ranks, count_matchpoints

# A player is ranked with at least this fraction of the deals of whoever has played the most.
MIN_RANKED_DEAL_FRACTION = 0.5


class TableDeal(NamedTuple):
    """One deal at one table. Both fields are by seat."""

    scores: Sequence[int]
    players: Sequence[int | None]  # None where the deal counts for nobody


class EveningStanding(NamedTuple):
    """One player's result. `average` is a percentage in duplicate, and otherwise points a deal."""

    player: int
    rank: int | None  # None with too few deals
    average: float
    deal_count: int
    points: int  # the sum of the deals' scores


def compare_tables(table_scores: Sequence[Sequence[int]]) -> list[list[Fraction]]:
    """Return, by table and seat, the percentage of the other tables that the seat did better than.

    `table_scores` has the scores of the same deal at 2 or more tables. A seat is measured against
    its own table's mean, so that a moon beats any other score of 0. A tie counts half.
    """
    margins = [[score * len(scores) - sum(scores) for score in scores] for scores in table_scores]
    percentages = []
    for table_index, own_margins in enumerate(margins):
        other_tables = margins[:table_index] + margins[table_index + 1 :]
        matchpoints = (
            count_matchpoints(margin, (other[seat] for other in other_tables))
            for seat, margin in enumerate(own_margins)
        )
        percentages.append([100 * Fraction(count) / len(other_tables) for count in matchpoints])
    return percentages


def rank_evening(
    deals: Iterable[Sequence[TableDeal]], *, is_duplicate: bool
) -> list[EveningStanding]:
    """Return the standings, best first, of everybody with a counted deal.

    Each item of `deals` has one deal of a round, at every table that finished it. In duplicate, a
    deal that only one table finished does not count.
    """
    values: defaultdict[int, list[Fraction | int]] = defaultdict(list)
    points: defaultdict[int, int] = defaultdict(int)
    for tables in deals:
        if is_duplicate and len(tables) < 2:
            continue
        scores = [table.scores for table in tables]
        table_values: Sequence[Sequence[Fraction | int]] = (
            compare_tables(scores) if is_duplicate else scores
        )
        for table, seat_values in zip(tables, table_values, strict=True):
            for seat, player in enumerate(table.players):
                if player is not None:
                    values[player].append(seat_values[seat])
                    points[player] += table.scores[seat]

    # Fractions keep equal averages equal.
    averages = {player: Fraction(sum(own), len(own)) for player, own in values.items()}
    min_deal_count = MIN_RANKED_DEAL_FRACTION * max(map(len, values.values()), default=0)
    ordered = sorted(averages, key=averages.__getitem__, reverse=is_duplicate)
    ranked = [player for player in ordered if len(values[player]) >= min_deal_count]
    ranks = dict(zip(ranked, assign_ranks([averages[player] for player in ranked]), strict=True))
    return [
        EveningStanding(
            player, ranks.get(player), float(averages[player]), len(values[player]), points[player]
        )
        for player in sorted(ordered, key=lambda player: player not in ranks)
    ]
