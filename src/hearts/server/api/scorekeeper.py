"""The scorekeeper's routes. protocol/scorekeeper.py lists them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts.game.cards import parse_cards
from hearts.game.rules import Rules
from hearts.scorekeeper import DealEntry, ScoreSheet, format_score_sheet
from hearts.server.api.http_helpers import (
    build_json_response,
    build_qr_response,
    build_shared_link,
    get_player_id,
    get_services,
    parse_body,
)
from hearts.server.api.score_sheet_serializer import serialize_score_sheet
from hearts.server.codes import generate_id
from hearts.server.errors import ApiError, StaleRequestError
from hearts.server.protocol.scorekeeper import (
    CreateScoreSheetRequest,
    DealOutcome,
    SaveDealRequest,
    ScoreSheetListing,
    ScoreSheetPlayers,
)
from hearts.server.storage.score_sheet_repository import StoredScoreSheet
from hearts.server.validation import sanitize_name

LONG_POLL_TIMEOUT_SECONDS = 25
MAX_DEAL_ID_LENGTH = 32


async def list_sheets(request: Request) -> Response:
    """Respond with the player's sheets, most recently changed first."""
    sheets = await get_services(request).score_sheets.list_sheets(get_player_id(request))
    return build_json_response(
        [
            ScoreSheetListing(
                id=sheet.id,
                names=list(sheet.summary.names),
                deal_count=sheet.summary.deal_count,
                totals=list(sheet.summary.totals),
                winners=list(sheet.summary.winners),
                updated=sheet.updated,
            )
            for sheet in sheets
        ]
    )


async def create_sheet(request: Request) -> Response:
    """Store an empty sheet for the player, and respond with it."""
    services = get_services(request)
    body = await parse_body(request, CreateScoreSheetRequest)
    rules = Rules.preset(body.rules.preset, **body.rules.options)
    stored = StoredScoreSheet(
        id=generate_id(),
        player_id=get_player_id(request),
        sheet=ScoreSheet(rules, _sanitize_names(body.players.names), body.players.first_dealer),
        club_id=body.club,
    )
    services.rate_limiters.new_tables.consume_token(request.state.address)
    await services.score_sheets.add_sheet(stored, services.clock.get_time())
    return _build_sheet_response(request, stored, status=201)


async def get_sheet(request: Request) -> Response:
    """Respond with a sheet. If its version is the query's `after`, first wait for a change."""
    repository = get_services(request).score_sheets
    sheet_id = request.path_params["id"]
    # Obtained before the read, so that no write can fall between the two.
    change_event = repository.get_change_event(sheet_id)
    stored = await repository.load_sheet(sheet_id)
    if request.query_params.get("after") == str(stored.version):
        with suppress(TimeoutError):
            await asyncio.wait_for(change_event.wait(), LONG_POLL_TIMEOUT_SECONDS)
        stored = await repository.load_sheet(sheet_id)
    _limit_scoring(request, stored)
    return _build_sheet_response(request, stored)


async def delete_sheet(request: Request) -> Response:
    """Delete one of the player's sheets."""
    repository = get_services(request).score_sheets
    await repository.delete_sheet(request.path_params["id"], get_player_id(request))
    return Response(status_code=204)


async def set_players(request: Request) -> Response:
    """Change a sheet's names and first dealer."""
    body = await parse_body(request, ScoreSheetPlayers)
    names = _sanitize_names(body.names)

    def change(stored: StoredScoreSheet) -> StoredScoreSheet:
        sheet = replace(stored.sheet, names=names, first_dealer=body.first_dealer)
        return replace(stored, sheet=sheet)

    return await _update_sheet(request, change)


async def save_deal(request: Request) -> Response:
    """Correct the deal with the path's id, or append it if the sheet has no such deal."""
    deal_id = request.path_params["deal"]
    if len(deal_id) > MAX_DEAL_ID_LENGTH:
        raise ApiError(f"A deal's id may have at most {MAX_DEAL_ID_LENGTH} characters.")
    body = await parse_body(request, SaveDealRequest)
    entry = _parse_outcome(body.outcome)

    def change(stored: StoredScoreSheet) -> StoredScoreSheet:
        if deal_id in stored.deal_ids:
            sheet = stored.sheet.replace_entry(stored.deal_ids.index(deal_id), entry)
            return replace(stored, sheet=sheet)
        if body.index != len(stored.deal_ids):
            raise StaleRequestError(
                f"This was entered as deal {body.index + 1}, "
                f"but the sheet has changed and deal {len(stored.deal_ids) + 1} is next."
            )
        sheet = stored.sheet.append_entry(entry)
        return replace(stored, sheet=sheet, deal_ids=(*stored.deal_ids, deal_id))

    return await _update_sheet(request, change)


async def delete_deal(request: Request) -> Response:
    """Remove the deal with the path's id, if the sheet has it."""
    deal_id = request.path_params["deal"]

    def change(stored: StoredScoreSheet) -> StoredScoreSheet:
        if deal_id not in stored.deal_ids:
            return stored
        sheet = stored.sheet.remove_entry(stored.deal_ids.index(deal_id))
        deal_ids = tuple(other_id for other_id in stored.deal_ids if other_id != deal_id)
        return replace(stored, sheet=sheet, deal_ids=deal_ids)

    return await _update_sheet(request, change)


async def get_record(request: Request) -> Response:
    """Respond with a sheet's record, as a download."""
    stored = await _load_sheet(request)
    _limit_scoring(request, stored)
    headers = {"content-disposition": 'attachment; filename="hearts-score-sheet.txt"'}
    return Response(format_score_sheet(stored.sheet), headers=headers, media_type="text/plain")


async def get_qr_code(request: Request) -> Response:
    """Respond with a sheet's link as an SVG image."""
    link, _ = _build_link(request, await _load_sheet(request))
    return build_qr_response(link)


async def _load_sheet(request: Request) -> StoredScoreSheet:
    return await get_services(request).score_sheets.load_sheet(request.path_params["id"])


async def _update_sheet(
    request: Request, change: Callable[[StoredScoreSheet], StoredScoreSheet]
) -> Response:
    def change_within_limit(stored: StoredScoreSheet) -> StoredScoreSheet:
        _limit_scoring(request, stored)
        return change(stored)

    services = get_services(request)
    now = services.clock.get_time()
    stored = await services.score_sheets.update_sheet(
        request.path_params["id"], get_player_id(request), change_within_limit, now
    )
    return _build_sheet_response(request, stored)


def _limit_scoring(request: Request, stored: StoredScoreSheet) -> None:
    """Scoring runs on the event loop, so requests for a long sheet would delay every table."""
    limiter = get_services(request).rate_limiters.sheet_deals
    limiter.consume_token(request.state.address, len(stored.deal_ids))


def _build_link(request: Request, stored: StoredScoreSheet) -> tuple[str, str | None]:
    return build_shared_link(request, f"/score/{stored.id}")


def _build_sheet_response(
    request: Request, stored: StoredScoreSheet, status: int = 200
) -> Response:
    state = serialize_score_sheet(stored, get_player_id(request), *_build_link(request, stored))
    return build_json_response(state, status)


def _sanitize_names(texts: list[str]) -> tuple[str, ...]:
    names = tuple(map(sanitize_name, texts))
    folded_names = [name.casefold() for name in names]
    for name in names:
        if folded_names.count(name.casefold()) > 1:
            raise ApiError(f"Two players are called {name}. Add an initial to one of them.")
    return names


def _parse_outcome(outcome: DealOutcome) -> DealEntry:
    return DealEntry(
        taken_cards=tuple(tuple(parse_cards(cards).to_strings()) for cards in outcome.taken_cards),
        heart_counts=None if outcome.heart_counts is None else tuple(outcome.heart_counts),
        trickless_seats=tuple(outcome.trickless_seats),
        revoking_seat=outcome.revoking_seat,
    )


routes = [
    Route("/api/score-sheets", list_sheets),
    Route("/api/score-sheets", create_sheet, methods=["POST"]),
    Route("/api/score-sheets/{id}", get_sheet),
    Route("/api/score-sheets/{id}", delete_sheet, methods=["DELETE"]),
    Route("/api/score-sheets/{id}/players", set_players, methods=["PUT"]),
    Route("/api/score-sheets/{id}/deals/{deal}", save_deal, methods=["PUT"]),
    Route("/api/score-sheets/{id}/deals/{deal}", delete_deal, methods=["DELETE"]),
    Route("/api/score-sheets/{id}/record.txt", get_record),
    Route("/api/score-sheets/{id}/qr.svg", get_qr_code),
]
