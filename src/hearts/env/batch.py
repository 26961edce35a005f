"""Many deals stepped at once, as NumPy arrays."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hearts.env.observation import get_observation_size, write_observation
from hearts.env.opponents import Opponents, OpponentSpecs
from hearts.game.cards import PACK_SIZE
from hearts.game.errors import IllegalMove, check_count
from hearts.game.kernel import play
from hearts.game.kernel.aliases import (
    Float32Array,
    Int8Array,
    Int64Array,
    PositionArray,
    RngKey,
    UInt32Array,
)
from hearts.game.kernel.jit import compiled, subroutine
from hearts.game.kernel.play import apply_action, get_acting_seat, get_action_mask
from hearts.game.kernel.position import NO_SEAT, POSITION_DTYPE, create_empty_position
from hearts.game.kernel.rng import get_random_bits
from hearts.game.kernel.scoring import score_deal
from hearts.game.rules import DIRECTIONS, STANDARD, Rules, check_rules
from hearts.game.seeds import Seed, derive_integer_seed
from hearts.sim.compiled_bots import PYTHON_BOT, run_compiled_bots

# An empty position, the pass cycle, and a buffer for one deal's random bits.
type _DealingArrays = tuple[PositionArray, Int64Array, UInt32Array]

MAX_TABLE_COUNT = 10_000_000
_DIRECTION_INDEX, _DEALER_INDEX, _RANDOM_VALUE_COUNT = range(PACK_SIZE, PACK_SIZE + 3)
_NO_ACTIONS = np.empty(0, np.int64)


class Batch(NamedTuple):
    """One row for each table. The next step overwrites these arrays: copy what you keep."""

    observations: Int8Array  # of the seat to act
    masks: Int8Array  # 1 for each card that it may pass or play
    seats: Int8Array
    rewards: Float32Array  # by seat: minus the score of a deal that has just ended
    done: NDArray[np.bool_]  # a deal has just ended, and the rest of the row is the next one's


class BatchEnv:
    """`tables` tables, each of which deals again as soon as a deal ends.

    The caller plays every seat or, with `opponents`, seat 0. `opponents` is one bot, as the arena
    takes it, or one for each other seat. Raises `HeartsError` for an invalid argument.
    """

    def __init__(
        self,
        tables: int,
        rules: Rules = STANDARD,
        seed: Seed | None = None,
        opponents: OpponentSpecs | None = None,
    ) -> None:
        check_count("tables", tables, maximum=MAX_TABLE_COUNT)
        check_rules(rules)
        self.rules = rules
        self._rng = np.random.default_rng(derive_integer_seed(seed))
        self._opponents = Opponents(opponents, rules)
        self._positions = np.zeros(tables, POSITION_DTYPE)
        self._rng_keys: Int64Array | None = None
        self._batch = Batch(
            np.zeros((tables, get_observation_size(rules)), np.int8),
            np.zeros((tables, PACK_SIZE), np.int8),
            np.zeros(tables, np.int8),
            np.zeros((tables, rules.players), np.float32),
            np.zeros(tables, np.bool_),
        )
        self._dealing_arrays = (
            np.frombuffer(bytearray(create_empty_position(rules)), POSITION_DTYPE),
            np.array([DIRECTIONS.index(direction) for direction in rules.passing]),
            np.zeros(_RANDOM_VALUE_COUNT, np.uint32),
        )

    def reset(self, seed: Seed | None = None) -> Batch:
        """Start a new deal at every table, and return the first observations."""
        if seed is not None:
            self._rng = np.random.default_rng(derive_integer_seed(seed))
        self._rng_keys = self._rng.integers(1 << 63, size=len(self._positions))
        self._opponents.create_bots(self._rng)
        self._batch.rewards[:] = 0
        self._batch.done[:] = False
        _start_all_deals(self._positions, self._rng_keys, self._dealing_arrays)
        return self._advance(_NO_ACTIONS)

    def step(self, actions: ArrayLike) -> Batch:
        """Pass or play one card of `actions` at each table, and return the next observations.

        Raises `IllegalMove` if any action is illegal, and then no table changes.
        """
        if self._rng_keys is None:
            raise IllegalMove("Call reset() before the first step().")
        cards = np.asarray(actions)
        if cards.shape != self._positions.shape or cards.dtype.kind not in "iu":
            raise IllegalMove(
                f"actions must be {len(self._positions)} integers, one for each table."
            )
        cards = np.ascontiguousarray(cards, np.int64)
        if (table := _find_illegal_action(self._positions, cards)) >= 0:
            raise IllegalMove(f"The mask of table {table} does not allow action {cards[table]}.")
        return self._advance(cards)

    def close(self) -> None:
        """Stop the processes of any opponents."""
        self._opponents.close()

    def _advance(self, cards: Int64Array) -> Batch:
        assert self._rng_keys is not None
        opponents = self._opponents
        advance = partial(
            _advance_tables,
            self._positions,
            self._rng_keys,
            opponents.controllers,
            self._dealing_arrays,
            *self._batch,
        )
        advance(cards)
        seats = self._batch.seats
        while opponents.has_python_bots:
            tables = np.flatnonzero(opponents.controllers[seats] == PYTHON_BOT).tolist()
            if not tables:
                break
            for table in tables:
                opponents.run_python_bot(self._positions[table : table + 1], int(seats[table]))
            advance(_NO_ACTIONS)
        return self._batch


@compiled
def _find_illegal_action(positions: PositionArray, cards: Int64Array) -> int:
    """Return the first table whose card is illegal, or -1."""
    for table in range(len(positions)):
        position = positions[table]
        allowed = get_action_mask(position, get_acting_seat(position))
        if not (0 <= cards[table] < PACK_SIZE and allowed >> cards[table] & 1):
            return table
    return -1


@subroutine
def _start_deal(
    positions: PositionArray, table: int, rng_key: RngKey, dealing_arrays: _DealingArrays
) -> None:
    empty_positions, directions, random_bits = dealing_arrays
    positions[table] = empty_positions[0]
    position = positions[table]
    for index in range(len(random_bits)):
        random_bits[index] = get_random_bits(rng_key, index)
    play.deal_cards(position, random_bits)
    direction = directions[int(random_bits[_DIRECTION_INDEX]) % len(directions)]
    play.begin_deal(position, direction, int(random_bits[_DEALER_INDEX]) % position.player_count)


@compiled
def _start_all_deals(
    positions: PositionArray, rng_keys: Int64Array, dealing_arrays: _DealingArrays
) -> None:
    for table in range(len(positions)):
        _start_deal(positions, table, rng_keys[table], dealing_arrays)


@compiled
def _advance_tables(
    positions: PositionArray,
    rng_keys: Int64Array,
    controllers: Int64Array,
    dealing_arrays: _DealingArrays,
    observations: Int8Array,
    masks: Int8Array,
    seats: Int8Array,
    rewards: Float32Array,
    done: NDArray[np.bool_],
    cards: Int64Array,
) -> None:
    """Apply `cards`, unless it is empty, and advance each table to a decision made in Python."""
    for table in range(len(positions)):
        position = positions[table]
        if len(cards):
            apply_action(position, get_acting_seat(position), cards[table])
            done[table] = False
            for seat in range(position.player_count):
                rewards[table, seat] = 0
        # The bots' key is the complement of the cards', so that the two streams are unrelated.
        acting_seat = run_compiled_bots(position, controllers, ~rng_keys[table])
        if acting_seat == NO_SEAT:
            done[table] = True
            score_deal(position)
            for seat in range(position.player_count):
                rewards[table, seat] = -position.scores[seat]
            rng_keys[table] += 1
            _start_deal(positions, table, rng_keys[table], dealing_arrays)
            acting_seat = run_compiled_bots(position, controllers, ~rng_keys[table])
        seats[table] = acting_seat
        write_observation(position, acting_seat, observations[table], masks[table])
