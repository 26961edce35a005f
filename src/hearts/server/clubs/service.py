"""The operations on clubs. Each checks membership in the transaction that does its work."""

import sqlite3
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from hearts.server.clock import Clock
from hearts.server.clubs import administration, commands, members, results, standings, tallies
from hearts.server.clubs.members import Member
from hearts.server.errors import NotFoundError
from hearts.server.models import Origin, PlayerId
from hearts.server.protocol import clubs as protocol
from hearts.server.protocol.commands import SitCommand
from hearts.server.protocol.tables import CreateTableRequest
from hearts.server.storage.database import Database
from hearts.server.tables import connections, membership, seating
from hearts.server.tables.model import Context, TableModel, Transition
from hearts.server.tables.registry import TableRegistry

type MemberOperation[T] = Callable[[sqlite3.Connection, Member], T]
type LinkBuilder = Callable[[str], tuple[str, str | None]]


class ClubService:
    """Every method that takes a `club_id` raises `NotFoundError` unless `player_id` is a member.

    A `season_id` of None means every season.
    """

    def __init__(self, database: Database, registry: TableRegistry, clock: Clock) -> None:
        self._database = database
        self._registry = registry
        self._clock = clock

    async def create_club(self, player_id: PlayerId, request: protocol.CreateClubRequest) -> str:
        """Create a club and return its id. Raises `ApiError` for a bad name or past a limit."""
        now = self._clock.get_time()
        return await self._database.write(
            lambda connection: administration.create_club(
                connection, player_id, request.name, request.member_name, now
            )
        )

    async def list_clubs(self, player_id: PlayerId) -> list[protocol.ClubSummary]:
        """Return the clubs of `player_id`."""
        return await self._database.read(partial(administration.list_clubs, player_id=player_id))

    async def get_invitation(self, invitation: str, player_id: PlayerId) -> protocol.ClubInvitation:
        """Return what the link with the secret `invitation` shows, or raise `NotFoundError`."""

        def query(connection: sqlite3.Connection) -> protocol.ClubInvitation:
            club = administration.get_club(connection, invitation=invitation)
            member = members.find_member(connection, club.id, player_id)
            return protocol.ClubInvitation(
                club.name, club.id if member and member.is_active else None
            )

        return await self._database.read(query)

    async def join_club(self, invitation: str, player_id: PlayerId, name: str) -> str:
        """Make `player_id` a member, and return the club's id. Raises `ApiError` if refused."""

        def operation(connection: sqlite3.Connection) -> str:
            club = administration.get_club(connection, invitation=invitation)
            members.join_club(connection, club.id, player_id, name, "member")
            administration.touch_club(connection, club.id, self._clock.get_time())
            return club.id

        return await self._database.write(operation)

    async def get_state(
        self, club_id: str, player_id: PlayerId, build_link: LinkBuilder
    ) -> protocol.ClubState:
        """Return the club. `build_link` turns a path into a URL to share, and advice about it."""

        def query(connection: sqlite3.Connection, viewer: Member) -> protocol.ClubState:
            club = administration.get_club(connection, club_id=club_id)
            link, advice = build_link(f"/clubs/join/{club.invitation}")
            rows = members.select_members(connection, "club = ? AND role != 'erased'", club_id)
            return protocol.ClubState(
                id=club.id,
                name=club.name,
                preset=club.rules.preset,
                options=club.rules.options,
                link=link,
                link_advice=advice,
                you=_serialize_member(viewer),
                members=list(map(_serialize_member, rows)),
                claims=administration.list_claims(connection, viewer),
                seasons=administration.list_seasons(connection, club_id),
            )

        return await self._read(club_id, player_id, query)

    async def get_revision(self, club_id: str, player_id: PlayerId) -> str:
        """Return text that changes with each game and each change of the club."""
        return await self._read(
            club_id,
            player_id,
            lambda connection, _: administration.get_revision(connection, club_id),
        )

    async def list_tables(self, club_id: str, player_id: PlayerId) -> list[protocol.ClubTable]:
        """Return the club's open tables."""
        query = partial(administration.list_tables, now=self._clock.get_time())
        return await self._read(club_id, player_id, query)

    async def get_standings(
        self, club_id: str, player_id: PlayerId, season_id: int | None
    ) -> protocol.ClubStandings:
        """Return the standings of a season, with their chart."""

        def query(connection: sqlite3.Connection, viewer: Member) -> protocol.ClubStandings:
            seasons = standings.get_season_range(connection, club_id, season_id)
            return standings.get_standings(connection, seasons, viewer)

        return await self._read(club_id, player_id, query)

    async def list_head_to_head(
        self, club_id: str, player_id: PlayerId, season_id: int | None, member_id: int
    ) -> list[protocol.HeadToHeadRow]:
        """Return the record of the member `member_id` against each opponent in a season."""

        def query(connection: sqlite3.Connection, _: Member) -> list[protocol.HeadToHeadRow]:
            seasons = standings.get_season_range(connection, club_id, season_id)
            member = members.get_member(connection, club_id, member_id)
            return standings.list_head_to_head(connection, seasons, member)

        return await self._read(club_id, player_id, query)

    async def list_games(
        self, club_id: str, player_id: PlayerId, season_id: int | None, before_id: int | None
    ) -> protocol.ClubGamePage:
        """Return a page of a season's games, older than the game `before_id` if it is given."""

        def query(connection: sqlite3.Connection, _: Member) -> protocol.ClubGamePage:
            seasons = standings.get_season_range(connection, club_id, season_id)
            return standings.list_games(connection, seasons, before_id)

        return await self._read(club_id, player_id, query)

    async def execute_command(
        self, club_id: str, player_id: PlayerId, command: protocol.ClubCommand
    ) -> None:
        """Apply `command`. Raises `HeartsError` if it is invalid or not permitted."""
        now = self._clock.get_time()

        def operation(connection: sqlite3.Connection, author: Member) -> None:
            commands.apply_command(connection, author, command, now)
            administration.touch_club(connection, club_id, now)

        await self._write(club_id, player_id, operation)

    async def delete_club(self, club_id: str, player_id: PlayerId) -> None:
        """Delete the club. Raises `ForbiddenError` unless `player_id` is an organiser."""

        def operation(connection: sqlite3.Connection, author: Member) -> None:
            members.require_organiser(author)
            administration.delete_club(connection, club_id)

        await self._write(club_id, player_id, operation)

    async def open_table(self, club_id: str, player_id: PlayerId) -> str:
        """Open a table with the club's rules, with `player_id` as its host, and return its id."""

        def query(connection: sqlite3.Connection, host: Member) -> CreateTableRequest:
            results.check_game_capacity(connection, club_id)
            club = administration.get_club(connection, club_id=club_id)
            return CreateTableRequest(rules=club.rules, friends=True, name=host.name)

        request = await self._read(club_id, player_id, query)
        # A second tap, or a return to the club's page, leads to the table that is already waiting.
        for table in await self.list_tables(club_id, player_id):
            if table.is_yours and table.phase == "lobby":
                return table.id
        record = seating.create_table_record(player_id, request, ())
        await self._registry.create_table(
            replace(record, origin=Origin(results.ORIGIN_KIND, club_id))
        )
        await self._write(
            club_id,
            player_id,
            lambda connection, _: administration.add_table(connection, club_id, record.id),
        )
        return record.id

    async def sit_down(self, club_id: str, player_id: PlayerId, table_id: str) -> None:
        """Seat a member at a table of the club. Raises `ApiError` if it has no seat for them."""
        member = await self._read(club_id, player_id, lambda _, member: member)

        def take_seat(model: TableModel, context: Context) -> Transition:
            if model.record.origin != Origin(results.ORIGIN_KIND, club_id):
                raise NotFoundError("This club has no such table.")
            if model.record.find_seat(player_id) is not None:
                return Transition(model)
            connections.check_access(model, player_id, context)
            return membership.seat_person(
                player_id, None, SitCommand(name=member.name), model, context
            )

        async with self._registry.acquire_table(table_id) as table:
            await table.execute(take_seat)

    async def get_tally(self, table_id: str) -> protocol.RematchTally:
        """Return the tally of a table's games. The caller checks the access to that table."""
        return await self._database.read(partial(tallies.get_tally, table_id=table_id))

    async def _read[T](self, club_id: str, player_id: PlayerId, query: MemberOperation[T]) -> T:
        return await self._database.read(partial(_run_as_member, club_id, player_id, query))

    async def _write[T](
        self, club_id: str, player_id: PlayerId, operation: MemberOperation[T]
    ) -> T:
        return await self._database.write(partial(_run_as_member, club_id, player_id, operation))


def _run_as_member[T](
    club_id: str, player_id: PlayerId, operation: MemberOperation[T], connection: sqlite3.Connection
) -> T:
    return operation(connection, members.require_member(connection, club_id, player_id))


def _serialize_member(member: Member) -> protocol.ClubMember:
    return protocol.ClubMember(member.id, member.name, member.role, member.linked_to)
