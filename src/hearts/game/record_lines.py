"""The lexer of records: from text to numbered entries, each with a tag, a label and a value."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from hearts.formatting import pluralize
from hearts.game.errors import HeartsError, InvalidRecord
from hearts.game.game import check_name

MAX_RECORD_BYTES = 1_000_000
MAX_LINE_LENGTH = 4000

COMPASS_POINTS = ("north", "east", "south", "west")
COMPASS_SEATS = {
    label: seat for seat, point in enumerate(COMPASS_POINTS) for label in (point, point[0])
}

SEAT_TAGS = ("Name", "Hand", "Pass", "Received")

# A # directly after the tag is a number sign if a number follows, and otherwise starts a comment.
_ENTRY_PATTERN = re.compile(
    r"""
    (?P<tag>[a-z]++) \s*+
    (?: (?:\#|no\.)?+ \s*+ (?P<number>\d{1,6}+) | (?P<word>[a-z]++) | (?!\#\s*+\d) ) \s*+
    (?: :(?P<value>.*) | (?:\#.*)? )
    """,
    re.IGNORECASE | re.ASCII | re.VERBOSE,
)
_INTEGER_PATTERN = re.compile(r"[+-]?\d{1,6}")
_NAME_COMMENT_PATTERN = re.compile(r"\s#(?:\s.*)?$")
_PLAIN_SPACES = str.maketrans("\xa0\u202f", "  ")
_PLAIN_DASHES = str.maketrans("−–—", "---")


class TextFormat(NamedTuple):
    """A format of tagged lines, whose heading is `title` and then `version`."""

    title: str
    version: int
    tags: tuple[str, ...]
    example: str  # a valid line, for error messages


RECORD_FORMAT = TextFormat(
    title="Hearts record",
    version=1,
    tags=(
        *("Rules", "Name", "Deal", "Dealer", "Totals", "Hand"),
        *("Pass", "Received", "Leader", "Trick", "Scores"),
    ),
    example="Trick 1: 2C 9C KC AC",
)


class Entry(NamedTuple):
    """One line of a record, such as "Hand 2: QS …"."""

    line_number: int
    tag: str
    label: int | str | None  # a number or a compass point
    value: str  # without its comment, except in a Name entry


@contextmanager
def attribute_errors_to(line_number: int) -> Iterator[None]:
    """Convert any `HeartsError` in the block to an `InvalidRecord` that gives `line_number`."""
    try:
        yield
    except HeartsError as error:
        raise InvalidRecord(f"Line {line_number}: {error}") from None


def parse_entries(text: str | bytes, text_format: TextFormat = RECORD_FORMAT) -> list[Entry]:
    """Return the entries after the heading. Whatever is above it is a title.

    Raises `InvalidRecord` for a line that is not an entry.
    """
    entries = []
    has_heading = False
    title, version, tags, _ = text_format
    heading_message = f'A record starts with the line "{title} {version}".'
    heading_pattern = re.compile(
        r"\s*+".join(title.split()) + r"[\s:,]*+(?:version|v)?\s*+#?(\d{1,6})\s*+(?:#.*)?",
        re.IGNORECASE,
    )
    for line_number, padded_line in enumerate(re.split(r"\r\n|\r|\n", _decode_text(text)), 1):
        line = padded_line.translate(_PLAIN_SPACES).strip()
        if not line or line.startswith("#"):
            continue
        with attribute_errors_to(line_number):
            if len(line) > MAX_LINE_LENGTH:
                raise InvalidRecord(f"A line may hold {MAX_LINE_LENGTH:,} characters.")
            if heading := heading_pattern.fullmatch(line):
                if has_heading:
                    raise InvalidRecord("A second record starts here. Give only one.")
                if int(heading[1]) != version:
                    raise InvalidRecord(f"This release reads version {version}, not {heading[1]}.")
                has_heading = True
            elif has_heading:
                entries.append(_parse_entry(line_number, line, text_format))
            elif _is_misplaced_entry(line, tags):
                raise InvalidRecord(heading_message)
    if not has_heading:
        raise InvalidRecord(f"Line 1: {heading_message}")
    return entries


def _decode_text(text: str | bytes) -> str:
    if not isinstance(text, str | bytes):
        raise InvalidRecord(f"text must be a str or bytes, got {type(text).__name__}.")
    data = text[: MAX_RECORD_BYTES + 1]
    if isinstance(data, str):
        data = data.encode(errors="replace")
    if len(data) > MAX_RECORD_BYTES:
        raise InvalidRecord(
            f"A record may be up to {MAX_RECORD_BYTES / 1e6:.0f} MB. This is larger."
        )
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InvalidRecord("This is not UTF-8 text. Save it again as UTF-8.") from None


def _is_misplaced_entry(line: str, tags: tuple[str, ...]) -> bool:
    match = _ENTRY_PATTERN.fullmatch(line)
    if not match or match["word"] or match["value"] is None:
        return False
    return match["tag"].title() in tags


def _parse_entry(line_number: int, line: str, text_format: TextFormat) -> Entry:
    if match := _ENTRY_PATTERN.fullmatch(line):
        tag = match["tag"].title()
        label = int(match["number"]) if match["number"] else match["word"]
        if label is None and match["value"] is not None and tag.lower() in COMPASS_SEATS:
            tag, label = "Hand", tag
        value = match["value"] or ""
        if tag != "Name":
            value = value.partition("#")[0].translate(_PLAIN_DASHES)
        if tag in text_format.tags and (not match["word"] or tag in SEAT_TAGS):
            return Entry(line_number, tag, label, value.strip())
    raise InvalidRecord(
        f"{line!r:.40} is not understood. A line is a tag, a colon and a value, as in "
        f'"{text_format.example}". The tags are {", ".join(text_format.tags)}; # starts a comment.'
    )


def parse_integers(text: str, expected_count: int) -> tuple[int, ...]:
    """Return the integers in `text`. Raises `InvalidRecord` unless there are `expected_count`."""
    words = text.replace(",", " ").split()
    if len(words) != expected_count or not all(map(_INTEGER_PATTERN.fullmatch, words)):
        raise InvalidRecord(
            f"Expected {pluralize(expected_count, 'whole number')}, not {text!r:.40}."
        )
    return tuple(map(int, words))


def format_name(name: str) -> str:
    """Return `name` as the value of a Name line: as it is, or as a JSON string if it must be."""
    is_plain = name.isprintable() and name == " ".join(name.split()) and "#" not in name
    if name and is_plain and not name.startswith('"'):
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())


def parse_name(value: str) -> str:
    """Return the name in the `value` of a Name line. A # between spaces starts a comment.

    Raises `HeartsError` if it is too long or badly quoted.
    """
    if not value.startswith('"'):
        return check_name(" ".join(_NAME_COMMENT_PATTERN.sub("", value).split()))
    message = "A name that starts with a quote must be a JSON string."
    try:
        name, end = json.JSONDecoder().raw_decode(value)
    except json.JSONDecodeError:
        raise InvalidRecord(message) from None
    if value[end:].partition("#")[0].strip():
        raise InvalidRecord(message)
    return check_name(name)
