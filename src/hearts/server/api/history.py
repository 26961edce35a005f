"""Routes that list, export and delete a player's games. protocol/history.py lists them."""

import asyncio
import io
import math
import zipfile
from collections.abc import AsyncIterator, Buffer, Sequence
from datetime import UTC, datetime

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from hearts.server.api.http_helpers import build_json_response, get_player_id, get_services
from hearts.server.errors import ApiError
from hearts.server.models import GameRecord
from hearts.server.protocol.history import History, HistoryTotals, PastGame
from hearts.server.protocol.themes import ThemeHistory
from hearts.server.reviews.themes import list_theme_losses, split_into_periods
from hearts.server.storage.history_repository import PastGameRow, ResultSums
from hearts.server.tables.game_session import GameSession

PAGE_SIZE = 20
MAX_PAGE_DIGIT_COUNT = 8
TREND_POINT_COUNT = 30
THEME_DEAL_COUNT = 400


async def get_history(request: Request) -> Response:
    """Respond with a page of the player's `History`."""
    page = request.query_params.get("page", "0")
    if not (page.isdecimal() and len(page) <= MAX_PAGE_DIGIT_COUNT):
        raise ApiError("A page of history is a number, counting from 0.")
    return build_json_response(await _load_history(request, int(page)))


async def get_theme_history(request: Request) -> Response:
    """Respond with the player's `ThemeHistory`, and queue their unreviewed deals."""
    learning = get_services(request).learning
    player_id = get_player_id(request)
    pending_count = await learning.reviews.schedule_backlog(player_id)
    deals = await learning.mistakes.list_deal_losses(player_id, THEME_DEAL_COUNT)
    theme_history = ThemeHistory(
        deal_count=len(deals),
        periods=[period[-1].played for period in split_into_periods(deals)],
        themes=list_theme_losses(deals),
        pending_count=pending_count,
    )
    return build_json_response(theme_history)


async def _load_history(request: Request, page: int) -> History:
    repository = get_services(request).history
    player_id = get_player_id(request)
    sums = await repository.list_result_sums(player_id)
    rows = await repository.list_recent_games(player_id, page * PAGE_SIZE, PAGE_SIZE + 1)
    trend = [_add_sums(run) for run in _split_into_runs(sums)]
    games = [_serialize_game(row) for row in rows[:PAGE_SIZE]]
    return History(_add_sums(sums), trend, games, more=len(rows) > PAGE_SIZE)


def _split_into_runs(sums: Sequence[ResultSums]) -> list[list[ResultSums]]:
    """Split `sums` into at most `TREND_POINT_COUNT` runs with about as many games each."""
    run_length = math.ceil(sum(row.games for row in sums) / TREND_POINT_COUNT)
    runs: dict[int, list[ResultSums]] = {}
    game_count = 0
    for row in sums:
        runs.setdefault(game_count // run_length, []).append(row)
        game_count += row.games
    return list(runs.values())


def _add_sums(sums: Sequence[ResultSums]) -> HistoryTotals:
    if not sums:
        return HistoryTotals(*[0] * len(ResultSums._fields))
    finish_times, *columns = zip(*sums, strict=True)
    return HistoryTotals(finish_times[-1], *map(sum, columns))


def _serialize_game(row: PastGameRow) -> PastGame:
    setup = row.header.setup
    return PastGame(
        game=row.header.id,
        finished=row.finished,
        names=list(row.header.names),
        seat=row.seat,
        totals=row.totals,
        won=row.won,
        assisted=row.header.assisted,
        practice=setup.practice.title if setup else None,
        first_deal=setup.number if setup else 0,
        share=row.share,
    )


class _ZipStreamBuffer(io.RawIOBase):
    """A file that cannot seek, so that a zip written to it can be sent as it grows."""

    def __init__(self) -> None:
        self._unsent = bytearray()

    def write(self, data: Buffer) -> int:
        self._unsent += data
        return memoryview(data).nbytes

    def take_bytes(self) -> bytes:
        data = bytes(self._unsent)
        self._unsent.clear()
        return data


def _add_record(archive: zipfile.ZipFile, game: GameRecord) -> None:
    started = datetime.fromtimestamp(game.header.started, UTC)
    file_name = f"{started:%Y-%m-%d %H%M} {game.header.id}.txt"
    archive.writestr(file_name, GameSession.from_record(game).format_record())


async def export_history(request: Request) -> Response:
    """Respond with a zip of the player's records, streamed as it is built."""
    services = get_services(request)
    player_id = get_player_id(request)
    services.rate_limiters.exports.consume_token(request.state.address)
    game_ids = await services.history.list_game_ids(player_id)
    history = await _load_history(request, 0)

    async def generate_chunks() -> AsyncIterator[bytes]:
        buffer = _ZipStreamBuffer()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            summary = {"version": 1, "total": history.total, "trend": history.trend}
            archive.writestr("summary.json", msgspec.json.format(msgspec.json.encode(summary)))
            for game_id in game_ids:
                if game := await services.history.load_own_game(game_id, player_id):
                    await asyncio.to_thread(_add_record, archive, game)
                    yield buffer.take_bytes()
        yield buffer.take_bytes()

    headers = {"content-disposition": 'attachment; filename="hearts-history.zip"'}
    return StreamingResponse(generate_chunks(), headers=headers, media_type="application/zip")


async def delete_history(request: Request) -> Response:
    """Erase the player, except from the games that they are still playing."""
    services = get_services(request)
    services.rate_limiters.deletions.consume_token(request.state.address)
    await services.player_service.erase_player(get_player_id(request))
    await services.database.truncate_log()
    return Response(status_code=204)


routes = [
    Route("/api/history", get_history),
    Route("/api/history", delete_history, methods=["DELETE"]),
    Route("/api/history/themes", get_theme_history),
    Route("/api/history/export", export_history),
]
