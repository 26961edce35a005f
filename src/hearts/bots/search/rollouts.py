"""Batched rollouts: the policy plays many positions in lockstep, and the critic values them."""

import math

import numpy as np

from hearts.bots.network.card_features import encode_card_features
from hearts.bots.network.features import (
    encode_critic_features,
    encode_public_features,
    get_relative_seat,
    get_slot,
)
from hearts.bots.network.inference import Network
from hearts.bots.network.input_batch import InputBatch
from hearts.bots.network.schema import (
    PLAYER_FOR_WIN,
    VALUE_KIND_COUNT,
    VALUE_UNIT,
    TableCriticInputs,
)
from hearts.bots.position_queries import get_choice_mask
from hearts.bots.search.payoff import write_outcome
from hearts.bots.search.stepping import (
    TERMINAL_PLY,
    advance_to_decision,
    apply_choice,
    get_ply,
    get_ply_random_bits,
)
from hearts.game.cards import SUIT_SIZE
from hearts.game.kernel.aliases import (
    CardIndex,
    Float32Array,
    Int8Array,
    Int64Array,
    PositionArray,
    RecordArray,
    RngKey,
)
from hearts.game.kernel.bitmask import lsb
from hearts.game.kernel.jit import compiled, subroutine
from hearts.game.kernel.play import get_acting_seat, is_over
from hearts.game.kernel.position import MAX_SEAT_COUNT, Position
from hearts.game.kernel.scoring import get_point_scale


@subroutine
def _sample_policy_card(
    position: Position, outputs: Float32Array, temperature: float, rng_key: RngKey
) -> CardIndex:
    """Return a choice drawn from the policy's `outputs` (suit, output). Temperature 0 is greedy."""
    cards = get_choice_mask(position, get_acting_seat(position))
    best_card = lsb(cards)
    best_logit = -math.inf
    while cards:
        card = lsb(cards)
        cards &= cards - 1
        logit = outputs[card // SUIT_SIZE, get_slot(position, card)]
        if temperature:
            uniform = (get_ply_random_bits(position, ~rng_key, card) + 0.5) / (1 << 32)
            logit -= temperature * math.log(-math.log(uniform))
        if logit > best_logit:
            best_card = card
            best_logit = logit
    return best_card


@subroutine
def encode_decision(
    position: Position,
    player_types: Int8Array,
    is_for_critic: bool,
    suits: RecordArray,
    table: TableCriticInputs,
    cards: RecordArray,
) -> None:
    """Write the critic's or the policy's inputs for the acting seat. They must be zero."""
    seat = get_acting_seat(position)
    encode_public_features(position, seat, player_types[seat] == PLAYER_FOR_WIN, suits, table)
    if is_for_critic:
        encode_critic_features(position, seat, player_types, suits, table)
    else:
        encode_card_features(position, seat, cards)


@subroutine
def write_prediction(position: Position, prediction: Float32Array, values: Float32Array) -> None:
    """Copy the critic's `prediction` (kind, relative seat) to `values` (kind, seat)."""
    for seat in range(position.player_count):
        relative_seat = get_relative_seat(position, get_acting_seat(position), seat)
        for kind in range(VALUE_KIND_COUNT):
            values[kind, seat] = prediction[kind, relative_seat]


@compiled
def _advance_positions(
    positions: PositionArray,
    rng_keys: Int64Array,
    player_types: Int8Array,
    end_ply: int,
    rows: Int64Array,
) -> int:
    """Write to `rows` each position with a network decision before `end_ply`; return the count."""
    row_count = 0
    for index in range(len(positions)):
        position = positions[index]
        has_decision = advance_to_decision(position, player_types[index], rng_keys[index])
        if has_decision and get_ply(position) < end_ply:
            rows[row_count] = index
            row_count += 1
    return row_count


@compiled
def _encode_rows(
    positions: PositionArray,
    rows: Int64Array,
    player_types: Int8Array,
    is_for_critic: bool,
    suits: RecordArray,
    table: RecordArray,
    cards: RecordArray,
) -> None:
    for index in range(len(rows)):
        position = positions[rows[index]]
        seat_types = player_types[rows[index]]
        encode_decision(
            position, seat_types, is_for_critic, suits[index], table[index], cards[index]
        )


@compiled
def _apply_policy(
    positions: PositionArray,
    rng_keys: Int64Array,
    rows: Int64Array,
    outputs: Float32Array,
    temperature: float,
) -> None:
    for index in range(len(rows)):
        position = positions[rows[index]]
        rng_key = rng_keys[rows[index]]
        card = _sample_policy_card(position, outputs[index], temperature, rng_key)
        apply_choice(position, card, rng_key)


@compiled
def _collect_values(
    positions: PositionArray,
    player_types: Int8Array,
    predictions: Float32Array,
    values: Float32Array,
) -> None:
    """Write each finished deal's outcome, and the next of `predictions` for each other one."""
    prediction_index = 0
    for index in range(len(positions)):
        position = positions[index]
        if is_over(position):
            write_outcome(position, player_types[index], values[index])
        else:
            write_prediction(position, predictions[prediction_index], values[index])
            prediction_index += 1
        for seat in range(position.player_count):
            for kind in range(VALUE_KIND_COUNT):
                values[index, kind, seat] *= VALUE_UNIT * get_point_scale(position)


class Rollouts:
    """Plays `positions` on, in place. Each has an RNG key and a row of `player_types`."""

    def __init__(
        self,
        network: Network,
        positions: PositionArray,
        rng_keys: Int64Array,
        player_types: Int8Array,
    ) -> None:
        self._network = network
        self._positions = positions
        self._rng_keys = rng_keys
        self._player_types = player_types
        self.evaluation_count = 0

    def _encode_decisions(self, end_ply: int, is_for_critic: bool) -> tuple[Int64Array, InputBatch]:
        rows = np.empty(len(self._positions), np.int64)
        row_count = _advance_positions(
            self._positions, self._rng_keys, self._player_types, end_ply, rows
        )
        rows = rows[:row_count]
        inputs = InputBatch.allocate(row_count)
        _encode_rows(self._positions, rows, self._player_types, is_for_critic, *inputs)
        self.evaluation_count += row_count
        return rows, inputs

    def play_until(self, end_ply: int = TERMINAL_PLY, temperature: float = 0.0) -> None:
        """Play each position to its first network decision at or after `end_ply`."""
        while True:
            rows, inputs = self._encode_decisions(end_ply, is_for_critic=False)
            if not len(rows):
                return
            outputs = self._network.rollout_policy.run(inputs)
            _apply_policy(self._positions, self._rng_keys, rows, outputs, temperature)

    def estimate_values(self) -> Float32Array:
        """Return expected points (position, SCORE or PAYOFF, seat). Finished deals are scored."""
        _, inputs = self._encode_decisions(TERMINAL_PLY, is_for_critic=True)
        values = np.zeros((len(self._positions), VALUE_KIND_COUNT, MAX_SEAT_COUNT), np.float32)
        predictions = self._network.critic.run(inputs)
        _collect_values(self._positions, self._player_types, predictions, values)
        return values
