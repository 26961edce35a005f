"""The storage hooks of every feature."""

from hearts.server.clubs.hooks import CLUB_HOOKS, TALLY_HOOKS
from hearts.server.evenings.hooks import EVENING_HOOKS
from hearts.server.learning import LEARNING_HOOKS
from hearts.server.storage.hooks import StorageHooks
from hearts.server.storage.player_repository import purge_players
from hearts.server.storage.rating_repository import RATING_HOOKS
from hearts.server.storage.score_sheet_repository import SCORE_SHEET_HOOKS

STORAGE_HOOKS: tuple[StorageHooks, ...] = (
    RATING_HOOKS,
    SCORE_SHEET_HOOKS,
    CLUB_HOOKS,
    TALLY_HOOKS,
    EVENING_HOOKS,
    StorageHooks(on_purge=purge_players),
    *LEARNING_HOOKS,
)
