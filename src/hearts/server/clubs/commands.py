"""Who may send each club command, and what it does."""

import sqlite3

from hearts.server.clubs import administration, claims, members, results
from hearts.server.clubs.members import Member
from hearts.server.protocol import clubs as protocol


def apply_command(
    connection: sqlite3.Connection, author: Member, command: protocol.ClubCommand, now: float
) -> None:
    """Apply `command`, sent by the member `author`. Raises `HeartsError` if it is refused."""
    club_id = author.club_id
    match command:
        case protocol.RenameSelfCommand(name):
            members.rename_member(connection, author, name)
        case protocol.LeaveClubCommand():
            members.update_role(connection, author, "former")
            members.ensure_organiser(connection, club_id)
        case protocol.ClaimNameCommand(claimed_id):
            claims.open_claim(connection, author, claimed_id)
        case protocol.ResolveClaimCommand(claimed_id, author.id, False):
            claims.resolve_claim(connection, club_id, claimed_id, author.id, is_approved=False)
        case _:
            members.require_organiser(author)
            _apply_organiser_command(connection, author, command, now)


def _apply_organiser_command(
    connection: sqlite3.Connection, author: Member, command: protocol.ClubCommand, now: float
) -> None:
    club_id = author.club_id
    match command:
        case protocol.ResolveClaimCommand(claimed_id, claimant_id, is_approved):
            claims.resolve_claim(
                connection, club_id, claimed_id, claimant_id, is_approved=is_approved
            )
        case protocol.UnlinkNameCommand(claimed_id):
            claims.unlink_name(connection, members.get_member(connection, club_id, claimed_id))
        case protocol.SetRoleCommand(member_id, role):
            members.change_role(
                connection, members.get_member(connection, club_id, member_id), role
            )
        case protocol.ConfigureClubCommand(name, rules):
            administration.configure_club(connection, club_id, name, rules)
        case protocol.RenewLinkCommand():
            administration.renew_invitation(connection, club_id)
        case protocol.StartSeasonCommand(name):
            administration.start_season(connection, club_id, name, now)
        case protocol.CorrectResultCommand(game_id, totals, reason):
            results.correct_game(connection, author, game_id, totals, reason, now)
        case protocol.VoidResultCommand(game_id, is_void, reason):
            results.set_game_void(connection, author, game_id, reason, now, is_void=is_void)
        case _:
            raise TypeError(f"{type(command).__name__} has no handler")
