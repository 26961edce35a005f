"""Reads a club's standings, chart, head-to-head records and games."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import msgspec

from hearts.competition.league import MemberTotals, rank_members
from hearts.server.clubs import members
from hearts.server.clubs.members import Member
from hearts.server.errors import NotFoundError
from hearts.server.protocol.clubs import (
    ClubChange,
    ClubChartSeries,
    ClubGame,
    ClubGamePage,
    ClubGameSeat,
    ClubStandings,
    ClubStandingsRow,
    HeadToHeadRow,
)

CHART_LEADER_COUNT = 5
CHART_INTERVAL_COUNT = 60
GAMES_PER_PAGE = 20
MAX_ROW_ID = 2**63 - 1

_IS_COUNTED = "is_counted = 1 AND season BETWEEN :first AND :last"


class SeasonRange(NamedTuple):
    """The seasons of a club whose ids are from `first` to `last`."""

    club: str
    first: int
    last: int


def get_season_range(
    connection: sqlite3.Connection, club_id: str, season_id: int | None
) -> SeasonRange:
    """Return one season, or with None all. Raises `NotFoundError` for another club's season."""
    if season_id is None:
        return SeasonRange(club_id, 0, MAX_ROW_ID)
    statement = "SELECT 1 FROM club_seasons WHERE club = ? AND id = ?"
    if not connection.execute(statement, (club_id, season_id)).fetchone():
        raise NotFoundError("This club has no such season.")
    return SeasonRange(club_id, season_id, season_id)


def list_standings(connection: sqlite3.Connection, seasons: SeasonRange) -> list[ClubStandingsRow]:
    """Return a row for everybody with a counted game, best first."""
    names = members.get_names(connection, seasons.club)
    rows = connection.execute(
        f"""SELECT member, count(*), sum(won), sum(points), sum(opponents) FROM club_results
        WHERE member IN (SELECT id FROM club_members WHERE club = :club) AND {_IS_COUNTED}
        GROUP BY member""",
        seasons._asdict(),
    )
    return [
        ClubStandingsRow(
            member=totals.member_id,
            name=names[totals.member_id],
            rank=rank,
            points=totals.points,
            game_count=totals.game_count,
            win_count=totals.win_count,
            percentage=totals.percentage,
        )
        for rank, totals in rank_members(map(MemberTotals._make, rows))
    ]


def get_standings(
    connection: sqlite3.Connection, seasons: SeasonRange, viewer: Member
) -> ClubStandings:
    """Return the standings, with a chart of the leaders and of `viewer`."""
    rows = list_standings(connection, seasons)
    charted_rows = rows[:CHART_LEADER_COUNT]
    charted_rows += [row for row in rows[CHART_LEADER_COUNT:] if row.member == viewer.id]
    times, series = _build_chart(connection, seasons, charted_rows)
    return ClubStandings(rows, times, series)


def _build_chart(
    connection: sqlite3.Connection, seasons: SeasonRange, rows: Sequence[ClubStandingsRow]
) -> tuple[list[float], list[ClubChartSeries]]:
    """Return running points at the end of each interval in which one of `rows` played."""
    if not rows:
        return [], []
    member_ids = ", ".join(str(row.member) for row in rows)
    source = f"FROM club_results WHERE member IN ({member_ids}) AND {_IS_COUNTED}"
    statement = f"SELECT min(finished), max(finished) {source}"
    start, end = connection.execute(statement, seasons._asdict()).fetchone()
    interval_seconds = (end - start) / CHART_INTERVAL_COUNT or 1
    time_by_interval: defaultdict[int, float] = defaultdict(float)
    points: defaultdict[tuple[int, int], float] = defaultdict(float)
    for member_id, interval, time, gained_points in connection.execute(
        f"""SELECT member, CAST((finished - :start) / :seconds AS INTEGER) AS interval,
        max(finished), sum(points) {source} GROUP BY member, interval""",
        seasons._asdict() | {"start": start, "seconds": interval_seconds},
    ):
        time_by_interval[interval] = max(time_by_interval[interval], time)
        points[member_id, interval] = gained_points
    intervals = sorted(time_by_interval)
    series = []
    for row in rows:
        running_points = accumulate(points[row.member, interval] for interval in intervals)
        series.append(ClubChartSeries(row.member, row.name, list(running_points)))
    return [time_by_interval[interval] for interval in intervals], series


def list_head_to_head(
    connection: sqlite3.Connection, seasons: SeasonRange, member: Member
) -> list[HeadToHeadRow]:
    """Return the record of `member` against each opponent, the most played first."""
    names = members.get_names(connection, seasons.club)
    # Partners sit two seats apart.
    rows = connection.execute(
        f"""SELECT rival.member,
            sum(own.total < rival.total), sum(own.total = rival.total), sum(own.total > rival.total)
        FROM (SELECT game, seat, total FROM club_results WHERE member = :id AND {_IS_COUNTED}) own
        CROSS JOIN club_games ON club_games.id = own.game
        CROSS JOIN club_results AS rival ON rival.game = own.game
        WHERE rival.member != :id AND NOT (has_partners AND (own.seat - rival.seat) % 2 = 0)
        GROUP BY rival.member ORDER BY count(*) DESC""",
        seasons._asdict() | {"id": member.id},
    )
    return [HeadToHeadRow(rival_id, names[rival_id], *counts) for rival_id, *counts in rows]


def list_games(
    connection: sqlite3.Connection, seasons: SeasonRange, before_id: int | None
) -> ClubGamePage:
    """Return a page of the games older than the game `before_id`, including the void ones."""
    names = members.get_names(connection, seasons.club)
    rows = connection.execute(
        """SELECT id, kind, source, finished, is_void, is_reopened FROM club_games
        WHERE club = :club AND season BETWEEN :first AND :last AND id < :before
        ORDER BY season DESC, id DESC LIMIT :limit""",
        seasons._asdict() | {"before": before_id or MAX_ROW_ID, "limit": GAMES_PER_PAGE + 1},
    ).fetchall()
    games = [
        ClubGame(
            id=game_id,
            kind=kind,
            sheet=source_id if kind == "sheet" else None,
            finished=finished,
            is_void=bool(is_void),
            is_reopened=bool(is_reopened),
            seats=_list_seats(connection, game_id, names),
            changes=_list_changes(connection, game_id, names),
        )
        for game_id, kind, source_id, finished, is_void, is_reopened in rows[:GAMES_PER_PAGE]
    ]
    return ClubGamePage(games, len(rows) > GAMES_PER_PAGE)


def _list_seats(
    connection: sqlite3.Connection, game_id: int, names: dict[int, str]
) -> list[ClubGameSeat]:
    rows = connection.execute(
        "SELECT member, label, total, points, won FROM club_results WHERE game = ? ORDER BY seat",
        (game_id,),
    )
    return [
        ClubGameSeat(names.get(member_id, label), member_id, total, points, bool(won))
        for member_id, label, total, points, won in rows
    ]


def _list_changes(
    connection: sqlite3.Connection, game_id: int, names: dict[int, str]
) -> list[ClubChange]:
    rows = connection.execute(
        "SELECT action, author, time, old_totals, reason FROM club_changes"
        " WHERE game = ? ORDER BY id",
        (game_id,),
    )
    return [
        ClubChange(action, names[author_id], time, msgspec.json.decode(old_totals), reason)
        for action, author_id, time, old_totals, reason in rows
    ]
