"""What merges, deletions and later releases assume about every feature's stored data."""

import sqlite3
from contextlib import closing

import msgspec

from hearts.server.protocol.reviews import SeatReview
from hearts.server.storage import migrations

# A review is stored as its wire type. Renaming or removing one of these keys needs a migration.
STORED_REVIEW_KEYS = {
    "SeatReview": "verdicts par is_complete",
    "DecisionVerdict": "step cards expected best lost theme explanation reason theme_title",
    "Explanation": "template theme better worse cost findings lines key_cards",
    "Finding": "outcome seat unit better worse cost theme cause",
    "Line": "cards hands tricks key_trick scores",
    "LineTrick": "leader cards winner points",
    "KeyCard": "card chances",
}


def test_a_stored_review_keeps_its_keys():
    definitions = msgspec.json.schema(SeatReview)["$defs"]
    for type_name, keys in STORED_REVIEW_KEYS.items():
        assert set(keys.split()) <= definitions[type_name]["properties"].keys()


def test_every_player_column_follows_merges_and_deletions():
    with closing(sqlite3.connect(":memory:", autocommit=True)) as connection:
        migrations.migrate_database(connection, lambda *_: None)
        unreferenced = connection.execute(
            """SELECT schema.name FROM sqlite_schema AS schema, pragma_table_info(schema.name) AS c
            WHERE schema.type = 'table' AND c.name IN ('player', 'organiser') AND NOT EXISTS (
                SELECT 1 FROM pragma_foreign_key_list(schema.name)
                WHERE "from" = c.name AND "table" = 'players'
                AND on_delete IN ('CASCADE', 'SET NULL'))"""
        ).fetchall()
    assert unreferenced == [("daily_totals",)]  # which triggers keep equal to game_results
