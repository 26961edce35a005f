"""Writes a club's games: from tables, evenings and score sheets, and organisers' changes."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hearts.competition.league import score_game
from hearts.server.clubs import administration, members
from hearts.server.clubs.members import Member
from hearts.server.errors import ApiError, ForbiddenError, NotFoundError, RateLimitError
from hearts.server.models import MIN_COUNTED_SHARE, GameResult, PlayerId, ScoreSheetResult
from hearts.server.protocol.clubs import ClubChangeAction, ClubGameKind
from hearts.server.storage.database import encode_json
from hearts.server.validation import sanitize_line

ORIGIN_KIND = "club"
GUEST_LABEL = "Guest"
BOT_LABEL = "Bot"
MIN_MEMBERS_PER_GAME = 2  # so that games against bots alone earn no points
MAX_GAME_COUNT = 100_000
MAX_CHANGE_COUNT = 50  # for each game
MAX_REASON_LENGTH = 120


class SeatEntry(NamedTuple):
    """Who played a seat. `label` is the name on a score sheet, or stands in for no member."""

    member: Member | None
    label: str | None = None


class SeatShare(NamedTuple):
    """A person who played the fraction `share` of a seat in an online game."""

    player_id: PlayerId | None
    seat: int
    share: float


class _StoredGame(NamedTuple):
    id: int
    has_partners: bool
    is_void: bool
    is_reopened: bool
    is_corrected: bool


def check_game_capacity(connection: sqlite3.Connection, club_id: str) -> None:
    """Raise `RateLimitError` if the club may start no more games."""
    statement = "SELECT count(*) FROM club_games WHERE club = ?"
    if connection.execute(statement, (club_id,)).fetchone()[0] >= MAX_GAME_COUNT:
        raise RateLimitError(f"A club may have at most {MAX_GAME_COUNT:,} games. Start a new club.")


def resolve_players(
    connection: sqlite3.Connection, club_id: str, seat_count: int, players: Iterable[SeatShare]
) -> list[SeatEntry] | None:
    """Return the entries of an online game, or None if too few members took part for it to count.

    A seat belongs to the person who played most of it, and otherwise to a bot.
    """
    entries = [SeatEntry(None, BOT_LABEL)] * seat_count
    member_count = 0
    for player_id, seat, share in players:
        member = members.find_member(connection, club_id, player_id)
        entry = SeatEntry(member) if member and member.is_active else SeatEntry(None, GUEST_LABEL)
        member_count += entry.member is not None
        if share >= MIN_COUNTED_SHARE:
            entries[seat] = entry
    return entries if member_count >= MIN_MEMBERS_PER_GAME else None


def add_game(
    connection: sqlite3.Connection,
    club_id: str,
    *,
    kind: ClubGameKind,
    source_id: str,
    finished: float,
    has_partners: bool,
    entries: Sequence[SeatEntry],
    totals: Sequence[int],
) -> None:
    """Add a game to the club's current season. `entries` and `totals` are by seat."""
    (game_id,) = connection.execute(
        """INSERT INTO club_games (club, season, kind, source, finished, has_partners)
        VALUES (:club, (SELECT max(id) FROM club_seasons WHERE club = :club),
            :kind, :source, :finished, :has_partners) RETURNING id""",
        {
            "club": club_id,
            "kind": kind,
            "source": source_id,
            "finished": finished,
            "has_partners": has_partners,
        },
    ).fetchone()
    _write_seats(connection, game_id, entries, totals, has_partners=has_partners)
    administration.touch_club(connection, club_id, finished)


def record_table_game(connection: sqlite3.Connection, result: GameResult) -> None:
    """Count a game that was finished at a club's table, if enough members took part."""
    origin = result.header.origin
    if origin is None or origin.kind != ORIGIN_KIND or result.is_abandoned:
        return
    players = [SeatShare(each.player_id, each.seat, each.share) for each in result.participants]
    if entries := resolve_players(connection, origin.source, len(result.totals), players):
        add_game(
            connection,
            origin.source,
            kind="table",
            source_id=result.header.id,
            finished=result.finished,
            has_partners=result.header.rules.get("partners", False),
            entries=entries,
            totals=result.totals,
        )


def record_score_sheet(connection: sqlite3.Connection, sheet: ScoreSheetResult) -> None:
    """Keep a club's copy of `sheet` current. The sheet of somebody who has left changes nothing.

    Raises:
        ForbiddenError: The sheet is new, and its owner is not a member.
        RateLimitError: The sheet is new and the club is full, or it has changed too often.
    """
    if sheet.club_id is None:
        return
    author = members.find_member(connection, sheet.club_id, sheet.player_id)
    game = _find_game(connection, sheet.club_id, "source", sheet.id)
    if author is None or not author.is_active:
        if sheet.is_new:
            raise ForbiddenError("Only a member can keep score for that club.")
    elif sheet.is_new:
        check_game_capacity(connection, sheet.club_id)
    elif game:
        _update_sheet_game(connection, game, sheet, author)
    elif sheet.winners:
        add_game(
            connection,
            sheet.club_id,
            kind="sheet",
            source_id=sheet.id,
            finished=sheet.updated,
            has_partners=sheet.rules.partners,
            entries=_resolve_names(connection, sheet.club_id, sheet.names, ()),
            totals=sheet.totals,
        )


def correct_game(
    connection: sqlite3.Connection,
    author: Member,
    game_id: int,
    totals: Sequence[int],
    reason: str,
    now: float,
) -> None:
    """Replace a game's totals. Raises `ApiError` if no game could end with `totals`."""
    game = _get_game(connection, author.club_id, game_id)
    entries, old_totals = _read_seats(connection, author.club_id, game.id)
    if len(totals) != len(old_totals):
        raise ApiError(f"That game had {len(old_totals)} players, not {len(totals)}.")
    if game.has_partners and list(totals[:2]) != list(totals[2:]):
        raise ApiError("Partners have the same total.")
    if list(totals) == old_totals and not game.is_reopened:
        return
    _log_change(connection, game, author, "corrected", old_totals, now, reason)
    statement = "UPDATE club_games SET is_corrected = 1, is_reopened = 0 WHERE id = ?"
    connection.execute(statement, (game.id,))
    _write_seats(connection, game.id, entries, totals, has_partners=game.has_partners)


def set_game_void(
    connection: sqlite3.Connection,
    author: Member,
    game_id: int,
    reason: str,
    now: float,
    *,
    is_void: bool,
) -> None:
    """Take a game out of the standings, or put it back."""
    game = _get_game(connection, author.club_id, game_id)
    if game.is_void == is_void:
        return
    entries, totals = _read_seats(connection, author.club_id, game.id)
    _log_change(connection, game, author, "voided" if is_void else "restored", totals, now, reason)
    connection.execute("UPDATE club_games SET is_void = ? WHERE id = ?", (is_void, game.id))
    _write_seats(connection, game.id, entries, totals, has_partners=game.has_partners)


def _update_sheet_game(
    connection: sqlite3.Connection, game: _StoredGame, sheet: ScoreSheetResult, author: Member
) -> None:
    is_reopened = not sheet.winners
    if game.is_corrected or (is_reopened and game.is_reopened):
        return
    old_entries, old_totals = _read_seats(connection, author.club_id, game.id)
    entries = _resolve_names(connection, author.club_id, sheet.names, old_entries)
    totals = old_totals if is_reopened else list(sheet.totals)
    if (entries, totals, is_reopened) == (old_entries, old_totals, game.is_reopened):
        return
    action: ClubChangeAction = "sheet_reopened" if is_reopened else "sheet_edited"
    _log_change(connection, game, author, action, old_totals, sheet.updated)
    connection.execute("UPDATE club_games SET is_reopened = ? WHERE id = ?", (is_reopened, game.id))
    _write_seats(connection, game.id, entries, totals, has_partners=game.has_partners)


def _resolve_names(
    connection: sqlite3.Connection,
    club_id: str,
    names: Sequence[str],
    old_entries: Sequence[SeatEntry],
) -> list[SeatEntry]:
    """Return the entries for a sheet's `names`. An unchanged name keeps its earlier entry."""
    entries = {
        seat: entry
        for seat, entry in enumerate(old_entries)
        if entry.label == names[seat] or (entry.member and entry.member.role == "erased")
    }
    for seat, name in enumerate(names):
        if seat not in entries:
            credited_ids = [entry.member.credited_id for entry in entries.values() if entry.member]
            member = members.resolve_sheet_name(connection, club_id, name, credited_ids)
            entries[seat] = SeatEntry(member, name)
    return [entries[seat] for seat in range(len(names))]


def _find_game(
    connection: sqlite3.Connection, club_id: str, column: str, value: object
) -> _StoredGame | None:
    statement = f"SELECT {', '.join(_StoredGame._fields)} FROM club_games"
    row = connection.execute(f"{statement} WHERE club = ? AND {column} = ?", (club_id, value))
    return next((_StoredGame(game_id, *map(bool, flags)) for game_id, *flags in row), None)


def _get_game(connection: sqlite3.Connection, club_id: str, game_id: int) -> _StoredGame:
    if game := _find_game(connection, club_id, "id", game_id):
        return game
    raise NotFoundError("This club has no such game.")


def _read_seats(
    connection: sqlite3.Connection, club_id: str, game_id: int
) -> tuple[list[SeatEntry], list[int]]:
    statement = "SELECT entered_as, label, total FROM club_results WHERE game = ? ORDER BY seat"
    rows = connection.execute(statement, (game_id,)).fetchall()
    entries = [
        SeatEntry(members.get_member(connection, club_id, member_id) if member_id else None, label)
        for member_id, label, _ in rows
    ]
    return entries, [total for _, _, total in rows]


def _write_seats(
    connection: sqlite3.Connection,
    game_id: int,
    entries: Sequence[SeatEntry],
    totals: Sequence[int],
    *,
    has_partners: bool,
) -> None:
    outcomes = score_game(totals, has_partners=has_partners)
    for seat, ((member, label), outcome) in enumerate(zip(entries, outcomes, strict=True)):
        connection.execute(
            """INSERT OR REPLACE INTO club_results
            SELECT id, :seat, :entered_as, :member, :label, :total, :points, :won, :opponent_count,
                season, finished, NOT (is_void OR is_reopened)
            FROM club_games WHERE id = :game""",
            {
                "game": game_id,
                "seat": seat,
                "entered_as": member.id if member else None,
                "member": member.credited_id if member else None,
                "label": label,
                "total": totals[seat],
                **outcome._asdict(),
            },
        )


def _log_change(
    connection: sqlite3.Connection,
    game: _StoredGame,
    author: Member,
    action: ClubChangeAction,
    old_totals: Sequence[int],
    now: float,
    reason: str = "",
) -> None:
    statement = "SELECT count(*) FROM club_changes WHERE game = ?"
    # A score sheet may use only half of the limit, so that it cannot block the organisers.
    limit = MAX_CHANGE_COUNT // 2 if action.startswith("sheet") else MAX_CHANGE_COUNT
    if connection.execute(statement, (game.id,)).fetchone()[0] >= limit:
        raise RateLimitError(f"This result has been changed {limit} times, which is the limit.")
    reason = sanitize_line(reason, "reason", MAX_REASON_LENGTH) if reason.strip() else ""
    connection.execute(
        "INSERT INTO club_changes VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (game.id, author.id, now, action, encode_json(old_totals), reason),
    )
    administration.touch_club(connection, author.club_id, now)
