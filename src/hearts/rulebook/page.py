"""Renders the rules page as HTML."""

from functools import cache
from typing import TYPE_CHECKING

from hearts.game.rules import Rules
from hearts.game.rules_file import format_settings
from hearts.rulebook import text
from hearts.rulebook.card_options import MAX_TITLE_LENGTH, PAPERS, CardOptions
from hearts.rulebook.description import describe_rules
from hearts.rulebook.options import PRESET_LABELS

if TYPE_CHECKING:
    from jinja2 import Template


def render_rules_page(
    rules: Rules, card_options: CardOptions, *, rules_error: str = "", card_error: str = ""
) -> str:
    """Return the HTML page that explains `rules`.

    `card_options` prefills the card's form. `rules_error` says why the requested rules were
    replaced by the standard ones, and `card_error` why the card was not rendered.
    """
    return _load_template().render(
        describe_rules(rules),
        equipment=text.describe_equipment(rules),
        source=text.SOURCE,
        source_url=text.SOURCE_URL,
        preset_labels=PRESET_LABELS,
        settings=format_settings(rules),
        papers=PAPERS,
        card_options=card_options,
        max_title_length=MAX_TITLE_LENGTH,
        rules_error=rules_error,
        card_error=card_error,
    )


@cache
def _load_template() -> Template:
    # Imported on first use, to keep Jinja out of the server's start-up time.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("hearts.rulebook", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    return environment.get_template("page.html.jinja")
