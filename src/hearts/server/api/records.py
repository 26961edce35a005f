"""Routes for deals played elsewhere. protocol/records.py lists them."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts.server import codes
from hearts.server.api.http_helpers import (
    build_json_response,
    get_player_id,
    get_services,
    parse_body,
)
from hearts.server.api.reviews import build_review_response
from hearts.server.errors import NotFoundError
from hearts.server.protocol.records import DraftRequest, RecordSummary, RecordUpload
from hearts.server.reviews.drafts import build_draft
from hearts.server.reviews.serializer import serialize_deal
from hearts.server.reviews.subjects import ReviewSubject, parse_record_deals
from hearts.server.storage.record_repository import RecordRow


def _serialize_row(row: RecordRow) -> RecordSummary:
    return RecordSummary(
        id=row.id,
        created=row.created,
        deal_count=row.deal_count,
        first_deal=row.first_deal,
        hand=row.hand.split(),
    )


async def list_records(request: Request) -> Response:
    """Respond with the player's records, latest first."""
    rows = await get_services(request).learning.records.list_records(get_player_id(request))
    return build_json_response([_serialize_row(row) for row in rows])


async def add_record(request: Request) -> Response:
    """Validate and store a record."""
    services = get_services(request)
    player_id = get_player_id(request)
    services.rate_limiters.verdicts.consume_token(request.state.address)
    text = (await parse_body(request, RecordUpload, services.limits.request_bytes)).text
    record_id = codes.generate_id()
    deals = await asyncio.to_thread(parse_record_deals, record_id, text)
    first = serialize_deal(deals[0], player_id)
    hand = " ".join(first.reveal.dealt[first.seats[0]])
    row = RecordRow(record_id, services.clock.get_time(), len(deals), first.numbers[0], hand)
    # The rate of verdicts would let one address store gigabytes a day.
    services.rate_limiters.new_tables.consume_token(request.state.address)
    stored_row = await services.learning.records.add_record(player_id, row, text)
    return build_json_response(_serialize_row(stored_row), 201)


async def delete_record(request: Request) -> Response:
    """Delete one of the player's records."""
    repository = get_services(request).learning.records
    await repository.delete_record(get_player_id(request), request.path_params["id"])
    return Response(status_code=204)


async def _load_requested_deal(request: Request) -> ReviewSubject:
    services = get_services(request)
    services.rate_limiters.verdicts.consume_token(request.state.address)
    record_id = request.path_params["id"]
    text = await services.learning.records.load_text(get_player_id(request), record_id)
    deals = await asyncio.to_thread(parse_record_deals, record_id, text) if text else []
    for deal in deals:
        if deal.numbers[deal.index] == request.path_params["number"]:
            return deal
    raise NotFoundError("That is not a deal of one of your records.")


async def get_record_deal(request: Request) -> Response:
    """Respond with the `DealReview` of one deal of a record."""
    subject = await _load_requested_deal(request)
    body = await asyncio.to_thread(serialize_deal, subject, get_player_id(request))
    return build_json_response(body)


async def get_record_review(request: Request) -> Response:
    """Respond with the `SeatReview` of one seat in a deal of a record."""
    return await build_review_response(request, await _load_requested_deal(request))


async def build_record_draft(request: Request) -> Response:
    """Respond with the `RecordDraft` of the cards tapped in so far."""
    body = await parse_body(request, DraftRequest)
    return build_json_response(await asyncio.to_thread(build_draft, body))


_DEAL_PATH = "/api/records/{id}/deals/{number:int}"
routes = [
    Route("/api/records", list_records),
    Route("/api/records", add_record, methods=["POST"]),
    Route("/api/records/{id}", delete_record, methods=["DELETE"]),
    Route(_DEAL_PATH, get_record_deal),
    Route(_DEAL_PATH + "/seats/{seat:int}/review", get_record_review),
    Route("/api/record-drafts", build_record_draft, methods=["POST"]),
]
