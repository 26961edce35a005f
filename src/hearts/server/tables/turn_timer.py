"""When the pending decision began, and when it times out."""

from hearts.server.protocol.messages import DealtEvent, PassedEvent, PlayedEvent, UndoneEvent
from hearts.server.tables import availability
from hearts.server.tables.model import Context, TableModel, Transition

MIN_BETWEEN_DEALS_SECONDS = 20  # to read the score sheet
MAX_ANIMATED_TRICK_COUNT = 2  # a client that is further behind speeds up


def get_deadline(model: TableModel) -> float | None:
    """Return the monotonic time at which the turn timer expires, or None if there is no timer."""
    seconds = model.record.settings.turn_seconds
    if seconds is None or model.game is None:
        return None
    if model.game.deal.phase == "over":
        seconds = max(seconds, MIN_BETWEEN_DEALS_SECONDS)
    return model.turn_start_time + seconds


def compute_turn_start_time(old: TableModel, transition: Transition, context: Context) -> float:
    """Return `turn_start_time` after `transition`, allowing for the moves that clients animate."""
    move_count = _count_moves_to_animate(old, transition)
    if move_count is None:
        return old.turn_start_time
    seconds_per_move = context.limits.animation_seconds_per_move
    backlog_seconds = max(0, old.turn_start_time - context.now) + move_count * seconds_per_move
    max_move_count = MAX_ANIMATED_TRICK_COUNT * len(transition.model.record.seats)
    return context.now + min(backlog_seconds, max_move_count * seconds_per_move)


def _count_moves_to_animate(old: TableModel, transition: Transition) -> int | None:
    """Return None if the timer keeps running."""
    new = transition.model
    for event in transition.events:
        match event:
            case PlayedEvent() | PassedEvent(exchanged=True):
                return 1
            case DealtEvent():
                return len(new.record.seats)
            case UndoneEvent():
                return 0
    if new.game is None or old.game is None:
        return None
    is_timer_changed = new.record.settings.turn_seconds != old.record.settings.turn_seconds
    is_resumed = new.has_connected_player and not old.has_connected_player
    is_seat_taken_back = any(
        availability.get_bot_level(old, seat) and not availability.get_bot_level(new, seat)
        for seat in new.game.seats_to_move
    )
    return 0 if is_timer_changed or is_resumed or is_seat_taken_back else None
