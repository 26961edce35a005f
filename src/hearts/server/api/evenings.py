"""The routes of evenings. protocol/evenings.py lists them."""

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
from hearts.server.errors import NotFoundError
from hearts.server.evenings import scores
from hearts.server.evenings.serializer import serialize_evening
from hearts.server.evenings.service import EveningAccess
from hearts.server.protocol.evenings import (
    CreateEveningRequest,
    EnterEveningCommand,
    EveningReference,
    EveningRequest,
)


async def create_evening(request: Request) -> Response:
    """Create an evening."""
    body = await parse_body(request, CreateEveningRequest)
    services = get_services(request)
    services.rate_limiters.new_groups.consume_token(request.state.address)
    evening_id = await services.evenings.create_evening(get_player_id(request), body)
    return build_json_response(EveningReference(evening_id), 201)


async def get_evening(request: Request) -> Response:
    """Respond with an evening's state."""
    return _build_state_response(request, await _load_access(request))


async def execute_command(request: Request) -> Response:
    """Change an evening, and respond with its new state."""
    body = await parse_body(request, EveningRequest)
    access = await get_services(request).evenings.execute_command(
        request.path_params["id"], get_player_id(request), body.command
    )
    if isinstance(body.command, EnterEveningCommand):
        await remember_name(request, body.command.name)
    return _build_state_response(request, access)


async def delete_evening(request: Request) -> Response:
    """Delete an evening."""
    evenings = get_services(request).evenings
    await evenings.delete_evening(request.path_params["id"], get_player_id(request))
    return Response(status_code=204)


async def get_qr_code(request: Request) -> Response:
    """Respond with an evening's link as an image."""
    url, _ = _build_link(request, await _load_access(request))
    return build_qr_response(url)


async def list_round_deals(request: Request) -> Response:
    """Respond with the deals of a round that may be shown."""
    evening = (await _load_access(request)).evening
    round_index = request.path_params["index"]
    if round_index >= len(evening.record.rounds):
        raise NotFoundError("That round has not begun.")
    return build_json_response(
        scores.list_round_deals(evening, round_index, get_player_id(request))
    )


async def export_standings(request: Request) -> Response:
    """Respond with an evening's standings as CSV."""
    evening = (await _load_access(request)).evening
    average_label = "Percentage" if evening.record.is_duplicate else "Points a deal"
    standings, _ = scores.list_standings(evening)
    header = ("Name", "Rank", average_label, "Deals", "Points")
    rows = [(row.name, row.rank, row.average, row.deal_count, row.points) for row in standings]
    return build_csv_response(request, "hearts-evening.csv", [header, *rows])


async def _load_access(request: Request) -> EveningAccess:
    evenings = get_services(request).evenings
    return await evenings.get_access(request.path_params["id"], get_player_id(request))


def _build_link(request: Request, access: EveningAccess) -> tuple[str, str | None]:
    return build_shared_link(request, f"/evenings/{access.evening.id}")


def _build_state_response(request: Request, access: EveningAccess) -> Response:
    now = get_services(request).clock.get_time()
    state = serialize_evening(access, get_player_id(request), _build_link(request, access), now)
    return build_json_response(state)


routes = [
    Route("/api/evenings", create_evening, methods=["POST"]),
    Route("/api/evenings/{id}", get_evening),
    Route("/api/evenings/{id}", execute_command, methods=["POST"]),
    Route("/api/evenings/{id}", delete_evening, methods=["DELETE"]),
    Route("/api/evenings/{id}/qr.svg", get_qr_code),
    Route("/api/evenings/{id}/rounds/{index:int}", list_round_deals),
    Route("/api/evenings/{id}/standings.csv", export_standings),
]
