"""The routes of clubs. protocol/clubs.py lists them."""

from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts.server.api.game_night_helpers import build_csv_response, remember_name
from hearts.server.api.http_helpers import (
    build_json_response,
    build_qr_response,
    build_shared_link,
    get_player_id,
    get_services,
    parse_body,
)
from hearts.server.api.tables import load_visible_model
from hearts.server.errors import ApiError
from hearts.server.models import PlayerId
from hearts.server.protocol.clubs import (
    ClubActivity,
    ClubReference,
    ClubRequest,
    ClubStandings,
    ClubState,
    CreateClubRequest,
    GameNightOverview,
    JoinClubRequest,
    RowId,
)
from hearts.server.protocol.tables import TableReference

# The name comes first, where its quotes hold whichever separator a spreadsheet assumes.
CSV_HEADER = ("Name", "Rank", "Points", "Games", "Wins", "Percentage")


async def get_overview(request: Request) -> Response:
    """Respond with the player's clubs and evenings."""
    services = get_services(request)
    player_id = get_player_id(request)
    clubs = await services.clubs.list_clubs(player_id)
    evenings = await services.evenings.list_evenings(player_id)
    return build_json_response(GameNightOverview(clubs, evenings))


async def create_club(request: Request) -> Response:
    """Create a club."""
    body = await parse_body(request, CreateClubRequest)
    services = get_services(request)
    services.rate_limiters.new_groups.consume_token(request.state.address)
    club_id = await services.clubs.create_club(get_player_id(request), body)
    await remember_name(request, body.member_name)
    return build_json_response(ClubReference(club_id), 201)


async def get_invitation(request: Request) -> Response:
    """Respond with what a club's link shows."""
    clubs = get_services(request).clubs
    secret = request.path_params["secret"]
    return build_json_response(await clubs.get_invitation(secret, get_player_id(request)))


async def join_club(request: Request) -> Response:
    """Join a club by its link."""
    body = await parse_body(request, JoinClubRequest)
    clubs = get_services(request).clubs
    club_id = await clubs.join_club(
        request.path_params["secret"], get_player_id(request), body.name
    )
    await remember_name(request, body.name)
    return build_json_response(ClubReference(club_id))


async def get_club(request: Request) -> Response:
    """Respond with a club's state."""
    return build_json_response(await _load_state(request))


async def get_qr_code(request: Request) -> Response:
    """Respond with a club's link as an image."""
    return build_qr_response((await _load_state(request)).link)


async def execute_command(request: Request) -> Response:
    """Change a club."""
    body = await parse_body(request, ClubRequest)
    await get_services(request).clubs.execute_command(*_get_ids(request), body.command)
    return Response(status_code=204)


async def delete_club(request: Request) -> Response:
    """Delete a club."""
    await get_services(request).clubs.delete_club(*_get_ids(request))
    return Response(status_code=204)


async def get_activity(request: Request) -> Response:
    """Respond with a club's open tables and evenings."""
    services = get_services(request)
    club_id, player_id = _get_ids(request)
    revision = await services.clubs.get_revision(club_id, player_id)
    tables = await services.clubs.list_tables(club_id, player_id)
    evenings = await services.evenings.list_club_evenings(club_id)
    return build_json_response(ClubActivity(tables, evenings, revision))


async def open_table(request: Request) -> Response:
    """Open a table in a club."""
    services = get_services(request)
    services.rate_limiters.new_tables.consume_token(request.state.address)
    table_id = await services.clubs.open_table(*_get_ids(request))
    return build_json_response(TableReference(table_id), 201)


async def sit_down(request: Request) -> Response:
    """Take a seat at a club's table."""
    table_id = request.path_params["table"]
    await get_services(request).clubs.sit_down(*_get_ids(request), table_id)
    return build_json_response(TableReference(table_id))


async def get_standings(request: Request) -> Response:
    """Respond with a club's standings."""
    return build_json_response(await _load_standings(request))


async def export_standings(request: Request) -> Response:
    """Respond with a club's standings as CSV."""
    rows = [
        (row.name, row.rank, row.points, row.game_count, row.win_count, row.percentage)
        for row in (await _load_standings(request)).rows
    ]
    return build_csv_response(request, "hearts-standings.csv", [CSV_HEADER, *rows])


async def list_head_to_head(request: Request) -> Response:
    """Respond with a member's record against each opponent."""
    member_id = _parse_row_id("member", request.path_params["member"])
    rows = await get_services(request).clubs.list_head_to_head(
        *_get_ids(request), _get_query_id(request, "season"), member_id
    )
    return build_json_response(rows)


async def list_games(request: Request) -> Response:
    """Respond with a page of a club's games."""
    page = await get_services(request).clubs.list_games(
        *_get_ids(request), _get_query_id(request, "season"), _get_query_id(request, "before")
    )
    return build_json_response(page)


async def get_tally(request: Request) -> Response:
    """Respond with the tally of a table's games, to anybody who may see the table."""
    table_id = (await load_visible_model(request)).record.id
    return build_json_response(await get_services(request).clubs.get_tally(table_id))


def _get_ids(request: Request) -> tuple[str, PlayerId]:
    return request.path_params["id"], get_player_id(request)


def _parse_row_id(name: str, text: str) -> int:
    try:
        row_id: int = msgspec.convert(text, RowId, strict=False)
    except msgspec.ValidationError:
        raise ApiError(f"{name} must be a positive whole number, not {text!r:.40}.") from None
    return row_id


def _get_query_id(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    return _parse_row_id(name, text) if text else None


async def _load_state(request: Request) -> ClubState:
    build_link = partial(build_shared_link, request)
    return await get_services(request).clubs.get_state(*_get_ids(request), build_link)


async def _load_standings(request: Request) -> ClubStandings:
    season_id = _get_query_id(request, "season")
    return await get_services(request).clubs.get_standings(*_get_ids(request), season_id)


routes = [
    Route("/api/game-night", get_overview),
    Route("/api/clubs", create_club, methods=["POST"]),
    Route("/api/club-invitations/{secret}", get_invitation),
    Route("/api/club-invitations/{secret}", join_club, methods=["POST"]),
    Route("/api/clubs/{id}", get_club),
    Route("/api/clubs/{id}", execute_command, methods=["POST"]),
    Route("/api/clubs/{id}", delete_club, methods=["DELETE"]),
    Route("/api/clubs/{id}/qr.svg", get_qr_code),
    Route("/api/clubs/{id}/activity", get_activity),
    Route("/api/clubs/{id}/tables", open_table, methods=["POST"]),
    Route("/api/clubs/{id}/tables/{table}/seat", sit_down, methods=["POST"]),
    Route("/api/clubs/{id}/standings", get_standings),
    Route("/api/clubs/{id}/standings.csv", export_standings),
    Route("/api/clubs/{id}/head-to-head/{member}", list_head_to_head),
    Route("/api/clubs/{id}/games", list_games),
    Route("/api/tables/{id}/tally", get_tally),
]
