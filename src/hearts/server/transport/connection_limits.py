"""Limits on what the application never sees: idle connections, ping frames and stalled peers.

These classes use uvicorn's private attributes, so pyproject.toml caps its version.
"""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode

from hearts.server.clock import Clock
from hearts.server.config import Limits
from hearts.server.rate_limit import ConnectionCounter, TokenBucket, get_rate_limit_key

CLOSE_TIMEOUT_SECONDS = 10


def create_http_protocol(limits: Limits) -> type[asyncio.Protocol]:
    """Return an HTTP protocol class that counts connections and aborts stalled ones."""
    direct_counter = ConnectionCounter(limits.connections, limits.connections_per_address)
    proxy_counter = ConnectionCounter(limits.connections, limits.connections)

    class LimitedHttpProtocol(H11Protocol):
        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            host = self.client[0] if self.client else ""
            self._counter = proxy_counter if host in self.app.trusted_hosts else direct_counter
            self._address = get_rate_limit_key(host)
            self._watchdog = self.loop.call_later(limits.request_seconds, self._abort_if_stalled)
            if not self._counter.acquire_slot(self._address):
                transport.abort()

        def on_response_complete(self) -> None:
            self._restart_watchdog()
            super().on_response_complete()

        def handle_websocket_upgrade(self, event: Any) -> None:
            self._release_limits()
            super().handle_websocket_upgrade(event)

        def connection_lost(self, exc: Exception | None) -> None:
            self._release_limits()
            super().connection_lost(exc)

        def _abort_if_stalled(self) -> None:
            cycle = self.cycle
            is_application_busy = cycle and not cycle.more_body and not cycle.response_complete
            if is_application_busy and not self.flow.write_paused:
                self._restart_watchdog()
            else:
                self.transport.abort()

        def _restart_watchdog(self) -> None:
            if not self._watchdog.cancelled():
                self._watchdog.cancel()
                self._watchdog = self.loop.call_later(
                    limits.request_seconds, self._abort_if_stalled
                )

        def _release_limits(self) -> None:
            self._watchdog.cancel()
            self._counter.release_slot(self._address)

    return LimitedHttpProtocol


def create_websocket_protocol(limits: Limits) -> type[asyncio.Protocol]:
    """Return a WebSocket protocol class that limits incoming bytes and aborts stalled peers."""
    clock = Clock()

    class LimitedWebSocketProtocol(WebSocketsSansIOProtocol):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            self._byte_bucket = TokenBucket(limits.socket_bytes, clock)

        def data_received(self, data: bytes) -> None:
            if self._byte_bucket.try_consume(len(data)):
                super().data_received(data)
                return
            self.conn.fail(CloseCode.POLICY_VIOLATION, "The byte rate limit was exceeded.")
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.transport.abort()

        def keepalive_timeout(self) -> None:
            super().keepalive_timeout()
            self.transport.abort()

        def on_task_complete(self, task: asyncio.Task[None]) -> None:
            super().on_task_complete(task)
            # Closing waits for the peer to read the remaining data, which it may never do.
            if not self.disconnected:
                self.loop.call_later(CLOSE_TIMEOUT_SECONDS, self.transport.abort)

    return LimitedWebSocketProtocol
