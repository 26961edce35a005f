"""The inputs and outputs of the networks. A change needs a new `SCHEMA_VERSION` and new weights.

Every input is an int8, in which `ONE` represents 1.0. A *relative seat* counts leftwards from the
acting seat, so that the seat on its right has one index for any player count. A *slot* is a card's
index among the unplayed cards of its suit, from the highest.
"""

from typing import Annotated, Any, get_type_hints

import numpy as np

from hearts.game.cards import SUIT_SIZE
from hearts.game.kernel.aliases import (
    Int8Array,
)
from hearts.game.kernel.position import MAX_SEAT_COUNT

SCHEMA_VERSION = 1
ONE = 32
INT8_MAX = 127
NORM_EPSILON = 1e-4
SUIT_COUNT = 4
RELATIVE_SEAT_COUNT = MAX_SEAT_COUNT
OTHER_SEAT_COUNT = RELATIVE_SEAT_COUNT - 1
ALIGNMENT = 16
MAX_HAND_SIZE = 17

# Player types. Only the critic has them as inputs.
PLAYER_FOR_POINTS, PLAYER_FOR_WIN, PLAYER_BEGINNER, PLAYER_CASUAL = range(4)

# The policy's outputs for each suit: a move logit for each slot, then a holder logit for each
# other seat and slot.
POLICY_OUTPUT_COUNT = SUIT_SIZE * (1 + OTHER_SEAT_COUNT)
# The critic's outputs: each relative seat's score, then its payoff, in VALUE_UNIT standard points.
VALUE_KIND_COUNT = 2
CRITIC_OUTPUT_COUNT = VALUE_KIND_COUNT * RELATIVE_SEAT_COUNT
SCORE, PAYOFF = range(VALUE_KIND_COUNT)
VALUE_UNIT = 10.0

ByteField = Annotated[int, "i1"]
PerSlot = Annotated[Int8Array, ("i1", SUIT_SIZE)]
PerOtherSeatSlot = Annotated[Int8Array, ("i1", (OTHER_SEAT_COUNT, SUIT_SIZE))]
PerSeat = Annotated[Int8Array, ("i1", RELATIVE_SEAT_COUNT)]
Standings = Annotated[Int8Array, ("i1", (RELATIVE_SEAT_COUNT, 6))]


class SuitInputs:
    """The public inputs of one suit."""

    held_slots: PerSlot
    unseen: PerSlot
    overtakes: PerSlot
    points: PerSlot
    passed_left: PerSlot  # a card sent across is marked both left and right
    passed_right: PerSlot
    received: PerSlot
    received_by_rank: PerSlot
    # Cards that a player would more likely have played, had they held them.
    skipped_high: PerOtherSeatSlot
    skipped_low: PerOtherSeatSlot
    void: PerSeat
    played: PerSeat
    led: PerSeat
    discarded: PerSeat
    first_rank: PerSeat
    last_rank: PerSeat
    suit_one_hot: Annotated[Int8Array, ("i1", SUIT_COUNT)]
    is_led: ByteField
    held_count: ByteField
    none_held: ByteField
    unseen_count: ByteField
    none_unseen: ByteField
    unseen_below_lowest: ByteField
    unseen_below_highest: ByteField
    unseen_above_lowest: ByteField
    unseen_above_highest: ByteField
    passed_count: ByteField


class SuitCriticInputs(SuitInputs):
    """`SuitInputs`, and the hidden cards."""

    holder: PerOtherSeatSlot
    was_passed: PerSlot


class TableInputs:
    """The public inputs that belong to no suit."""

    present: PerSeat
    points: PerSeat
    penalty_cards: PerSeat
    has_penalty: PerSeat
    has_queen: PerSeat
    has_jack: PerSeat
    no_tricks: PerSeat
    every_trick: PerSeat
    can_shoot: PerSeat
    winning: PerSeat
    yet_to_play: PerSeat
    opens: PerSeat
    standings: Standings
    plays_to_win: ByteField
    direction: Annotated[Int8Array, ("i1", 5)]
    to_pass: Annotated[Int8Array, ("i1", 5)]
    tricks_left: Annotated[Int8Array, ("i1", MAX_HAND_SIZE)]
    progress: ByteField
    trick_index: PerSeat
    last_to_play: ByteField
    trick_points: ByteField
    trick_has_penalty: ByteField
    trick_has_queen: ByteField
    trick_has_jack: ByteField
    queen_held: ByteField
    queen_unseen: ByteField
    moon_possible: ByteField
    broken: ByteField
    first_trick_is_safe: ByteField
    scoring: Annotated[Int8Array, ("i1", 3)]
    moon: Annotated[Int8Array, ("i1", 3)]
    jack: ByteField
    no_tricks_bonus: ByteField
    sun: ByteField
    partners: ByteField
    pass_size: ByteField
    queen_breaks: ByteField
    any_heart_breaks: ByteField
    forced_queen_lead: ByteField
    any_club_opens: ByteField
    fixed_deals: ByteField
    resets: ByteField
    play_on: ByteField


class TableCriticInputs(TableInputs):
    """`TableInputs`, and the player types."""

    all_standings: Standings
    player_type: Annotated[Int8Array, ("i1", (RELATIVE_SEAT_COUNT, 4))]
    has_passed: PerSeat


class CardInputs:
    """One choice of the acting seat. A decision has a row for each, followed by zero rows."""

    present: ByteField
    output_index: ByteField  # its index among the policy's 52 move logits
    heart: ByteField
    queen: ByteField
    points: ByteField
    received: ByteField
    outranks_queen: ByteField
    flushes_queen: ByteField
    guards_queen: ByteField
    passes: ByteField
    leads: ByteField
    overtakes: ByteField
    ducks: ByteField
    discards: ByteField
    rank: ByteField
    unseen_above: ByteField
    unseen_below: ByteField
    none_unseen_above: ByteField
    none_unseen_below: ByteField
    none_unseen: ByteField
    fraction_below: ByteField
    held_above: ByteField
    held_below: ByteField
    highest_held: ByteField
    lowest_held: ByteField
    # The hand that remains after this card.
    makes_void: ByteField
    unseen_below_lowest_kept: ByteField
    unseen_above_highest_kept: ByteField
    exits_kept: ByteField
    last_stopper: ByteField
    # Probabilities, from the cards that the seats yet to play may hold.
    wins_if_others_duck: ByteField
    unbeatable: ByteField
    expected_discards: ByteField
    queen_probability: ByteField
    takes_queen: ByteField
    takes_penalty: ByteField
    takes_points: ByteField
    # These increase with the points that a possible shooter has taken.
    own_moon: ByteField
    moon_threat: ByteField
    loses_stopper: ByteField
    stops_moon: ByteField


def _build_input_dtype(public_fields: type, all_fields: type) -> tuple[np.dtype[Any], int]:
    """Return a dtype with `public_fields` first, and their size. Both are padded to ALIGNMENT."""
    formats = {
        name: hint.__metadata__[0]
        for name, hint in get_type_hints(all_fields, include_extras=True).items()
    }

    def pad_fields(fields: list[tuple[str, Any]], padding_name: str) -> list[tuple[str, Any]]:
        padding_size = -np.dtype(fields).itemsize % ALIGNMENT
        return [*fields, (padding_name, ("i1", (padding_size,)))] if padding_size else fields

    public = pad_fields([(name, formats.pop(name)) for name in get_type_hints(public_fields)], "_")
    return np.dtype(pad_fields([*public, *formats.items()], "__")), np.dtype(public).itemsize


SUIT_DTYPE, SUIT_PUBLIC_SIZE = _build_input_dtype(SuitInputs, SuitCriticInputs)
TABLE_DTYPE, TABLE_PUBLIC_SIZE = _build_input_dtype(TableInputs, TableCriticInputs)
CARD_DTYPE, _ = _build_input_dtype(CardInputs, CardInputs)
