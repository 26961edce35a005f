"""Formats the coach's results for a terminal, and as JSON."""

import json
import shutil
import textwrap
from collections.abc import Iterator, Sequence

import msgspec

from hearts.coach.results import Explanation, Line
from hearts.formatting import format_signed, pluralize
from hearts.game.cards import Card

JSON_VERSION = 1
MAX_TEXT_WIDTH = 100


def print_json(document: dict[str, object]) -> None:
    """Print `document`, which may hold msgspec structs, with the format's version."""
    print(json.dumps({"version": JSON_VERSION, **document}, indent=2, default=msgspec.to_builtins))


def wrap_text(text: str, indent: int) -> str:
    """Return `text` wrapped to the terminal, with each line indented by `indent` spaces."""
    width = min(shutil.get_terminal_size().columns, MAX_TEXT_WIDTH)
    margin = " " * indent
    return textwrap.fill(text, width, initial_indent=margin, subsequent_indent=margin)


def format_examples(explanation: Explanation, names: Sequence[str], indent: int) -> Iterator[str]:
    """Yield the text lines for the key cards and the typical lines of `explanation`."""
    for key_card in explanation.key_cards:
        holders = sorted(zip(key_card.chances, names, strict=True), key=lambda pair: -pair[0])
        chances = ", ".join(f"{name} {chance:.0%}" for chance, name in holders if chance)
        yield f"{' ' * indent}Where the {Card(key_card.card).pretty} may be: {chances}"
    for line in explanation.lines:
        yield from (" " * indent + text for text in _format_line(line, names))


def _format_line(line: Line, names: Sequence[str]) -> Iterator[str]:
    yield f"In one possible deal, after {_format_cards(line.cards)}:"
    for trick in line.tricks[: line.key_trick + 1]:
        points = f" ({pluralize(trick.points, 'point')})" if trick.points else ""
        cards = _format_cards(trick.cards)
        yield f"  Led by {names[trick.leader]}: {cards}, to {names[trick.winner]}{points}"
    scores = zip(names, map(format_signed, line.scores), strict=True)
    yield f"  Final scores: {', '.join(f'{name} {score}' for name, score in scores)}"


def _format_cards(codes: Sequence[str]) -> str:
    return " ".join(Card(code).pretty for code in codes)
