"""Version 1, which is released and must not change."""

STATEMENTS = (
    "CREATE TABLE players (id TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT, WITHOUT ROWID",
    """CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,
        game TEXT,
        room TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX tables_by_game ON tables (game)",
    """CREATE TABLE seats (
        player TEXT NOT NULL,
        table_id TEXT NOT NULL,
        updated REAL NOT NULL,
        summary TEXT NOT NULL,
        PRIMARY KEY (table_id, player)
    ) STRICT""",
    "CREATE INDEX seats_by_player ON seats (player, updated)",
    """CREATE TABLE games (
        id TEXT PRIMARY KEY,
        log TEXT NOT NULL
    ) STRICT""",
    """CREATE TABLE deals (
        game TEXT NOT NULL,
        number INTEGER NOT NULL,
        log TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) STRICT""",
    """CREATE TABLE sittings (
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        number INTEGER NOT NULL,
        points REAL NOT NULL,
        queen INTEGER NOT NULL,
        moon INTEGER NOT NULL,
        lost REAL,
        PRIMARY KEY (player, game, number)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX sittings_by_game ON sittings (game)",
    """CREATE TABLE results (
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        finished REAL NOT NULL,
        seat INTEGER NOT NULL,
        won INTEGER NOT NULL,
        totals TEXT NOT NULL,
        practice TEXT,
        deals INTEGER, points REAL, queens INTEGER, moons INTEGER, reviewed INTEGER, lost REAL,
        PRIMARY KEY (player, game)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE shares (
        id TEXT PRIMARY KEY,
        player TEXT NOT NULL,
        share TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX shares_by_player ON shares (player)",
    "CREATE TABLE server (secret BLOB NOT NULL) STRICT",
    "INSERT INTO server VALUES (randomblob(32))",
)
