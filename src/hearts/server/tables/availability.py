"""Who can act at a table: whom a bot plays for, whom the others wait for, and who is the host."""

from typing import NamedTuple

from hearts.server.models import Occupant, PlayerId
from hearts.server.tables.kinds import get_table_kind
from hearts.server.tables.model import Context, TableModel


class TimedStatus(NamedTuple):
    """The part of the clients' state that can change through the passing of time alone."""

    host_seat: int | None
    stand_in_seats: tuple[int, ...]
    absent_seats: tuple[int, ...]  # beyond the grace period
    is_host_idle: bool


def is_grace_period_expired(model: TableModel, player_id: PlayerId, context: Context) -> bool:
    """Return whether `player_id` has been absent for longer than a reconnection takes."""
    departure_time = model.presence.get_departure_time(player_id)
    return (
        departure_time is not None and departure_time + context.limits.grace_seconds <= context.now
    )


def is_stood_in(model: TableModel, occupant: Occupant) -> bool:
    """Return whether a bot plays for `occupant`, a person, because they are absent or idle."""
    is_active = (
        occupant.player_id in model.presence.player_ids and occupant.player_id not in model.idle_ids
    )
    return occupant.level is not None and not is_active


def is_waiting_for_deal(model: TableModel, seat: int) -> bool:
    """Return whether the person in `seat` sat down during the deal in play, and has no cards."""
    occupant = model.record.seats[seat]
    game = model.game
    if not (occupant and occupant.player_id and game) or game.deal.phase == "over":
        return False
    return not game.has_cards(occupant.player_id, seat)


def get_bot_level(model: TableModel, seat: int) -> str | None:
    """Return the level of the bot that moves for `seat`, or None if a person does."""
    occupant = model.record.seats[seat]
    if occupant is None or occupant.level is None:
        return None
    if is_stood_in(model, occupant) or is_waiting_for_deal(model, seat):
        return occupant.level
    return None


def is_available(model: TableModel, seat: int, context: Context) -> bool:
    """Return whether `seat` has a person who is playing, or may be about to reconnect."""
    occupant = model.record.seats[seat]
    if not (occupant and occupant.player_id) or is_stood_in(model, occupant):
        return False
    return not is_grace_period_expired(model, occupant.player_id, context)


def get_host_seat(model: TableModel, context: Context) -> int | None:
    """Return the seat with the host's powers. They pass on while the host is unavailable."""
    record = model.record
    if get_table_kind(record).is_managed:
        return None
    owner_seat = record.find_seat(record.host_id)
    acting_seat = record.find_seat(model.acting_host_id) if model.acting_host_id else None
    for seat in (acting_seat, owner_seat, *range(len(record.seats))):
        if seat is not None and is_available(model, seat, context):
            return seat
    return owner_seat


def get_timed_status(model: TableModel, context: Context) -> TimedStatus:
    """Return the status at `context.now`."""
    absent_seats = tuple(
        seat
        for seat, player_id in model.record.player_by_seat.items()
        if is_grace_period_expired(model, player_id, context)
    )
    idle_seconds = context.limits.idle_seconds
    stand_in_seats: set[int] = set()
    if model.game:
        stand_in_seats.update(absent_seats)
        if model.turn_start_time + idle_seconds <= context.now and not model.record.solo:
            stand_in_seats.update(list_awaited_seats(model))
    return TimedStatus(
        host_seat=get_host_seat(model, context),
        stand_in_seats=tuple(sorted(s for s in stand_in_seats if not get_bot_level(model, s))),
        absent_seats=absent_seats,
        is_host_idle=not model.game and model.host_activity_time + idle_seconds <= context.now,
    )


def list_awaited_seats(model: TableModel) -> list[int]:
    """Return the seats of the connected people who have yet to move, or to ask for a deal."""
    if model.game is None:
        return []
    seats = model.record.seats
    pending_seats = model.game.seats_to_move
    if model.game.deal.phase == "over":
        pending_seats = tuple(
            i for i, occupant in enumerate(seats) if occupant and not occupant.ready
        )
    return [
        seat
        for seat in pending_seats
        if (occupant := seats[seat]) and occupant.player_id in model.presence.player_ids
    ]


def may_take_host(model: TableModel, player_id: PlayerId, status: TimedStatus) -> bool:
    """Return whether `player_id` may replace an idle host, or as the owner take the role back."""
    seat = model.record.find_seat(player_id)
    if seat is None or seat == status.host_seat or model.game:
        return False
    return status.is_host_idle or player_id == model.record.host_id


def list_open_seats(model: TableModel, player_id: PlayerId) -> list[int]:
    """Return where `player_id` may sit: a seat whose cards they hold, empty seats, then bots'."""
    record = model.record
    game = model.game
    is_seated = record.find_seat(player_id) is not None
    if record.solo or (game if is_seated else record.settings.locked):
        return []
    person_seats = record.player_by_seat
    free_seats = [seat for seat in range(len(record.seats)) if seat not in person_seats]
    return sorted(
        free_seats,
        key=lambda seat: (
            not (game and game.has_cards(player_id, seat)),
            record.seats[seat] is not None,
        ),
    )


def list_claimable_seats(model: TableModel, player_id: PlayerId, status: TimedStatus) -> list[int]:
    """Return the absent players' seats that the host may hand over to the spectator `player_id`."""
    record = model.record
    if record.find_seat(player_id) is not None or model.phase == "over":
        return []
    # Somebody who has held cards in this game would see a second hand.
    if model.game and any(player_id in deal.seat_by_player for deal in model.game.record.deals):
        return []
    former_seat = record.replaced_seats.get(player_id)
    return [seat for seat in status.absent_seats if former_seat in (None, seat)]
