"""Reads and writes puzzles as JSON Lines."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec

from hearts.coach.puzzles.puzzle import Puzzle
from hearts.game.errors import HeartsError

DEFAULT_PUZZLES_PATH = Path(__file__).with_name("puzzles.jsonl")


@cache
def load_puzzles() -> dict[str, Puzzle]:
    """Return the built-in puzzles by id. Callers share the result, and must not modify it."""
    return {puzzle.id: puzzle for puzzle in read_puzzles(DEFAULT_PUZZLES_PATH)}


def read_puzzles(path: Path) -> list[Puzzle]:
    """Return the puzzles in the file at `path`. Raises `HeartsError` if it is invalid."""
    try:
        return msgspec.json.Decoder(Puzzle).decode_lines(path.read_bytes())
    except msgspec.DecodeError as error:
        raise HeartsError(f"{path} is not a puzzle file: {error}.") from None


def write_puzzles(path: Path, puzzles: Iterable[Puzzle]) -> None:
    """Replace the file at `path` atomically, so that an interruption loses no puzzle."""
    temporary_path = path.with_name(f"{path.name}.tmp")
    temporary_path.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))
    temporary_path.replace(path)
