"""Compares a deal in play with its lesson's script.

Everything is derived from the position, so a reload or an undo cannot put a lesson out of step.
A deal that has left the script is ordinary play.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hearts import Card, Cards, Deal
from hearts.coach import Explanation, Hint, MoveCost
from hearts.coach.templates import format_template
from hearts.server.lessons.catalog import (
    GUIDED_LESSON_ID,
    STUDENT_SEAT,
    Lesson,
    LessonStep,
    load_lessons,
)
from hearts.server.models import PracticeSetup
from hearts.server.protocol.lessons import LessonPrompt, LessonState

LESSON_KIND = "lesson"
GUIDED_KIND = "guided"


class ScriptedStep(NamedTuple):
    """A step, with the move that the record gives for it."""

    step: LessonStep
    play_index: int | None  # None for the pass
    cards: Cards

    @property
    def accepted_cards(self) -> set[Card]:
        """The cards that keep the deal on the script."""
        return {*self.cards, *map(Card, self.step.alternatives)}


def find_lesson_id(setup: PracticeSetup | None) -> str | None:
    """Return the id of the lesson that a table with `setup` teaches, or None."""
    if setup is None:
        return None
    practice = setup.practice
    if practice.kind == GUIDED_KIND:
        return GUIDED_LESSON_ID
    is_lesson = practice.kind == LESSON_KIND and practice.source in load_lessons()
    return practice.source if is_lesson else None


def list_scripted_steps(lesson: Lesson) -> list[ScriptedStep]:
    """Return the steps of `lesson` with their moves. Raises `ValueError` if the counts differ."""
    script = lesson.to_deal()
    moves: list[tuple[int | None, Cards]] = [
        (index, Cards([card]))
        for index, (seat, card) in enumerate(script.plays)
        if seat == STUDENT_SEAT and index >= lesson.first_play_index
    ]
    if script.passing != "hold" and lesson.first_play_index == 0:
        moves.insert(0, (None, script.passes[STUDENT_SEAT]))
    return [ScriptedStep(step, *move) for step, move in zip(lesson.steps, moves, strict=True)]


def is_on_script(lesson: Lesson, deal: Deal) -> bool:
    """Return whether `deal` has followed `lesson`, up to the student's last scripted move."""
    script = lesson.to_deal()
    if deal.dealt != script.dealt:
        return False
    passes = zip(deal.passes, script.passes, strict=True)
    if any(actual and actual != expected for actual, expected in passes):
        return False
    steps = list_scripted_steps(lesson)
    accepted_cards = {each.play_index: each.accepted_cards for each in steps}
    expected_plays = script.plays[: (steps[-1].play_index or 0) + 1]
    return all(
        actual.card in accepted_cards.get(index, {expected.card})
        for index, (actual, expected) in enumerate(zip(deal.plays, expected_plays, strict=False))
    )


def find_scripted_move(setup: PracticeSetup | None, deal: Deal, seat: int) -> Cards | None:
    """Return the move that a lesson prescribes for `seat`, which is to move, or None."""
    lesson = _find_followed_lesson(setup, deal)
    if lesson is None:
        return None
    if seat == STUDENT_SEAT:
        current = _find_current_step(lesson, deal)
        return _select_move(current, deal) if current else None
    script = lesson.to_deal()
    if deal.phase == "passing":
        return script.passes[seat]
    plays = script.plays[len(deal.plays) :]
    return Cards([plays[0].card]) if plays and plays[0].card in deal.legal_cards() else None


def find_scripted_hint(
    setup: PracticeSetup | None, deal: Deal, names: Sequence[str]
) -> Hint | None:
    """Return a lesson's answer to the student's current decision, or None if it has none."""
    lesson = _find_followed_lesson(setup, deal)
    current = _find_current_step(lesson, deal) if lesson else None
    if current is None:
        return None
    cards = _select_move(current, deal)
    explanation = Explanation(current.step.answer, better=tuple(cards.to_strings()))
    return Hint(cards, explanation.format_text(names), [MoveCost(cards, 0)], explanation)


def build_lesson_state(
    setup: PracticeSetup | None, deal: Deal, names: Sequence[str]
) -> LessonState | None:
    """Return what a table with `setup` teaches at `deal`, or None if it is not a lesson's table."""
    lesson_id = find_lesson_id(setup)
    if lesson_id is None:
        return None
    lesson = load_lessons()[lesson_id]
    state = LessonState(id=lesson_id, title=lesson.title, text=lesson.conclusion)
    play_count = len(deal.plays)
    if not is_on_script(lesson, deal) or play_count >= len(lesson.to_deal().plays):
        state.is_complete = True
        return state
    state.text = lesson.summary
    if current := _find_current_step(lesson, deal):
        state.prompt = _build_prompt(lesson, current, deal, names)
    trick_start = play_count - len(deal.trick)
    for step, play_index, _ in list_scripted_steps(lesson):
        if play_index in range(trick_start, trick_start + deal.rules.players):
            state.outcome = format_template(step.outcome, names)
    return state


def _find_followed_lesson(setup: PracticeSetup | None, deal: Deal) -> Lesson | None:
    lesson = load_lessons()[lesson_id] if (lesson_id := find_lesson_id(setup)) else None
    return lesson if lesson and is_on_script(lesson, deal) else None


def _find_current_step(lesson: Lesson, deal: Deal) -> ScriptedStep | None:
    if STUDENT_SEAT not in (*deal.waiting, deal.turn):
        return None
    play_index = None if deal.phase == "passing" else len(deal.plays)
    steps = list_scripted_steps(lesson)
    return next((each for each in steps if each.play_index == play_index), None)


def _list_playable_cards(current: ScriptedStep, deal: Deal) -> list[Card]:
    """Return the accepted cards that are still held, with the record's own first."""
    hand = deal.hand(STUDENT_SEAT)
    cards = (*current.cards, *map(Card, current.step.alternatives))
    return [card for card in cards if card in hand]


def _select_move(current: ScriptedStep, deal: Deal) -> Cards:
    return Cards(_list_playable_cards(current, deal)[: len(current.cards)])


def _build_prompt(
    lesson: Lesson, current: ScriptedStep, deal: Deal, names: Sequence[str]
) -> LessonPrompt:
    step = current.step
    cards = _list_playable_cards(current, deal)
    candidates = deal.hand(STUDENT_SEAT) if deal.phase == "passing" else deal.legal_cards()
    templates = {card: text for key, text in step.rejections.items() for card in key.split()}
    return LessonPrompt(
        title=step.title,
        text=format_template(step.text, names),
        # The guided deal shows each move. A strategy lesson asks for it.
        highlighted=[] if lesson.theme else [str(card) for card in cards],
        rejections={
            str(card): format_template(templates.get(str(card), step.answer), names)
            for card in candidates
            if card not in cards
        },
    )
