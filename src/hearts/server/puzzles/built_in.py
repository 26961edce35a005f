"""The built-in puzzles for one player: their sets, their answers and their rating."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from hearts import Cards
from hearts.coach import THEMES, Explanation
from hearts.coach.puzzles import Puzzle, load_puzzles
from hearts.server.clock import Clock
from hearts.server.days import get_day, get_day_start
from hearts.server.errors import NotFoundError
from hearts.server.lessons.catalog import load_lessons
from hearts.server.models import PlayerId
from hearts.server.protocol.puzzles import (
    PuzzleMark,
    PuzzleQuestion,
    PuzzleRatingState,
    PuzzleResult,
    PuzzleSet,
    ThemeProgress,
)
from hearts.server.puzzles import selection
from hearts.server.puzzles.positions import serialize_position
from hearts.server.puzzles.rating import PuzzleRating, compute_rating
from hearts.server.storage.puzzle_repository import PuzzleAttempt, PuzzleRepository
from hearts.server.tables.seating import BOT_NAMES
from hearts.server.workers.bot_executor import BotExecutor

LESSON_SET_PREFIX = "lesson-"
CACHED_EXPLANATION_COUNT = 256
_DIFFICULTY_NAMES = {1: "Easy", 2: "Medium", 3: "Hard"}

type Attempts = Mapping[str, PuzzleAttempt]


class BuiltInPuzzles:
    """Serves the coach's puzzles. Every async method raises `StorageError` if SQLite fails."""

    def __init__(self, repository: PuzzleRepository, executor: BotExecutor, clock: Clock) -> None:
        self._repository = repository
        self._executor = executor
        self._clock = clock

    def list_daily_marks(self, attempts: Attempts) -> list[PuzzleMark]:
        """Return today's set, with the first answer given to each puzzle today."""
        day = get_day(self._clock.get_time())
        puzzles = selection.select_daily_puzzles(load_puzzles().values(), day)
        return _list_marks(puzzles, attempts, get_day_start(day))

    async def load_set(self, player_id: PlayerId, name: str, puzzle_id: str | None) -> PuzzleSet:
        """Return the set `name` at its next puzzle, or at `puzzle_id` if that is in a fixed set.

        Raises `NotFoundError` if there is no such set.
        """
        attempts = await self._repository.list_attempts(player_id)
        puzzles = load_puzzles()
        lesson = load_lessons().get(name.removeprefix(LESSON_SET_PREFIX))
        marks = []
        if name == "daily":
            title = "Today’s puzzles"
            marks = self.list_daily_marks(attempts)
        elif name.startswith(LESSON_SET_PREFIX) and lesson and lesson.theme:
            title = lesson.title
            lesson_puzzles = selection.select_lesson_puzzles(puzzles.values(), lesson.theme)
            marks = _list_marks(lesson_puzzles, attempts)
        elif name == "mixed" or name in THEMES:
            title = next((text for theme, text in THEMES.items() if theme == name), "Mixed puzzles")
            daily_ids = {mark.id for mark in self.list_daily_marks(attempts)}
            pool = (
                puzzle
                for puzzle in puzzles.values()
                if name in ("mixed", puzzle.theme) and puzzle.id not in daily_ids
            )
            puzzle = selection.select_practice_puzzle(pool, attempts, _rate(attempts).value)
            question = _build_question(puzzle, attempts) if puzzle else None
            return PuzzleSet(title=title, marks=[], question=question, rating=get_rating(attempts))
        else:
            raise NotFoundError("There is no such set of puzzles.")
        if puzzle_id not in {mark.id for mark in marks}:
            puzzle_id = next((mark.id for mark in marks if mark.is_correct is None), None)
        question = _build_question(puzzles[puzzle_id], attempts) if puzzle_id else None
        return PuzzleSet(title=title, marks=marks, question=question, rating=get_rating(attempts))

    async def answer_puzzle(
        self, player_id: PlayerId, puzzle_id: str, cards: Cards
    ) -> PuzzleResult:
        """Judge, store and explain the answer `cards`. Only a first answer changes the rating.

        Raises:
            NotFoundError: There is no such puzzle.
            IllegalMove: `cards` is not one of its answers.
            RateLimitError: The coach is too busy.
        """
        puzzle = load_puzzles().get(puzzle_id)
        if puzzle is None:
            raise NotFoundError("There is no such puzzle.")
        is_correct = puzzle.is_correct(cards)
        explain_answer = partial(_explain_answer, puzzle_id, str(Cards(sorted(cards))))
        explanation = await self._executor.run_review(explain_answer)
        now = self._clock.get_time()
        is_first = await self._repository.add_answer(
            player_id,
            puzzle_id,
            puzzle.rating,
            is_correct=is_correct,
            now=now,
            day_start=get_day_start(get_day(now)),
        )
        result = PuzzleResult(
            is_correct=is_correct,
            best=(cards if is_correct else puzzle.best).to_strings(),
            theme_title=THEMES[puzzle.theme],
            explanation=explanation,
        )
        if is_first:
            attempts = await self._repository.list_attempts(player_id)
            earlier = {key: attempt for key, attempt in attempts.items() if key != puzzle_id}
            result.rating = get_rating(attempts)
            result.rating_change = round(_rate(attempts).value) - round(_rate(earlier).value)
        return result


def get_rating(attempts: Attempts) -> PuzzleRatingState | None:
    """Return the rating that `attempts` earn, or None if there are none."""
    rating = _rate(attempts)
    return PuzzleRatingState(round(rating.value), rating.is_provisional) if attempts else None


def list_theme_progress(attempts: Attempts) -> list[ThemeProgress]:
    """Return the results in `attempts` for each theme that has puzzles, in teaching order."""
    progress = {
        theme: ThemeProgress(theme=theme, title=title, puzzle_count=0, solved_count=0)
        for theme, title in THEMES.items()
    }
    for puzzle in load_puzzles().values():
        progress[puzzle.theme].puzzle_count += 1
        if puzzle.id in attempts and attempts[puzzle.id].is_solved:
            progress[puzzle.theme].solved_count += 1
    return [each for each in progress.values() if each.puzzle_count]


def _rate(attempts: Attempts) -> PuzzleRating:
    return compute_rating((each.puzzle_rating, each.is_first_correct) for each in attempts.values())


def _list_marks(
    puzzles: Sequence[Puzzle], attempts: Attempts, since: float = 0
) -> list[PuzzleMark]:
    marks = []
    for puzzle in puzzles:
        attempt = attempts.get(puzzle.id)
        is_correct = attempt.is_last_correct if attempt and attempt.last_answered >= since else None
        marks.append(PuzzleMark(puzzle.id, is_correct))
    return marks


def _build_question(puzzle: Puzzle, attempts: Attempts) -> PuzzleQuestion:
    view = puzzle.to_view()
    player_count = view.rules.players
    names = [BOT_NAMES[(seat - puzzle.seat - 1) % player_count] for seat in range(player_count)]
    note = _DIFFICULTY_NAMES[puzzle.difficulty]
    return PuzzleQuestion(
        id=puzzle.id,
        answer_path=f"/api/puzzles/{puzzle.id}/answer",
        names=names,
        bots=[seat != puzzle.seat for seat in range(player_count)],
        position=serialize_position(view),
        # Sorted, because `costs` has the best pass first.
        choices=sorted(key.split() for key in puzzle.costs) if puzzle.is_pass else [],
        note=f"{note}, seen before" if puzzle.id in attempts else note,
    )


@lru_cache(CACHED_EXPLANATION_COUNT)
def _explain_answer(puzzle_id: str, answer: str) -> Explanation:
    return load_puzzles()[puzzle_id].explain(answer)
