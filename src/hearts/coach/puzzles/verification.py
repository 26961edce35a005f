"""The deep search that decides whether a position has one clear best move."""

import hashlib
import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from hearts.bots.heuristic_bots import Beginner, Casual
from hearts.bots.network.schema import PAYOFF
from hearts.bots.search.analysis import CandidateMove, list_candidate_moves, play_out_moves
from hearts.coach.explanations import choose_bot_move
from hearts.coach.outcomes import Difference
from hearts.coach.puzzles.puzzle import Difficulty, Puzzle
from hearts.game.cards import Cards, parse_cards
from hearts.game.deal import Deal
from hearts.game.game import Game
from hearts.game.kernel.aliases import Float64Array
from hearts.game.view import View

STRONG_OPPONENTS, PLAIN_OPPONENTS = 0.0, 1.0  # values of `casual_probability`
FIRST_VERIFICATION_SEED = 100  # above every seed that selects a move or explains one
ROUND_WORLD_COUNT = 128
MIN_ROUND_COUNT = 4  # for the runner-up
MAX_ROUND_COUNT = 8
# Every wrong answer loses this many points, and this many standard errors.
MIN_GAP_POINTS = 1.0
MIN_GAP_Z_SCORE = 4.0
MIN_WRONG_PASS_COUNT = 2
# Below this prior for the best move, the policy itself finds the puzzle hard.
MIN_CONFIDENT_PRIOR = 0.8
BASE_RATINGS: dict[Difficulty, int] = {1: 1000, 2: 1350, 3: 1700}


def sample_payoffs(
    view: View, moves: Sequence[Cards], world_count: int, seed: int, opponents: float
) -> Float64Array:
    """Return the seat's payoffs (move, world) for `moves`, played out against `opponents`."""
    results = play_out_moves(view, moves, world_count, seed=seed, casual_probability=opponents)
    return results.values[:, :, PAYOFF, view.seat].astype(np.float64)


def measure_clear_costs(
    view: View, best: Cards, others: Sequence[Cards], min_count: int, opponents: float
) -> dict[Cards, float]:
    """Return the cost of each of `others` that is clearly worse than `best` against `opponents`.

    Returns an empty result as soon as fewer than `min_count` can qualify.
    """
    losses = {move: np.empty(0) for move in others}
    costs: dict[Cards, Difference] = {}
    pending = list(others)
    for round_index in range(MAX_ROUND_COUNT):
        seed = FIRST_VERIFICATION_SEED + round_index
        payoffs = sample_payoffs(view, [best, *pending], ROUND_WORLD_COUNT, seed, opponents)
        for move, move_payoffs in zip(pending, payoffs[1:], strict=True):
            losses[move] = np.concatenate([losses[move], payoffs[0] - move_payoffs])
            costs[move] = Difference.from_samples(losses[move])
        costs = {move: cost for move, cost in costs.items() if not _is_hopeless(cost)}
        if len(costs) < min_count:
            return {}
        pending = [move for move, cost in costs.items() if not _is_clear(cost)]
        runner_up = min(costs, key=lambda move: costs[move].mean)
        if len(losses[runner_up]) < MIN_ROUND_COUNT * ROUND_WORLD_COUNT:
            pending = list(dict.fromkeys([*pending, runner_up]))
        if not pending:
            break
    clear_costs = {move: cost.mean for move, cost in costs.items() if _is_clear(cost)}
    return clear_costs if len(clear_costs) >= min_count else {}


def _is_clear(cost: Difference) -> bool:
    return cost.exceeds(MIN_GAP_POINTS, MIN_GAP_Z_SCORE)


def _is_hopeless(cost: Difference) -> bool:
    return cost.mean + cost.error / 2 < MIN_GAP_POINTS


def create_puzzle(
    deal: Deal, seat: int, best: Cards, others: Sequence[Cards], game_index: int
) -> Puzzle | None:
    """Return the puzzle for `seat` in `deal`, or None unless `best` is clearly best.

    For a play, all of `others` must be clearly worse against strong and plain opponents alike.
    For a pass, those that are become the wrong answers. The explanation must also name a cause.
    """
    view = deal.view(seat)
    min_count = MIN_WRONG_PASS_COUNT if view.phase == "passing" else len(others)
    costs = dict.fromkeys(others, 0.0)
    # Plain opponents come first because their rollouts are cheaper.
    for opponents in (PLAIN_OPPONENTS, STRONG_OPPONENTS):
        costs = measure_clear_costs(view, best, list(costs), min_count, opponents)
        if not costs:
            return None
    candidates = list_candidate_moves(view)
    answer_costs = {
        str(equivalent): round(cost, 1)
        for move, cost in sorted({best: 0.0, **costs}.items(), key=lambda item: item[1])
        for equivalent in _get_equivalents(candidates, move)
    }
    difficulty = _estimate_difficulty(view, candidates, best, list(costs))
    puzzle = Puzzle(
        id=_compute_id(view),
        game_index=game_index,
        theme="passing",
        difficulty=difficulty,
        rating=_estimate_rating(difficulty, list(costs.values())),
        seat=seat,
        costs=answer_costs,
        alternative=str(select_tempting_move(view, candidates, list(costs))),
        record=Game.from_deal(deal).to_record(),
    )
    explanation = puzzle.explain()
    if explanation.theme is None or not explanation.findings[0].cause:
        return None
    return replace(puzzle, theme=explanation.theme)


def verify_puzzle(puzzle: Puzzle) -> Puzzle | None:
    """Return `puzzle` as the current network and coach assess it, or None if it fails."""
    deal = puzzle.to_deal()
    if puzzle.is_pass:
        others = [parse_cards(answer) for answer, cost in puzzle.costs.items() if cost]
    else:
        candidates = list_candidate_moves(deal.view(puzzle.seat))
        others = [move.cards for move in candidates if puzzle.best not in move.equivalents]
    return create_puzzle(deal, puzzle.seat, puzzle.best, others, puzzle.game_index)


def select_tempting_move(
    view: View, candidates: Sequence[CandidateMove], wrong_moves: Sequence[Cards]
) -> Cards:
    """Return the first of `wrong_moves` that `casual`, the policy or `beginner` would choose."""
    preferences = [
        choose_bot_move(Casual, view),
        candidates[0].cards,
        choose_bot_move(Beginner, view),
        *(move.cards for move in candidates),
    ]
    answers = [each for move in wrong_moves for each in _get_equivalents(candidates, move)]
    return next((move for move in preferences if move in answers), wrong_moves[0])


def _get_equivalents(candidates: Sequence[CandidateMove], move: Cards) -> tuple[Cards, ...]:
    return next((each.equivalents for each in candidates if move in each.equivalents), (move,))


def _estimate_difficulty(
    view: View, candidates: Sequence[CandidateMove], best: Cards, wrong_moves: Sequence[Cards]
) -> Difficulty:
    """Return 1 if `casual` avoids the wrong answers, else 2 if the policy surely does, else 3."""
    answers = [each for move in wrong_moves for each in _get_equivalents(candidates, move)]
    priors = {move.cards: math.exp(move.log_prior) for move in candidates}
    wrong_prior = sum(priors.get(move, 0.0) for move in wrong_moves)
    best_prior = priors.get(best, 0.0)
    if best_prior < MIN_CONFIDENT_PRIOR * (best_prior + wrong_prior):
        return 3
    return 2 if choose_bot_move(Casual, view) in answers else 1


def _estimate_rating(difficulty: Difficulty, costs: Sequence[float]) -> int:
    """Return the base rating, raised by more wrong answers and lowered by a wider gap."""
    adjustment = 45 * (min(len(costs), 6) - 2) - 70 * math.log2(min(costs) / 2)
    return round(BASE_RATINGS[difficulty] + int(adjustment), -1)


def _compute_id(view: View) -> str:
    plays = Cards(card for _, card in view.plays)
    key = f"{view.seat}/{view.totals}/{view.hand}/{plays}"
    return hashlib.blake2b(key.encode(), digest_size=5).hexdigest()
