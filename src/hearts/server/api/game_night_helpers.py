"""What the routes of clubs and of evenings share."""

from collections.abc import Iterable, Sequence

from starlette.requests import Request
from starlette.responses import Response

from hearts.competition.spreadsheet import Cell, format_csv
from hearts.server.api.http_helpers import get_player_id, get_services
from hearts.server.validation import sanitize_name


def build_csv_response(
    request: Request, file_name: str, rows: Iterable[Sequence[Cell]]
) -> Response:
    """Return `rows` as a download, with the decimal mark that the query asks for."""
    content = format_csv(rows, has_decimal_comma=request.query_params.get("decimal") == "comma")
    headers = {"content-disposition": f'attachment; filename="{file_name}"'}
    return Response(content, headers=headers, media_type="text/csv")


async def remember_name(request: Request, name: str) -> None:
    """Offer `name`, which a club or an evening has accepted, in the player's next form."""
    players = get_services(request).players
    await players.update_profile(get_player_id(request), name=sanitize_name(name))
