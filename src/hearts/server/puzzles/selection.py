"""Which of the built-in puzzles a player gets next."""

import zlib
from collections.abc import Iterable, Mapping
from datetime import date

from hearts.coach.puzzles import Puzzle
from hearts.coach.results import Theme
from hearts.server.storage.puzzle_repository import PuzzleAttempt

DAILY_DIFFICULTIES = (1, 1, 2, 2, 3)
LESSON_PUZZLE_COUNT = 3
# Practice aims this far below the player's rating, where they solve about two puzzles in three.
PRACTICE_RATING_OFFSET = 120
PRACTICE_RATING_JITTER = 200


def select_daily_puzzles(puzzles: Iterable[Puzzle], day: date) -> list[Puzzle]:
    """Return the set of `day`, the easiest first. None repeats until its difficulty is used up."""
    # Ids are hashes, so their order mixes the themes.
    ordered = sorted(puzzles, key=lambda puzzle: puzzle.id)
    selected: dict[str, Puzzle] = {}
    for difficulty in dict.fromkeys(DAILY_DIFFICULTIES):
        pool = [puzzle for puzzle in ordered if puzzle.difficulty == difficulty]
        count = min(DAILY_DIFFICULTIES.count(difficulty), len(pool))
        start = day.toordinal() * count
        for index in range(start, start + count):
            puzzle = pool[index % len(pool)]
            selected[puzzle.id] = puzzle
    return list(selected.values())


def select_lesson_puzzles(puzzles: Iterable[Puzzle], theme: Theme) -> list[Puzzle]:
    """Return the easiest puzzles of `theme`, which end its lesson."""
    candidates = (puzzle for puzzle in puzzles if puzzle.theme == theme)
    return sorted(candidates, key=lambda puzzle: (puzzle.rating, puzzle.id))[:LESSON_PUZZLE_COUNT]


def select_practice_puzzle(
    puzzles: Iterable[Puzzle], attempts: Mapping[str, PuzzleAttempt], rating: float
) -> Puzzle | None:
    """Return a new puzzle that suits `rating`, or else the failed one that was tried longest ago.

    The result changes only with `attempts`, so a reload does not skip a puzzle.
    """
    candidates = list(puzzles)

    def get_distance(puzzle: Puzzle) -> float:
        jitter = zlib.crc32(f"{len(attempts)} {puzzle.id}".encode()) % PRACTICE_RATING_JITTER
        return abs(puzzle.rating - rating + PRACTICE_RATING_OFFSET) + jitter

    if new_puzzles := [puzzle for puzzle in candidates if puzzle.id not in attempts]:
        return min(new_puzzles, key=get_distance)
    failed = (puzzle for puzzle in candidates if not attempts[puzzle.id].is_solved)
    return min(failed, key=lambda puzzle: attempts[puzzle.id].last_answered, default=None)
