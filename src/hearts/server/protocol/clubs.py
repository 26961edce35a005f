"""HTTP bodies of the club routes. To anybody but a member, a club's routes answer 404.

GET    /api/game-night                         -> GameNightOverview
POST   /api/clubs                              CreateClubRequest -> ClubReference
GET    /api/club-invitations/{secret}          -> ClubInvitation
POST   /api/club-invitations/{secret}          JoinClubRequest -> ClubReference
GET    /api/clubs/{id}                         -> ClubState
POST   /api/clubs/{id}                         ClubRequest -> 204
DELETE /api/clubs/{id}                         -> 204
GET    /api/clubs/{id}/qr.svg                  the club's link as a QR code
GET    /api/clubs/{id}/activity                -> ClubActivity
POST   /api/clubs/{id}/tables                  -> TableReference
POST   /api/clubs/{id}/tables/{table}/seat     -> TableReference
GET    /api/clubs/{id}/standings               -> ClubStandings
GET    /api/clubs/{id}/standings.csv           with ?decimal=comma, separated by semicolons
GET    /api/clubs/{id}/head-to-head/{member}   -> HeadToHeadRow[]
GET    /api/clubs/{id}/games                   -> ClubGamePage; ?before={game} gives the next page
GET    /api/tables/{id}/tally                  -> RematchTally

Standings, head-to-head records and games cover ?season={id}, and without it every season.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hearts.server.models import TablePhase
from hearts.server.protocol.base import RequestBody, RuleOverrides, RulesChoice
from hearts.server.protocol.evenings import EveningSummary

MAX_TOTAL = 100_000

RowId = Annotated[int, Meta(ge=1, le=2**53)]
ClubRole = Literal["organiser", "member", "former", "removed", "guest", "erased"]
ClubGameKind = Literal["table", "sheet", "evening"]
ClubChangeAction = Literal["corrected", "voided", "restored", "sheet_edited", "sheet_reopened"]


class CreateClubRequest(RequestBody):
    """The creator becomes the first organiser."""

    name: str
    member_name: str


class JoinClubRequest(RequestBody):
    """`name` must differ from that of every current member."""

    name: str


class ClubReference(Struct):
    """The club's page is /clubs/{id}."""

    id: str


class ClubInvitation(Struct):
    """What the holder of a club's link may know."""

    name: str
    club: str | None  # its id, if the player is a member already


class ClubSummary(Struct):
    """One of a player's clubs."""

    id: str
    name: str
    member_count: int


class GameNightOverview(Struct):
    """A player's clubs and evenings, latest first."""

    clubs: list[ClubSummary]
    evenings: list[EveningSummary]


class ClubMember(Struct):
    """A name in a club. A guest is a name from a score sheet; a former member has left."""

    id: int
    name: str
    role: ClubRole
    linked_to: int | None  # the member who has claimed this name, and has its results


class ClubClaim(Struct):
    """A member's request for the results of a name, which awaits an organiser."""

    claimed: int
    claimant: int


class ClubSeason(Struct):
    """A season lasts until the next one starts."""

    id: int
    name: str
    started: float  # Unix time


class ClubState(Struct, kw_only=True):
    """A club, as one of its members sees it."""

    id: str
    name: str
    preset: str
    options: RuleOverrides
    link: str
    link_advice: str | None  # how to make the link reachable, if it is not
    you: ClubMember
    members: list[ClubMember]  # by name, in every role but "erased"
    claims: list[ClubClaim]  # all of them for an organiser; otherwise the member's own
    seasons: list[ClubSeason]  # latest first


class ClubTable(Struct):
    """An open table of a club."""

    id: str
    phase: TablePhase
    names: list[str]  # of its people
    free_seat_count: int  # empty or a bot's
    is_yours: bool


class ClubActivity(Struct):
    """What is going on in a club."""

    tables: list[ClubTable]
    evenings: list[EveningSummary]
    revision: str  # changes when a game, member or claim is added


class ClubStandingsRow(Struct, kw_only=True):
    """A member's results. A game gives 1 point for each opponent behind, and 0.5 for a tie."""

    member: int
    name: str
    rank: int
    points: float
    game_count: int
    win_count: int
    percentage: float  # of the points available


class ClubChartSeries(Struct):
    """A member's running points, at each of `ClubStandings.chart_times`."""

    member: int
    name: str
    points: list[float]


class ClubStandings(Struct):
    """The standings, and a chart of the leaders and of the member who asks."""

    rows: list[ClubStandingsRow]
    chart_times: list[float]  # Unix times
    chart_series: list[ClubChartSeries]


class HeadToHeadRow(Struct):
    """How often a member finished ahead of, level with and behind one opponent."""

    opponent: int
    name: str
    ahead: int
    level: int
    behind: int


class ClubGameSeat(Struct):
    """One seat's result."""

    name: str
    member: int | None
    total: int
    points: float
    won: bool


class ClubChange(Struct):
    """A change to a result, which every member sees."""

    action: ClubChangeAction
    author: str
    time: float
    old_totals: list[int]
    reason: str


class ClubGame(Struct, kw_only=True):
    """A finished game."""

    id: int
    kind: ClubGameKind
    sheet: str | None  # the id of its score sheet
    finished: float
    is_void: bool
    is_reopened: bool  # its score sheet is unfinished again, so it does not count
    seats: list[ClubGameSeat]
    changes: list[ClubChange]  # oldest first


class ClubGamePage(Struct):
    """Games, latest first."""

    games: list[ClubGame]
    has_more: bool


class RenameSelfCommand(RequestBody, tag="rename_self"):
    """Changes the member's own name in the club."""

    name: str


class LeaveClubCommand(RequestBody, tag="leave_club"):
    """Ends the member's membership. Their results stay."""


class ClaimNameCommand(RequestBody, tag="claim_name"):
    """Asks for the results of a guest or of somebody who has left."""

    claimed: RowId


class ResolveClaimCommand(RequestBody, tag="resolve_claim"):
    """An organiser approves or declines a claim. Its claimant may decline it too."""

    claimed: RowId
    claimant: RowId
    is_approved: bool


class UnlinkNameCommand(RequestBody, tag="unlink_name"):
    """An organiser undoes an approved claim."""

    claimed: RowId


class SetRoleCommand(RequestBody, tag="set_role"):
    """An organiser changes a role. "former" lets a removed player join again."""

    member: RowId
    role: Literal["organiser", "member", "removed", "former"]


class ConfigureClubCommand(RequestBody, tag="configure_club"):
    """An organiser sets the name and the house rules."""

    name: str
    rules: RulesChoice


class RenewLinkCommand(RequestBody, tag="renew_link"):
    """An organiser replaces the club's link."""


class StartSeasonCommand(RequestBody, tag="start_season"):
    """An organiser ends the season and starts another. A season with no game is renamed."""

    name: str


class CorrectResultCommand(RequestBody, tag="correct_result"):
    """An organiser replaces a game's totals."""

    game: RowId
    totals: list[Annotated[int, Meta(ge=-MAX_TOTAL, le=MAX_TOTAL)]]
    reason: str


class VoidResultCommand(RequestBody, tag="void_result"):
    """An organiser voids a game, or restores it."""

    game: RowId
    is_void: bool
    reason: str


ClubCommand = (
    RenameSelfCommand
    | LeaveClubCommand
    | ClaimNameCommand
    | ResolveClaimCommand
    | UnlinkNameCommand
    | SetRoleCommand
    | ConfigureClubCommand
    | RenewLinkCommand
    | StartSeasonCommand
    | CorrectResultCommand
    | VoidResultCommand
)


class ClubRequest(RequestBody):
    """One change to a club."""

    command: ClubCommand


class RematchTallyRow(Struct):
    """The games of one person or bot at a table."""

    name: str
    game_count: int
    win_count: int
    total: int  # the sum of their final totals


class RematchTally(Struct):
    """The finished games of a table. Rows are by most wins, then lowest average total."""

    game_count: int
    rows: list[RematchTallyRow]
