"""Advise on a record's last position: the best pass or card, and why."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hearts import View
    from hearts.cli._recorded_games import RecordedGame


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments to `parser`."""
    add = parser.add_argument
    add("record", type=Path, metavar="RECORD", help="a record; other hands may be unknown")
    add("--seat", type=int, metavar="N", help="counting from 0 (default: the seat to move)")
    add("--show", action="store_true", help="also print a typical line for both moves compared")
    add("--json", action="store_true", help="print the advice as JSON")


def run(args: argparse.Namespace) -> None:
    """Print the advice. Raises `HeartsError` for invalid input, or if there is no decision."""
    from hearts import HeartsError, coach
    from hearts.cli._coach_output import format_examples, print_json, wrap_text
    from hearts.cli._recorded_games import parse_game
    from hearts.game.record import read_record_bytes

    game = parse_game(read_record_bytes(args.record), args.seat)
    if not game.deals:
        raise HeartsError(f"{args.record} has no deal in it.")
    view = _get_deciding_view(game)
    hint = coach.hint(view, game.sentence_names)
    if args.json:
        choices = [{"cards": str(each.cards), "cost": round(each.cost, 2)} for each in hint.choices]
        fields = hint._asdict() | {"cards": str(hint.cards), "choices": choices}
        print_json({"names": game.names, "seat": view.seat, **fields})
        return
    assert view.seat is not None
    verb = "pass" if view.phase == "passing" else "play"
    print(f"{game.names[view.seat]}: {verb} {hint.cards}.")
    print(wrap_text(hint.reason, 2))
    if len(hint.choices) > 1:
        costs = ", ".join(f"{each.cards} {each.cost:.1f}" for each in hint.choices[1:])
        print(wrap_text(f"Points lost by other choices: {costs}", 2))
    if args.show:
        for text in format_examples(hint.explanation, game.names, 2):
            print(text)


def _get_deciding_view(game: RecordedGame) -> View:
    from hearts import Deal, HeartsError

    deal = game.deals[-1]
    if deal.phase == "over":
        raise HeartsError("The record's last deal is over. Use hearts review for finished deals.")
    acting_seats = deal.waiting if deal.turn is None else (deal.turn,)
    seats = [seat for seat in game.seats if seat in acting_seats]
    if len(seats) > 1:
        raise HeartsError("Several seats have yet to pass. Choose one with --seat.")
    if not seats:
        name = game.names[game.seats[0]]
        if deal.turn is None:
            raise HeartsError(f"{name} has passed, and the record does not reach the first trick.")
        raise HeartsError(f"The next card is for {game.names[deal.turn]} to play, not {name}.")
    return deal.view(seats[0]) if isinstance(deal, Deal) else deal
