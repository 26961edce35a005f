from dataclasses import fields
from pathlib import Path

import pytest

from hearts import InvalidRules, Rules
from hearts.game.rules import PRESETS
from hearts.game.rules_file import MAX_FILE_LENGTH, format_settings, load_rules, parse_settings
from tests.rulebook.house_rules import LONGEST_TEXT_RULES, SINGLE_OVERRIDE_RULES

CANONICAL_TEXT = """version = 1
preset = "black_maria"
target = 50
jack_of_diamonds = -10
sun = true
passing = ["left", "hold"]
"""
EXPECTED_RULES = Rules.preset(
    "black_maria", target=50, jack_of_diamonds=-10, sun=True, passing=("left", "hold")
)


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "our rules.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_rules(str(path))

    return load


@pytest.mark.parametrize(
    "text",
    [
        CANONICAL_TEXT,
        CANONICAL_TEXT.removeprefix("version = 1\n"),
        "\ufeff" + CANONICAL_TEXT.replace("\n", "\r\n"),
        CANONICAL_TEXT.replace("\n", "\r"),
        CANONICAL_TEXT.upper(),
        CANONICAL_TEXT.title().replace("_", " "),
        CANONICAL_TEXT.replace("_", "-"),
        "# Friday’s rules\n\n" + CANONICAL_TEXT.replace("\n", "  # agreed\n\n\t"),
        CANONICAL_TEXT.replace('"black_maria"', "Black Maria  # for three"),
        CANONICAL_TEXT.replace('"black_maria"', "“black maria”").replace("-10", "−10"),
        CANONICAL_TEXT.replace('["left", "hold"]', "left, hold").replace("true", "yes"),
        CANONICAL_TEXT.replace('["left", "hold"]', '[\n  "left",\n  "hold",\n]'),
        CANONICAL_TEXT.replace("50", '"50"').replace(" ", "\xa0"),
        CANONICAL_TEXT + "deals = none",
    ],
)
def test_a_file_means_the_same_however_it_was_typed_or_saved(load, text):
    assert load(text) == EXPECTED_RULES


def test_an_empty_file_is_the_standard_game(load):
    assert load("") == Rules()


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_loads_by_name_in_any_spelling(name):
    assert load_rules(name) == load_rules(name.upper().replace("_", " ")) == Rules.preset(name)


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("taget = 50", "no option 'taget'. Did you mean target?"),
        ('preset = "omnibuss"', "Did you mean omnibus?"),
        ('moon = "minus"', "moon cannot be 'minus'. Choose one of add, subtract, auto"),
        ("target = 50.5", "a whole number from 1 to 1000"),
        ("passing = 3", "passing must list"),
        ("players = 3\npassing = across", "across needs 4 or 6 players"),
        ("players = 5\npartners = true", "partners needs 4 players"),
        ("Friday rules\ntarget = 50", "Line 1, 'Friday rules'.*start any other line with #"),
        ("target = 50\nTarget = 60", "Line 2, 'Target = 60'.*each option once"),
        ('sun = true\n" Sun" = false', "sun is given twice"),
        ("[rules]\ntarget = 50", r"Remove the heading \[rules\]"),
        ("version = 2\nnew_option = 1", "version 1, not 2"),
        ("passing = " + "[" * 5000, "too deeply nested"),
        ("target = " + "9" * 5000, "too long"),
        ("target = 0x" + "f" * 5000, "too long"),
        ("target = 50".encode("utf-16"), "Save it again as UTF-8"),
        ("#" * (MAX_FILE_LENGTH + 1), "up to 16,000 characters"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_an_error_is_named_in_one_line_with_its_file(load, text, expected_message):
    with pytest.raises(InvalidRules, match=f"our rules.toml: .*{expected_message}") as error_info:
        load(text)
    assert "\n" not in str(error_info.value)


def test_a_misspelt_preset_is_not_reported_as_a_missing_file():
    with pytest.raises(InvalidRules, match="Did you mean omnibus"):
        load_rules("omnibuss")
    with pytest.raises(InvalidRules, match=r"missing\.toml: No such file"):
        load_rules("missing.toml")


def test_settings_read_back_as_the_same_rules():
    for rules in (LONGEST_TEXT_RULES, *SINGLE_OVERRIDE_RULES, *map(Rules.preset, PRESETS)):
        assert parse_settings(format_settings(rules).items()) == rules


def test_the_manual_lists_every_option_and_its_example_file_loads(load):
    manual = (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8")
    for name in (*PRESETS, *(field.name for field in fields(Rules))):
        assert f"| `{name}` |" in manual
    example = manual.partition("```toml")[2].partition("```")[0]
    assert load(example) == Rules.preset(
        "omnibus", target=75, passing=("left", "right", "hold"), sun=True
    )


def test_a_list_of_directions_needs_no_quotes(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("passing = [left, Right]\nmoon = none")
    assert load_rules(path) == Rules(passing=("left", "right"), moon="none")
