"""Moves results between the names in a club: by a claim, a merge of players or an erasure."""

import sqlite3

from hearts.server.clubs import members
from hearts.server.clubs.members import Member
from hearts.server.clubs.results import GUEST_LABEL
from hearts.server.errors import ApiError, RateLimitError, StaleRequestError
from hearts.server.models import ERASED_PLAYER_NAME, PlayerId

MAX_OPEN_CLAIM_COUNT = 10  # for each member
CLAIMABLE_ROLES = ("guest", "former", "removed")

_IS_SHARED_GAME = "member = ? AND game IN (SELECT game FROM club_results WHERE member = ?)"


def open_claim(connection: sqlite3.Connection, claimant: Member, claimed_id: int) -> None:
    """Ask for the results of the name `claimed_id`. An organiser's own claim is approved at once.

    Raises `ApiError` if that name cannot be the claimant's, or they have too many open claims.
    """
    claimed = members.get_member(connection, claimant.club_id, claimed_id)
    _check_claim(connection, claimed, claimant)
    if claimant.role == "organiser":
        _link_name(connection, claimed, claimant)
        return
    (claim_count,) = connection.execute(
        "SELECT count(*) FROM club_claims WHERE club = ? AND claimant = ?",
        (claimant.club_id, claimant.id),
    ).fetchone()
    if claim_count >= MAX_OPEN_CLAIM_COUNT:
        raise RateLimitError(f"You may have at most {MAX_OPEN_CLAIM_COUNT} claims waiting.")
    connection.execute(
        "INSERT OR IGNORE INTO club_claims VALUES (?, ?, ?)",
        (claimant.club_id, claimed.id, claimant.id),
    )


def resolve_claim(
    connection: sqlite3.Connection,
    club_id: str,
    claimed_id: int,
    claimant_id: int,
    *,
    is_approved: bool,
) -> None:
    """Close a claim. Raises `ApiError` if it is not open, or cannot be approved."""
    cursor = connection.execute(
        "DELETE FROM club_claims WHERE club = ? AND claimed = ? AND claimant = ?",
        (club_id, claimed_id, claimant_id),
    )
    if not cursor.rowcount:
        raise StaleRequestError("That claim has already been settled.")
    if is_approved:
        claimed = members.get_member(connection, club_id, claimed_id)
        claimant = members.get_member(connection, club_id, claimant_id)
        _check_claim(connection, claimed, claimant)
        _link_name(connection, claimed, claimant)


def unlink_name(connection: sqlite3.Connection, claimed: Member) -> None:
    """Give the name `claimed` its results back, as a guest."""
    connection.execute(
        "UPDATE club_results SET member = :id WHERE member = :owner AND entered_as = :id",
        {"id": claimed.id, "owner": claimed.linked_to},
    )
    connection.execute("UPDATE club_members SET linked_to = NULL WHERE id = ?", (claimed.id,))


def merge_memberships(
    connection: sqlite3.Connection, source_id: PlayerId, target_id: PlayerId
) -> None:
    """In each club of both players, give the target both sets of results and the higher role."""
    for source in members.select_members(connection, "player = ?", source_id):
        target = members.find_member(connection, source.club_id, target_id)
        if target is None:
            continue
        # A game that they played against each other counts once.
        connection.execute(
            f"UPDATE club_results SET member = NULL, entered_as = NULL, label = ?"
            f" WHERE {_IS_SHARED_GAME}",
            (GUEST_LABEL, source.id, target.id),
        )
        _link_name(connection, source, target)
        if source.is_active and not target.is_active:
            members.update_role(connection, target, source.role)
            members.rename_member(connection, target, source.name)
        elif source.role == "organiser":
            members.update_role(connection, target, source.role)


def erase_memberships(connection: sqlite3.Connection, player_id: PlayerId) -> None:
    """End the memberships of `player_id` and delete their names. Others' results are unchanged."""
    for member in members.select_members(connection, "player = ?", player_id):
        connection.execute(
            """UPDATE club_members SET player = NULL, name = :name, name_key = '', role = 'erased'
            WHERE club = :club AND (id = :id OR linked_to = :id)""",
            {"name": ERASED_PLAYER_NAME, "club": member.club_id, "id": member.id},
        )
        connection.execute("UPDATE club_results SET label = NULL WHERE member = ?", (member.id,))
        _delete_claims(connection, member)
        members.ensure_organiser(connection, member.club_id)


def _check_claim(connection: sqlite3.Connection, claimed: Member, claimant: Member) -> None:
    if claimed.role not in CLAIMABLE_ROLES or claimed.linked_to:
        raise ApiError(f"The name {claimed.name} already belongs to somebody.")
    statement = f"SELECT 1 FROM club_results WHERE {_IS_SHARED_GAME} LIMIT 1"
    if connection.execute(statement, (claimed.id, claimant.id)).fetchone():
        raise ApiError(f"{claimant.name} and {claimed.name} have played in the same game.")


def _link_name(connection: sqlite3.Connection, claimed: Member, owner: Member) -> None:
    connection.execute(
        "UPDATE club_results SET member = ? WHERE member = ?", (owner.id, claimed.id)
    )
    connection.execute(
        """UPDATE club_members SET player = NULL, role = 'guest', linked_to = :owner
        WHERE club = :club AND (id = :id OR linked_to = :id)""",
        {"owner": owner.id, "club": owner.club_id, "id": claimed.id},
    )
    _delete_claims(connection, claimed)


def _delete_claims(connection: sqlite3.Connection, member: Member) -> None:
    connection.execute(
        "DELETE FROM club_claims WHERE club = ? AND ? IN (claimed, claimant)",
        (member.club_id, member.id),
    )
