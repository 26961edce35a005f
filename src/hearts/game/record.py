"""Games as text that a person can read and type. docs/records.md describes the format."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from hearts.game.cards import Cards
from hearts.game.deal import Deal
from hearts.game.errors import InvalidRecord, check_count
from hearts.game.game import Game
from hearts.game.kernel.aliases import Seat
from hearts.game.record_deals import RecordedDeal, read_deals
from hearts.game.record_header import RecordHeader
from hearts.game.record_lines import MAX_RECORD_BYTES, RECORD_FORMAT, format_name, parse_entries
from hearts.game.rules_file import format_rules_line
from hearts.game.view import View


class UnknownHands(InvalidRecord):
    """A record that leaves hands unknown, read as a `Game`. `parse_views` can read it."""


class RecordViews(NamedTuple):
    """A record as one seat saw it."""

    names: tuple[str, ...] | None
    views: list[View]  # the last position of each deal


def format_record(game: Game) -> str:
    """Return `game` as a record."""
    names = [format_name(name) for name in game.names or ()]
    lines = [
        f"{RECORD_FORMAT.title} {RECORD_FORMAT.version}",
        f"Rules: {format_rules_line(game.rules)}",
    ]
    lines += (f"Name {seat}: {name}" for seat, name in enumerate(names))
    labels = names or [f"seat {seat}" for seat in range(game.rules.players)]
    for index, deal in enumerate(game.deals):
        lines += ("", *_format_deal(deal, labels, is_first=index == 0))
    return "\n".join(lines) + "\n"


def _format_deal(deal: Deal, labels: Sequence[str], *, is_first: bool) -> Iterator[str]:
    yield f"Deal {deal.number + 1}: {deal.passing}"
    if is_first and deal.dealer != deal.rules.get_dealer(deal.number):
        yield f"Dealer: {deal.dealer}"
    if any(deal.totals):
        yield f"Totals: {' '.join(map(str, deal.totals))}"
    yield from (f"Hand {seat}: {hand}" for seat, hand in enumerate(deal.dealt))
    yield from (f"Pass {seat}: {cards}" for seat, cards in enumerate(deal.passes) if cards)
    tricks = deal.tricks
    for number, trick in enumerate(tricks, 1):
        points = f", {trick.points:+}" if trick.points else ""
        yield f"{f'Trick {number}:':9} {trick.cards}  # to {labels[trick.winner]}{points}"
    if deal.trick:
        yield f"{f'Trick {len(tricks) + 1}:':9} {Cards(card for _, card in deal.trick)}"
    if deal.phase == "over":
        yield f"Scores: {' '.join(map(str, deal.scores))}"


def read_record_bytes(path: str | PathLike[str]) -> bytes:
    """Return the file at `path`, up to one byte more than a record may hold. Raises `OSError`."""
    with Path(path).open("rb") as file:
        return file.read(MAX_RECORD_BYTES + 1)


def parse_record(text: str | bytes) -> Game:
    """Return the game in the record `text`, replayed through the rules.

    Raises `InvalidRecord`, with the line and the cause: `UnknownHands` if a hand is not given.
    """
    entries = parse_entries(text)
    header = RecordHeader(entries)
    game = Game(header.rules, names=header.names)
    for deal, known_seats, line_number in read_deals(header, entries):
        if not isinstance(deal, Deal):
            seat = min(set(range(header.rules.players)).difference(known_seats))
            number = seat + header.first_seat_number
            raise UnknownHands(f"Line {line_number}: The deal has no Hand {number} line.")
        game.deals.append(deal)
    return game


def parse_views(text: str | bytes, seat: Seat | None = None) -> RecordViews:
    """Return each deal of the record `text` as `seat` saw it. Other hands may be unknown.

    `seat` counts from 0, and defaults to the only seat whose hand every deal gives.

    Raises `InvalidRecord`, with the line and the cause, or `HeartsError` for an invalid `seat`.
    """
    entries = parse_entries(text)
    header = RecordHeader(entries)
    deals = list(read_deals(header, entries))
    if not deals:
        raise InvalidRecord("The record has no deal.")
    if seat is None:
        seat = _get_only_known_seat(deals)
    seat = check_count("seat", seat, 0, header.rules.players - 1)
    for recorded in deals:
        if seat not in recorded.known_seats:
            number = seat + header.first_seat_number
            raise InvalidRecord(f"Line {recorded.line_number}: The deal has no Hand {number} line.")
    return RecordViews(header.names, [recorded.deal.view(seat) for recorded in deals])


def _get_only_known_seat(deals: Sequence[RecordedDeal]) -> Seat:
    seats = set.intersection(*(set(recorded.known_seats) for recorded in deals))
    if len(seats) != 1:
        raise InvalidRecord("The record gives the hands of several seats. Say which seat to use.")
    return seats.pop()
