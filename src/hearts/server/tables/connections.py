"""Handlers for clients that connect and disconnect, and the check of who may see a table."""

from collections.abc import Iterable

from msgspec.structs import replace

from hearts.server.errors import (
    ApiError,
    ForbiddenError,
    NotFoundError,
    RateLimitError,
    RemovedError,
)
from hearts.server.models import PlayerId
from hearts.server.protocol.messages import ChangedEvent
from hearts.server.tables.kinds import get_table_kind
from hearts.server.tables.model import Context, Disconnection, TableModel, Transition
from hearts.server.tables.presence import Client

TABLE_NOT_FOUND_MESSAGE = (
    "There is no such table. It may have closed, or the link may be incomplete."
)
NOT_SEATED_MESSAGE = "This table is part of an evening, and you have no seat at it."
REMOVED_MESSAGE = "The host has removed you from this table."


def check_access(model: TableModel, player_id: PlayerId, context: Context) -> None:
    """Raise `ForbiddenError` unless `player_id` may see the table."""
    record = model.record
    if record.find_seat(player_id) is not None:
        return
    if player_id in record.removed_ids:
        raise RemovedError(REMOVED_MESSAGE)
    if get_table_kind(record).is_managed:
        raise ForbiddenError(NOT_SEATED_MESSAGE)
    if record.solo:
        raise ForbiddenError("This is somebody's private game. Ask them to invite you.")
    if record.settings.locked and not _is_spectating(model, player_id, context):
        raise ForbiddenError("The host has locked this table.")


def _is_spectating(model: TableModel, player_id: PlayerId, context: Context) -> bool:
    """A spectator who reloads the page is still one."""
    if player_id in model.presence.player_ids:
        return True
    departure_time = model.presence.departure_times.get(player_id)
    return (
        departure_time is not None and context.now < departure_time + context.limits.grace_seconds
    )


def connect_client(client: Client, model: TableModel, context: Context) -> Transition:
    """Add `client`. Raises `ApiError` if it may not see the table, or the table is full."""
    check_access(model, client.player_id, context)
    presence = model.presence
    limits = context.limits
    is_new_player = client.player_id not in presence.player_ids
    is_spectator = model.record.find_seat(client.player_id) is None
    is_full = len(presence.player_ids) >= limits.spectators + len(model.record.seats)
    if is_spectator and is_new_player and is_full:
        raise RateLimitError("This table has no room for another spectator.")
    model = replace(
        model, presence=presence.replace_clients((*presence.clients, client), context.now)
    )
    # The oldest client is closed: it is most likely a connection that died unnoticed.
    excess_clients = model.presence.get_clients(client.player_id)[: -limits.sockets_per_player]
    error = RateLimitError("This table is open in too many of your tabs.")
    transition = close_clients(Transition(model), excess_clients, error, context)
    return transition._replace(events=(ChangedEvent(),) if is_new_player else ())


def disconnect_clients(
    client_ids: Iterable[int], model: TableModel, context: Context
) -> Transition:
    """Remove the clients `client_ids`, if they are still connected."""
    removed_ids = set(client_ids)
    remaining = tuple(client for client in model.presence.clients if client.id not in removed_ids)
    presence = model.presence.replace_clients(remaining, context.now)
    if presence.player_ids == model.presence.player_ids:
        return Transition(replace(model, presence=presence))
    # A spectator's departure matters only during the grace period.
    departure_times = {
        player_id: time
        for player_id, time in presence.departure_times.items()
        if context.now < time + context.limits.grace_seconds
        or model.record.find_seat(player_id) is not None
    }
    claims = {
        player: seat for player, seat in model.claims.items() if player in presence.player_ids
    }
    presence = replace(presence, departure_times=departure_times)
    return Transition(replace(model, presence=presence, claims=claims), (ChangedEvent(),))


def close_clients(
    transition: Transition, clients: Iterable[Client], error: ApiError | None, context: Context
) -> Transition:
    """Extend `transition` so that it closes `clients`: with `error`, or with None to reconnect."""
    client_ids = [client.id for client in clients]
    if not client_ids:
        return transition
    departure = disconnect_clients(client_ids, transition.model, context)
    disconnections = (Disconnection(client_id, error) for client_id in client_ids)
    return transition._replace(
        model=departure.model,
        events=transition.events or departure.events,
        disconnections=(*transition.disconnections, *disconnections),
    )


def close_clients_if_empty(transition: Transition, context: Context) -> Transition:
    """Extend `transition` so that it closes every client, if it leaves no person seated."""
    model = transition.model
    if model.record.player_by_seat:
        return transition
    error = NotFoundError("This table has closed.")
    return close_clients(transition, model.presence.clients, error, context)
