"""The manual's examples run, and its tables and links hold."""

import doctest
import re
import runpy
import shlex
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from hearts import Deal, Game, View
from hearts.cli import main
from hearts.env import layout
from hearts.server.workers.custom_bots import CustomBot
from tests.server.fake_clock import FakeClock
from tests.server.harness import HttpClient, Server

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read_page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


AUTHOR_PAGES = "".join(map(read_page, ["library.md", "arena.md", "environments.md"]))


def get_code_blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", read_page(name), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if b">>>" in page.read_bytes()], ids=lambda page: page.name
)
def test_the_python_sessions_run(page):
    failure_count, example_count = doctest.testfile(
        str(page), module_relative=False, encoding="utf-8"
    )
    assert failure_count == 0
    assert example_count > 0


def save_example(file_name):
    """Write the code block that follows the words Save this as `file_name`."""
    pattern = rf"this as\s+`{re.escape(file_name)}`.*?```python\n(.*?)```"
    Path(file_name).write_text(re.search(pattern, AUTHOR_PAGES, re.DOTALL)[1], "utf-8")


def get_example_arguments(prefix):
    (command,) = re.findall(rf"(?m)^hearts ({prefix}.*)$", AUTHOR_PAGES)
    return shlex.split(command)


@pytest.mark.parametrize(
    ("file_name", "bot"),
    [("ducky.py", "ducky:Ducky"), ("monte_carlo.py", "monte_carlo:MonteCarlo")],
)
def test_the_example_bots_win_in_the_arena(file_name, bot, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_example(file_name)
    assert main([*get_example_arguments(f"arena {bot}"), "--workers", "1"]) == 0
    assert f"{bot} is better" in capsys.readouterr().out


def test_the_example_policy_goes_from_the_environment_to_the_table(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_example("linear.py")
    subprocess.run([sys.executable, "linear.py"], check=True)
    assert main([*get_example_arguments("arena linear"), "--workers", "1"]) == 0
    assert "linear:create_bot is better" in capsys.readouterr().out
    name, spec = get_example_arguments("serve --bot Linear")[-1].split("=")
    with ExitStack() as stack:
        bot = stack.enter_context(closing(CustomBot(name, spec)))
        server = Server(tmp_path / "data", clock=FakeClock(), extra_bots=[bot])
        stack.callback(server.stop)
        player = HttpClient(server)
        client = player.begin_game(player.create_table(bots=[name]))
        client.play_deal()
    view = Deal(client.table["reveal"]["dealt"]).view(1)
    expected_pass = runpy.run_path("linear.py")["create_bot"]().choose_pass(view)
    assert set(client.table["reveal"]["passed"][1]) == set(expected_pass.to_strings())


def test_a_round_robin_runs_on_dask_with_the_same_result(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_example("cluster.py")
    printed = subprocess.check_output([sys.executable, "cluster.py"], encoding="utf-8")
    main(["arena", "casual", "beginner", "random", "--deals", "100", "--workers", "1"])
    assert printed == capsys.readouterr().out


def test_a_bot_in_javascript_plays(tmp_path, capsys):
    (script := tmp_path / "bot.mjs").write_text(get_code_blocks("protocol.md", "js")[0])
    program = "exec:" + shlex.join(["node", str(script)])
    assert main(["arena", "casual", program, "--deals", "40", "--workers", "1"]) == 0
    assert "casual is better" in capsys.readouterr().out


def test_the_example_records_parse():
    complete, own_hand_only = get_code_blocks("records.md", "text")
    assert Game.from_record(complete).deal.points == (14, 0, 0, 0)
    assert str(View.from_record(own_hand_only).legal_cards()) == "3S 9S QS"


def test_the_card_command_runs_on_the_example_rules(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("friday.toml").write_text(get_code_blocks("rules.md", "toml")[0], encoding="utf-8")
    (command,) = get_code_blocks("rules.md", "sh")
    assert main(shlex.split(command)[1:]) == 0
    assert "Wrote card.pdf" in capsys.readouterr().out


def test_the_observation_table_is_the_layout():
    rows = re.findall(r"\| `(\w+)` \|[^|]+\| (\d+)–(\d+) \|", read_page("environments.md"))
    assert {name: slice(int(first), int(last) + 1) for name, first, last in rows} == layout()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_a_target(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
