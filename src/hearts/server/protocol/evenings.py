"""HTTP bodies of the evening routes. Anybody who has an evening's id may see it and enter.

POST   /api/evenings                        CreateEveningRequest -> EveningReference
GET    /api/evenings/{id}                   -> EveningState
POST   /api/evenings/{id}                   EveningRequest -> EveningState
DELETE /api/evenings/{id}                   -> 204
GET    /api/evenings/{id}/qr.svg            the evening's link as a QR code
GET    /api/evenings/{id}/rounds/{index}    -> EveningDeal[]
GET    /api/evenings/{id}/standings.csv     with ?decimal=comma, separated by semicolons
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hearts.server.protocol.base import Count, RequestBody, RuleOverrides, RulesChoice, ShortString

MIN_ENTRANT_COUNT = 4
MAX_ENTRANT_COUNT = 40
MAX_ROUND_COUNT = 13
MAX_DEALS_PER_ROUND = 8

EveningPhase = Literal["registration", "playing", "break", "finished"]
EntrantStatus = Literal["active", "away", "removed"]
EveningTableStatus = Literal["pending", "playing", "finished", "closed"]


class CreateEveningRequest(RequestBody):
    """The creator is the organiser, and enters like anybody else if they want to play."""

    title: str
    is_duplicate: bool = False
    round_count: Annotated[int, Meta(ge=1, le=MAX_ROUND_COUNT)] = 4
    deals_per_round: Annotated[int, Meta(ge=1, le=MAX_DEALS_PER_ROUND)] = 4
    rules: RulesChoice = field(default_factory=RulesChoice)
    bot_level: ShortString = "casual"
    turn_seconds: Annotated[int, Meta(ge=5, le=600)] | None = 30
    club: ShortString | None = None  # the creator must be one of its organisers


class EveningReference(Struct):
    """The evening's page is /evenings/{id}."""

    id: str


class EveningSummary(Struct, kw_only=True):
    """An evening in a list."""

    id: str
    title: str
    is_duplicate: bool
    phase: EveningPhase
    round_number: int  # of the latest round, from 1; 0 before the first
    round_count: int
    updated: float  # Unix time


class EveningEntrant(Struct):
    """A person who has entered. Only active entrants are seated in the next round."""

    number: int
    name: str
    status: EntrantStatus


class EveningTableState(Struct):
    """A table of the latest round."""

    status: EveningTableStatus  # "closed" if it ended before its last deal
    names: list[str | None]  # by seat; null for a bot
    finished_deal_count: int


class EveningSeat(Struct):
    """Where a player sits in the round in play."""

    table: str
    table_index: int
    is_finished: bool


class EveningStandingsRow(Struct, kw_only=True):
    """An entrant's result in the deals that may be shown."""

    entrant: int
    name: str
    rank: int | None  # null with under half of the deals of whoever has played the most
    average: float  # in duplicate a percentage, and otherwise points a deal
    deal_count: int
    points: int


class EveningState(Struct, kw_only=True):
    """An evening, as one player sees it."""

    summary: EveningSummary
    deals_per_round: int
    preset: str
    options: RuleOverrides
    link: str
    link_advice: str | None  # how to make the link reachable, if it is not
    club: str | None  # its id, for a member of it
    entrants: list[EveningEntrant]
    tables: list[EveningTableState]
    standings: list[EveningStandingsRow]
    counted_deal_count: int  # the deals that the standings cover
    next_round_ms: int | None  # in a break that is not paused
    you: EveningEntrant | None
    seat: EveningSeat | None
    is_organiser: bool
    may_advance: bool  # may start and end rounds
    min_entrant_count: int = MIN_ENTRANT_COUNT


class EveningDealTable(Struct, kw_only=True):
    """A deal at one table. The lists are by seat."""

    table_index: int
    names: list[str | None]  # null where a bot played it
    scores: list[int]
    percentages: list[float] | None  # in duplicate, if another table played it too


class EveningDeal(Struct, kw_only=True):
    """A finished deal. In duplicate it is listed once no table can play it any more."""

    index: int  # within the round
    hands: list[list[str]] | None  # in duplicate, as dealt
    tables: list[EveningDealTable]
    game: str | None  # the player's own, once it may be reviewed


class EnterEveningCommand(RequestBody, tag="enter"):
    """Enters the player from the next round, or brings them back."""

    name: str


class WithdrawCommand(RequestBody, tag="withdraw"):
    """Takes the player out of the evening. A bot finishes their round, and their results stay."""


class SetEntrantStatusCommand(RequestBody, tag="set_entrant_status"):
    """The organiser removes an entrant, makes them sit out, or brings them back."""

    entrant: Count
    status: EntrantStatus


class StartRoundCommand(RequestBody, tag="start_round"):
    """Seats the round `round_number`. A repeated command does nothing."""

    round_number: Count


class EndRoundCommand(RequestBody, tag="end_round"):
    """Closes the tables still playing the round `round_number`. Their finished deals count."""

    round_number: Count


class PauseEveningCommand(RequestBody, tag="pause_evening"):
    """Extends the break until `StartRoundCommand`."""


class FinishEveningCommand(RequestBody, tag="finish_evening"):
    """The organiser ends the evening in a break, without its remaining rounds."""


EveningCommand = (
    EnterEveningCommand
    | WithdrawCommand
    | SetEntrantStatusCommand
    | StartRoundCommand
    | EndRoundCommand
    | PauseEveningCommand
    | FinishEveningCommand
)


class EveningRequest(RequestBody):
    """One change to an evening."""

    command: EveningCommand
