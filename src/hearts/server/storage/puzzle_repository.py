"""Stores players' answers to the built-in puzzles, and the lessons that they have completed."""

import sqlite3
from typing import NamedTuple

from hearts.server.models import PlayerId
from hearts.server.storage.database import Database


class PuzzleAttempt(NamedTuple):
    """A player's answers to one puzzle."""

    puzzle_rating: int
    is_first_correct: bool
    last_answered: float  # the Unix time of the first answer on the last day with one
    is_last_correct: bool
    is_solved: bool  # by any answer


class PuzzleRepository:
    """Progress in `database`. Every method raises `StorageError` if SQLite fails."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def list_attempts(self, player_id: PlayerId) -> dict[str, PuzzleAttempt]:
        """Return the attempts of `player_id` by puzzle id, in the order of their first answers."""

        def query(connection: sqlite3.Connection) -> dict[str, PuzzleAttempt]:
            rows = connection.execute(
                """SELECT puzzle, puzzle_rating, first_correct, last_answered, last_correct, solved
                FROM puzzle_attempts WHERE player = ? ORDER BY first_answered""",
                (player_id,),
            )
            return {
                puzzle_id: PuzzleAttempt(rating, bool(first), answered, bool(last), bool(solved))
                for puzzle_id, rating, first, answered, last, solved in rows
            }

        return await self._database.read(query)

    async def add_answer(
        self,
        player_id: PlayerId,
        puzzle_id: str,
        puzzle_rating: int,
        *,
        is_correct: bool,
        now: float,
        day_start: float,
    ) -> bool:
        """Store an answer given at `now`, and return whether it is the player's first.

        `day_start` is the Unix time at which the day of `now` began.
        """
        parameters = {
            "player": player_id,
            "puzzle": puzzle_id,
            "rating": puzzle_rating,
            "correct": is_correct,
            "now": now,
            "day_start": day_start,
        }

        def operation(connection: sqlite3.Connection) -> bool:
            repeated = connection.execute(
                """UPDATE puzzle_attempts SET solved = solved OR :correct,
                    last_correct = iif(last_answered < :day_start, :correct, last_correct),
                    last_answered = iif(last_answered < :day_start, :now, last_answered)
                WHERE player = :player AND puzzle = :puzzle""",
                parameters,
            )
            if repeated.rowcount:
                return False
            connection.execute(
                """INSERT INTO puzzle_attempts
                VALUES (:player, :puzzle, :rating, :now, :correct, :now, :correct, :correct)""",
                parameters,
            )
            return True

        return await self._database.write(operation)

    async def list_completed_lessons(self, player_id: PlayerId) -> set[str]:
        """Return the ids of the lessons that `player_id` has completed."""
        statement = "SELECT lesson FROM completed_lessons WHERE player = ?"
        return set(await self._database.fetch_column(statement, (player_id,)))

    async def add_completed_lesson(self, player_id: PlayerId, lesson_id: str) -> None:
        """Store that `player_id` has completed `lesson_id`."""
        statement = "INSERT OR IGNORE INTO completed_lessons VALUES (?, ?)"
        await self._database.execute(statement, (player_id, lesson_id))


def merge_attempts(
    connection: sqlite3.Connection, source_id: PlayerId, target_id: PlayerId
) -> None:
    """Before a merge, combine in the target's row the answers to each puzzle that both tried."""
    connection.execute(
        """UPDATE puzzle_attempts AS own SET
            first_correct = iif(
                other.first_answered < own.first_answered, other.first_correct, own.first_correct),
            first_answered = min(own.first_answered, other.first_answered),
            last_correct = iif(
                other.last_answered > own.last_answered, other.last_correct, own.last_correct),
            last_answered = max(own.last_answered, other.last_answered),
            solved = own.solved OR other.solved
        FROM puzzle_attempts AS other
        WHERE own.player = ? AND other.player = ? AND other.puzzle = own.puzzle""",
        (target_id, source_id),
    )
