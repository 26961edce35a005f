"""Reads the records and History exports that `hearts review` and `hearts hint` take."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hearts.game.deal import Deal
from hearts.game.errors import HeartsError, InvalidRecord
from hearts.game.record import UnknownHands, parse_record, parse_views
from hearts.game.record_lines import MAX_RECORD_BYTES
from hearts.game.view import View


class RecordedGame(NamedTuple):
    """A record's deals: views of one seat if the record leaves hands unknown."""

    names: list[str]  # safe to print
    deals: Sequence[Deal | View]
    seats: list[int]  # those selected

    @property
    def sentence_names(self) -> list[str]:
        """`names` for the coach's sentences, in which "you" is the deciding seat."""
        return [f"Seat {seat}" if name == "You" else name for seat, name in enumerate(self.names)]


def parse_game(data: bytes, seat: int | None) -> RecordedGame:
    """Return the record `data`, with `seat` or otherwise every seat that can be judged selected.

    Raises `InvalidRecord` for an invalid record, and `HeartsError` for an invalid `seat`.
    """
    deals: Sequence[Deal | View]
    try:
        game = parse_record(data)
    except UnknownHands:
        names, deals = parse_views(data, seat)
        player_count = deals[0].rules.players
        seat = deals[0].seat
    else:
        names, deals = game.names, game.deals
        player_count = game.rules.players
    if seat is not None and not 0 <= seat < player_count:
        raise HeartsError(f"There is no seat {seat}: seats are numbered 0 to {player_count - 1}.")
    printable_names = [
        " ".join(filter(str.isprintable, name.split())) or f"Seat {index}"
        for index, name in enumerate(names or [""] * player_count)
    ]
    return RecordedGame(printable_names, deals, [*range(player_count)] if seat is None else [seat])


def read_export(path: Path, seat: int | None) -> Iterator[tuple[str, RecordedGame]]:
    """Yield the file name and the game of each record in the zip at `path`, in order of name.

    Raises `InvalidRecord` if the zip or a record is invalid.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            for file_name in sorted(filter(_is_record_name, archive.namelist())):
                with archive.open(file_name) as file:
                    data = file.read(MAX_RECORD_BYTES + 1)
                printable_name = "".join(filter(str.isprintable, file_name))
                try:
                    yield printable_name, parse_game(data, seat)
                except HeartsError as error:
                    raise InvalidRecord(f"{printable_name}: {error}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InvalidRecord(f"{path} cannot be read as a zip: {error}.") from None


def _is_record_name(file_name: str) -> bool:
    # macOS adds a hidden "._" twin of each file when it compresses a directory.
    return file_name.lower().endswith(".txt") and not Path(file_name).name.startswith(".")
