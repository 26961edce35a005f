"""What happens at a table without a command: bots' moves, timeouts and the next deal."""

import asyncio
import logging
from functools import partial

from hearts import Cards, Deal
from hearts.server.clock import Clock, TimerHandle
from hearts.server.errors import NotFoundError, StorageError
from hearts.server.lessons.script import find_scripted_move
from hearts.server.models import Move, PlayerId
from hearts.server.protocol.base import ErrorMessage
from hearts.server.tables import availability, dealing, seating, turn_timer
from hearts.server.tables.model import Context, TableModel, Transition
from hearts.server.tables.table import Table
from hearts.server.workers.bot_executor import BotExecutor

RETRY_DELAY_SECONDS = 1.0

logger = logging.getLogger(__name__)


def find_automatic_seat(model: TableModel, context: Context) -> int | None:
    """Return a seat for which a bot must move now, if there is one."""
    if model.game is None:
        return None
    for seat in model.game.seats_to_move:
        occupant = model.record.seats[seat]
        if (
            availability.get_bot_level(model, seat)
            or seat in model.finishing_seats
            or (
                occupant
                and occupant.player_id
                and _is_timed_out(model, occupant.player_id, context)
            )
        ):
            return seat if model.has_connected_player else None
    return None


def is_next_deal_due(model: TableModel, context: Context) -> bool:
    """Return whether somebody has asked for the next deal, and nobody is left to wait for."""
    if model.game is None or model.game.deal.phase != "over" or not model.has_connected_player:
        return False
    player_by_seat = model.record.player_by_seat
    unready_seats = [s for s in player_by_seat if not seating.get_person(model.record, s).ready]
    return len(unready_seats) < len(player_by_seat) and all(
        not availability.is_available(model, seat, context)
        or (model.phase == "between" and _is_timed_out(model, player_by_seat[seat], context))
        for seat in unready_seats
    )


def _is_timed_out(model: TableModel, player_id: PlayerId, context: Context) -> bool:
    """The timer never expires for a player who may be about to reconnect."""
    deadline = turn_timer.get_deadline(model)
    if deadline is None or context.now < deadline:
        return False
    is_connected = player_id in model.presence.player_ids
    return is_connected or availability.is_grace_period_expired(model, player_id, context)


def get_next_timeout(model: TableModel, context: Context, checked_time: float) -> float | None:
    """Return the first monotonic time after `checked_time` at which a timeout expires."""
    if not model.presence.clients:
        return None
    limits = context.limits
    idle_start_time = model.turn_start_time if model.game else model.host_activity_time
    timeouts = [turn_timer.get_deadline(model), idle_start_time + limits.idle_seconds]
    departure_times = map(model.presence.get_departure_time, model.record.player_by_seat.values())
    timeouts += [time + limits.grace_seconds for time in departure_times if time is not None]
    return min(
        (time for time in timeouts if time is not None and time > checked_time), default=None
    )


def begin_deal_if_due(model: TableModel, context: Context) -> Transition:
    """Begin the next deal if it is due, and otherwise change nothing."""
    if is_next_deal_due(model, context):
        return dealing.begin_deal(model, context)
    return Transition(model)


def make_automatic_move(
    position: Deal, seat: int, cards: Cards, model: TableModel, context: Context
) -> Transition:
    """Move `cards` for `seat`, unless a person has moved, undone or come back since `position`."""
    is_current = model.game is not None and model.game.deal is position
    if not is_current or find_automatic_seat(model, context) != seat:
        return Transition(model)
    is_requested = seat in model.finishing_seats
    timed_out = not is_requested and not availability.get_bot_level(model, seat)
    move = Move(seat, str(cards), automatic=not is_requested)
    return dealing.make_move(model, move, timed_out=timed_out)


class Autoplay:
    """Acts for `table` whenever something is due. In between, it holds only a timer."""

    def __init__(self, table: Table, bot_executor: BotExecutor, clock: Clock) -> None:
        self._table = table
        self._bot_executor = bot_executor
        self._clock = clock
        self._task: asyncio.Task[None] | None = None
        self._timer: TimerHandle | None = None
        self._timer_time = 0.0
        self._is_failing = False

    def schedule_action(self) -> None:
        """Start what is due, or set the timer for the next timeout. Call it after each change."""
        table = self._table
        if self._task or table.is_closed:
            return
        context = table.create_context()
        if self._is_action_due(context):
            self._start_task()
        elif (timeout := get_next_timeout(table.model, context, table.status_time)) is not None:
            self._set_timer(timeout)

    def stop(self) -> None:
        """Cancel the timer and the task. The table must be closed."""
        if self._timer:
            self._timer.cancel()
        if self._task:
            self._task.cancel()

    def _is_action_due(self, context: Context) -> bool:
        model = self._table.model
        return find_automatic_seat(model, context) is not None or is_next_deal_due(model, context)

    def _set_timer(self, time: float) -> None:
        # An earlier timer is kept: when it expires, it sets the next one.
        if self._timer and self._timer_time <= time:
            return
        if self._timer:
            self._timer.cancel()
        self._timer_time = time
        delay_seconds = max(0, time - self._clock.get_monotonic_time())
        self._timer = self._clock.call_later(delay_seconds, self._handle_timer)

    def _handle_timer(self) -> None:
        self._timer = None
        if self._task is None:
            self._start_task()

    def _start_task(self) -> None:
        self._task = asyncio.create_task(self._run_action())

    async def _run_action(self) -> None:
        try:
            await self._perform_action()
        except NotFoundError:
            return  # the table has closed
        except Exception as error:
            if not self._is_failing and isinstance(error, StorageError):
                self._table.broadcast_message(ErrorMessage.from_error(error))
            elif not self._is_failing:
                logger.exception("An automatic action failed, and will be retried.")
            self._is_failing = True
            self._task = None
            self._set_timer(self._clock.get_monotonic_time() + RETRY_DELAY_SECONDS)
        else:
            self._is_failing = False
            self._task = None
            self.schedule_action()

    async def _perform_action(self) -> None:
        table = self._table
        model = table.model
        seat = find_automatic_seat(model, table.create_context())
        if model.game is None or seat is None:
            # Even without a change, this broadcasts the effects of an expired timeout.
            await table.execute(begin_deal_if_due)
            return
        position = model.game.deal
        level = availability.get_bot_level(model, seat) or seating.DEFAULT_LEVEL
        cards = find_scripted_move(model.game.header.setup, position, seat)
        cards = cards or await self._bot_executor.choose_move(
            level, position.view(seat), table.broadcast_message
        )
        await table.execute(partial(make_automatic_move, position, seat, cards))
