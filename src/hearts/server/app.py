"""The ASGI application."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import WebSocketRoute

from hearts import HeartsError
from hearts.server import api
from hearts.server.api.identity import LocalOriginMiddleware, PlayerMiddleware
from hearts.server.api.websocket import WebSocketEndpoint
from hearts.server.services import Services
from hearts.server.transport import middleware
from hearts.server.transport.responses import build_error_response


def create_app(services: Services) -> Starlette:
    """Return the application, which runs `services` during its lifespan."""
    app = Starlette(
        routes=[
            WebSocketRoute("/ws/{id}", WebSocketEndpoint(services).serve),
            *api.routes,
            *services.assets.get_routes(),
        ],
        middleware=[
            Middleware(middleware.SecurityHeadersMiddleware),
            Middleware(middleware.RateLimitMiddleware, services.limits, services.clock),
            Middleware(middleware.SameOriginMiddleware, services.address),
            Middleware(middleware.DeviceCookieMiddleware),
            Middleware(LocalOriginMiddleware),
            Middleware(PlayerMiddleware),
            Middleware(GZipMiddleware, compresslevel=6),
        ],
        exception_handlers={HeartsError: _handle_error, ClientDisconnect: _handle_disconnect},
        lifespan=lambda _: services.run(),
        max_body_size=services.limits.request_bytes,
    )
    app.state.services = services
    return app


async def _handle_error(_: Request, error: Exception) -> Response:
    assert isinstance(error, HeartsError)
    return build_error_response(error)


async def _handle_disconnect(_request: Request, _error: Exception) -> Response:
    return Response(status_code=400)
