"""Reads and writes an evening's rows, inside a transaction."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from hearts.server.clubs import results as club_results
from hearts.server.errors import NotFoundError
from hearts.server.evenings import entrants, rounds
from hearts.server.evenings.records import (
    EntrantRow,
    Evening,
    EveningRecord,
    parse_evening_id,
)
from hearts.server.evenings.rounds import PersonSeats
from hearts.server.models import DealResult, Origin, PlayerId
from hearts.server.protocol.evenings import EveningSummary
from hearts.server.storage.database import encode_json

MAX_LISTED_EVENING_COUNT = 30
EVENING_LIFETIME_SECONDS = 365 * 24 * 3600  # from the last change
UNSTARTED_EVENING_LIFETIME_SECONDS = 60 * 24 * 3600
# An evening that nobody has come back to stops concealing its round after this long.
ABANDONED_ROUND_SECONDS = 7 * 24 * 3600

_decode_record = msgspec.json.Decoder(EveningRecord).decode
_IS_OF_PLAYER = "organiser = :id OR id IN (SELECT evening FROM evening_entrants WHERE player = :id)"


def load_evening(connection: sqlite3.Connection, evening_id: str) -> Evening:
    """Return an evening, or raise `NotFoundError`."""
    statement = "SELECT club, organiser, updated, record FROM evenings WHERE id = ?"
    if (row := connection.execute(statement, (evening_id,)).fetchone()) is None:
        raise NotFoundError("There is no such evening. It may have been deleted.")
    club_id, organiser_id, updated, record = row
    entrant_rows = connection.execute(
        "SELECT number, player, name, status FROM evening_entrants WHERE evening = ?", (evening_id,)
    )
    return Evening(
        id=evening_id,
        club_id=club_id,
        organiser_id=organiser_id,
        updated=updated,
        record=_decode_record(record),
        entrants={number: EntrantRow(*fields) for number, *fields in entrant_rows},
    )


def insert_evening(connection: sqlite3.Connection, evening: Evening) -> None:
    """Store a new evening, which has no entrants."""
    record = evening.record
    connection.execute(
        "INSERT INTO evenings VALUES (?, ?, ?, ?, ?, ?)",
        (
            *(evening.id, evening.club_id, evening.organiser_id),
            *(record.phase, evening.updated, encode_json(record)),
        ),
    )


def update_evening(
    connection: sqlite3.Connection,
    evening_id: str,
    change: Callable[[Evening], Evening],
    now: float | None,
) -> None:
    """Apply `change` to a stored evening, with all that follows from a round's start or end.

    With `now` None, the evening keeps its time of last change.
    """
    old = load_evening(connection, evening_id)
    new = change(old)
    if new == old:
        return
    new = replace(new, updated=now or old.updated)
    origin = (new.origin.kind, new.origin.source)
    if len(new.record.rounds) > len(old.record.rounds) and new.record.is_duplicate:
        connection.execute("INSERT INTO concealed_origins VALUES (?, ?)", origin)
    if old.record.phase == "playing" and new.record.phase != "playing":
        connection.execute("DELETE FROM concealed_origins WHERE kind = ? AND source = ?", origin)
        _add_club_games(connection, new)
        new = rounds.set_next_round_time(new, new.updated + rounds.BREAK_SECONDS)
    connection.execute(
        "UPDATE evenings SET organiser = ?, phase = ?, updated = ?, record = ? WHERE id = ?",
        (new.organiser_id, new.record.phase, new.updated, encode_json(new.record), new.id),
    )
    if new.entrants != old.entrants:
        connection.execute("DELETE FROM evening_entrants WHERE evening = ?", (new.id,))
        connection.executemany(
            "INSERT INTO evening_entrants VALUES (?, ?, ?, ?, ?)",
            [
                (new.id, number, entrant.player_id, entrant.name, entrant.status)
                for number, entrant in new.entrants.items()
            ],
        )


def delete_evening(connection: sqlite3.Connection, evening_id: str) -> None:
    """Delete an evening that has no round in play. Its games stay in the histories and the club."""
    connection.execute("DELETE FROM evenings WHERE id = ? AND phase != 'playing'", (evening_id,))


def get_person_seats(connection: sqlite3.Connection, evening: Evening) -> PersonSeats:
    """Return the seats that have a person, at each open table of `evening` that is stored."""
    rows = connection.execute(
        """SELECT table_id, seat FROM table_players
        WHERE table_id IN (SELECT value FROM json_each(?)) AND seat IS NOT NULL""",
        (encode_json([table.id for table in evening.record.open_tables]),),
    )
    person_seats = defaultdict(set)
    for table_id, seat in rows:
        person_seats[table_id].add(seat)
    return dict(person_seats)


def observe_tables(connection: sqlite3.Connection, evening_id: str, now: float) -> None:
    """Note in an evening who has left their table, and which tables no longer exist."""

    def observe(evening: Evening) -> Evening:
        return rounds.observe_tables(evening, get_person_seats(connection, evening))

    update_evening(connection, evening_id, observe, now)


def list_seated_evening_ids(connection: sqlite3.Connection, player_id: PlayerId) -> set[str]:
    """Return the evenings at whose unfinished tables `player_id` has a seat."""
    rows = connection.execute(
        """SELECT room -> 'origin' FROM table_players JOIN tables ON id = table_id
        WHERE player = ? AND seat IS NOT NULL AND phase != 'over'""",
        (player_id,),
    )
    origins = (msgspec.json.decode(text, type=Origin | None) for (text,) in rows if text)
    return set(filter(None, map(parse_evening_id, origins)))


def count_unfinished_evenings(connection: sqlite3.Connection, organiser_id: PlayerId) -> int:
    """Return how many evenings `organiser_id` has created and not finished."""
    statement = "SELECT count(*) FROM evenings WHERE organiser = ? AND phase != 'finished'"
    count: int = connection.execute(statement, (organiser_id,)).fetchone()[0]
    return count


def build_summary(evening_id: str, record: EveningRecord, updated: float) -> EveningSummary:
    """Return an evening as it appears in a list."""
    return EveningSummary(
        id=evening_id,
        title=record.title,
        is_duplicate=record.is_duplicate,
        phase=record.phase,
        round_number=len(record.rounds),
        round_count=record.round_count,
        updated=updated,
    )


def list_player_evenings(
    connection: sqlite3.Connection, player_id: PlayerId
) -> list[EveningSummary]:
    """Return the latest evenings that `player_id` organises or has entered, unfinished first."""
    return _list_summaries(connection, _IS_OF_PLAYER, player_id)


def list_club_evenings(connection: sqlite3.Connection, club_id: str) -> list[EveningSummary]:
    """Return the latest evenings of a club, unfinished first."""
    return _list_summaries(connection, "club = :id", club_id)


def list_playing_evening_ids(connection: sqlite3.Connection, before: float) -> list[str]:
    """Return the evenings with a round in play that last changed before the Unix time `before`."""
    statement = "SELECT id FROM evenings WHERE phase = 'playing' AND updated < ?"
    return [evening_id for (evening_id,) in connection.execute(statement, (before,))]


def record_deal(connection: sqlite3.Connection, result: DealResult) -> None:
    """Add a deal to its evening, if it was played at an evening's table."""
    if evening_id := parse_evening_id(result.header.origin):
        statement = "SELECT id FROM tables WHERE game = ?"
        (table_id,) = connection.execute(statement, (result.header.id,)).fetchone()
        update_evening(
            connection,
            evening_id,
            lambda evening: rounds.record_deal(evening, table_id, result),
            result.finished,
        )


def merge_entrants(
    connection: sqlite3.Connection, source_id: PlayerId, target_id: PlayerId
) -> None:
    """Merge the two players in each evening that both have entered."""

    def merge(evening: Evening) -> Evening:
        person_seats = get_person_seats(connection, evening)
        return entrants.merge_players(evening, source_id, target_id, person_seats)

    for evening_id in _list_ids(connection, source_id):
        update_evening(connection, evening_id, merge, None)


def erase_entrants(connection: sqlite3.Connection, player_id: PlayerId) -> None:
    """Take `player_id` and their name out of every evening."""
    for evening_id in _list_ids(connection, player_id):
        update_evening(
            connection, evening_id, lambda evening: entrants.erase_player(evening, player_id), None
        )
    connection.execute(
        """DELETE FROM evenings WHERE organiser IS NULL AND club IS NULL AND phase != 'playing'
        AND NOT EXISTS (
            SELECT 1 FROM evening_entrants WHERE evening = evenings.id AND player IS NOT NULL)"""
    )


def purge_evenings(connection: sqlite3.Connection, now: float) -> None:
    """Delete the evenings whose lifetime has ended."""
    connection.execute(
        """DELETE FROM evenings
        WHERE phase != 'playing' AND updated < iif(phase = 'registration', ?, ?)""",
        (now - UNSTARTED_EVENING_LIFETIME_SECONDS, now - EVENING_LIFETIME_SECONDS),
    )


def _list_ids(connection: sqlite3.Connection, player_id: PlayerId) -> list[str]:
    rows = connection.execute(f"SELECT id FROM evenings WHERE {_IS_OF_PLAYER}", {"id": player_id})
    return [evening_id for (evening_id,) in rows]


def _list_summaries(
    connection: sqlite3.Connection, condition: str, owner_id: str
) -> list[EveningSummary]:
    rows = connection.execute(
        f"""SELECT id, record, updated FROM evenings WHERE {condition}
        ORDER BY phase = 'finished', updated DESC LIMIT :limit""",
        {"id": owner_id, "limit": MAX_LISTED_EVENING_COUNT},
    )
    return [
        build_summary(evening_id, _decode_record(record), updated)
        for evening_id, record, updated in rows
    ]


def _add_club_games(connection: sqlite3.Connection, evening: Evening) -> None:
    """Count each table that played the whole of the latest round as a game of the club."""
    if evening.club_id is None:
        return
    for table in evening.record.rounds[-1].tables:
        if table.status != "finished":
            continue
        players = [
            club_results.SeatShare(
                evening.entrants[number].player_id,
                seat,
                sum(seat in deal.counted_seats for deal in table.deals) / len(table.deals),
            )
            for seat, number in enumerate(table.entrants)
            if number is not None
        ]
        seat_count = len(table.entrants)
        if entries := club_results.resolve_players(
            connection, evening.club_id, seat_count, players
        ):
            club_results.add_game(
                connection,
                evening.club_id,
                kind="evening",
                source_id=table.id,
                finished=evening.updated,
                has_partners=evening.record.rules.partners,
                entries=entries,
                totals=[
                    sum(deal.scores[seat] for deal in table.deals) for seat in range(seat_count)
                ],
            )
