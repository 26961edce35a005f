"""Start the table without opening a browser."""

import argparse
import os.path
from pathlib import Path

MAX_PORT = 65_535
MAX_BOT_NAME_LENGTH = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        type=_parse_host,
        default="127.0.0.1",
        help="the address to listen on; 0.0.0.0 lets in your network (default: this computer only)",
    )
    parser.add_argument("--port", type=_parse_port, help="default: 7626, or the next that is free")
    add_data_argument(parser)
    parser.add_argument(
        "--public-url", metavar="URL", help="the address that people use, behind a proxy"
    )
    parser.add_argument(
        "--bot",
        type=_parse_bot,
        action="append",
        default=[],
        metavar="NAME=SPEC",
        help="offer a bot as the level NAME; SPEC is as for hearts arena, such as my_bot:MyBot",
    )


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    """Add --data, which `get_data_directory` reads."""
    parser.add_argument(
        "--data",
        type=parse_path,
        metavar="DIR",
        help="where games are kept (default: your data directory)",
    )


def get_data_directory(args: argparse.Namespace) -> Path:
    """Return the directory that --data names, or the user's own."""
    import platformdirs

    directory: Path = args.data or platformdirs.user_data_path("hearts", appauthor=False)
    return directory


def run(args: argparse.Namespace, *, opens_browser: bool = False) -> None:
    from hearts.server.main import run_server

    directory = get_data_directory(args)
    run_server(
        args.host, args.port, directory, args.public_url, args.bot, opens_browser=opens_browser
    )


def parse_path(text: str) -> Path:
    """Return the path that the argument `text` names, with ~ expanded."""
    if not text.strip():
        raise argparse.ArgumentTypeError("give a path")
    # Path.expanduser raises on a name such as "~games".
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _parse_host(text: str) -> str:
    host = text.strip().removeprefix("[").removesuffix("]")
    if not host or host.count(":") == 1:
        raise argparse.ArgumentTypeError(f"give an address alone, such as 0.0.0.0, not {text!r}")
    return host


def _parse_port(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) <= MAX_PORT):
        raise argparse.ArgumentTypeError(f"give a number up to {MAX_PORT}, not {text!r}")
    return int(text)


def _parse_bot(text: str) -> tuple[str, str]:
    name, _, spec = (part.strip() for part in text.partition("="))
    if not (name and spec) or ":" in name:
        raise argparse.ArgumentTypeError(f"give NAME=SPEC, such as mine=my_bot:MyBot, not {text!r}")
    if len(name) > MAX_BOT_NAME_LENGTH or not name.isprintable():
        raise argparse.ArgumentTypeError(
            f"give a NAME of at most {MAX_BOT_NAME_LENGTH} printable characters, not {name!r}"
        )
    return name, spec
