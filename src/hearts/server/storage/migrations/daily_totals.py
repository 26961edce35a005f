"""Sums of each player's counted games by day, so that a long history is read from few rows.

Triggers keep the sums equal to `game_results` through reviews, merges and deletions.
"""

_SUMMED_COLUMNS = ("won", "deals", "points", "queens", "moons", "reviewed", "lost")


def _get_day(row: str) -> str:
    return f"CAST({row}.finished / 86400 AS INTEGER)"


def _is_counted(row: str) -> str:
    return f"{row}.practice IS NULL AND {row}.share >= 0.5"


_ADD_NEW_ROW = f"""
    INSERT INTO daily_totals
    SELECT new.player, {_get_day("new")}, new.finished, 1,
        {", ".join(f"new.{column}" for column in _SUMMED_COLUMNS)}
    WHERE {_is_counted("new")}
    ON CONFLICT DO UPDATE SET finished = max(finished, excluded.finished), games = games + 1,
        {", ".join(f"{column} = {column} + excluded.{column}" for column in _SUMMED_COLUMNS)};"""
_SUBTRACT_OLD_ROW = f"""
    UPDATE daily_totals SET games = games - 1,
        {", ".join(f"{column} = {column} - old.{column}" for column in _SUMMED_COLUMNS)}
    WHERE player = old.player AND day = {_get_day("old")} AND {_is_counted("old")};
    DELETE FROM daily_totals WHERE player = old.player AND day = {_get_day("old")} AND games = 0;"""

STATEMENTS = (
    """CREATE TABLE daily_totals (
        player TEXT NOT NULL,
        day INTEGER NOT NULL,  -- since 1970, in UTC
        finished REAL NOT NULL,
        games INTEGER NOT NULL,
        won INTEGER NOT NULL,
        deals INTEGER NOT NULL,
        points REAL NOT NULL,
        queens INTEGER NOT NULL,
        moons INTEGER NOT NULL,
        reviewed INTEGER NOT NULL,
        lost REAL NOT NULL,
        PRIMARY KEY (player, day)
    ) STRICT, WITHOUT ROWID""",
    f"""INSERT INTO daily_totals
        SELECT player, {_get_day("game_results")}, max(finished), count(*),
            {", ".join(f"sum({column})" for column in _SUMMED_COLUMNS)}
        FROM game_results WHERE {_is_counted("game_results")} GROUP BY 1, 2""",
    f"CREATE TRIGGER add_game_result AFTER INSERT ON game_results BEGIN {_ADD_NEW_ROW} END",
    f"""CREATE TRIGGER subtract_game_result AFTER DELETE ON game_results
        BEGIN {_SUBTRACT_OLD_ROW} END""",
    f"""CREATE TRIGGER update_game_result AFTER UPDATE ON game_results
        BEGIN {_SUBTRACT_OLD_ROW} {_ADD_NEW_ROW} END""",
)
