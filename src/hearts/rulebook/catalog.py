"""The presets and options in the shape that a form for choosing rules needs."""

from typing import Any

from hearts.game.rules import CHOICES, MAX_PASS_CYCLE_LENGTH, PRESETS, Rules
from hearts.rulebook.options import OPTION_GROUPS, PRESET_LABELS, RuleOption


def build_catalog() -> dict[str, Any]:
    """Return every preset and every group of options, with labels, as JSON-compatible values."""
    return {
        "presets": [
            {"name": name, **PRESET_LABELS[name]._asdict(), "values": Rules.preset(name).to_dict()}
            for name in PRESETS
        ],
        "groups": [
            {"label": label, "options": [_build_control(option) for option in options]}
            for label, options in OPTION_GROUPS.items()
        ],
    }


def _build_control(option: RuleOption) -> dict[str, Any]:
    control: dict[str, Any] = {
        "name": option.name,
        "label": option.label,
        "help": option.help,
        "kind": "choice",
        "values": [
            {"value": value, **label._asdict()} for value, label in option.value_labels.items()
        ],
        "unset": option.unset_label,
    }
    if option.name == "passing":
        control.update(kind="cycle", min=1, max=MAX_PASS_CYCLE_LENGTH)
    elif not option.value_labels:
        control.update(kind="number", min=CHOICES[option.name][0], max=CHOICES[option.name][-1])
    return control
