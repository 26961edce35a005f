"""A club itself: its creation, settings, seasons, open tables and lifetime."""

import sqlite3
from typing import NamedTuple

import msgspec

from hearts import Rules
from hearts.server.clubs import members
from hearts.server.clubs.members import IS_ACTIVE, Member
from hearts.server.codes import generate_id
from hearts.server.errors import NotFoundError, RateLimitError
from hearts.server.models import PlayerId, TableRecord
from hearts.server.protocol.base import RulesChoice
from hearts.server.protocol.clubs import ClubClaim, ClubSeason, ClubSummary, ClubTable
from hearts.server.storage.database import encode_json
from hearts.server.validation import sanitize_line

MAX_TITLE_LENGTH = 40  # of a club, a season or an evening
MAX_SEASON_COUNT = 500
MAX_LISTED_TABLE_COUNT = 50
FIRST_SEASON_NAME = "Season 1"
CLUB_LIFETIME_SECONDS = 3 * 365 * 24 * 3600  # from its last game or change
# By phase, from a table's last change. A member's own tables stay on their first screen.
TABLE_LISTING_SECONDS = {"lobby": 86_400, "playing": 86_400, "between": 86_400, "over": 1800}


class ClubRow(NamedTuple):
    """A row of `clubs`."""

    id: str
    invitation: str
    name: str
    rules: RulesChoice


def create_club(
    connection: sqlite3.Connection, player_id: PlayerId, name: str, member_name: str, now: float
) -> str:
    """Create a club that `player_id` organises, and return its id. Raises as `join_club` does."""
    club_id = generate_id()
    connection.execute(
        "INSERT INTO clubs VALUES (?, ?, ?, 'standard', '{}', ?)",
        (club_id, generate_id(), sanitize_line(name, "club name", MAX_TITLE_LENGTH), now),
    )
    members.join_club(connection, club_id, player_id, member_name, "organiser")
    start_season(connection, club_id, FIRST_SEASON_NAME, now)
    return club_id


def get_club(connection: sqlite3.Connection, *, club_id: str = "", invitation: str = "") -> ClubRow:
    """Return the club that has `club_id` or `invitation`, or raise `NotFoundError`."""
    row = connection.execute(
        "SELECT id, invitation, name, preset, options FROM clubs WHERE id = ? OR invitation = ?",
        (club_id, invitation),
    ).fetchone()
    if row is None:
        raise NotFoundError("No club has this link. It may be incomplete, or have been replaced.")
    club_id, invitation, name, preset, options = row
    return ClubRow(club_id, invitation, name, RulesChoice(preset, msgspec.json.decode(options)))


def configure_club(
    connection: sqlite3.Connection, club_id: str, name: str, choice: RulesChoice
) -> None:
    """Set a club's name and house rules. Raises `HeartsError` if either is invalid."""
    Rules.preset(choice.preset, **choice.options)
    name = sanitize_line(name, "club name", MAX_TITLE_LENGTH)
    connection.execute(
        "UPDATE clubs SET name = ?, preset = ?, options = ? WHERE id = ?",
        (name, choice.preset, encode_json(choice.options), club_id),
    )


def renew_invitation(connection: sqlite3.Connection, club_id: str) -> None:
    """Replace a club's link. Its members stay."""
    connection.execute("UPDATE clubs SET invitation = ? WHERE id = ?", (generate_id(), club_id))


def touch_club(connection: sqlite3.Connection, club_id: str, now: float) -> None:
    """Restart a club's lifetime, and tell its members' pages that it has changed."""
    connection.execute("UPDATE clubs SET updated = ? WHERE id = ?", (now, club_id))


def get_revision(connection: sqlite3.Connection, club_id: str) -> str:
    """Return text that changes with each game and each change of a club."""
    return str(
        connection.execute("SELECT updated FROM clubs WHERE id = ?", (club_id,)).fetchone()[0]
    )


def delete_club(connection: sqlite3.Connection, club_id: str) -> None:
    """Delete a club with its members and results. Its tables and evenings go on without it."""
    connection.execute("DELETE FROM clubs WHERE id = ?", (club_id,))


def purge_clubs(connection: sqlite3.Connection, now: float) -> None:
    """Delete the clubs whose lifetime has ended."""
    connection.execute("DELETE FROM clubs WHERE updated < ?", (now - CLUB_LIFETIME_SECONDS,))


def start_season(connection: sqlite3.Connection, club_id: str, name: str, now: float) -> None:
    """Start a season, or rename the current one if it has no game.

    Raises `ApiError` for an invalid `name`, or past the limit of seasons.
    """
    name = sanitize_line(name, "season name", MAX_TITLE_LENGTH)
    seasons = list_seasons(connection, club_id)
    statement = "SELECT 1 FROM club_games WHERE club = ? AND season = ?"
    if seasons and not connection.execute(statement, (club_id, seasons[0].id)).fetchone():
        connection.execute("UPDATE club_seasons SET name = ? WHERE id = ?", (name, seasons[0].id))
        return
    if len(seasons) >= MAX_SEASON_COUNT:
        raise RateLimitError(f"A club may have at most {MAX_SEASON_COUNT} seasons.")
    connection.execute("INSERT INTO club_seasons VALUES (NULL, ?, ?, ?)", (club_id, name, now))


def list_seasons(connection: sqlite3.Connection, club_id: str) -> list[ClubSeason]:
    """Return a club's seasons, latest first."""
    statement = "SELECT id, name, started FROM club_seasons WHERE club = ? ORDER BY id DESC"
    return [ClubSeason(*row) for row in connection.execute(statement, (club_id,))]


def list_claims(connection: sqlite3.Connection, viewer: Member) -> list[ClubClaim]:
    """Return the open claims that `viewer` may settle or withdraw."""
    rows = connection.execute(
        "SELECT claimed, claimant FROM club_claims WHERE club = ? AND (? OR claimant = ?)",
        (viewer.club_id, viewer.role == "organiser", viewer.id),
    )
    return [ClubClaim(*row) for row in rows]


def list_clubs(connection: sqlite3.Connection, player_id: PlayerId) -> list[ClubSummary]:
    """Return the clubs of `player_id`, the latest to have changed first."""
    rows = connection.execute(
        f"""SELECT id, name,
            (SELECT count(*) FROM club_members WHERE club = clubs.id AND {IS_ACTIVE})
        FROM clubs WHERE id IN (SELECT club FROM club_members WHERE player = ? AND {IS_ACTIVE})
        ORDER BY updated DESC""",
        (player_id,),
    )
    return [ClubSummary(*row) for row in rows]


def add_table(connection: sqlite3.Connection, club_id: str, table_id: str) -> None:
    """List the stored table `table_id` in a club."""
    connection.execute("INSERT INTO club_tables VALUES (?, ?)", (table_id, club_id))


def list_tables(connection: sqlite3.Connection, viewer: Member, now: float) -> list[ClubTable]:
    """Return a club's tables that were in use recently, latest first."""
    rows = connection.execute(
        """SELECT room, phase, updated FROM club_tables JOIN tables ON id = table_id
        WHERE club = ? AND updated > ? ORDER BY updated DESC LIMIT ?""",
        (viewer.club_id, now - max(TABLE_LISTING_SECONDS.values()), MAX_LISTED_TABLE_COUNT),
    )
    tables = []
    for room, phase, updated in rows:
        record = msgspec.json.decode(room, type=TableRecord)
        is_yours = viewer.player_id in record.player_by_seat.values()
        is_open = not record.settings.locked and viewer.player_id not in record.removed_ids
        if (is_yours or is_open) and now - updated < TABLE_LISTING_SECONDS[phase]:
            names = [record.names[seat] for seat in record.player_by_seat]
            tables.append(
                ClubTable(record.id, phase, names, len(record.seats) - len(names), is_yours)
            )
    return tables
