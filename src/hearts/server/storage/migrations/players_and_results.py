"""Separates players from devices, and gives each row an owner and each table a lifetime.

In version 1 a player's id is the hash of their cookie. That hash becomes the id of their first
device, and stays the player's id, so no JSON has to be rewritten.
"""

_PLAYER = "player TEXT NOT NULL REFERENCES players ON DELETE CASCADE"
_GAME = "game TEXT NOT NULL REFERENCES games ON DELETE CASCADE"
_UPGRADED_TABLE_LIFETIME_SECONDS = 90 * 24 * 3600

_SET_ASIDE = (
    "ALTER TABLE players RENAME TO old_players",
    "ALTER TABLE shares RENAME TO old_shares",
    """CREATE TEMP TABLE dealt_players AS
        SELECT sitter.key AS player, game, number, sitter.value AS seat
        FROM deals, json_each(log, '$.sitters') AS sitter""",
    """CREATE TEMP TABLE mentioned_players AS
        SELECT tables.id AS table_id, occupant.value ->> 'player' AS player, occupant.key AS seat
        FROM tables, json_each(room, '$.seats') AS occupant WHERE player IS NOT NULL
        UNION ALL SELECT tables.id, removed.value, NULL
        FROM tables, json_each(room, '$.removed') AS removed""",
)

_PLAYERS = (
    """CREATE TABLE players (
        id TEXT PRIMARY KEY,
        name TEXT,
        portrait TEXT,
        preferences TEXT NOT NULL DEFAULT '{}',  -- JSON that the page defines
        created REAL NOT NULL
    ) STRICT, WITHOUT ROWID""",
    """INSERT INTO players (id, name, created)
        SELECT player, (SELECT name FROM old_players WHERE id = player), unixepoch() FROM (
            SELECT id AS player FROM old_players
            UNION SELECT player FROM dealt_players UNION SELECT player FROM mentioned_players
            UNION SELECT player FROM sittings UNION SELECT player FROM old_shares
        )""",
    f"""CREATE TABLE devices (
        id TEXT PRIMARY KEY,  -- the hash of the cookie
        {_PLAYER},
        label TEXT NOT NULL,
        last_seen REAL NOT NULL
    ) STRICT, WITHOUT ROWID""",
    "INSERT INTO devices SELECT id, id, 'Browser', created FROM players",
    "CREATE INDEX devices_by_player ON devices (player)",
    f"""CREATE TABLE sign_in_codes (
        digest TEXT PRIMARY KEY,
        {_PLAYER},
        kind TEXT NOT NULL,  -- 'link' and 'operator' codes work once; 'recovery' codes, always
        expires REAL
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX sign_in_codes_by_player ON sign_in_codes (player)",
    "ALTER TABLE server ADD COLUMN url TEXT",  # for the sign-in links of `hearts players`
    # These outlast a deleted history by a day or two. Without the cookie they identify nobody.
    """CREATE TABLE used_attempts (
        digest TEXT PRIMARY KEY,  -- of the device and the daily deal
        expires REAL NOT NULL
    ) STRICT, WITHOUT ROWID""",
    f"""CREATE TABLE shares (
        id TEXT PRIMARY KEY,
        {_PLAYER},
        share TEXT NOT NULL  -- models.ShareRecord
    ) STRICT""",
    "INSERT INTO shares SELECT * FROM old_shares",
    "DROP TABLE old_shares",
    "CREATE INDEX shares_by_player ON shares (player)",
)

_RESULTS = (
    # Everyone whose id appears in a game's deals.
    f"""CREATE TABLE game_players (
        {_PLAYER}, {_GAME}, PRIMARY KEY (player, game)
    ) STRICT, WITHOUT ROWID""",
    "INSERT INTO game_players SELECT DISTINCT player, game FROM dealt_players",
    "CREATE INDEX game_players_by_game ON game_players (game)",
    f"""CREATE TABLE deal_results (
        {_PLAYER},
        {_GAME},
        number INTEGER NOT NULL,  -- the index among the game's deals
        seat INTEGER NOT NULL,
        share REAL NOT NULL,      -- the fraction of the seat's moves that the player made
        points REAL NOT NULL,     -- scaled to the standard game
        queen INTEGER NOT NULL,
        moon INTEGER NOT NULL,
        lost REAL,                -- points lost to mistakes; null until the deal is reviewed
        PRIMARY KEY (player, game, number)
    ) STRICT, WITHOUT ROWID""",
    """INSERT INTO deal_results
        SELECT player, game, number, seat, 1, points, queen, moon, lost
        FROM dealt_players CROSS JOIN sittings USING (player, game, number)""",
    "CREATE INDEX deal_results_by_game ON deal_results (game)",
    f"""CREATE TABLE game_results (
        {_PLAYER},
        {_GAME},
        finished REAL NOT NULL,
        seat INTEGER NOT NULL,
        share REAL NOT NULL,
        won INTEGER NOT NULL,
        totals TEXT NOT NULL,  -- a JSON list, by seat
        practice TEXT,         -- the kind and source of a practice deal
        -- Sums over the player's counted deal_results.
        deals INTEGER NOT NULL DEFAULT 0,
        points REAL NOT NULL DEFAULT 0,
        queens INTEGER NOT NULL DEFAULT 0,
        moons INTEGER NOT NULL DEFAULT 0,
        reviewed INTEGER NOT NULL DEFAULT 0,
        lost REAL NOT NULL DEFAULT 0,
        PRIMARY KEY (player, game)
    ) STRICT, WITHOUT ROWID""",
    """INSERT INTO game_results
        SELECT player, game, finished, seat, 1, won, totals, practice,
            deals, points, queens, moons, reviewed, lost
        FROM results""",
    "CREATE INDEX game_results_by_time ON game_results (player, finished)",
    "CREATE INDEX game_results_by_game ON game_results (game)",
    """CREATE INDEX game_results_by_practice ON game_results (player, practice, finished)
        WHERE practice IS NOT NULL""",
    """CREATE TRIGGER delete_deals_of_game AFTER DELETE ON games
        BEGIN DELETE FROM deals WHERE game = old.id; END""",
    """DELETE FROM games
        WHERE NOT EXISTS (SELECT 1 FROM deal_results WHERE game = games.id)
        AND NOT EXISTS (SELECT 1 FROM tables WHERE game = games.id)""",
)

_TABLES = (
    "ALTER TABLE tables ADD COLUMN phase TEXT NOT NULL DEFAULT 'lobby'",
    "ALTER TABLE tables ADD COLUMN totals TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE tables ADD COLUMN deals_played INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE tables ADD COLUMN has_play INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE tables ADD COLUMN updated REAL NOT NULL DEFAULT 0",
    "ALTER TABLE tables ADD COLUMN expires REAL",  # null while a game with play is unfinished
    # Version 1 has a summary of each unfinished table, except of a practice table.
    """UPDATE tables SET
        phase = CASE
            WHEN game IS NULL THEN 'lobby'
            WHEN room ->> 'setup' IS NULL THEN 'over'
            WHEN EXISTS (SELECT 1 FROM game_results WHERE game = tables.game) THEN 'over'
            ELSE 'playing' END,
        totals = coalesce((SELECT totals FROM game_results WHERE game = tables.game), '[]'),
        deals_played = (SELECT count(DISTINCT number) FROM deal_results WHERE game = tables.game),
        updated = coalesce(
            (SELECT finished FROM game_results WHERE game = tables.game),
            (SELECT log ->> 'started' FROM games WHERE id = tables.game),
            unixepoch())""",
    """UPDATE tables SET
        phase = summary ->> 'phase', totals = summary -> 'totals',
        deals_played = summary ->> 'deals_played', updated = seats.updated
        FROM seats WHERE table_id = id""",
    """UPDATE tables SET has_play = 0 WHERE phase = 'lobby' OR phase = 'playing' AND NOT EXISTS (
        SELECT 1 FROM deals, json_each(log, '$.moves') AS move
        WHERE game = tables.game AND (number > 0 OR move.value ->> 2))""",
    f"""UPDATE tables SET expires = unixepoch() + {_UPGRADED_TABLE_LIFETIME_SECONDS}
        WHERE phase = 'over' OR NOT has_play OR room ->> 'setup' IS NOT NULL""",
    "CREATE INDEX tables_by_expiry ON tables (expires) WHERE expires IS NOT NULL",
    # Everyone whose id appears in a table's record. Only listed tables are offered to go back to.
    f"""CREATE TABLE table_players (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        {_PLAYER},
        seat INTEGER,
        is_listed INTEGER NOT NULL,
        PRIMARY KEY (table_id, player)
    ) STRICT, WITHOUT ROWID""",
    """INSERT OR IGNORE INTO table_players
        SELECT table_id, player, seat, seat IS NOT NULL AND NOT (phase = 'over' AND room ->> 'solo')
        FROM mentioned_players JOIN tables ON id = table_id""",
    "CREATE INDEX table_players_by_player ON table_players (player, is_listed)",
)

_OLD_TABLES = ("old_players", "seats", "sittings", "results", "dealt_players", "mentioned_players")

STATEMENTS = (
    *_SET_ASIDE,
    *_PLAYERS,
    *_RESULTS,
    *_TABLES,
    *(f"DROP TABLE {table_name}" for table_name in _OLD_TABLES),
)
