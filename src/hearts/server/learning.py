"""The services behind reviews, puzzles, lessons, uploaded records and the daily deal."""

from hearts.server.clock import Clock
from hearts.server.puzzles.built_in import BuiltInPuzzles
from hearts.server.puzzles.own_mistakes import OwnMistakes
from hearts.server.reviews.service import ReviewService
from hearts.server.storage.daily_repository import (
    DailyRepository,
    keep_first_scores,
    purge_used_attempts,
    save_daily_score,
)
from hearts.server.storage.database import Database
from hearts.server.storage.history_repository import HistoryRepository
from hearts.server.storage.hooks import StorageHooks
from hearts.server.storage.mistake_repository import MistakeRepository
from hearts.server.storage.puzzle_repository import PuzzleRepository, merge_attempts
from hearts.server.storage.record_repository import RecordRepository
from hearts.server.storage.review_repository import ReviewRepository
from hearts.server.workers.bot_executor import BotExecutor

LEARNING_HOOKS = (
    StorageHooks(
        on_game_finished=save_daily_score,
        on_players_merged=keep_first_scores,
        on_purge=purge_used_attempts,
    ),
    StorageHooks(on_players_merged=merge_attempts),
)


class LearningServices:
    """Builds each service from its dependencies. Close `reviews` before the executor."""

    def __init__(
        self, database: Database, history: HistoryRepository, executor: BotExecutor, clock: Clock
    ) -> None:
        self.progress = PuzzleRepository(database)
        self.mistakes = MistakeRepository(database)
        self.records = RecordRepository(database)
        self.daily = DailyRepository(database)
        self.reviews = ReviewService(ReviewRepository(database), history, executor, clock)
        self.built_in_puzzles = BuiltInPuzzles(self.progress, executor, clock)
        self.own_mistakes = OwnMistakes(self.mistakes, executor, clock)
