"""Reads and writes the rows of one game, inside a repository's transaction."""

import sqlite3

import msgspec
from msgspec.structs import replace

from hearts.server.models import (
    MIN_COUNTED_SHARE,
    DealRecord,
    DealResult,
    GameHeader,
    GameRecord,
    GameResult,
    PlayerId,
    PlayerTransfer,
    SeatRecord,
)
from hearts.server.storage.database import encode_json

_decode_deal = msgspec.json.Decoder(DealRecord).decode
decode_header = msgspec.json.Decoder(GameHeader).decode


def load_game(connection: sqlite3.Connection, game_id: str) -> GameRecord | None:
    """Return the game `game_id`, whose last deal may be in play, or None if there is none."""
    row = connection.execute("SELECT log FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    header = decode_header(row[0])
    rows = connection.execute("SELECT log FROM deals WHERE game = ? ORDER BY number", (game_id,))
    return GameRecord(header, tuple(_fill_seats(_decode_deal(log), header) for (log,) in rows))


def is_game_concealed(connection: sqlite3.Connection, header: GameHeader) -> bool:
    """Return whether another table has yet to play this game's deals, so that none may be shown."""
    if header.origin is None:
        return False
    statement = "SELECT 1 FROM concealed_origins WHERE kind = ? AND source = ?"
    return bool(
        connection.execute(statement, (header.origin.kind, header.origin.source)).fetchone()
    )


def _fill_seats(deal: DealRecord, header: GameHeader) -> DealRecord:
    """Version 1 stored names for the whole game only."""
    if deal.seats:
        return deal
    person_seats = deal.seat_by_player.values()
    seats = (SeatRecord(name, seat in person_seats) for seat, name in enumerate(header.names))
    return replace(deal, seats=tuple(seats))


def save_game(connection: sqlite3.Connection, game: GameRecord, old: GameRecord | None) -> None:
    """Write the parts of `game` that are not the same objects as in its stored state `old`."""
    game_id = game.header.id
    old_deals = old.deals if old else ()
    is_header_changed = old is None or game.header is not old.header
    if is_header_changed:
        connection.execute(
            "INSERT INTO games VALUES (?, ?) ON CONFLICT DO UPDATE SET log = excluded.log",
            (game_id, encode_json(game.header)),
        )
    # A version 1 deal takes its names from the header, so it must be rewritten when they change.
    if old and is_header_changed and game.header.names != old.header.names:
        old_deals = ()
    for index, deal in enumerate(game.deals):
        old_deal = old_deals[index] if index < len(old_deals) else None
        if deal is old_deal:
            continue
        connection.execute(
            "INSERT INTO deals VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET log = excluded.log",
            (game_id, index, encode_json(deal)),
        )
        if old_deal is None or deal.seat_by_player is not old_deal.seat_by_player:
            connection.executemany(
                "INSERT OR IGNORE INTO game_players VALUES (?, ?)",
                [(player_id, game_id) for player_id in deal.seat_by_player],
            )


def save_deal_result(connection: sqlite3.Connection, result: DealResult) -> None:
    """Add a row for each participant of a finished deal."""
    for person in result.participants:
        connection.execute(
            "INSERT INTO deal_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)",
            (
                *(person.player_id, result.header.id, result.index, person.seat, person.share),
                *(person.points, person.took_queen, person.shot_moon),
            ),
        )


def save_game_result(connection: sqlite3.Connection, result: GameResult) -> None:
    """Add a row for each participant of a finished game."""
    header = result.header
    practice = header.setup.practice if header.setup else None
    practice_key = f"{practice.kind} {practice.source}" if practice else None
    for person in result.participants:
        connection.execute(
            "INSERT INTO game_results (player, game, finished, seat, share, won, totals, practice)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(person.player_id, header.id, result.finished, person.seat, person.share),
                *(person.won, encode_json(result.totals), practice_key),
            ),
        )
        update_game_sums(connection, person.player_id, header.id)


def update_game_sums(connection: sqlite3.Connection, player_id: PlayerId, game_id: str) -> None:
    """Recompute the sums in a `game_results` row from the player's `deal_results`."""
    connection.execute(
        """UPDATE game_results SET (deals, points, queens, moons, reviewed, lost) = (
            SELECT count(*), total(points), total(queen), total(moon), count(lost), total(lost)
            FROM deal_results WHERE player = :player AND game = :game AND share >= :share
        ) WHERE player = :player AND game = :game""",
        {"player": player_id, "game": game_id, "share": MIN_COUNTED_SHARE},
    )


def transfer_results(
    connection: sqlite3.Connection, game_id: str, transfer: PlayerTransfer
) -> None:
    """Apply `transfer` to the rows of one game. If both players have a row, the target's wins."""
    parameters = {"game": game_id, "source": transfer.source_id, "target": transfer.target_id}
    condition = "WHERE player = :source AND game = :game"
    for table_name in ("game_players", "deal_results", "game_results"):
        if transfer.target_id:
            update = f"UPDATE OR IGNORE {table_name} SET player = :target {condition}"
            connection.execute(update, parameters)
        connection.execute(f"DELETE FROM {table_name} {condition}", parameters)
    if transfer.target_id:
        update_game_sums(connection, transfer.target_id, game_id)


def delete_game_if_unreferenced(connection: sqlite3.Connection, game_id: str) -> None:
    """Delete a game that is at no table and in nobody's history."""
    connection.execute(
        """DELETE FROM games WHERE id = :game
        AND NOT EXISTS (SELECT 1 FROM deal_results WHERE game = :game)
        AND NOT EXISTS (SELECT 1 FROM tables WHERE game = :game)""",
        {"game": game_id},
    )
