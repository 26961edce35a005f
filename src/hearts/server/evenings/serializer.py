"""An evening as one player may see it."""

from hearts.server.evenings import rows, scores
from hearts.server.evenings.records import Evening
from hearts.server.evenings.service import EveningAccess
from hearts.server.models import PlayerId
from hearts.server.protocol.evenings import (
    EveningEntrant,
    EveningSeat,
    EveningState,
    EveningTableState,
)


def serialize_evening(
    access: EveningAccess, player_id: PlayerId, link: tuple[str, str | None], now: float
) -> EveningState:
    """Return the state for `player_id`. `link` is the evening's URL, and any advice about it."""
    evening = access.evening
    record = evening.record
    own_number = evening.find_entrant_number(player_id)
    entrants = [
        EveningEntrant(number, entrant.name, entrant.status)
        for number, entrant in evening.entrants.items()
        if entrant.player_id
    ]
    standings, counted_deal_count = scores.list_standings(evening)
    next_round_ms = None
    if record.next_round_time is not None:
        next_round_ms = round(1000 * max(0, record.next_round_time - now))
    url, advice = link
    return EveningState(
        summary=rows.build_summary(evening.id, record, evening.updated),
        deals_per_round=record.deals_per_round,
        preset=record.preset,
        options=record.options,
        link=url,
        link_advice=advice,
        club=evening.club_id if access.is_club_member else None,
        entrants=entrants,
        tables=_list_tables(evening),
        standings=standings,
        counted_deal_count=counted_deal_count,
        next_round_ms=next_round_ms,
        you=next((entrant for entrant in entrants if entrant.number == own_number), None),
        seat=_find_seat(evening, own_number),
        is_organiser=access.is_organiser,
        may_advance=access.may_advance,
    )


def _list_tables(evening: Evening) -> list[EveningTableState]:
    if evening.record.phase != "playing":
        return []
    tables = []
    for table in evening.record.rounds[-1].tables:
        names: list[str | None] = [None] * len(table.entrants)
        for seat, number in table.entrant_by_seat.items():
            names[seat] = evening.entrants[number].name
        tables.append(EveningTableState(table.status, names, len(table.deals)))
    return tables


def _find_seat(evening: Evening, number: int | None) -> EveningSeat | None:
    if evening.record.phase != "playing":
        return None
    for table_index, table in enumerate(evening.record.rounds[-1].tables):
        if number in table.entrant_by_seat.values():
            return EveningSeat(table.id, table_index, not table.is_open)
    return None
