"""Adds clubs, evenings and the tally of a table's rematches."""

_CLUB = "club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE"
_TABLE = "table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE"

_CLUBS = (
    """CREATE TABLE clubs (
        id TEXT PRIMARY KEY,
        invitation TEXT NOT NULL UNIQUE,  -- the secret in the club's link
        name TEXT NOT NULL,
        preset TEXT NOT NULL,
        options TEXT NOT NULL,            -- JSON: the rules that differ from the preset
        updated REAL NOT NULL
    ) STRICT""",
    # A row lasts as long as its club, because results and changes refer to it.
    f"""CREATE TABLE club_members (
        id INTEGER PRIMARY KEY,
        {_CLUB},
        player TEXT REFERENCES players ON DELETE SET NULL,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL,
        role TEXT NOT NULL,  -- protocol.clubs.ClubRole
        linked_to INTEGER,   -- the member who has claimed this name
        UNIQUE (player, club)
    ) STRICT""",
    "CREATE INDEX club_members_by_name ON club_members (club, name_key)",
    f"""CREATE TABLE club_claims (
        {_CLUB},
        claimed INTEGER NOT NULL,
        claimant INTEGER NOT NULL,
        PRIMARY KEY (club, claimed, claimant)
    ) STRICT, WITHOUT ROWID""",
    f"""CREATE TABLE club_seasons (
        id INTEGER PRIMARY KEY,
        {_CLUB},
        name TEXT NOT NULL,
        started REAL NOT NULL
    ) STRICT""",
    "CREATE INDEX club_seasons_by_club ON club_seasons (club)",
    f"""CREATE TABLE club_games (
        id INTEGER PRIMARY KEY,
        {_CLUB},
        season INTEGER NOT NULL,
        kind TEXT NOT NULL,    -- 'table', 'sheet' or 'evening'
        source TEXT NOT NULL,  -- the id of the game or score sheet
        finished REAL NOT NULL,
        has_partners INTEGER NOT NULL,
        is_void INTEGER NOT NULL DEFAULT 0,
        is_reopened INTEGER NOT NULL DEFAULT 0,  -- its score sheet is unfinished again
        is_corrected INTEGER NOT NULL DEFAULT 0, -- an organiser's totals replace the sheet's
        UNIQUE (club, source)
    ) STRICT""",
    "CREATE INDEX club_games_by_season ON club_games (club, season)",
    # The last four columns repeat facts of the game, so that standings read one index only.
    """CREATE TABLE club_results (
        game INTEGER NOT NULL REFERENCES club_games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        entered_as INTEGER,  -- the club_members row that played
        member INTEGER,      -- that row, or the member who has claimed it
        label TEXT,          -- the name on the score sheet, or 'Bot' or 'Guest'
        total INTEGER NOT NULL,
        points REAL NOT NULL,
        won INTEGER NOT NULL,
        opponents INTEGER NOT NULL,
        season INTEGER NOT NULL,
        finished REAL NOT NULL,
        is_counted INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) STRICT, WITHOUT ROWID""",
    """CREATE INDEX club_results_by_member
        ON club_results (member, is_counted, season, finished, points, won, opponents, total)""",
    """CREATE TABLE club_changes (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES club_games ON DELETE CASCADE,
        author INTEGER NOT NULL,  -- a club_members row
        time REAL NOT NULL,
        action TEXT NOT NULL,
        old_totals TEXT NOT NULL,
        reason TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX club_changes_by_game ON club_changes (game)",
    f"CREATE TABLE club_tables ({_TABLE} PRIMARY KEY, {_CLUB}) STRICT, WITHOUT ROWID",
    "CREATE INDEX club_tables_by_club ON club_tables (club)",
)

_EVENINGS = (
    """CREATE TABLE evenings (
        id TEXT PRIMARY KEY,
        club TEXT REFERENCES clubs ON DELETE SET NULL,
        organiser TEXT REFERENCES players ON DELETE SET NULL,
        phase TEXT NOT NULL,
        updated REAL NOT NULL,
        record TEXT NOT NULL  -- evenings.records.EveningRecord
    ) STRICT""",
    "CREATE INDEX evenings_by_club ON evenings (club, updated)",
    "CREATE INDEX evenings_by_organiser ON evenings (organiser)",
    """CREATE TABLE evening_entrants (
        evening TEXT NOT NULL REFERENCES evenings ON DELETE CASCADE,
        number INTEGER NOT NULL,  -- identifies the entrant in the evening's record
        player TEXT REFERENCES players ON DELETE SET NULL,
        name TEXT NOT NULL,
        status TEXT NOT NULL,
        PRIMARY KEY (evening, number),
        UNIQUE (player, evening)
    ) STRICT, WITHOUT ROWID""",
    # A game with one of these origins must not be read: another table has yet to play its deals.
    """CREATE TABLE concealed_origins (
        kind TEXT NOT NULL, source TEXT NOT NULL, PRIMARY KEY (kind, source)
    ) STRICT, WITHOUT ROWID""",
)

_TALLIES = (
    f"""CREATE TABLE table_tallies (
        {_TABLE},
        game TEXT NOT NULL,
        seat INTEGER NOT NULL,
        player TEXT REFERENCES players ON DELETE CASCADE,  -- null for a bot
        name TEXT NOT NULL,
        total INTEGER NOT NULL,
        won INTEGER NOT NULL,
        PRIMARY KEY (table_id, game, seat)
    ) STRICT""",
    "CREATE INDEX table_tallies_by_player ON table_tallies (player)",
)

STATEMENTS = (*_CLUBS, *_EVENINGS, *_TALLIES)
