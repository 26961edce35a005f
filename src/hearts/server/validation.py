"""Decoding of JSON from clients, and sanitizing of the text in it."""

import unicodedata

import msgspec

from hearts.server.errors import ApiError, RateLimitError
from hearts.server.models import DEFAULT_PLAYER_NAME
from hearts.server.protocol.base import MAX_NAME_LENGTH

# Bidirectional embeddings, overrides and isolates would reorder the surrounding text.
BIDI_CONTROL_CLASSES = frozenset({"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})


def decode_json[T](data: bytes, decoder: msgspec.json.Decoder[T], max_bytes: int) -> T:
    """Return the value that `decoder` reads from `data`.

    Raises:
        RateLimitError: `data` is longer than `max_bytes`.
        ApiError: `data` is not JSON of the decoder's type.
    """
    if len(data) > max_bytes:
        raise RateLimitError(f"A message may have at most {max_bytes} bytes.")
    try:
        return decoder.decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ApiError(f"That message is malformed: {error!s:.200}.") from None


def sanitize_line(text: str, field_label: str, max_length: int) -> str:
    """Return `text` as one line, with no control characters or repeated spaces.

    Raises:
        ApiError: The line is blank or longer than `max_length`. The message uses `field_label`.
    """
    spaced_text = "".join(
        " " if unicodedata.category(character) == "Cc" else character
        for character in unicodedata.normalize("NFC", text)
        if unicodedata.bidirectional(character) not in BIDI_CONTROL_CLASSES
    )
    line = " ".join(spaced_text.split())
    if all(unicodedata.category(character)[0] in "CMZ" for character in line):
        raise ApiError(f"Type a {field_label} first.")
    if len(line) > max_length:
        raise ApiError(f"A {field_label} may have at most {max_length} characters.")
    return line


def sanitize_name(text: str) -> str:
    """Return `text` as a player's name, or raise `ApiError` if it cannot be one."""
    name = sanitize_line(text, "name", MAX_NAME_LENGTH)
    if name.casefold() == DEFAULT_PLAYER_NAME.casefold():
        raise ApiError(f"“{name}” would confuse the other players. Choose another name.")
    return name
