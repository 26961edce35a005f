"""The record that the kernel works on: the rules as masks and numbers, and one deal's state."""

from functools import lru_cache
from struct import Struct
from typing import Annotated, cast, get_args

import numpy as np

from hearts.game.cards import (
    ACE_OF_SPADES_MASK,
    ALL_CARDS_MASK,
    CLUBS_MASK,
    HEARTS_MASK,
    KING_OF_SPADES_MASK,
    PACK_SIZE,
    QUEEN_OF_SPADES_MASK,
)
from hearts.game.kernel.aliases import (
    CardMask,
    Int8Array,
    Int32Array,
    Int64Array,
    PositionArray,
    Seat,
)
from hearts.game.kernel.jit import RecordBuffer, build_record_dtype, get_field_offset
from hearts.game.rules import DIRECTIONS, Moon, Rules, Scoring, check_rules

MAX_SEAT_COUNT = 6
NO_SEAT = -1
NO_RESET = -1
LEFT, RIGHT, ACROSS, HOLD, SCATTER = range(len(DIRECTIONS))
MOON_ADD, MOON_SUBTRACT, MOON_AUTO, MOON_NONE = range(len(get_args(Moon)))
STANDARD_SCORING, SPOT_SCORING, BLACK_MARIA_SCORING = range(len(get_args(Scoring)))

MaskField = Annotated[CardMask, "i8"]
SeatField = Annotated[Seat, "i2"]
IntField = Annotated[int, "i2"]
BoolField = Annotated[bool, "?"]
MaskPerSeat = Annotated[Int64Array, ("i8", MAX_SEAT_COUNT)]
IntPerSeat = Annotated[Int32Array, ("i4", MAX_SEAT_COUNT)]
BytePerPlay = Annotated[Int8Array, ("i1", PACK_SIZE)]


class Position:
    """The fields of a `POSITION_DTYPE` record. `create_empty_position` initialises one."""

    # The rules that are sets of cards.
    pack_mask: MaskField
    penalty_mask: MaskField
    opening_mask: MaskField  # may lead the first trick
    first_trick_mask: MaskField  # may be played to the first trick
    breaking_mask: MaskField  # break hearts on a trick led in another suit
    heart_trick_breaking_mask: MaskField  # break hearts on a trick led in hearts
    alternative_lead_mask: MaskField  # holding one bars a heart lead until hearts are broken
    opening_card_bit: MaskField  # its holder leads first; 0 if the dealer's left leads

    # The cards.
    hand_masks: MaskPerSeat
    taken_masks: MaskPerSeat
    passed_masks: MaskPerSeat
    received_masks: MaskPerSeat
    missing_masks: MaskPerSeat  # cards that a seat's plays prove it does not hold
    played_mask: MaskField  # includes the current trick
    trick_mask: MaskField
    led_suit_mask: MaskField  # 0 between tricks
    winning_card_bit: MaskField  # 0 between tricks

    # The game that the deal belongs to, and the result that `scoring.finalize_deal` writes.
    totals: IntPerSeat
    scores: IntPerSeat
    totals_after: IntPerSeat
    pending_pass_counts: IntPerSeat  # cards that each seat has yet to pass
    deal_index: Annotated[int, "i4"]
    dealer: SeatField
    direction: IntField

    # The remaining rules.
    player_count: IntField
    hand_size: IntField
    pass_size: IntField
    target: IntField
    deal_limit: IntField  # 0 if `target` ends the game
    reset_total: IntField  # or NO_RESET
    scoring_rule: IntField
    jack_points: IntField
    no_tricks_bonus: IntField
    moon_rule: IntField
    has_sun_rule: BoolField
    has_partners: BoolField
    continues_after_tie: BoolField

    # The play.
    hearts_broken: BoolField
    pending_pass_total: IntField  # the sum of `pending_pass_counts`
    turn: SeatField  # NO_SEAT during the pass and after the last card
    winning_seat: SeatField  # played `winning_card_bit`, or took the last trick
    trick_size: IntField
    play_count: IntField
    played_cards: BytePerPlay  # in the order played
    played_seats: BytePerPlay  # the seat that played each card


POSITION_DTYPE = build_record_dtype(Position)


def get_position_record(buffer: RecordBuffer) -> Position:
    """Return the position in `buffer`. The two share memory."""
    return cast(Position, np.frombuffer(buffer.data, POSITION_DTYPE)[0])


def tile_positions(positions: PositionArray, repeat_count: int) -> PositionArray:
    """Return `np.tile(positions, repeat_count)`, without NumPy's slow field-by-field copy."""
    return np.frombuffer(bytearray(positions.tobytes()) * repeat_count, positions.dtype)


_unpack_seat_values = Struct(f"={MAX_SEAT_COUNT}i").unpack_from
_FIELD_OFFSETS = {
    name: get_field_offset(POSITION_DTYPE, name) for name in POSITION_DTYPE.names or ()
}


def read_seat_values(buffer: RecordBuffer, field: str) -> tuple[int, ...]:
    """Return the `IntPerSeat` field named `field`, ten times faster than `get_position_record`."""
    return _unpack_seat_values(buffer.data, _FIELD_OFFSETS[field])


@lru_cache(maxsize=1024)
def create_empty_position(rules: Rules) -> bytes:
    """Return the bytes of a position that holds `rules` and no cards.

    Raises `InvalidRules` if `rules` is not a `Rules` instance.
    """
    check_rules(rules)
    buffer = RecordBuffer(bytes(POSITION_DTYPE.itemsize))
    position = get_position_record(buffer)
    position.player_count = rules.players
    position.hand_size = rules.hand_size
    position.pass_size = rules.pass_size
    position.pack_mask = rules.pack.mask
    position.turn = NO_SEAT
    _set_play_rules(position, rules)
    _set_scoring_rules(position, rules)
    return bytes(buffer.data)


def _set_play_rules(position: Position, rules: Rules) -> None:
    position.penalty_mask = HEARTS_MASK | QUEEN_OF_SPADES_MASK
    if rules.scoring == "black_maria":
        position.penalty_mask |= KING_OF_SPADES_MASK | ACE_OF_SPADES_MASK
    lowest_club_bit = position.pack_mask & -position.pack_mask
    position.opening_card_bit, position.opening_mask = {
        "lowest_club": (lowest_club_bit, lowest_club_bit),
        "any_club": (lowest_club_bit, CLUBS_MASK),
        "left_of_dealer": (0, ALL_CARDS_MASK),
    }[rules.opening]
    position.first_trick_mask = ALL_CARDS_MASK
    if not rules.first_trick_points:
        position.first_trick_mask &= ~position.penalty_mask
    position.breaking_mask = HEARTS_MASK
    if rules.breaking == "heart_or_queen":
        position.breaking_mask |= QUEEN_OF_SPADES_MASK
    if rules.breaking != "discard":
        position.heart_trick_breaking_mask = position.breaking_mask
    position.hearts_broken = rules.breaking == "free"
    position.alternative_lead_mask = ALL_CARDS_MASK & ~HEARTS_MASK
    if not rules.forced_queen_lead:
        position.alternative_lead_mask &= ~QUEEN_OF_SPADES_MASK


def _set_scoring_rules(position: Position, rules: Rules) -> None:
    position.target = rules.target
    position.deal_limit = rules.deals or 0
    position.continues_after_tie = rules.ties == "play_on"
    reset_total = rules.exact_target_reset
    position.reset_total = NO_RESET if reset_total is None else reset_total
    position.scoring_rule = get_args(Scoring).index(rules.scoring)
    position.moon_rule = get_args(Moon).index(rules.moon)
    position.jack_points = rules.jack_of_diamonds
    position.no_tricks_bonus = rules.no_tricks_bonus
    position.has_sun_rule = rules.sun
    position.has_partners = rules.partners
