"""Adds what learning stores: mistakes, puzzle attempts, lessons, own records and daily scores."""

_PLAYER = "player TEXT NOT NULL REFERENCES players ON DELETE CASCADE"
_GAME = "game TEXT NOT NULL REFERENCES games ON DELETE CASCADE"

_REVIEWS = (
    f"""CREATE TABLE reviews (
        {_GAME},
        number INTEGER NOT NULL,  -- the index among the game's deals
        seat INTEGER NOT NULL,
        review BLOB NOT NULL,     -- compressed JSON, which holds no player's name
        PRIMARY KEY (game, number, seat)
    ) STRICT""",
    # The reviewed deals that count towards a player's themes.
    f"""CREATE TABLE reviewed_deals (
        {_PLAYER},
        {_GAME},
        number INTEGER NOT NULL,
        played REAL NOT NULL,  -- when the game began
        PRIMARY KEY (player, game, number)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX reviewed_deals_by_time ON reviewed_deals (player, played, number)",
    "CREATE INDEX reviewed_deals_by_game ON reviewed_deals (game)",
    f"""CREATE TABLE mistakes (
        {_PLAYER},
        {_GAME},
        number INTEGER NOT NULL,
        decision INTEGER NOT NULL,  -- 0 for the pass, and otherwise 1 more than the cards played
        seat INTEGER NOT NULL,
        theme TEXT,
        lost REAL NOT NULL,         -- scaled to the standard game
        best TEXT NOT NULL,
        streak INTEGER NOT NULL,    -- successive correct answers to it as a puzzle
        due REAL,                   -- null if it is learned, or too small or too old to repeat
        PRIMARY KEY (player, game, number, decision)
    ) STRICT, WITHOUT ROWID""",
    """CREATE INDEX mistakes_by_due ON mistakes (player, due, streak)
        WHERE due IS NOT NULL OR streak > 0""",
    "CREATE INDEX mistakes_by_game ON mistakes (game)",
)

_PROGRESS = (
    f"""CREATE TABLE puzzle_attempts (
        {_PLAYER},
        puzzle TEXT NOT NULL,
        puzzle_rating INTEGER NOT NULL,
        first_answered REAL NOT NULL,
        first_correct INTEGER NOT NULL,
        last_answered REAL NOT NULL,    -- of the first answer on the last day with one
        last_correct INTEGER NOT NULL,
        solved INTEGER NOT NULL,        -- by any answer
        PRIMARY KEY (player, puzzle)
    ) STRICT, WITHOUT ROWID""",
    f"""CREATE TABLE completed_lessons (
        {_PLAYER}, lesson TEXT NOT NULL, PRIMARY KEY (player, lesson)
    ) STRICT, WITHOUT ROWID""",
    """INSERT INTO completed_lessons
        SELECT DISTINCT player, 'guided' FROM game_results WHERE practice GLOB 'guided *'""",
)

_RECORDS = (
    f"""CREATE TABLE records (
        id TEXT PRIMARY KEY,
        {_PLAYER},
        created REAL NOT NULL,
        deal_count INTEGER NOT NULL,
        first_deal INTEGER NOT NULL,
        hand TEXT NOT NULL,
        text TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX records_by_player ON records (player, created)",
    """CREATE TABLE record_reviews (
        record TEXT NOT NULL REFERENCES records ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        review BLOB NOT NULL,
        PRIMARY KEY (record, number, seat)
    ) STRICT""",
)

_DAILY_DEALS = (
    # First attempts only.
    f"""CREATE TABLE daily_scores (
        {_PLAYER},
        day TEXT NOT NULL,
        {_GAME},
        finished REAL NOT NULL,
        score INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        on_time INTEGER NOT NULL,  -- begun on its day, and not from the archive
        PRIMARY KEY (player, day)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX daily_scores_by_day ON daily_scores (day)",
    "CREATE INDEX daily_scores_by_game ON daily_scores (game)",
    """INSERT OR IGNORE INTO daily_scores
        SELECT player, substr(practice, length('daily ') + 1), game, finished, totals ->> seat,
            coalesce(log ->> 'assisted', 0), 1
        FROM game_results JOIN games ON id = game
        WHERE practice GLOB 'daily *' ORDER BY finished""",
    # The players who choose to appear in the standings.
    f"""CREATE TABLE daily_listings (
        {_PLAYER}, name TEXT NOT NULL, PRIMARY KEY (player)
    ) STRICT, WITHOUT ROWID""",
)

STATEMENTS = (*_REVIEWS, *_PROGRESS, *_RECORDS, *_DAILY_DEALS)
