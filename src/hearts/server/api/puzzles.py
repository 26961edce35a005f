"""Routes for puzzles. protocol/puzzles.py lists them."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts import Card, Cards
from hearts.server.api.http_helpers import (
    build_json_response,
    get_player_id,
    get_services,
    parse_body,
)
from hearts.server.protocol.puzzles import MistakeCounts, PuzzleAnswer, PuzzleOverview
from hearts.server.puzzles.built_in import get_rating, list_theme_progress


async def get_overview(request: Request) -> Response:
    """Respond with the player's `PuzzleOverview`, and queue their unreviewed deals."""
    services = get_services(request)
    learning = services.learning
    player_id = get_player_id(request)
    await learning.reviews.schedule_backlog(player_id)
    attempts = await learning.progress.list_attempts(player_id)
    counts = await learning.mistakes.count_mistakes(player_id, services.clock.get_time())
    overview = PuzzleOverview(
        rating=get_rating(attempts),
        daily=learning.built_in_puzzles.list_daily_marks(attempts),
        mistakes=MistakeCounts(*counts),
        themes=list_theme_progress(attempts),
    )
    return build_json_response(overview)


async def get_set(request: Request) -> Response:
    """Respond with a `PuzzleSet`, at its next puzzle."""
    learning = get_services(request).learning
    player_id = get_player_id(request)
    name = request.path_params["name"]
    if name == "mistakes":
        return build_json_response(await learning.own_mistakes.load_set(player_id))
    puzzle_id = request.query_params.get("puzzle")
    return build_json_response(await learning.built_in_puzzles.load_set(player_id, name, puzzle_id))


async def _parse_answer(request: Request) -> Cards:
    get_services(request).rate_limiters.verdicts.consume_token(request.state.address)
    return Cards(map(Card, (await parse_body(request, PuzzleAnswer)).cards))


async def answer_puzzle(request: Request) -> Response:
    """Judge an answer to a built-in puzzle."""
    cards = await _parse_answer(request)
    puzzles = get_services(request).learning.built_in_puzzles
    result = await puzzles.answer_puzzle(get_player_id(request), request.path_params["id"], cards)
    return build_json_response(result)


async def answer_mistake(request: Request) -> Response:
    """Judge an answer to one of the player's own mistakes."""
    cards = await _parse_answer(request)
    mistake_id = request.path_params["id"]
    mistakes = get_services(request).learning.own_mistakes
    result = await mistakes.answer_mistake(get_player_id(request), mistake_id, cards)
    return build_json_response(result)


routes = [
    Route("/api/puzzles", get_overview),
    Route("/api/puzzle-sets/{name}", get_set),
    Route("/api/puzzles/{id}/answer", answer_puzzle, methods=["POST"]),
    Route("/api/mistakes/{id:path}/answer", answer_mistake, methods=["POST"]),
]
