"""Weights the kernel's world sampler by the policy's beliefs about the hidden cards."""

import math

import numpy as np

from hearts.bots.network.features import get_relative_seat, get_slot
from hearts.bots.network.policy import PolicyEvaluator
from hearts.bots.position_queries import QUEEN_OR_ABOVE_MASK, get_possible_mask, get_unseen_mask
from hearts.game.cards import PACK_SIZE, SPADES_MASK, SUIT_SIZE
from hearts.game.kernel.aliases import CardIndex, Float32Array, Float64Array, PositionArray, Seat
from hearts.game.kernel.bitmask import lsb
from hearts.game.kernel.jit import compiled
from hearts.game.kernel.position import MAX_SEAT_COUNT, tile_positions
from hearts.game.kernel.sampling import UNIFORM_HOLDER_WEIGHTS, WorldSampler

# Added to each holder's probability, so that an unusual play cannot exclude the true deal.
MIN_PROBABILITY = 0.004
# Scales the holder logits. They are trained on self-play and are overconfident against others.
BELIEF_LOGIT_SCALE = 0.8
MAX_LOGIT = 50.0


def _get_pass_weight(card: CardIndex) -> float:
    """Return the approximate relative frequency with which players pass `card`."""
    if QUEEN_OR_ABOVE_MASK >> card & 1:
        return 30.0
    return 0.5 if SPADES_MASK >> card & 1 else 1.3 ** (card % SUIT_SIZE)


PASS_WEIGHTS = np.array([_get_pass_weight(card) for card in range(PACK_SIZE)])


@compiled
def _write_holder_weights(
    positions: PositionArray, seat: Seat, outputs: Float32Array, weights: Float64Array
) -> None:
    position = positions[0]
    unseen = get_unseen_mask(position, seat)
    while unseen:
        card = lsb(unseen)
        unseen &= unseen - 1
        total = 0.0
        for other in range(position.player_count):
            if other != seat and get_possible_mask(position, seat, other) >> card & 1:
                output = get_relative_seat(position, seat, other) * SUIT_SIZE + get_slot(
                    position, card
                )
                logit = BELIEF_LOGIT_SCALE * outputs[card // SUIT_SIZE, output]
                weights[card, other] = math.exp(max(-MAX_LOGIT, min(MAX_LOGIT, logit)))
                total += weights[card, other]
        for other in range(position.player_count):
            if weights[card, other]:
                weights[card, other] = weights[card, other] / total + MIN_PROBABILITY


def compute_holder_weights(evaluator: PolicyEvaluator) -> Float64Array:
    """Return the weight (card, seat) of each unseen card in each hand; uniform in the pass."""
    positions, seat, _ = evaluator.context
    if positions["pending_pass_total"].item():
        return UNIFORM_HOLDER_WEIGHTS
    weights = np.zeros((PACK_SIZE, MAX_SEAT_COUNT))
    _write_holder_weights(positions, seat, evaluator.outputs[0], weights)
    return weights


def create_belief_sampler(evaluator: PolicyEvaluator) -> WorldSampler:
    """Return a sampler of worlds for the view in `evaluator`.

    During the pass no other seat has passed in a world, so that timing cannot affect a choice.
    """
    positions, seat, _ = evaluator.context
    if positions["pending_pass_total"].item():
        positions = tile_positions(positions, 1)
        pending_counts = positions["pending_pass_counts"][0, : positions["player_count"].item()]
        pending_counts[np.arange(len(pending_counts)) != seat] = positions["pass_size"].item()
        positions["pending_pass_total"] = pending_counts.sum()
    return WorldSampler(positions, seat, compute_holder_weights(evaluator), PASS_WEIGHTS)
