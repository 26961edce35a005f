"""The running tally of a table's rematches, which lasts as long as the table."""

import sqlite3

from hearts.server.models import MIN_COUNTED_SHARE, GameResult
from hearts.server.protocol.clubs import RematchTally, RematchTallyRow


def record_game(connection: sqlite3.Connection, result: GameResult) -> None:
    """Add a finished game to its table's tally, for the bots and people who played most of it."""
    if result.is_abandoned or result.header.setup:
        return
    player_by_seat: dict[int, tuple[str | None, str]] = {
        seat: (None, result.header.names[seat])
        for seat, level in enumerate(result.bot_levels)
        if level and all(person.seat != seat for person in result.participants)
    }
    for person in result.participants:
        if person.share >= MIN_COUNTED_SHARE:
            player_by_seat[person.seat] = (person.player_id, person.name)
    for seat, (player_id, name) in player_by_seat.items():
        connection.execute(
            "INSERT OR REPLACE INTO table_tallies SELECT id, game, ?, ?, ?, ?, ?"
            " FROM tables WHERE game = ?",
            (seat, player_id, name, result.totals[seat], seat in result.winners, result.header.id),
        )


def get_tally(connection: sqlite3.Connection, table_id: str) -> RematchTally:
    """Return the tally of the table `table_id`."""
    statement = "SELECT count(DISTINCT game) FROM table_tallies WHERE table_id = ?"
    (game_count,) = connection.execute(statement, (table_id,)).fetchone()
    # With max(), SQLite takes the bare column from that row: the player's latest name.
    rows = connection.execute(
        """SELECT name, count(*), sum(won), sum(total), max(rowid) FROM table_tallies
        WHERE table_id = ? GROUP BY player, iif(player IS NULL, name, '')
        ORDER BY sum(won) DESC, avg(total)""",
        (table_id,),
    )
    return RematchTally(game_count, [RematchTallyRow(*row[:-1]) for row in rows])
