"""What to do now, what each other choice would cost, and why."""

from collections.abc import Sequence
from typing import NamedTuple

from hearts.bots.heuristic_bots import Casual
from hearts.bots.search.analysis import (
    MoveEvaluation,
    evaluate_moves,
    list_candidate_moves,
    parse_move,
)
from hearts.coach.arguments import check_names
from hearts.coach.explanations import (
    choose_bot_move,
    compare_moves,
    explain_comparison,
    explain_equal_moves,
    select_alternative,
)
from hearts.coach.results import Explanation
from hearts.game.cards import Cards, CardsLike
from hearts.game.deal import Deal
from hearts.game.errors import HeartsError, check_type
from hearts.game.view import View

# The comparison overrules the search if it prefers the alternative by this many standard errors.
OVERRULE_Z_SCORE = 1.0


class MoveCost(NamedTuple):
    """A pass or a play, and the expected points that it loses against the suggestion."""

    cards: Cards
    cost: float


class Hint(NamedTuple):
    """A suggested pass or play."""

    cards: Cards
    reason: str  # `explanation` as plain text
    choices: list[MoveCost]  # every legal card, or the most probable passes; the best first
    explanation: Explanation


def hint(view: View, names: Sequence[str] | None = None) -> Hint:
    """Return advice for the pass or play of the seat of `view`. `names` are the seats' names.

    Raises `IllegalMove` if the seat has no decision, and `HeartsError` for an invalid argument.
    """
    check_type("view", view, View)
    check_names(names, view.rules.players)
    evaluations = evaluate_moves(view)
    best, *others = evaluations
    if others:
        comparison = compare_moves(view, best.move.cards, select_alternative(view, others))
        if -comparison.cost.mean > OVERRULE_Z_SCORE * comparison.cost.error:
            comparison = comparison.swap_moves()
        explanation = explain_comparison(comparison, is_advice=True)
        better, worse = (each.cards for each in comparison)
        choices = _list_move_costs(evaluations, better, worse, explanation.cost)
    else:
        explanation = explain_equal_moves(view, best.move.equivalents)
        choices = [MoveCost(cards, 0.0) for cards in best.move.equivalents]
    return Hint(choices[0].cards, explanation.format_text(names), choices, explanation)


def _list_move_costs(
    evaluations: Sequence[MoveEvaluation], better: Cards, worse: Cards, measured_cost: float
) -> list[MoveCost]:
    """Return the search's costs, but 0 for `better` and `measured_cost` for `worse`."""
    choices = []
    for evaluation in evaluations:
        equivalents = evaluation.move.equivalents
        cost = max(0.0, evaluation.cost)
        if better in equivalents:
            cost = 0.0
        elif worse in equivalents:
            cost = measured_cost
        choices += [MoveCost(cards, cost) for cards in equivalents]
    return sorted(choices, key=lambda choice: (choice.cards != better, choice.cost))


def explain_move(view: View, better: CardsLike, worse: CardsLike | None = None) -> Explanation:
    """Return why the move `better` is preferable to `worse`, or that it is not.

    Without `worse`, the result is advice for `better` against the most tempting other move.
    Raises `IllegalMove` if the seat cannot make a move, and `HeartsError` for an invalid argument.
    """
    check_type("view", view, View)
    better = parse_move(view, better)
    if worse is None:
        evaluations = evaluate_moves(view, including=better)
        others = [each for each in evaluations if better not in each.move.equivalents]
        if not others:
            return explain_equal_moves(view, evaluations[0].move.equivalents)
        comparison = compare_moves(view, better, select_alternative(view, others))
        return explain_comparison(comparison, is_advice=True)
    worse = parse_move(view, worse)
    if better == worse:
        raise HeartsError(f"better and worse must be different moves, got '{better}' for both.")
    for move in list_candidate_moves(view):
        if better in move.equivalents and worse in move.equivalents:
            return explain_equal_moves(view, [better, worse])
    return explain_comparison(compare_moves(view, better, worse), is_advice=False)


def warm_up() -> None:
    """Compile and load what the coach needs, so that its first answer is as fast as the rest."""
    deal = Deal.shuffled(seed=0)
    for seat in deal.waiting:
        deal.pass_cards(seat, choose_bot_move(Casual, deal.view(seat)))
    hint(deal.restarted().view(0))
    deal.play(deal.legal_cards()[0])
    hint(deal.view(deal.turn))
