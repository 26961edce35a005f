"""Sample rules for the rulebook tests."""

from hearts import Rules
from hearts.game.rules import CHOICES

LONGEST_TEXT_RULES = Rules(
    target=1000,
    passing=("scatter",) * 11 + ("hold",),
    opening="any_club",
    jack_of_diamonds=-10,
    no_tricks_bonus=-5,
    moon="auto",
    sun=True,
    exact_target_reset=50,
    ties="play_on",
    scoring="black_maria",
    partners=True,
)

SAMPLE_VALUES = {
    **{name: list(values) for name, values in CHOICES.items()},
    "target": [100, 1, 50],
    "deals": [None, 1, 8],
    "exact_target_reset": [None, 50, 0],
    "passing": [Rules().passing, ("right",), ("hold",), ("scatter", "left")],
}

# The standard game with one option changed, for each sample value.
SINGLE_OVERRIDE_RULES = [
    Rules(**{name: value})
    for name, values in SAMPLE_VALUES.items()
    for value in values
    if value != getattr(Rules(), name)
]
