"""Sentence templates, in which the token `{QS}` stands for a card and `{2}` for a seat."""

import re
from collections.abc import Iterable, Sequence

from hearts.formatting import join_list, pluralize
from hearts.game.cards import SUIT_NAMES, SUITS, Card

TOKEN_PATTERN = re.compile(r"\{([0-5]|[2-9TJQKA][CDHS])\}")


def format_template(template: str, names: Sequence[str] | None = None) -> str:
    """Return `template` with suit symbols for its cards, and `names` or "Seat N" for its seats."""

    def format_token(match: re.Match[str]) -> str:
        if not match[1].isdecimal():
            return Card(match[1]).pretty
        return f"Seat {match[1]}" if names is None else names[int(match[1])]

    return TOKEN_PATTERN.sub(format_token, template)


def to_token(card_or_seat: Card | int) -> str:
    """Return the token of a `Card` or of a seat."""
    return f"{{{card_or_seat}}}"


def join_tokens(cards_or_seats: Iterable[Card | int], conjunction: str = "and") -> str:
    """Return the tokens of `cards_or_seats` as an English list that ends with `conjunction`."""
    return join_list(map(to_token, cards_or_seats), conjunction)


def get_suit_noun(suit: str) -> str:
    """Return the singular name of the suit letter `suit`, such as "club"."""
    return SUIT_NAMES[SUITS.index(suit)].removesuffix("s")


def format_suit_count(count: int, suit: str) -> str:
    """Return "3 clubs" or "1 club"."""
    return pluralize(count, get_suit_noun(suit))
