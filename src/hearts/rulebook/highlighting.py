"""Finds the sentences in which a section differs from the standard game's."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from hearts.rulebook.text import Section

_SENTENCE_BOUNDARY = re.compile(r"(?<=\.) ")


class Sentence(NamedTuple):
    """A sentence, and whether the standard game's text lacks it."""

    text: str
    is_highlighted: bool


def highlight_section(section: Section, standard_section: Section) -> dict[str, Any]:
    """Return the fields of `section`, with each paragraph and row text as a list of `Sentence`.

    A sentence is highlighted unless `standard_section` has it in a paragraph or, for a row, in
    the row with the same term.
    """
    standard_rows = dict(standard_section.rows)
    return {
        "key": section.key,
        "heading": section.heading,
        "rows": [
            (term, highlight_sentences(row_text, [standard_rows.get(term, "")]))
            for term, row_text in section.rows
        ],
        "paragraphs": [
            highlight_sentences(paragraph, standard_section.paragraphs)
            for paragraph in section.paragraphs
        ],
    }


def highlight_sentences(paragraph: str, standard_paragraphs: Collection[str]) -> list[Sentence]:
    """Split `paragraph` into sentences, highlighting those absent from `standard_paragraphs`."""
    standard_sentences = _SENTENCE_BOUNDARY.split(" ".join(standard_paragraphs))
    return [
        Sentence(sentence, sentence not in standard_sentences)
        for sentence in _SENTENCE_BOUNDARY.split(paragraph)
    ]
