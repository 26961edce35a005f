"""`hearts serve` as a real process: killed, short of disk, or on a damaged file."""

import subprocess
import sys

import pytest

from hearts.server.storage.data_directory import DATABASE_FILE_NAME
from hearts.server.transport import listener
from tests.server import fault_injection
from tests.server.harness import TIMEOUT_SECONDS
from tests.server.seed_data import seed_tables


def test_no_announced_move_is_lost_to_a_kill_and_every_table_resumes(tmp_path):
    report = fault_injection.run_kills(tmp_path, kill_count=2, table_count=5)
    assert report.announced_count >= 2
    assert report.lost_count == 0


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")
def test_a_full_disk_refuses_the_move_and_play_goes_on_once_it_clears(tmp_path):
    assert fault_injection.run_full_disk(tmp_path) == ("storage", "passed")


def test_damage_to_a_large_database_stops_the_server_with_the_files_name(tmp_path):
    seed_tables(tmp_path, 20, player_count=1)
    path = tmp_path / DATABASE_FILE_NAME
    path.write_bytes(path.read_bytes()[:-4096] + bytes(4096))
    program = """
import sys, hearts.cli, hearts.server.storage.database as database
database.MAX_STARTUP_CHECK_BYTES = 0
sys.exit(hearts.cli.main(["serve", "--port", "0", "--data", sys.argv[1]]))
"""
    command = [sys.executable, "-c", program, tmp_path]
    run = subprocess.run(
        command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False
    )
    assert run.returncode == 1
    assert f"{path} is damaged" in run.stderr


def test_another_port_is_used_if_the_default_is_busy(monkeypatch):
    with listener.create_listener("127.0.0.1", 0) as busy_listener:
        busy_port = busy_listener.getsockname()[1]
        monkeypatch.setattr(listener, "DEFAULT_PORT", busy_port)
        with listener.create_listener("127.0.0.1", None) as other_listener:
            assert other_listener.getsockname()[1] != busy_port
