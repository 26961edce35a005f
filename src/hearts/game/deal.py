"""`Deal`: a wrapper that validates arguments before it calls the kernel."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from typing import Self

from hearts.game import rendering
from hearts.game.cards import PACK, Card, CardLike, Cards, CardsLike, parse_cards, unpack_mask
from hearts.game.deal_base import DealBase, Phase
from hearts.game.errors import IllegalMove, InvalidHands, check_count
from hearts.game.kernel import entry_points
from hearts.game.kernel.aliases import CardMask, PositionArray, Seat
from hearts.game.kernel.card_tuples import select_cards
from hearts.game.kernel.entry_points import CARD_BIT_COUNT, ILLEGAL_STATUS
from hearts.game.kernel.jit import RecordBuffer
from hearts.game.kernel.position import Position
from hearts.game.notation import split_pbn_deal
from hearts.game.rules import DIRECTIONS, STANDARD, Direction, Rules
from hearts.game.seeds import Seed, normalize_seed
from hearts.game.state import create_state
from hearts.game.view import View

_SHUFFLE_BYTE_COUNT = entry_points.SHUFFLE_BITS_DTYPE.itemsize
_play_card = entry_points.play_card


class Deal(DealBase):
    """A deal with every hand in it. Give a player `view(seat)`, never the deal itself."""

    __slots__ = ()

    def __init__(
        self,
        hands: Iterable[CardsLike],
        passing: Direction | None = None,
        rules: Rules = STANDARD,
        *,
        dealer: Seat | None = None,
        totals: Sequence[int] | None = None,
        number: int = 0,
    ) -> None:
        """Start a deal with `hands`: one for each seat, or a PBN deal such as "N:AT3.K2.… …".

        `number` is the deal's index in its game, and `totals` are the scores before it. By default
        `passing` and `dealer` follow from `number`.

        Raises `InvalidCard`, `InvalidHands` or `InvalidRules`.
        """
        self.rules = rules
        self._state = create_state(rules, totals, number)
        self._fields.hand_masks[: rules.players] = _parse_hands(hands, rules)
        self._begin_deal(passing, dealer, number)

    @classmethod
    def shuffled(
        cls,
        seed: Seed | None = None,
        passing: Direction | None = None,
        rules: Rules = STANDARD,
        *,
        dealer: Seat | None = None,
        totals: Sequence[int] | None = None,
        number: int = 0,
    ) -> Self:
        """Return a random deal. The other parameters and the exceptions are those of `Deal`.

        An integer or string `seed` always gives the same hands, a generator gives its next deal,
        and None uses the operating system's randomness.
        """
        if seed is None:
            random_bytes = os.urandom(_SHUFFLE_BYTE_COUNT)
        else:
            key = f"{normalize_seed(seed)}".encode()
            random_bytes = hashlib.shake_128(key).digest(_SHUFFLE_BYTE_COUNT)
        deal = cls.__new__(cls)
        deal.rules = rules
        deal._state = create_state(rules, totals, number)
        entry_points.deal_cards(deal._state, RecordBuffer(random_bytes))
        deal._begin_deal(passing, dealer, number)
        return deal

    @classmethod
    def from_positions(cls, positions: PositionArray, rules: Rules) -> list[Self]:
        """Return a deal for each of `positions`, which compiled code made. Nothing is validated.

        There must be at least one, and all must have `rules`, one pass direction and one phase.
        """
        first: Position = positions[0]
        passing = DIRECTIONS[first.direction]
        phase: Phase = "passing" if first.pending_pass_total else "playing"
        if first.played_mask == first.pack_mask:
            phase = "over"
        buffer = positions.tobytes()
        size = positions.itemsize
        deals = []
        for start in range(0, len(buffer), size):
            deal = cls.__new__(cls)
            deal.rules = rules
            deal.passing = passing
            deal.phase = phase
            deal._state = RecordBuffer(buffer[start : start + size])
            deal._status = entry_points.get_status(deal._state)
            deals.append(deal)
        return deals

    def _begin_deal(self, passing: Direction | None, dealer: Seat | None, number: int) -> None:
        rules = self.rules
        if passing is None:
            passing = rules.get_direction(number)
        elif passing not in rules.passing:
            rules.check_direction(passing)
        if dealer is None:
            dealer = rules.get_dealer(number)
        else:
            self._check_seat(dealer)
        self._status = entry_points.begin_deal(self._state, DIRECTIONS.index(passing), dealer)
        self.passing = passing
        self.phase = "playing" if passing == "hold" else "passing"

    def hand(self, seat: Seat) -> Cards:
        """Return the cards that `seat` holds now. Raises `IllegalMove` if there is no such seat."""
        self._check_seat(seat)
        return Cards(select_cards(PACK, entry_points.get_hand_mask(self._state, seat)))

    def view(self, seat: Seat | None) -> View:
        """Return what `seat` may know now, or with None what a spectator may.

        Raises `IllegalMove` if there is no such seat.
        """
        if seat is not None:
            self._check_seat(seat)
        return View(self.rules, self.passing, self.phase, self._state, seat)

    def pass_cards(self, seat: Seat, cards: CardsLike) -> None:
        """Commit the pass by `seat`. In a scatter, `cards` go left, across and right, in order.

        Raises `InvalidCard` or `IllegalMove`, and then changes nothing.
        """
        self._check_seat(seat)
        if type(cards) is not list:
            cards = list(parse_cards(cards))
        packed_cards = 1
        # One card too many is enough for the kernel to refuse the pass.
        for card in cards[self.rules.pass_size :: -1]:
            packed_cards = packed_cards << CARD_BIT_COUNT | (
                card if type(card) is Card else Card(card)
            )
        status = entry_points.pass_cards(self._state, seat, packed_cards)
        if status == ILLEGAL_STATUS:
            raise IllegalMove(self._explain_illegal_pass(seat, parse_cards(cards)))
        self._status = status
        if status >= 0:
            self.phase = "playing"

    def _explain_illegal_pass(self, seat: Seat, cards: Cards) -> str:
        pass_size = self.rules.pass_size
        if self.passing == "hold":
            return "This is a hold deal: nobody passes."
        if seat not in self.waiting:
            return "You have already passed."
        if not len(cards) == len(set(cards)) == pass_size:
            return f"Pass exactly {pass_size} {'different cards' if pass_size > 1 else 'card'}."
        return f"You do not hold the {unpack_mask(cards.mask & ~self.hand(seat).mask)[0].name}."

    def play(self, card: CardLike) -> None:
        """Play `card` for the seat on turn.

        Raises `InvalidCard` or `IllegalMove`, and then changes nothing.
        """
        status = _play_card(self._state.data, card if type(card) is Card else Card(card))
        if status < 0:
            if status == ILLEGAL_STATUS:
                raise IllegalMove(self.why_not(card))
            self.phase = "over"
        self._status = status

    @property
    def dealt(self) -> tuple[Cards, ...]:
        """The hands as they were dealt, before the pass."""
        position = self._fields
        masks = position.hand_masks[: self.rules.players].tolist()
        for seat, card in self.plays:
            masks[seat] |= 1 << card
        received_masks = position.received_masks.tolist()
        passed_masks = position.passed_masks.tolist()
        return tuple(
            unpack_mask(mask & ~received_masks[seat] | passed_masks[seat])
            for seat, mask in enumerate(masks)
        )

    @property
    def passes(self) -> tuple[Cards, ...]:
        """What each seat passed; empty for a seat that has not."""
        return tuple(self._get_pass(seat) for seat in range(self.rules.players))

    def copy(self) -> Self:
        """Return an independent deal in the same position."""
        clone = type(self).__new__(type(self))
        clone.rules = self.rules
        clone.passing = self.passing
        clone.phase = self.phase
        clone._state = RecordBuffer(self._state.data)
        clone._status = self._status
        return clone

    __copy__ = copy

    def restarted(self) -> Self:
        """Return a new deal with the same hands, before any seat has passed."""
        return type(self)(
            self.dealt,
            self.passing,
            self.rules,
            dealer=self.dealer,
            totals=self.totals,
            number=self.number,
        )

    def rewound(self, plays: int) -> Self:
        """Return a new deal with the same hands and passes, and only `self.plays[:plays]` played.

        Raises `HeartsError` if `plays` is not an integer.
        """
        check_count("plays", plays, -len(self.rules.pack))
        deal = self.restarted()
        for seat, cards in enumerate(self.passes):
            if cards:
                deal.pass_cards(seat, cards)
        for _, card in self.plays[:plays]:
            deal.play(card)
        return deal

    def _get_hands(self) -> dict[Seat, Cards]:
        return {seat: self.hand(seat) for seat in range(self.rules.players)}

    def __str__(self) -> str:
        return rendering.render_text(self, self._get_hands())

    def _repr_html_(self) -> str:
        return rendering.render_html(self, self._get_hands())

    def __repr__(self) -> str:
        return f"<Deal of {self.rules}: {self.phase}, {len(self.plays)} cards played>"


def _parse_hands(hands: Iterable[CardsLike], rules: Rules) -> list[CardMask]:
    if isinstance(hands, str):
        hands = split_pbn_deal(hands) or hands
    if isinstance(hands, str) or not isinstance(hands, Iterable):
        raise InvalidHands(f"Give a list of {rules.players} hands, one for each seat.")
    parsed_hands = [parse_cards(hand) for hand in hands]
    if len(parsed_hands) != rules.players:
        raise InvalidHands(
            f"{rules.players} players need {rules.players} hands, not {len(parsed_hands)}."
        )
    masks: list[CardMask] = []
    for seat, hand in enumerate(parsed_hands):
        check_hand(hand, f"Seat {seat}", rules, sum(masks))
        masks.append(hand.mask)
    return masks


def check_hand(hand: Cards, owner: str, rules: Rules, dealt_mask: CardMask) -> None:
    """Raise `InvalidHands` unless `hand` is a full hand with no card of `dealt_mask`.

    `owner` names the hand's seat in the message.
    """
    pack_mask = rules.pack.mask
    for card in hand:
        if dealt_mask >> card & 1:
            raise InvalidHands(f"{card} is dealt twice.")
        if not pack_mask >> card & 1:
            raise InvalidHands(f"{card} is not in the pack for {rules.players} players.")
        dealt_mask |= 1 << card
    if len(hand) != rules.hand_size:
        raise InvalidHands(f"{owner} has {len(hand)} cards and needs {rules.hand_size}.")
