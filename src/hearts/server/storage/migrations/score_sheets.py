"""Stores the score sheets of games played with a real pack."""

STATEMENTS = (
    """CREATE TABLE score_sheets (
        id TEXT PRIMARY KEY,
        player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
        version INTEGER NOT NULL,  -- counts the changes
        sheet TEXT NOT NULL,       -- JSON: ScoreSheetRecord
        summary TEXT NOT NULL,     -- JSON: ScoreSheetSummaryRecord, derived from `sheet`
        updated REAL NOT NULL,
        expires REAL NOT NULL
    ) STRICT""",
    "CREATE INDEX score_sheets_by_player ON score_sheets (player, updated)",
    "CREATE INDEX score_sheets_by_expiry ON score_sheets (expires)",
)
