"""Encodes a position as the suit and table inputs of the networks."""

from numba import int64

from hearts.bots.network.schema import (
    INT8_MAX,
    ONE,
    RELATIVE_SEAT_COUNT,
    SUIT_COUNT,
    SuitCriticInputs,
    TableCriticInputs,
)
from hearts.bots.position_queries import (
    QUEEN_OR_ABOVE_MASK,
    get_overtaking_mask,
    get_running_total,
    get_unplayed_mask,
    get_unseen_mask,
    is_last_to_play,
    is_safe_first_trick,
)
from hearts.bots.win_probability import (
    compute_win_normalizer,
    compute_win_weight,
    estimate_remaining_deals,
)
from hearts.game.cards import CLUBS_MASK, JACK_OF_DIAMONDS_MASK, QUEEN_OF_SPADES_MASK, SUIT_SIZE
from hearts.game.kernel.aliases import CardIndex, CardMask, Int8Array, RecordArray, Seat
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
from hearts.game.kernel.position import NO_RESET, Position
from hearts.game.kernel.scoring import (
    can_shoot,
    count_card_points,
    count_jack_points,
    count_penalty_points,
    get_collected_mask,
    get_point_scale,
    get_team_cards,
)

ACROSS_RELATIVE_SEAT = RELATIVE_SEAT_COUNT // 2
CARD_COUNT_SCALE = 8
POINT_SCALE = 4
RANK_SCALE = 4
EVIDENCE_SCALE = 24


@inlined
def get_relative_seat(position: Position, viewer: Seat, seat: Seat) -> int:
    """Return the relative seat of `seat` as `viewer` sees it."""
    offset = seat - viewer if seat >= viewer else seat - viewer + position.player_count
    if 2 * offset == position.player_count:
        return ACROSS_RELATIVE_SEAT
    if 2 * offset < position.player_count:
        return offset
    return offset + RELATIVE_SEAT_COUNT - position.player_count


@inlined
def get_slot(position: Position, card: CardIndex) -> int:
    """Return how many unplayed cards of the same suit outrank `card`."""
    return popcount(get_unplayed_mask(position) & get_higher_mask(card))


@inlined
def get_output_index(position: Position, card: CardIndex) -> int:
    """Return the index of the unplayed `card` among the policy's 52 move logits."""
    return card // SUIT_SIZE * SUIT_SIZE + get_slot(position, card)


@inlined
def _clamp_to_byte(value: float) -> int:
    return int(max(-INT8_MAX, min(INT8_MAX, value)))


@inlined
def encode_points(position: Position, points: int) -> int:
    """Return `points` as an input byte, in the scale of the standard game."""
    return _clamp_to_byte(POINT_SCALE * points / get_point_scale(position))


@subroutine
def _encode_slots(position: Position, seat: Seat, suits: RecordArray) -> None:
    received = 0 if position.pending_pass_total else position.received_masks[seat]
    overtakes = get_overtaking_mask(position)
    cards = get_unplayed_mask(position)
    while cards:
        card = lsb(cards)
        bit = cards & -cards
        cards ^= bit
        suit: SuitCriticInputs = suits[card // SUIT_SIZE]
        slot = get_slot(position, card)
        if bit & position.hand_masks[seat]:
            suit.held_slots[slot] = ONE
            suit.received[slot] = ONE * (bit & received != 0)
        else:
            suit.unseen[slot] = ONE
        if bit & overtakes:
            suit.overtakes[slot] = ONE
        if bit & (position.penalty_mask | JACK_OF_DIAMONDS_MASK):
            suit.points[slot] = encode_points(position, 2 * count_card_points(position, bit))
        if bit & position.passed_masks[seat]:
            for other in range(position.player_count):
                if bit & position.received_masks[other]:
                    relative_seat = get_relative_seat(position, seat, other)
                    suit.passed_left[slot] = ONE * (relative_seat <= ACROSS_RELATIVE_SEAT)
                    suit.passed_right[slot] = ONE * (relative_seat >= ACROSS_RELATIVE_SEAT)
    while received:
        card = lsb(received)
        received &= received - 1
        suits[card // SUIT_SIZE].received_by_rank[card % SUIT_SIZE] = ONE


@subroutine
def _encode_suit(position: Position, seat: Seat, index: int, suit: SuitCriticInputs) -> None:
    cards = CLUBS_MASK << (SUIT_SIZE * index)
    held = position.hand_masks[seat] & cards
    unseen = get_unseen_mask(position, seat) & cards
    suit.suit_one_hot[index] = ONE
    suit.is_led = ONE * (position.led_suit_mask == cards)
    suit.held_count = CARD_COUNT_SCALE * popcount(held)
    suit.none_held = ONE * (held == 0)
    suit.unseen_count = CARD_COUNT_SCALE * popcount(unseen)
    suit.none_unseen = ONE * (unseen == 0)
    suit.passed_count = ONE // 2 * popcount(position.passed_masks[seat] & cards)
    if held:
        suit.unseen_below_lowest = CARD_COUNT_SCALE * popcount(unseen & get_lower_mask(lsb(held)))
        suit.unseen_above_lowest = CARD_COUNT_SCALE * popcount(unseen & get_higher_mask(lsb(held)))
        suit.unseen_below_highest = CARD_COUNT_SCALE * popcount(unseen & get_lower_mask(msb(held)))
        suit.unseen_above_highest = CARD_COUNT_SCALE * popcount(unseen & get_higher_mask(msb(held)))
    for other in range(position.player_count):
        is_void = cards & ~position.missing_masks[other] == 0
        suit.void[get_relative_seat(position, seat, other)] = ONE * is_void


@inlined
def _increment_evidence(evidence: int) -> int:
    return min(INT8_MAX, evidence + EVIDENCE_SCALE)


@subroutine
def _add_skipped_cards(
    position: Position, suits: RecordArray, relative_seat: int, cards: CardMask, are_higher: bool
) -> None:
    while cards:
        card = lsb(cards)
        cards &= cards - 1
        suit: SuitCriticInputs = suits[card // SUIT_SIZE]
        evidence = suit.skipped_high if are_higher else suit.skipped_low
        slot = get_slot(position, card)
        evidence[relative_seat - 1, slot] = _increment_evidence(evidence[relative_seat - 1, slot])


@subroutine
def _encode_history(position: Position, seat: Seat, suits: RecordArray) -> None:
    unseen = get_unseen_mask(position, seat)
    winning_card = trick_index = 0
    for index in range(position.play_count):
        card = int64(position.played_cards[index])
        relative_seat = get_relative_seat(position, seat, position.played_seats[index])
        suit: SuitCriticInputs = suits[card // SUIT_SIZE]
        suit.last_rank[relative_seat] = RANK_SCALE * (card % SUIT_SIZE + 1)
        if suit.played[relative_seat] == 0:
            suit.first_rank[relative_seat] = suit.last_rank[relative_seat]
        suit.played[relative_seat] += CARD_COUNT_SCALE
        higher = lower = 0
        if trick_index == 0:
            suit.led[relative_seat] = _increment_evidence(suit.led[relative_seat])
            lower = get_lower_mask(card)
            winning_card = card
        elif get_suit_mask(card) != get_suit_mask(winning_card):
            suit.discarded[relative_seat] = _increment_evidence(suit.discarded[relative_seat])
            higher = get_higher_mask(card)
            if index >= position.player_count:
                higher |= QUEEN_OR_ABOVE_MASK
        elif card < winning_card:
            higher = get_higher_mask(card) & get_lower_mask(winning_card)
        else:
            higher = get_higher_mask(card)
            lower = get_lower_mask(winning_card)
            winning_card = card
        if relative_seat:
            _add_skipped_cards(position, suits, relative_seat, higher & unseen, True)
            _add_skipped_cards(position, suits, relative_seat, lower & unseen, False)
        trick_index = trick_index + 1 if trick_index + 1 < position.player_count else 0


@subroutine
def _encode_standings(position: Position, seat: Seat, standings: Int8Array) -> None:
    point_scale = get_point_scale(position)
    own_total = get_running_total(position, seat)
    remaining_deals = estimate_remaining_deals(position, position.totals, position.deal_index)
    normalizer = compute_win_normalizer(position, position.totals, position.deal_index)
    for other in range(position.player_count):
        total = get_running_total(position, other)
        margin = (total - own_total) / point_scale
        headroom = (position.target - total) / point_scale
        weight = compute_win_weight(position, position.totals, position.deal_index, other)
        inputs = (
            margin,
            POINT_SCALE * margin,
            0.0 if position.deal_limit else INT8_MAX - POINT_SCALE * min(max(headroom, 0.0), 30.0),
            float(ONE * (headroom <= 0 and position.deal_limit == 0)),
            3 * ONE * weight / normalizer,
            2 * ONE / remaining_deals,
        )
        relative_seat = get_relative_seat(position, seat, other)
        for index in range(len(inputs)):
            standings[relative_seat, index] = _clamp_to_byte(inputs[index])


@subroutine
def _encode_seats(position: Position, seat: Seat, table: TableCriticInputs) -> None:
    collected = get_collected_mask(position)
    for other in range(position.player_count):
        relative_seat = get_relative_seat(position, seat, other)
        cards = get_team_cards(position, other)
        table.present[relative_seat] = ONE
        table.points[relative_seat] = encode_points(position, count_penalty_points(position, cards))
        penalties = cards & position.penalty_mask
        table.penalty_cards[relative_seat] = CARD_COUNT_SCALE * popcount(penalties)
        table.has_penalty[relative_seat] = ONE * (penalties != 0)
        table.has_queen[relative_seat] = ONE * (cards & QUEEN_OF_SPADES_MASK != 0)
        table.has_jack[relative_seat] = -POINT_SCALE * count_jack_points(position, cards)
        table.no_tricks[relative_seat] = ONE * (cards == 0 and position.no_tricks_bonus != 0)
        table.every_trick[relative_seat] = ONE * (cards == collected and position.has_sun_rule)
        table.can_shoot[relative_seat] = ONE * can_shoot(position, other)
        table.moon_possible |= table.can_shoot[relative_seat]
    if position.trick_size:
        table.winning[get_relative_seat(position, seat, position.winning_seat)] = ONE
    if position.pending_pass_total == 0:
        for offset in range(1, position.player_count - position.trick_size):
            later_seat = get_seat_at_offset(position, seat, offset)
            table.yet_to_play[get_relative_seat(position, seat, later_seat)] = ONE
    elif not position.opening_card_bit:
        leader = get_seat_at_offset(position, position.dealer, 1)
        table.opens[get_relative_seat(position, seat, leader)] = ONE


@subroutine
def _encode_progress(position: Position, seat: Seat, table: TableCriticInputs) -> None:
    tricks_left = position.hand_size - position.play_count // position.player_count
    table.direction[position.direction] = ONE
    table.to_pass[position.pending_pass_counts[seat]] = ONE
    if tricks_left:
        table.tricks_left[tricks_left - 1] = ONE
    table.progress = RANK_SCALE * tricks_left
    table.trick_index[position.trick_size] = ONE * (position.pending_pass_total == 0)
    table.last_to_play = ONE * is_last_to_play(position)
    trick_points = count_penalty_points(position, position.trick_mask & ~QUEEN_OF_SPADES_MASK)
    table.trick_points = encode_points(position, 2 * trick_points)
    table.trick_has_penalty = ONE * (position.trick_mask & position.penalty_mask != 0)
    table.trick_has_queen = 2 * ONE * (position.trick_mask & QUEEN_OF_SPADES_MASK != 0)
    table.trick_has_jack = -POINT_SCALE * count_jack_points(position, position.trick_mask)
    table.queen_held = ONE * (position.hand_masks[seat] & QUEEN_OF_SPADES_MASK != 0)
    table.queen_unseen = ONE * (get_unseen_mask(position, seat) & QUEEN_OF_SPADES_MASK != 0)
    table.broken = ONE * position.hearts_broken
    table.first_trick_is_safe = ONE * is_safe_first_trick(position)


@subroutine
def _encode_rules(position: Position, table: TableCriticInputs) -> None:
    table.scoring[position.scoring_rule] = ONE
    if position.moon_rule < len(table.moon):  # All zeros stand for no moon rule.
        table.moon[position.moon_rule] = ONE
    table.jack = encode_points(position, -position.jack_points)
    table.no_tricks_bonus = encode_points(position, -position.no_tricks_bonus)
    table.sun = ONE * position.has_sun_rule
    table.partners = ONE * position.has_partners
    table.pass_size = CARD_COUNT_SCALE * position.pass_size
    table.queen_breaks = ONE * (position.breaking_mask & QUEEN_OF_SPADES_MASK != 0)
    table.any_heart_breaks = ONE // 4 * (position.heart_trick_breaking_mask != 0)
    is_queen_lead_forced = position.alternative_lead_mask & QUEEN_OF_SPADES_MASK != 0
    table.forced_queen_lead = ONE // 2 * is_queen_lead_forced
    table.any_club_opens = ONE * (position.opening_mask == CLUBS_MASK)
    table.fixed_deals = ONE * (position.deal_limit != 0)
    table.resets = ONE * (position.reset_total != NO_RESET)
    table.play_on = ONE // 4 * position.continues_after_tie


@subroutine
def encode_public_features(
    position: Position, seat: Seat, plays_to_win: bool, suits: RecordArray, table: TableCriticInputs
) -> None:
    """Write what the acting `seat` may know into `suits` and `table`, which must be zero."""
    _encode_slots(position, seat, suits)
    for index in range(SUIT_COUNT):
        _encode_suit(position, seat, index, suits[index])
    _encode_history(position, seat, suits)
    _encode_seats(position, seat, table)
    _encode_progress(position, seat, table)
    _encode_rules(position, table)
    if plays_to_win:
        table.plays_to_win = ONE
        _encode_standings(position, seat, table.standings)


@subroutine
def encode_critic_features(
    position: Position,
    seat: Seat,
    player_types: Int8Array,
    suits: RecordArray,
    table: TableCriticInputs,
) -> None:
    """Add the inputs that only the critic reads: every hand, and `player_types`."""
    _encode_standings(position, seat, table.all_standings)
    for other in range(position.player_count):
        relative_seat = get_relative_seat(position, seat, other)
        table.player_type[relative_seat, player_types[other]] = ONE
        if position.pending_pass_total:
            table.has_passed[relative_seat] = ONE * (position.pending_pass_counts[other] == 0)
        received = position.received_masks[other]
        cards = (position.hand_masks[other] | received) & get_unplayed_mask(position)
        while cards:
            card = lsb(cards)
            cards &= cards - 1
            suit: SuitCriticInputs = suits[card // SUIT_SIZE]
            suit.was_passed[get_slot(position, card)] = ONE * (received >> card & 1)
            if relative_seat:
                suit.holder[relative_seat - 1, get_slot(position, card)] = ONE
