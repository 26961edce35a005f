"""Rules as people write them: a preset name, a TOML file, or names and values in plain text."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from hearts.game.errors import InvalidRules
from hearts.game.rules import NULLABLE_OPTIONS, PRESETS, STANDARD, Rules

VERSION = 1
MAX_FILE_LENGTH = 16_000  # characters; every option with a comment on each takes under 2,000

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# What a word processor, or a copy from a web page, puts in place of TOML's punctuation.
_PLAIN_PUNCTUATION = str.maketrans("“”‘’−–", "\"\"''--")
_SPACED_KEY_PATTERN = re.compile(r"^[ \t]*+([a-z][\w \t-]*+)=", re.MULTILINE)
_UNQUOTED_VALUE_PATTERN = re.compile(r"^(\w++=)[ \t]*+([a-z][\w \t,-]*+)(?=#|$)", re.MULTILINE)
_UNQUOTED_LIST_PATTERN = re.compile(r"^(\w++=)[ \t]*+\[([a-z][a-z\s,]*+)\]", re.MULTILINE)
# A known option, whose words may be apart, or any other single word, before an equals sign.
_OPTION_PATTERNS = [name.replace("_", "[ _-]") for name in STANDARD.to_dict()]
_KEY_PATTERN = re.compile(rf"\b({'|'.join(_OPTION_PATTERNS)}|\w++)\s*+=", re.IGNORECASE)


def load_rules(preset_or_path: str | PathLike[str]) -> Rules:
    """Return the preset named `preset_or_path`, or the rules in that TOML file.

    Raises `InvalidRules`, with the path and the cause.
    """
    path = Path(preset_or_path)
    if isinstance(preset_or_path, str):
        name = _normalize_name(preset_or_path)
        if name in PRESETS or not name or not (path.suffix or path.parent.name or path.exists()):
            return Rules.preset(name)
    try:
        return _parse_toml(_read_text(path))
    except InvalidRules as error:
        raise InvalidRules(f"{path}: {error}") from None
    except RecursionError, ValueError:  # Python's own limits on nesting and on digits
        raise InvalidRules(f"{path}: A value is far too long or too deeply nested.") from None


def parse_settings(settings: Iterable[tuple[str, Any]]) -> Rules:
    """Return the rules for pairs such as ("preset", "Omnibus"), ("target", "50") and ("sun", True).

    Raises `InvalidRules` for an unknown, repeated or invalid setting.
    """
    options: dict[str, Any] = {}
    for key, value in settings:
        name = _normalize_name(key)
        if name in options:
            raise InvalidRules(f"{name:.40} is given twice. Keep one.")
        options[name] = _parse_value(name, value)
    return Rules.preset(options.pop("preset", "standard"), **options)


def format_settings(rules: Rules) -> dict[str, str]:
    """Return the overrides of `rules` as text that `parse_settings` reads back."""
    return {
        name: ",".join(value) if isinstance(value, tuple) else str(value).lower()
        for name, value in rules.get_overrides().items()
    }


def format_rules_line(rules: Rules) -> str:
    """Return `rules` as the value of a record's Rules line, such as "target=50 sun=true"."""
    settings = format_settings(rules)
    return " ".join(f"{name}={value}" for name, value in settings.items()) or "standard"


def parse_rules_line(text: str) -> Rules:
    """Return the rules in `text`: a preset name, `option=value` settings, or both.

    Raises `InvalidRules` for an unknown, repeated or invalid setting.
    """
    parts = _KEY_PATTERN.split(text.translate(_PLAIN_PUNCTUATION))
    preset, *words = (part.strip(" \t,;\"'") for part in parts)
    settings = [("preset", preset)] if preset else []
    return parse_settings([*settings, *zip(words[::2], words[1::2], strict=True)])


def _read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_LENGTH + 1)
    except OSError as error:
        raise InvalidRules(f"{error.strerror}.") from None
    except UnicodeDecodeError:
        raise InvalidRules("This is not UTF-8 text. Save it again as UTF-8.") from None
    if len(text) > MAX_FILE_LENGTH:
        raise InvalidRules(f"A rules file may hold up to {MAX_FILE_LENGTH:,} characters.")
    return text


def _parse_toml(text: str) -> Rules:
    toml = unicodedata.normalize("NFKC", text).lower().translate(_PLAIN_PUNCTUATION)
    toml = _SPACED_KEY_PATTERN.sub(lambda line: f"{_normalize_name(line[1])}=", toml)
    toml = _UNQUOTED_VALUE_PATTERN.sub(r'\1"\2"', toml)
    toml = _UNQUOTED_LIST_PATTERN.sub(r'\1"""\2"""', toml)
    try:
        settings = tomllib.loads(toml)
    except tomllib.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip()
        raise InvalidRules(
            f"Line {error.lineno}, {line!r:.60}: {error.msg}. "
            "Give each option once, as in target = 50, and start any other line with #."
        ) from None
    version = _parse_value("version", settings.pop("version", VERSION))
    if version != VERSION:
        raise InvalidRules(
            f"This release reads rules files of version {VERSION}, not {version!r:.20}."
        )
    for name, value in settings.items():
        if isinstance(value, dict):
            raise InvalidRules(f"A rules file has no sections. Remove the heading [{name:.40}].")
    return parse_settings(settings.items())


def _normalize_name(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").split())


def _parse_value(name: str, value: Any) -> Any:
    if name == "passing":
        words = re.findall(r"[^\s,\[\]\"']+", value) if isinstance(value, str) else value
        return (
            [_normalize_name(str(word)) for word in words]
            if isinstance(words, list | tuple)
            else words
        )
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"\s*[+-]?\d{1,9}\s*", value):
        return int(value)
    word = _normalize_name(value)
    return None if name in NULLABLE_OPTIONS and word in ("", "none") else _BOOLEANS.get(word, word)
