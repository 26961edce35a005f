"""One seat's knowledge of a deal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from hearts.game import rendering
from hearts.game.cards import PACK, SUIT_MASKS, SUITS, CardLike, Cards, unpack_mask
from hearts.game.deal_base import DealBase, Phase
from hearts.game.kernel import entry_points
from hearts.game.kernel.aliases import Seat
from hearts.game.kernel.card_tuples import select_cards
from hearts.game.kernel.jit import RecordBuffer
from hearts.game.kernel.position import NO_SEAT, create_empty_position
from hearts.game.rules import Direction, Rules
from hearts.game.seeds import Seed

if TYPE_CHECKING:
    from hearts.game.deal import Deal


class View(DealBase):
    """What a seat may know at one moment, and nothing more. Made by `Deal.view`.

    It is built up from the public moves and the seat's own cards, so no other hand is in it.
    A spectator's view has no seat and no hand.
    """

    __slots__ = ("seat",)

    def __init__(
        self, rules: Rules, passing: Direction, phase: Phase, state: RecordBuffer, seat: Seat | None
    ) -> None:
        self.rules = rules
        self.passing = passing
        self.phase = phase
        self.seat = None if seat is None else int(seat)
        self._state = RecordBuffer(create_empty_position(rules))
        observer = NO_SEAT if seat is None else seat
        self._status = entry_points.observe_position(state, observer, self._state)

    @staticmethod
    def from_record(text: str | bytes, seat: Seat | None = None) -> View:
        """Return the last position of the record `text` as `seat` saw it.

        Other hands may be unknown. `seat` defaults to the only seat whose hand is given.

        Raises `InvalidRecord`, with the line and the cause.
        """
        from hearts.game.record import parse_views

        return parse_views(text, seat).views[-1]

    def sample_deals(
        self, count: int, seed: Seed | None = None, *, weights: ArrayLike | None = None
    ) -> list[Deal]:
        """Return `count` independent deals that agree with this view, passes included.

        Every such deal is equally likely. With `weights` (52 cards, seats), a deal's probability
        is proportional to the product of the weights of its hidden cards in their hands.

        Raises `HeartsError`, naming the parameter, for an invalid argument.
        """
        from hearts.game.sampling import sample_deals

        return sample_deals(self, count, seed, weights)

    @property
    def hand(self) -> Cards:
        """The cards that this seat holds now."""
        if self.seat is None:
            return Cards()
        return Cards(select_cards(PACK, entry_points.get_hand_mask(self._state, self.seat)))

    @property
    def passed(self) -> Cards:
        """The cards that this seat passed, in the order of their recipients."""
        return Cards() if self.seat is None else self._get_pass(self.seat)

    @property
    def received(self) -> Cards:
        """The cards passed to this seat, once everyone has passed."""
        return unpack_mask(0 if self.seat is None else int(self._fields.received_masks[self.seat]))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """The number of cards that each seat holds."""
        rules = self.rules
        sizes = [rules.hand_size] * rules.players
        if self.phase == "passing":
            for seat in set(range(rules.players)).difference(self.waiting):
                sizes[seat] -= rules.pass_size
        for seat, _ in self.plays:
            sizes[seat] -= 1
        return tuple(sizes)

    @property
    def unseen(self) -> Cards:
        """The cards neither played nor in this hand."""
        position = self._fields
        return unpack_mask(int(position.pack_mask & ~position.played_mask) & ~self.hand.mask)

    @property
    def voids(self) -> tuple[str, ...]:
        """For each seat, the letters of the suits that its plays have shown it to be out of."""
        return tuple(
            "".join(
                suit for suit, mask in zip(SUITS, SUIT_MASKS, strict=True) if not mask & ~missing
            )
            for missing in self._fields.missing_masks[: self.rules.players].tolist()
        )

    @property
    def decided(self) -> bool:
        """Whether this seat can tell that every line of play gives the same scores."""
        return bool(entry_points.is_decided(self._state))

    def why_not(self, card: CardLike) -> str | None:
        """As `DealBase.why_not`, and no card is legal while another seat is on turn."""
        if self.phase == "playing" and self.turn != self.seat:
            return "It is not your turn."
        return super().why_not(card)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._get_identity() == other._get_identity()

    def __hash__(self) -> int:
        return hash(self._get_identity())

    def _get_identity(self) -> tuple[int | None, Rules, bytes]:
        return self.seat, self.rules, bytes(self._state.data)

    def _get_hands(self) -> dict[Seat, Cards]:
        return {} if self.seat is None else {self.seat: self.hand}

    def __str__(self) -> str:
        return rendering.render_text(self, self._get_hands())

    def _repr_html_(self) -> str:
        return rendering.render_html(self, self._get_hands())

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {self.phase}, holding {self.hand or 'nothing'}>"
