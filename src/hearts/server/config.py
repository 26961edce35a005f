"""Limits and timeouts. Every limit is well above what a household needs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rate:
    """The capacity and the refill rate of a token bucket."""

    burst: float
    per_second: float


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The defaults are the production values."""

    message_bytes: int = 4096
    request_bytes: int = 65_536
    send_buffer_bytes: int = 262_144  # queued for one socket

    tables: int = 5000  # in memory at once
    connections: int = 5000  # other than WebSockets
    connections_per_address: int = 400
    sockets: int = 10_000
    sockets_per_address: int = 200
    sockets_per_player: int = 8  # at one table
    spectators: int = 40
    open_tables_per_player: int = 200  # with an unfinished game
    devices_per_player: int = 50

    # For each socket
    messages: Rate = Rate(200, 50)
    socket_bytes: Rate = Rate(32_768, 16_384)
    # For each player
    chat: Rate = Rate(10, 0.5)
    hints: Rate = Rate(30, 1)
    # For each address
    requests: Rate = Rate(600, 50)
    files: Rate = Rate(6000, 300)
    broadcasts: Rate = Rate(5000, 500)  # the messages that its sockets cause to be sent
    new_players: Rate = Rate(300, 0.2)
    new_groups: Rate = Rate(30, 1 / 120)  # clubs and evenings
    new_tables: Rate = Rate(120, 0.1)
    verdicts: Rate = Rate(600, 5)
    sheet_deals: Rate = Rate(20_000, 500)  # each request scores every deal of its score sheet
    exports: Rate = Rate(20, 1 / 60)
    deletions: Rate = Rate(20, 1 / 60)
    wrong_codes: Rate = Rate(20, 1 / 30)  # table codes and sign-in codes are counted apart
    # For all addresses together
    all_wrong_codes: Rate = Rate(1000, 10)

    request_seconds: float = 60  # to send a request, or to read its response
    grace_seconds: float = 45  # before a bot may play for an absent player
    idle_seconds: float = 90  # before the others may stop waiting for a connected player
    eviction_seconds: float = 15  # before a table with no client leaves memory
    animation_seconds_per_move: float = 1  # added to the turn timer
    link_code_seconds: int = 300
