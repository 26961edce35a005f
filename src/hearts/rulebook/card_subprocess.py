"""Renders a card in a subprocess.

Typst retains 60 MB after one card and 200 MB after ten, too much for a long-running server.
"""

import json
import subprocess
import sys
from dataclasses import asdict

from hearts.game.rules import Rules
from hearts.rulebook.card_options import CardOptions, InvalidRulesCard

RENDER_TIMEOUT_SECONDS = 60
_EXIT_INVALID_OPTIONS = 3  # stdout then holds the error message instead of the PDF


def render_card_in_subprocess(rules: Rules, options: CardOptions) -> bytes:
    """Return `render_card(rules, options)`, computed in a new Python process.

    Raises `InvalidRulesCard` as `render_card` does, and `subprocess.SubprocessError` if the
    process fails or exceeds `RENDER_TIMEOUT_SECONDS`.
    """
    process = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=json.dumps([rules.get_overrides(), asdict(options)]).encode(),
        stdout=subprocess.PIPE,
        timeout=RENDER_TIMEOUT_SECONDS,
    )
    if process.returncode == _EXIT_INVALID_OPTIONS:
        raise InvalidRulesCard(process.stdout.decode())
    process.check_returncode()
    return process.stdout


def _main() -> None:
    from hearts.rulebook.card import render_card

    overrides, option_values = json.load(sys.stdin)
    try:
        sys.stdout.buffer.write(render_card(Rules(**overrides), CardOptions(**option_values)))
    except InvalidRulesCard as error:
        sys.stdout.buffer.write(str(error).encode())
        sys.exit(_EXIT_INVALID_OPTIONS)


if __name__ == "__main__":
    _main()
