"""Runs and prints `hearts review`. Apart from the command's module, so that --help is fast."""

import argparse
import os
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from rich.console import Console
from rich.progress import Progress

from hearts import coach
from hearts.cli._coach_output import format_examples, print_json, wrap_text
from hearts.cli._recorded_games import RecordedGame, parse_game, read_export
from hearts.game.deal import Deal
from hearts.game.errors import HeartsError
from hearts.game.record import read_record_bytes
from hearts.game.view import View


class SeatReport(NamedTuple):
    """One seat's verdicts in one deal."""

    deal: Deal | View
    seat: int
    par: float | None  # None if hands are unknown
    verdicts: list[coach.Verdict]

    @property
    def score(self) -> int | None:
        """The seat's score, or None for an unfinished deal."""
        return self.deal.scores[self.seat] if self.deal.phase == "over" else None


type DealReport = list[SeatReport]


def print_review(args: argparse.Namespace) -> None:
    """Review and print what `args` select. Raises `HeartsError` if that is nothing."""
    is_export = zipfile.is_zipfile(args.record) or args.record.suffix.lower() == ".zip"
    if is_export:
        games = list(read_export(args.record, args.seat))
    else:
        games = [("", parse_game(read_record_bytes(args.record), args.seat))]
    games = _select_games(games, args)
    console = Console(stderr=True)
    documents = []
    verdicts: list[coach.Verdict] = []
    with (
        Progress(console=console, transient=True, disable=not console.is_terminal) as progress,
        ExitStack() as stack,
    ):
        executor = ThreadPoolExecutor(os.process_cpu_count())
        stack.callback(executor.shutdown, cancel_futures=True)  # so that Ctrl-C does not wait
        task = progress.add_task("Reviewing", total=sum(len(game.deals) for _, game in games))
        for file_name, game in games:
            if is_export and not args.json:
                print(f"== {file_name}\n")
            reviews = []
            for deal in game.deals:
                reviews.append(_review_deal(deal, game, executor))
                progress.advance(task)
                if not args.json:
                    print(*_format_deal(reviews[-1], game, args.show), "", sep="\n", flush=True)
            verdicts += (each for deal in reviews for seat in deal for each in seat.verdicts)
            if args.json:
                documents.append(_to_document(reviews, game))
            else:
                print(_format_totals(reviews, game), end="\n\n" if is_export else "\n")
    if not args.json:
        if theme_costs := _sum_costs_by_theme(verdicts):
            costs = (f"{coach.THEMES[theme]} {cost:.1f}" for theme, cost in theme_costs.items())
            print(wrap_text(f"By theme: {', '.join(costs)}", 0))
    elif is_export:
        named = zip(games, documents, strict=True)
        print_json({"games": [{"file": name, **document} for (name, _), document in named]})
    else:
        print_json(documents[0])


def _select_games(
    games: list[tuple[str, RecordedGame]], args: argparse.Namespace
) -> list[tuple[str, RecordedGame]]:
    """Return `games` reduced to the seat and deal of `args`, without those that have none."""
    selected = []
    for file_name, game in games:
        deals = [deal for deal in game.deals if args.deal in (None, deal.number + 1)]
        seats = game.seats
        if args.name is not None:
            seats = [seat for seat in seats if game.names[seat].casefold() == args.name.casefold()]
        if deals:
            selected.append((file_name, game._replace(deals=deals, seats=seats)))
    if not selected:
        raise HeartsError(
            f"{args.record} has no deal {'in it' if args.deal is None else args.deal}."
        )
    if not any(game.seats for _, game in selected):
        raise HeartsError(f"{args.record} has no hand of a player named {args.name!r}.")
    return [(file_name, game) for file_name, game in selected if game.seats]


def _review_deal(deal: Deal | View, game: RecordedGame, executor: Executor) -> DealReport:
    judge = partial(coach.judge_decision, names=game.sentence_names)
    pending = {seat: executor.map(judge, coach.list_decisions(deal, seat)) for seat in game.seats}
    par = coach.par(deal) if isinstance(deal, Deal) else None
    return [
        SeatReport(deal, seat, round(par[seat], 2) if par else None, list(verdicts))
        for seat, verdicts in pending.items()
    ]


def _sum_points_lost(reviews: Sequence[DealReport], seat: int) -> float:
    seat_reviews = (each for deal in reviews for each in deal if each.seat == seat)
    return coach.points_lost(verdict for each in seat_reviews for verdict in each.verdicts)


def _sum_costs_by_theme(verdicts: Iterable[coach.Verdict]) -> dict[coach.Theme, float]:
    costs: dict[coach.Theme, float] = defaultdict(float)
    for verdict in verdicts:
        if verdict.theme:
            costs[verdict.theme] += verdict.lost
    return dict(sorted(costs.items(), key=lambda item: -item[1]))


def _to_document(reviews: Sequence[DealReport], game: RecordedGame) -> dict[str, object]:
    points_lost = [
        _sum_points_lost(reviews, seat) if seat in game.seats else None
        for seat in range(len(game.names))
    ]
    deals = [
        {"deal": deal.number + 1, "passing": deal.passing, "seats": [*map(_to_seat_entry, review)]}
        for deal, review in zip(game.deals, reviews, strict=True)
    ]
    return {"names": game.names, "points_lost": points_lost, "deals": deals}


def _to_seat_entry(review: SeatReport) -> dict[str, object]:
    return {
        "seat": review.seat,
        "score": review.score,
        "par": review.par,
        "points_lost": coach.points_lost(review.verdicts),
        "decisions": [
            verdict._asdict() | {"cards": str(verdict.cards), "best": str(verdict.best)}
            for verdict in review.verdicts
        ],
    }


def _format_totals(reviews: Sequence[DealReport], game: RecordedGame) -> str:
    totals = (f"{game.names[seat]} {_sum_points_lost(reviews, seat):.1f}" for seat in game.seats)
    return f"Points lost to mistakes: {', '.join(totals)}"


def _format_deal(reviews: DealReport, game: RecordedGame, shows_examples: bool) -> Iterator[str]:
    deal = reviews[0].deal
    yield f"Deal {deal.number + 1}, {deal.passing}"
    for review in reviews:
        score = "unfinished" if review.score is None else f"scored {review.score}"
        par = "" if review.par is None else f", par {review.par:.1f}"
        yield f"  {game.names[review.seat]}: {score}{par}"
        mistakes = [verdict for verdict in review.verdicts if verdict.lost]
        for mistake in sorted(mistakes, key=lambda verdict: -verdict.lost):
            step = mistake.step
            moment = "The pass" if step is None else f"Trick {step // deal.rules.players + 1}"
            cost = f"{mistake.cards} cost {mistake.lost:.1f}"
            yield f"    {moment}: {cost}; better was {mistake.best}."
            yield wrap_text(mistake.reason, 6)
            if shows_examples:
                yield from format_examples(mistake.explanation, game.names, 6)
