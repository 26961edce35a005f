"""Pure changes of who takes part in an evening. Each returns a new `Evening`."""

from msgspec.structs import replace

from hearts.server.clubs.members import get_name_key
from hearts.server.errors import ApiError, ForbiddenError, NotFoundError, RateLimitError
from hearts.server.evenings import rounds
from hearts.server.evenings.records import EntrantRow, Evening, RoundRecord
from hearts.server.evenings.rounds import PersonSeats
from hearts.server.models import ERASED_PLAYER_NAME, PlayerId
from hearts.server.protocol.evenings import MAX_ENTRANT_COUNT, EntrantStatus
from hearts.server.validation import sanitize_name

MAX_REGISTRATION_COUNT = 100  # including those who have left or been removed


def enter_player(evening: Evening, player_id: PlayerId, name: str) -> Evening:
    """Make `player_id` active from the next round. Nobody is seated in a round that has begun.

    Raises:
        ForbiddenError: The organiser has removed them.
        RateLimitError: The evening is full.
        ApiError: No round is left, or `name` is invalid or taken.
    """
    name = sanitize_name(name)
    number = evening.find_entrant_number(player_id)
    if number is not None and evening.entrants[number].status == "removed":
        raise ForbiddenError("The organiser has removed you from this evening.")
    for other_number, other in evening.entrants.items():
        if other_number != number and get_name_key(other.name) == get_name_key(name):
            raise ApiError(f"Somebody here is already called {name}. Choose another name.")
    if number is None:
        if len(evening.entrants) >= MAX_REGISTRATION_COUNT:
            raise RateLimitError(f"At most {MAX_REGISTRATION_COUNT} people may enter an evening.")
        number = max(evening.entrants, default=0) + 1
    _check_can_activate(evening, number)
    return _set_entrant(evening, number, EntrantRow(player_id, name, "active"))


def withdraw_player(evening: Evening, player_id: PlayerId) -> Evening:
    """Take `player_id` out of the evening, if they are in it."""
    number = evening.find_entrant_number(player_id)
    if number is None or evening.entrants[number].status == "removed":
        return evening
    if not evening.record.rounds:
        return _delete_entrant(evening, number)
    return set_status(evening, number, "away")


def set_status(evening: Evening, number: int, status: EntrantStatus) -> Evening:
    """Set an entrant's status. Unless it is "active", they give up their seat.

    Raises `ApiError` if there is no such entrant, or they cannot be made active.
    """
    entrant = evening.entrants.get(number)
    if entrant is None or entrant.player_id is None:
        raise NotFoundError("That player is no longer in this evening.")
    if status == "active":
        _check_can_activate(evening, number)
    else:
        for table in evening.record.open_tables:
            if number in table.entrant_by_seat.values():
                vacated_seats = (*table.vacated_seats, table.entrants.index(number))
                evening = rounds.update_table(evening, table.id, vacated_seats=vacated_seats)
    return _set_entrant(evening, number, replace(entrant, status=status))


def erase_player(evening: Evening, player_id: PlayerId) -> Evening:
    """Withdraw `player_id` and delete their name. The earliest entrant succeeds an organiser."""
    evening = withdraw_player(evening, player_id)
    if (number := evening.find_entrant_number(player_id)) is not None:
        evening = _set_entrant(evening, number, EntrantRow(None, ERASED_PLAYER_NAME, "removed"))
    if evening.organiser_id != player_id:
        return evening
    successor_ids = (evening.entrants[number].player_id for number in evening.active_numbers)
    return replace(evening, organiser_id=next(successor_ids, None))


def merge_players(
    evening: Evening, source_id: PlayerId, target_id: PlayerId, person_seats: PersonSeats
) -> Evening:
    """Make one entrant of two who turn out to be one person, with one seat in each round."""
    source = evening.find_entrant_number(source_id)
    target = evening.find_entrant_number(target_id)
    if source is None or target is None:
        return evening
    merged_rounds = tuple(
        _merge_seats(each_round, source, target, person_seats)
        for each_round in evening.record.rounds
    )
    if evening.entrants[source].status == "active":
        evening = _set_entrant(evening, target, replace(evening.entrants[target], status="active"))
    evening = replace(evening, record=replace(evening.record, rounds=merged_rounds))
    return _delete_entrant(evening, source)


def _merge_seats(
    merged_round: RoundRecord, source: int, target: int, person_seats: PersonSeats
) -> RoundRecord:
    """Keep the seat that has met the most deals, so that the person meets none of them again."""
    candidates = []
    for table in merged_round.tables:
        for seat, number in enumerate(table.entrants):
            if number in (source, target):
                is_held = seat in person_seats.get(table.id, ())
                priority = (len(table.deals), is_held, number == target)
                candidates.append((priority, (table.id, seat)))
    if not candidates:
        return merged_round
    _, kept_seat = max(candidates)
    tables = []
    for table in merged_round.tables:
        entrants = [None if number in (source, target) else number for number in table.entrants]
        if table.id == kept_seat[0]:
            entrants[kept_seat[1]] = target
        tables.append(replace(table, entrants=tuple(entrants)))
    return replace(merged_round, tables=tuple(tables))


def _check_can_activate(evening: Evening, number: int) -> None:
    if number in evening.active_numbers:
        return
    if len(evening.record.rounds) >= evening.record.round_count:
        raise ApiError("The last round has already been seated.")
    if len(evening.active_numbers) >= MAX_ENTRANT_COUNT:
        raise RateLimitError(f"This evening is full: it seats {MAX_ENTRANT_COUNT} people.")


def _set_entrant(evening: Evening, number: int, entrant: EntrantRow) -> Evening:
    return replace(evening, entrants=evening.entrants | {number: entrant})


def _delete_entrant(evening: Evening, number: int) -> Evening:
    entrants = {other: entrant for other, entrant in evening.entrants.items() if other != number}
    return replace(evening, entrants=entrants)
