"""Hints at a live table."""

from functools import partial

from hearts import HeartsError, coach
from hearts.server.lessons.script import find_scripted_hint
from hearts.server.protocol.base import ErrorMessage
from hearts.server.protocol.messages import AdviceChoice, AdviceMessage
from hearts.server.tables.model import TableModel
from hearts.server.tables.table import Channel
from hearts.server.workers.bot_executor import BotExecutor


async def send_hint(
    model: TableModel, seat: int, channel: Channel, bot_executor: BotExecutor
) -> None:
    """Send `channel` the coach's advice for `seat`, which is to move in `model`.

    The table plays on meanwhile, so the advice identifies its position.
    """
    assert model.game
    compute_hint = partial(coach.hint, model.game.deal.view(seat), model.record.names)
    try:
        hint = find_scripted_hint(model.game.header.setup, model.game.deal, model.record.names)
        hint = hint or await bot_executor.run_hint(compute_hint, channel.send_message)
    except HeartsError as error:
        channel.send_message(ErrorMessage.from_error(error, "hint"))
        return
    advice = AdviceMessage(
        deal=model.record.deal_count,
        step=model.game.play_count,
        cards=hint.cards.to_strings(),
        reason=hint.reason,
        choices=[AdviceChoice(choice.cards.to_strings(), choice.cost) for choice in hint.choices],
        explanation=hint.explanation,
    )
    channel.send_message(advice)
