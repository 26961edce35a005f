"""Compare bots on duplicate deals or whole games."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from hearts.cli import INTERRUPTED_STATUS
from hearts.formatting import pluralize
from hearts.game.errors import HeartsError

if TYPE_CHECKING:
    from hearts.sim.arena import Result, RoundRobinResult
    from hearts.sim.duplicate import LostDeal

BOT_HELP = (
    "a level (master@0.5 halves its search), random, module:Class, file.py:Class, "
    'or "exec:COMMAND" for a program in any language'
)
DEFAULT_WORST_COUNT = 5
_MAX_FILE_STEM_LENGTH = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's arguments to `parser`."""
    add = parser.add_argument
    add("a", metavar="A", help=BOT_HELP)
    add("b", metavar="B", help="its opponent, in the same form")
    add("others", metavar="C", nargs="*", help="more bots, for a round robin")
    add_length = parser.add_mutually_exclusive_group().add_argument
    add_length("--deals", type=int, metavar="N", help="deals, each played from both sides (1000)")
    add_length("--games", type=int, metavar="N", help="play whole games and report win rates")
    add("--solo", action="store_true", help="one A against a table of B, not half the seats each")
    add("--rules", default="standard", metavar="PRESET_OR_FILE", help="a preset or a TOML file")
    add("--seed", type=int, default=0, help="fixes the cards and the bots' random choices (0)")
    add("--workers", type=int, metavar="N", help="processes to use (one for each core)")
    add("--timeout", type=float, metavar="SECONDS", help="the limit for your bot's move (10)")
    add("--save-worst", type=Path, metavar="DIR", help="save each bot's worst losses as records")
    add("--worst", type=int, metavar="N", help=f"how many to save ({DEFAULT_WORST_COUNT})")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    """Play the match or the round robin, print its result, and return the exit status."""
    from hearts.sim import arena

    if args.solo and args.others:
        raise HeartsError("--solo takes two bots, not a round robin.")
    if args.worst is not None and not args.save_worst:
        raise HeartsError("--worst needs --save-worst DIR.")
    if args.save_worst:
        args.save_worst.mkdir(parents=True, exist_ok=True)
    exit_status = 0
    message = ""
    report: dict[str, Any] = {"status": "complete"}
    result: Result | RoundRobinResult | None
    try:
        result = _play_with_progress_bar(args)
    except arena.Interrupted as error:
        result = error.result
        exit_status = INTERRUPTED_STATUS
        message = "Interrupted."
        report = {"status": "interrupted"}
    except arena.BotFailed as error:
        result = error.result
        exit_status = 1
        message = f"{error}\n\n{error.failure.record or ''}".strip()
        report = {"status": "failed", "failure": asdict(error.failure)}
    # Save first: after SIGHUP the terminal is gone, and printing fails.
    if result and args.save_worst:
        report["saved"] = _save_records(result.worst_deals, args.save_worst)
    if message:
        print(f"hearts: {message}" + ("\n\nThe result so far:" if result else ""), file=sys.stderr)
    if args.json:
        print(json.dumps({**(result.to_dict() if result else {}), **report}, indent=2))
    elif result:
        print(result)
        if args.save_worst:
            print(f"\nSaved {pluralize(len(report['saved']), 'record')} in {args.save_worst}.")
    return exit_status


def _play_with_progress_bar(args: argparse.Namespace) -> Result | RoundRobinResult:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from hearts.game.rules_file import load_rules
    from hearts.sim import arena
    from hearts.sim.worker_pool import handle_termination

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Games" if args.games else "Deals", total=None)
    options: dict[str, Any] = {
        "deals": args.deals,
        "games": args.games,
        "rules": load_rules(args.rules),
        "seed": args.seed,
        "workers": args.workers,
        "progress": lambda done, total: bar.update(task, completed=done, total=total),
    }
    if args.timeout is not None:
        options["timeout"] = args.timeout
    if args.save_worst:
        options["worst"] = DEFAULT_WORST_COUNT if args.worst is None else args.worst
    with handle_termination(_raise_keyboard_interrupt), bar:
        if args.others:
            return arena.play_round_robin([args.a, args.b, *args.others], **options)
        return arena.compare(args.a, args.b, solo=args.solo, **options)


def _raise_keyboard_interrupt(*_signal: object) -> NoReturn:
    raise KeyboardInterrupt


def _save_records(worst_deals: Sequence[Sequence[LostDeal]], directory: Path) -> list[str]:
    """Write each loss to a new file in `directory`, and return the paths."""
    paths = []
    for lost_deals in worst_deals:
        for lost_deal in lost_deals:
            stem = re.sub(r"\W+", "-", lost_deal.bot)[-_MAX_FILE_STEM_LENGTH:].strip("-")
            number = 1
            while (path := directory / f"{stem}-{number}.txt").exists():
                number += 1
            summary = (
                f"{lost_deal.bot} scored {lost_deal.loss:g} more than {lost_deal.opponent} with "
                f"the same cards: hearts review {path.name} --seat {lost_deal.seat}"
            )
            path.write_text(f"# {' '.join(summary.split())}\n{lost_deal.record}", encoding="utf-8")
            paths.append(str(path))
    return paths
