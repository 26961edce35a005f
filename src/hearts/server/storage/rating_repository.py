"""Stores ratings, and decides which games change them. docs/ratings.md states the policy.

A rateable game gets a pending row for each person when its first deal ends. Every way in which
the game can stop then settles that row, so that stopping cannot avoid a loss.
"""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from hearts.game.rules import Rules
from hearts.game.scores import get_point_scale
from hearts.ratings import BOT_RATINGS, RatedSeat, Rating, get_bot_rating, update_rating
from hearts.server.models import MIN_COUNTED_SHARE, DealResult, GameResult, PlayerId
from hearts.server.storage.database import Database, encode_json
from hearts.server.storage.hooks import StorageHooks

MIN_RATED_DEAL_COUNT = 4
MIN_RATED_TARGET = 50  # in points of the standard game
STALLED_GAME_TIMEOUT_SECONDS = 7 * 24 * 3600
UNRATED_ORIGIN_KINDS = ("evening", "duplicate")

_decode_seats = msgspec.json.Decoder(list[tuple[float, float, int]]).decode
_decode_totals = msgspec.json.Decoder(tuple[int, ...]).decode


class StoredRating(NamedTuple):
    """A player's rating. The defaults describe a player with no rated game."""

    rating: Rating = Rating()
    game_count: int = 0
    last_game_id: str | None = None
    last_change: float = 0.0


class _PendingRating(NamedTuple):
    game_id: str
    player_id: PlayerId
    seat: int
    seats_json: str
    is_solo: bool
    totals_json: str
    deal_count: int
    updated: float


class RatingRepository:
    """Ratings in `database`. Only `RATING_HOOKS` changes them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def get_rating(self, player_id: PlayerId) -> StoredRating:
        """Return the rating of `player_id`. Raises `StorageError` if SQLite fails."""
        return await self._database.read(lambda connection: _read_rating(connection, player_id))


def _read_rating(connection: sqlite3.Connection, player_id: PlayerId) -> StoredRating:
    row = connection.execute(
        "SELECT mean, deviation, game_count, last_game, last_change FROM ratings WHERE player = ?",
        (player_id,),
    ).fetchone()
    return StoredRating(Rating(*row[:2]), *row[2:]) if row else StoredRating()


def _list_pending(connection: sqlite3.Connection, game_id: str) -> list[_PendingRating]:
    rows = connection.execute("SELECT * FROM pending_ratings WHERE game = ?", (game_id,))
    return [_PendingRating(*row) for row in rows]


def _is_rateable(first_deal: DealResult, rules: Rules) -> bool:
    header = first_deal.header
    if header.assisted or header.setup:
        return False
    if header.origin and header.origin.kind in UNRATED_ORIGIN_KINDS:
        return False
    if not set(first_deal.bot_levels) <= {None, *BOT_RATINGS}:
        return False
    # A deal begun under version 1 does not record its bots' levels.
    if first_deal.bot_levels.count(None) != len(first_deal.participants):
        return False
    if rules.deals:
        return rules.deals >= MIN_RATED_DEAL_COUNT
    return rules.target >= MIN_RATED_TARGET * get_point_scale(rules)


def _add_pending(connection: sqlite3.Connection, first_deal: DealResult) -> None:
    rules = Rules(**first_deal.header.rules)
    if not _is_rateable(first_deal, rules):
        return
    ratings = [get_bot_rating(level) if level else Rating() for level in first_deal.bot_levels]
    people = [person for person in first_deal.participants if person.share >= MIN_COUNTED_SHARE]
    for person in people:
        ratings[person.seat] = _read_rating(connection, person.player_id).rating
    seats = [
        (rating.mean, rating.deviation, rules.get_team_index(seat))
        for seat, rating in enumerate(ratings)
    ]
    connection.executemany(
        "INSERT OR IGNORE INTO pending_ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            _PendingRating(
                game_id=first_deal.header.id,
                player_id=person.player_id,
                seat=person.seat,
                seats_json=encode_json(seats),
                is_solo=first_deal.bot_levels.count(None) == 1,
                totals_json=encode_json(first_deal.totals),
                deal_count=1,
                updated=first_deal.finished,
            )
            for person in people
        ],
    )


def _compute_rating(
    connection: sqlite3.Connection, pending: _PendingRating, *, has_forfeited: bool = False
) -> Rating:
    seats = [
        RatedSeat(Rating(mean, deviation), team, total)
        for (mean, deviation, team), total in zip(
            _decode_seats(pending.seats_json), _decode_totals(pending.totals_json), strict=True
        )
    ]
    # Another of the player's games may have ended since this one began.
    current_rating = _read_rating(connection, pending.player_id).rating
    seats[pending.seat] = seats[pending.seat]._replace(rating=current_rating)
    return update_rating(seats, pending.seat, has_forfeited=has_forfeited)


def _settle_pending(
    connection: sqlite3.Connection, pending: _PendingRating, rating: Rating | None
) -> None:
    """Delete `pending`, and store `rating` as its outcome unless that is None."""
    connection.execute(
        "DELETE FROM pending_ratings WHERE game = ? AND player = ?",
        (pending.game_id, pending.player_id),
    )
    if rating is None:
        return
    stored = _read_rating(connection, pending.player_id)
    connection.execute(
        "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)",
        (
            pending.player_id,
            rating.mean,
            rating.deviation,
            stored.game_count + 1,
            pending.game_id,
            rating.mean - stored.rating.mean,
        ),
    )


def _settle_on_standings(connection: sqlite3.Connection, pending: _PendingRating) -> None:
    """Count the latest totals only as a loss, because a player can choose when to stop."""
    rating = _compute_rating(connection, pending)
    is_loss = rating.mean < _read_rating(connection, pending.player_id).rating.mean
    is_counted = is_loss and pending.deal_count >= MIN_RATED_DEAL_COUNT
    _settle_pending(connection, pending, rating if is_counted else None)


def _settle_unfinished(connection: sqlite3.Connection, rows: Iterable[_PendingRating]) -> None:
    for pending in rows:
        if pending.is_solo:
            rating = _compute_rating(connection, pending, has_forfeited=True)
            _settle_pending(connection, pending, rating)
        else:
            # Friends may stop by agreement, and cannot all be last.
            _settle_on_standings(connection, pending)


def _record_deal(connection: sqlite3.Connection, result: DealResult) -> None:
    if result.index == 0:
        _add_pending(connection, result)
        return
    connection.execute(
        "UPDATE pending_ratings SET totals = ?, deal_count = ?, updated = ? WHERE game = ?",
        (encode_json(result.totals), result.index + 1, result.finished, result.header.id),
    )
    if result.header.assisted:
        for pending in _list_pending(connection, result.header.id):
            _settle_on_standings(connection, pending)


def _record_game(connection: sqlite3.Connection, result: GameResult) -> None:
    rows = _list_pending(connection, result.header.id)
    if result.is_abandoned:
        _settle_unfinished(connection, rows)
        return
    person_by_id = {person.player_id: person for person in result.participants}
    for pending in rows:
        person = person_by_id.get(pending.player_id)
        if person is None:  # the seat was handed over to another device's player
            _settle_on_standings(connection, pending)
            continue
        has_forfeited = (
            person.has_left or person.seat != pending.seat or person.share < MIN_COUNTED_SHARE
        )
        rating = _compute_rating(connection, pending, has_forfeited=has_forfeited)
        _settle_pending(connection, pending, rating)


def _settle_stalled_games(connection: sqlite3.Connection, now: float) -> None:
    rows = connection.execute(
        "SELECT * FROM pending_ratings WHERE updated < ? ORDER BY updated",
        (now - STALLED_GAME_TIMEOUT_SECONDS,),
    )
    _settle_unfinished(connection, [_PendingRating(*row) for row in rows])


def _keep_better_established_rating(
    connection: sqlite3.Connection, source_id: PlayerId, target_id: PlayerId
) -> None:
    source_game_count = _read_rating(connection, source_id).game_count
    connection.execute(
        "DELETE FROM ratings WHERE player = ? AND game_count < ?", (target_id, source_game_count)
    )


RATING_HOOKS = StorageHooks(
    on_deal_finished=_record_deal,
    on_game_finished=_record_game,
    on_players_merged=_keep_better_established_rating,
    on_purge=_settle_stalled_games,
)
