"""Turns the coach's results for one seat into stored values."""

from collections.abc import Callable, Sequence
from functools import partial

from hearts import View, coach
from hearts.game.cards import parse_cards
from hearts.game.scores import get_point_scale
from hearts.server.protocol.reviews import DecisionVerdict
from hearts.server.reviews.subjects import PlayedDeal, ReviewSubject
from hearts.server.storage.daily_repository import DAILY_KIND
from hearts.server.storage.review_repository import FoundMistake, ReviewCredit
from hearts.server.storage.share_repository import SHARED_KIND

# In standard points. A smaller mistake is too close a call to be asked as a puzzle.
MIN_REPEATED_POINTS = 1.0
# In other practice deals, the player knows the cards or follows a script.
_COUNTED_PRACTICE_KINDS = (DAILY_KIND, SHARED_KIND)


def list_verdict_tasks(
    subject: ReviewSubject, seat: int
) -> dict[int | None, Callable[[], DecisionVerdict]]:
    """Return, by step, a function that judges each decision of `seat`, whose hand is known.

    If the deal stops at a decision of `seat`, the last function advises on it.
    """
    view = subject.views[seat]
    tasks: dict[int | None, Callable[[], DecisionVerdict]] = {
        decision.step: partial(_judge_decision, decision)
        for decision in coach.list_decisions(subject.deal or view, seat)
    }
    if seat in (*view.waiting, view.turn):
        step = None if view.phase == "passing" else len(view.plays)
        tasks[step] = partial(_advise_on_decision, view, step)
    return tasks


def _judge_decision(decision: coach.Decision) -> DecisionVerdict:
    verdict = coach.judge_decision(decision)
    return DecisionVerdict(
        step=verdict.step,
        cards=verdict.cards.to_strings(),
        expected=verdict.expected,
        best=verdict.best.to_strings(),
        lost=verdict.lost,
        theme=verdict.theme,
        explanation=verdict.explanation,
    )


def _advise_on_decision(view: View, step: int | None) -> DecisionVerdict:
    hint = coach.hint(view)
    return DecisionVerdict(
        step=step,
        cards=[],
        expected=None,
        best=hint.cards.to_strings(),
        lost=0,
        theme=None,
        explanation=hint.explanation,
    )


def build_credit(
    played: PlayedDeal, seat: int, verdicts: Sequence[DecisionVerdict], now: float
) -> ReviewCredit:
    """Return what `verdicts` add to the history of the person in `seat`, at the Unix time `now`."""
    # A move that a bot or the timer made is not that person's mistake.
    chosen_masks = {
        (index < _count_passes(played), parse_cards(move.cards).mask)
        for index, move in enumerate(played.record.moves)
        if move.chosen and move.seat == seat
    }
    point_scale = get_point_scale(played.deal.rules)
    mistakes = []
    for verdict in verdicts:
        if verdict.lost and (verdict.step is None, parse_cards(verdict.cards).mask) in chosen_masks:
            lost = verdict.lost / point_scale
            decision = 0 if verdict.step is None else verdict.step + 1
            due = now if lost >= MIN_REPEATED_POINTS else None
            mistakes.append(
                FoundMistake(decision, verdict.theme, lost, " ".join(verdict.best), due)
            )
    setup = played.header.setup
    is_counted = setup is None or (
        setup.practice.kind in _COUNTED_PRACTICE_KINDS and not setup.assisted
    )
    return ReviewCredit(
        lost=sum(mistake.lost for mistake in mistakes),
        played=played.header.started,
        mistakes=mistakes if is_counted else None,
    )


def _count_passes(played: PlayedDeal) -> int:
    return len(played.record.moves) - len(played.deal.plays)
