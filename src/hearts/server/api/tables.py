"""Routes for the session and for tables. protocol/tables.py lists them."""

import re
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts import Rules
from hearts.rulebook.description import get_rules_name, summarize_rules
from hearts.server import codes
from hearts.server.api.http_helpers import (
    build_json_response,
    build_qr_response,
    build_shared_link,
    get_player_id,
    get_services,
    parse_body,
)
from hearts.server.api.players import load_profile
from hearts.server.errors import ForbiddenError, NotFoundError
from hearts.server.models import TableRecord
from hearts.server.protocol.tables import (
    CreateTableRequest,
    Invitation,
    JoinRequest,
    Session,
    TableReference,
    TableSummary,
)
from hearts.server.storage.table_repository import ListedTable
from hearts.server.tables import connections, membership, seating
from hearts.server.tables.kinds import get_table_kind
from hearts.server.tables.model import TableModel

_TABLE_LINK = re.compile(r"/t/([\w-]+)", re.ASCII)


async def get_session(request: Request) -> Response:
    """Reply with the player's profile and open tables, and what the server offers."""
    services = get_services(request)
    player_id = get_player_id(request)
    profile = await load_profile(request, player_id)
    tables = await services.tables.list_open_tables(player_id)
    is_new_player = not (profile.name or tables or await services.players.has_games(player_id))
    session = Session(
        build=services.assets.build,
        name=profile.name,
        profile=profile,
        offer_sign_in=is_new_player and await services.players.has_other_players(player_id),
        levels=list(services.bot_executor.levels),
        default_level=seating.DEFAULT_LEVEL,
        tables=[_summarize_table(table) for table in tables if not _is_spent(table)],
    )
    return build_json_response(session)


def _is_spent(table: ListedTable) -> bool:
    """A managed table has no rematch to go back for."""
    return table.progress.phase == "over" and get_table_kind(table.record).is_managed


def _summarize_table(table: ListedTable) -> TableSummary:
    record = table.record
    rules = Rules(**record.rules)
    return TableSummary(
        id=record.id,
        phase=table.progress.phase,
        solo=record.solo,
        names=[name or None for name in record.names],
        seat=table.seat,
        totals=list(table.progress.totals),
        deals_played=table.progress.finished_deal_count,
        updated=table.updated,
        rules_name=get_rules_name(rules),
        rules_summary=summarize_rules(rules),
        practice=record.setup.practice.title if record.setup else None,
    )


async def open_table(request: Request, record: TableRecord) -> Response:
    """Store `record` as a new table, within the rate limit, and reply with its id."""
    services = get_services(request)
    services.rate_limiters.new_tables.consume_token(request.state.address)
    await services.registry.create_table(record)
    return build_json_response(TableReference(record.id), 201)


async def create_table(request: Request) -> Response:
    """Open the table that a `CreateTableRequest` describes."""
    body = await parse_body(request, CreateTableRequest)
    levels = get_services(request).bot_executor.levels
    return await open_table(
        request, seating.create_table_record(get_player_id(request), body, levels)
    )


async def join_table(request: Request) -> Response:
    """Reply with the table that a typed code or a pasted link names."""
    services = get_services(request)
    text = (await parse_body(request, JoinRequest)).code
    link = _TABLE_LINK.search(text)
    with services.rate_limiters.join_codes.count_guess(request.state.address):
        table_id = await services.tables.find_table_id(
            code=codes.normalize_code(text), table_id=link[1] if link else ""
        )
        if table_id is None:
            raise NotFoundError("No table has that code. Check it with your host.")
    return build_json_response(TableReference(table_id))


async def leave_table(request: Request) -> Response:
    """Give up the player's seat."""
    async with get_services(request).registry.acquire_table(request.path_params["id"]) as table:
        await table.execute(partial(membership.leave_table, get_player_id(request)))
    return Response(status_code=204)


async def load_visible_model(request: Request) -> TableModel:
    """Return the table in the request's path. Raises `ApiError` unless the player may see it."""
    async with get_services(request).registry.acquire_table(request.path_params["id"]) as table:
        connections.check_access(table.model, get_player_id(request), table.create_context())
        return table.model


async def _build_invitation(request: Request) -> Invitation:
    record = (await load_visible_model(request)).record
    if record.solo:
        raise ForbiddenError("This game is private. Open it to friends first.")
    link, advice = build_shared_link(request, f"/t/{record.id}")
    return Invitation(link, codes.format_code(record.code), advice is None, advice)


async def get_invitation(request: Request) -> Response:
    """Reply with the link and the code of a table that is open to friends."""
    return build_json_response(await _build_invitation(request))


async def get_invitation_qr_code(request: Request) -> Response:
    """Reply with the invitation's link as an SVG image."""
    return build_qr_response((await _build_invitation(request)).link)


async def download_record(request: Request) -> Response:
    """Reply with the text record of the table's finished deals."""
    model = await load_visible_model(request)
    if get_table_kind(model.record).conceals_deals:
        raise ForbiddenError("Other tables play these deals. After the round, they are in History.")
    game = model.game
    if game is None or not game.finished_deals:
        raise NotFoundError("There will be a record once a deal has been played to its end.")
    headers = {"content-disposition": 'attachment; filename="hearts-game.txt"'}
    return Response(game.format_record(), headers=headers, media_type="text/plain")


routes = [
    Route("/api/session", get_session),
    Route("/api/tables", create_table, methods=["POST"]),
    Route("/api/join", join_table, methods=["POST"]),
    Route("/api/tables/{id}", leave_table, methods=["DELETE"]),
    Route("/api/tables/{id}/invitation", get_invitation),
    Route("/api/tables/{id}/qr.svg", get_invitation_qr_code),
    Route("/api/tables/{id}/record", download_record),
]
