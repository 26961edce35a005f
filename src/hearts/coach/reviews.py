"""Judges a seat's decisions in a deal, each by what the seat knew at the time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hearts.bots.search.analysis import evaluate_moves, parse_move, run_policy_playouts
from hearts.coach.arguments import check_names
from hearts.coach.cost_components import MIN_Z_SCORE
from hearts.coach.explanations import (
    MIN_NOTABLE_COST,
    PLAY_BUDGET,
    compare_moves,
    explain_comparison,
    explain_equal_moves,
    select_alternative,
)
from hearts.coach.results import Explanation, Theme
from hearts.game.cards import Cards
from hearts.game.deal import Deal
from hearts.game.errors import HeartsError, check_type
from hearts.game.scores import get_point_scale
from hearts.game.view import View

PAR_PLAYOUT_COUNT = 128
MIN_MISTAKE_POINTS = 0.75  # in standard points
# A cost near the threshold of a mistake needs the most worlds.
BORDERLINE_PLAY_BUDGET = PLAY_BUDGET * 3 // 2
MAX_BORDERLINE_POINTS = 2.5
SOUND_MOVE_PLAY_BUDGET = PLAY_BUDGET * 2 // 5


class Decision(NamedTuple):
    """A move that a seat chose, with what it knew."""

    step: int | None  # the number of cards played before it; None for the pass
    view: View
    cards: Cards


class Verdict(NamedTuple):
    """The coach's judgement of a `Decision`."""

    step: int | None
    cards: Cards
    expected: float  # the seat's expected score for the deal, with this move made
    best: Cards  # the coach's own choice, which is `cards` if that is as good
    lost: float  # expected points; 0 unless this was a mistake
    reason: str  # `explanation` as plain text
    theme: Theme | None  # None unless this was a mistake
    explanation: Explanation


def list_decisions(deal: Deal | View, seat: int) -> list[Decision]:
    """Return the moves in `deal` that `seat` had to choose. A `View` serves for its own seat.

    Raises `HeartsError` for an invalid argument.
    """
    deal = _to_deal(deal, seat)
    decisions = []
    pass_view = deal.restarted().view(seat)
    if deal.passes[seat]:
        decisions.append(Decision(None, pass_view, deal.passes[seat]))
    replay = deal.rewound(0)
    for step, (player, card) in enumerate(deal.plays):
        if player == seat and len(replay.legal_cards()) > 1:
            view = replay.view(seat)
            if not view.decided:
                decisions.append(Decision(step, view, Cards([card])))
        replay.play(card)
    return decisions


def _to_deal(deal: Deal | View, seat: int) -> Deal:
    if seat is None:
        raise HeartsError("seat must be an integer, got None.")
    if isinstance(deal, Deal):
        return deal
    if not isinstance(deal, View):
        raise HeartsError(f"deal must be a Deal or a View, got {type(deal).__name__}.")
    if seat != deal.seat:
        raise HeartsError(f"seat must be the view's own seat, {deal.seat}, got {seat!r:.20}.")
    # Any deal that agrees with the view gives its seat the same earlier views.
    return deal.sample_deals(1, seed=0)[0]


def judge_decision(decision: Decision, names: Sequence[str] | None = None) -> Verdict:
    """Return the verdict on `decision`. `names` are the seats' names.

    A move is a mistake if, in other worlds than those that chose the best move, its cost exceeds
    both `MIN_MISTAKE_POINTS` and `MIN_Z_SCORE` standard errors.
    Raises `IllegalMove` if the move is illegal, and `HeartsError` for an invalid argument.
    """
    check_type("decision", decision, Decision)
    step, view, cards = decision
    check_type("view", view, View)
    check_names(names, view.rules.players)
    move = parse_move(view, cards)
    evaluations = evaluate_moves(view, including=move)
    played = next(each for each in evaluations if move in each.move.equivalents)
    point_scale = get_point_scale(view.rules)
    best = cards
    lost = 0.0
    if len(evaluations) == 1:
        explanation = explain_equal_moves(view, played.move.equivalents)
    elif played is evaluations[0]:
        alternative = select_alternative(view, evaluations[1:])
        comparison = compare_moves(view, move, alternative, SOUND_MOVE_PLAY_BUDGET)
        explanation = explain_comparison(comparison, is_advice=True)
    else:
        play_budget = _select_play_budget(played.cost / point_scale)
        comparison = compare_moves(view, evaluations[0].move.cards, move, play_budget)
        if comparison.cost.mean > 0:
            best = comparison.better.cards
        else:
            comparison = comparison.swap_moves()
        explanation = explain_comparison(comparison, is_advice=best == cards)
        if best != cards and comparison.cost.exceeds(MIN_MISTAKE_POINTS * point_scale, MIN_Z_SCORE):
            lost = explanation.cost
    theme = explanation.theme if lost else None
    reason = explanation.format_text(names)
    return Verdict(step, cards, played.score, best, lost, reason, theme, explanation)


def _select_play_budget(estimated_cost: float) -> int:
    if estimated_cost < MIN_NOTABLE_COST:
        return SOUND_MOVE_PLAY_BUDGET
    return BORDERLINE_PLAY_BUDGET if estimated_cost < MAX_BORDERLINE_POINTS else PLAY_BUDGET


def review(deal: Deal | View, seat: int, names: Sequence[str] | None = None) -> Iterator[Verdict]:
    """Return an iterator that judges each decision of `seat` in `deal`, finished or not.

    A `View` serves for its own seat. `names` are the seats' names.
    Raises `HeartsError` for an invalid argument.
    """
    decisions = list_decisions(deal, seat)
    check_names(names, deal.rules.players)
    return (judge_decision(decision, names) for decision in decisions)


def points_lost(verdicts: Iterable[Verdict]) -> float:
    """Return the expected points lost in `verdicts`. Raises `HeartsError` for other values."""
    items = list(verdicts) if isinstance(verdicts, Iterable) else [verdicts]
    if not all(isinstance(item, Verdict) for item in items):
        raise HeartsError(f"verdicts must be an iterable of Verdict, got {verdicts!r:.40}.")
    return round(sum((verdict.lost for verdict in items), 0.0), 2)


def par(deal: Deal) -> tuple[float, ...]:
    """Return the policy's mean score from each seat, with the hands of `deal` as they were dealt.

    Raises `HeartsError` if `deal` is not a `Deal`.
    """
    check_type("deal", deal, Deal)
    return tuple(run_policy_playouts(deal.restarted(), PAR_PLAYOUT_COUNT).mean(axis=0).tolist())
