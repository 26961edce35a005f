"""The compiled functions that `Deal` and `View` call, each position as a `RecordBuffer`.

A *status* is `turn << PACK_SIZE | legal_mask`: Python needs both after every move.
"""

from typing import Annotated, Any

from numba import from_dtype, int64, types
from numba.extending import intrinsic

from hearts.game.cards import PACK_SIZE
from hearts.game.kernel import play, scoring
from hearts.game.kernel.aliases import CardIndex, CardMask, Seat, SeatMask, UInt32Array
from hearts.game.kernel.bitmask import get_suit_mask, lsb, msb, popcount
from hearts.game.kernel.jit import build_record_dtype, entry_point, inlined
from hearts.game.kernel.position import NO_SEAT, POSITION_DTYPE, Position


class ShuffleBits:
    """32 random bits for each card of the pack."""

    values: Annotated[UInt32Array, ("u4", PACK_SIZE)]


SHUFFLE_BITS_DTYPE = build_record_dtype(ShuffleBits)
_POSITION_TYPE = from_dtype(POSITION_DTYPE)
ILLEGAL_STATUS = -1  # returned for an illegal move, which changes nothing
CARD_BIT_COUNT = 6
_CARD_FIELD_MASK = (1 << CARD_BIT_COUNT) - 1


@intrinsic  # type: ignore[untyped-decorator]
def _cast_to_position(_context: Any, buffer_type: Any) -> Any:
    """Reinterpret a `bytearray` as the position that it holds."""

    def generate_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(buffer_type)(context, builder, arguments[0]).data
        return builder.bitcast(data, context.get_value_type(_POSITION_TYPE))

    return _POSITION_TYPE(buffer_type), generate_code


@inlined
def _pack_status(position: Position) -> int:
    legal_mask = 0 if position.turn == NO_SEAT else play.get_legal_mask(position)
    return position.turn << PACK_SIZE | legal_mask


@entry_point(_POSITION_TYPE)
def get_status(position: Position) -> int:
    return _pack_status(position)


@entry_point(_POSITION_TYPE, from_dtype(SHUFFLE_BITS_DTYPE))
def deal_cards(position: Position, shuffle_bits: ShuffleBits) -> None:
    play.deal_cards(position, shuffle_bits.values)


@entry_point(_POSITION_TYPE, int64, int64)
def begin_deal(position: Position, direction: int, dealer: Seat) -> int:
    play.begin_deal(position, direction, dealer)
    return _pack_status(position)


@entry_point(_POSITION_TYPE, int64, int64)
def pass_cards(position: Position, seat: Seat, packed_cards: int) -> int:
    """Pass for `seat`. Return the new status, or ILLEGAL_STATUS.

    `packed_cards` is a sentinel 1 above the cards, CARD_BIT_COUNT bits each, the first lowest.
    """
    cards = card_count = 0
    while packed_cards >> card_count * CARD_BIT_COUNT > 1:
        cards |= 1 << (packed_cards >> card_count * CARD_BIT_COUNT & _CARD_FIELD_MASK)
        card_count += 1
    held_count = popcount(cards & position.hand_masks[seat])
    if not 0 < card_count == position.pending_pass_counts[seat] == held_count:
        return ILLEGAL_STATUS
    for index in range(card_count):
        play.pass_card(position, seat, packed_cards >> index * CARD_BIT_COUNT & _CARD_FIELD_MASK)
    return _pack_status(position)


@entry_point(types.ByteArray(types.uint8, 1, "C"), int64)
def play_card(data: bytearray, card: CardIndex) -> int:
    """Play `card` for the seat on turn. Return the new status, or ILLEGAL_STATUS.

    This is the most frequent call, so it takes `RecordBuffer.data` itself, which is faster.
    """
    position: Position = _cast_to_position(data)
    if position.turn == NO_SEAT or not play.get_legal_mask(position) >> card & 1:
        return ILLEGAL_STATUS
    play.play_card(position, card)
    return _pack_status(position)


@entry_point(_POSITION_TYPE, int64)
def get_hand_mask(position: Position, seat: Seat) -> CardMask:
    return int(position.hand_masks[seat])


@entry_point(_POSITION_TYPE)
def get_waiting_seat_mask(position: Position) -> SeatMask:
    seats = 0
    for seat in range(position.player_count):
        seats |= (position.pending_pass_counts[seat] > 0) << seat
    return seats


@entry_point(_POSITION_TYPE, int64, int64)
def get_recipient(position: Position, seat: Seat, pass_index: int) -> Seat:
    return play.get_recipient(position, seat, pass_index)


@entry_point(_POSITION_TYPE, int64)
def get_illegal_reason(position: Position, card: CardIndex) -> int:
    return play.get_illegal_reason(position, card)


@entry_point(_POSITION_TYPE, int64, _POSITION_TYPE)
def observe_position(position: Position, seat: Seat, observed: Position) -> int:
    play.observe_position(position, seat, observed)
    return _pack_status(observed)


@entry_point(_POSITION_TYPE, int64)
def count_card_points(position: Position, cards: CardMask) -> int:
    return scoring.count_card_points(position, cards)


@entry_point(_POSITION_TYPE, int64)
def get_team_cards(position: Position, seat: Seat) -> CardMask:
    return scoring.get_team_cards(position, seat)


@entry_point(_POSITION_TYPE, int64)
def can_shoot(position: Position, seat: Seat) -> bool:
    return scoring.can_shoot(position, seat)


@entry_point(_POSITION_TYPE)
def get_shooter_mask(position: Position) -> SeatMask:
    return scoring.get_shooter_mask(position)


@entry_point(_POSITION_TYPE)
def is_sun(position: Position) -> bool:
    return scoring.is_sun(position)


@entry_point(_POSITION_TYPE)
def finalize_deal(position: Position) -> SeatMask:
    return scoring.finalize_deal(position)


@inlined
def _leader_wins_remaining_tricks(position: Position) -> bool:
    hand = position.hand_masks[position.turn]
    if position.trick_size or not hand:
        return False
    unseen = position.pack_mask & ~position.played_mask & ~hand
    while hand and lsb(hand) > msb(unseen & get_suit_mask(lsb(hand))):
        hand &= ~get_suit_mask(lsb(hand))
    return bool(hand == 0)


@entry_point(_POSITION_TYPE)
def is_decided(position: Position) -> bool:
    """Return whether every line of play from `position` gives the same scores."""
    if position.turn == NO_SEAT:
        return False
    is_last_trick = popcount(position.pack_mask & ~position.played_mask) <= position.player_count
    if is_last_trick or scoring.is_score_fixed(position):
        return True
    return _leader_wins_remaining_tricks(position)
