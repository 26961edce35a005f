"""English formatting of counts, lists and signed numbers."""

from collections.abc import Iterable


def pluralize(count: int, noun: str, plural: str | None = None) -> str:
    """Return `count` and the matching form of `noun`: "1 point", "1,000 points".

    `plural` replaces the regular plural, which adds an s.
    """
    return f"{count:,} {noun if abs(count) == 1 else plural or f'{noun}s'}"


def join_list(items: Iterable[str], conjunction: str = "and") -> str:
    """Return `items` as "a, b and c", or "" if there are none."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def format_signed(number: int, *, show_plus: bool = False) -> str:
    """Return `number` with a typographic minus sign, and a plus sign if `show_plus` is set."""
    return format(number, "+" if show_plus else "").replace("-", "−")
