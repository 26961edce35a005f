"""The rules of passing and play. No function here validates its arguments: `Deal` does."""

from numba import uint8  # An unsigned index skips Numba's wraparound check.

from hearts.game.cards import ALL_CARDS_MASK, HEARTS_MASK
from hearts.game.kernel.aliases import CardIndex, CardMask, Seat, UInt32Array
from hearts.game.kernel.bitmask import filter_or_keep, get_suit_mask
from hearts.game.kernel.jit import inlined, subroutine
from hearts.game.kernel.position import ACROSS, HOLD, LEFT, NO_SEAT, RIGHT, Position
from hearts.game.kernel.rng import sample_card

# The results of `get_illegal_reason`.
LEGAL, NOT_HELD, OPENING_LEAD, FOLLOW_SUIT, FIRST_TRICK, HEARTS_UNBROKEN = range(6)


@inlined
def get_seat_at_offset(position: Position, seat: Seat, offset: int) -> Seat:
    """Return the seat `offset` seats to the left of `seat`, for 0 <= offset <= player_count."""
    seat += offset
    return seat - position.player_count if seat >= position.player_count else seat


@inlined
def is_over(position: Position) -> bool:
    """Return whether every card has been played."""
    return position.played_mask == position.pack_mask


@subroutine
def deal_cards(position: Position, random_bits: UInt32Array) -> None:
    """Deal the pack into empty hands, given 32 `random_bits` for each card."""
    undealt = position.pack_mask
    for seat in range(position.player_count):
        for index in range(seat * position.hand_size, (seat + 1) * position.hand_size):
            bit = 1 << sample_card(undealt, int(random_bits[index]))
            position.hand_masks[seat] |= bit
            undealt ^= bit


@subroutine
def begin_deal(position: Position, direction: int, dealer: Seat) -> None:
    """Start the pass in `direction`, or the play if it is HOLD. The hands must be dealt."""
    position.direction = direction
    position.dealer = dealer
    if direction == HOLD:
        begin_play(position, get_first_leader(position))
        return
    position.pending_pass_total = position.player_count * position.pass_size
    for seat in range(position.player_count):
        position.pending_pass_counts[seat] = position.pass_size


@inlined
def get_recipient(position: Position, seat: Seat, pass_index: int) -> Seat:
    """Return the seat that receives card number `pass_index` of the pass by `seat`."""
    if position.direction == LEFT:
        return get_seat_at_offset(position, seat, 1)
    if position.direction == RIGHT:
        return get_seat_at_offset(position, seat, position.player_count - 1)
    offset = position.player_count // 2 if position.direction == ACROSS else pass_index + 1
    return get_seat_at_offset(position, seat, offset)


@inlined
def pass_card(position: Position, seat: Seat, card: CardIndex) -> None:
    """Pass one card from `seat`. The table's last card delivers every pass and starts the play."""
    pass_index = position.pass_size - position.pending_pass_counts[seat]
    position.hand_masks[seat] &= ~(1 << card)
    position.passed_masks[seat] |= 1 << card
    position.received_masks[get_recipient(position, seat, pass_index)] |= 1 << card
    position.pending_pass_counts[seat] -= 1
    position.pending_pass_total -= 1
    if position.pending_pass_total == 0:
        for recipient in range(position.player_count):
            position.hand_masks[recipient] |= position.received_masks[recipient]
        begin_play(position, get_first_leader(position))


@inlined
def get_first_leader(position: Position) -> Seat:
    """Return the seat that leads the first trick."""
    for seat in range(position.player_count):
        if position.hand_masks[seat] & position.opening_card_bit:
            return seat
    return get_seat_at_offset(position, position.dealer, 1)


@inlined
def begin_play(position: Position, leader: Seat) -> None:
    """Give `leader` the turn, which shows that no other seat holds the opening card."""
    position.turn = leader
    for seat in range(position.player_count):
        position.missing_masks[seat] = 0 if seat == leader else position.opening_card_bit


@inlined
def _get_suit_filter(position: Position) -> CardMask:
    if position.trick_size:
        return position.led_suit_mask
    return ALL_CARDS_MASK if position.play_count else position.opening_mask


@inlined
def _get_first_trick_filter(position: Position) -> CardMask:
    is_first_trick = position.play_count < position.player_count
    return position.first_trick_mask if is_first_trick else ALL_CARDS_MASK


@inlined
def _is_heart_lead_barred(position: Position) -> bool:
    return position.trick_size == 0 and not position.hearts_broken


@inlined
def get_legal_mask(position: Position) -> CardMask:
    """Return the cards that the seat on turn may play.

    They are its hand filtered by the suit, first-trick and hearts-broken masks, in that order.
    A filter is skipped if its result would be empty.
    """
    cards = filter_or_keep(position.hand_masks[uint8(position.turn)], _get_suit_filter(position))
    cards = filter_or_keep(cards, _get_first_trick_filter(position))
    if position.trick_size:
        return cards
    is_barred = _is_heart_lead_barred(position) & (cards & position.alternative_lead_mask != 0)
    return cards & ~(HEARTS_MASK * is_barred)


@subroutine
def get_illegal_reason(position: Position, card: CardIndex) -> int:
    """Return the constant for the first filter that removes `card`, or LEGAL."""
    bit = 1 << card
    hand = position.hand_masks[position.turn]
    suit_cards = filter_or_keep(hand, _get_suit_filter(position))
    if not hand & bit:
        return NOT_HELD
    if not suit_cards & bit:
        return FOLLOW_SUIT if position.trick_size else OPENING_LEAD
    if not filter_or_keep(suit_cards, _get_first_trick_filter(position)) & bit:
        return FIRST_TRICK
    return LEGAL if get_legal_mask(position) & bit else HEARTS_UNBROKEN


@inlined
def infer_missing_cards(position: Position, card: CardIndex) -> CardMask:
    """Return the cards that the seat on turn cannot hold, given that `card` is legal for it."""
    bit = 1 << card
    required = _get_suit_filter(position)
    missing = 0
    if not bit & required:
        missing = required
        required = ALL_CARDS_MASK
    if not bit & _get_first_trick_filter(position):
        missing |= required & _get_first_trick_filter(position)
    if bit & HEARTS_MASK and _is_heart_lead_barred(position):
        missing |= position.alternative_lead_mask
    return missing


@inlined
def apply_card(position: Position, card: CardIndex) -> None:
    """Play the legal `card`, updating only the fields that legality and scoring need."""
    bit = 1 << card
    seat = position.turn
    if position.trick_size == 0:
        position.led_suit_mask = get_suit_mask(card)
    # Which card wins is unpredictable, so these lines are written to compile without a branch.
    following_bit = bit & position.led_suit_mask
    is_winning = following_bit > position.winning_card_bit
    position.winning_card_bit = max(following_bit, position.winning_card_bit)
    position.winning_seat += (seat - position.winning_seat) * is_winning
    is_heart_trick = position.led_suit_mask == HEARTS_MASK
    breaking = position.heart_trick_breaking_mask if is_heart_trick else position.breaking_mask
    position.hearts_broken |= bit & breaking != 0
    position.hand_masks[uint8(seat)] &= ~bit
    position.played_mask |= bit
    position.trick_mask |= bit
    position.play_count += 1
    position.trick_size += 1
    if position.trick_size < position.player_count:
        position.turn = get_seat_at_offset(position, seat, 1)
        return
    position.taken_masks[position.winning_seat] |= position.trick_mask
    position.turn = NO_SEAT if is_over(position) else position.winning_seat
    position.trick_mask = position.led_suit_mask = position.winning_card_bit = 0
    position.trick_size = 0


@subroutine
def play_card(position: Position, card: CardIndex) -> None:
    """Play the legal `card`, and record it in the history and in `missing_masks`."""
    position.played_cards[position.play_count] = card
    position.played_seats[position.play_count] = position.turn
    position.missing_masks[position.turn] |= infer_missing_cards(position, card)
    apply_card(position, card)


@inlined
def get_acting_seat(position: Position) -> Seat:
    """Return the seat on turn or, during the pass, the first seat with a card yet to pass."""
    if position.pending_pass_total == 0:
        return position.turn
    for seat in range(position.player_count):
        if position.pending_pass_counts[seat]:
            return seat
    return NO_SEAT


@inlined
def get_action_mask(position: Position, seat: Seat) -> CardMask:
    """Return the cards that the acting `seat` may pass or play next."""
    if position.pending_pass_total:
        return int(position.hand_masks[seat])
    return get_legal_mask(position)


@subroutine
def apply_action(position: Position, seat: Seat, card: CardIndex) -> None:
    """Pass or play `card` for the acting `seat`, according to the phase."""
    if position.pending_pass_total:
        pass_card(position, seat, card)
    else:
        play_card(position, card)


@subroutine
def observe_position(position: Position, seat: Seat, observed: Position) -> None:
    """Fill the empty `observed` with what `seat` may know. NO_SEAT is a spectator."""
    observed.deal_index = position.deal_index
    observed.dealer = position.dealer
    observed.direction = position.direction
    observed.pending_pass_total = position.pending_pass_total
    if position.pending_pass_total == 0:
        begin_play(observed, position.played_seats[0] if position.play_count else position.turn)
    for index in range(position.play_count):
        play_card(observed, int(position.played_cards[index]))
    known_passes = 0
    if seat != NO_SEAT:
        observed.hand_masks[seat] = position.hand_masks[seat]
        known_passes = position.passed_masks[seat]
        if position.pending_pass_total == 0:
            known_passes |= position.received_masks[seat]
    for other in range(position.player_count):
        observed.totals[other] = position.totals[other]
        observed.pending_pass_counts[other] = position.pending_pass_counts[other]
        observed.passed_masks[other] = position.passed_masks[other] & known_passes
        observed.received_masks[other] = position.received_masks[other] & known_passes
