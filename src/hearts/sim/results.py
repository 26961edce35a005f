"""The result of a match."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from hearts.formatting import pluralize
from hearts.game.rules import Rules
from hearts.sim.confidence_intervals import Estimate, estimate_mean, estimate_rate
from hearts.sim.duplicate import SIDE_A, SIDE_B, LostDeal, Match, MatchProgress, Sample

VERSION = 1


@dataclass(frozen=True, slots=True)
class Side:
    """One bot's figures in a match."""

    bot: str
    points: float  # a seat's mean score for a deal, or its mean total for a game
    moons: float
    moves: int  # a forced card is played for the bot, and is not counted
    ms_per_move: float
    win_rate: Estimate | None  # the share of games won by one of this side's seats


@dataclass(frozen=True, slots=True)
class Result:
    """`margin` is B's points minus A's for each seat, so above zero means that A is better."""

    unit: Literal["deal", "game"]
    count: int  # different deals, or games
    deals_played: int
    margin: Estimate
    a: Side
    b: Side
    even_win_rate: float  # what A would win if the bots were equal
    rules: Rules
    seed: int | str
    worst_deals: tuple[tuple[LostDeal, ...], ...] = field(repr=False)  # of A, and of B

    def to_dict(self) -> dict[str, Any]:
        """Return the result, without records, in a form that can be encoded as JSON."""
        fields = asdict(self) | {"rules": self.rules.get_overrides()}
        del fields["worst_deals"]
        return {"version": VERSION, **fields}

    def describe_length(self) -> str:
        """Return the length and the seed of the match, as in "100 duplicate deals, seed 0"."""
        noun = "game" if self.unit == "game" else "duplicate deal"
        return f"{pluralize(self.count, noun)}, seed {self.seed}"

    def __str__(self) -> str:
        width = max(len(self.a.bot), len(self.b.bot))
        header = f"   {'':{width}}  points    moons  ms a move"
        if self.unit == "game":
            header += "  games won (95% interval)"
        lines = [self.describe_length(), "", header]
        for label, side in (("A", self.a), ("B", self.b)):
            moon_rate = side.moons / self.deals_played
            lines.append(
                f"{label}  {side.bot:{width}}  {side.points:6.2f}  {moon_rate:7.1%}  "
                f"{side.ms_per_move:9.3f}  {_format_rate(side.win_rate)}".rstrip()
            )
        margin = f"Margin for A: {self.margin} points a seat a {self.unit}."
        lines += ["", f"{margin} {self._describe_significance()}"]
        if self.unit == "game":
            lines.append(f"Between equal bots, A would win {self.even_win_rate:.1%} of games.")
        return "\n".join(lines)

    def _describe_significance(self) -> str:
        low, high = self.margin.low, self.margin.high
        if low is None or high is None:
            return "Too few to judge."
        if low <= 0 <= high:
            return "At 95% confidence, neither is shown to be better."
        return f"At 95% confidence, {(self.a if low > 0 else self.b).bot} is better."


def _format_rate(rate: Estimate | None) -> str:
    if rate is None:
        return ""
    interval = "" if rate.low is None else f" ({rate.low:.1%} to {rate.high:.1%})"
    return f"{rate.value:6.1%}{interval}"


def summarize_match(match: Match, progress: MatchProgress) -> Result:
    """Return the result of `match`, whose `progress` has at least one sample."""
    samples = progress.samples
    return Result(
        unit="game" if match.plays_whole_games else "deal",
        count=len(samples) * (match.seating_count if match.plays_whole_games else 1),
        deals_played=sum(sample.deal_count for sample in samples),
        margin=estimate_mean([sample.margin for sample in samples]),
        a=_summarize_side(match, samples, SIDE_A),
        b=_summarize_side(match, samples, SIDE_B),
        even_win_rate=1 / match.seating_count,
        rules=match.rules,
        seed=match.seed,
        worst_deals=tuple(map(tuple, progress.lost_deals)),
    )


def _summarize_side(match: Match, samples: Sequence[Sample], side: int) -> Side:
    totals = [sample.sides[side] for sample in samples]
    move_count = sum(total.move_count for total in totals)
    win_shares = [total.win_count / match.seating_count for total in totals]
    return Side(
        bot=match.entrants[side].name,
        points=sum(total.points for total in totals) / sum(total.seat_count for total in totals),
        moons=sum(total.moon_count for total in totals),
        moves=move_count,
        ms_per_move=1000 * sum(total.seconds for total in totals) / max(move_count, 1),
        win_rate=estimate_rate(win_shares) if match.plays_whole_games else None,
    )
