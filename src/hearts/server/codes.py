"""Random identifiers, and the codes that people type."""

import secrets
from hashlib import sha256
from itertools import batched

# Leaves out the letters and digits that are easily confused. Each character has 4.9 bits.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
SHORT_CODE_LENGTH = 8
LONG_CODE_LENGTH = 20
CODE_GROUP_LENGTH = 4


def generate_id() -> str:
    """Return an unguessable identifier that is safe in a URL."""
    return secrets.token_urlsafe(12)


def generate_code(length: int) -> str:
    """Return `length` random characters of `CODE_ALPHABET`."""
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


def format_code(code: str) -> str:
    """Return `code` in groups, such as "K7QM-3XWD"."""
    return "-".join("".join(group) for group in batched(code, CODE_GROUP_LENGTH, strict=False))


def normalize_code(text: str) -> str:
    """Return a typed code in upper case and without separators."""
    return "".join(filter(str.isalnum, text)).upper()


def hash_secret(secret: str) -> str:
    """Return the digest that is stored in place of `secret`."""
    return sha256(secret.encode()).hexdigest()[:32]


def generate_player_id() -> str:
    """Return a new player's id, in the same form as version 1's."""
    return secrets.token_hex(16)


def format_sign_in_path(code: str) -> str:
    """Return the path of a sign-in link. A fragment never reaches a server or a proxy's log."""
    return f"/sign-in#{format_code(code)}"
