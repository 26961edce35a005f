"""The game's kernel as functions of one table, for `launcher.launch`.

Tensors have no record types, so each function views rows of bytes as records.
"""

from hearts.bots.network.card_features import encode_card_features
from hearts.bots.network.features import get_relative_seat
from hearts.bots.network.schema import (
    CARD_DTYPE,
    PLAYER_FOR_WIN,
    SUIT_DTYPE,
    TABLE_DTYPE,
    VALUE_KIND_COUNT,
)
from hearts.bots.position_queries import get_choice_mask
from hearts.bots.search.payoff import write_outcome
from hearts.bots.search.rollouts import encode_decision, write_prediction
from hearts.bots.search.stepping import advance_to_decision, apply_choice, get_end_ply, get_ply
from hearts.game.kernel.aliases import Float32Array, Int8Array, Int64Array, UInt32Array
from hearts.game.kernel.bitmask import get_nth_card
from hearts.game.kernel.jit import subroutine
from hearts.game.kernel.play import begin_deal, deal_cards, get_acting_seat, is_over
from hearts.game.kernel.position import NO_SEAT, POSITION_DTYPE


@subroutine
def deal_table(row: int, positions: Int8Array, random_bits: UInt32Array) -> None:
    """Deal the cards of an undealt position, and start its pass."""
    position = positions[row].view(POSITION_DTYPE)[0]
    deal_cards(position, random_bits[row])
    begin_deal(position, position.direction, position.dealer)


@subroutine
def advance_table(
    index: int,
    positions: Int8Array,
    player_types: Int8Array,
    rng_keys: Int64Array,
    end_plies: Int64Array,
    rows: Int64Array,
    acting_seats: Int64Array,
) -> None:
    """Advance table `rows[index]`. Write its acting seat, or NO_SEAT if it has reached its end."""
    row = rows[index]
    position = positions[row].view(POSITION_DTYPE)[0]
    has_decision = advance_to_decision(position, player_types[row], rng_keys[row])
    is_active = has_decision and get_ply(position) < end_plies[row]
    acting_seats[index] = get_acting_seat(position) if is_active else NO_SEAT


@subroutine
def encode_table(
    index: int,
    positions: Int8Array,
    player_types: Int8Array,
    rows: Int64Array,
    has_critic_inputs: int,
    suit_bytes: Int8Array,
    table_bytes: Int8Array,
    card_bytes: Int8Array,
) -> None:
    """Write the policy's inputs for table `rows[index]`, and optionally the critic's too."""
    position = positions[rows[index]].view(POSITION_DTYPE)[0]
    suits = suit_bytes[index].view(SUIT_DTYPE)
    table = table_bytes[index].view(TABLE_DTYPE)[0]
    cards = card_bytes[index].view(CARD_DTYPE)
    encode_decision(
        position, player_types[rows[index]], has_critic_inputs != 0, suits, table, cards
    )
    if has_critic_inputs:
        encode_card_features(position, get_acting_seat(position), cards)


@subroutine
def apply_table_choice(
    index: int, positions: Int8Array, rng_keys: Int64Array, rows: Int64Array, choices: Int64Array
) -> None:
    """Make choice number `choices[index]` at table `rows[index]`."""
    position = positions[rows[index]].view(POSITION_DTYPE)[0]
    card = get_nth_card(get_choice_mask(position, get_acting_seat(position)), choices[index])
    apply_choice(position, card, rng_keys[rows[index]])


@subroutine
def write_end_ply(
    row: int, positions: Int8Array, player_types: Int8Array, depth: int, end_plies: Int64Array
) -> None:
    """Write the ply at which a rollout of `depth` cards from this decision ends."""
    position = positions[row].view(POSITION_DTYPE)[0]
    plays_to_win = player_types[row, get_acting_seat(position)] == PLAYER_FOR_WIN
    end_plies[row] = get_end_ply(position, plays_to_win, depth)


@subroutine
def write_table_values(
    row: int,
    positions: Int8Array,
    player_types: Int8Array,
    predictions: Float32Array,
    values: Float32Array,
) -> None:
    """Write a finished deal's outcome, or else the critic's prediction, by seat."""
    position = positions[row].view(POSITION_DTYPE)[0]
    if is_over(position):
        write_outcome(position, player_types[row], values[row])
    else:
        write_prediction(position, predictions[row], values[row])


@subroutine
def write_relative_values(
    row: int, positions: Int8Array, values: Float32Array, relative_values: Float32Array
) -> None:
    """Reorder `values` from seats to relative seats of the acting seat."""
    position = positions[row].view(POSITION_DTYPE)[0]
    for seat in range(position.player_count):
        relative_seat = get_relative_seat(position, get_acting_seat(position), seat)
        for kind in range(VALUE_KIND_COUNT):
            relative_values[row, kind, relative_seat] = values[row, kind, seat]
