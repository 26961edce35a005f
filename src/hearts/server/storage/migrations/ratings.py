"""Stores each player's rating, and the games in progress that will change it."""

STATEMENTS = (
    """CREATE TABLE ratings (
        player TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
        mean REAL NOT NULL,
        deviation REAL NOT NULL,
        game_count INTEGER NOT NULL,
        last_game TEXT NOT NULL,   -- not a foreign key: the rating outlasts the game
        last_change REAL NOT NULL
    ) STRICT""",
    """CREATE TABLE pending_ratings (
        game TEXT NOT NULL,
        player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        seats TEXT NOT NULL,       -- JSON: [mean, deviation, team] of each seat, after one deal
        is_solo INTEGER NOT NULL,  -- every other seat was a bot's
        totals TEXT NOT NULL,      -- JSON
        deal_count INTEGER NOT NULL,
        updated REAL NOT NULL,
        PRIMARY KEY (game, player)
    ) STRICT""",
    "CREATE INDEX pending_ratings_by_player ON pending_ratings (player)",
)
