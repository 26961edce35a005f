"""What the server's operator can do from the command line, also while the server runs."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from hearts.server import codes
from hearts.server.errors import StartupError
from hearts.server.storage import data_directory, migrations, player_repository
from hearts.server.storage.backup import find_database
from hearts.server.storage.database import Database, connect_for_writing
from hearts.server.storage.player_repository import PlayerListing

OPERATOR_CODE_HOURS = 24
SHORT_ID_LENGTH = 6


def list_players(directory: Path) -> list[PlayerListing]:
    """Return the players of the database in `directory`. Raises `StartupError` if unusable."""
    path = find_database(directory)
    if data_directory.check_format(path) < len(migrations.STEPS):
        Database(directory).close()
    with data_directory.open_read_only(path, is_live=True) as connection:
        return player_repository.list_players(connection)


def get_short_id(player: PlayerListing) -> str:
    """Return the id by which the operator names `player`."""
    return codes.hash_secret(player.id)[:SHORT_ID_LENGTH]


def find_player(players: list[PlayerListing], name_or_id: str) -> PlayerListing:
    """Return the one of `players` with that short id or name. Raises `StartupError` otherwise."""
    key = " ".join(name_or_id.split()).casefold()
    matches = [player for player in players if get_short_id(player) == key]
    matches = matches or [player for player in players if (player.name or "").casefold() == key]
    if not matches:
        raise StartupError(f"No player has the name or id {name_or_id!r}. See “hearts players”.")
    if len(matches) > 1:
        ids = ", ".join(map(get_short_id, matches))
        raise StartupError(f"{len(matches)} players are called {name_or_id!r}. Give an id: {ids}.")
    return matches[0]


def create_sign_in_code(directory: Path, player: PlayerListing) -> str:
    """Return a code that signs one device in as `player`, within `OPERATOR_CODE_HOURS`."""
    path = find_database(directory)
    code = codes.generate_code(codes.LONG_CODE_LENGTH)
    expires = time.time() + OPERATOR_CODE_HOURS * 3600
    try:
        with closing(connect_for_writing(path)) as connection:
            player_repository.set_sign_in_code(
                connection, player.id, "operator", codes.hash_secret(code), expires
            )
    except sqlite3.Error as error:
        raise StartupError(f"Cannot write to {path}: {error}.") from error
    return code


def read_server_url(directory: Path) -> str | None:
    """Return the address at which the server of `directory` last ran, if it has."""
    with data_directory.open_read_only(find_database(directory), is_live=True) as connection:
        url: str | None = connection.execute("SELECT url FROM server").fetchone()[0]
    return url
