"""Encodes each choice of the acting seat as the inputs of the card scorer."""

from hearts.bots.network.features import (
    CARD_COUNT_SCALE,
    RANK_SCALE,
    encode_points,
    get_output_index,
)
from hearts.bots.network.schema import ONE, CardInputs
from hearts.bots.position_queries import (
    get_choice_mask,
    get_overtaking_mask,
    get_possible_mask,
    get_unseen_mask,
)
from hearts.game.cards import HEARTS_MASK, QUEEN_OF_SPADES_MASK, SPADES_MASK
from hearts.game.kernel.aliases import CardIndex, CardMask, RecordArray, Seat
from hearts.game.kernel.bitmask import (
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
from hearts.game.kernel.scoring import (
    can_shoot,
    count_card_points,
    count_penalty_points,
    get_moon_points,
    get_team_cards,
    is_same_team,
)

PROBABILITY_SCALE = 2 * ONE


@inlined
def _get_uncertain_mask(position: Position, seat: Seat) -> CardMask:
    """Return the unseen cards that more than one seat may hold."""
    possible_once = possible_twice = 0
    for offset in range(1, position.player_count):
        possible = get_possible_mask(position, seat, get_seat_at_offset(position, seat, offset))
        possible_twice |= possible_once & possible
        possible_once |= possible
    return possible_twice


@inlined
def _get_absence_probability(
    cards: CardMask, known: CardMask, possible: CardMask, draw_count: int
) -> float:
    """Return the probability that `known` and `draw_count` cards of `possible` miss `cards`."""
    probability = 0.0 if cards & known else 1.0
    possible_count = popcount(possible)
    for index in range(popcount(cards & possible)):
        probability *= max(0, possible_count - draw_count - index) / (possible_count - index)
    return probability


@subroutine
def _encode_trick_outlook(
    position: Position, seat: Seat, card: CardIndex, uncertain: CardMask, row: CardInputs
) -> None:
    """Encode how the seats yet to play can answer `card`, which leads or overtakes."""
    win_probability = unbeatable = 1.0
    discard_count = queen_probability = 0.0
    for offset in range(1, position.player_count - position.trick_size):
        possible = get_possible_mask(position, seat, get_seat_at_offset(position, seat, offset))
        known = possible & ~uncertain
        possible = possible & uncertain
        draw_count = popcount(position.hand_masks[seat]) - popcount(known)
        void = _get_absence_probability(get_suit_mask(card), known, possible, draw_count)
        none_lower = _get_absence_probability(get_lower_mask(card), known, possible, draw_count)
        win_probability *= 1 - none_lower + void
        unbeatable *= _get_absence_probability(get_higher_mask(card), known, possible, draw_count)
        discard_count += void
        no_queen = _get_absence_probability(QUEEN_OF_SPADES_MASK, known, possible, draw_count)
        queen_is_playable = 1.0 if get_lower_mask(card) & QUEEN_OF_SPADES_MASK else void
        queen_probability += (1 - no_queen) * queen_is_playable
    trick_cards = position.trick_mask | 1 << card
    row.wins_if_others_duck = int(PROBABILITY_SCALE * win_probability)
    row.unbeatable = int(PROBABILITY_SCALE * unbeatable)
    row.expected_discards = int(ONE // 2 * discard_count)
    row.queen_probability = int(PROBABILITY_SCALE * min(1.0, queen_probability * win_probability))
    if trick_cards & QUEEN_OF_SPADES_MASK:
        row.takes_queen = row.wins_if_others_duck
    row.takes_penalty = int(ONE * win_probability * (trick_cards & position.penalty_mask != 0))
    trick_points = count_card_points(position, trick_cards & ~QUEEN_OF_SPADES_MASK)
    row.takes_points = int(win_probability * encode_points(position, 2 * trick_points))


@subroutine
def _encode_suit_rank(position: Position, seat: Seat, card: CardIndex, row: CardInputs) -> None:
    unseen = get_unseen_mask(position, seat) & get_suit_mask(card)
    kept = position.hand_masks[seat] & get_suit_mask(card) & ~(1 << card)
    higher_count = popcount(unseen & get_higher_mask(card))
    lower_count = popcount(unseen & get_lower_mask(card))
    row.rank = RANK_SCALE * popcount(get_lower_mask(card))
    row.unseen_above = CARD_COUNT_SCALE * higher_count
    row.none_unseen_above = ONE * (higher_count == 0)
    row.unseen_below = CARD_COUNT_SCALE * lower_count
    row.none_unseen_below = ONE * (lower_count == 0)
    row.none_unseen = ONE * (unseen == 0)
    row.fraction_below = PROBABILITY_SCALE * lower_count // max(1, higher_count + lower_count)
    row.held_above = CARD_COUNT_SCALE * popcount(kept & get_higher_mask(card))
    row.held_below = CARD_COUNT_SCALE * popcount(kept & get_lower_mask(card))
    row.highest_held = ONE * (kept & get_higher_mask(card) == 0)
    row.lowest_held = ONE * (kept & get_lower_mask(card) == 0)
    row.makes_void = ONE * (kept == 0)
    if kept:
        below_lowest = unseen & get_lower_mask(lsb(kept))
        above_highest = unseen & get_higher_mask(msb(kept))
        row.unseen_below_lowest_kept = CARD_COUNT_SCALE * popcount(below_lowest)
        row.unseen_above_highest_kept = CARD_COUNT_SCALE * popcount(above_highest)
    if _has_stopper(kept | 1 << card, unseen) and not _has_stopper(kept, unseen):
        row.last_stopper = ONE


@inlined
def _has_stopper(held: CardMask, unseen: CardMask) -> bool:
    """Return whether `held`, of one suit, outlasts the higher `unseen` cards and wins a trick."""
    if not held:
        return False
    highest = msb(held)
    higher_count = popcount(unseen & get_higher_mask(highest))
    return unseen & get_lower_mask(highest) != 0 and higher_count < popcount(held)


@inlined
def _count_exits(position: Position, seat: Seat, hand: CardMask) -> int:
    """Return how many suits of `hand` have a lead that is certain to lose."""
    unseen = get_unseen_mask(position, seat)
    exit_count = 0
    while hand:
        card = lsb(hand)
        hand &= ~get_suit_mask(card)
        exit_count += unseen & get_lower_mask(card) == 0 and unseen & get_higher_mask(card) != 0
    return exit_count


@subroutine
def _encode_card_type(position: Position, seat: Seat, card: CardIndex, row: CardInputs) -> None:
    bit = 1 << card
    row.heart = ONE * (bit & HEARTS_MASK != 0)
    row.queen = ONE * (bit == QUEEN_OF_SPADES_MASK)
    points = count_card_points(position, bit & ~QUEEN_OF_SPADES_MASK)
    row.points = encode_points(position, 2 * points)
    if position.pending_pass_total == 0:
        row.received = ONE * (bit & position.received_masks[seat] != 0)
    if bit & SPADES_MASK and bit != QUEEN_OF_SPADES_MASK:
        held = position.hand_masks[seat] & QUEEN_OF_SPADES_MASK != 0
        unseen = get_unseen_mask(position, seat) & QUEEN_OF_SPADES_MASK != 0
        row.outranks_queen = ONE * (unseen and bit > QUEEN_OF_SPADES_MASK)
        row.flushes_queen = ONE * (unseen and bit < QUEEN_OF_SPADES_MASK)
        row.guards_queen = ONE * held
    row.exits_kept = ONE // 2 * _count_exits(position, seat, position.hand_masks[seat] & ~bit)
    row.passes = ONE * (position.pending_pass_total != 0)
    row.leads = ONE * (position.pending_pass_total == position.trick_size == 0)
    row.overtakes = ONE * (bit & get_overtaking_mask(position) != 0)
    row.ducks = ONE * (bit & position.led_suit_mask != 0 and bit < position.winning_card_bit)
    row.discards = ONE * (position.trick_size != 0 and bit & position.led_suit_mask == 0)


@inlined
def _encode_moon_progress(position: Position, seat: Seat) -> int:
    """Return the progress of `seat` towards a moon, including a trick that it is winning."""
    cards = get_team_cards(position, seat)
    if position.trick_size and position.winning_seat == seat:
        cards |= position.trick_mask
    if not cards & position.penalty_mask or not can_shoot(position, seat):
        return 0
    points = count_penalty_points(position, cards)
    return ONE // 2 + PROBABILITY_SCALE * points // get_moon_points(position)


@subroutine
def encode_card_features(position: Position, seat: Seat, rows: RecordArray) -> None:
    """Write one of `rows`, which must be zero, for each choice of the acting `seat`."""
    uncertain = _get_uncertain_mask(position, seat)
    own_moon = _encode_moon_progress(position, seat)
    threat = 0
    for other in range(position.player_count):
        if not is_same_team(position, seat, other):
            threat = max(threat, _encode_moon_progress(position, other))
    non_shooter_wins = position.trick_size != 0 and not can_shoot(position, position.winning_seat)
    cards = get_choice_mask(position, seat)
    for index in range(popcount(cards)):
        card = lsb(cards)
        cards &= cards - 1
        row: CardInputs = rows[index]
        row.present = ONE
        row.output_index = get_output_index(position, card)
        _encode_card_type(position, seat, card, row)
        _encode_suit_rank(position, seat, card, row)
        if row.leads or row.overtakes:
            _encode_trick_outlook(position, seat, card, uncertain, row)
        row.own_moon = own_moon
        row.moon_threat = threat
        uses_stopper = row.unbeatable == PROBABILITY_SCALE and row.takes_penalty
        if row.last_stopper and not uses_stopper:
            row.loses_stopper = threat
        if row.takes_penalty:
            row.stops_moon = threat * row.unbeatable // PROBABILITY_SCALE
        elif non_shooter_wins and position.penalty_mask >> card & 1:
            row.stops_moon = threat
