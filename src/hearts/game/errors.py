"""The exceptions that invalid input raises, and checks for common parameter types."""

from numbers import Integral


class HeartsError(ValueError):
    """Base class of every error that invalid input causes. Its message can be shown to users."""


class InvalidCard(HeartsError):
    """Text or a number that identifies no card."""


class InvalidHands(HeartsError):
    """Hands that do not divide the pack evenly, or cards that no deal can produce."""


class InvalidRules(HeartsError):
    """An unknown option, an invalid value, or incompatible options."""


class InvalidRecord(HeartsError):
    """Text that is not the record of a legal game. The message gives the line and the cause."""


class IllegalMove(HeartsError):
    """A well-formed move that the rules forbid. The position is unchanged."""


def check_count(name: str, value: int, minimum: int = 1, maximum: int | None = None) -> int:
    """Return `value`, the argument for the parameter `name`, as an `int`.

    Raises `HeartsError` unless it is an integer from `minimum` to `maximum`, inclusive.
    """
    if isinstance(value, Integral) and minimum <= value and (maximum is None or value <= maximum):
        return int(value)
    bounds = f"of {minimum} or more" if maximum is None else f"from {minimum:,} to {maximum:,}"
    raise HeartsError(f"{name} must be an integer {bounds}, got {value!r:.20}.")


def check_type(name: str, value: object, expected_type: type) -> None:
    """Raise `HeartsError`, naming the parameter `name`, unless `value` is an `expected_type`."""
    if not isinstance(value, expected_type):
        raise HeartsError(f"{name} must be a {expected_type.__name__}, got {type(value).__name__}.")
