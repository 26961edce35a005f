"""Turns a table of a round into a table of the server, and keeps the two in step."""

from collections.abc import Container

from msgspec.structs import replace

from hearts.server.errors import NotFoundError
from hearts.server.evenings.records import Evening, RoundTableRecord
from hearts.server.models import TableRecord
from hearts.server.protocol.base import RulesChoice
from hearts.server.protocol.tables import CreateTableRequest, TableSettings
from hearts.server.tables import connections, dealing, membership, seating
from hearts.server.tables.model import Context, TableModel, Transition

ROUND_ENDED_MESSAGE = "This round has been ended. The deals that you finished count."


def build_table_record(evening: Evening, table: RoundTableRecord) -> TableRecord | None:
    """Return the table to store for `table` of the latest round, or None if it has no person."""
    settings = evening.record
    people = [
        (seat, entrant.player_id, entrant.name)
        for seat, number in table.entrant_by_seat.items()
        if (entrant := evening.entrants[number]).player_id
    ]
    if not people:
        return None
    first_seat, first_id, first_name = people[0]
    request = CreateTableRequest(
        rules=RulesChoice(settings.preset, settings.options),
        friends=True,
        name=first_name,
        settings=TableSettings(turn_seconds=settings.turn_seconds),
    )
    record = seating.create_table_record(first_id, request, (), first_seat)
    for seat, player_id, name in people[1:]:
        record = seating.seat_player(record, player_id, seat, name)
    for seat, occupant in enumerate(record.seats):
        if occupant is None:
            record = seating.seat_bot(record, seat, settings.bot_level)
    return replace(
        record,
        id=table.id,
        rules=settings.get_round_rules(len(settings.rounds) - 1).get_overrides(),
        origin=evening.origin,
        fixed_hands=settings.rounds[-1].hands,
    )


def begin_first_deal(model: TableModel, context: Context) -> Transition:
    """Deal, unless the table has a game already."""
    return Transition(model) if model.game else dealing.begin_deal(model, context)


def vacate_other_seats(
    kept_seats: Container[int], model: TableModel, context: Context
) -> Transition:
    """Give every person's seat that is not among `kept_seats` to a bot, and disconnect them."""
    transition = Transition(model)
    for seat, player_id in model.record.player_by_seat.items():
        if seat not in kept_seats:
            departure = membership.leave_table(player_id, transition.model, context)
            transition = Transition(
                departure.model,
                (*transition.events, *departure.events),
                (*transition.disconnections, *departure.disconnections),
            )
    return transition


def close_unfinished_table(model: TableModel, context: Context) -> Transition:
    """Close the table, unless its game has ended meanwhile."""
    if model.phase == "over":
        return Transition(model)
    clients = model.presence.clients
    for seat in model.record.player_by_seat:
        model = membership.vacate_seat(model, seat)
    error = NotFoundError(ROUND_ENDED_MESSAGE)
    return connections.close_clients(Transition(model), clients, error, context)
