"""Removes dominated cards before the network chooses."""

from hearts.bots.position_queries import (
    get_overtaking_mask,
    get_possible_mask,
    get_unseen_mask,
    is_last_to_play,
)
from hearts.game.cards import HEARTS_MASK, JACK_OF_DIAMONDS_MASK, QUEEN_OF_SPADES_MASK, SPADES_MASK
from hearts.game.kernel.aliases import CardMask, Seat
from hearts.game.kernel.bitmask import (
    filter_or_keep,
    get_higher_mask,
    get_lower_mask,
    get_suit_mask,
    lsb,
    msb,
    popcount,
)
from hearts.game.kernel.jit import inlined, subroutine
from hearts.game.kernel.play import get_seat_at_offset
from hearts.game.kernel.position import Position
from hearts.game.kernel.scoring import can_shoot, get_collected_mask, is_same_team

# With this many cards or fewer, there may be no later chance to stop a moon.
ENDGAME_HAND_SIZE = 3


@inlined
def _is_endgame(position: Position, seat: Seat) -> bool:
    return popcount(position.hand_masks[seat]) <= ENDGAME_HAND_SIZE


@inlined
def _is_trick_decided(position: Position, seat: Seat) -> bool:
    """Return whether no seat after `seat` can overtake the winning card."""
    for offset in range(1, position.player_count - position.trick_size):
        other = get_seat_at_offset(position, seat, offset)
        if get_possible_mask(position, seat, other) & get_overtaking_mask(position):
            return False
    return True


@inlined
def _get_certain_winners(position: Position, seat: Seat, cards: CardMask) -> CardMask:
    """Return the `cards` that overtake the trick and cannot be overtaken."""
    unseen = 0 if is_last_to_play(position) else get_unseen_mask(position, seat)
    winners = cards & get_overtaking_mask(position)
    while winners and unseen & get_higher_mask(lsb(winners)):
        winners &= winners - 1
    return winners


@inlined
def _remove_dead_suit_leads(position: Position, seat: Seat, cards: CardMask) -> CardMask:
    """Remove leads that nobody can follow, if the Queen is unseen and another lead loses."""
    unseen = get_unseen_mask(position, seat)
    remaining = cards
    dead = 0
    can_exit = False
    while remaining:
        card = lsb(remaining)
        remaining &= remaining - 1
        if not unseen & get_suit_mask(card):
            dead |= 1 << card
        elif not unseen & get_lower_mask(card):
            can_exit = True
    return cards & ~dead if can_exit and unseen & QUEEN_OF_SPADES_MASK else cards


@inlined
def _get_last_stopper(position: Position, seat: Seat) -> CardMask:
    """Return the only heart above all unseen hearts, if another card can be discarded; or 0."""
    hand = position.hand_masks[seat]
    unseen = get_unseen_mask(position, seat)
    if hand & position.led_suit_mask or not hand & ~HEARTS_MASK or not unseen & HEARTS_MASK:
        return 0
    stoppers = hand & get_higher_mask(msb(unseen & HEARTS_MASK))
    return stoppers if _is_trick_decided(position, seat) and popcount(stoppers) == 1 else 0


@inlined
def _filter_against_moon(position: Position, seat: Seat, cards: CardMask) -> CardMask:
    """Late in a deal, stop an opponent who is winning the trick and needs only hearts."""
    is_threat = can_shoot(position, position.winning_seat) and not can_shoot(position, seat)
    untaken_spades = position.penalty_mask & SPADES_MASK & ~get_collected_mask(position)
    if not is_threat or untaken_spades or not _is_endgame(position, seat):
        return cards
    certain_winners = _get_certain_winners(position, seat, cards)
    if certain_winners and position.trick_mask & position.penalty_mask:
        return certain_winners
    return filter_or_keep(cards, ~_get_last_stopper(position, seat))


@inlined
def _filter_against_opponent(position: Position, seat: Seat, cards: CardMask) -> CardMask:
    """Filter `cards` when an opponent is winning the trick and no moon is possible."""
    if position.winning_card_bit > QUEEN_OF_SPADES_MASK and cards & QUEEN_OF_SPADES_MASK:
        return QUEEN_OF_SPADES_MASK
    certain_winners = _get_certain_winners(position, seat, cards)
    if position.trick_mask & QUEEN_OF_SPADES_MASK:
        return cards & ~certain_winners if cards & ~get_overtaking_mask(position) else cards
    scoring_cards = position.trick_mask & (JACK_OF_DIAMONDS_MASK | position.penalty_mask)
    if (
        position.jack_points
        and is_last_to_play(position)
        and scoring_cards == JACK_OF_DIAMONDS_MASK
    ):
        return filter_or_keep(cards, certain_winners)
    return filter_or_keep(cards, ~(certain_winners & QUEEN_OF_SPADES_MASK))


@subroutine
def filter_blunders(position: Position, seat: Seat, cards: CardMask) -> CardMask:
    """Return `cards` without those that are blunders for `seat` when it plays for points."""
    is_moon_possible = False
    for other in range(position.player_count):
        is_moon_possible |= can_shoot(position, other)
    if position.trick_size == 0:
        return cards if is_moon_possible else _remove_dead_suit_leads(position, seat, cards)
    if is_moon_possible:
        return _filter_against_moon(position, seat, cards)
    if not is_same_team(position, seat, position.winning_seat):
        return _filter_against_opponent(position, seat, cards)
    if _is_trick_decided(position, seat):
        return filter_or_keep(cards, ~QUEEN_OF_SPADES_MASK)
    return cards
