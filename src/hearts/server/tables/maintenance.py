"""Handlers that the server itself applies: merges, erasures and purges."""

from msgspec.structs import replace

from hearts.server.models import DeviceId, GameRecord, PlayerId, PlayerTransfer, TableRecord
from hearts.server.protocol.messages import ChangedEvent
from hearts.server.tables import connections, membership, participation, seating
from hearts.server.tables.kinds import get_table_kind
from hearts.server.tables.model import Context, TableModel, Transition


def merge_player(
    source_id: PlayerId, target_id: PlayerId, model: TableModel, context: Context
) -> Transition:
    """Replace `source_id` by `target_id` everywhere. If both have a seat, one is given up."""
    source_seat = model.record.find_seat(source_id)
    target_seat = model.record.find_seat(target_id)
    if source_seat is not None and target_seat is not None:
        keeps_source_seat = bool(model.game and not model.game.has_cards(target_id, target_seat))
        is_owner = model.record.host_id in (source_id, target_id)
        model = membership.vacate_seat(model, target_seat if keeps_source_seat else source_seat)
        if is_owner:
            model = replace(model, record=replace(model.record, host_id=target_id))
        source_seat = source_seat if keeps_source_seat else None
    if source_seat is not None:
        record = seating.update_person(model.record, source_seat, player_id=target_id)
        model = _drop_other_hand(replace(model, record=record), source_id, target_id)
    return _apply_transfer(PlayerTransfer(source_id, target_id), model, context)


def _drop_other_hand(model: TableModel, source_id: PlayerId, target_id: PlayerId) -> TableModel:
    """The target takes the source's seat, so in the deal in play the source's hand prevails."""
    game = model.game
    if not game or game.phase != "playing":
        return model
    if not {source_id, target_id} <= game.deal_record.seat_by_player.keys():
        return model
    deal_record = participation.disown_seat(game.deal_record, target_id)
    record = GameRecord(game.header, (*game.record.deals[:-1], deal_record))
    return replace(model, game=replace(game, record=record))


def erase_player(player_id: PlayerId, model: TableModel, context: Context) -> Transition:
    """Remove every reference to `player_id`, unless they are still playing the table's game."""
    record = model.record
    names = {record.removed_names.get(player_id)}
    if model.game:
        for deal in model.game.record.deals:
            if (dealt_seat := deal.seat_by_player.get(player_id)) is not None:
                names.add(deal.seats[dealt_seat].name)
    if (seat := record.find_seat(player_id)) is not None:
        is_playing = model.phase in ("playing", "between") and not _is_disposable(model)
        # An erasure withdraws the player from their evenings, and so from those tables.
        keeps_seat = is_playing and not get_table_kind(record).is_managed
        if keeps_seat or membership.is_attempt_in_play(model):
            return Transition(model)
        names.add(record.names[seat])
        model = membership.vacate_seat(model, seat)
    # A version 1 line has only its author's name.
    chat = tuple(line for line in record.chat if line.player_id or line.name not in names)
    model = replace(model, record=replace(model.record, chat=chat))
    transition = _apply_transfer(PlayerTransfer(player_id, None), model, context)
    return connections.close_clients_if_empty(transition, context)


def _apply_transfer(transfer: PlayerTransfer, model: TableModel, context: Context) -> Transition:
    source_id = transfer.source_id
    game = model.game
    if game:
        game = replace(game, record=participation.transfer_game(game.record, transfer))
    model = replace(model, record=_transfer_record(model.record, transfer), game=game)
    clients = model.presence.get_clients(source_id)
    if target_id := transfer.target_id:
        if model.record.find_seat(target_id) is not None:
            model = membership.lift_ban(model, target_id)
        # Their clients reconnect, to be sent the cards that they now hold or to be turned away.
        clients += model.presence.get_clients(target_id)
        departure_times = {**model.presence.departure_times, target_id: context.now}
        model = replace(model, presence=replace(model.presence, departure_times=departure_times))
    transition = Transition(model, (ChangedEvent(),), transfer=transfer)
    return connections.close_clients(transition, clients, None, context)


def _transfer_record(record: TableRecord, transfer: PlayerTransfer) -> TableRecord:
    def map_id(player_id: PlayerId | None) -> PlayerId | None:
        return transfer.target_id if player_id == transfer.source_id else player_id

    def map_keys[T](values: dict[PlayerId, T]) -> dict[PlayerId, T]:
        return {new_id: value for old_id, value in values.items() if (new_id := map_id(old_id))}

    return replace(
        record,
        host_id=map_id(record.host_id) or "",
        removed_ids=tuple(map_keys(dict.fromkeys(record.removed_ids))),
        removed_names=map_keys(record.removed_names),
        replaced_seats=map_keys(record.replaced_seats),
        chat=tuple(
            replace(line, player_id=map_id(line.player_id))
            for line in record.chat
            if line.player_id is None or map_id(line.player_id)
        ),
    )


def reconnect_devices(device_ids: set[DeviceId], model: TableModel, context: Context) -> Transition:
    """Make the clients of `device_ids` reconnect, because their player has changed."""
    clients = [client for client in model.presence.clients if client.device_id in device_ids]
    return connections.close_clients(Transition(model), clients, None, context)


def close_if_untouched(model: TableModel, _: Context) -> Transition:
    """Close a solo table that was dealt but never played, unless a client is connected."""
    if model.presence.clients or model.phase != "playing" or not _is_disposable(model):
        return Transition(model)
    return _close_table(model)


def close_expired(model: TableModel, _: Context) -> Transition:
    """Close a table whose lifetime has ended, unless it has come back into use."""
    has_open_game = bool(model.game and model.game.has_play and model.phase != "over")
    if model.presence.clients or (has_open_game and not model.record.setup):
        return Transition(model)
    return _close_table(model)


def _is_disposable(model: TableModel) -> bool:
    has_play = bool(model.game and model.game.has_play)
    return model.record.solo and not has_play and not membership.is_attempt_in_play(model)


def _close_table(model: TableModel) -> Transition:
    for seat in model.record.player_by_seat:
        model = membership.vacate_seat(model, seat)
    return Transition(model)
