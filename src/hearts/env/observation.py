"""What an agent observes: zeros and ones, laid out here alone. A change needs a new `VERSION`."""

from itertools import accumulate

import numpy as np

from hearts.game.cards import PACK_SIZE, Cards, CardsLike, parse_cards
from hearts.game.errors import HeartsError, IllegalMove, check_type
from hearts.game.kernel.aliases import CardMask, Int8Array, Int64Array, PositionArray, Seat
from hearts.game.kernel.bitmask import lsb
from hearts.game.kernel.jit import compiled, inlined, subroutine
from hearts.game.kernel.play import get_legal_mask, get_seat_at_offset, pass_card
from hearts.game.kernel.position import NO_SEAT, Position
from hearts.game.rules import CHOICES, DIRECTIONS, STANDARD, Rules, check_rules
from hearts.game.view import View

VERSION = 1

# The size of each part: a fixed count, and a count for each seat. Seats count from the observer.
PART_SIZES = {
    "hand": (PACK_SIZE, 0),
    "received": (PACK_SIZE, 0),
    "passed_to": (0, PACK_SIZE),
    "played": (0, PACK_SIZE),
    "trick": (0, PACK_SIZE),
    "taken": (0, PACK_SIZE),
    "lacks": (0, PACK_SIZE),
    "leader": (0, 1),
    "dealer": (0, 1),
    "direction": (len(DIRECTIONS), 0),
    "to_pass": (max(CHOICES["pass_size"]), 0),
    "hearts_broken": (1, 0),
}
(
    HAND, RECEIVED, PASSED_TO, PLAYED, TRICK, TAKEN, LACKS,
    LEADER, DEALER, DIRECTION, TO_PASS, HEARTS_BROKEN,
) = range(len(PART_SIZES))  # fmt: skip
# Row n has the start of each part for n players, and then the total size.
_PART_STARTS = np.array(
    [
        [0, *accumulate(fixed + per_seat * player_count for fixed, per_seat in PART_SIZES.values())]
        for player_count in range(max(CHOICES["players"]) + 1)
    ]
)
_NO_SELECTION = Cards()
_NO_CARDS = np.empty(0, np.int64)


def layout(rules: Rules = STANDARD) -> dict[str, slice]:
    """Return the slice of each part of an observation under `rules`."""
    check_rules(rules)
    starts = _PART_STARTS[rules.players].tolist()
    return {name: slice(starts[index], starts[index + 1]) for index, name in enumerate(PART_SIZES)}


def get_observation_size(rules: Rules) -> int:
    """Return the length of an observation under `rules`."""
    return int(_PART_STARTS[rules.players, -1])


def encode_observation(view: View, selected: CardsLike = _NO_SELECTION) -> Int8Array:
    """Return the environments' observation for `view`.

    A pass is one action for each card: `selected` are the cards already chosen for it.

    Raises `HeartsError` unless `view` is a seat's `View` and `selected` can start its pass.
    """
    return encode_view(view, selected)[0]


def encode_action_mask(view: View, selected: CardsLike = _NO_SELECTION) -> Int8Array:
    """Return 1 for each card that may be passed or played next. See `encode_observation`."""
    return encode_view(view, selected)[1]


def encode_view(view: View, selected: CardsLike = _NO_SELECTION) -> tuple[Int8Array, Int8Array]:
    """Return both the observation and the action mask. See `encode_observation`."""
    check_type("view", view, View)
    if view.seat is None:
        raise HeartsError("view must belong to a seat, not to a spectator.")
    card_indices = _NO_CARDS
    if selected is not _NO_SELECTION and (cards := parse_cards(selected)):
        pass_size = view.rules.pass_size if view.seat in view.waiting else 0
        if not len(cards) == (cards.mask & view.hand.mask).bit_count() < pass_size:
            raise IllegalMove(f"selected must be part of a pass from the hand, got {cards}.")
        card_indices = np.array(list(cards), np.int64)
    observation = np.empty(get_observation_size(view.rules), np.int8)
    mask = np.empty(PACK_SIZE, np.int8)
    _write_after_selection(view.to_position_array(), view.seat, card_indices, observation, mask)
    return observation, mask


@compiled
def _write_after_selection(
    positions: PositionArray,
    seat: Seat,
    selected: Int64Array,
    observation: Int8Array,
    mask: Int8Array,
) -> None:
    for index in range(len(selected)):
        pass_card(positions[0], seat, selected[index])
    write_observation(positions[0], seat, observation, mask)


@inlined
def _set_cards(entries: Int8Array, start: int, cards: CardMask) -> None:
    while cards:
        entries[start + lsb(cards)] = 1
        cards &= cards - 1


@inlined
def _get_offset(position: Position, seat: Seat, other: Seat) -> int:
    """Return how many seats to the left of `seat` the seat `other` is."""
    return get_seat_at_offset(position, other, position.player_count - seat)


@subroutine
def write_observation(
    position: Position, seat: Seat, observation: Int8Array, mask: Int8Array
) -> None:
    """Write the `observation` and action `mask` of `seat`, reading only what it may know."""
    for index in range(len(observation)):
        observation[index] = 0
    for card in range(PACK_SIZE):
        mask[card] = 0
    starts = _PART_STARTS[position.player_count]
    _set_cards(observation, starts[HAND], position.hand_masks[seat])
    if position.pending_pass_total == 0:
        _set_cards(observation, starts[RECEIVED], position.received_masks[seat])
    unplayed = position.pack_mask & ~position.played_mask
    for offset in range(position.player_count):
        other = get_seat_at_offset(position, seat, offset)
        row = offset * PACK_SIZE
        passed = position.passed_masks[seat] & position.received_masks[other]
        _set_cards(observation, starts[PASSED_TO] + row, passed)
        _set_cards(observation, starts[TAKEN] + row, position.taken_masks[other])
        _set_cards(observation, starts[LACKS] + row, position.missing_masks[other] & unplayed)
    trick_start = position.play_count - position.trick_size
    for index in range(position.play_count):
        row = _get_offset(position, seat, position.played_seats[index]) * PACK_SIZE
        observation[starts[PLAYED] + row + position.played_cards[index]] = 1
        observation[starts[TRICK] + row + position.played_cards[index]] = index >= trick_start
    if position.turn != NO_SEAT:
        leader_offset = position.player_count - position.trick_size
        leader = get_seat_at_offset(position, position.turn, leader_offset)
        observation[starts[LEADER] + _get_offset(position, seat, leader)] = 1
    observation[starts[DEALER] + _get_offset(position, seat, position.dealer)] = 1
    observation[starts[DIRECTION] + position.direction] = 1
    observation[starts[HEARTS_BROKEN]] = position.hearts_broken
    if position.pending_pass_counts[seat]:
        observation[starts[TO_PASS] + position.pending_pass_counts[seat] - 1] = 1
        _set_cards(mask, 0, position.hand_masks[seat])
    elif position.turn == seat:
        _set_cards(mask, 0, get_legal_mask(position))
