"""Errors that the server reports to a client. Each class has a wire code and an HTTP status."""

from typing import Literal

from hearts.game.errors import HeartsError, IllegalMove

ErrorCode = Literal[
    "invalid", "illegal", "stale", "forbidden", "not_found", "removed", "limit", "storage",
    "warming", "bot_failed",
]  # fmt: skip


class ApiError(HeartsError):
    """An invalid request, and the base of the other errors. The message is shown to the player."""

    code: ErrorCode = "invalid"
    status = 400


class StaleRequestError(ApiError):
    """The request refers to a state that has since changed."""

    code = "stale"
    status = 409


class ForbiddenError(ApiError):
    """The player lacks the permission."""

    code: ErrorCode = "forbidden"
    status = 403


class RemovedError(ForbiddenError):
    """The host has banned the player from the table."""

    code = "removed"


class NotFoundError(ApiError):
    """The resource does not exist, or the player may not know that it does."""

    code = "not_found"
    status = 404


class RateLimitError(ApiError):
    """A limit of size, count or rate was exceeded."""

    code = "limit"
    status = 429


class StorageError(ApiError):
    """A database read or write failed, and changed nothing."""

    code = "storage"
    status = 503


class StartupError(HeartsError):
    """An option, port or data directory that a command cannot use."""


def get_error_code(error: HeartsError) -> ErrorCode:
    """Return the wire code of `error`, which may come from the game library."""
    if isinstance(error, ApiError):
        return error.code
    return "illegal" if isinstance(error, IllegalMove) else "invalid"
