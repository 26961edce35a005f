"""The scenarios that self-play samples: rules, standings and player types."""

import random
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from hearts.bots.network.schema import (
    PLAYER_BEGINNER,
    PLAYER_CASUAL,
    PLAYER_FOR_POINTS,
    PLAYER_FOR_WIN,
)
from hearts.game.errors import InvalidRules
from hearts.game.kernel.aliases import Int8Array, PositionArray
from hearts.game.kernel.position import MAX_SEAT_COUNT, POSITION_DTYPE, create_empty_position
from hearts.game.rules import CHOICES, DIRECTIONS, PRESETS, Rules
from training.settings import Settings

RULE_SET_COUNT = 2048
SCENARIOS_PER_RULE_SET = 96
CUSTOM_RULES_PROBABILITY = 0.6  # that a preset has further options
OPTION_PROBABILITY = 0.2
FIRST_DEAL_PROBABILITY = 0.1
WIN_OBJECTIVE_PROBABILITY = 0.55  # for each seat of a table with standings
HEURISTIC_SEAT_PROBABILITY = 0.6  # for each seat of a table with heuristic bots
HEURISTIC_TYPES = (PLAYER_CASUAL, PLAYER_CASUAL, PLAYER_CASUAL, PLAYER_BEGINNER)
COMMON_OPTION_VALUES: dict[str, Any] = {
    **CHOICES,
    "target": (30, 50, 75, 150, 200, 500),
    "deals": (1, 2, 4, 8, 12),
    "passing": (("scatter",), ("left", "right", "across", "scatter", "hold")),
}


def sample_rules(rng: random.Random, house_rules_probability: float) -> Rules:
    """Return the standard game or, with `house_rules_probability`, a preset with options."""
    if rng.random() >= house_rules_probability:
        return Rules(breaking=rng.choice(("discard", "discard", "heart")))
    while True:
        preset = rng.choice([*PRESETS, "standard", "standard"])
        options = {"players": rng.choice((3, 5, 6, 4))} if preset == "standard" else {}
        if rng.random() < CUSTOM_RULES_PROBABILITY:
            options |= {
                option: rng.choice(values)
                for option, values in COMMON_OPTION_VALUES.items()
                if rng.random() < OPTION_PROBABILITY
            }
        with suppress(InvalidRules):
            return Rules.preset(preset, **options)


def create_undealt_positions(
    rules: Rules, position_count: int, rng: np.random.Generator
) -> PositionArray:
    """Return empty positions under `rules`, each with a random pass direction and dealer."""
    positions = np.frombuffer(
        bytearray(create_empty_position(rules) * position_count), POSITION_DTYPE
    )
    directions = [DIRECTIONS.index(direction) for direction in rules.passing]
    positions["direction"] = rng.choice(directions, position_count)
    positions["dealer"] = rng.integers(rules.players, size=position_count)
    return positions


@cache
def create_scenarios(settings: Settings) -> tuple[PositionArray, Int8Array]:
    """Return undealt positions, and the player types (position, seat) of each."""
    rules_rng = random.Random(settings.seed)
    rng = np.random.default_rng(settings.seed)
    position_bytes = bytearray()
    player_types = []
    for _ in range(RULE_SET_COUNT):
        rules = sample_rules(rules_rng, settings.house_rules)
        positions = create_undealt_positions(rules, SCENARIOS_PER_RULE_SET, rng)
        _sample_standings(positions, rules, rng)
        position_bytes += positions.tobytes()
        player_types.append(_sample_player_types(rules, rng, settings))
    return np.frombuffer(position_bytes, POSITION_DTYPE), np.concatenate(player_types)


def _sample_standings(positions: PositionArray, rules: Rules, rng: np.random.Generator) -> None:
    # Late standings change the play most, so they are sampled most.
    progress = rng.random(len(positions)) ** 0.6
    progress[rng.random(len(positions)) < FIRST_DEAL_PROBABILITY] = 0
    positions["deal_index"] = progress * (rules.deals or 12)
    max_totals = progress * rules.target
    if rules.deals:
        max_totals = positions["deal_index"] * (45 if rules.scoring == "spot" else 10)
    fractions = rng.uniform(0.15, 1, (len(positions), rules.players))
    if rules.partners:
        fractions[:, 2:] = fractions[:, :2]
    fractions /= fractions.max(axis=1, keepdims=True)
    positions["totals"][:, : rules.players] = fractions * max_totals[:, None]


def _sample_player_types(rules: Rules, rng: np.random.Generator, settings: Settings) -> Int8Array:
    shape = SCENARIOS_PER_RULE_SET, MAX_SEAT_COUNT
    has_standings = rng.random((shape[0], 1)) < settings.with_standings
    plays_to_win = has_standings & (rng.random(shape) < WIN_OBJECTIVE_PROBABILITY)
    player_types = np.where(plays_to_win, PLAYER_FOR_WIN, PLAYER_FOR_POINTS)
    if rules.partners:
        player_types[:, 2:4] = player_types[:, :2]
    # People do not play like the network, so some of its opponents do not either.
    has_heuristic_bots = rng.random((shape[0], 1)) < settings.with_simple_bots
    is_heuristic = has_heuristic_bots & (rng.random(shape) < HEURISTIC_SEAT_PROBABILITY)
    is_heuristic[:, 0] = False
    return np.where(is_heuristic, rng.choice(HEURISTIC_TYPES, shape), player_types).astype(np.int8)
