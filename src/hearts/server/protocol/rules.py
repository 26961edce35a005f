"""HTTP bodies of the rules routes, each of which reads its rules from the query string.

GET /rules?preset=omnibus&target=50   the rules page
GET /rules/card.pdf?...               the card; also takes paper, title and layout
GET /api/rules?...                    -> RulesDescription
GET /api/rules/options                -> RulesCatalogue
"""

from typing import Literal

from msgspec import Struct

from hearts.server.protocol.base import RuleOverrides, RuleValues


class RulesSection(Struct):
    """One topic of the rules. `rows`, each a term and its text, precede `paragraphs`."""

    key: str
    heading: str
    paragraphs: list[str]
    rows: list[tuple[str, str]]


class RulesGlossaryEntry(Struct):
    """A term of the game and its meaning."""

    key: str
    term: str
    meaning: str


class RulesDescription(Struct, kw_only=True):
    """A set of rules as values and as sentences."""

    name: str
    preset: str | None  # null if no preset equals these rules
    values: RuleValues
    overrides: RuleOverrides
    query: str  # the query string that selects these rules
    summary: str
    in_force: list[str]  # a phrase for each difference from the standard game
    sections: list[RulesSection]
    glossary: list[RulesGlossaryEntry]


class RuleOptionValue(Struct):
    """One value that an option may take."""

    value: bool | int | str | None
    label: str
    help: str


class RuleOptionControl(Struct):
    """The form control for one field of `Rules`."""

    name: str
    label: str
    help: str
    kind: Literal["choice", "number", "cycle"]
    values: list[RuleOptionValue]
    unset: str | None  # the label for leaving the option out, if that is allowed
    min: int | None = None  # of a number, or of a cycle's length
    max: int | None = None


class RuleOptionGroup(Struct):
    """Controls under one heading."""

    label: str
    options: list[RuleOptionControl]


class RulesPreset(Struct):
    """A named set of rules."""

    name: str
    label: str
    help: str
    values: RuleValues


class RulesCatalogue(Struct):
    """Everything that a form for choosing rules needs."""

    presets: list[RulesPreset]
    groups: list[RuleOptionGroup]
