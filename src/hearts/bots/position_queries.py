"""Compiled queries about a position. None reads a hand other than the given seat's."""

from hearts.game.cards import (
    ACE_OF_SPADES_MASK,
    HEARTS_MASK,
    KING_OF_SPADES_MASK,
    QUEEN_OF_SPADES_MASK,
)
from hearts.game.kernel.aliases import CardIndex, CardMask, Seat
from hearts.game.kernel.bitmask import get_higher_mask, get_suit_mask, lsb, msb
from hearts.game.kernel.jit import inlined, subroutine
from hearts.game.kernel.play import get_action_mask
from hearts.game.kernel.position import Position
from hearts.game.kernel.rng import sample_card
from hearts.game.kernel.scoring import count_card_points, get_team_cards, is_score_fixed

ABOVE_QUEEN_MASK = KING_OF_SPADES_MASK | ACE_OF_SPADES_MASK
QUEEN_OR_ABOVE_MASK = QUEEN_OF_SPADES_MASK | ABOVE_QUEEN_MASK


@inlined
def is_heart(card: CardIndex) -> bool:
    """Return whether `card` is a heart."""
    return HEARTS_MASK >> card & 1 == 1


@inlined
def is_last_to_play(position: Position) -> bool:
    """Return whether the seat on turn completes the trick."""
    return position.trick_size == position.player_count - 1


@inlined
def is_safe_first_trick(position: Position) -> bool:
    """Return whether this is the first trick and the rules bar penalty cards from it."""
    is_first_trick = position.play_count < position.player_count
    return is_first_trick and not position.first_trick_mask & QUEEN_OF_SPADES_MASK


@inlined
def get_running_total(position: Position, seat: Seat) -> int:
    """Return the total of `seat`, plus the points that its team has taken in this deal."""
    return int(position.totals[seat] + count_card_points(position, get_team_cards(position, seat)))


@inlined
def get_unplayed_mask(position: Position) -> CardMask:
    """Return the cards that have not been played."""
    return position.pack_mask & ~position.played_mask


@inlined
def get_unseen_mask(position: Position, seat: Seat) -> CardMask:
    """Return the unplayed cards that `seat` does not hold."""
    return int(get_unplayed_mask(position) & ~position.hand_masks[seat])


@inlined
def get_possible_mask(position: Position, seat: Seat, other: Seat) -> CardMask:
    """Return the cards that `other` may hold, given its voids and the pass by `seat`."""
    passed_elsewhere = position.passed_masks[seat] & ~position.received_masks[other]
    return int(get_unseen_mask(position, seat) & ~position.missing_masks[other] & ~passed_elsewhere)


@inlined
def get_overtaking_mask(position: Position) -> CardMask:
    """Return the cards that would overtake the current trick; 0 between tricks."""
    return get_higher_mask(lsb(position.winning_card_bit)) if position.trick_size else 0


@inlined
def _is_equivalent_to_next(position: Position, card: CardIndex, cards: CardMask) -> bool:
    """Return whether the next higher unplayed card is in `cards` and has the same effect."""
    higher = (get_unplayed_mask(position) | position.winning_card_bit) & get_higher_mask(card)
    next_bit = higher & -higher & cards
    bit = 1 << card
    if next_bit == 0 or bit == position.opening_card_bit:
        return False
    return count_card_points(position, bit) == count_card_points(position, next_bit)


@subroutine
def get_distinct_mask(position: Position, cards: CardMask) -> CardMask:
    """Return the highest card of each run of equivalent `cards`, such as the 9 of 7, 8 and 9."""
    distinct = remaining = cards
    while remaining:
        card = lsb(remaining)
        remaining &= remaining - 1
        if _is_equivalent_to_next(position, card, cards):
            distinct ^= 1 << card
    return distinct


@subroutine
def get_choice_mask(position: Position, seat: Seat) -> CardMask:
    """Return one card for each action of the acting `seat` that can change the result."""
    cards = get_action_mask(position, seat)
    return cards & -cards if is_score_fixed(position) else get_distinct_mask(position, cards)


@subroutine
def sample_equivalent_card(
    position: Position, seat: Seat, card: CardIndex, random_bits: int
) -> CardIndex:
    """Return a random card of the run whose highest is `card`, so that a play reveals no run."""
    if position.pending_pass_total:
        return card
    cards = get_action_mask(position, seat)
    previous_run_top = msb(get_distinct_mask(position, cards) & ((1 << card) - 1))
    run = cards & get_suit_mask(card) & ((2 << card) - 1) & (-1 << (previous_run_top + 1))
    return sample_card(run, random_bits)
