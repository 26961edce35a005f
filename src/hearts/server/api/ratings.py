"""The route that gives a player their rating."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts.ratings import BOT_RATINGS, suggest_level
from hearts.server.api.http_helpers import build_json_response, get_player_id, get_services
from hearts.server.protocol.ratings import PlayerRating


async def get_rating(request: Request) -> Response:
    """Respond with the player's `PlayerRating`."""
    stored = await get_services(request).ratings.get_rating(get_player_id(request))
    return build_json_response(
        PlayerRating(
            rating=round(stored.rating.mean),
            uncertainty=round(stored.rating.uncertainty),
            is_provisional=stored.rating.is_provisional,
            game_count=stored.game_count,
            last_game=stored.last_game_id,
            last_change=round(stored.last_change),
            suggested_level=suggest_level(stored.rating),
            bot_ratings=BOT_RATINGS,
        )
    )


routes = [Route("/api/rating", get_rating)]
