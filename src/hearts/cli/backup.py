"""Copy the database to a file, also while the server runs."""

import argparse

from hearts.cli.serve import add_data_argument, get_data_directory, parse_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=parse_path, metavar="FILE", help="the copy to write")
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    from hearts.server.storage.backup import back_up_database

    back_up_database(get_data_directory(args), args.file)
    print(f"Saved {args.file}. It holds the hands of deals in play, so keep it private.")
