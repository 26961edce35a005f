"""Names and summarizes a `Rules`, and lists its differences from the standard game."""

import re
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from hearts.formatting import pluralize
from hearts.game.errors import InvalidRules
from hearts.game.rules import PRESETS, Rules
from hearts.game.rules_file import format_settings
from hearts.rulebook import text
from hearts.rulebook.options import OPTIONS, PRESET_LABELS, Label, RuleOption


def describe_rules(rules: Rules) -> dict[str, Any]:
    """Return the values and all the text of `rules`, as JSON-compatible values."""
    return {
        "name": get_rules_name(rules),
        "preset": find_preset(rules),
        "values": rules.to_dict(),
        "overrides": rules.get_overrides(),
        "query": format_rules_query(rules),
        "summary": summarize_rules(rules),
        "in_force": list_differences(rules),
        "sections": [asdict(section) for section in text.build_sections(rules)],
        "glossary": [asdict(entry) for entry in text.build_glossary(rules)],
    }


def format_rules_query(rules: Rules) -> str:
    """Return the URL query string that selects `rules`; it is empty for the standard game."""
    return urlencode(format_settings(rules), safe=",")


def find_preset(rules: Rules) -> str | None:
    """Return the name of the preset that equals `rules`, or None."""
    return next((name for name in PRESETS if Rules.preset(name) == rules), None)


def get_rules_name(rules: Rules) -> str:
    """Return the label of the preset that equals `rules`, or "House rules"."""
    preset = find_preset(rules)
    return PRESET_LABELS[preset].label if preset else "House rules"


def summarize_rules(rules: Rules) -> str:
    """Return the player count and game length of `rules`, as in "4 players, to 100 points"."""
    players = text.describe_equipment(rules).players
    if rules.deals:
        return f"{players}, {pluralize(rules.deals, 'deal')}"
    return f"{players}, to {pluralize(rules.target, 'point')}"


def list_differences(rules: Rules) -> list[str]:
    """Return a phrase for each option in which `rules` differs from the standard game."""
    overrides = rules.get_overrides()
    return [
        _format_difference(option, overrides[name])
        for name, option in OPTIONS.items()
        if name in overrides
    ]


def format_rules_error(error: InvalidRules) -> str:
    """Return the message of `error` with form labels in place of field names such as pass_size."""
    message = str(error)
    # A message about an unknown name must keep the valid names that it lists.
    if not message.startswith("There is no"):
        message = re.sub(r"\w+_\w+", _get_option_label, message)
    return message[0].upper() + message[1:]


def _get_option_label(match: re.Match[str]) -> str:
    name = match[0]
    return OPTIONS[name].label.lower() if name in OPTIONS else name


def _format_difference(option: RuleOption, value: Any) -> str:
    if option.name == "passing":
        return f"Passing: {', '.join(value)}"
    value_label, value_help = option.value_labels.get(value, Label("", ""))
    return option.difference_template.format(
        label=option.label,
        value=value,
        value_label=value_label[:1].lower() + value_label[1:],
        value_help=value_help.removesuffix("."),
    )
