"""A live table: the one place that locks, saves and broadcasts."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from msgspec import UNSET
from msgspec.structs import replace

from hearts.server.errors import ApiError, NotFoundError, StorageError
from hearts.server.models import PlayerTransfer
from hearts.server.protocol.messages import (
    ChangedEvent,
    DealtEvent,
    Message,
    PassedEvent,
    PlayedEvent,
    SnapshotMessage,
    UndoneEvent,
    UpdateMessage,
)
from hearts.server.storage.table_repository import StoredTable, TableChange
from hearts.server.tables import (
    availability,
    commands,
    connections,
    membership,
    results,
    turn_timer,
)
from hearts.server.tables.model import ChatDelivery, Context, Handler, TableModel, Transition
from hearts.server.tables.presence import Client
from hearts.server.tables.table_serializer import (
    SerializerCache,
    TableSerializer,
    serialize_chat_line,
)


class Channel(Protocol):
    """The transport to one client. Neither method may block."""

    def send_message(self, message: Message) -> None:
        """Queue `message`."""

    def close(self, error: ApiError | None) -> None:
        """Close for good after sending `error`, or with None ask the client to reconnect."""


class TableStore(Protocol):
    """The part of `TableRepository` that a table needs."""

    async def save_change(self, change: TableChange) -> None:
        """Write `change`, or raise `StorageError`."""


class TableEnvironment(NamedTuple):
    """What every table of a server shares."""

    store: TableStore
    create_context: Callable[[], Context]


class Table:
    """Holds the current `model`, and the channel of each connected client."""

    def __init__(self, model: TableModel, environment: TableEnvironment) -> None:
        context = environment.create_context()
        self.model = model
        self.create_context = environment.create_context
        self.status_time = context.now  # when the timed status was last evaluated
        self.is_closed = False
        self.on_change: Callable[[], None] | None = None  # called after each transition
        self._store = environment.store
        self._status = availability.get_timed_status(model, context)
        self._sequence_number = 0
        self._channels: dict[int, Channel] = {}
        self._serializer_cache = SerializerCache()
        self._lock = asyncio.Lock()

    async def execute(self, handler: Handler) -> TableModel:
        """Apply `handler`, save the new state, broadcast it, and return it.

        If the handler raises, or saving raises `StorageError`, nothing has changed. The caller must
        not be cancelled meanwhile. Raises `NotFoundError` once the table is closed.
        """
        async with self._lock:
            if self.is_closed:
                raise NotFoundError(connections.TABLE_NOT_FOUND_MESSAGE)
            old = self.model
            context = self.create_context()
            transition = handler(old, context)
            new = replace(
                commands.mark_assisted_if_aid_shown(transition.model),
                turn_start_time=turn_timer.compute_turn_start_time(old, transition, context),
            )
            if change := _build_change(old, new, transition.transfer, context):
                await self._store.save_change(change)
            self.model = new
            self.is_closed = new.record is not old.record and not new.record.player_by_seat
            self._publish_transition(transition, context)
            if self.on_change:
                self.on_change()
            return new

    async def connect_client(self, client: Client, channel: Channel, build: str) -> None:
        """Add `client`, and send it a snapshot. Raises `ApiError` if it may not connect."""
        model = await self.execute(partial(connections.connect_client, client))
        # Nothing can run between the transition and the snapshot, as there is no await.
        self._channels[client.id] = channel
        serializer = self._create_serializer()
        snapshot = SnapshotMessage(
            seq=self._sequence_number,
            build=build,
            table=serializer.serialize_table(client),
            deal=serializer.serialize_deal(client),
            chat=[serialize_chat_line(model.record, line) for line in model.record.chat],
        )
        channel.send_message(snapshot)
        # A stand-in for an absent player stops once they connect, whether or not this is saved.
        with suppress(StorageError, NotFoundError):
            await self.execute(partial(membership.resume_seat, client))

    async def disconnect_client(self, client: Client) -> None:
        """Remove `client`, if it is still connected."""
        self._channels.pop(client.id, None)
        with suppress(NotFoundError):
            await self.execute(partial(connections.disconnect_clients, [client.id]))

    async def close(self) -> None:
        """Wait for the transition in progress, and reject all later ones."""
        async with self._lock:
            self.is_closed = True

    def broadcast_message(self, message: Message) -> None:
        """Send `message` to every client."""
        for channel in self._channels.values():
            channel.send_message(message)

    def _create_serializer(self) -> TableSerializer:
        return TableSerializer(self.model, self._status, self.status_time, self._serializer_cache)

    def _publish_transition(self, transition: Transition, context: Context) -> None:
        for client_id, error in transition.disconnections:
            if channel := self._channels.pop(client_id, None):
                channel.close(error)
        status = availability.get_timed_status(self.model, context)
        is_status_stale = status != self._status
        self._status = status
        self.status_time = context.now
        events = []
        for event in transition.events:
            if isinstance(event, ChatDelivery):
                self._deliver_chat_line(event)
                continue
            if isinstance(event, DealtEvent | UndoneEvent):
                self._serializer_cache.clear_deal()
            events.append(event)
        if is_status_stale and not events:
            events.append(ChangedEvent())
        serializer = self._create_serializer() if events and self._channels else None
        for event in events:
            self._sequence_number += 1
            is_move = isinstance(event, PassedEvent | PlayedEvent)
            # A deal's last card is followed by an event that has the table, with the scores.
            has_table = not is_move or (is_status_stale and len(events) == 1)
            for client in self.model.presence.clients:
                if serializer and (channel := self._channels.get(client.id)):
                    deal = serializer.serialize_deal(client)
                    table = serializer.serialize_table(client) if has_table else UNSET
                    channel.send_message(UpdateMessage(self._sequence_number, event, deal, table))

    def _deliver_chat_line(self, delivery: ChatDelivery) -> None:
        message = serialize_chat_line(self.model.record, delivery.line)
        if delivery.client_id is None:
            self.broadcast_message(message)
        elif channel := self._channels.get(delivery.client_id):
            channel.send_message(message)


def _build_change(
    old: TableModel, new: TableModel, transfer: PlayerTransfer | None, context: Context
) -> TableChange | None:
    """Return None if nothing that is stored has changed."""
    old_stored = StoredTable(old.record, old.game.record if old.game else None)
    new_stored = StoredTable(new.record, new.game.record if new.game else None)
    is_record_changed = new.record is not old.record
    if not is_record_changed and new_stored.game is old_stored.game:
        return None
    is_progress_changed = (
        not (old.game and new.game)
        or new.game.deal.phase == "over"
        or new.game.has_play != old.game.has_play
    )
    progress = results.get_progress(new) if is_record_changed or is_progress_changed else None
    new_results = results.collect_results(old, new, context.unix_time)
    return TableChange(old_stored, new_stored, progress, context.unix_time, new_results, transfer)
