"""The commit-and-reveal shuffle. protocol/table_state.py specifies how a client verifies it."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from itertools import batched

from hearts import Rules
from hearts.server.models import ShuffleRecord


def generate_seed() -> str:
    """Return a secret seed from the operating system's randomness."""
    return secrets.token_hex(32)


def compute_digest(text: str) -> str:
    """Return the SHA-256 of `text`, in hex."""
    return sha256(text.encode()).hexdigest()


def create_shuffle(seed: str, entropy: Sequence[str]) -> ShuffleRecord:
    """Return the shuffle of the server's `seed` and each seat's `entropy`."""
    return ShuffleRecord(compute_digest(seed), seed, tuple(entropy))


def deal_hands(shuffle: ShuffleRecord, rules: Rules) -> tuple[str, ...]:
    """Return the hand of each seat, as cards separated by spaces."""
    key = f"{shuffle.seed}:{','.join(shuffle.entropy)}"
    order = sorted(rules.pack.to_strings(), key=lambda card: compute_digest(f"{key}:{card}"))
    return tuple(" ".join(hand) for hand in batched(order, rules.hand_size, strict=True))
