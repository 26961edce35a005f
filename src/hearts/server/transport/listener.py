"""The listening socket, and uvicorn's configuration."""

import asyncio
import errno
import logging
import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from hearts.server.config import Limits
from hearts.server.errors import StartupError
from hearts.server.transport.connection_limits import (
    create_http_protocol,
    create_websocket_protocol,
)

DEFAULT_PORT = 7626
PORT_ATTEMPT_COUNT = 10
BACKLOG = 2048
PING_SECONDS = 15


def create_listener(host: str, port: int | None) -> socket.socket:
    """Listen on `port`, or with None on the first free port from `DEFAULT_PORT`.

    Raises:
        StartupError: The address or the port cannot be used.
    """
    if port is None:
        for candidate in range(DEFAULT_PORT, DEFAULT_PORT + PORT_ATTEMPT_COUNT):
            with suppress(StartupError):
                return create_listener(host, candidate)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port or 0), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        raise StartupError(_describe_bind_error(error, host, port)) from None
    # Connections inherit this. Without uvloop, as on Windows, nothing else would set it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _describe_bind_error(error: Exception, host: str, port: int | None) -> str:
    match getattr(error, "errno", None):
        case errno.EADDRINUSE:
            return f"Port {port} is in use. Choose another with --port."
        case errno.EACCES:
            return f"You may not use port {port}. Choose another, above 1023, with --port."
    return (
        f"{host!r} is not an address of this computer. "
        "Leave out --host, or give 0.0.0.0 to let in your network."
    )


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Cancelling a request that is still waiting for the coach at shutdown is no error."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, asyncio.CancelledError) and "graceful" not in str(record.msg)


def create_uvicorn_config(app: ASGIApp, limits: Limits) -> uvicorn.Config:
    """Return the configuration that serves `app` within `limits`."""
    logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)
    return uvicorn.Config(
        app,
        http=create_http_protocol(limits),
        ws=create_websocket_protocol(limits),
        # Above the message limit, so that a slightly longer message gets an error message.
        ws_max_size=4 * limits.message_bytes,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        ws_per_message_deflate=False,
        backlog=BACKLOG,
        # uvicorn's warnings are about invalid requests, which the operator cannot prevent.
        log_level="error",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
