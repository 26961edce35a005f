"""Routes for the daily deal, its standings and its archive. protocol/daily.py lists them."""

from datetime import date

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts.game.rules import STANDARD
from hearts.server import daily_deals
from hearts.server.api.http_helpers import (
    build_json_response,
    get_player_id,
    get_services,
    parse_body,
)
from hearts.server.api.practice import build_setup, list_practice_tables, open_practice_table
from hearts.server.daily_deals import DailyKeys
from hearts.server.days import get_day
from hearts.server.errors import NotFoundError
from hearts.server.protocol.daily import ArchivedDay, DailyDeal, DailyListing, DailyResult
from hearts.server.protocol.tables import TableReference
from hearts.server.validation import sanitize_name

ATTEMPT_MARKER_LIFETIME_SECONDS = 2 * 24 * 3600
TABLE_ID_LENGTH = 24


async def _load_requested_day(request: Request) -> DailyKeys:
    services = get_services(request)
    today = get_day(services.clock.get_time())
    try:
        day = date.fromisoformat(request.query_params.get("day", today.isoformat()))
    except ValueError:
        raise NotFoundError(f"A day is written like {today}.") from None
    if not daily_deals.FIRST_DAY <= day <= today:
        raise NotFoundError(
            f"There is a deal for each day from {daily_deals.FIRST_DAY} to {today}."
        )
    return DailyKeys(day, await services.learning.daily.get_server_secret())


async def _find_open_table_id(request: Request, keys: DailyKeys) -> str | None:
    tables = await list_practice_tables(request)
    return next((table_id for table_id, practice in tables if practice == keys.practice), None)


async def get_daily_deal(request: Request) -> Response:
    """Respond with the `DailyDeal` of the query's day, by default today."""
    services = get_services(request)
    repository = services.learning.daily
    player_id = get_player_id(request)
    today = get_day(services.clock.get_time())
    keys = await _load_requested_day(request)
    day = keys.day.isoformat()
    scores = await repository.list_scores(player_id)
    listed_scores = await repository.list_standings(day)
    result = None
    if own := scores.get(day):
        result = DailyResult(own.game_id, own.score, own.is_assisted, own.is_on_time)
    streak, best_streak = daily_deals.count_streaks(scores.values(), today)
    daily_deal = DailyDeal(
        day=day,
        is_today=keys.day == today,
        result=result,
        table=await _find_open_table_id(request, keys),
        streak=streak,
        best_streak=best_streak,
        listed_name=await repository.find_listed_name(player_id),
        listed_count=len(listed_scores),
        standings=daily_deals.rank_scores(listed_scores, player_id) if result else [],
        archive=[
            ArchivedDay(other, scores[other].score if other in scores else None)
            for other in daily_deals.list_archive_days(today)
        ],
    )
    return build_json_response(daily_deal)


async def play_daily_deal(request: Request) -> Response:
    """Open or resume the player's attempt at the deal of the query's day."""
    services = get_services(request)
    repository = services.learning.daily
    player_id = get_player_id(request)
    keys = await _load_requested_day(request)
    if table_id := await _find_open_table_id(request, keys):
        return build_json_response(TableReference(table_id), 201)
    # The markers outlast a deleted history, so a second attempt never passes for an unassisted one.
    devices = await services.players.list_devices(player_id)
    markers = [keys.derive_key(f"attempt {device.id}") for device in devices]
    has_score = keys.day.isoformat() in await repository.list_scores(player_id)
    is_repeat = has_score or await repository.is_attempt_used(markers)
    setup = replace(build_setup(keys.create_deal(), keys.practice), assisted=is_repeat)
    table_id = keys.derive_key(player_id)[:TABLE_ID_LENGTH]
    response = await open_practice_table(request, STANDARD, setup, table_id=table_id)
    expires = services.clock.get_time() + ATTEMPT_MARKER_LIFETIME_SECONDS
    await repository.mark_attempts_used(markers, expires)
    return response


async def set_listing(request: Request) -> Response:
    """Set the name under which the player appears in the standings, or remove it."""
    name = (await parse_body(request, DailyListing)).name
    repository = get_services(request).learning.daily
    await repository.set_listed_name(
        get_player_id(request), None if name is None else sanitize_name(name)
    )
    return Response(status_code=204)


routes = [
    Route("/api/daily", get_daily_deal),
    Route("/api/daily", play_daily_deal, methods=["POST"]),
    Route("/api/daily/listing", set_listing, methods=["PUT"]),
]
