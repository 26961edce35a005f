"""Middleware that finds the player of each request."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from starlette.datastructures import URL
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp

from hearts.server import codes
from hearts.server.api.http_helpers import get_services
from hearts.server.errors import StorageError
from hearts.server.models import DeviceId, PlayerId
from hearts.server.transport.addresses import DEFAULT_PORT_BY_SCHEME
from hearts.server.transport.middleware import ConnectionMiddleware

LOCAL_MERGE_PATH = "/local-merge/"
LOCAL_MERGE_TIMEOUT_SECONDS = 30


class PlayerMiddleware(ConnectionMiddleware):
    """Sets `state.player_id` under /api/ and /ws/.

    A new device gets a stored player only once it writes or connects to a table.
    """

    async def process(self, connection: HTTPConnection) -> ASGIApp:
        scope = connection.scope
        state = connection.state
        if not scope["path"].startswith(("/api/", "/ws/")):
            return self._app
        is_read = scope.get("method") in ("GET", "HEAD")
        if is_read or (scope["type"] == "websocket" and not state.has_cookie):
            state.player_id = await _find_player(connection) or codes.generate_player_id()
        else:
            state.player_id = await _find_player(connection) or await _create_player(connection)
        return self._app


async def _find_player(connection: HTTPConnection) -> PlayerId | None:
    service = get_services(connection).player_service
    player_id = await service.find_player(connection.state.device_id)
    with suppress(StorageError):  # a full disk must not prevent reading
        user_agent = connection.headers.get("user-agent", "")
        await service.record_visit(connection.state.device_id, user_agent)
    return player_id


async def _create_player(connection: HTTPConnection) -> PlayerId:
    services = get_services(connection)
    services.rate_limiters.new_players.consume_token(connection.state.address)
    user_agent = connection.headers.get("user-agent", "")
    return await services.player_service.create_player(connection.state.device_id, user_agent)


class _LocalMerge(NamedTuple):
    source_device_id: DeviceId
    source_origin: str
    final_url: str
    expiry_time: float
    target_id: PlayerId | None = None


class LocalOriginMiddleware(ConnectionMiddleware):
    """Redirects a browser on the server's own computer to one origin, so that it has one cookie.

    If its cookie at the other origin has a player, that player is merged first. The redirects go
    there and back, with a new token for each leg, which proves that one browser has both cookies.
    """

    def __init__(self, app: ASGIApp) -> None:
        super().__init__(app)
        self._merges: dict[str, _LocalMerge] = {}

    async def process(self, connection: HTTPConnection) -> ASGIApp:
        if not _is_local_navigation(connection):
            return self._app
        services = get_services(connection)
        local_url = services.address.local_url
        now = services.clock.get_monotonic_time()
        self._merges = {
            key: merge for key, merge in self._merges.items() if merge.expiry_time > now
        }
        url = connection.url
        if url.path.startswith(LOCAL_MERGE_PATH):
            return RedirectResponse(await self._continue_merge(connection, local_url))
        if url.hostname == URL(local_url).hostname:
            return self._app
        final_url = local_url + url.path + (f"?{url.query}" if url.query else "")
        if await _find_player(connection) is None:
            return RedirectResponse(final_url)
        expiry_time = now + LOCAL_MERGE_TIMEOUT_SECONDS
        origin = f"{url.scheme}://{url.netloc}"
        merge = _LocalMerge(connection.state.device_id, origin, final_url, expiry_time)
        return RedirectResponse(local_url + self._store_merge(merge))

    def _store_merge(self, merge: _LocalMerge) -> str:
        path = LOCAL_MERGE_PATH + secrets.token_urlsafe()
        self._merges[path] = merge
        return path

    async def _continue_merge(self, connection: HTTPConnection, local_url: str) -> str:
        merge = self._merges.pop(connection.url.path, None)
        if merge is None:
            return local_url
        if merge.target_id is None:
            if connection.state.device_id == merge.source_device_id:
                return merge.final_url
            target_id = await _find_player(connection) or await _create_player(connection)
            return merge.source_origin + self._store_merge(merge._replace(target_id=target_id))
        if connection.state.device_id == merge.source_device_id:
            service = get_services(connection).player_service
            await service.absorb_device(merge.source_device_id, merge.target_id)
        return merge.final_url


def _is_local_navigation(connection: HTTPConnection) -> bool:
    """Behind a proxy or a tunnel, the peer's address says nothing about where the browser is."""
    scope = connection.scope
    headers = connection.headers
    if scope.get("method") != "GET" or "text/html" not in headers.get("accept", ""):
        return False
    if scope["path"].startswith(("/static/", "/api/")):
        return False
    address = get_services(connection).address
    if address.public_url or "x-forwarded-for" in headers or "forwarded" in headers:
        return False
    is_same_computer = bool(connection.client and connection.client.host == scope["server"][0])
    port = headers.get("host", "").rpartition("]")[2].partition(":")[2]
    return is_same_computer and (port or str(DEFAULT_PORT_BY_SCHEME["http"])) == str(address.port)
