"""Review a recorded game: where each player lost points, the better card, and why."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments to `parser`."""
    add = parser.add_argument
    add("record", type=Path, metavar="RECORD", help="a record, or a History export (a zip)")
    player = parser.add_mutually_exclusive_group().add_argument
    player("--seat", type=int, metavar="N", help="review one seat only, counting from 0")
    player("--name", metavar="NAME", help="review only the seat with this name")
    add("--deal", type=int, metavar="N", help="review one deal only, counting from 1")
    add("--show", action="store_true", help="print a typical line for both cards of each mistake")
    add("--json", action="store_true", help="print every decision as JSON")


def run(args: argparse.Namespace) -> None:
    """Print the review. Raises `HeartsError` for invalid input."""
    from hearts.cli._review_report import print_review

    print_review(args)
