"""Hearts: the rules, bots to play them, and a table to play at."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hearts.game.cards import Card, Cards
from hearts.game.errors import (
    HeartsError,
    IllegalMove,
    InvalidCard,
    InvalidHands,
    InvalidRecord,
    InvalidRules,
)
from hearts.game.rules import Rules

if TYPE_CHECKING:
    from hearts import bots
    from hearts.game.deal import Deal
    from hearts.game.game import Game
    from hearts.game.view import View

__all__ = [
    "Card",
    "Cards",
    "Deal",
    "Game",
    "HeartsError",
    "IllegalMove",
    "InvalidCard",
    "InvalidHands",
    "InvalidRecord",
    "InvalidRules",
    "Rules",
    "View",
    "bots",
]


def __getattr__(name: str) -> Any:
    # These load Numba, which the command line's help and the rules card can do without.
    if name in ("Deal", "Game", "View"):
        globals()[name] = getattr(import_module(f"hearts.game.{name.lower()}"), name)
        return globals()[name]
    if name == "bots":
        return import_module("hearts.bots")
    raise AttributeError(f"module 'hearts' has no attribute {name!r}")
