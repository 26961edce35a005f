"""The compiled loops of `random_playouts` and `bot_playouts`."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from hearts.game.kernel import play, sampling
from hearts.game.kernel.aliases import Float64Array, Int64Array, PositionArray, RngKey, Seat
from hearts.game.kernel.bitmask import lsb, popcount
from hearts.game.kernel.jit import compiled, inlined, subroutine
from hearts.game.kernel.position import Position
from hearts.game.kernel.rng import get_random_bits, sample_card
from hearts.game.kernel.sampling import SamplingTable
from hearts.game.kernel.scoring import score_deal
from hearts.sim.compiled_bots import run_compiled_bots

type ScoreArray = NDArray[np.int16]
# The view's seat, its sampling table, the pass weights, and the cards of its first move.
type ViewSetup = tuple[Seat, SamplingTable, Float64Array, Int64Array]

# Playouts run in lockstep, so that the processor overlaps one's arithmetic with the next's.
LANE_COUNT = 32

_LCG_MULTIPLIER = 6364136223846793005  # Knuth's MMIX generator
_LCG_INCREMENT = 1442695040888963407
_FIRST_TRICK, _LEAD, _FOLLOW = range(3)


@intrinsic  # type: ignore[untyped-decorator]
def _assume(_context: Any, condition: Any) -> Any:
    """Tell LLVM that `condition` is true, so that it drops the code for the other case."""

    def generate_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        builder.assume(arguments[0])
        return context.get_dummy_value()

    return types.none(types.boolean), generate_code


@inlined
def _create_rng_state(rng_key: RngKey, playout_index: int) -> int:
    counter = 2 * playout_index
    return get_random_bits(rng_key, counter) << 32 | get_random_bits(rng_key, counter + 1)


@inlined
def _get_next_bits(rng_states: Int64Array, lane: int) -> int:
    """Return the top 32 bits of a congruential generator: half the work of `get_random_bits`."""
    rng_states[lane] = state = rng_states[lane] * _LCG_MULTIPLIER + _LCG_INCREMENT
    return int(state >> 32 & 0xFFFFFFFF)


@inlined
def _play_one_card(lanes: PositionArray, rng_states: Int64Array, stage: int) -> None:
    """Play a random card in each lane. `stage` is a constant, so each call is specialised."""
    for lane in range(len(lanes)):
        position: Position = lanes[lane]
        random_bits = _get_next_bits(rng_states, lane)
        if stage != _FIRST_TRICK:
            _assume(position.play_count >= position.player_count)
            _assume(position.play_count != 0)
            _assume((position.trick_size == 0) == (stage == _LEAD))
        play.apply_card(position, sample_card(play.get_legal_mask(position), random_bits))


@subroutine
def _play_randomly(lanes: PositionArray, rng_states: Int64Array) -> None:
    """Play out `lanes`, which must all have the same number of moves left."""
    first: Position = lanes[0]
    for seat in range(first.player_count):
        for _ in range(first.pending_pass_counts[seat]):
            for lane in range(len(lanes)):
                position = lanes[lane]
                card = sample_card(position.hand_masks[seat], _get_next_bits(rng_states, lane))
                play.pass_card(position, seat, card)
    while popcount(first.pack_mask & ~first.played_mask) > first.player_count:
        if first.play_count < first.player_count:
            _play_one_card(lanes, rng_states, _FIRST_TRICK)
        elif first.trick_size == 0:
            _play_one_card(lanes, rng_states, _LEAD)
        else:
            _play_one_card(lanes, rng_states, _FOLLOW)
    for _ in range(popcount(first.pack_mask & ~first.played_mask)):  # Each seat has one card left.
        for lane in range(len(lanes)):
            position = lanes[lane]
            play.apply_card(position, lsb(position.hand_masks[position.turn]))


@compiled
def run_playouts(
    positions: PositionArray,
    view_setup: ViewSetup | None,
    controllers: Int64Array | None,
    rng_key: RngKey,
    first_index: int,
    lanes: PositionArray,
    rng_states: Int64Array,
    scores: ScoreArray,
) -> None:
    """Fill `scores` with the playouts of `positions[0]` from number `first_index` on.

    `view_setup` is None for a deal, and `controllers` is None for random play. `lanes` and
    `rng_states` are buffers of LANE_COUNT elements.
    """
    for start in range(0, len(scores), LANE_COUNT):
        lane_count = min(LANE_COUNT, len(scores) - start)
        for lane in range(lane_count):
            lanes[lane] = positions[0]
            rng_states[lane] = _create_rng_state(rng_key, first_index + start + lane)
            if view_setup is not None:
                _start_from_view(lanes[lane], view_setup, rng_states[lane])
            if controllers is not None:
                run_compiled_bots(lanes[lane], controllers, rng_states[lane] >> 1)
        if controllers is None:
            _play_randomly(lanes[:lane_count], rng_states)
        for lane in range(lane_count):
            position = lanes[lane]
            score_deal(position)
            for seat in range(position.player_count):
                scores[start + lane, seat] = position.scores[seat]


@subroutine
def _start_from_view(position: Position, view_setup: ViewSetup, rng_key: RngKey) -> None:
    seat, table, pass_weights, first_cards = view_setup
    sampling.deal_hidden_hands(position, table, rng_key)
    if position.pending_pass_total:
        sampling.commit_hidden_passes(position, seat, pass_weights, rng_key)
    for index in range(len(first_cards)):
        play.apply_action(position, seat, first_cards[index])
