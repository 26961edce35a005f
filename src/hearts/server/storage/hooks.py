"""How a feature keeps its own rows in step with games and players."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass

from hearts.server.models import DealResult, GameResult, PlayerId, ScoreSheetResult


def _do_nothing(*_: object) -> None:
    pass


@dataclass(frozen=True, kw_only=True)
class StorageHooks:
    """Functions that run inside the transaction that they respond to.

    A column that references `players` needs no hook: a merge repoints it, and an erasure applies
    its ON DELETE action. The player hooks run before that.
    """

    on_deal_finished: Callable[[sqlite3.Connection, DealResult], None] = _do_nothing
    on_game_finished: Callable[[sqlite3.Connection, GameResult], None] = _do_nothing
    # May raise `ApiError` to reject the change.
    on_score_sheet_saved: Callable[[sqlite3.Connection, ScoreSheetResult], None] = _do_nothing
    # Gets the source's id, then the target's.
    on_players_merged: Callable[[sqlite3.Connection, PlayerId, PlayerId], None] = _do_nothing
    on_player_erased: Callable[[sqlite3.Connection, PlayerId], None] = _do_nothing
    # Runs at start-up and every hour, and gets the Unix time.
    on_purge: Callable[[sqlite3.Connection, float], None] = _do_nothing
