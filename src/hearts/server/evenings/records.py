"""The immutable state of an evening. The `Record` types are stored as JSON, as in models.py."""

from typing import Any

from msgspec import Struct

from hearts import Rules
from hearts.server.models import Origin, PlayerId, StoredValue
from hearts.server.protocol.evenings import EntrantStatus, EveningPhase, EveningTableStatus

PLAIN_ORIGIN_KIND = "evening"
DUPLICATE_ORIGIN_KIND = "duplicate"
ORIGIN_KINDS = (PLAIN_ORIGIN_KIND, DUPLICATE_ORIGIN_KIND)


class DealScoreRecord(StoredValue, frozen=True, array_like=True):
    """A deal that one table has finished."""

    scores: tuple[int, ...]  # by seat
    counted_seats: tuple[int, ...]  # whose person made at least one move


class RoundTableRecord(StoredValue, frozen=True, kw_only=True):
    """One table of a round."""

    id: str
    entrants: tuple[int | None, ...]  # their numbers, by seat; None for a bot
    status: EveningTableStatus = "pending"  # until the table has been stored and dealt
    vacated_seats: tuple[int, ...] = ()
    deals: tuple[DealScoreRecord, ...] = ()
    game_id: str | None = None  # known from its first finished deal

    @property
    def is_open(self) -> bool:
        """Whether the table may still play a deal."""
        return self.status in ("pending", "playing")

    @property
    def entrant_by_seat(self) -> dict[int, int]:
        """The entrants who have not given up their seats."""
        return {
            seat: number
            for seat, number in enumerate(self.entrants)
            if number is not None and seat not in self.vacated_seats
        }


class RoundRecord(StoredValue, frozen=True, kw_only=True):
    """The tables of a round."""

    tables: tuple[RoundTableRecord, ...]
    hands: tuple[tuple[str, ...], ...] = ()  # in duplicate, by deal and seat; secret
    is_cut_short: bool = False  # its open tables are to be closed

    @property
    def is_over(self) -> bool:
        """Whether no table is open."""
        return not any(table.is_open for table in self.tables)


class EveningRecord(StoredValue, frozen=True, kw_only=True):
    """An evening's settings and rounds. It refers to people by their entrant numbers."""

    title: str
    is_duplicate: bool
    round_count: int
    deals_per_round: int
    preset: str
    options: dict[str, Any]  # the rules that differ from the preset
    bot_level: str
    turn_seconds: int | None
    rounds: tuple[RoundRecord, ...] = ()
    next_round_time: float | None = None  # Unix time; only in a break that is not paused

    @property
    def rules(self) -> Rules:
        """The house rules, as the organiser chose them."""
        return Rules.preset(self.preset, **self.options)

    @property
    def phase(self) -> EveningPhase:
        """How far the evening has come."""
        if not self.rounds:
            return "registration"
        if not self.rounds[-1].is_over:
            return "playing"
        return "break" if len(self.rounds) < self.round_count else "finished"

    @property
    def open_tables(self) -> list[RoundTableRecord]:
        """The tables of the latest round that may still play a deal."""
        return [table for table in self.rounds[-1].tables if table.is_open] if self.rounds else []

    def get_round_rules(self, round_index: int) -> Rules:
        """Return the rules of a round's games. The pass cycle continues from round to round."""
        cycle = self.rules.passing
        offset = round_index * self.deals_per_round % len(cycle)
        changes = {
            "deals": self.deals_per_round,
            "passing": cycle[offset:] + cycle[:offset],
            "ties": "share",
            "exact_target_reset": None,
        }
        return Rules.preset(self.preset, **self.options | changes)


class EntrantRow(Struct, frozen=True):
    """A person in an evening. `player_id` is None once they have deleted their history."""

    player_id: PlayerId | None
    name: str
    status: EntrantStatus


class Evening(Struct, frozen=True, kw_only=True):
    """An evening's row and its entrants, by number."""

    id: str
    club_id: str | None
    organiser_id: PlayerId | None
    updated: float  # Unix time
    record: EveningRecord
    entrants: dict[int, EntrantRow]

    @property
    def origin(self) -> Origin:
        """The origin of the tables of the latest round."""
        kind = DUPLICATE_ORIGIN_KIND if self.record.is_duplicate else PLAIN_ORIGIN_KIND
        return Origin(kind, f"{self.id}/{len(self.record.rounds)}")

    @property
    def active_numbers(self) -> list[int]:
        """The entrants to seat in the next round."""
        return [number for number, entrant in self.entrants.items() if entrant.status == "active"]

    def find_entrant_number(self, player_id: PlayerId) -> int | None:
        """Return the number of `player_id`, or None if they have not entered."""
        for number, entrant in self.entrants.items():
            if entrant.player_id == player_id:
                return number
        return None


def parse_evening_id(origin: Origin | None) -> str | None:
    """Return the id of the evening that a table or game with `origin` belongs to, if any."""
    return origin.source.partition("/")[0] if origin and origin.kind in ORIGIN_KINDS else None
