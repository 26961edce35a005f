"""Plays the bots that need no Python: random, beginner and casual."""

from hearts.bots import heuristics
from hearts.game.kernel.aliases import Int64Array, RngKey, Seat
from hearts.game.kernel.jit import subroutine
from hearts.game.kernel.play import apply_action, get_acting_seat, get_action_mask, is_over
from hearts.game.kernel.position import NO_SEAT, Position
from hearts.game.kernel.rng import get_random_bits, sample_card

# What controls a seat: one of these, or a style of `heuristics`, which is not negative.
AGENT, PYTHON_BOT, RANDOM_BOT = range(-3, 0)
COMPILED_CONTROLLERS = {
    "random": RANDOM_BOT,
    "beginner": heuristics.BEGINNER,
    "casual": heuristics.CASUAL,
}


@subroutine
def run_compiled_bots(position: Position, controllers: Int64Array, rng_key: RngKey) -> Seat:
    """Move until an AGENT or a PYTHON_BOT must act, and return its seat, or NO_SEAT at the end."""
    while not is_over(position):
        seat = get_acting_seat(position)
        controller = controllers[seat]
        if controller < RANDOM_BOT:
            return seat
        random_bits = get_random_bits(rng_key, position.play_count - position.pending_pass_total)
        if controller == RANDOM_BOT:
            card = sample_card(get_action_mask(position, seat), random_bits)
        else:
            card = heuristics.select_card(position, seat, controller, random_bits)
        apply_action(position, seat, card)
    return NO_SEAT
