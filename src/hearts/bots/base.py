"""The bot protocol, and the base class of the built-in bots."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Protocol, Self

from hearts.game.cards import Card, CardLike, Cards
from hearts.game.errors import IllegalMove, check_type
from hearts.game.kernel.aliases import PositionArray, RngKey, Seat
from hearts.game.seeds import Seed, normalize_seed
from hearts.game.view import View


class Bot(Protocol):
    """Any object with these two methods can take a seat."""

    def choose_pass(self, view: View) -> Sequence[CardLike] | str:
        """Return `view.rules.pass_size` cards of `view.hand` to pass."""

    def choose_card(self, view: View) -> CardLike:
        """Return one of `view.legal_cards()`."""


class DecisionContext(NamedTuple):
    """A view in the form that compiled code takes."""

    positions: PositionArray  # of length 1
    seat: Seat
    rng_key: RngKey

    @classmethod
    def from_view(cls, view: View, seed: int | str) -> Self:
        """Return the context of `view`, with an `rng_key` derived from `seed` and the view.

        Raises `IllegalMove` if `view` is a spectator's.
        """
        if view.seat is None:
            raise IllegalMove("A spectator has no cards to choose from.")
        positions = view.to_position_array()
        # Which other seats have passed depends on timing, so it must not affect the key.
        key_fields = (
            positions["hand_masks"].item(view.seat),
            positions["played_mask"].item(),
            positions["deal_index"].item(),
        )
        digest = hashlib.blake2b(f"{seed}{key_fields}".encode(), digest_size=8).digest()
        return cls(positions, view.seat, int.from_bytes(digest, signed=True))


class BuiltinBot(ABC):
    """A bot whose choice depends only on `seed` and the view. The default seed is random."""

    def __init__(self, seed: Seed | None = None) -> None:
        self.seed = normalize_seed(seed)

    def choose_pass(self, view: View) -> Cards:
        """Return the cards to pass. Raises `IllegalMove` if the seat has no pass to make."""
        check_type("view", view, View)
        if view.seat not in view.waiting:
            raise IllegalMove("This seat has no cards to pass.")
        return self._choose_move(view, view.rules.pass_size)

    def choose_card(self, view: View) -> Card:
        """Return the card to play. Raises `IllegalMove` if the seat is not on turn."""
        check_type("view", view, View)
        legal_cards = view.legal_cards()
        if not legal_cards:
            raise IllegalMove("It is not this seat's turn to play.")
        return legal_cards[0] if len(legal_cards) == 1 else self._choose_move(view, 1)[0]

    @abstractmethod
    def _choose_move(self, view: View, card_count: int) -> Cards:
        """Return `card_count` cards to pass, or one card to play."""
