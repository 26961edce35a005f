"""A `ScoreSheet` as text. docs/scorekeeper.md describes the format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from hearts.game.cards import parse_cards
from hearts.game.errors import InvalidRecord
from hearts.game.record_header import RecordHeader
from hearts.game.record_lines import (
    Entry,
    TextFormat,
    attribute_errors_to,
    format_name,
    parse_entries,
    parse_integers,
)
from hearts.game.rules_file import format_rules_line
from hearts.scorekeeper.sheet import DealEntry, ScoreSheet, score_entry

_HEADER_TAGS = ("Rules", "Name", "Dealer")
SCORE_SHEET_FORMAT = TextFormat(
    title="Hearts score sheet",
    version=1,
    tags=(*_HEADER_TAGS, "Deal", "Taken", "Hearts", "Trickless", "Revoke", "Scores"),
    example="Hearts: 4 0 7 2",
)


def format_score_sheet(sheet: ScoreSheet) -> str:
    """Return the record of `sheet`, which `parse_score_sheet` reads back."""
    lines = [
        f"{SCORE_SHEET_FORMAT.title} {SCORE_SHEET_FORMAT.version}",
        f"Rules: {format_rules_line(sheet.rules)}",
        *(f"Name {seat}: {format_name(name)}" for seat, name in enumerate(sheet.names)),
        f"Dealer: {sheet.first_dealer}",
    ]
    for index, entry in enumerate(sheet.entries):
        lines += (
            "",
            f"Deal {index + 1}: {sheet.rules.get_direction(index)}",
            *_format_entry(entry),
        )
        if index < len(sheet.breakdowns):
            breakdown = sheet.breakdowns[index]
            totals = _join_values(breakdown.totals_after)
            lines.append(f"Scores: {_join_values(breakdown.scores)}  # totals {totals}")
    return "\n".join(lines) + "\n"


def _format_entry(entry: DealEntry) -> Iterator[str]:
    if entry.revoking_seat is not None:
        yield f"Revoke: {entry.revoking_seat}"
    for seat, cards in enumerate(entry.taken_cards):
        if cards:
            yield f"Taken {seat}: {_join_values(cards)}"
    if entry.heart_counts is not None:
        yield f"Hearts: {_join_values(entry.heart_counts)}"
    if entry.trickless_seats:
        yield f"Trickless: {_join_values(entry.trickless_seats)}"


def _join_values(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def parse_score_sheet(text: str | bytes) -> ScoreSheet:
    """Return the sheet in the record `text`. Raises `InvalidRecord`, with the line and cause."""
    lines = parse_entries(text, SCORE_SHEET_FORMAT)
    header = RecordHeader(lines)
    seats = range(header.rules.players)
    sheet = ScoreSheet(header.rules, header.names or tuple(map(header.get_title, seats)))
    deals: list[list[Entry]] = []
    for line in lines:
        with attribute_errors_to(line.line_number):
            if line.tag == "Deal":
                _check_deal_line(line, len(deals), header)
                deals.append([])
            if line.tag == "Dealer":
                if deals:
                    raise InvalidRecord("Give the first dealer before the first deal.")
                sheet = replace(sheet, first_dealer=header.parse_seat(line.tag, line.value))
            elif line.tag not in _HEADER_TAGS:
                if not deals:
                    raise InvalidRecord('A line such as "Deal 1: left" must come first.')
                deals[-1].append(line)
    entries = tuple(_parse_deal(deal_lines, header) for deal_lines in deals)
    with attribute_errors_to(lines[-1].line_number if lines else 1):
        sheet = replace(sheet, entries=entries)
    for deal_lines, breakdown in zip(deals, sheet.breakdowns, strict=False):
        _check_scores(deal_lines, breakdown.scores)
    return sheet


def _check_deal_line(line: Entry, deal_index: int, header: RecordHeader) -> None:
    if line.label not in (None, deal_index + 1):
        raise InvalidRecord(f"Deal {deal_index + 1} comes next, not deal {line.label}.")
    direction = header.rules.get_direction(deal_index)
    if line.value.lower() not in ("", direction):
        raise InvalidRecord(f"By the rules, the pass of this deal is {direction}.")


def _parse_deal(lines: Sequence[Entry], header: RecordHeader) -> DealEntry:
    player_count = header.rules.players
    entry = DealEntry()
    taken_cards: list[tuple[str, ...]] = [()] * player_count
    seen_tags = set()
    for line_number, tag, label, value in lines:
        with attribute_errors_to(line_number):
            if tag in seen_tags and tag != "Taken":
                raise InvalidRecord(f"This deal already has a {tag} line.")
            seen_tags.add(tag)
            if tag == "Taken":
                taken_cards[header.parse_seat(tag, label)] += tuple(map(str, parse_cards(value)))
            elif tag == "Hearts":
                entry = replace(entry, heart_counts=parse_integers(value, player_count))
            elif tag == "Trickless":
                labels = value.replace(",", " ").split()
                trickless_seats = tuple(header.parse_seat(tag, label) for label in labels)
                entry = replace(entry, trickless_seats=trickless_seats)
            elif tag == "Revoke":
                entry = replace(entry, revoking_seat=header.parse_seat(tag, value))
    if entry.revoking_seat is None or any(taken_cards):
        entry = replace(entry, taken_cards=tuple(taken_cards))
    with attribute_errors_to(lines[0].line_number):
        score_entry(entry, header.rules)
    return entry


def _check_scores(lines: Sequence[Entry], scores: tuple[int, ...]) -> None:
    for line in lines:
        with attribute_errors_to(line.line_number):
            if line.tag == "Scores" and parse_integers(line.value, len(scores)) != scores:
                raise InvalidRecord(f"By the rules, the scores are {_join_values(scores)}.")
