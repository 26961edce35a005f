"""Samples the hands and passes that a seat has not seen, exactly and without rejection.

A *world* is a position with every hand in it that agrees with one seat's view. Its probability is
proportional to the product of the weights of its (card, holder) pairs.
"""

import numpy as np

from hearts.game.cards import PACK_SIZE
from hearts.game.kernel.aliases import (
    CardIndex,
    CardMask,
    Float64Array,
    Int64Array,
    PositionArray,
    RngKey,
    Seat,
)
from hearts.game.kernel.bitmask import lsb, popcount
from hearts.game.kernel.jit import allocating, compiled, inlined, subroutine
from hearts.game.kernel.play import get_recipient, pass_card
from hearts.game.kernel.position import HOLD, MAX_SEAT_COUNT, NO_SEAT, Position, tile_positions
from hearts.game.kernel.rng import get_random_bits, get_random_float, sample_card

# The unseen cards, their weights (index, seat), the seats' free slots, the index stride of each
# seat's free slots, and the total weight of the ways to fill each vector of free slots.
type SamplingTable = tuple[Int64Array, Float64Array, Int64Array, Int64Array, Float64Array]

UNIFORM_HOLDER_WEIGHTS = np.ones((PACK_SIZE, MAX_SEAT_COUNT))
UNIFORM_PASS_WEIGHTS = np.empty(0)
_FIRST_CARD_COUNTER = -1000  # Playouts use the same streams, with counters from 0 upwards.
_SLOT_BIT_COUNT = 8
_SLOT_FIELD_MASK = (1 << _SLOT_BIT_COUNT) - 1


@inlined
def get_played_mask(position: Position, seat: Seat) -> CardMask:
    """Return the cards that `seat` has played."""
    cards = 0
    for index in range(position.play_count):
        cards |= (position.played_seats[index] == seat) << position.played_cards[index]
    return cards


@inlined
def _get_hidden_mask(position: Position, seat: Seat) -> CardMask:
    hidden = position.pack_mask & ~position.played_mask
    if seat != NO_SEAT:
        hidden &= ~position.hand_masks[seat]
        if position.pending_pass_total:
            hidden &= ~position.passed_masks[seat]
    return hidden


@inlined
def _can_hold(position: Position, seat: Seat, holder: Seat, card: CardIndex) -> bool:
    excluded = position.missing_masks[holder]
    if seat != NO_SEAT:
        excluded |= position.passed_masks[seat] & ~position.received_masks[holder]
    return holder != seat and not excluded >> card & 1


@allocating
def build_sampling_table(
    positions: PositionArray, seat: Seat, holder_weights: Float64Array
) -> SamplingTable:
    """Return the table for the view of `seat`, given `holder_weights` (card, seat)."""
    position = positions[0]
    hidden = _get_hidden_mask(position, seat)
    cards = np.empty(popcount(hidden), np.int64)
    weights = np.zeros((len(cards), position.player_count))
    for index in range(len(cards)):
        cards[index] = card = lsb(hidden)
        hidden &= hidden - 1
        for holder in range(position.player_count):
            if _can_hold(position, seat, holder, card):
                weights[index, holder] = holder_weights[card, holder]
    slot_counts = np.zeros(position.player_count, np.int64)
    strides = np.empty(position.player_count, np.int64)
    vector_count = 1
    for holder in range(position.player_count):
        if holder != seat:
            slot_counts[holder] = position.hand_size - popcount(get_played_mask(position, holder))
        strides[holder] = vector_count
        vector_count *= slot_counts[holder] + 1
    table = cards, weights, slot_counts, strides, np.empty(vector_count)
    _sum_partition_weights(table)
    return table


@subroutine
def _sum_partition_weights(table: SamplingTable) -> None:
    """For each vector of free slots, sum the weights of all deals of the first cards into them.

    A vector is a mixed-radix index into `partition_weights`, with one digit for each seat.
    """
    _, weights, slot_counts, strides, partition_weights = table
    partition_weights[0] = 1.0
    digits = card_count = 0  # `digits` holds the vector too, in bit fields, to avoid division
    for vector in range(1, len(partition_weights)):
        holder = 0
        while _get_digit(digits, holder) == slot_counts[holder]:
            digits -= slot_counts[holder] << holder * _SLOT_BIT_COUNT
            card_count -= slot_counts[holder]
            holder += 1
        digits += 1 << holder * _SLOT_BIT_COUNT
        card_count += 1
        total = 0.0
        for holder in range(len(strides)):
            if _get_digit(digits, holder):
                total += (
                    weights[card_count - 1, holder] * partition_weights[vector - strides[holder]]
                )
        partition_weights[vector] = total


@inlined
def _get_digit(digits: int, holder: Seat) -> int:
    return digits >> holder * _SLOT_BIT_COUNT & _SLOT_FIELD_MASK


@subroutine
def deal_hidden_hands(position: Position, table: SamplingTable, rng_key: RngKey) -> None:
    """Fill the hidden hands of `position`, a copy of the view that `table` was built for."""
    cards, weights, slot_counts, strides, partition_weights = table
    vector = len(partition_weights) - 1
    digits = 0
    for holder in range(len(strides)):
        digits |= slot_counts[holder] << holder * _SLOT_BIT_COUNT
    for index in range(len(cards) - 1, -1, -1):
        uniform = get_random_float(rng_key, _FIRST_CARD_COUNTER - index)
        threshold = partition_weights[vector] * uniform
        chosen = 0
        for holder in range(len(strides)):
            if _get_digit(digits, holder):
                weight = weights[index, holder] * partition_weights[vector - strides[holder]]
                chosen = holder if (threshold >= 0) & (weight > 0) else chosen
                threshold -= weight
        position.hand_masks[chosen] |= 1 << cards[index]
        vector -= strides[chosen]
        digits -= 1 << chosen * _SLOT_BIT_COUNT


@subroutine
def _sample_passed_card(
    cards: CardMask, pass_weights: Float64Array, rng_key: RngKey, counter: int
) -> CardIndex:
    if len(pass_weights) == 0:
        return sample_card(cards, get_random_bits(~rng_key, counter))
    total = 0.0
    remaining = cards
    while remaining:
        total += pass_weights[lsb(remaining)]
        remaining &= remaining - 1
    threshold = total * get_random_float(~rng_key, counter) - pass_weights[lsb(cards)]
    while threshold >= 0 and cards & (cards - 1):
        cards &= cards - 1
        threshold -= pass_weights[lsb(cards)]
    return lsb(cards)


@subroutine
def commit_hidden_passes(
    position: Position, seat: Seat, pass_weights: Float64Array, rng_key: RngKey
) -> None:
    """During the pass, take from each hidden hand the cards that its seat has already passed."""
    for sender in range(position.player_count):
        passed_count = position.pass_size - position.pending_pass_counts[sender]
        if sender == seat:
            continue
        position.pending_pass_counts[sender] += passed_count
        position.pending_pass_total += passed_count
        for pass_index in range(passed_count):
            counter = sender * position.pass_size + pass_index
            hand = position.hand_masks[sender]
            pass_card(position, sender, _sample_passed_card(hand, pass_weights, rng_key, counter))


@subroutine
def _mark_hidden_passes(
    position: Position, seat: Seat, pass_weights: Float64Array, rng_key: RngKey
) -> None:
    """After the pass, choose which cards of each hidden hand it received from a hidden hand."""
    for sender in range(position.player_count):
        previous_recipient = NO_SEAT
        cards = 0
        for pass_index in range(position.pass_size):
            recipient = get_recipient(position, sender, pass_index)
            if seat == sender or seat == recipient:  # noqa: SIM109
                continue
            if recipient != previous_recipient:
                cards = position.hand_masks[recipient] | get_played_mask(position, recipient)
                previous_recipient = recipient
            candidates = cards & ~position.received_masks[recipient]
            counter = sender * position.pass_size + pass_index
            bit = 1 << _sample_passed_card(candidates, pass_weights, rng_key, counter)
            position.passed_masks[sender] |= bit
            position.received_masks[recipient] |= bit


@compiled
def _fill_worlds(
    worlds: PositionArray,
    rng_keys: Int64Array,
    seat: Seat,
    table: SamplingTable,
    pass_weights: Float64Array,
) -> None:
    for row in range(len(worlds)):
        position = worlds[row]
        deal_hidden_hands(position, table, rng_keys[row])
        if position.pending_pass_total:
            commit_hidden_passes(position, seat, pass_weights, rng_keys[row])
        elif position.direction != HOLD:
            _mark_hidden_passes(position, seat, pass_weights, rng_keys[row])


class WorldSampler:
    """Samples worlds for the view in `positions[0]`, which belongs to `seat` or to NO_SEAT.

    `holder_weights` (card, seat) and `pass_weights` (card) are non-negative and default to
    uniform. The weights of holders that the view rules out are ignored.
    """

    def __init__(
        self,
        positions: PositionArray,
        seat: Seat,
        holder_weights: Float64Array = UNIFORM_HOLDER_WEIGHTS,
        pass_weights: Float64Array = UNIFORM_PASS_WEIGHTS,
    ) -> None:
        self._positions = positions
        self._seat = seat
        self._pass_weights = pass_weights
        self._table = build_sampling_table(positions, seat, holder_weights)

    @property
    def total_weight(self) -> float:
        """The sum of the weights of all sets of hidden hands: their count, if uniform."""
        *_, partition_weights = self._table
        return float(partition_weights[-1])

    def sample(self, rng_keys: Int64Array) -> PositionArray:
        """Return one world for each of `rng_keys`. `total_weight` must be positive."""
        worlds = tile_positions(self._positions, len(rng_keys))
        _fill_worlds(worlds, rng_keys, self._seat, self._table, self._pass_weights)
        return worlds
