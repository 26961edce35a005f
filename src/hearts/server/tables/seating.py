"""Changes of who sits where. Each function returns a new `TableRecord`, or raises `ApiError`."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from hearts import Rules
from hearts.formatting import join_list
from hearts.server import codes
from hearts.server.errors import ApiError
from hearts.server.models import (
    DEFAULT_PLAYER_NAME,
    Occupant,
    PlayerId,
    SettingsRecord,
    TableRecord,
)
from hearts.server.protocol.base import RulesChoice
from hearts.server.protocol.tables import CreateTableRequest
from hearts.server.tables import shuffle
from hearts.server.validation import sanitize_name

DEFAULT_LEVEL = "casual"
BOT_NAMES = ("Wren", "Finch", "Robin", "Lark", "Jay", "Swift")
PUBLIC_ID_LENGTH = 12


def create_table_record(
    host_id: PlayerId, request: CreateTableRequest, levels: Sequence[str], seat: int = 0
) -> TableRecord:
    """Return the table that `request` describes, with `host_id` in `seat` and bots of `levels`."""
    rules = Rules.preset(request.rules.preset, **request.rules.options)
    if len(request.bots) >= rules.players:
        raise ApiError(f"A table for {rules.players} has room for {rules.players - 1} bots.")
    name = DEFAULT_PLAYER_NAME
    if request.friends or request.name:
        name = sanitize_name(request.name or "")
    record = TableRecord(
        id=codes.generate_id(),
        code=codes.generate_code(codes.SHORT_CODE_LENGTH),
        host_id=host_id,
        solo=not request.friends,
        preset=request.rules.preset,
        rules=rules.get_overrides(),
        settings=SettingsRecord(**asdict(request.settings)),
        seats=(None,) * rules.players,
        seed=shuffle.generate_seed(),
    )
    record = set_occupant(record, seat, Occupant(name, host_id))
    for offset, level in enumerate(request.bots, 1):
        check_level(level, levels)
        record = seat_bot(record, (seat + offset) % rules.players, level)
    return fill_empty_seats(record) if record.solo else record


def get_public_id(record: TableRecord, player_id: PlayerId) -> str:
    """Return the id by which clients know `player_id`. It differs at each table."""
    return shuffle.compute_digest(f"{record.id} {player_id}")[:PUBLIC_ID_LENGTH]


def check_level(level: str | None, levels: Sequence[str]) -> None:
    """Raise unless `level` is None or one of `levels`."""
    if level is not None and level not in levels:
        raise ApiError(f"There is no bot level {level!r}. Choose from {join_list(levels, 'or')}.")


def get_occupant(record: TableRecord, seat: int) -> Occupant | None:
    """Return who is in `seat`. Raises if the table has no such seat."""
    if seat >= len(record.seats):
        raise ApiError(f"This table has {len(record.seats)} seats.")
    return record.seats[seat]


def get_person(record: TableRecord, seat: int) -> Occupant:
    """Return the person in `seat`. Raises if there is none."""
    occupant = get_occupant(record, seat)
    if occupant is None or occupant.player_id is None:
        raise ApiError("Nobody is sitting there.")
    return occupant


def set_occupant(record: TableRecord, seat: int, occupant: Occupant | None) -> TableRecord:
    """Put `occupant` in `seat`."""
    if get_occupant(record, seat) == occupant:
        return record
    return replace(record, seats=(*record.seats[:seat], occupant, *record.seats[seat + 1 :]))


def update_person(record: TableRecord, seat: int, **changes: object) -> TableRecord:
    """Set the fields `changes` of the person in `seat`."""
    return set_occupant(record, seat, replace(get_person(record, seat), **changes))


def seat_player(record: TableRecord, player_id: PlayerId, seat: int, name: str) -> TableRecord:
    """Move `player_id` to `seat` under `name`, which must differ from the other people's."""
    name = sanitize_name(name)
    if (old_seat := record.find_seat(player_id)) is not None:
        record = set_occupant(record, old_seat, None)
    if any(record.names[other].casefold() == name.casefold() for other in record.player_by_seat):
        raise ApiError(f"Somebody here is already called {name}. Choose another name.")
    record = set_occupant(record, seat, Occupant(name, player_id))
    for other_seat, other in enumerate(record.seats):
        if other and other.player_id is None and other.name.casefold() == name.casefold():
            record = set_occupant(record, other_seat, replace(other, name=_find_bot_name(record)))
    return record


def seat_bot(record: TableRecord, seat: int, level: str | None) -> TableRecord:
    """Put a bot of `level` in `seat`, which must have no person. None empties the seat."""
    occupant = get_occupant(record, seat)
    if occupant and occupant.player_id:
        raise ApiError(f"{occupant.name} is sitting there.")
    if level is None:
        return set_occupant(record, seat, None)
    name = occupant.name if occupant else _find_bot_name(record)
    return set_occupant(record, seat, Occupant(name, level=level))


def fill_empty_seats(record: TableRecord) -> TableRecord:
    """Put a bot of the default level in each empty seat."""
    for seat, occupant in enumerate(record.seats):
        if occupant is None:
            record = seat_bot(record, seat, DEFAULT_LEVEL)
    return record


def swap_seats(record: TableRecord, first_seat: int, second_seat: int) -> TableRecord:
    """Exchange the occupants of two seats."""
    first_occupant = get_occupant(record, first_seat)
    record = set_occupant(record, first_seat, get_occupant(record, second_seat))
    return set_occupant(record, second_seat, first_occupant)


def vacate_seat(record: TableRecord, seat: int, *, is_in_game: bool) -> TableRecord:
    """Take the person out of `seat`, for a bot if `is_in_game`. A leaving host is succeeded."""
    record = set_occupant(record, seat, None)
    if is_in_game:
        record = seat_bot(record, seat, get_stand_in_level(record))
    if record.player_by_seat and record.find_seat(record.host_id) is None:
        record = replace(record, host_id=next(iter(record.player_by_seat.values())))
    return record


def change_rules(record: TableRecord, choice: RulesChoice) -> TableRecord:
    """Set the rules. A smaller table drops empty seats first, then bots, each from the far end."""
    rules = Rules.preset(choice.preset, **choice.options)
    person_seats = record.player_by_seat
    if len(person_seats) > rules.players:
        raise ApiError(
            f"{len(person_seats)} people are seated: too many for {rules.players} seats."
        )
    seats = [*record.seats, *[None] * (rules.players - len(record.seats))]
    droppable_seats = [seat for seat in range(len(seats)) if seat not in person_seats]
    droppable_seats.sort(key=lambda seat: (seats[seat] is not None, -seat))
    dropped_seats = droppable_seats[: len(seats) - rules.players]
    kept = tuple(occupant for seat, occupant in enumerate(seats) if seat not in dropped_seats)
    return replace(record, preset=choice.preset, rules=rules.get_overrides(), seats=kept)


def clear_ready_flags(record: TableRecord) -> TableRecord:
    """Mark nobody as ready."""
    seats = tuple(occupant and replace(occupant, ready=False) for occupant in record.seats)
    return replace(record, seats=seats)


def get_stand_in_level(record: TableRecord) -> str:
    """Return the level for a bot that takes over from a person: that of the table's other bots."""
    levels = (occupant.level for occupant in record.seats if occupant and occupant.level)
    return next(levels, DEFAULT_LEVEL)


def _find_bot_name(record: TableRecord) -> str:
    used_names = {name.casefold() for name in record.names}
    return next(name for name in BOT_NAMES if name.casefold() not in used_names)
