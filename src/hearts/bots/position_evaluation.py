"""`evaluate_position`: the networks' estimates for one view, without a search."""

import os
from typing import NamedTuple

import numpy as np

from hearts.bots.base import DecisionContext
from hearts.bots.network.inference import load_network
from hearts.bots.network.policy import PolicyEvaluator
from hearts.bots.network.schema import PLAYER_FOR_POINTS, SCORE
from hearts.bots.network.weights import DEFAULT_WEIGHTS_PATH
from hearts.bots.search.determinization import compute_holder_weights, create_belief_sampler
from hearts.bots.search.rollouts import Rollouts
from hearts.game.cards import PACK_SIZE, Card
from hearts.game.errors import check_count, check_type
from hearts.game.kernel.aliases import Float64Array
from hearts.game.kernel.position import MAX_SEAT_COUNT
from hearts.game.seeds import Seed, normalize_seed
from hearts.game.view import View

MAX_WORLD_COUNT = 100_000


class PositionEvaluation(NamedTuple):
    """The result of `evaluate_position`."""

    # For each legal card, or each card as the first of a pass. Empty if the seat is not to act.
    move_probabilities: dict[Card, float]
    card_probabilities: Float64Array  # (card, seat): that the seat holds the card now
    expected_scores: tuple[float, ...]  # for this deal, by seat
    holder_weights: Float64Array  # (card, seat): the beliefs, as `View.sample_deals` takes them


def evaluate_position(
    view: View,
    *,
    world_count: int = 256,
    seed: Seed | None = 0,
    weights: str | os.PathLike[str] = DEFAULT_WEIGHTS_PATH,
) -> PositionEvaluation:
    """Return what the networks in the file `weights` estimate for `view`, playing for points.

    Card probabilities and scores are means over `world_count` deals sampled with `seed`.
    Raises `IllegalMove` for a spectator's view, and `HeartsError` for an invalid argument.
    """
    check_type("view", view, View)
    check_count("world_count", world_count, 1, MAX_WORLD_COUNT)
    context = DecisionContext.from_view(view, normalize_seed(seed))
    network = load_network(weights)
    evaluator = PolicyEvaluator(network, context, plays_to_win=False)
    player_count = view.rules.players
    rng_keys = np.random.default_rng(context.rng_key % (1 << 64)).integers(
        1 << 62, size=world_count
    )
    worlds = create_belief_sampler(evaluator).sample(rng_keys)
    hand_masks = worlds["hand_masks"][:, :player_count]
    card_probabilities = np.array([(hand_masks >> card & 1).mean(0) for card in range(PACK_SIZE)])
    player_types = np.full((world_count, MAX_SEAT_COUNT), PLAYER_FOR_POINTS, np.int8)
    values = Rollouts(network, worlds, rng_keys, player_types).estimate_values()
    return PositionEvaluation(
        _compute_move_probabilities(evaluator, view),
        card_probabilities,
        tuple(values[:, SCORE, :player_count].mean(0, dtype=float).tolist()),
        compute_holder_weights(evaluator)[:, :player_count].copy(),
    )


def _compute_move_probabilities(evaluator: PolicyEvaluator, view: View) -> dict[Card, float]:
    """Cards with the same effect share one probability equally."""
    cards = view.hand if view.seat in view.waiting else view.legal_cards()
    if not cards:
        return {}
    log_priors = {move.cards[0]: move.log_prior for move in evaluator.list_moves(1, PACK_SIZE)}
    # A run's choice is its highest card; once the score is fixed, one choice stands for all.
    choices = [
        min((choice for choice in log_priors if choice >= card), default=max(log_priors))
        for card in cards
    ]
    return {
        card: float(np.exp(log_priors[choice])) / choices.count(choice)
        for card, choice in zip(cards, choices, strict=True)
    }
