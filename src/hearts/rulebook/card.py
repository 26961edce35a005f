"""Renders the fold-up rules card as a PDF, from the Typst templates in typst/."""

import json
import re
import unicodedata
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

import segno
import typst
from pypdf import PdfWriter
from pypdf.generic import NameObject

from hearts.game.rules import STANDARD, Rules
from hearts.rulebook import text
from hearts.rulebook.card_options import MAX_TITLE_LENGTH, CardOptions, InvalidRulesCard, get_paper
from hearts.rulebook.description import find_preset, format_rules_query, get_rules_name
from hearts.rulebook.highlighting import Sentence, highlight_section

TEMPLATE_DIRECTORY = Path(__file__).with_name("typst")
MAX_SCORE_ROW_COUNT = 24
HIGHLIGHT_LEGEND = "Shaded: differs from the standard game."
SCOREKEEPER_PATH = "/score"

# The sections on each panel after the cover. The last panel is the folded card's back.
PANEL_SECTION_KEYS = (
    ("deal", "trick", "restrictions"),
    ("scoring", "moon", "ending"),
    ("words", "screen", "source"),
)

_MISSING_GLYPH_PATTERN = re.compile(r'the text `(".+?")` could not be displayed')
_TITLE_OVERFLOW_MESSAGE = "The title does not fit the cover."  # asserted in panels.typ


def render_card(rules: Rules, options: CardOptions) -> bytes:
    """Return the PDF of the fold-up card for `rules`, or of the large-print sheet.

    Raises `InvalidRulesCard` if `options.paper` is unknown or `options.title` cannot be typeset.
    """
    content = build_card_content(rules, options)
    try:
        # PDF/A makes a missing glyph an error, where a plain PDF would print an empty box.
        pdf = typst.compile(
            TEMPLATE_DIRECTORY / ("large_print.typ" if options.is_large_print else "page.typ"),
            font_paths=load_fonts(),
            sys_inputs={"content": json.dumps(content)},
            pdf_standards="a-2b",
        )
    except typst.TypstError as error:
        if match := _MISSING_GLYPH_PATTERN.search(error.message):
            raise _build_title_error(f"the card’s fonts have no {match[1]}") from None
        if _TITLE_OVERFLOW_MESSAGE in error.message:
            reason = "it is too big for the cover, even in the smallest type"
            raise _build_title_error(reason) from None
        raise
    return _disable_print_scaling(pdf)


def build_card_content(rules: Rules, options: CardOptions) -> dict[str, Any]:
    """Return the templates' input. They receive it as JSON, so no text can become markup.

    Raises `InvalidRulesCard` if `options.paper` or `options.title` is invalid.
    """
    standard_sections = _build_sections(STANDARD)
    sections = {
        key: highlight_section(section, standard_sections[key])
        for key, section in _build_sections(rules).items()
    }
    standard_equipment = text.describe_equipment(STANDARD)
    return {
        "paper": get_paper(options.paper)._asdict(),
        "title": _normalize_title(options.title),
        "name": "The standard game" if rules == STANDARD else get_rules_name(rules),
        "equipment": [
            [Sentence(phrase, phrase not in standard_equipment)]
            for phrase in text.describe_equipment(rules)
        ],
        "idea": sections["idea"]["paragraphs"][0],
        "panels": [[sections[key] for key in keys] for keys in PANEL_SECTION_KEYS],
        "highlight_legend": None if rules == STANDARD else HIGHLIGHT_LEGEND,
        "irregularities": sections["irregularities"],
        "score_table": _build_score_table(rules),
        "scorekeeper": _build_scorekeeper_code(rules, options.server_url),
    }


@cache
def load_fonts() -> typst.Fonts:
    """Return only the fonts embedded in Typst, so that every computer renders the same card."""
    return typst.Fonts(include_system_fonts=False)


def _build_sections(rules: Rules) -> dict[str, text.Section]:
    glossary_rows = tuple((entry.term, entry.meaning) for entry in text.build_glossary(rules))
    sections = (
        *text.build_sections(rules),
        text.build_irregularities_section(rules),
        text.Section("words", "The words", rows=glossary_rows),
        text.Section("source", "", (text.SOURCE,)),
    )
    return {section.key: section for section in sections}


def _build_scorekeeper_code(rules: Rules, server_url: str | None) -> dict[str, str] | None:
    if server_url is None:
        return None
    # A shorter URL gives larger modules, which scan more easily.
    preset = find_preset(rules)
    query = f"preset={preset}" if preset else format_rules_query(rules)
    url = f"{server_url}{SCOREKEEPER_PATH}?{query}"
    svg = BytesIO()
    segno.make_qr(url).save(svg, kind="svg", border=0)
    return {"url": url, "svg": svg.getvalue().decode()}


def _disable_print_scaling(pdf: bytes) -> bytes:
    writer = PdfWriter(clone_from=BytesIO(pdf), keep_initial_header=True)
    preferences = writer.viewer_preferences or writer.create_viewer_preferences()
    preferences[NameObject("/PrintScaling")] = NameObject("/None")
    output = BytesIO()
    writer.write(output)
    return output.getvalue()


def _build_score_table(rules: Rules) -> dict[str, Any]:
    note = "Names at the top, running totals below."
    if rules.deals and rules.deals <= MAX_SCORE_ROW_COUNT and rules.ties == "share":
        row_count = rules.deals
    else:
        # Whole pass cycles only, so that a longer game can continue on a second copy.
        row_count = MAX_SCORE_ROW_COUNT - MAX_SCORE_ROW_COUNT % len(rules.passing)
        note += f" After deal {row_count}, carry on from the top of a new sheet."
    return {
        "column_count": 2 if rules.partners else rules.players,
        "directions": [rules.get_direction(deal_index) for deal_index in range(row_count)],
        "note": note,
    }


def _normalize_title(title: str) -> str:
    title = unicodedata.normalize("NFC", " ".join(title.split()))
    if len(title) > MAX_TITLE_LENGTH:
        raise InvalidRulesCard(
            f"The title has {len(title):,} characters, "
            f"and the cover has room for {MAX_TITLE_LENGTH}."
        )
    # Phone keyboards append a variation selector to a suit symbol.
    title = title.replace("\ufe0f", "").replace("\ufe0e", "")
    for character in title:
        if not character.isprintable():
            raise _build_title_error(f"U+{ord(character):04X} is not a printing character")
    return title


def _build_title_error(reason: str) -> InvalidRulesCard:
    return InvalidRulesCard(f"The title cannot be typeset: {reason}.")
