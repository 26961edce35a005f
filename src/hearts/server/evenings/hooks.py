"""How evenings follow deals and players."""

from hearts.server.evenings import rows
from hearts.server.storage.hooks import StorageHooks

EVENING_HOOKS = StorageHooks(
    on_deal_finished=rows.record_deal,
    on_players_merged=rows.merge_entrants,
    on_player_erased=rows.erase_entrants,
    on_purge=rows.purge_evenings,
)
