"""HTTP bodies of the scorekeeper. Anybody with a sheet's id may read it; its owner may change it.

GET    /api/score-sheets                     -> list[ScoreSheetListing]
POST   /api/score-sheets                     CreateScoreSheetRequest -> ScoreSheetState
GET    /api/score-sheets/{id}                -> ScoreSheetState
GET    /api/score-sheets/{id}?after=VERSION  the same, once the version differs or 25 s have passed
DELETE /api/score-sheets/{id}
PUT    /api/score-sheets/{id}/players        ScoreSheetPlayers -> ScoreSheetState
PUT    /api/score-sheets/{id}/deals/{deal}   SaveDealRequest -> ScoreSheetState
DELETE /api/score-sheets/{id}/deals/{deal}   -> ScoreSheetState
GET    /api/score-sheets/{id}/record.txt     the record
GET    /api/score-sheets/{id}/qr.svg         the link as a QR code

The client chooses each deal's id, so a request can be repeated after a lost response.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hearts.game.rules import Direction
from hearts.server.protocol.base import (
    CardText,
    Count,
    RequestBody,
    RuleOverrides,
    RulesChoice,
    SeatIndex,
    ShortString,
)
from hearts.server.protocol.table_state import ScoreRow

_SEAT_LIMIT = Meta(max_length=6)


class ScoreSheetPlayers(RequestBody):
    """The names, from seat 0 leftwards, and the seat that deals the first deal."""

    names: Annotated[list[ShortString], _SEAT_LIMIT]
    first_dealer: SeatIndex


class CreateScoreSheetRequest(RequestBody):
    """A new sheet, which counts in the standings of `club` if that is given."""

    rules: RulesChoice
    players: ScoreSheetPlayers
    club: ShortString | None = None


class DealOutcome(RequestBody):
    """What each seat took. After a revoke, only `revoking_seat` has a value."""

    taken_cards: Annotated[list[Annotated[list[CardText], Meta(max_length=52)]], _SEAT_LIMIT]
    heart_counts: Annotated[list[Count], _SEAT_LIMIT] | None  # null if hearts are in `taken_cards`
    trickless_seats: Annotated[list[SeatIndex], _SEAT_LIMIT]
    revoking_seat: SeatIndex | None


class SaveDealRequest(RequestBody):
    """A correction if the deal's id is known. Otherwise a new deal, due at `index`."""

    index: Count
    outcome: DealOutcome


class DealFormSpec(Struct, kw_only=True):
    """What the form for a deal must ask under the sheet's rules."""

    special_cards: list[str]  # the scoring cards other than hearts
    hearts: list[str]
    are_hearts_counted: bool  # false if each heart has its own value
    asks_trickless: Literal["always", "if_one_team_has_all_hearts", "never"]


class UpcomingDeal(Struct):
    """The dealer and the pass of a deal that has not been entered."""

    dealer: int
    passing: Direction


class ScoreSheetDeal(Struct, kw_only=True):
    """A deal that has been entered."""

    id: str
    outcome: DealOutcome
    row: ScoreRow | None  # null if a correction has ended the game before this deal


class ScoreSheetState(Struct, kw_only=True):
    """A whole sheet."""

    id: str
    version: int
    is_owner: bool
    club: str | None  # null for anybody but the owner
    link: str
    link_advice: str | None  # why others cannot open `link`
    rules_name: str
    rules_summary: str
    rules_query: str
    overrides: RuleOverrides
    names: list[str]
    first_dealer: int
    teams: list[list[int]]  # without partners, one for each seat
    form: DealFormSpec
    deals: list[ScoreSheetDeal]
    upcoming: list[UpcomingDeal]  # several, for a client that is offline
    totals: list[int]
    winners: list[int]  # empty until the game is over


class ScoreSheetListing(Struct, kw_only=True):
    """One of the requesting player's sheets."""

    id: str
    names: list[str]
    deal_count: int
    totals: list[int]
    winners: list[int]
    updated: float  # Unix time
