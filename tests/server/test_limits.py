"""Limits and bad input: each is answered, and disturbs nothing."""

import asyncio
import json
import random
import socket
from contextlib import suppress

import httpx2
import pytest
from starlette.websockets import WebSocket
from websockets.exceptions import ConnectionClosed, InvalidStatus

from hearts.server.config import Rate
from hearts.server.rate_limit import get_rate_limit_key
from tests.server.harness import (
    TIMEOUT_SECONDS,
    HttpClient,
    create_multiplayer_table,
    wait_until,
)
from tests.server.invalid_messages import REJECTION_CODES, generate_invalid_message


def test_another_sites_page_is_refused(ann):
    table_id = ann.create_table()
    foreign = {"origin": "http://elsewhere.test"}
    assert ann.request("POST", "/api/tables", foreign, json={}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        ann.open_socket(table_id, origin=foreign["origin"])


def test_a_name_that_is_not_the_servers_is_refused(ann):
    response = ann.get("/", headers={"host": "elsewhere.test"})
    assert (response.status_code, "--public-url" in response.text) == (400, True)


def test_every_page_has_a_strict_content_security_policy(ann):
    for path in ("/", "/rules", "/api/session", "/static/main.js"):
        policy = ann.get(path).headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_malformed_and_out_of_turn_messages_change_nothing(server):
    clients = create_multiplayer_table(server, passing=["hold"])
    waiting = next(client for client in clients if not client.is_to_move)
    before, rng = (server.dump_database(), waiting.deal), random.Random(0)
    for _ in range(1500):
        waiting.socket.send(generate_invalid_message(rng))
        assert waiting.receive()["code"] in REJECTION_CODES
    assert (server.dump_database(), waiting.reload().deal) == before


def test_a_message_past_the_size_limit_is_refused(ann):
    client = ann.start_solo_game()
    client.socket.send(json.dumps({"type": "chat", "text": "x" * 5000}))
    assert "at most 4096 bytes" in client.receive_error()["message"]
    client.socket.send("x" * 100_000)
    with pytest.raises(ConnectionClosed):
        client.receive_type("pong")
    assert ann.request("POST", "/api/tables", content=b" " * 100_000).status_code == 413


def test_short_codes_cannot_be_enumerated(start_server):
    guesser = HttpClient(start_server())
    statuses = [guesser.post("/api/join", code=f"AAAAAA{n:02}").status_code for n in range(22)]
    assert statuses == [404] * 20 + [429] * 2


def test_tables_sockets_and_chat_are_limited(start_server):
    server = start_server(new_tables=Rate(1, 1e-9), sockets_per_address=2, chat=Rate(1, 1e-9))
    ann, _ = create_multiplayer_table(server, 2)
    assert ann.http_client.post("/api/tables").status_code == 429
    assert HttpClient(server).expect_connection_error(ann.table["id"])["code"] == "limit"
    assert ann.execute("chat", text="one").expect_rejection("chat", text="two")["code"] == "limit"


def test_a_flood_is_cut_off_and_other_tables_play_on(start_server):
    server = start_server(socket_bytes=Rate(32_768, 16_384))
    flooder, other = HttpClient(server).start_solo_game(), HttpClient(server).start_solo_game()

    def flood():
        for _ in range(10_000):
            flooder.send("ping", padding="x" * 1000)

    with pytest.raises(ConnectionClosed):
        flood()
    assert other.play_deal().table["reveal"]


def test_a_stalled_client_is_dropped_and_the_others_play_on(start_server, monkeypatch):
    server = start_server(send_buffer_bytes=5000)
    ann, bob = create_multiplayer_table(server, 2)
    send_text = WebSocket.send_text

    async def send_unless_stalled(websocket, text):
        if bob.http_client.secret in websocket.headers["cookie"]:
            await asyncio.Event().wait()
        await send_text(websocket, text)

    monkeypatch.setattr(WebSocket, "send_text", send_unless_stalled)
    for index in range(10):
        ann.execute("configure", settings={"locked": index % 2 == 0})
    ann.wait_until(lambda: not ann.table["seats"][1]["present"])
    with pytest.raises(ConnectionClosed):
        bob.receive_type("pong")


def test_one_ipv6_subscriber_counts_as_one_address():
    assert (
        get_rate_limit_key("2001:db8::1")
        == get_rate_limit_key("2001:db8::2")
        != get_rate_limit_key("2001:db8:1::1")
    )
    assert get_rate_limit_key("::ffff:192.0.2.1") == "192.0.2.1"


def test_a_connection_that_sends_no_request_is_closed(start_server):
    server = start_server(request_seconds=0.05)
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\n")
        with suppress(ConnectionResetError):
            assert connection.recv(1) == b""


def test_connections_past_the_limit_are_closed_until_a_slot_is_free(start_server):
    server = start_server(connections=1)

    def can_connect():
        with suppress(httpx2.TransportError):
            return HttpClient(server).get("/api/session").status_code == 200

    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT_SECONDS):
        assert not can_connect()
    wait_until(can_connect)


def test_a_rejected_chat_line_is_identified(start_server):
    (ann,) = create_multiplayer_table(start_server(chat=Rate(0, 1)), 1)
    assert ann.expect_rejection("chat", text="Hello", id="n1")["id"] == "n1"


def test_new_players_are_limited_and_reading_stores_none(start_server):
    server = start_server(new_players=Rate(1, 1))
    assert HttpClient(server).get("/api/session").status_code == 200
    assert [HttpClient(server).post("/api/tables").status_code for _ in range(2)] == [201, 429]


def test_the_opener_policy_is_sent_only_where_browsers_apply_it(ann):
    assert ann.get("/").headers["cross-origin-opener-policy"] == "same-origin"
    assert "cross-origin-opener-policy" not in ann.get("/", headers={"host": "192.0.2.1"}).headers
