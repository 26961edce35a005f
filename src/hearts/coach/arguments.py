"""Validates the arguments of the coach's public functions."""

from collections.abc import Sequence

from hearts.game.errors import HeartsError


def check_names(names: object, player_count: int) -> None:
    """Raise `HeartsError` unless `names` is None or a sequence of `player_count` strings."""
    if names is None:
        return
    items = names if isinstance(names, Sequence) and not isinstance(names, str) else ()
    if len(items) != player_count or not all(isinstance(name, str) for name in items):
        raise HeartsError(f"names must be a sequence of {player_count} strings, got {names!r:.60}.")
