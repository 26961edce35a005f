"""The result of a round robin."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from string import ascii_uppercase
from typing import Any

import numpy as np

from hearts.sim.confidence_intervals import Estimate, estimate_mean
from hearts.sim.duplicate import LostDeal, select_worst
from hearts.sim.results import VERSION, Result, summarize_match
from hearts.sim.scheduler import ScheduledMatch

MAX_BOT_COUNT = len(ascii_uppercase)


@dataclass(frozen=True, slots=True)
class Standing:
    """One bot's results against all the others."""

    bot: str
    margin: Estimate  # the mean of its margins against the others
    margins: tuple[Estimate | None, ...]  # against each bot of `standings`; None for itself
    worst_deals: tuple[LostDeal, ...]


@dataclass(frozen=True, slots=True)
class RoundRobinResult:
    """`standings` run from best to worst. `matches` has each pair, in the order given."""

    standings: tuple[Standing, ...]
    matches: tuple[Result, ...]

    @property
    def worst_deals(self) -> tuple[tuple[LostDeal, ...], ...]:
        """The worst losses of each bot of `standings`."""
        return tuple(standing.worst_deals for standing in self.standings)

    def to_dict(self) -> dict[str, Any]:
        """Return the result, without records, in a form that can be encoded as JSON."""
        standings = [asdict(standing) for standing in self.standings]
        for standing in standings:
            del standing["worst_deals"]
        matches = [match.to_dict() for match in self.matches]
        return {"version": VERSION, "standings": standings, "matches": matches}

    def __str__(self) -> str:
        labels = ascii_uppercase[: len(self.standings)]
        rows = [["", "mean", *(f"against {label}" for label in labels)]]
        for label, standing in zip(labels, self.standings, strict=True):
            cells = (str(margin or "") for margin in (standing.margin, *standing.margins))
            rows.append([f"{label}  {standing.bot}", *cells])
        name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        shortest = min(self.matches, key=lambda match: match.count)
        return "\n".join(
            [
                f"Each pair played {shortest.describe_length()}",
                "",
                *(
                    "   ".join(
                        [name.ljust(name_width), *map(str.rjust, cells, widths, strict=True)]
                    ).rstrip()
                    for name, *cells in rows
                ),
                "",
                f"Margins for the row's bot, in points a seat a {shortest.unit} (95% intervals).",
            ]
        )


def summarize_round_robin(matches: Sequence[ScheduledMatch]) -> RoundRobinResult:
    """Return the result of `matches`, which pair every two entrants and have a sample each."""
    names: dict[int, str] = {}
    margins: dict[tuple[int, int], list[float]] = {}
    lost_deals: dict[int, list[LostDeal]] = {}
    for scheduled in matches:
        a, b = scheduled.entrant_indices
        margins[a, b] = [sample.margin for sample in scheduled.progress.samples]
        margins[b, a] = [-margin for margin in margins[a, b]]
        for side, index in enumerate((a, b)):
            names[index] = scheduled.match.entrants[side].name
            lost_deals.setdefault(index, []).extend(scheduled.progress.lost_deals[side])
    # All pairs play the same cards, so a bot's margins on one deal count as one sample.
    count = min(map(len, margins.values()))
    means = {
        index: estimate_mean(
            np.mean([margins[index, other][:count] for other in names if other != index], axis=0)
        )
        for index in names
    }
    ranking = sorted(names, key=lambda index: -means[index].value)
    standings = (
        Standing(
            names[index],
            means[index],
            tuple(
                None if other == index else estimate_mean(margins[index, other])
                for other in ranking
            ),
            tuple(select_worst(lost_deals[index], matches[0].match.worst_deal_count)),
        )
        for index in ranking
    )
    results = (summarize_match(scheduled.match, scheduled.progress) for scheduled in matches)
    return RoundRobinResult(tuple(standings), tuple(results))
