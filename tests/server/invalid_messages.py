"""Messages that must be rejected from a seat that is not to play, in a hold deal."""

import json
import random

from hearts.game.cards import PACK

VALUES: tuple[object, ...] = (
    None, True, -1, 1.5, 10**30, "", "QS", "\x00", [], [[]], ["QS"] * 30, {}, {"a": 1},
)  # fmt: skip
COMMAND_TYPES = (
    "play", "pass", "undo", "finish", "sit", "swap", "remove", "stand_in", "entropy", "readmit",
    "claim_seat", "answer_claim", "unknown",
)  # fmt: skip
FIELD_NAMES = ("deal", "step", "card", "cards", "seat", "a", "b", "value", "type", "player")
REJECTION_CODES = ("invalid", "illegal", "stale", "forbidden")


def generate_invalid_message(rng: random.Random) -> str | bytes:
    """Return one frame: out of turn, truncated, binary, deeply nested or wrongly typed."""
    play = json.dumps({"type": "play", "deal": 1, "step": 0, "card": str(rng.choice(PACK))})
    match rng.randrange(7):
        case 0:
            return play
        case 1:
            return play[: rng.randrange(len(play))]
        case 2:
            return rng.randbytes(rng.randrange(40))
        case 3:
            return '{"cards":' + "[" * rng.randrange(3000)
        case 4:
            return json.dumps(rng.choice(VALUES))
        case 5:
            cards = ["2C", "3C", "4C"]
            return json.dumps({"type": "pass", "deal": rng.randrange(3), "cards": cards})
    fields = {name: rng.choice(VALUES) for name in rng.sample(FIELD_NAMES, 2)}
    return json.dumps({"type": rng.choice(COMMAND_TYPES), **fields})
