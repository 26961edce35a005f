"""A real server in a thread, and clients that use it as the page does."""

import asyncio
import json
import secrets
import sqlite3
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

import httpx2
import uvicorn
from websockets.sync.client import connect

from hearts.server.app import create_app
from hearts.server.clock import Clock
from hearts.server.config import Limits, Rate
from hearts.server.services import Services
from hearts.server.storage.database import Database
from hearts.server.transport.addresses import ServerAddress
from hearts.server.transport.listener import create_listener, create_uvicorn_config
from hearts.server.transport.middleware import COOKIE_NAME

# Long enough for the first use of a bot, which compiles it.
TIMEOUT_SECONDS = 120
UNLIMITED = Rate(1e9, 1e9)
# Tests play far faster than people.
TEST_LIMITS = Limits(
    messages=UNLIMITED,
    socket_bytes=UNLIMITED,
    broadcasts=UNLIMITED,
    new_players=UNLIMITED,
    deletions=UNLIMITED,
    new_groups=UNLIMITED,
    animation_seconds_per_move=0,
)
NAMES = ("Ann", "Bob", "Cy", "Di")


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"condition was not met within {TIMEOUT_SECONDS} s"
        time.sleep(0.005)


class _UvicornServer(uvicorn.Server):
    async def main_loop(self):
        """Unlike uvicorn's own, this notices `should_exit` at once."""
        self.loop = asyncio.get_running_loop()
        self.stop_requested = asyncio.Event()
        self.is_running.set()
        await self.stop_requested.wait()


class Server:
    """`limits` are fields of `Limits`."""

    def __init__(self, directory, public_url=None, clock=None, extra_bots=(), **limits):
        self.extra_bots = extra_bots
        self.directory = directory
        self.public_url = public_url
        self.clock = clock or Clock()
        self.limits = replace(TEST_LIMITS, **limits)
        self.port = 0
        self.start()

    def start(self):
        self.resources = ExitStack()
        self.database = self.resources.enter_context(closing(Database(self.directory)))
        listener = self.resources.enter_context(create_listener("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        address = ServerAddress("127.0.0.1", self.port, self.public_url)
        self.services = Services(self.database, address, self.limits, self.clock, self.extra_bots)
        self.app = create_app(self.services)
        self._uvicorn = _UvicornServer(create_uvicorn_config(self.app, self.limits))
        self._uvicorn.is_running = threading.Event()
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()
        self.http = self.resources.enter_context(
            httpx2.Client(trust_env=False, verify=False, timeout=TIMEOUT_SECONDS)
        )
        assert self._uvicorn.is_running.wait(TIMEOUT_SECONDS), "the server did not start"

    def stop(self):
        if self._thread.is_alive():
            self._uvicorn.loop.call_soon_threadsafe(self._uvicorn.stop_requested.set)
            self._thread.join(TIMEOUT_SECONDS)
        assert not self._thread.is_alive(), f"the server did not stop within {TIMEOUT_SECONDS} s"
        self.resources.close()

    def restart(self):
        self.stop()
        self.start()

    def run_coroutine(self, coroutine):
        """Run `coroutine` on the server's event loop, and return its result."""
        future = asyncio.run_coroutine_threadsafe(coroutine, self._uvicorn.loop)
        return future.result(TIMEOUT_SECONDS)

    @contextmanager
    def open_database(self):
        with closing(sqlite3.connect(self.database.path, autocommit=True)) as connection:
            yield connection

    def dump_database(self):
        with self.open_database() as connection:
            return list(connection.iterdump())


class HttpClient:
    """A browser: one cookie, and any number of pages."""

    def __init__(self, server, name="Ann", secret=None):
        self.server = server
        self.name = name
        self.secret = secret or secrets.token_urlsafe(32)
        self.cookie = {"cookie": f"{COOKIE_NAME}={self.secret}"}

    def request(self, method, path, headers=None, **options):
        headers = self.cookie | (headers or {})
        return self.server.http.request(method, self.server.url + path, headers=headers, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def create_table(self, **body):
        response = self.post("/api/tables", **body)
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def open_socket(self, table_id, **options):
        url = f"ws://127.0.0.1:{self.server.port}/ws/{table_id}"
        options = {"additional_headers": self.cookie, "max_queue": None, **options}
        return self.server.resources.enter_context(
            connect(url, proxy=None, open_timeout=TIMEOUT_SECONDS, close_timeout=0.1, **options)
        )

    def connect(self, table_id):
        client = TableClient(self, self.open_socket(table_id))
        first_message = client.receive()
        assert first_message["type"] == "snapshot", first_message
        return client

    def expect_connection_error(self, table_id):
        return TableClient(self, self.open_socket(table_id)).receive_error()

    def start_solo_game(self, preset="standard", **options):
        return self.begin_game(self.create_table(rules={"preset": preset, "options": options}))

    def begin_game(self, table_id):
        client = self.connect(table_id)
        client.send_entropy()
        client.wait_for_event("dealt")
        return client


class TableClient:
    """An open page. It keeps the latest state, and every frame as it was sent."""

    def __init__(self, http_client, socket):
        self.http_client = http_client
        self.socket = socket
        self.table = None
        self.deal = None
        self.frames = []
        self.events = []
        self.chat = []

    @property
    def seat(self):
        return self.table["you"]

    @property
    def is_to_move(self):
        deal = self.deal
        return bool(deal and deal["hand"] and (deal["legal"] or self.seat in deal["waiting"]))

    def close(self):
        self.socket.close()

    def reload(self):
        self.close()
        return self.http_client.connect(self.table["id"])

    def send(self, command_type, **fields):
        self.socket.send(json.dumps({"type": command_type, **fields}))

    def send_entropy(self):
        value = secrets.token_hex(16)
        self.send("entropy", commitment=self.table["next_commitment"], value=value)
        return value

    def receive(self):
        frame = self.socket.recv(TIMEOUT_SECONDS)
        message = json.loads(frame)
        if message.get("code") == "warming":
            return self.receive()
        self.frames.append(frame)
        if message["type"] in ("snapshot", "update"):
            self.table = message.get("table", self.table)
            self.deal = message["deal"]
            self.chat = message.get("chat", self.chat)
            self.events += [message["event"]] if "event" in message else []
        elif message["type"] == "chat_line":
            self.chat.append(message)
        return message

    def receive_type(self, message_type):
        while (message := self.receive())["type"] != message_type:
            assert message["type"] != "problem", message
        return message

    def receive_error(self):
        return self.receive_type("problem")

    def wait_until(self, condition):
        while not condition():
            message = self.receive()
            assert message["type"] != "problem", message
        return self

    def wait_for_event(self, event_type, **fields):
        expected = {"type": event_type, **fields}
        while not (event := self.receive_type("update")["event"]).items() >= expected.items():
            pass
        return event

    def synchronize(self):
        """Wait until every command sent has been handled, and its messages have arrived."""
        self.send("ping")
        self.receive_type("pong")
        return self

    def execute(self, command_type, **fields):
        self.send(command_type, **fields)
        return self.synchronize()

    def expect_rejection(self, command_type, **fields):
        self.send(command_type, **fields)
        error = self.receive_error()
        assert error["about"] == command_type
        return error

    def build_move(self):
        deal = self.deal
        if deal["phase"] == "passing":
            return "pass", {"deal": deal["id"], "cards": deal["hand"][: deal["pass_size"]]}
        return "play", {"deal": deal["id"], "step": deal["step"], "card": deal["legal"][0]}

    def make_move(self, card=None):
        self.wait_until(lambda: self.is_to_move)
        command_type, fields = self.build_move()
        self.send(command_type, **fields | ({"card": card} if card else {}))
        self.wait_for_event({"pass": "passed", "play": "played"}[command_type], seat=self.seat)
        return self

    def wait_for_turn(self):
        """Wait until this seat is to move, and no bot has anything left to do."""
        return self.wait_until(
            lambda: self.is_to_move and self.deal["waiting"] in ([], [self.seat])
        )

    def play_deal(self):
        while self.wait_until(lambda: self.is_to_move or self.table["reveal"]).is_to_move:
            self.make_move()
        return self

    def play_game(self):
        while self.play_deal().table["phase"] != "over":
            self.send("ready")
            self.wait_for_event("dealt")
        return self


def create_multiplayer_table(server, player_count=4, start=True, settings=None, **rules):
    """Return a client for each of `player_count` friends at one table. The first is the host."""
    host, *guests = (HttpClient(server, name) for name in NAMES[:player_count])
    table_id = host.create_table(
        friends=True, name=host.name, rules={"options": rules}, settings=settings or {}
    )
    clients = [host.connect(table_id)]
    clients += [guest.connect(table_id).execute("sit", name=guest.name) for guest in guests]
    if start:
        clients[0].execute("start")
    return [client.synchronize() for client in clients]


def play_together(clients, move_count=None):
    """Make `move_count` moves of `clients`, or finish the deal, and synchronize them all."""
    first = clients[0]

    def find_mover():
        seats_to_move = (*first.deal["waiting"], first.deal["turn"])
        return next((client for client in clients if client.seat in seats_to_move), None)

    while move_count != 0:
        first.wait_until(lambda: first.table["reveal"] or find_mover())
        if first.table["reveal"]:
            break
        find_mover().synchronize().make_move()
        first.synchronize()
        move_count = move_count and move_count - 1
    return [client.synchronize() for client in clients]
