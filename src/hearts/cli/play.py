"""Start the table and open it in your browser. This is the default."""

import argparse

from hearts.cli import serve

add_arguments = serve.add_arguments


def run(args: argparse.Namespace) -> None:
    serve.run(args, opens_browser=True)
