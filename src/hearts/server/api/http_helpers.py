"""What every module of routes needs."""

import io

import msgspec
import segno
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from hearts.server.models import PlayerId
from hearts.server.services import Services
from hearts.server.transport.addresses import LOOPBACK_ADVICE, is_loopback
from hearts.server.transport.responses import build_json_response
from hearts.server.validation import decode_json

__all__ = [
    "build_json_response",
    "build_qr_code",
    "build_qr_response",
    "build_shared_link",
    "get_player_id",
    "get_services",
    "parse_body",
]


def get_services(connection: HTTPConnection) -> Services:
    """Return the services of the application that `connection` reached."""
    services: Services = connection.app.state.services
    return services


def get_player_id(connection: HTTPConnection) -> PlayerId:
    """Return the player of a request under /api/ or /ws/, as `PlayerMiddleware` found them."""
    player_id: PlayerId = connection.state.player_id
    return player_id


async def parse_body[T](request: Request, body_type: type[T], max_bytes: int | None = None) -> T:
    """Return the body as `body_type`. `max_bytes` defaults to the limit on a message.

    Raises:
        ApiError: The body is too long, or is not JSON of that type.
    """
    max_bytes = max_bytes or get_services(request).limits.message_bytes
    return decode_json(await request.body(), msgspec.json.Decoder(body_type), max_bytes)


def build_shared_link(request: Request, path: str) -> tuple[str, str | None]:
    """Return the URL of `path` for other devices, and advice if they cannot reach it."""
    address = get_services(request).address
    base_url = str(request.base_url).rstrip("/")
    if address.public_url or is_loopback(request.url.hostname or ""):
        base_url = next(iter(address.list_shared_urls()), base_url)
    return base_url + path, None if address.is_reachable else LOOPBACK_ADVICE


def build_qr_code(link: str) -> segno.QRCode:
    """Return `link` as a QR code."""
    return segno.make_qr(link, error="m")


def build_qr_response(link: str) -> Response:
    """Return `link` as a QR code in an SVG image."""
    image = io.BytesIO()
    build_qr_code(link).save(image, kind="svg", light="white", omitsize=True, xmldecl=False)
    return Response(image.getvalue(), media_type="image/svg+xml")
