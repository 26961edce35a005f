"""The names in a club: members, those who have left, and guests from score sheets."""

import sqlite3
import unicodedata
from collections.abc import Container
from typing import NamedTuple

from hearts.server.errors import ApiError, ForbiddenError, NotFoundError, RateLimitError
from hearts.server.models import PlayerId
from hearts.server.protocol.clubs import ClubRole
from hearts.server.validation import sanitize_name

MAX_MEMBER_COUNT = 500
MAX_NAME_COUNT = 2000  # in every role
MAX_CLUBS_PER_PLAYER = 50

ACTIVE_ROLES = ("organiser", "member")
IS_ACTIVE = f"role IN {ACTIVE_ROLES}"  # an SQL condition
NO_SUCH_CLUB = "There is no such club, or you are not a member. Ask a member for the club’s link."

_COLUMNS = "id, club, player, name, role, linked_to"


class Member(NamedTuple):
    """A row of `club_members`."""

    id: int
    club_id: str
    player_id: PlayerId | None
    name: str
    role: ClubRole
    linked_to: int | None

    @property
    def is_active(self) -> bool:
        """Whether this is a current member."""
        return self.role in ACTIVE_ROLES

    @property
    def credited_id(self) -> int:
        """The member who gets this name's results."""
        return self.linked_to or self.id


def get_name_key(name: str) -> str:
    """Return the form in which two names are compared."""
    return unicodedata.normalize("NFKC", name).casefold()


def select_members(
    connection: sqlite3.Connection, condition: str, *parameters: object
) -> list[Member]:
    """Return the rows that meet the SQL `condition`, by name."""
    statement = f"SELECT {_COLUMNS} FROM club_members WHERE {condition} ORDER BY name_key, id"
    return list(map(Member._make, connection.execute(statement, parameters)))


def find_member(
    connection: sqlite3.Connection, club_id: str | None, player_id: PlayerId | None
) -> Member | None:
    """Return the row of `player_id` in a club, whatever its role."""
    return next(
        iter(select_members(connection, "club = ? AND player = ?", club_id, player_id)), None
    )


def require_member(connection: sqlite3.Connection, club_id: str, player_id: PlayerId) -> Member:
    """Return the row of `player_id`, or raise `NotFoundError` unless they are a member."""
    member = find_member(connection, club_id, player_id)
    if member is None or not member.is_active:
        raise NotFoundError(NO_SUCH_CLUB)
    return member


def require_organiser(member: Member) -> None:
    """Raise `ForbiddenError` unless `member` is an organiser."""
    if member.role != "organiser":
        raise ForbiddenError("Only an organiser of the club can do that.")


def get_member(connection: sqlite3.Connection, club_id: str, member_id: int) -> Member:
    """Return the row `member_id` of a club, or raise `NotFoundError`."""
    rows = select_members(connection, "club = ? AND id = ?", club_id, member_id)
    if not rows:
        raise NotFoundError("Nobody in this club has that number.")
    return rows[0]


def get_names(connection: sqlite3.Connection, club_id: str) -> dict[int, str]:
    """Return every name in a club, by row id."""
    return dict(connection.execute("SELECT id, name FROM club_members WHERE club = ?", (club_id,)))


def count_members(connection: sqlite3.Connection, condition: str, *parameters: object) -> int:
    """Return how many rows meet the SQL `condition`."""
    statement = f"SELECT count(*) FROM club_members WHERE {condition}"
    count: int = connection.execute(statement, parameters).fetchone()[0]
    return count


def insert_member(
    connection: sqlite3.Connection,
    club_id: str,
    player_id: PlayerId | None,
    name: str,
    role: ClubRole,
) -> Member:
    """Add a row and return it. `name` is already sanitized."""
    cursor = connection.execute(
        f"INSERT INTO club_members VALUES (NULL, ?, ?, ?, ?, ?, NULL) RETURNING {_COLUMNS}",
        (club_id, player_id, name, get_name_key(name), role),
    )
    return Member._make(cursor.fetchone())


def join_club(
    connection: sqlite3.Connection, club_id: str, player_id: PlayerId, name: str, role: ClubRole
) -> Member:
    """Make `player_id` a member, unless they are one, and return their row.

    Raises:
        ForbiddenError: They were removed.
        RateLimitError: The club is full, or they are in too many clubs.
        ApiError: `name` is invalid or taken.
    """
    member = find_member(connection, club_id, player_id)
    if member and member.is_active:
        return member
    if member and member.role == "removed":
        raise ForbiddenError("An organiser has removed you from this club.")
    if count_members(connection, f"player = ? AND {IS_ACTIVE}", player_id) >= MAX_CLUBS_PER_PLAYER:
        raise RateLimitError(f"You may be in at most {MAX_CLUBS_PER_PLAYER} clubs.")
    if count_members(connection, f"club = ? AND {IS_ACTIVE}", club_id) >= MAX_MEMBER_COUNT:
        raise RateLimitError(f"A club may have at most {MAX_MEMBER_COUNT} members.")
    if member is None:
        if count_members(connection, "club = ?", club_id) >= MAX_NAME_COUNT:
            raise RateLimitError(f"A club may have had at most {MAX_NAME_COUNT} players.")
        member = insert_member(connection, club_id, player_id, "", role)
    rename_member(connection, member, name)
    update_role(connection, member, role)
    return get_member(connection, club_id, member.id)


def rename_member(connection: sqlite3.Connection, member: Member, name: str) -> None:
    """Change the name of `member`. Raises `ApiError` if it is invalid or another member has it."""
    name = sanitize_name(name)
    key = get_name_key(name)
    condition = f"club = ? AND name_key = ? AND id != ? AND {IS_ACTIVE}"
    if count_members(connection, condition, member.club_id, key, member.id):
        raise ApiError(
            f"A member is already called {name}. If that is you on another device, link this "
            "device under Profile. Otherwise choose another name."
        )
    connection.execute(
        "UPDATE club_members SET name = ?, name_key = ? WHERE id = ?", (name, key, member.id)
    )


def update_role(connection: sqlite3.Connection, member: Member, role: ClubRole) -> None:
    """Give `member` the role `role`. Whoever stops being a member loses their open claims."""
    connection.execute("UPDATE club_members SET role = ? WHERE id = ?", (role, member.id))
    column = "claimed" if role in ACTIVE_ROLES else "claimant"
    connection.execute(
        f"DELETE FROM club_claims WHERE club = ? AND {column} = ?", (member.club_id, member.id)
    )


def change_role(connection: sqlite3.Connection, member: Member, role: ClubRole) -> None:
    """Apply an organiser's choice of `role`. Raises `ApiError` if `member` cannot have it."""
    is_possible = member.role == "removed" if role == "former" else member.is_active
    if not is_possible and member.role != role:
        raise ApiError(f"{member.name} is not a member just now.")
    update_role(connection, member, role)
    if not count_members(connection, "club = ? AND role = 'organiser'", member.club_id):
        raise ApiError("A club needs an organiser. Make somebody else one first.")


def ensure_organiser(connection: sqlite3.Connection, club_id: str) -> None:
    """Promote the earliest member of a club with no organiser. Delete a club with no member."""
    members = select_members(connection, f"club = ? AND {IS_ACTIVE}", club_id)
    if not members:
        connection.execute("DELETE FROM clubs WHERE id = ?", (club_id,))
    elif all(member.role != "organiser" for member in members):
        update_role(connection, min(members), "organiser")


def resolve_sheet_name(
    connection: sqlite3.Connection, club_id: str, name: str, credited_ids: Container[int]
) -> Member | None:
    """Return the row that `name` on a score sheet stands for, adding a guest if it is new.

    A current member is preferred, and then a claimed name. Returns None if the row's member is
    among `credited_ids`, the game's other players, or if the club has no room for a guest.
    """
    condition = "club = ? AND name_key = ? AND role != 'erased'"
    rows = select_members(connection, condition, club_id, get_name_key(name))
    if rows:
        member = max(rows, key=lambda row: (row.is_active, row.linked_to is not None))
        return None if member.credited_id in credited_ids else member
    if count_members(connection, "club = ?", club_id) >= MAX_NAME_COUNT:
        return None
    return insert_member(connection, club_id, None, name, "guest")
