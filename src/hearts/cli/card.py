"""Write a fold-up rules card to print, as a PDF."""

import argparse
import locale
import os
import re
import sys
from pathlib import Path

from hearts.game.errors import HeartsError
from hearts.game.rules import PRESETS
from hearts.rulebook.card_options import PAPERS, CardOptions, get_default_paper

STDOUT_ARGUMENT = "-"
_ORIGIN_PATTERN = re.compile(r"https?://[\w.:\[\]-]{1,200}", re.IGNORECASE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options of `hearts card` to `parser`."""
    parser.add_argument(
        "-o",
        "--output",
        default="hearts-rules-card.pdf",
        metavar="FILE",
        help="where to write it, or - for standard output (default: %(default)s)",
    )
    parser.add_argument(
        "--paper", type=str.lower, choices=PAPERS, help="default: the usual size in your locale"
    )
    parser.add_argument(
        "--rules",
        default="standard",
        metavar="PRESET_OR_FILE",
        help=f"{', '.join(PRESETS)}, or a TOML rules file (default: %(default)s)",
    )
    parser.add_argument("--title", default="", help='for the cover, such as "Friday night rules"')
    parser.add_argument(
        "--large-print", action="store_true", help="the same rules in 18 pt, on one unfolded sheet"
    )
    parser.add_argument(
        "--server",
        type=_parse_server_url,
        metavar="URL",
        help="add a QR code to the scorekeeper of the Hearts server at this address",
    )


def run(args: argparse.Namespace) -> None:
    """Write the card that `args` describes. Raises `HeartsError` for invalid rules or options."""
    from hearts.game.rules_file import load_rules
    from hearts.rulebook.card import render_card

    is_stdout = args.output == STDOUT_ARGUMENT
    if is_stdout and sys.stdout.isatty():
        raise HeartsError("-o - writes a PDF to standard output. Redirect it to a file or a pipe.")
    options = CardOptions(
        paper=args.paper or get_default_paper(_get_paper_locale()),
        title=args.title,
        is_large_print=args.large_print,
        server_url=args.server,
    )
    pdf = render_card(load_rules(args.rules), options)
    if is_stdout:
        sys.stdout.buffer.write(pdf)
        return
    Path(args.output).write_bytes(pdf)
    layout = "on both sides" if args.large_print else "landscape"
    paper_label = PAPERS[options.paper].label
    print(f"Wrote {args.output}. Print it on {paper_label}, {layout}, at actual size.")


def _parse_server_url(text: str) -> str:
    origin = text.strip().removesuffix("/")
    if not _ORIGIN_PATTERN.fullmatch(origin):
        raise argparse.ArgumentTypeError(
            f"expected an address such as https://hearts.example.org, got {text!r:.60}"
        )
    return origin


def _get_paper_locale() -> str:
    # The locale module has no LC_PAPER, so this applies POSIX's precedence to the variables.
    # Windows sets none of them.
    values = (os.environ.get(name) for name in ("LC_ALL", "LC_PAPER", "LANG"))
    return next(filter(None, values), locale.setlocale(locale.LC_CTYPE))
