"""Advances a deal from one network decision to the next, in self-play and in search."""

from hearts.bots import heuristics
from hearts.bots.network.schema import PLAYER_BEGINNER
from hearts.bots.position_queries import get_choice_mask, sample_equivalent_card
from hearts.bots.search.payoff import can_deal_end_game
from hearts.game.cards import PACK_SIZE
from hearts.game.kernel.aliases import CardIndex, Int8Array, RngKey
from hearts.game.kernel.bitmask import lsb, popcount
from hearts.game.kernel.jit import inlined, subroutine
from hearts.game.kernel.play import apply_action, get_acting_seat, is_over
from hearts.game.kernel.position import NO_SEAT, Position
from hearts.game.kernel.rng import get_random_bits

TERMINAL_PLY = PACK_SIZE


@inlined
def get_ply(position: Position) -> int:
    """Return the number of cards played; during the pass, minus the number yet to pass."""
    return position.play_count - position.pending_pass_total


@subroutine
def get_end_ply(position: Position, plays_to_win: bool, lookahead_ply_count: int) -> int:
    """Return the ply at which the critic values a rollout from `position`."""
    # The critic is imprecise at the boundary between winning and losing a game.
    if plays_to_win and can_deal_end_game(position):
        return TERMINAL_PLY
    return position.play_count + lookahead_ply_count


@inlined
def get_ply_random_bits(position: Position, rng_key: RngKey, card: CardIndex) -> int:
    """Return 32 random bits keyed by `rng_key`, the ply and `card`.

    Rollouts of one world therefore use common random numbers.
    """
    return get_random_bits(rng_key, get_ply(position) * PACK_SIZE + card)


@subroutine
def apply_choice(position: Position, card: CardIndex, rng_key: RngKey) -> None:
    """Make the acting seat pass `card`, or play a random card equivalent to it."""
    seat = get_acting_seat(position)
    random_bits = get_ply_random_bits(position, rng_key, 0)
    apply_action(position, seat, sample_equivalent_card(position, seat, card, random_bits))


@subroutine
def advance_to_decision(position: Position, player_types: Int8Array, rng_key: RngKey) -> bool:
    """Make forced moves and heuristic players' moves. Return whether a network is then to act."""
    while not is_over(position) and get_acting_seat(position) != NO_SEAT:
        seat = get_acting_seat(position)
        choices = get_choice_mask(position, seat)
        if popcount(choices) == 1:
            apply_choice(position, lsb(choices), rng_key)
        elif player_types[seat] >= PLAYER_BEGINNER:
            style = player_types[seat] - PLAYER_BEGINNER
            ply_key = get_ply_random_bits(position, rng_key, 0)
            apply_action(position, seat, heuristics.select_card(position, seat, style, ply_key))
        else:
            return True
    return False
