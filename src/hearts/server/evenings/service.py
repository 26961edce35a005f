"""Runs evenings.

An evening's record says which tables should exist and who should sit at them. `_reconcile` makes
that so, one stored step at a time, whenever the evening is read or changed. It therefore needs no
timer, and continues after a restart from wherever it stopped.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from hearts import Rules
from hearts.server.clock import Clock
from hearts.server.clubs import administration, members, results
from hearts.server.codes import generate_id
from hearts.server.errors import ApiError, ForbiddenError, NotFoundError, RateLimitError
from hearts.server.evenings import entrants, rounds, rows, table_setup
from hearts.server.evenings.records import Evening, EveningRecord, RoundTableRecord
from hearts.server.evenings.rounds import PersonSeats
from hearts.server.models import PlayerId
from hearts.server.protocol import evenings as protocol
from hearts.server.storage.database import Database
from hearts.server.tables import seating
from hearts.server.tables.registry import TableRegistry
from hearts.server.validation import sanitize_line

MAX_UNFINISHED_EVENING_COUNT = 20  # for each organiser
# After this long without a finished deal or a command, any active entrant may move the rounds on.
STALL_SECONDS = 600

type EveningChange = Callable[[Evening], Evening]


class EveningAccess(NamedTuple):
    """An evening, and what one player may do in it."""

    evening: Evening
    is_club_member: bool
    is_organiser: bool
    may_advance: bool


class EveningService:
    """Every method raises `NotFoundError` for an unknown evening."""

    def __init__(self, database: Database, registry: TableRegistry, clock: Clock) -> None:
        self._database = database
        self._registry = registry
        self._clock = clock
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create_evening(
        self, player_id: PlayerId, request: protocol.CreateEveningRequest
    ) -> str:
        """Create an evening that `player_id` organises, and return its id.

        Raises `HeartsError` for invalid settings, past a limit, or for a club that is not theirs.
        """
        Rules.preset(request.rules.preset, **request.rules.options)
        seating.check_level(request.bot_level, self._registry.create_context().levels)
        record = EveningRecord(
            title=sanitize_line(request.title, "title", administration.MAX_TITLE_LENGTH),
            is_duplicate=request.is_duplicate,
            round_count=request.round_count,
            deals_per_round=request.deals_per_round,
            preset=request.rules.preset,
            options=request.rules.options,
            bot_level=request.bot_level,
            turn_seconds=request.turn_seconds,
        )
        evening = Evening(
            id=generate_id(),
            club_id=request.club,
            organiser_id=player_id,
            updated=self._clock.get_time(),
            record=record,
            entrants={},
        )

        def insert(connection: sqlite3.Connection) -> None:
            if request.club is not None:
                members.require_organiser(
                    members.require_member(connection, request.club, player_id)
                )
                results.check_game_capacity(connection, request.club)
            if (
                rows.count_unfinished_evenings(connection, player_id)
                >= MAX_UNFINISHED_EVENING_COUNT
            ):
                raise RateLimitError(
                    f"You have {MAX_UNFINISHED_EVENING_COUNT} unfinished evenings. "
                    "Finish or delete one."
                )
            rows.insert_evening(connection, evening)

        await self._database.write(insert)
        return evening.id

    async def list_evenings(self, player_id: PlayerId) -> list[protocol.EveningSummary]:
        """Return the evenings that `player_id` organises or has entered."""
        return await self._database.read(partial(rows.list_player_evenings, player_id=player_id))

    async def list_club_evenings(self, club_id: str) -> list[protocol.EveningSummary]:
        """Return the evenings of a club. The caller checks the membership."""
        return await self._database.read(partial(rows.list_club_evenings, club_id=club_id))

    async def get_access(self, evening_id: str, player_id: PlayerId) -> EveningAccess:
        """Return an evening, brought up to date, and the rights of `player_id`."""
        async with self._get_lock(evening_id):
            evening = await self._reconcile(evening_id)
        return await self._get_rights(evening, player_id)

    async def execute_command(
        self, evening_id: str, player_id: PlayerId, command: protocol.EveningCommand
    ) -> EveningAccess:
        """Apply `command`, and return the new state. Raises `ApiError` if it is refused."""
        async with self._get_lock(evening_id):
            access = await self._get_rights(await self._reconcile(evening_id), player_id)
            _check_permission(access, command)
            if isinstance(command, protocol.StartRoundCommand):
                if command.round_number == len(access.evening.record.rounds) + 1:
                    await self._start_round(access.evening)
            else:
                await self._update(evening_id, _get_change(player_id, command))
            evening = await self._reconcile(evening_id)
        return await self._get_rights(evening, player_id)

    async def delete_evening(self, evening_id: str, player_id: PlayerId) -> None:
        """Close an evening's open tables and delete it. Only an organiser may."""
        async with self._get_lock(evening_id):
            access = await self._get_rights(await self._reconcile(evening_id), player_id)
            _require_organiser(access)
            await self._end_round(evening_id)
            await self._database.write(partial(rows.delete_evening, evening_id=evening_id))

    async def reconcile_player(self, player_id: PlayerId) -> None:
        """Take away any seat that `player_id` has lost through a merge."""
        query = partial(rows.list_seated_evening_ids, player_id=player_id)
        for evening_id in await self._database.read(query):
            with suppress(NotFoundError):
                await self.get_access(evening_id, player_id)

    async def end_abandoned_rounds(self) -> None:
        """End the rounds that nobody has come back to, so that their games can be reviewed."""
        cutoff = self._clock.get_time() - rows.ABANDONED_ROUND_SECONDS
        query = partial(rows.list_playing_evening_ids, before=cutoff)
        for evening_id in await self._database.read(query):
            async with self._get_lock(evening_id):
                with suppress(NotFoundError):
                    await self._end_round(evening_id)
                    await self._update(evening_id, partial(rounds.set_next_round_time, time=None))

    def _get_lock(self, evening_id: str) -> asyncio.Lock:
        return self._locks.setdefault(evening_id, asyncio.Lock())

    async def _get_rights(self, evening: Evening, player_id: PlayerId) -> EveningAccess:
        role = None
        if evening.club_id:
            query = partial(members.find_member, club_id=evening.club_id, player_id=player_id)
            member = await self._database.read(query)
            role = member.role if member else None
        is_organiser = player_id == evening.organiser_id or role == "organiser"
        is_stalled = self._clock.get_time() - evening.updated >= STALL_SECONDS
        may_take_over = (
            is_stalled
            and bool(evening.record.rounds)
            and evening.find_entrant_number(player_id) in evening.active_numbers
        )
        is_club_member = role in members.ACTIVE_ROLES
        return EveningAccess(evening, is_club_member, is_organiser, is_organiser or may_take_over)

    async def _update(self, evening_id: str, change: EveningChange) -> None:
        now = self._clock.get_time()
        await self._database.write(
            lambda connection: rows.update_evening(connection, evening_id, change, now)
        )

    async def _start_round(self, evening: Evening) -> None:
        rounds.check_can_start_round(evening)
        new_round = await asyncio.to_thread(rounds.create_round, evening)
        await self._update(evening.id, partial(rounds.add_round, new_round=new_round))

    async def _end_round(self, evening_id: str) -> None:
        await self._update(
            evening_id, lambda evening: rounds.cut_round_short(evening, len(evening.record.rounds))
        )
        await self._reconcile(evening_id)

    async def _reconcile(self, evening_id: str) -> Evening:
        def load(connection: sqlite3.Connection) -> tuple[Evening, PersonSeats]:
            evening = rows.load_evening(connection, evening_id)
            return evening, rows.get_person_seats(connection, evening)

        while True:
            evening, person_seats = await self._database.read(load)
            if not await self._perform_due_step(evening, person_seats):
                return evening

    async def _perform_due_step(self, evening: Evening, person_seats: PersonSeats) -> bool:
        """Return False if the tables match the evening, and no round is due."""
        record = evening.record
        now = self._clock.get_time()
        if pending_tables := [table for table in record.open_tables if table.status == "pending"]:
            await asyncio.gather(*(self._create_table(evening, table) for table in pending_tables))
            await self._update(evening.id, rounds.mark_tables_dealt)
            return True
        if rounds.observe_tables(evening, person_seats) != evening:
            await self._database.write(partial(rows.observe_tables, evening_id=evening.id, now=now))
            return True
        for table in record.open_tables:
            if record.rounds[-1].is_cut_short:
                await self._registry.execute_if_exists(table.id, table_setup.close_unfinished_table)
                return True
            if person_seats[table.id] != table.entrant_by_seat.keys():
                handler = partial(table_setup.vacate_other_seats, table.entrant_by_seat)
                await self._registry.execute_if_exists(table.id, handler)
                return True
        if record.next_round_time is None or now < record.next_round_time:
            return False
        try:
            await self._start_round(evening)
        except ApiError as error:
            if error.code == "storage":
                raise
            await self._update(evening.id, partial(rounds.set_next_round_time, time=None))
        return True

    async def _create_table(self, evening: Evening, table: RoundTableRecord) -> None:
        if record := table_setup.build_table_record(evening, table):
            await self._registry.create_table(record)
            await self._registry.execute_if_exists(record.id, table_setup.begin_first_deal)


def _require_organiser(access: EveningAccess) -> None:
    if not access.is_organiser:
        raise ForbiddenError("Only the organiser can do that.")


def _check_permission(access: EveningAccess, command: protocol.EveningCommand) -> None:
    if isinstance(command, protocol.EnterEveningCommand | protocol.WithdrawCommand):
        return
    is_advance = isinstance(command, protocol.StartRoundCommand | protocol.EndRoundCommand)
    if not (is_advance and access.may_advance):
        _require_organiser(access)


def _get_change(player_id: PlayerId, command: protocol.EveningCommand) -> EveningChange:
    match command:
        case protocol.EnterEveningCommand(name):
            return partial(entrants.enter_player, player_id=player_id, name=name)
        case protocol.WithdrawCommand():
            return partial(entrants.withdraw_player, player_id=player_id)
        case protocol.SetEntrantStatusCommand(number, status):
            return partial(entrants.set_status, number=number, status=status)
        case protocol.EndRoundCommand(round_number):
            return partial(rounds.cut_round_short, round_number=round_number)
        case protocol.PauseEveningCommand():
            return partial(rounds.set_next_round_time, time=None)
        case protocol.FinishEveningCommand():
            return rounds.finish_evening
    raise TypeError(f"{type(command).__name__} is not a change of the record alone")
