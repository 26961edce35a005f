"""The house rules: one frozen record, validated on construction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from typing import Any, Literal, Self, get_args

from hearts.game.cards import PACK, PACK_SIZE, Cards
from hearts.game.errors import InvalidRules

Direction = Literal["left", "right", "across", "hold", "scatter"]
Opening = Literal["lowest_club", "any_club", "left_of_dealer"]
Breaking = Literal["discard", "heart", "heart_or_queen", "free"]
Moon = Literal["add", "subtract", "auto", "none"]
Ties = Literal["share", "play_on"]
Scoring = Literal["standard", "spot", "black_maria"]

DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
MAX_PASS_CYCLE_LENGTH = 12
PARTNER_OFFSET = 2  # partners sit opposite each other at a table of four
REMOVED_CARDS = {3: ("2D",), 4: (), 5: ("2C", "2D"), 6: ("2C", "3C", "2D", "2S")}
_PACKS = {
    player_count: Cards(card for card in PACK if str(card) not in removed)
    for player_count, removed in REMOVED_CARDS.items()
}

CHOICES: Mapping[str, Sequence[Any]] = {
    "players": range(3, 7),
    "target": range(1, 1001),
    "deals": range(1, 101),
    "pass_size": range(1, 5),
    "opening": get_args(Opening),
    "first_trick_points": (False, True),
    "breaking": get_args(Breaking),
    "forced_queen_lead": (True, False),
    "jack_of_diamonds": (0, -5, -10),
    "no_tricks_bonus": (0, -5),
    "moon": get_args(Moon),
    "sun": (False, True),
    "exact_target_reset": (50, 0),
    "ties": get_args(Ties),
    "scoring": get_args(Scoring),
    "partners": (False, True),
}
NULLABLE_OPTIONS = ("deals", "exact_target_reset")

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "standard": {},
    "omnibus": {"jack_of_diamonds": -10},
    "spot": {"scoring": "spot", "target": 500},
    "partnership": {"partners": True},
    "black_maria": {
        "players": 3,
        "passing": ("right",),
        "opening": "left_of_dealer",
        "first_trick_points": True,
        "breaking": "free",
        "scoring": "black_maria",
    },
}

# A sentinel: the default pass cycle depends on the number of players.
_DEFAULT_CYCLE: Any = object()


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Rules:
    """The rules of one game. `Rules()` is the standard game.

    Raises `InvalidRules` for an invalid value or an incompatible combination.
    """

    players: int = 4
    target: int = 100
    deals: int | None = None
    passing: tuple[Direction, ...] = _DEFAULT_CYCLE
    pass_size: int = 3
    opening: Opening = "lowest_club"
    first_trick_points: bool = False
    breaking: Breaking = "discard"
    forced_queen_lead: bool = True
    jack_of_diamonds: int = 0
    no_tricks_bonus: int = 0
    moon: Moon = "add"
    sun: bool = False
    exact_target_reset: int | None = None
    ties: Ties = "share"
    scoring: Scoring = "standard"
    partners: bool = False

    def __post_init__(self) -> None:
        for name in CHOICES:
            _check_choice(name, getattr(self, name))
        object.__setattr__(self, "passing", self._normalize_pass_cycle())
        if self.partners and self.players != 4:
            raise InvalidRules(f"partners needs 4 players, not {self.players}.")
        if self.sun and self.moon == "none":
            raise InvalidRules("sun doubles a moon, so it cannot go with moon = none.")
        if self.exact_target_reset is not None and self.exact_target_reset >= self.target:
            raise InvalidRules(
                f"exact_target_reset ({self.exact_target_reset}) must be below "
                f"the target ({self.target})."
            )

    @classmethod
    def preset(cls, name: str = "standard", /, **overrides: Any) -> Self:
        """Return the preset called `name`, with the options in `overrides` changed.

        Raises `InvalidRules` for an unknown name, option or value.
        """
        if not isinstance(name, str) or name not in PRESETS:
            raise InvalidRules(_describe_unknown("preset", name, list(PRESETS)))
        options = [field.name for field in fields(cls)]
        for option in overrides:
            if option not in options:
                raise InvalidRules(_describe_unknown("option", option, options))
        return cls(**{**PRESETS[name], **overrides})

    def to_dict(self) -> dict[str, Any]:
        """Return every option by name. The result can be encoded as JSON."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def get_overrides(self) -> dict[str, Any]:
        """Return the options that differ from the standard game, as arguments for `Rules`."""
        defaults = STANDARD.to_dict() | {"passing": get_default_pass_cycle(self.players)}
        return {name: value for name, value in self.to_dict().items() if value != defaults[name]}

    @property
    def pack(self) -> Cards:
        """The cards that are dealt: all 52, less those removed for this number of players."""
        return _PACKS[self.players]

    @property
    def hand_size(self) -> int:
        """The number of cards dealt to each seat."""
        return (PACK_SIZE - len(REMOVED_CARDS[self.players])) // self.players

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team. Without partners, each seat is a team."""
        if self.partners:
            return tuple((seat, seat + PARTNER_OFFSET) for seat in range(PARTNER_OFFSET))
        return tuple((seat,) for seat in range(self.players))

    def get_team_index(self, seat: int) -> int:
        """Return the index in `teams` of the team of `seat`."""
        return seat % len(self.teams)

    def get_direction(self, deal_index: int) -> Direction:
        """Return the pass direction of the deal at `deal_index` in a game, counting from 0."""
        return self.passing[deal_index % len(self.passing)]

    def get_dealer(self, deal_index: int) -> int:
        """Return the seat that deals the deal at `deal_index` in a game, counting from 0."""
        return (deal_index - 1) % self.players

    def check_direction(self, direction: object) -> None:
        """Raise `InvalidRules` unless `direction` is a pass direction that these rules can use."""
        if direction not in DIRECTIONS:
            raise InvalidRules(_describe_unknown("pass direction", direction, DIRECTIONS))
        if direction == "across" and self.players % 2:
            raise InvalidRules(
                f"passing across needs 4 or 6 players: with {self.players} nobody sits opposite. "
                "Choose from left, right and hold."
            )
        if direction == "scatter" and (self.players, self.pass_size) != (4, 3):
            raise InvalidRules(
                "passing scatter gives one card to each of three opponents, "
                "so it needs 4 players and a pass_size of 3."
            )

    def _normalize_pass_cycle(self) -> tuple[Direction, ...]:
        cycle: Any = self.passing
        if cycle is _DEFAULT_CYCLE:
            return get_default_pass_cycle(self.players)
        if isinstance(cycle, str):
            cycle = (cycle,)
        if not isinstance(cycle, list | tuple) or not 1 <= len(cycle) <= MAX_PASS_CYCLE_LENGTH:
            raise InvalidRules(
                f"passing must list 1 to {MAX_PASS_CYCLE_LENGTH} directions from "
                f"{', '.join(DIRECTIONS)}."
            )
        for direction in cycle:
            self.check_direction(direction)
        return tuple(cycle)

    def __repr__(self) -> str:
        arguments = (f"{name}={value!r}" for name, value in self.get_overrides().items())
        return f"Rules({', '.join(arguments)})"


def get_default_pass_cycle(player_count: int) -> tuple[Direction, ...]:
    """Return the standard pass cycle, which omits "across" if `player_count` is odd."""
    return ("left", "right", "hold") if player_count % 2 else ("left", "right", "across", "hold")


def _check_choice(name: str, value: object) -> None:
    choices = CHOICES[name]
    # The type matters because True == 1 and 4.0 == 4.
    if type(value) is type(choices[0]) and value in choices:
        return
    if value is None and name in NULLABLE_OPTIONS:
        return
    if isinstance(choices, range):
        valid = f"a whole number from {choices[0]} to {choices[-1]}"
    else:
        valid = "one of " + ", ".join(str(choice).lower() for choice in choices)
    unset = ", or leave it out" if name in NULLABLE_OPTIONS else ""
    raise InvalidRules(f"{name} cannot be {value!r:.40}. Choose {valid}{unset}.")


def _describe_unknown(kind: str, name: object, valid: Sequence[str]) -> str:
    matches = get_close_matches(str(name)[:40], valid, n=1)
    suggestion = f" Did you mean {matches[0]}?" if matches else ""
    return f"There is no {kind} {name!r:.40}.{suggestion} Choose from {', '.join(valid)}."


STANDARD = Rules()


def check_rules(rules: object) -> None:
    """Raise `InvalidRules` unless `rules` is a `Rules` instance."""
    if not isinstance(rules, Rules):
        raise InvalidRules(
            f'rules must be a Rules instance, such as Rules.preset("omnibus"), got {rules!r:.40}.'
        )
