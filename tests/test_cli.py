"""The `hearts` command: its usage errors, and the wheel."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from hearts.cli import main
from tests.server.process import ServerProcess

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("pley", "invalid choice"),
        ("serve --port 99999", "up to 65535"),
        ("serve --host localhost:80", "address alone"),
        ("serve --data a-file", "it is a file"),
        ("serve --public-url nonsense", "must be like"),
        ("card --rules omnibs", "Did you mean omnibus"),
        ("card --paper a3", "invalid choice"),
        ("card -o missing/card.pdf", "No such file"),
        ("arena casual", "required: B"),
        ("arena casual casual random --solo", "two bots"),
        ("arena casual casual --worst 3", "--save-worst"),
        ("arena casual mastr", "no bot 'mastr'"),
        ("arena casual@2 casual", "Only master"),
        ("arena casual casual --deals 0", "1 or more"),
        ("arena casual casual --rules a-file", "a-file"),
        ("review missing.txt", "hearts: missing.txt: No such file"),
        ("review .", "directory"),
        ("review a-file", "Hearts record 1"),
        ("review empty.txt", "no deal"),
        ("review empty.txt --seat 4", "no seat 4"),
    ],
)
def test_a_usage_error_gets_one_clear_line(
    command, expected_message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    Path("a-file").write_text("nonsense")
    Path("empty.txt").write_text("Hearts record 1")
    with pytest.raises(SystemExit) as caught:
        sys.exit(main(command.split()))
    (line,) = capsys.readouterr().err.splitlines()
    assert caught.value.code in (1, 2)
    assert expected_message in line


def test_the_version_is_the_changelogs(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    _, version = capsys.readouterr().out.split()
    assert f"## {version}\n" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")


def test_help_loads_nothing_heavy():
    script = "import sys; from hearts.cli import build_parser; build_parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numba", "numpy", "typst", "starlette", "rich"} & set(loaded)


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    uv = os.environ.get("UV") or shutil.which("uv")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {
            name for name in wheel.namelist() if name.startswith("hearts/") and name[-1] != "/"
        }
    files = (path for path in (ROOT / "src").rglob("*.*") if "__pycache__" not in path.parts)
    assert packed == {path.relative_to(ROOT / "src").as_posix() for path in files}


def test_a_data_directory_may_have_spaces_and_accents(tmp_path):
    with ServerProcess(tmp_path / "Mes jeux de cœur #1?") as server:
        assert server.http.post("/api/tables", json={}).status_code == 201
    with ServerProcess(tmp_path / "Mes jeux de cœur #1?") as restarted:
        restarted.http.cookies = server.http.cookies
        assert len(restarted.http.get("/api/session").json()["tables"]) == 1
