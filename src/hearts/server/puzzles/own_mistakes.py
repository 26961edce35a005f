"""A player's own mistakes, asked again as puzzles."""

import asyncio
import re
from functools import partial

from hearts import Cards, View, coach
from hearts.formatting import pluralize
from hearts.game.cards import parse_cards
from hearts.server.clock import Clock
from hearts.server.errors import NotFoundError
from hearts.server.models import PlayerId
from hearts.server.protocol.puzzles import PuzzleQuestion, PuzzleResult, PuzzleSet
from hearts.server.puzzles.positions import serialize_position
from hearts.server.puzzles.repetition import SECONDS_PER_HOUR, Schedule, advance_schedule
from hearts.server.reviews import subjects
from hearts.server.reviews.subjects import PlayedDeal
from hearts.server.storage.mistake_repository import MistakeRepository, MistakeRow
from hearts.server.workers.bot_executor import BotExecutor

MISTAKE_NOT_FOUND_MESSAGE = "That is not one of your mistakes."

_MISTAKE_ID_PATTERN = re.compile(r"([\w-]+)/([0-9]{1,9})/([0-9]{1,2})")  # game, deal, decision


class OwnMistakes:
    """Serves mistakes. Every method raises `StorageError` if SQLite fails."""

    def __init__(self, repository: MistakeRepository, executor: BotExecutor, clock: Clock) -> None:
        self._repository = repository
        self._executor = executor
        self._clock = clock

    async def load_set(self, player_id: PlayerId) -> PuzzleSet:
        """Return the set of the due mistakes of `player_id`, at the next one."""
        now = self._clock.get_time()
        question = None
        if mistake := await self._repository.find_due_mistake(player_id, now):
            played = await self._load_deal(mistake)
            counts = await self._repository.count_mistakes(player_id, now)
            mistake_id = f"{mistake.game_id}/{mistake.deal_index}/{mistake.decision}"
            question = PuzzleQuestion(
                id=mistake_id,
                answer_path=f"/api/mistakes/{mistake_id}/answer",
                names=list(played.names),
                bots=[not seat.is_person for seat in played.record.seats],
                position=serialize_position(_get_decision(played, mistake).view),
                choices=[],
                note=f"{counts.due} to go",
            )
        return PuzzleSet(title="Your mistakes", marks=[], question=question, rating=None)

    async def answer_mistake(
        self, player_id: PlayerId, mistake_id: str, cards: Cards
    ) -> PuzzleResult:
        """Judge and explain the answer `cards`, and schedule the mistake's next repetition.

        Raises:
            NotFoundError: `mistake_id` is not the id of one of the player's mistakes.
            IllegalMove: `cards` is not a legal move there.
            RateLimitError: The coach is too busy.
        """
        mistake = None
        if key := _MISTAKE_ID_PATTERN.fullmatch(mistake_id):
            mistake = await self._repository.load_mistake(
                player_id, key[1], int(key[2]), int(key[3])
            )
        if mistake is None:
            raise NotFoundError(MISTAKE_NOT_FOUND_MESSAGE)
        original = _get_decision(await self._load_deal(mistake), mistake)
        result = await self._executor.run_review(partial(_judge_answer, original, mistake, cards))
        now = self._clock.get_time()
        schedule = Schedule(mistake.streak, mistake.due)
        streak, due = advance_schedule(schedule, now, is_correct=result.is_correct)
        await self._repository.save_schedule(player_id, mistake._replace(streak=streak, due=due))
        verb = "passed" if original.step is None else "played"
        moves = " ".join(card.pretty for card in original.cards)
        result.note = f"In the game you {verb} {moves}. {_describe_return(due, now)}"
        return result

    async def _load_deal(self, mistake: MistakeRow) -> PlayedDeal:
        game = await self._repository.load_game(mistake)
        if game is None:
            raise NotFoundError(MISTAKE_NOT_FOUND_MESSAGE)
        number = subjects.get_deal_number(game, mistake.deal_index)
        return await asyncio.to_thread(subjects.create_played_deal, game, number)


def _get_decision(played: PlayedDeal, mistake: MistakeRow) -> coach.Decision:
    deal = played.deal
    seat = mistake.seat
    if mistake.decision == 0:
        return coach.Decision(None, deal.restarted().view(seat), deal.passes[seat])
    step = mistake.decision - 1
    return coach.Decision(step, deal.rewound(step).view(seat), Cards([deal.plays[step].card]))


def _judge_answer(original: coach.Decision, mistake: MistakeRow, cards: Cards) -> PuzzleResult:
    """The review's two moves keep its verdict. Any other is judged as a review would judge it."""
    view = original.view
    best = parse_cards(mistake.best)
    if _is_same_move(view, cards, best) or _is_same_move(view, cards, original.cards):
        is_correct = _is_same_move(view, cards, best)
        explanation = coach.explain_move(view, best, original.cards)
    else:
        verdict = coach.judge_decision(original._replace(cards=cards))
        is_correct = not verdict.lost
        best = cards if is_correct else verdict.best
        explanation = verdict.explanation
    return PuzzleResult(
        is_correct=is_correct,
        best=best.to_strings(),
        theme_title=coach.THEMES[mistake.theme] if mistake.theme else "",
        explanation=explanation,
    )


def _is_same_move(view: View, first: Cards, second: Cards) -> bool:
    """In a scatter, the order of a pass decides who gets each card."""
    if view.passing == "scatter":
        return list(first) == list(second)
    return sorted(first) == sorted(second)


def _describe_return(due: float | None, now: float) -> str:
    if due is None:
        return "You have learned this one."
    hours = (due - now) / SECONDS_PER_HOUR
    days = round(hours / 24)
    interval = pluralize(days, "day") if days else pluralize(max(1, round(hours)), "hour")
    return f"It comes back in {interval}."
