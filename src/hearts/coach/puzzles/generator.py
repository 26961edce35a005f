"""Builds and re-verifies a puzzle file, on any `concurrent.futures.Executor`."""

from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from hearts.coach.puzzles.puzzle import Puzzle
from hearts.coach.puzzles.puzzle_file import read_puzzles, write_puzzles
from hearts.coach.puzzles.screening import find_puzzles
from hearts.coach.puzzles.verification import verify_puzzle
from hearts.coach.results import Theme

# The share of a set that each theme takes, in percent. Rare themes are slow to find.
THEME_PERCENTAGES: dict[Theme, int] = {
    "passing": 10,
    "ducking_queen": 12,
    "flushing_queen": 3,
    "high_cards": 18,
    "voids": 4,
    "exits": 16,
    "counting": 9,
    "stopping_moon": 8,
    "shooting_moon": 13,
    "score": 7,
}
DEFAULT_BATCH_SIZE = 4

type ProgressCallback = Callable[[list[Puzzle]], None]


def compute_theme_quotas(puzzle_count: int) -> dict[Theme, int]:
    """Return how many puzzles each theme has in a set of at least `puzzle_count`."""
    return {theme: -(-puzzle_count * share // 100) for theme, share in THEME_PERCENTAGES.items()}


def generate_puzzles(
    path: Path,
    quotas: Mapping[Theme, int],
    executor: Executor,
    batch_size: int = DEFAULT_BATCH_SIZE,
    on_progress: ProgressCallback | None = None,
) -> list[Puzzle]:
    """Extend or create the file at `path` until each theme has its quota; return its puzzles.

    `batch_size` games run at once. After each batch the file is saved and `on_progress` is called.
    Raises `HeartsError` if the file is invalid.
    """
    puzzles = read_puzzles(path) if path.exists() else []
    counts = Counter(puzzle.theme for puzzle in puzzles)
    first_index = max((puzzle.game_index + 1 for puzzle in puzzles), default=0)
    while themes := frozenset(theme for theme, quota in quotas.items() if counts[theme] < quota):
        game_indexes = range(first_index, first_index + batch_size)
        for game_puzzles in executor.map(partial(find_puzzles, themes=themes), game_indexes):
            for puzzle in game_puzzles:
                if counts[puzzle.theme] < quotas[puzzle.theme]:
                    counts[puzzle.theme] += 1
                    puzzles.append(puzzle)
        first_index += batch_size
        write_puzzles(path, puzzles)
        if on_progress:
            on_progress(puzzles)
    return puzzles


def verify_puzzles(path: Path, executor: Executor) -> list[Puzzle]:
    """Search each puzzle at `path` again, and keep only those that pass; return them.

    Raises `HeartsError` if the file is invalid, and `OSError` if it cannot be read.
    """
    puzzles = [puzzle for puzzle in executor.map(verify_puzzle, read_puzzles(path)) if puzzle]
    write_puzzles(path, puzzles)
    return puzzles
