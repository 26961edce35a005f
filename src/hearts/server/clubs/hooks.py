"""How clubs and tallies follow games, score sheets and players."""

from hearts.server.clubs import administration, claims, results, tallies
from hearts.server.storage.hooks import StorageHooks

CLUB_HOOKS = StorageHooks(
    on_game_finished=results.record_table_game,
    on_score_sheet_saved=results.record_score_sheet,
    on_players_merged=claims.merge_memberships,
    on_player_erased=claims.erase_memberships,
    on_purge=administration.purge_clubs,
)
TALLY_HOOKS = StorageHooks(on_game_finished=tallies.record_game)
