"""The `hearts` command.

Each public module of this package is a command, with a docstring (its help),
`add_arguments(parser)` and `run(args)`. It imports its heavy dependencies inside `run`, so that
`--help` is fast.
"""

import argparse
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from hearts.game.errors import HeartsError

DEFAULT_COMMAND = "play"
INTERRUPTED_STATUS = 130


class Parser(argparse.ArgumentParser):
    """Reports a usage error in one line."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


class VersionAction(argparse.Action):
    """As argparse's own, but the version is looked up only when asked for."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from importlib.metadata import version

        print(f"hearts {version('hearts-table')}")
        parser.exit()


def list_commands() -> list[str]:
    """Return the name of each command, the default first."""
    names = (module.name for module in pkgutil.iter_modules(__path__))
    return sorted(
        (name for name in names if name[0] != "_"), key=lambda name: name != DEFAULT_COMMAND
    )


def build_parser() -> Parser:
    """Return the parser of the whole command line."""
    parser = Parser(
        prog="hearts",
        description="Play and learn Hearts. With no command, opens a table in your browser.",
        suggest_on_error=True,
    )
    parser.add_argument(
        "--version", action=VersionAction, nargs=0, help="show the version and exit"
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in list_commands():
        module = import_module(f"{__name__}.{name}")
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, suggest_on_error=True
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`, or in `sys.argv`, and return its exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    if not arguments or (
        arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")
    ):
        arguments.insert(0, DEFAULT_COMMAND)
    args = build_parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Suit symbols and names must not stop a terminal that cannot show them.
        sys.stdout.reconfigure(errors="replace")
    try:
        return args.run(args) or 0
    except (HeartsError, OSError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}."
        print(f"hearts: {message}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED_STATUS
