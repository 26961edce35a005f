"""Field types, base classes and the error type that every feature shares."""

from typing import Annotated, Any, Self

from msgspec import Meta, Struct, field

from hearts.game.errors import HeartsError
from hearts.server.errors import ErrorCode, get_error_code

MAX_NAME_LENGTH = 20
MAX_CHAT_LENGTH = 200

SeatIndex = Annotated[int, Meta(ge=0, le=5)]
Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]
ShortString = Annotated[str, Meta(max_length=64)]
CardText = Annotated[str, Meta(max_length=8)]
# Every field of `Rules`. json_schema.py derives the referenced definition from that class.
RuleValues = Annotated[dict[str, Any], Meta(extra_json_schema={"$ref": "#/$defs/RuleValues"})]
RuleOverrides = dict[ShortString, bool | int | ShortString | list[ShortString] | None]


class RequestBody(Struct, forbid_unknown_fields=True):
    """Base of what the page sends. Only in these types may a field with a default be omitted."""


class RulesChoice(RequestBody):
    """A preset, and the fields of `Rules` that differ from it."""

    preset: ShortString = "standard"
    options: RuleOverrides = field(default_factory=dict)


class ErrorMessage(Struct, tag="problem"):
    """The body of every failed request, and the reply to a rejected command.

    `message` is a sentence to show. `about` is the type of the rejected command, and `id` the
    `ChatCommand.id` of a rejected chat line.

    Codes: invalid (malformed), illegal (against the rules), stale (the position has changed; not
    worth showing), forbidden, not_found, removed, limit, and storage (not saved; retry). Two
    reject nothing: warming (a bot or the coach is being compiled, and will answer late) and
    bot_failed (a built-in bot made the move of a bot that failed).
    """

    code: ErrorCode
    message: str
    about: str | None = None
    id: str | None = None

    @classmethod
    def from_error(cls, error: HeartsError, about: str | None = None) -> Self:
        """Return the message that reports `error`, raised by a command of the type `about`."""
        return cls(get_error_code(error), str(error), about)
