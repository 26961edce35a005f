"""Routes for a finished deal and the coach's verdicts on it. protocol/reviews.py lists them."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts import Deal, coach
from hearts.server.api.http_helpers import build_json_response, get_player_id, get_services
from hearts.server.daily_deals import DailyKeys
from hearts.server.days import get_day
from hearts.server.errors import ApiError, NotFoundError
from hearts.server.protocol.reviews import SeatReview
from hearts.server.reviews.serializer import serialize_deal, serialize_review
from hearts.server.reviews.subjects import PlayedDeal, ReviewSubject, create_played_deal

MAX_COUNT_DIGIT_COUNT = 3


async def load_own_deal(request: Request, game_id: str, number: int) -> PlayedDeal:
    """Return the deal `number` of `game_id`. Raises `NotFoundError` unless it is the player's."""
    game = await get_services(request).history.load_own_game(game_id, get_player_id(request))
    return await asyncio.to_thread(create_played_deal, game, number)


async def is_todays_deal(request: Request, deal: Deal) -> bool:
    """Return whether `deal` has the hands of today's daily deal."""
    services = get_services(request)
    server_secret = await services.learning.daily.get_server_secret()
    keys = DailyKeys(get_day(services.clock.get_time()), server_secret)
    return deal.dealt == keys.create_deal().dealt


async def build_review_response(request: Request, subject: ReviewSubject) -> Response:
    """Return the review of the requested seat in `subject`, after the count in the query."""
    after = request.query_params.get("after", "0")
    if not (after.isdecimal() and len(after) <= MAX_COUNT_DIGIT_COUNT):
        raise ApiError("after is the number of verdicts already received.")
    return build_json_response(await _get_review(request, subject, int(after)))


async def _get_review(request: Request, subject: ReviewSubject, known_count: int) -> SeatReview:
    services = get_services(request)
    seat = request.path_params["seat"]
    if seat not in subject.views:
        raise NotFoundError("There is no known hand in that seat.")
    services.rate_limiters.verdicts.consume_token(request.state.address)
    review = await services.learning.reviews.get_review(subject, seat, known_count)
    return serialize_review(review, subject, known_count)


async def _load_requested_deal(request: Request) -> PlayedDeal:
    return await load_own_deal(request, request.path_params["game"], request.path_params["number"])


async def get_finished_deal(request: Request) -> Response:
    """Respond with the `DealReview` of a finished deal."""
    player_id = get_player_id(request)
    played = await _load_requested_deal(request)
    body = await asyncio.to_thread(serialize_deal, played, player_id)
    body.may_share = body.you is not None and not await is_todays_deal(request, played.deal)
    return build_json_response(body)


async def get_par(request: Request) -> Response:
    """Respond with each seat's par."""
    services = get_services(request)
    deal = (await _load_requested_deal(request)).deal
    services.rate_limiters.verdicts.consume_token(request.state.address)
    return build_json_response(await services.bot_executor.run_review(lambda: coach.par(deal)))


async def get_review(request: Request) -> Response:
    """Respond with the `SeatReview` of one seat."""
    return await build_review_response(request, await _load_requested_deal(request))


async def get_verdict(request: Request) -> Response:
    """Respond with one verdict of a seat, once the review has reached it."""
    played = await _load_requested_deal(request)
    while True:
        review = await _get_review(request, played, request.path_params["nth"])
        if review.verdicts:
            return build_json_response(review.verdicts[0])
        if review.is_complete:
            raise NotFoundError("That seat had no such decision.")


_DEAL_PATH = "/api/games/{game}/deals/{number:int}"
routes = [
    Route(_DEAL_PATH, get_finished_deal),
    Route(_DEAL_PATH + "/par", get_par),
    Route(_DEAL_PATH + "/seats/{seat:int}/review", get_review),
    Route(_DEAL_PATH + "/seats/{seat:int}/verdicts/{nth:int}", get_verdict),
]
