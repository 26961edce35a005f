"""Handlers that change who holds a seat, or who moves for it."""

from msgspec.structs import replace

from hearts.server.errors import ApiError, ForbiddenError, RemovedError, StaleRequestError
from hearts.server.models import PlayerId, PlayerTransfer
from hearts.server.protocol.commands import (
    AnswerClaimCommand,
    RemoveCommand,
    SitCommand,
    StandInCommand,
)
from hearts.server.protocol.messages import ChangedEvent
from hearts.server.tables import availability, connections, participation, seating
from hearts.server.tables.kinds import get_table_kind
from hearts.server.tables.model import Context, TableModel, Transition
from hearts.server.tables.presence import Client

MAX_REMOVED_COUNT = 200


def get_own_seat(model: TableModel, player_id: PlayerId) -> int:
    """Return the seat of `player_id`. Raises `ForbiddenError` for a spectator."""
    seat = model.record.find_seat(player_id)
    if seat is None:
        raise ForbiddenError("You are watching. Take a seat first.")
    return seat


def take_seat(
    client: Client, command: SitCommand, model: TableModel, context: Context
) -> Transition:
    """Seat the sender of `command`."""
    return seat_person(client.player_id, client.portrait, command, model, context)


def seat_person(
    player_id: PlayerId,
    portrait: str | None,
    command: SitCommand,
    model: TableModel,
    context: Context,
) -> Transition:
    """Seat `player_id`. During a deal the seat's bot plays on, so that nobody sees two hands."""
    old_seat = model.record.find_seat(player_id)
    if old_seat is not None and model.game:
        raise ApiError("You already have a seat.")
    open_seats = availability.list_open_seats(model, player_id)
    allowed_seats = open_seats if old_seat is None else [old_seat, *open_seats]
    if not allowed_seats:
        raise ApiError("There is no seat that you can take just now.")
    seat = allowed_seats[0] if command.seat is None else command.seat
    if seat not in allowed_seats:
        raise ApiError("That seat is not free.")
    bot_level = availability.get_bot_level(model, seat)
    record = seating.seat_player(model.record, player_id, seat, command.name)
    record = seating.update_person(record, seat, portrait=portrait)
    model = replace(model, record=record, claims=_remove_claim(model, player_id))
    if old_seat is not None:
        return Transition(model, (ChangedEvent(),))
    text = f"{record.names[seat]} sat down."
    if availability.is_waiting_for_deal(model, seat):
        record = seating.update_person(record, seat, level=bot_level)
        text = f"{record.names[seat]} sat down, and plays from the next deal."
    model = replace(model, record=record, host_activity_time=context.now)
    return Transition(model, (ChangedEvent(text),))


def vacate_seat(model: TableModel, seat: int) -> TableModel:
    """Return `model` without the person in `seat`."""
    player_id = model.record.player_by_seat[seat]
    return replace(
        model,
        record=seating.vacate_seat(model.record, seat, is_in_game=model.game is not None),
        finishing_seats=model.finishing_seats - {seat},
        idle_ids=model.idle_ids - {player_id},
    )


def is_attempt_in_play(model: TableModel) -> bool:
    """Return whether the table holds an attempt that must stay open until it is finished."""
    is_first_deal_open = model.phase in ("lobby", "playing") and model.record.deal_count <= 1
    return is_first_deal_open and get_table_kind(model.record).is_single_attempt


def leave_table(player_id: PlayerId, model: TableModel, context: Context) -> Transition:
    """Give up the seat of `player_id`. The last person to leave closes the table."""
    seat = get_own_seat(model, player_id)
    if is_attempt_in_play(model):
        return Transition(model)
    event = ChangedEvent(f"{model.record.names[seat]} left.")
    transition = Transition(vacate_seat(model, seat), (event,))
    if get_table_kind(model.record).is_managed:
        error = ForbiddenError(connections.NOT_SEATED_MESSAGE)
        clients = model.presence.get_clients(player_id)
        transition = connections.close_clients(transition, clients, error, context)
    return connections.close_clients_if_empty(transition, context)


def start_stand_in(command: StandInCommand, model: TableModel, context: Context) -> Transition:
    """Let a bot play for a person who is absent or idle."""
    player_id = _get_named_player(model, command)
    name = model.record.names[command.seat]
    if model.game is None or availability.get_bot_level(model, command.seat):
        raise StaleRequestError("A bot is not needed for that seat.")
    if command.seat not in availability.get_timed_status(model, context).stand_in_seats:
        raise ApiError(f"Give {name} a little longer.")
    level = seating.get_stand_in_level(model.record)
    record = seating.update_person(model.record, command.seat, level=level)
    model = replace(model, record=record, idle_ids=model.idle_ids | {player_id})
    return Transition(model, (ChangedEvent(f"A bot is playing for {name} until they are back."),))


def resume_seat(client: Client, model: TableModel, _: Context) -> Transition:
    """End any stand-in for the player of `client`, and show their current portrait."""
    seat = model.record.find_seat(client.player_id)
    if seat is None:
        return Transition(model)
    person = seating.get_person(model.record, seat)
    record = seating.update_person(model.record, seat, portrait=client.portrait)
    text = None
    if person.level and not availability.is_waiting_for_deal(model, seat):
        record = seating.update_person(record, seat, level=None)
        text = f"{person.name} is back."
    events = () if record is model.record else (ChangedEvent(text),)
    model = replace(model, record=record, idle_ids=model.idle_ids - {client.player_id})
    return Transition(model, events)


def take_host(player_id: PlayerId, model: TableModel, context: Context) -> Transition:
    """Give the host's powers to `player_id`, until the game starts."""
    if not availability.may_take_host(
        model, player_id, availability.get_timed_status(model, context)
    ):
        raise ForbiddenError("The host is still in charge.")
    name = model.record.names[get_own_seat(model, player_id)]
    model = replace(model, acting_host_id=player_id, host_activity_time=context.now)
    return Transition(model, (ChangedEvent(f"{name} is now the host."),))


def remove_player(
    sender_id: PlayerId, command: RemoveCommand, model: TableModel, context: Context
) -> Transition:
    """Ban the person whom `command` names. The table's owner can be banned only if unavailable."""
    player_id = _get_named_player(model, command)
    name = model.record.names[command.seat]
    if player_id == sender_id:
        raise ApiError("You cannot remove yourself. Leave the table instead.")
    record = model.record
    if player_id == record.host_id:
        if availability.is_available(model, command.seat, context):
            raise ForbiddenError(f"{name} opened this table, and cannot be removed while here.")
        record = replace(record, host_id=sender_id)
    removed_ids = (*record.removed_ids, player_id)[-MAX_REMOVED_COUNT:]
    names = record.removed_names | {player_id: name}
    removed_names = {removed: names[removed] for removed in removed_ids if removed in names}
    record = replace(record, removed_ids=removed_ids, removed_names=removed_names)
    model = vacate_seat(replace(model, record=record), command.seat)
    transition = Transition(model, (ChangedEvent(f"The host removed {name}."),))
    error = RemovedError(connections.REMOVED_MESSAGE)
    return connections.close_clients(
        transition, model.presence.get_clients(player_id), error, context
    )


def lift_ban(model: TableModel, player_id: PlayerId) -> TableModel:
    """Return `model` with `player_id` not among the removed players."""
    record = model.record
    removed_ids = tuple(removed for removed in record.removed_ids if removed != player_id)
    names = {
        removed: name for removed, name in record.removed_names.items() if removed != player_id
    }
    return replace(model, record=replace(record, removed_ids=removed_ids, removed_names=names))


def readmit_player(public_id: str, model: TableModel) -> Transition:
    """Lift the ban on the player with `public_id`, who may then take their seat and cards back."""
    record = model.record
    for player_id in record.removed_ids:
        if seating.get_public_id(record, player_id) == public_id:
            text = f"{record.removed_names.get(player_id, 'A removed player')} may come back."
            return Transition(lift_ban(model, player_id), (ChangedEvent(text),))
    raise StaleRequestError("That player is not removed.")


def claim_seat(
    player_id: PlayerId, seat: int | None, model: TableModel, context: Context
) -> Transition:
    """Ask the host to hand `seat` over to the spectator `player_id`. None withdraws the claim."""
    claims = _remove_claim(model, player_id)
    if seat is not None:
        _check_claim(model, player_id, seat, context)
        claims[player_id] = seat
    return Transition(replace(model, claims=claims), (ChangedEvent(),))


def answer_claim(command: AnswerClaimCommand, model: TableModel, context: Context) -> Transition:
    """Decline a claim, or move the seat, its cards and this game's results to the claimant."""
    record = model.record
    seat = command.seat
    claimant_ids = [
        player_id
        for player_id, claimed_seat in model.claims.items()
        if (seating.get_public_id(record, player_id), claimed_seat) == (command.player, seat)
    ]
    if not claimant_ids:
        raise ApiError("That request has been withdrawn.")
    (claimant_id,) = claimant_ids
    model = replace(model, claims=_remove_claim(model, claimant_id))
    if not command.accept:
        return Transition(model, (ChangedEvent("The host kept the seat for its player."),))
    _check_claim(model, claimant_id, seat, context)
    old_id = record.player_by_seat[seat]
    transfer = PlayerTransfer(old_id, claimant_id)
    record = seating.update_person(record, seat, player_id=claimant_id)
    if record.host_id == old_id:
        record = replace(record, host_id=claimant_id)
    if game := model.game:
        held_seat = game.deal_record.seat_by_player.get(old_id, seat)
        if held_seat != seat:
            raise ApiError("That player has no cards in this deal. Hand the seat over after it.")
        record = replace(record, replaced_seats=record.replaced_seats | {old_id: seat})
        game = replace(game, record=participation.transfer_game(game.record, transfer))
    model = replace(model, record=record, game=game)
    if not availability.is_waiting_for_deal(model, seat):
        model = replace(model, record=seating.update_person(record, seat, level=None))
    text = f"The host gave the seat of {record.names[seat]} to their new device."
    return Transition(model, (ChangedEvent(text),), transfer=transfer)


def _check_claim(model: TableModel, player_id: PlayerId, seat: int, context: Context) -> None:
    status = availability.get_timed_status(model, context)
    if seat not in availability.list_claimable_seats(model, player_id, status):
        raise ApiError("Only an absent player's seat can be handed over, and only to a new device.")


def _remove_claim(model: TableModel, player_id: PlayerId) -> dict[PlayerId, int]:
    return {claimant: seat for claimant, seat in model.claims.items() if claimant != player_id}


def _get_named_player(model: TableModel, command: RemoveCommand | StandInCommand) -> PlayerId:
    seating.get_person(model.record, command.seat)
    player_id = model.record.player_by_seat[command.seat]
    if command.player not in (None, seating.get_public_id(model.record, player_id)):
        raise ApiError("That player is no longer in that seat. Nothing was changed.")
    return player_id
