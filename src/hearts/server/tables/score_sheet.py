"""Score sheet rows, with a note on each score that differs from the cards taken."""

from collections.abc import Iterable, Iterator, Sequence

from hearts import Rules
from hearts.formatting import format_signed, join_list
from hearts.game.rules import Direction
from hearts.game.scores import ScoreBreakdown
from hearts.server.protocol.table_state import ScoreNote, ScoreRow


def build_score_row(
    rules: Rules,
    number: int,
    passing: Direction,
    breakdown: ScoreBreakdown,
    names: Sequence[str],
    bot_move_counts: Sequence[int] | None = None,
) -> ScoreRow:
    """Return the row of the finished deal `number`, whose seats were played by `names`."""
    return ScoreRow(
        number=number,
        passing=passing,
        scores=list(breakdown.scores),
        totals=list(breakdown.totals_after),
        moon=list(breakdown.shooters),
        notes=list(_build_notes(rules, number, breakdown, names)),
        names=list(names),
        bot_moves=list(bot_move_counts or [0] * rules.players),
    )


def _build_notes(
    rules: Rules, number: int, breakdown: ScoreBreakdown, names: Sequence[str]
) -> Iterator[ScoreNote]:
    def join_names(seats: Iterable[int]) -> str:
        return join_list(names[seat] for seat in seats)

    if breakdown.shooters:
        yield _build_moon_note(rules, breakdown, join_names(breakdown.shooters))
    if (taker := breakdown.jack_taker) is not None:
        points = format_signed(rules.jack_of_diamonds)
        yield ScoreNote("jack", [taker], f"{names[taker]} took the jack of diamonds: {points}.")
    if bonus_seats := [seat for seat, points in enumerate(breakdown.bonus_points) if points]:
        text = f"{join_names(bonus_seats)} took no tricks: {format_signed(rules.no_tricks_bonus)}."
        yield ScoreNote("bonus", bonus_seats, text)
    if reset_seats := list(breakdown.reset_seats):
        total = breakdown.totals_after[reset_seats[0]]
        text = f"{join_names(reset_seats)} landed exactly on {rules.target} and fell to {total}."
        yield ScoreNote("reset", reset_seats, text)
    if rules.partners and number == 0:
        text = "Partners pool their tricks, so each shows the sum."
        yield ScoreNote("partners", list(range(rules.players)), text)
    if tied_seats := list(breakdown.tied_seats):
        text = f"{join_names(tied_seats)} are tied for the lead, so play goes on."
        yield ScoreNote("tie", tied_seats, text)


def _build_moon_note(rules: Rules, breakdown: ScoreBreakdown, shooter_names: str) -> ScoreNote:
    effect = f"{max(breakdown.moon_points)} to everyone else"
    if breakdown.is_moon_subtracted:
        effect = f"{-min(breakdown.moon_points)} taken off, and nothing to anyone else"
        if rules.moon == "auto":
            effect += ", as adding would have lost the game"
    shooters = list(breakdown.shooters)
    if breakdown.is_sun:
        text = f"{shooter_names} took every trick and shot the sun, a double moon: {effect}."
        return ScoreNote("sun", shooters, text)
    return ScoreNote("moon", shooters, f"{shooter_names} shot the moon: {effect}.")
