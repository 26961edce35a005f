"""The database file: what is refused, what a failed write affects, and backups."""

import asyncio
import os
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from hearts.cli import main
from hearts.server.errors import StartupError, StorageError
from hearts.server.storage.data_directory import DATABASE_FILE_NAME
from hearts.server.storage.database import Database
from tests.server.harness import HttpClient
from tests.server.seed_data import seed_tables

PAGE_SIZE = 4096


def read_database_files(directory):
    return {path.name: path.read_bytes() for path in directory.glob(f"{DATABASE_FILE_NAME}*")}


def assert_refused_and_untouched(directory, expected_message):
    files = read_database_files(directory)
    with pytest.raises(StartupError, match=expected_message):
        Database(directory)
    assert read_database_files(directory) == files


@pytest.mark.parametrize(
    ("statement", "expected_message"),
    [
        ("PRAGMA user_version = 99", "newer release"),
        ("PRAGMA application_id = 1", "another program"),
    ],
)
def test_a_database_of_another_release_or_program_is_refused(tmp_path, statement, expected_message):
    Database(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE_NAME, autocommit=True)) as connection:
        connection.execute(statement)
    assert_refused_and_untouched(tmp_path, expected_message)


def test_a_truncated_database_or_any_zeroed_page_is_refused_by_name(tmp_path):
    seed_tables(tmp_path, 5, player_count=1)
    path = tmp_path / DATABASE_FILE_NAME
    with closing(sqlite3.connect(path, autocommit=True)) as connection:
        connection.execute("VACUUM")  # a free page has nothing to damage
    data = path.read_bytes()
    damaged_copies = [data[:-1000], data[:-PAGE_SIZE]] + [
        data[:start] + bytes(PAGE_SIZE) + data[start + PAGE_SIZE :]
        for start in range(0, len(data), PAGE_SIZE)
    ]
    for damaged_data in damaged_copies:
        path.write_bytes(damaged_data)
        assert_refused_and_untouched(tmp_path, f"{DATABASE_FILE_NAME} is damaged.*hearts restore")


def test_a_second_server_on_the_same_directory_is_refused(tmp_path):
    with closing(Database(tmp_path)), pytest.raises(StartupError, match="Another Hearts"):
        Database(tmp_path)


def test_a_locked_database_refuses_the_move_and_play_goes_on_once_it_clears(start_server):
    server = start_server()
    client = HttpClient(server).start_solo_game().make_move().wait_for_turn()
    deal = client.deal
    command_type, fields = client.build_move()
    with server.open_database() as connection:
        connection.execute("BEGIN IMMEDIATE")
        assert client.expect_rejection(command_type, **fields)["code"] == "storage"
        assert client.http_client.connect(client.table["id"]).deal == deal
    assert client.play_deal().table["reveal"]


def test_a_failing_write_affects_no_other_write_of_its_batch(tmp_path):
    def insert(key, then=lambda connection: None):
        def operation(connection):
            connection.execute("INSERT INTO used_attempts VALUES (?, 0)", (key,))
            then(connection)
            return key

        return database.write(operation)

    async def write_batches():
        results = await asyncio.gather(
            insert("a"),
            insert("b", lambda connection: connection.execute("NOT SQL")),
            insert("c", lambda connection: 1 / 0),
            insert("d"),
            return_exceptions=True,
        )
        await insert("e")
        return results, await database.read(
            lambda connection: connection.execute("SELECT digest FROM used_attempts").fetchall()
        )

    with closing(Database(tmp_path)) as database:
        results, rows = asyncio.run(write_batches())
    assert [type(result) for result in results] == [str, StorageError, ZeroDivisionError, str]
    assert rows == [("a",), ("d",), ("e",)]


def test_a_backup_of_a_running_server_restores_its_games(start_server, tmp_path, capsys):
    server = start_server()
    data = ["--data", str(server.directory)]
    backup = tmp_path / "backup.sqlite3"
    client = HttpClient(server).start_solo_game().make_move().wait_for_turn()
    deal = client.deal
    for _ in range(2):
        assert main(["backup", str(backup), *data]) == 0
    client.play_deal()
    assert main(["restore", str(backup), *data]) == 1
    assert "Stop it first" in capsys.readouterr().err
    server.stop()
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if is_root:
        os.chown(server.directory, 61234, 61234)
    assert main(["restore", str(backup), *data]) == 0
    assert (server.directory / "hearts-replaced-1.sqlite3").exists()
    if sys.platform != "win32":
        restored_status = server.database.path.stat()
        assert stat.S_IMODE(backup.stat().st_mode) == stat.S_IMODE(restored_status.st_mode) == 0o600
        assert restored_status.st_uid == server.directory.stat().st_uid
    server.start()
    assert client.reload().deal == deal


def test_backup_and_restore_destroy_nothing_by_mistake(tmp_path, capsys):
    directory = tmp_path / "data"
    seed_tables(directory, 1, player_count=1)
    original = (directory / DATABASE_FILE_NAME).read_bytes()
    (tmp_path / "notes.txt").write_text("My notes. " * 100)
    (tmp_path / "empty").touch()
    (tmp_path / "cut").write_bytes(original[:-1000])
    for command, file_name, expected_message in [
        ("backup", "notes.txt", "is not a Hearts backup"),
        ("backup", f"data/{DATABASE_FILE_NAME}", "the database itself"),
        ("backup", "data", "is a directory"),
        ("backup", "missing/copy", "no directory"),
        ("restore", "notes.txt", "not an intact Hearts backup"),
        ("restore", "cut", "not an intact Hearts backup"),
        ("restore", "empty", "is empty"),
        ("restore", "missing", "no file"),
    ]:
        assert main([command, str(tmp_path / file_name), "--data", str(directory)]) == 1
        assert expected_message in capsys.readouterr().err
    assert (directory / DATABASE_FILE_NAME).read_bytes() == original
    assert (tmp_path / "notes.txt").read_text().startswith("My notes")
    assert main(["backup", str(tmp_path / "copy"), "--data", str(tmp_path / "nowhere")]) == 1
    assert "no games in" in capsys.readouterr().err
