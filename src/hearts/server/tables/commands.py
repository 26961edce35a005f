"""Handlers for a client's commands. A rejected command raises, and so changes nothing."""

from msgspec.structs import asdict, replace

from hearts import IllegalMove
from hearts.game.cards import parse_cards
from hearts.server.errors import ApiError, ForbiddenError, StaleRequestError
from hearts.server.models import ChatRecord, Move, PlayerId, SettingsRecord
from hearts.server.protocol import commands
from hearts.server.protocol.base import MAX_CHAT_LENGTH
from hearts.server.protocol.messages import ChangedEvent, UndoneEvent
from hearts.server.tables import (
    availability,
    connections,
    dealing,
    membership,
    participation,
    seating,
    shuffle,
)
from hearts.server.tables.game_session import GameSession
from hearts.server.tables.kinds import get_table_kind
from hearts.server.tables.model import ChatDelivery, Context, TableModel, Transition
from hearts.server.tables.presence import Client
from hearts.server.validation import sanitize_line

MAX_CHAT_LINE_COUNT = 50
STALE_MESSAGE = "The game has moved on."


def handle_command(
    client: Client, command: commands.Command, model: TableModel, context: Context
) -> Transition:
    """Apply `command`, sent by `client`.

    Raises:
        ApiError: The sender may not do that now.
        IllegalMove: The rules forbid the move.
    """
    player_id = client.player_id
    connections.check_access(model, player_id, context)
    if not any(connected.id == client.id for connected in model.presence.clients):
        raise StaleRequestError("This connection has been closed.")
    match command:
        case commands.SitCommand():
            return membership.take_seat(client, command, model, context)
        case commands.ClaimSeatCommand(claimed_seat):
            return membership.claim_seat(player_id, claimed_seat, model, context)
    seat = membership.get_own_seat(model, player_id)
    match command:
        case commands.PlayCommand():
            return _play_card(seat, command, model)
        case commands.PassCommand():
            return _pass_cards(seat, command, model)
        case commands.FinishCommand(deal_id):
            return _finish_deal(seat, deal_id, model)
        case commands.UndoCommand(deal_id):
            return _undo_move(seat, deal_id, model)
        case commands.HintCommand():
            return _allow_hint(seat, model)
        case commands.EntropyCommand():
            return _add_entropy(player_id, command, model, context)
        case commands.ReadyCommand():
            return _mark_ready(client, seat, model, context)
        case commands.ShowAidCommand(is_on):
            return _show_aid(client, model, context, is_on=is_on)
        case commands.ChatCommand():
            return _add_chat_line(client, seat, command, model)
        case commands.LeaveCommand():
            return membership.leave_table(player_id, model, context)
        case commands.StandInCommand():
            return membership.start_stand_in(command, model, context)
        case commands.ResumeCommand():
            return membership.resume_seat(client, model, context)
        case commands.TakeHostCommand():
            return membership.take_host(player_id, model, context)
    if seat != availability.get_host_seat(model, context):
        raise ForbiddenError("Only the host can do that.")
    model = replace(model, host_activity_time=context.now)
    return _handle_host_command(player_id, command, model, context)


def _handle_host_command(
    player_id: PlayerId, command: commands.Command, model: TableModel, context: Context
) -> Transition:
    record = model.record
    match command:
        case commands.StartCommand():
            if model.phase == "playing":
                raise StaleRequestError("A deal is already in play.")
            return dealing.begin_deal(model, context)
        case commands.RemoveCommand():
            return membership.remove_player(player_id, command, model, context)
        case commands.ReadmitCommand(public_id):
            return membership.readmit_player(public_id, model)
        case commands.AnswerClaimCommand():
            return membership.answer_claim(command, model, context)
        case commands.ConfigureCommand():
            return _configure_table(command, model)
        case commands.InviteCommand(name):
            return _open_to_friends(player_id, name, model)
        case commands.ToLobbyCommand():
            return _return_to_lobby(model)
        case commands.SetBotCommand(seat, level):
            return _set_bot(seat, level, model, context)
        case commands.SwapCommand(first_seat, second_seat):
            _check_in_lobby(model)
            record = seating.swap_seats(record, first_seat, second_seat)
        case _:
            raise TypeError(f"{type(command).__name__} has no handler")
    return Transition(replace(model, record=record), (ChangedEvent(),))


def mark_assisted_if_aid_shown(model: TableModel) -> TableModel:
    """Return `model` with its game marked as assisted, if a player sees the counting aid."""
    game = model.game
    if game is None or game.header.assisted or not model.is_help_allowed:
        return model
    is_aid_shown = game.deal.phase != "over" and any(
        client.shows_aid and client.player_id in game.deal_record.seat_by_player
        for client in model.presence.clients
    )
    return replace(model, game=game.mark_assisted()) if is_aid_shown else model


def _get_game_in_play(model: TableModel, seat: int, deal_id: int) -> GameSession:
    game = model.game
    if game is None or deal_id != model.record.deal_count or game.deal.phase == "over":
        raise StaleRequestError(STALE_MESSAGE)
    if availability.is_waiting_for_deal(model, seat):
        raise ForbiddenError("You get cards from the next deal.")
    return game


def _pass_cards(seat: int, command: commands.PassCommand, model: TableModel) -> Transition:
    deal = _get_game_in_play(model, seat, command.deal).deal
    if deal.phase != "passing":
        is_hold = deal.passing == "hold"
        raise StaleRequestError("Nobody passes now." if is_hold else "The pass is over.")
    if seat not in deal.waiting:
        raise StaleRequestError("You have already passed.")
    return dealing.make_move(model, Move(seat, str(parse_cards(command.cards)), chosen=True))


def _play_card(seat: int, command: commands.PlayCommand, model: TableModel) -> Transition:
    game = _get_game_in_play(model, seat, command.deal)
    if command.step != game.play_count:
        raise StaleRequestError(STALE_MESSAGE)
    if game.deal.turn != seat:
        raise IllegalMove(game.deal.view(seat).why_not(command.card))
    # A forced card is no decision, so an undo goes back past it.
    has_choice = len(game.deal.legal_cards()) > 1
    return dealing.make_move(model, Move(seat, str(parse_cards([command.card])), has_choice))


def _finish_deal(seat: int, deal_id: int, model: TableModel) -> Transition:
    deal = _get_game_in_play(model, seat, deal_id).deal
    if deal.phase != "playing" or not deal.view(seat).decided:
        raise IllegalMove("The scores can still change, so the deal must be played out.")
    model = replace(model, finishing_seats=model.finishing_seats | {seat})
    return Transition(model, (ChangedEvent(),))


def _undo_move(seat: int, deal_id: int, model: TableModel) -> Transition:
    game = _get_game_in_play(model, seat, deal_id)
    if not model.record.solo:
        raise ForbiddenError("Moves can be taken back only when you play alone.")
    undo_index = game.find_undo_index(seat)
    if undo_index is None:
        raise ApiError("You have no move to take back.")
    game = game.rewind_deal(undo_index).mark_assisted()
    return Transition(replace(model, game=game, finishing_seats=frozenset()), (UndoneEvent(),))


def _check_help_allowed(model: TableModel) -> None:
    if not model.is_help_allowed:
        raise ForbiddenError("Help is off at this table. The host can allow it in the settings.")


def _allow_hint(seat: int, model: TableModel) -> Transition:
    _check_help_allowed(model)
    game = _get_game_in_play(model, seat, model.record.deal_count)
    if seat not in game.seats_to_move:
        raise StaleRequestError("You have nothing to decide just now.")
    if game.header.assisted:
        return Transition(model)
    return Transition(replace(model, game=game.mark_assisted()), (ChangedEvent(),))


def _show_aid(client: Client, model: TableModel, context: Context, *, is_on: bool) -> Transition:
    if is_on:
        _check_help_allowed(model)
    clients = tuple(
        replace(other, shows_aid=is_on) if other.id == client.id else other
        for other in model.presence.clients
    )
    if clients == model.presence.clients:
        return Transition(model)
    presence = model.presence.replace_clients(clients, context.now)
    return Transition(replace(model, presence=presence), (ChangedEvent(),))


def _add_entropy(
    player_id: PlayerId, command: commands.EntropyCommand, model: TableModel, context: Context
) -> Transition:
    if command.commitment != shuffle.compute_digest(model.record.seed):
        raise StaleRequestError("That shuffle has already been dealt.")
    model = replace(model, entropy={player_id: command.value, **model.entropy})
    if model.record.solo and model.game is None:
        return dealing.begin_deal(model, context)
    return Transition(model)


def _mark_ready(client: Client, seat: int, model: TableModel, context: Context) -> Transition:
    if model.phase not in ("between", "over"):
        raise StaleRequestError(STALE_MESSAGE)
    if model.phase == "over" and get_table_kind(model.record).is_managed:
        raise ApiError("An evening’s table has no rematch.")
    resumed_model = membership.resume_seat(client, model, context).model
    record = seating.update_person(resumed_model.record, seat, ready=True)
    events = () if record is model.record else (ChangedEvent(),)
    return Transition(replace(resumed_model, record=record), events)


def _add_chat_line(
    client: Client, seat: int, command: commands.ChatCommand, model: TableModel
) -> Transition:
    record = model.record
    for line in record.chat:
        if command.id and (line.player_id, line.nonce) == (client.player_id, command.id):
            return Transition(model, (ChatDelivery(line, client.id),))
    text = sanitize_line(command.text, "message", MAX_CHAT_LENGTH)
    line = ChatRecord(seat, record.names[seat], text, client.player_id, command.id)
    record = replace(record, chat=(*record.chat, line)[-MAX_CHAT_LINE_COUNT:])
    return Transition(replace(model, record=record), (ChatDelivery(line),))


def _check_in_lobby(model: TableModel) -> None:
    if model.game or model.record.setup:
        raise ApiError("That can be changed only in the lobby.")


def _set_bot(seat: int, level: str | None, model: TableModel, context: Context) -> Transition:
    seating.check_level(level, context.levels)
    if level is None:
        _check_in_lobby(model)
    record = seating.seat_bot(model.record, seat, level)
    game = model.game
    # Ratings, the daily standings and shared deals assume the levels that a game began with.
    if record is not model.record:
        if game and game.phase != "over":
            game = game.mark_assisted()
        elif record.setup:
            record = replace(record, setup=replace(record.setup, assisted=True))
    return Transition(replace(model, record=record, game=game), (ChangedEvent(),))


def _configure_table(command: commands.ConfigureCommand, model: TableModel) -> Transition:
    record = model.record
    if command.rules:
        _check_in_lobby(model)
        record = seating.change_rules(record, command.rules)
    if command.settings:
        record = replace(record, settings=SettingsRecord(**asdict(command.settings)))
    text = f"The host changed the {'rules' if command.rules else 'settings'}."
    return Transition(replace(model, record=record), (ChangedEvent(text),))


def _open_to_friends(player_id: PlayerId, name: str, model: TableModel) -> Transition:
    if model.record.setup:
        raise ApiError("A practice deal is for one person.")
    if not model.record.solo:
        raise StaleRequestError("This table is already open to friends.")
    seat = membership.get_own_seat(model, player_id)
    portrait = seating.get_person(model.record, seat).portrait
    record = seating.seat_player(model.record, player_id, seat, name)
    record = replace(seating.update_person(record, seat, portrait=portrait), solo=False)
    if game := model.game:
        game_record = participation.rename_player(game.record, player_id, record.names[seat])
        game = replace(game, record=game_record)
    return Transition(replace(model, record=record, game=game), (ChangedEvent(),))


def _return_to_lobby(model: TableModel) -> Transition:
    if model.phase != "over" or model.record.solo:
        raise ApiError("A table with friends can go back to the lobby once its game is over.")
    record = seating.clear_ready_flags(model.record)
    for seat in record.player_by_seat:
        record = seating.update_person(record, seat, level=None)
    model = replace(model, record=record, game=None, idle_ids=frozenset())
    return Transition(model, (ChangedEvent(),))
