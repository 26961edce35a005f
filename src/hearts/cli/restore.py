"""Put a backup in place of the database. Stop the server first."""

import argparse

from hearts.cli.serve import add_data_argument, get_data_directory, parse_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=parse_path, metavar="FILE", help="a copy from hearts backup")
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    from hearts.server.storage.backup import restore_database

    directory = get_data_directory(args)
    replaced_path = restore_database(args.file, directory)
    print(f"Restored {args.file} to {directory}.")
    if replaced_path:
        print(f"The database that it replaces is now {replaced_path}. Delete it once all is well.")
