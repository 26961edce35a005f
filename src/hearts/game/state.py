"""Creates and reads the position record that `Deal`, `View` and scoring work on."""

from collections.abc import Callable, Sequence, Sized
from struct import Struct

from hearts.game.errors import InvalidRules, check_count
from hearts.game.kernel.jit import RecordBuffer, get_field_offset
from hearts.game.kernel.position import (
    MAX_SEAT_COUNT,
    POSITION_DTYPE,
    create_empty_position,
    get_position_record,
)
from hearts.game.rules import Rules, check_rules

MAX_INTEGER_VALUE = 1_000_000_000  # A position holds 32-bit integers.

SEATS_BY_MASK = [
    tuple(seat for seat in range(MAX_SEAT_COUNT) if seat_mask >> seat & 1)
    for seat_mask in range(1 << MAX_SEAT_COUNT)
]


def _create_reader(field: str) -> Callable[[RecordBuffer], int]:
    """Return a function that reads the integer `field`, ten times faster than a NumPy record."""
    unpack = Struct(POSITION_DTYPE[field].char).unpack_from
    offset = get_field_offset(POSITION_DTYPE, field)
    return lambda state: unpack(state.data, offset)[0]


read_dealer = _create_reader("dealer")
read_deal_index = _create_reader("deal_index")
read_hearts_broken = _create_reader("hearts_broken")
read_play_count = _create_reader("play_count")
_SEATS_OFFSET = get_field_offset(POSITION_DTYPE, "played_seats")
_CARDS_OFFSET = get_field_offset(POSITION_DTYPE, "played_cards")


def read_history(state: RecordBuffer, start: int, stop: int) -> tuple[bytearray, bytearray]:
    """Return the seats and the cards of the plays from index `start` up to `stop`."""
    seats = state.data[_SEATS_OFFSET + start : _SEATS_OFFSET + stop]
    return seats, state.data[_CARDS_OFFSET + start : _CARDS_OFFSET + stop]


def create_state(rules: Rules, totals: Sequence[int] | None, number: int) -> RecordBuffer:
    """Return a position without cards for the deal at index `number`, after `totals`.

    Raises `HeartsError`, naming the parameter, for an invalid argument.
    """
    if type(rules) is not Rules:
        check_rules(rules)
    state = RecordBuffer(create_empty_position(rules))
    if number != 0:
        get_position_record(state).deal_index = check_count("number", number, 0, MAX_INTEGER_VALUE)
    if totals is not None:
        if not isinstance(totals, Sized) or len(totals) != rules.players:
            raise InvalidRules(f"{rules.players} players need {rules.players} totals.")
        get_position_record(state).totals[: rules.players] = [
            check_count("A total", total, -MAX_INTEGER_VALUE, MAX_INTEGER_VALUE) for total in totals
        ]
    return state
