"""The entries of a record that apply to every deal: rules, names and seat labels."""

import re
from collections.abc import Sequence

from hearts.game.errors import InvalidRecord
from hearts.game.kernel.aliases import Seat
from hearts.game.record_lines import (
    COMPASS_POINTS,
    COMPASS_SEATS,
    SEAT_TAGS,
    Entry,
    attribute_errors_to,
    parse_name,
)
from hearts.game.rules import STANDARD, Rules
from hearts.game.rules_file import parse_rules_line


class RecordHeader:
    """Reads `rules` and `names` from `entries`, or raises `InvalidRecord` with line and cause."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.rules = _read_rules(entries)
        labels = {entry.label for entry in entries if entry.tag in SEAT_TAGS}
        self.first_seat_number = int(self.rules.players in labels and 0 not in labels)
        self._seats_by_label: dict[int | str | None, Seat] = {
            seat + self.first_seat_number: seat for seat in range(self.rules.players)
        }
        if self.rules.players == len(COMPASS_POINTS):
            self._seats_by_label.update(COMPASS_SEATS.items())
        self.seat_labels = [
            f"seat {seat + self.first_seat_number}" for seat in range(self.rules.players)
        ]
        self.names = self._read_names()

    def _read_names(self) -> tuple[str, ...] | None:
        names: dict[Seat, str] = {}
        for entry in self._entries:
            if entry.tag == "Name":
                with attribute_errors_to(entry.line_number):
                    seat = self.parse_seat(entry.tag, entry.label)
                    if seat in names:
                        raise InvalidRecord(f"{self.get_title(seat)} already has a name.")
                    names[seat] = parse_name(entry.value)
        # A name can label a seat, and overrides the compass.
        self._seats_by_label |= {name.lower(): seat for seat, name in names.items()}
        seats = range(self.rules.players)
        return tuple(names.get(seat, self.get_title(seat)) for seat in seats) if names else None

    def get_title(self, seat: Seat) -> str:
        """Return the label of `seat` for the start of a sentence."""
        return self.seat_labels[seat].capitalize()

    def parse_seat(self, tag: str, label: int | str | None) -> Seat:
        """Return the seat that `label` names in an entry with `tag`, or raise `InvalidRecord`."""
        if isinstance(label, str):
            label = int(label) if re.fullmatch(r"[0-9]{1,6}", label) else label.lower()
        if label not in self._seats_by_label:
            first = self.first_seat_number
            last = first + self.rules.players - 1
            raise InvalidRecord(f"{tag} needs a seat number from {first} to {last}.")
        return self._seats_by_label[label]


def _read_rules(entries: Sequence[Entry]) -> Rules:
    rules = None
    has_deal = False
    for entry in entries:
        has_deal |= entry.tag == "Deal"
        if entry.tag == "Rules":
            with attribute_errors_to(entry.line_number):
                if rules or has_deal:
                    raise InvalidRecord("Give the rules once, before the first deal.")
                rules = parse_rules_line(entry.value)
    return rules or STANDARD
