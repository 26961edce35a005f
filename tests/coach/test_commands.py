import json
import re
import zipfile
from pathlib import Path

import pytest

from hearts import Game
from hearts.cli import main
from tests.coach import scenarios

OWN_HAND_RECORD = f"""Hearts record 1
Deal: hold
Hand 0: {scenarios.HANDS[0]}
Trick 1: 2C AC KC QC
Trick 2: 4S 8S QS
"""


def create_record(last_card=None, names=scenarios.NAMES):
    deal = scenarios.create_queen_in_trick()
    if last_card:
        deal.play(last_card)
    return Game.from_deal(deal, names).to_record()


@pytest.fixture
def run_command(tmp_path, capsys):
    """Return a function that runs a command on a record or a dict of them, and gives its output."""

    def run(command, contents, *options, expected_status=0):
        path = tmp_path / ("history.zip" if isinstance(contents, dict | bytes) else "game.txt")
        if isinstance(contents, dict):
            with zipfile.ZipFile(path, "w") as archive:
                for name, text in contents.items():
                    archive.writestr(name, text)
        elif isinstance(contents, bytes):
            path.write_bytes(contents)
        else:
            path.write_text(contents, "utf-8-sig", newline="\r\n")
        assert main([command, str(path), *options]) == expected_status
        captured = capsys.readouterr()
        return captured.err if expected_status else captured.out

    return run


def test_review_prints_each_mistake_with_its_reason_and_theme(run_command):
    output = run_command("review", create_record("AS"), "--name", "ann", "--show")
    assert "Ann: unfinished, par " in output
    assert "Trick 2: AS cost " in output
    assert "With the A♠ you " in output
    assert "In one possible deal, after A♠:" in output
    assert "Led by Finch: 4♠ 8♠ Q♠ A♠, to Ann (13 points)" in output
    assert "By theme: Ducking the Queen " in output


def test_review_json_keeps_its_keys_and_adds_the_findings(run_command):
    document = json.loads(run_command("review", create_record("AS").lower(), "--seat=0", "--json"))
    assert list(document) == ["version", "names", "points_lost", "deals"]
    (seat,) = document["deals"][0]["seats"]
    assert list(seat) == ["seat", "score", "par", "points_lost", "decisions"]
    (decision,) = seat["decisions"]
    assert list(decision)[:6] == ["step", "cards", "expected", "best", "lost", "reason"]
    assert (decision["step"], decision["cards"], decision["theme"]) == (7, "AS", "ducking_queen")
    assert decision["explanation"]["findings"][0]["better"] == 0
    assert document["points_lost"] == [decision["lost"], None, None, None]


def test_review_of_one_known_hand_equals_that_of_the_full_record(run_command):
    partial_record = OWN_HAND_RECORD.replace("8S QS", "8S QS AS")
    partial, full = (
        json.loads(run_command("review", *arguments, "--json"))["deals"][0]["seats"]
        for arguments in ([partial_record], [create_record("AS", None), "--seat=0"])
    )
    assert partial == [full[0] | {"par": None}]


def test_review_reads_every_record_of_an_export(run_command):
    export = {
        "summary.json": "{}",
        "b.txt": create_record("AS"),
        "a.txt": create_record(None, ["Lark", "Ann", "Wren", "Finch"]),
        "c.txt": create_record(None, None),
        "__MACOSX/._a.txt": "\0",
    }
    games = json.loads(run_command("review", export, "--name=Ann", "--json"))["games"]
    assert [game["file"] for game in games] == ["a.txt", "b.txt"]
    assert [game["deals"][0]["seats"][0]["seat"] for game in games] == [1, 0]
    assert "== b.txt" in run_command("review", export, "--name=Ann")


def test_hint_advises_the_seat_on_turn_whether_or_not_other_hands_are_known(run_command):
    document = json.loads(run_command("hint", OWN_HAND_RECORD, "--json"))
    assert document["seat"] == 0
    assert document["cards"] in ("2S", "9S")
    assert document["choices"][-1]["cards"] == "AS"
    output = run_command("hint", create_record(), "--show")
    assert output.startswith(f"Ann: play {document['cards']}.\n")
    assert "Where the A♥ may be: " in output


FULL_HANDS = "".join(f"Hand {seat}: {hand}\n" for seat, hand in enumerate(scenarios.HANDS))


@pytest.mark.parametrize(
    ("command", "contents", "options", "expected_message"),
    [
        ("hint", create_record(), ["--seat=2"], "for Ann to play, not Wren"),
        ("hint", f"Hearts record 1\nDeal: left\n{FULL_HANDS}", [], "Choose one with --seat"),
        ("hint", "Hearts record 1\n", [], "has no deal"),
        ("hint", OWN_HAND_RECORD.replace("8S QS", "8S 9S"), [], "Line 5"),
        ("review", OWN_HAND_RECORD, ["--seat=1"], "no Hand 1"),
        ("review", create_record(), ["--seat=-1"], "no seat -1"),
        ("review", create_record(), ["--deal=2"], "has no deal 2"),
        ("review", create_record(), ["--name=Bo"], "named 'Bo'"),
        ("review", {"a.txt": "Hearts record 1\nDeal: sideways"}, [], "a.txt: Line 2"),
        ("review", {"summary.json": "{}"}, [], "has no deal"),
        ("review", b"PK\3\4 truncated", [], "cannot be read as a zip"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_invalid_input_gets_its_cause(run_command, command, contents, options, expected_message):
    assert expected_message in run_command(command, contents, *options, expected_status=1)


def test_the_documented_commands_run_on_the_documented_record(tmp_path, monkeypatch, capsys):
    def read_block(page, language):
        text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
        return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]

    monkeypatch.chdir(tmp_path)
    Path("game.txt").write_text(read_block("records.md", "text"), encoding="utf-8")
    for command in read_block("coach.md", "sh").splitlines():
        assert main(command.split()[1:]) == 0
    output = capsys.readouterr().out
    assert "North: unfinished" in output
    assert ": play " in output
