"""The options of a rules card other than its rules. Importing this module does not load Typst."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from hearts.game.errors import HeartsError


class Paper(NamedTuple):
    """A paper size in landscape orientation."""

    label: str
    width_mm: float
    height_mm: float


PAPERS = {"a4": Paper("A4", 297.0, 210.0), "letter": Paper("US Letter", 279.4, 215.9)}
MAX_TITLE_LENGTH = 48

# Windows locale names contain the country's full name.
_LETTER_COUNTRY_PATTERN = re.compile(
    r"[-_](US|CA|MX|BZ|CL|CO|CR|GT|NI|PA|PH|PR|SV|VE|United States|Canada|Mexico)\b", re.IGNORECASE
)


class InvalidRulesCard(HeartsError):
    """A `CardOptions` value that cannot be rendered."""


@dataclass(frozen=True, kw_only=True)
class CardOptions:
    """The options as the user gave them. `render_card` validates them."""

    paper: str = "a4"  # a key of PAPERS, in any letter case
    title: str = ""  # for the cover; if empty, the name of the rules
    is_large_print: bool = False  # one portrait sheet in 18 pt instead of the fold-up card
    server_url: str | None = None  # the origin for the QR code to the scorekeeper; None omits it


def get_default_paper(locale: str) -> str:
    """Return the key in `PAPERS` for the country of `locale`, such as "en-US" or "fr_FR"."""
    return "letter" if _LETTER_COUNTRY_PATTERN.search(locale) else "a4"


def get_paper(name: str) -> Paper:
    """Return the paper called `name`, in any letter case, or raise `InvalidRulesCard`."""
    key = name.strip().lower()
    if key not in PAPERS:
        raise InvalidRulesCard(f"There is no paper {name!r:.40}. Choose {' or '.join(PAPERS)}.")
    return PAPERS[key]
