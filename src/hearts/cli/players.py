"""List the server's players, or print a sign-in link for one."""

import argparse
from datetime import datetime

from hearts.cli.serve import add_data_argument, get_data_directory


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "player", nargs="?", metavar="PLAYER", help="a name or an id from the list, to sign in"
    )
    add_data_argument(parser)


def run(args: argparse.Namespace) -> None:
    from hearts.server import codes
    from hearts.server.players import operator

    directory = get_data_directory(args)
    players = operator.list_players(directory)
    if args.player is not None:
        player = operator.find_player(players, args.player)
        code = operator.create_sign_in_code(directory, player)
        name = player.name or "this player"
        print(f"This signs one device in as {name}, within {operator.OPERATOR_CODE_HOURS} hours:")
        if url := operator.read_server_url(directory):
            print(url + codes.format_sign_in_path(code))
        print(f"The code to type on the sign-in page is {codes.format_code(code)}")
        return
    if not players:
        print("Nobody has played here yet.")
        return
    print(f"{'Id':<8}{'Games':>7}{'Devices':>9}  {'Last seen':<12}Name")
    for player in players:
        last_seen = datetime.fromtimestamp(player.last_seen or 0).astimezone()
        day = f"{last_seen:%Y-%m-%d}" if player.last_seen else "signed out"
        counts = f"{player.game_count:>7}{player.device_count:>9}"
        print(f"{operator.get_short_id(player):<8}{counts}  {day:<12}{player.name or '(no name)'}")
    print("For a sign-in link, run this again with a name or an id.")
