"""A deal in which only some cards are known, as when one player wrote it down."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from hearts.formatting import join_list, pluralize
from hearts.game.cards import PACK_SIZE, SUIT_NAMES, SUIT_SIZE, Card, unpack_mask
from hearts.game.deal_base import DealBase
from hearts.game.errors import IllegalMove
from hearts.game.game import DealSetup
from hearts.game.kernel import entry_points
from hearts.game.kernel.aliases import CardMask, Seat
from hearts.game.kernel.position import HOLD
from hearts.game.rules import DIRECTIONS, Rules
from hearts.game.state import create_state
from hearts.game.view import View


class PartialDeal(DealBase):
    """Each hand holds the cards known to be in it. A play is accepted if some full deal allows it.

    `seat_labels` name the seats in error messages, as in "seat 2".
    """

    __slots__ = ("_evidence", "_play_counts", "_seat_labels")

    def __init__(
        self,
        rules: Rules,
        setup: DealSetup,
        dealt_masks: Mapping[Seat, CardMask],
        seat_labels: Sequence[str],
    ) -> None:
        self.rules = rules
        self.passing = setup["passing"]
        self.phase = "passing"
        self._seat_labels = seat_labels
        self._play_counts = [0] * rules.players
        # For each seat, the plays that excluded cards from its hand: (cards, card, trick number).
        self._evidence: list[list[tuple[CardMask, Card, int]]] = [[] for _ in seat_labels]
        self._state = create_state(rules, setup["totals"], setup["number"])
        direction = DIRECTIONS.index(self.passing)
        self._status = entry_points.begin_deal(self._state, direction, setup["dealer"])
        for seat, mask in dealt_masks.items():
            self._fields.hand_masks[seat] = mask

    def get_known_mask(self, seat: Seat) -> CardMask:
        """Return the cards that `seat` is known to hold now."""
        return int(self._fields.hand_masks[seat])

    def view(self, seat: Seat) -> View:
        """Return the view of `seat`, whose hand and pass must be fully known."""
        return View(self.rules, self.passing, self.phase, self._state, seat)

    def add_passed_card(self, sender: Seat, recipient: Seat, card: Card) -> None:
        """Record that `sender` passed `card` to `recipient`, who gets it in `begin_play`."""
        position = self._fields
        position.hand_masks[sender] &= ~(1 << card)
        position.passed_masks[sender] |= 1 << card
        position.received_masks[recipient] |= 1 << card
        if position.pending_pass_counts[sender]:
            position.pending_pass_counts[sender] -= 1
            position.pending_pass_total -= 1

    def begin_play(self, leader: Seat) -> bool:
        """Deliver the passes, and return whether `leader` can be the first to lead."""
        position = self._fields
        position.hand_masks[:] |= position.received_masks
        position.pending_pass_counts[:] = position.pending_pass_total = 0
        if opening_bit := int(position.opening_card_bit):
            if self._explain_not_held(leader, Card(opening_bit.bit_length() - 1)):
                return False
            position.hand_masks[leader] |= opening_bit
        self._status = entry_points.begin_deal(self._state, HOLD, position.dealer)
        position.direction = DIRECTIONS.index(self.passing)
        self.phase = "playing"
        return self.turn == leader

    def play(self, card: Card) -> None:
        """Play `card` for the seat on turn. After an `IllegalMove`, discard the deal."""
        seat = self.turn
        if seat is None:
            raise IllegalMove(self.why_not(card))
        if reason := self._explain_not_held(seat, card):
            raise IllegalMove(reason)
        position = self._fields
        position.hand_masks[seat] |= 1 << card
        self._status = entry_points.get_status(self._state)
        if reason := self.why_not(card):
            raise IllegalMove(reason)
        self._status = entry_points.play_card(self._state.data, card)
        self._play_counts[seat] += 1
        self._evidence[seat].append(
            (int(position.missing_masks[seat]), card, self._play_counts[seat])
        )
        if self._status >> PACK_SIZE < 0:
            self.phase = "over"
        self._check_hidden_cards_fit()

    def _explain_not_held(self, seat: Seat, card: Card) -> str | None:
        """Return why `seat` cannot hold `card`, or None if it can."""
        position = self._fields
        if position.hand_masks[seat] >> card & 1:
            return None
        if not position.pack_mask >> card & 1:
            return f"It is not in the pack for {self.rules.players} players."
        if position.played_mask >> card & 1:
            return "It has already been played."
        for other, label in enumerate(self._seat_labels):
            if position.hand_masks[other] >> card & 1:
                return f"It is in the hand of {label}."
        if self._count_free_slots(seat) == 0:
            return "It is not in that hand."
        for missing_mask, played, trick_number in self._evidence[seat]:
            if missing_mask >> card & 1:
                return (
                    f"While holding it, that seat could not play {played} to trick {trick_number}."
                )
        return None

    def _count_free_slots(self, seat: Seat) -> int:
        held_count = self.rules.hand_size - self._play_counts[seat]
        return held_count - self.get_known_mask(seat).bit_count()

    def _check_hidden_cards_fit(self) -> None:
        """Raise `IllegalMove` unless the hidden cards can be dealt, by Hall's marriage theorem."""
        position = self._fields
        missing_masks = position.missing_masks.tolist()
        hidden = int(position.pack_mask & ~position.played_mask) & ~sum(
            position.hand_masks.tolist()
        )
        slot_counts = {
            seat: count
            for seat in range(self.rules.players)
            if (count := self._count_free_slots(seat))
        }
        for size in range(len(slot_counts)):
            for holders in combinations(slot_counts, size):
                cards = hidden
                for other in slot_counts.keys() - holders:
                    cards &= missing_masks[other]
                capacity = sum(slot_counts[seat] for seat in holders)
                if cards.bit_count() > capacity:
                    raise IllegalMove(self._describe_overflow(cards, holders, capacity))

    def _describe_overflow(self, cards: CardMask, holders: Sequence[Seat], capacity: int) -> str:
        suits = dict.fromkeys(SUIT_NAMES[card // SUIT_SIZE] for card in unpack_mask(cards))
        if not holders:
            return f"Then nobody could hold the remaining {join_list(suits)}: {unpack_mask(cards)}."
        labels = join_list(self._seat_labels[seat] for seat in holders)
        return (
            f"Then only {labels} could hold the {cards.bit_count()} remaining {join_list(suits)}, "
            f"with room for {pluralize(capacity, 'card')}."
        )
