"""Pure changes of an evening's rounds. Each returns a new `Evening`, or raises `ApiError`."""

from collections.abc import Mapping, Set

from msgspec.structs import replace

from hearts.competition.rotation import get_table_sizes, plan_round
from hearts.server.codes import generate_id
from hearts.server.errors import ApiError, StaleRequestError
from hearts.server.evenings.records import (
    DealScoreRecord,
    Evening,
    RoundRecord,
    RoundTableRecord,
)
from hearts.server.models import DealResult
from hearts.server.protocol.evenings import MIN_ENTRANT_COUNT
from hearts.server.tables import shuffle

BREAK_SECONDS = 60
MIN_REMAINING_ENTRANT_COUNT = 2  # for each round after the first
MIN_DUPLICATE_TABLE_COUNT = 2

type PersonSeats = Mapping[str, Set[int]]  # of each stored table, the seats that have a person


def check_can_start_round(evening: Evening) -> None:
    """Raise `ApiError` unless the next round can be seated now."""
    record = evening.record
    if record.phase not in ("registration", "break"):
        raise StaleRequestError("There is no round to start just now.")
    min_count = MIN_REMAINING_ENTRANT_COUNT if record.rounds else MIN_ENTRANT_COUNT
    if (active_count := len(evening.active_numbers)) < min_count:
        raise ApiError(f"A round needs at least {min_count} players, and has {active_count}.")


def create_round(evening: Evening) -> RoundRecord:
    """Return the next round, with the active entrants seated. It may take 0.1 s of CPU time."""
    record = evening.record
    rules = record.rules
    numbers = evening.active_numbers
    min_table_count = MIN_DUPLICATE_TABLE_COUNT if record.is_duplicate else 1
    previous_tables = [
        [number for number in table.entrants if number is not None]
        for previous_round in record.rounds
        for table in previous_round.tables
    ]
    groups = plan_round(
        numbers,
        get_table_sizes(len(numbers), rules.players, min_table_count),
        previous_tables,
        record.round_count - len(record.rounds),
    )
    # Bots take the last seats at every table, so that in duplicate people are compared with people.
    tables = tuple(
        RoundTableRecord(
            id=generate_id(), entrants=(*group, *[None] * (rules.players - len(group)))
        )
        for group in groups
    )
    hands = tuple(
        shuffle.deal_hands(shuffle.create_shuffle(shuffle.generate_seed(), ()), rules)
        for _ in range(record.deals_per_round if record.is_duplicate else 0)
    )
    return RoundRecord(tables=tables, hands=hands)


def add_round(evening: Evening, new_round: RoundRecord) -> Evening:
    """Append `new_round`. Raises `ApiError` if the entrants have changed since it was seated."""
    check_can_start_round(evening)
    seated_numbers = {n for table in new_round.tables for n in table.entrant_by_seat.values()}
    if seated_numbers != set(evening.active_numbers):
        raise StaleRequestError("The players changed while the round was being seated. Try again.")
    record = evening.record
    record = replace(record, rounds=(*record.rounds, new_round), next_round_time=None)
    return replace(evening, record=record)


def update_table(evening: Evening, table_id: str, **changes: object) -> Evening:
    """Set the fields `changes` of a table in the latest round."""
    tables = tuple(
        replace(table, **changes) if table.id == table_id else table
        for table in evening.record.rounds[-1].tables
    )
    return _update_round(evening, tables=tables)


def mark_tables_dealt(evening: Evening) -> Evening:
    """Note that every pending table has been stored and dealt."""
    for table in evening.record.open_tables:
        evening = update_table(evening, table.id, status="playing")
    return evening


def record_deal(evening: Evening, table_id: str, result: DealResult) -> Evening:
    """Add a finished deal. Whoever made no move in a round's last deal then sits out."""
    table = next((table for table in evening.record.open_tables if table.id == table_id), None)
    if table is None:
        return evening
    counted_seats = tuple(person.seat for person in result.participants if person.share > 0)
    deals = (*table.deals, DealScoreRecord(result.scores, counted_seats))
    is_finished = len(deals) == evening.record.deals_per_round
    if is_finished:
        evening = _mark_away(evening, table, table.entrant_by_seat.keys() - counted_seats)
    status = "finished" if is_finished else "playing"
    return update_table(evening, table_id, deals=deals, status=status, game_id=result.header.id)


def observe_tables(evening: Evening, person_seats: PersonSeats) -> Evening:
    """Note who has left their table, and which tables no longer exist."""
    for table in evening.record.open_tables:
        if table.status == "pending":
            continue
        left_seats = table.entrant_by_seat.keys() - person_seats.get(table.id, set())
        if left_seats and not evening.record.rounds[-1].is_cut_short:
            evening = _mark_away(evening, table, left_seats)
            vacated_seats = (*table.vacated_seats, *left_seats)
            evening = update_table(evening, table.id, vacated_seats=vacated_seats)
        if table.id not in person_seats:
            evening = update_table(evening, table.id, status="closed")
    return evening


def cut_round_short(evening: Evening, round_number: int) -> Evening:
    """Have the open tables of the round `round_number` closed, if it is still in play."""
    record = evening.record
    if record.phase != "playing" or round_number != len(record.rounds):
        return evening
    return _update_round(evening, is_cut_short=True)


def set_next_round_time(evening: Evening, time: float | None) -> Evening:
    """Set when the break ends, or with None pause it. Outside a break nothing changes."""
    if evening.record.phase != "break":
        return evening
    return replace(evening, record=replace(evening.record, next_round_time=time))


def finish_evening(evening: Evening) -> Evening:
    """Drop the rounds that have not been played. Raises `ApiError` outside a break."""
    record = evening.record
    if record.phase not in ("break", "finished"):
        raise ApiError("An evening can be finished only between rounds.")
    record = replace(record, round_count=len(record.rounds), next_round_time=None)
    return replace(evening, record=record)


def _update_round(evening: Evening, **changes: object) -> Evening:
    *earlier_rounds, latest_round = evening.record.rounds
    rounds = (*earlier_rounds, replace(latest_round, **changes))
    return replace(evening, record=replace(evening.record, rounds=rounds))


def _mark_away(evening: Evening, table: RoundTableRecord, seats: Set[int]) -> Evening:
    entrants = dict(evening.entrants)
    for seat in seats:
        number = table.entrant_by_seat[seat]
        entrants[number] = replace(entrants[number], status="away")
    return replace(evening, entrants=entrants)
