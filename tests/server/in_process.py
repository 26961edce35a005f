"""The server's services with no transport and a fake clock, for quick and deterministic tests."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing
from functools import partial
from itertools import count

import msgspec

from hearts.server.config import Limits
from hearts.server.protocol.commands import Command
from hearts.server.protocol.messages import ChatLineMessage, SnapshotMessage, UpdateMessage
from hearts.server.protocol.tables import CreateTableRequest
from hearts.server.services import Services
from hearts.server.storage.database import Database
from hearts.server.tables import commands, seating
from hearts.server.tables.presence import Client
from hearts.server.transport.addresses import ServerAddress
from tests.server.fake_clock import FakeClock

LIMITS = Limits(animation_seconds_per_move=0)
NAMES = ("Ann", "Bob", "Cy", "Di")


class InProcessServer:
    """Each method returns once the bots and timers that it triggered have finished."""

    def __init__(self, directory):
        self.directory = directory
        self.clock = FakeClock()
        self.clients = []
        self.on_message = lambda client, message: None
        self._client_ids = count()
        self._runner = asyncio.Runner()
        self._start()

    def _start(self):
        self.database = Database(self.directory)
        self.database._connection.execute("PRAGMA synchronous = OFF")
        self.services = Services(self.database, ServerAddress("127.0.0.1", 1), LIMITS, self.clock)

    def _stop(self):
        for client in self.clients:
            client.disconnect()
        self.run(self.services.registry.close())
        self.services.bot_executor.close()
        self.database.close()

    def restart(self):
        self._stop()
        self._start()

    def close(self):
        self._stop()
        self._runner.close()

    def run(self, coroutine):
        try:
            return self._runner.get_loop().run_until_complete(coroutine)
        finally:
            self._runner.get_loop().run_until_complete(_wait_for_other_tasks())

    def advance_clock(self, seconds):
        self.clock.advance(seconds)
        self.run(asyncio.sleep(0))

    def query(self, statement, *parameters):
        with closing(sqlite3.connect(self.database.path)) as connection:
            return connection.execute(statement, parameters).fetchall()

    def read_files(self):
        return b"".join(path.read_bytes() for path in self.directory.iterdir())

    def get_player_id(self, device_id):
        service = self.services.player_service
        return self.run(service.find_player(device_id)) or self.run(
            service.create_player(device_id, "")
        )

    def create_table(self, device_id, record_changes=None, **body):
        request = msgspec.convert(body, CreateTableRequest)
        levels = self.services.bot_executor.levels
        record = seating.create_table_record(self.get_player_id(device_id), request, levels)
        record = msgspec.structs.replace(record, **record_changes or {})
        self.run(self.services.registry.create_table(record))
        return record.id

    def connect(self, device_id, table_id):
        client = Client(next(self._client_ids), self.get_player_id(device_id), device_id)
        connection = InProcessClient(self, client, table_id)
        self.clients = [*(other for other in self.clients if other.is_attached), connection]
        return connection

    def create_multiplayer_table(self, player_count, start=True, settings=None, **rules):
        """Return the clients of the first `player_count` of `NAMES`, which are device ids too."""
        host_name, *guest_names = NAMES[:player_count]
        table_id = self.create_table(
            host_name,
            friends=True,
            name=host_name,
            rules={"options": rules},
            settings=settings or {},
        )
        clients = [self.connect(host_name, table_id)]
        clients += [self.connect(name, table_id).send("sit", name=name) for name in guest_names]
        if start:
            clients[0].send("start")
        return clients

    def merge_devices(self, source_device_id, target_device_id):
        service = self.services.player_service
        code = self.run(service.create_link_code(self.get_player_id(target_device_id)))
        self.run(service.sign_in(self.get_player_id(source_device_id), code))

    def erase_player(self, device_id):
        self.run(self.services.player_service.erase_player(self.get_player_id(device_id)))
        self.run(self.database.truncate_log())

    def list_games(self, device_id):
        return self.run(
            self.services.history.list_recent_games(self.get_player_id(device_id), 0, 99)
        )


async def _wait_for_other_tasks():
    await asyncio.sleep(0)
    while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(tasks)
        await asyncio.sleep(0)


class InProcessClient:
    """A `Channel` that keeps the latest state. A rejected command raises."""

    def __init__(self, server, client, table_id):
        self.server = server
        self.client = client
        self.table_id = table_id
        self.table = None
        self.deal = None
        self.messages = []
        self.chat = []
        self.is_open = True
        self.is_attached = True
        self.close_error = None
        self._resources = AsyncExitStack()
        server.run(self._attach())

    async def _attach(self):
        async with AsyncExitStack() as resources:
            registry = self.server.services.registry
            self._table = await resources.enter_async_context(registry.acquire_table(self.table_id))
            await self._table.connect_client(self.client, self, "build")
            resources.push_async_callback(self._table.disconnect_client, self.client)
            self._resources = resources.pop_all()

    @property
    def seat(self):
        return self.table.you

    @property
    def is_to_move(self):
        deal = self.deal
        return bool(
            self.is_open and deal and deal.hand and (deal.legal or self.seat in deal.waiting)
        )

    def send_message(self, message):
        self.messages.append(message)
        if isinstance(message, SnapshotMessage | UpdateMessage):
            self.table = message.table or self.table
            self.deal = message.deal
            self.chat = list(getattr(message, "chat", self.chat))
        elif isinstance(message, ChatLineMessage):
            self.chat.append(message)
        self.server.on_message(self, message)

    def close(self, error):
        self.is_open = False
        self.close_error = error

    def disconnect(self):
        self.is_open = False
        self.is_attached = False
        self.server.run(self._resources.aclose())

    def reconnect(self):
        self.disconnect()
        return self.server.connect(self.client.device_id, self.table_id)

    def send(self, command_type, **fields):
        command = msgspec.convert({"type": command_type, **fields}, Command)
        self.server.run(self._table.execute(partial(commands.handle_command, self.client, command)))
        return self

    def deal_solo_game(self):
        return self.send("entropy", commitment=self.table.next_commitment, value="0" * 16)

    def make_move(self):
        deal = self.deal
        if deal.phase == "passing":
            return self.send("pass", deal=deal.id, cards=deal.hand[: deal.pass_size])
        return self.send("play", deal=deal.id, step=deal.step, card=deal.legal[0])


def play_moves(clients, move_count=None):
    """Make `move_count` moves of `clients`, or all until none of them is to move."""
    while move_count != 0 and (movers := [client for client in clients if client.is_to_move]):
        movers[0].make_move()
        move_count = move_count and move_count - 1


def begin_next_deal(clients):
    for client in clients:
        client.send("ready")
