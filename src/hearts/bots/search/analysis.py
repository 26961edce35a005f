"""Move evaluations and playouts for the coach.

A move's payoff is in points. Where `should_play_to_win` holds, it is the change in the probability
of winning the game, scaled like points.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hearts.bots.base import DecisionContext
from hearts.bots.network.inference import load_network
from hearts.bots.network.policy import MoveCards, PolicyEvaluator, PolicyMove
from hearts.bots.network.schema import PLAYER_FOR_POINTS, SCORE
from hearts.bots.search.monte_carlo import COACH_CONFIG, MonteCarloSearch, RolloutResults
from hearts.bots.search.payoff import should_play_to_win
from hearts.bots.search.rollouts import Rollouts
from hearts.game.cards import PACK, PACK_SIZE, Cards, CardsLike, parse_cards
from hearts.game.deal import Deal
from hearts.game.errors import IllegalMove
from hearts.game.kernel.aliases import Int32Array
from hearts.game.kernel.position import MAX_SEAT_COUNT, tile_positions
from hearts.game.view import View

PLAYOUT_BATCH_SIZE = 1024


class CandidateMove(NamedTuple):
    """A pass or a play, with the moves that have the same effect."""

    cards: Cards
    equivalents: tuple[Cards, ...]  # `cards` first
    log_prior: float


class MoveEvaluation(NamedTuple):
    """The search's estimates for a move, in the points of the rules in force."""

    move: CandidateMove
    score: float  # the seat's expected score for the deal
    cost: float  # the expected payoff lost against the best move; may be slightly negative
    error: float  # the standard error of `cost`


def parse_move(view: View, move: CardsLike) -> Cards:
    """Return the cards of `move`, sorted unless their order matters.

    Raises `IllegalMove` if the seat of `view` cannot pass or play them now.
    """
    _check_has_decision(view)
    cards = parse_cards(move)
    legal_cards = view.legal_cards()
    card_count = 1 if legal_cards else view.rules.pass_size
    allowed = legal_cards or view.hand
    if not len(cards) == card_count == (cards.mask & allowed.mask).bit_count():
        raise IllegalMove(f"'{cards}' is not a move that seat {view.seat} can make.")
    return cards if view.passing == "scatter" else Cards(sorted(cards))


def list_candidate_moves(view: View) -> list[CandidateMove]:
    """Return every distinct play, or the most probable passes, the most probable first.

    Raises `IllegalMove` if the seat has no decision.
    """
    evaluator = _create_evaluator(view, seed=0)
    return [_to_candidate_move(evaluator, view, move) for move in _list_moves(evaluator, view)]


def evaluate_moves(view: View, *, including: CardsLike = (), seed: int = 0) -> list[MoveEvaluation]:
    """Search the moves of `list_candidate_moves` and `including`; return them, the best first.

    Raises `IllegalMove` if the seat has no decision or `including` is illegal.
    """
    evaluator = _create_evaluator(view, seed)
    moves = _list_moves(evaluator, view)
    if including:
        extra_move = evaluator.canonicalize_move(_to_move_cards(parse_move(view, including)))
        if all(move.cards != extra_move for move in moves):
            moves.append(PolicyMove(extra_move, moves[-1].log_prior))
    search = MonteCarloSearch(evaluator, moves, COACH_CONFIG)
    best = search.run()
    ranked = sorted(
        search.candidates, key=lambda each: (each is not best, best.compute_advantage(each))
    )
    evaluations = []
    for candidate in ranked:
        differences = candidate.values[:, SCORE] - best.values[: len(candidate.values), SCORE]
        score = float(best.values[:, SCORE].mean() + differences.mean())
        move = _to_candidate_move(evaluator, view, candidate.move)
        evaluations.append(MoveEvaluation(move, score, *best.compute_advantage(candidate)))
    return evaluations


def play_out_moves(
    view: View,
    moves: Sequence[Cards],
    world_count: int,
    *,
    seed: int,
    casual_probability: float = COACH_CONFIG.casual_probability,
) -> RolloutResults:
    """Play each of the legal `moves` to the end of the deal, in the same `world_count` worlds.

    Each `seed` gives independent worlds. Each other seat plays as `casual` in a world with
    `casual_probability`, and otherwise by the policy.
    """
    policy_moves = [PolicyMove(_to_move_cards(cards), 0.0) for cards in moves]
    config = replace(COACH_CONFIG, casual_probability=casual_probability)
    search = MonteCarloSearch(_create_evaluator(view, seed), policy_moves, config)
    return search.play_out(policy_moves, world_count)


def run_policy_playouts(deal: Deal, playout_count: int, seed: int = 0) -> Int32Array:
    """Return the final scores (playout, seat) when the policy plays every seat of `deal`.

    Each seat sees only its own cards, and samples its moves at temperature 1.
    """
    start = deal.to_position_array()
    rng_keys = np.random.default_rng(seed).integers(1 << 62, size=playout_count)
    player_types = np.full((PLAYOUT_BATCH_SIZE, MAX_SEAT_COUNT), PLAYER_FOR_POINTS, np.int8)
    scores = np.empty((playout_count, deal.rules.players), np.int32)
    for first in range(0, playout_count, PLAYOUT_BATCH_SIZE):
        batch = slice(first, first + PLAYOUT_BATCH_SIZE)
        positions = tile_positions(start, len(rng_keys[batch]))
        rollouts = Rollouts(load_network(), positions, rng_keys[batch], player_types)
        rollouts.play_until(temperature=1.0)
        scores[batch] = np.rint(rollouts.estimate_values()[:, SCORE, : deal.rules.players])
    return scores


def _check_has_decision(view: View) -> None:
    if view.seat is None:
        raise IllegalMove("A spectator has no cards to choose from.")
    if view.phase == "over":
        raise IllegalMove("The deal is over, so there is nothing to decide.")
    if view.seat not in view.waiting and not view.legal_cards():
        raise IllegalMove(f"Seat {view.seat} has nothing to decide: it is not its turn.")


def _create_evaluator(view: View, seed: int) -> PolicyEvaluator:
    _check_has_decision(view)
    context = DecisionContext.from_view(view, seed)
    return PolicyEvaluator(load_network(), context, should_play_to_win(context.positions))


def _list_moves(evaluator: PolicyEvaluator, view: View) -> list[PolicyMove]:
    if view.phase == "passing":
        return evaluator.list_moves(view.rules.pass_size, COACH_CONFIG.max_move_count)
    return evaluator.list_moves(1, PACK_SIZE)


def _to_move_cards(cards: Sequence[int]) -> MoveCards:
    return tuple(map(int, cards))


def _to_candidate_move(evaluator: PolicyEvaluator, view: View, move: PolicyMove) -> CandidateMove:
    cards = Cards(PACK[card] for card in move.cards)
    other_cards = [card for card in reversed(view.legal_cards()) if card != cards[0]]
    equivalents = [
        Cards([card])
        for card in other_cards
        if view.decided or evaluator.canonicalize_move((int(card),)) == move.cards
    ]
    return CandidateMove(cards, (cards, *equivalents), move.log_prior)
