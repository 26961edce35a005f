"""What a seat knows for certain, in the terms that players reason in."""

from hearts.game.cards import QUEEN_OF_SPADES, Card, Cards, unpack_mask
from hearts.game.scores import get_point_scale
from hearts.game.view import View


def filter_suit(cards: Cards, suit: str) -> Cards:
    """Return those of `cards` that have the suit letter `suit`."""
    return Cards(card for card in cards if card.suit == suit)


class PositionFacts:
    """Queries on the `view` of a seat that has a decision. No result is an estimate."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view = view
        self.seat = view.seat
        self.player_count = view.rules.players
        self.is_pass = view.phase == "passing"
        self.hand = view.hand
        self.unseen = view.unseen
        self.voids = view.voids
        self.trick_cards = Cards(card for _, card in view.trick)
        self.trick_index = len(view.plays) // self.player_count
        self._position = position = view.position
        self.point_scale = get_point_scale(view.rules)
        self.team = self.get_team(self.seat)
        self.opponents = [seat for seat in range(self.player_count) if seat not in self.team]
        self.penalty_cards = unpack_mask(int(position.penalty_mask))
        self.winning_card = next(iter(unpack_mask(int(position.winning_card_bit))), None)
        self.winning_seat = int(position.winning_seat) if self.trick_cards else None
        offsets = range(1, self.player_count - len(self.trick_cards))
        self.later_seats = [(self.seat + offset) % self.player_count for offset in offsets]
        self.later_opponents = [seat for seat in self.later_seats if seat not in self.team]
        self.is_queen_unseen = QUEEN_OF_SPADES in self.unseen
        self._recipient_by_card = dict(
            zip(view.passed, view.get_recipients(self.seat), strict=False)
        )

    def get_team(self, seat: int) -> set[int]:
        """Return `seat` and its partner, if it has one."""
        rules = self.view.rules
        return set(rules.teams[rules.get_team_index(seat)])

    def get_held(self, suit: str) -> Cards:
        """Return the hand's cards of `suit`, from low to high."""
        return filter_suit(self.hand, suit)

    def count_unseen(self, suit: str) -> int:
        """Return how many cards of `suit` the other seats hold."""
        return len(filter_suit(self.unseen, suit))

    def count_higher(self, card: Card) -> int:
        """Return how many unseen cards outrank `card`."""
        return sum(other > card for other in filter_suit(self.unseen, card.suit))

    def count_lower(self, card: Card) -> int:
        """Return how many unseen cards `card` outranks."""
        return sum(other < card for other in filter_suit(self.unseen, card.suit))

    def was_passed_to(self, seat: int, card: Card) -> bool:
        """Return whether this seat passed `card` to `seat`, which therefore still holds it."""
        return card in self.unseen and self._recipient_by_card.get(card) == seat

    def may_hold(self, seat: int, card: Card) -> bool:
        """Return whether neither the plays nor the pass exclude that `seat` holds `card`."""
        is_excluded = self._position.missing_masks[seat] >> card & 1
        recipient = self._recipient_by_card.get(card, seat)
        return card in self.unseen and not is_excluded and recipient == seat

    def overtakes(self, card: Card) -> bool:
        """Return whether `card` would be the highest card of the trick so far."""
        winning_card = self.winning_card
        return winning_card is None or (card.suit == winning_card.suit and card > winning_card)

    def get_possible_winners(self, card: Card) -> set[int]:
        """Return a set that holds every seat that can win the trick after `card` is played."""
        highest_card, highest_seat = card, self.seat
        if self.winning_card and self.winning_seat is not None and not self.overtakes(card):
            highest_card, highest_seat = self.winning_card, self.winning_seat
        suit_cards = filter_suit(self.unseen, highest_card.suit)
        higher_cards = [other for other in suit_cards if other > highest_card]
        return {highest_seat} | {
            seat
            for seat in self.later_seats
            if any(self.may_hold(seat, other) for other in higher_cards)
        }

    def is_sure_to_win(self, card: Card) -> bool:
        """Return whether `card` wins the trick, whatever the later seats play."""
        return self.get_possible_winners(card) == {self.seat}

    def has_penalty(self, card: Card) -> bool:
        """Return whether the trick holds a penalty card once `card` is played to it."""
        return any(each in self.penalty_cards for each in (*self.trick_cards, card))

    def get_penalty_takers(self) -> set[int]:
        """Return the seats that have a penalty card in their own tricks."""
        taken_masks = self._position.taken_masks[: self.player_count].tolist()
        return {seat for seat, mask in enumerate(taken_masks) if mask & self.penalty_cards.mask}

    def can_shoot_after(self, seat: int, card: Card) -> bool:
        """Return False if the team of `seat` certainly cannot shoot the moon after `card`."""
        team = self.get_team(seat)
        if not self.view.can_shoot(seat):
            return False
        return not self.has_penalty(card) or bool(team & self.get_possible_winners(card))
