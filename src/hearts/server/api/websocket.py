"""The WebSocket of a table. No client can block the table or another client."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import count

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from hearts import HeartsError
from hearts.server.api.http_helpers import get_player_id
from hearts.server.errors import ApiError, ForbiddenError, RateLimitError, StorageError
from hearts.server.protocol.base import ErrorMessage
from hearts.server.protocol.commands import ChatCommand, Command, HintCommand, PingCommand
from hearts.server.protocol.messages import CLOSE_CODE_NO_RECONNECT, Message, PongMessage
from hearts.server.rate_limit import ConnectionCounter, TokenBucket
from hearts.server.services import Services
from hearts.server.tables import commands, hints, membership
from hearts.server.tables.presence import Client
from hearts.server.tables.table import Table
from hearts.server.validation import decode_json

CLOSE_CODE_RECONNECT = 1012
CLOSE_CODE_TRY_AGAIN_LATER = 1013

_command_decoder: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)
_encode_message = msgspec.json.Encoder().encode


class WebSocketEndpoint:
    """Accepts sockets, within the limits on their number."""

    def __init__(self, services: Services) -> None:
        self._services = services
        limits = services.limits
        self._counter = ConnectionCounter(limits.sockets, limits.sockets_per_address)
        self._client_ids = count()

    async def serve(self, socket: WebSocket) -> None:
        """Connect `socket` to the table in its path, until either side closes it."""
        services = self._services
        is_within_limits = self._counter.acquire_slot(socket.state.address)
        try:
            await socket.accept()
            if not is_within_limits:
                raise RateLimitError("The server has too many connections. Try again in a minute.")
            if not socket.state.has_cookie:
                raise ForbiddenError(
                    "Allow cookies for this site: one is needed to keep your seat."
                )
            player_id = get_player_id(socket)
            portrait = (await services.players.get_profile(player_id)).portrait
            client = Client(next(self._client_ids), player_id, socket.state.device_id, portrait)
            async with services.registry.acquire_table(socket.path_params["id"]) as table:
                await ClientConnection(socket, services, table, client).run()
        except ApiError as error:
            is_temporary = isinstance(error, RateLimitError | StorageError)
            with suppress(WebSocketDisconnect):
                await socket.send_text(_encode_message(ErrorMessage.from_error(error)).decode())
                await socket.close(
                    CLOSE_CODE_TRY_AGAIN_LATER if is_temporary else CLOSE_CODE_NO_RECONNECT
                )
        finally:
            self._counter.release_slot(socket.state.address)


class ClientConnection:
    """One socket at one table. It implements `table.Channel`."""

    def __init__(self, socket: WebSocket, services: Services, table: Table, client: Client) -> None:
        self._socket = socket
        self._services = services
        self._table = table
        self._client = client
        self._send_queue: asyncio.Queue[bytes] = asyncio.Queue()
        self._send_buffer_free_bytes = services.limits.send_buffer_bytes
        self._close_code = CLOSE_CODE_RECONNECT
        self._broadcast_bucket = services.rate_limiters.broadcasts.get_bucket(socket.state.address)
        self._command_lock = asyncio.Lock()  # held while the reader must not be cancelled
        self._hint_tasks: set[asyncio.Task[None]] = set()
        self._is_finished = asyncio.Event()

    async def run(self) -> None:
        """Exchange messages until the socket closes. Raises `ApiError` if the table rejects it."""
        await self._throttle_broadcast()
        try:
            await self._table.connect_client(self._client, self, self._services.assets.build)
            # The device may have been unlinked or merged while it was connecting.
            player_id = await self._services.player_service.find_player(self._client.device_id)
            if player_id != self._client.player_id:
                await self._socket.close(CLOSE_CODE_RECONNECT)
                return
            async with asyncio.TaskGroup() as tasks:
                reader = tasks.create_task(self._read_frames())
                writer = tasks.create_task(self._write_messages())
                await self._is_finished.wait()
                async with self._command_lock:
                    for task in (reader, writer, *self._hint_tasks):
                        task.cancel()
        finally:
            await self._table.disconnect_client(self._client)

    def send_message(self, message: Message) -> None:
        """Queue `message`. A client whose buffer is full is dropped, and gets a new snapshot."""
        if self._send_buffer_free_bytes < 0:
            self._is_finished.set()
            return
        data = _encode_message(message)
        self._send_buffer_free_bytes -= len(data)
        try:  # noqa: SIM105 - `suppress` costs more than the rest of this method
            self._send_queue.put_nowait(data)
        except asyncio.QueueShutDown:
            pass

    def close(self, error: ApiError | None) -> None:
        """Close once the queue is sent: for good with `error`, or with None for a reconnection."""
        if error:
            self.send_message(ErrorMessage.from_error(error))
            self._close_code = CLOSE_CODE_NO_RECONNECT
        self._send_queue.shutdown()

    async def _write_messages(self) -> None:
        with suppress(WebSocketDisconnect):
            try:
                while True:
                    data = await self._send_queue.get()
                    self._send_buffer_free_bytes += len(data)
                    await self._socket.send_text(data.decode())
            except asyncio.QueueShutDown:
                await self._socket.close(self._close_code)
        self._is_finished.set()

    async def _read_frames(self) -> None:
        bucket = TokenBucket(self._services.limits.messages, self._services.clock)
        while (frame := await self._socket.receive())["type"] == "websocket.receive":
            # This yields even within the limits, so that a burst never monopolizes the loop.
            await asyncio.sleep(
                max(bucket.reserve_tokens(), self._broadcast_bucket.reserve_tokens())
            )
            async with self._command_lock:
                may_have_broadcast = await self._handle_frame(frame.get("text"))
            if may_have_broadcast:
                await self._throttle_broadcast()
        self._is_finished.set()

    async def _throttle_broadcast(self) -> None:
        """A change is sent to every client, and each seat may answer it with a move."""
        model = self._table.model
        message_count = len(model.presence.clients) + len(model.record.seats)
        if delay_seconds := self._broadcast_bucket.reserve_tokens(message_count):
            await asyncio.sleep(delay_seconds)

    async def _handle_frame(self, text: str | None) -> bool:
        """Return whether the frame may have changed the table."""
        command = None
        try:
            if text is None:
                raise ApiError("Send JSON as text, not as a binary frame.")
            max_bytes = self._services.limits.message_bytes
            command = decode_json(text.encode(), _command_decoder, max_bytes)
            if isinstance(command, PingCommand):
                self.send_message(PongMessage())
                return False
            await self._dispatch_command(command)
        except HeartsError as error:
            command_type = None if command is None else str(command.__struct_config__.tag)
            message = ErrorMessage.from_error(error, command_type)
            message.id = command.id if isinstance(command, ChatCommand) else None
            self.send_message(message)
            return False
        return True

    async def _dispatch_command(self, command: Command) -> None:
        services = self._services
        player_id = self._client.player_id
        if isinstance(command, ChatCommand):
            services.rate_limiters.chat.consume_token(player_id)
        elif isinstance(command, HintCommand):
            services.rate_limiters.hints.consume_token(player_id)
        model = await self._table.execute(partial(commands.handle_command, self._client, command))
        if isinstance(command, HintCommand):
            # In a task of its own, so that the player can move without waiting for it.
            seat = membership.get_own_seat(model, player_id)
            task = asyncio.create_task(hints.send_hint(model, seat, self, services.bot_executor))
            self._hint_tasks.add(task)
            task.add_done_callback(self._hint_tasks.discard)
