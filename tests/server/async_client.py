"""Scripted players, light enough that thousands fit in one process."""

import json
import random
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from hearts.server.transport.middleware import COOKIE_NAME


class DealSubset(msgspec.Struct):
    id: int
    number: int
    step: int
    phase: str
    waiting: list[int]
    turn: int | None
    hand: list[str]
    legal: list[str]


class TableSubset(msgspec.Struct):
    you: int | None
    game: str | None


class EventSubset(msgspec.Struct):
    type: str
    seat: int = -1
    card: str = ""


class MessageSubset(msgspec.Struct):
    """The few fields of the server's messages that a script needs."""

    type: str
    event: EventSubset | None = None
    deal: DealSubset | None = None
    table: TableSubset | None = None
    code: str = ""


decode_message = msgspec.json.Decoder(MessageSubset).decode


class ScriptedPlayer:
    """One socket at a table whose game has begun."""

    def __init__(self, socket: ClientConnection, snapshot: MessageSubset) -> None:
        assert snapshot.table, snapshot
        assert snapshot.deal
        self.socket = socket
        self.deal = snapshot.deal
        self.seat = snapshot.table.you
        self.game_id = snapshot.table.game

    @property
    def is_to_move(self) -> bool:
        """Whether this seat has a card to play or a pass to make."""
        return bool(self.deal.legal) or self.seat in self.deal.waiting

    @property
    def is_awaited(self) -> bool:
        """Whether, at a table with bots, nothing more happens until this player acts."""
        return self.deal.phase == "over" or (self.is_to_move and len(self.deal.waiting) < 2)

    def build_random_command(self) -> str:
        """Return a legal move, or after a deal the request for the next."""
        deal = self.deal
        command: dict[str, Any]
        if deal.phase == "over":
            command = {"type": "ready"}
        elif deal.phase == "passing":
            command = {"type": "pass", "deal": deal.id, "cards": random.sample(deal.hand, 3)}
        else:
            card = random.choice(deal.legal)
            command = {"type": "play", "deal": deal.id, "step": deal.step, "card": card}
        return json.dumps(command)

    async def receive(self) -> MessageSubset:
        """Return the next message, and keep its state."""
        message = decode_message(await self.socket.recv(decode=False))
        self.deal = message.deal or self.deal
        self.game_id = message.table.game if message.table else self.game_id
        return message

    async def wait_for_event(self, *event_types: str) -> EventSubset:
        """Return the next event that has one of `event_types`."""
        while not ((message := await self.receive()).event and message.event.type in event_types):
            assert message.code in ("", "stale", "warming"), message
        return message.event


async def connect_player(
    url: str, table_id: str, secret: str, address_index: int
) -> ScriptedPlayer:
    """Connect as a proxy on loopback would for one address, so that the usual limits apply."""
    address = f"2001:db8:{address_index:x}::1"
    socket = await connect(
        f"{url.replace('http', 'ws', 1)}/ws/{table_id}",
        additional_headers={"cookie": f"{COOKIE_NAME}={secret}", "x-forwarded-for": address},
        proxy=None,
        ping_interval=None,
        max_queue=None,
        open_timeout=60,
        close_timeout=0,
    )
    return ScriptedPlayer(socket, decode_message(await socket.recv(decode=False)))
