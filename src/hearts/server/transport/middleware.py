"""ASGI middleware, one class for each job. None wraps a WebSocket's messages."""

import asyncio
import re
import secrets
from collections.abc import Callable
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hearts.server.clock import Clock
from hearts.server.codes import hash_secret
from hearts.server.config import Limits
from hearts.server.errors import ApiError, ForbiddenError, RateLimitError
from hearts.server.rate_limit import KeyedRateLimiter, get_rate_limit_key
from hearts.server.transport.addresses import ServerAddress, is_loopback
from hearts.server.transport.responses import build_error_response

COOKIE_NAME = "hearts_player"
COOKIE_LIFETIME_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; each visit renews it
COOKIE_SECRET_BYTES = 32
COOKIE_SECRET_PATTERN = re.compile(r"[\w-]{43}", re.ASCII)
RATE_LIMIT_DELAY_SECONDS = 0.25  # otherwise a flood would come as fast as it can be rejected

SECURITY_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class ConnectionMiddleware:
    """Base class. `process` handles each request or WebSocket, and may raise `ApiError`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan":
            try:
                app = await self.process(HTTPConnection(scope))
            except ApiError as error:
                app = build_error_response(error)
        await app(scope, receive, send)

    async def process(self, connection: HTTPConnection) -> ASGIApp:
        """Return the application that answers `connection`."""
        raise NotImplementedError

    def _edit_headers(self, edit: Callable[[MutableHeaders, int], None]) -> ASGIApp:
        """Return the inner application, with `edit` applied to its headers and status."""

        async def app(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_edited(message: Message) -> None:
                if message["type"] == "http.response.start":
                    edit(MutableHeaders(scope=message), message["status"])
                await send(message)

            await self._app(scope, receive, send_edited if scope["type"] == "http" else send)

        return app


class SecurityHeadersMiddleware(ConnectionMiddleware):
    """Adds `SECURITY_HEADERS`, and forbids caching unless a route allows it."""

    async def process(self, connection: HTTPConnection) -> ASGIApp:
        def add_headers(headers: MutableHeaders, _: int) -> None:
            headers.update(SECURITY_HEADERS)
            headers.setdefault("cache-control", "no-store")
            # Over plain HTTP on a network, browsers ignore this header and log an error.
            if getattr(connection.state, "is_trustworthy", False):
                headers["cross-origin-opener-policy"] = "same-origin"

        return self._edit_headers(add_headers)


class RateLimitMiddleware(ConnectionMiddleware):
    """Sets `state.address`, and limits the requests from it."""

    def __init__(self, app: ASGIApp, limits: Limits, clock: Clock) -> None:
        super().__init__(app)
        self._request_limiter = KeyedRateLimiter(limits.requests, clock)
        self._file_limiter = KeyedRateLimiter(limits.files, clock)

    async def process(self, connection: HTTPConnection) -> ASGIApp:
        address = get_rate_limit_key(connection.client.host if connection.client else "")
        connection.state.address = address
        limiter = self._file_limiter if _is_static_file(connection) else self._request_limiter
        try:
            limiter.consume_token(address)
        except RateLimitError:
            await asyncio.sleep(RATE_LIMIT_DELAY_SECONDS)
            raise
        return self._app


class SameOriginMiddleware(ConnectionMiddleware):
    """Validates Host and Origin, and sets `state.is_secure` and `state.is_trustworthy`."""

    def __init__(self, app: ASGIApp, address: ServerAddress) -> None:
        super().__init__(app)
        self._address = address

    async def process(self, connection: HTTPConnection) -> ASGIApp:
        host = connection.headers.get("host", "").lower()
        try:
            hostname = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            hostname = ""
        if not self._address.is_allowed_host(hostname):
            raise ApiError(
                f"This server does not answer to {host[:80]!r}. "
                "If that is its address, start it with --public-url."
            )
        public_url = self._address.public_url
        is_secure = (
            connection.scope["scheme"] in ("https", "wss") or public_url == f"https://{host}"
        )
        connection.state.is_secure = is_secure
        connection.state.is_trustworthy = is_secure or is_loopback(hostname)
        own_origin = f"{'https' if is_secure else 'http'}://{host}"
        if connection.headers.get("origin") not in (None, own_origin, public_url):
            raise ForbiddenError("Pages from other sites may not use this server.")
        return self._app


class DeviceCookieMiddleware(ConnectionMiddleware):
    """Sets `state.device_id` and `state.has_cookie`, and issues or renews the cookie."""

    async def process(self, connection: HTTPConnection) -> ASGIApp:
        if _is_static_file(connection):
            return self._app
        state = connection.state
        secret = connection.cookies.get(COOKIE_NAME, "")
        state.has_cookie = bool(COOKIE_SECRET_PATTERN.fullmatch(secret))
        if not state.has_cookie:
            secret = secrets.token_urlsafe(COOKIE_SECRET_BYTES)
        # Only the hash is stored, so a copy of the database signs nobody in.
        state.device_id = hash_secret(secret)

        def set_cookie(headers: MutableHeaders, status: int) -> None:
            if status < 400:
                headers.append("set-cookie", _format_cookie(secret, is_secure=state.is_secure))

        return self._edit_headers(set_cookie)


def _is_static_file(connection: HTTPConnection) -> bool:
    path: str = connection.scope["path"]
    return path.startswith("/static/")


def _format_cookie(secret: str, *, is_secure: bool) -> str:
    cookie = SimpleCookie({COOKIE_NAME: secret})[COOKIE_NAME]
    cookie["max-age"] = COOKIE_LIFETIME_SECONDS
    cookie["path"] = "/"
    cookie["httponly"] = True
    cookie["secure"] = is_secure
    cookie["samesite"] = "Lax"  # an invitation opened from another app must arrive with the cookie
    return cookie.OutputString()
