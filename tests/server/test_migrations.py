"""A database written by a release opens whole.

version-1-full.sqlite3 has chat, an undo, a stand-in, a removal, practice and shared deals, a review
and an abandoned game. version-1-full.json is what that release answered for its three players.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import msgspec
import pytest

from hearts import Game
from hearts.server.models import DealRecord, GameHeader, ShareRecord, TableRecord
from hearts.server.storage import migrations
from hearts.server.storage.data_directory import DATABASE_FILE_NAME
from hearts.server.storage.database import Database
from tests.server.harness import HttpClient
from tests.server.seed_data import FIXTURE_SECRET, FIXTURES, seed_version_1_history

FULL_FIXTURE = FIXTURES / "version-1-full.sqlite3"
RELEASED_RESPONSES = json.loads((FIXTURES / "version-1-full.json").read_text(encoding="utf-8"))


@pytest.fixture
def open_fixture(start_server, tmp_path):
    def open_file(path):
        (tmp_path / "data").mkdir()
        shutil.copyfile(path, tmp_path / "data" / DATABASE_FILE_NAME)
        # The real clock, on which the migration bases the tables' lifetimes.
        return start_server(clock=None)

    return open_file


def get_client(server, name):
    return HttpClient(server, name, secret=name[0].lower() * 43)


def query_fixture(statement):
    with closing(sqlite3.connect(f"{FULL_FIXTURE.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(statement).fetchall()


def assert_contains(actual, expected):
    """`actual` equals `expected`, apart from added keys, and fields added to a move's array."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            if key == "moves":
                assert [move[:3] for move in actual[key]] == value
            else:
                assert_contains(actual[key], value)
    elif isinstance(expected, list):
        for actual_item, expected_item in zip(actual, expected, strict=True):
            assert_contains(actual_item, expected_item)
    else:
        assert actual == expected


@pytest.mark.parametrize(
    ("statement", "record_type"),
    [
        ("SELECT room FROM tables", TableRecord),
        ("SELECT log FROM games", GameHeader),
        ("SELECT log FROM deals", DealRecord),
        ("SELECT share FROM shares", ShareRecord),
    ],
)
def test_every_stored_key_survives_decoding_and_encoding(statement, record_type):
    rows = query_fixture(statement)
    assert rows
    for (text,) in rows:
        encoded = msgspec.json.encode(msgspec.json.decode(text, type=record_type))
        assert_contains(json.loads(encoded), json.loads(text))


@pytest.mark.parametrize("name", RELEASED_RESPONSES)
def test_a_released_cookie_keeps_its_name_tables_and_history(open_fixture, name):
    client = get_client(open_fixture(FULL_FIXTURE), name)
    expected = RELEASED_RESPONSES[name]
    assert_contains(client.get("/api/history").json(), expected["history"])
    session = client.get("/api/session").json()
    assert session["name"] == expected["session"]["name"]
    listed_tables = {table["id"]: table for table in session["tables"]}
    for table in expected["session"]["tables"]:
        assert_contains(listed_tables[table["id"]], table)


def test_every_released_table_and_share_can_be_played_on(open_fixture):
    server = open_fixture(FULL_FIXTURE)
    ann, bob, cy = (get_client(server, name) for name in RELEASED_RESPONSES)
    friends_id, undone_id, retry_id = (
        table["id"] for table in ann.get("/api/session").json()["tables"]
    )
    friends = ann.connect(friends_id)
    assert [line["text"] for line in friends.chat] == ["Good luck!", "Ça va ♥"]
    assert friends.table["settings"] == {"turn_seconds": 600, "help_allowed": True, "locked": True}
    assert (friends.deal["id"], friends.table["seats"][1]["level"]) == (2, "casual")
    assert cy.expect_connection_error(friends_id)["code"] == "removed"
    assert [row["names"][0] for row in friends.play_deal().table["sheet"]] == ["Ann", "Ann"]
    assert ann.connect(undone_id).play_deal().table["assisted"]
    assert ann.connect(retry_id).play_deal().table["practice"]["kind"] == "retry"
    ((share_id,),) = query_fixture("SELECT id FROM shares")
    assert bob.get(f"/api/shares/{share_id}").json()["name"] == "Your friend"


def test_a_released_player_can_be_erased_and_leaves_no_orphan(open_fixture):
    server = open_fixture(FULL_FIXTURE)
    get_client(server, "Cy").request("DELETE", "/api/history")
    assert not any('"Cy"' in line or "'Cy'" in line for line in server.dump_database())
    with server.open_database() as connection:
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
    assert get_client(server, "Bob").get("/api/history").json()["total"]["games"] == 1


def test_a_released_game_continues_to_its_record(open_fixture):
    ann = HttpClient(open_fixture(FIXTURES / "version-1.sqlite3"), secret=FIXTURE_SECRET)
    (past_game,) = ann.get("/api/history").json()["games"]
    assert ann.get(f"/api/games/{past_game['game']}/deals/1").json()["numbers"] == [0, 1]
    table_id = ann.get("/api/session").json()["tables"][0]["id"]
    assert len(ann.connect(table_id).deal["hand"]) == 11
    ann.connect(table_id).play_deal()
    record = ann.get(f"/api/tables/{table_id}/record").text
    assert Game.from_record(record).rules.jack_of_diamonds == -10


def test_a_migration_that_is_killed_starts_again_and_loses_nothing(start_server, tmp_path):
    directory = tmp_path / "data"
    game_count = 2500  # enough to spill SQLite's cache, and for History to sum by day
    seed_version_1_history(directory, game_count)
    program = """
import os, pathlib, sys
from hearts.server.storage.database import Database
Database(pathlib.Path(sys.argv[1]), lambda done, total: done < total or os._exit(9))
"""
    assert subprocess.run([sys.executable, "-c", program, directory], check=False).returncode == 9
    progress = []
    Database(directory, lambda *counts: progress.append(counts)).close()
    statement_count = sum(map(len, migrations.STEPS[1:]))
    assert progress == [(count + 1, statement_count) for count in range(statement_count)]
    history = HttpClient(start_server(clock=None), secret=FIXTURE_SECRET).get("/api/history").json()
    assert history["total"]["games"] == sum(run["games"] for run in history["trend"]) == game_count
    assert history["total"]["deals"] == 2 * game_count
