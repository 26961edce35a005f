"""JSON responses."""

from typing import Any

import msgspec
from starlette.responses import Response

from hearts.game.errors import HeartsError
from hearts.server.errors import ApiError
from hearts.server.protocol.base import ErrorMessage


def build_json_response(value: Any, status: int = 200) -> Response:
    """Return a response whose body is `value` as JSON."""
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def build_error_response(error: HeartsError) -> Response:
    """Return the `ErrorMessage` of `error`, with its HTTP status."""
    status = error.status if isinstance(error, ApiError) else ApiError.status
    return build_json_response(ErrorMessage.from_error(error), status)
