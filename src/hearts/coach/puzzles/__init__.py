"""Positions with one clear best move. `python -m hearts.coach.puzzles` generates them."""

from hearts.coach.puzzles.puzzle import Puzzle
from hearts.coach.puzzles.puzzle_file import load_puzzles

__all__ = ["Puzzle", "load_puzzles"]
