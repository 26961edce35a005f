"""Checks the coach's statements, and times it: python -m benchmarks.explanations [GAME_COUNT]

`casual` plays seat 0 of whole games against experts, under each preset in turn and most often the
standard one. Each mistake's findings, and those of a hint at every third decision, are measured
again from finished `Deal`s: in fresh worlds, and once with the true hands.
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from benchmarks.coach import apply_move
from benchmarks.playing import play_out
from hearts import Cards, Deal, Game, Rules, View, bots, coach
from hearts.bots.network.schema import PAYOFF
from hearts.bots.search.analysis import play_out_moves
from hearts.coach.puzzles import load_puzzles
from hearts.game.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, parse_cards
from hearts.game.scores import get_point_scale

PRESETS = ("standard", "omnibus", "standard", "partnership", "standard", "black_maria", "spot")
FRESH_WORLD_COUNT = 512
FRESH_SEED = 7
HINT_INTERVAL = 3


class CheckedFinding(NamedTuple):
    """A finding, with its two values (better, worse) as measured again."""

    finding: coach.Finding
    fresh_values: tuple[float, ...]
    true_values: tuple[float, ...]


@dataclass
class GameReport:
    """The measurements of one game."""

    findings: list[CheckedFinding] = field(default_factory=list)
    mistakes: list[coach.Explanation] = field(default_factory=list)
    hints: list[coach.Explanation] = field(default_factory=list)
    indifferent_costs: list[float] = field(default_factory=list)  # where it "hardly matters"
    cpu_seconds: list[tuple[str, float]] = field(default_factory=list)


def observe_outcome(deal: Deal, view: View, finding: coach.Finding) -> float:
    """Return the outcome of `finding` in the finished `deal`, which continues seat 0's `view`."""
    team = {0, 2} if view.rules.partners else {0}
    all_tricks = deal.tricks
    tricks = all_tricks[len(view.tricks) :]
    cards = Cards(card for trick in tricks if trick.winner in team for card in trick.cards)
    hearts = [card for card in cards if card.suit == "H"]
    opponents = set(range(view.rules.players)) - team if finding.seat is None else {finding.seat}
    is_own_moon = 0 in deal.moon
    match finding.outcome:
        case "queen":
            return QUEEN_OF_SPADES in cards
        case "queen_this_trick":
            return QUEEN_OF_SPADES in cards and QUEEN_OF_SPADES in tricks[0].cards
        case "queen_without_moon":
            return QUEEN_OF_SPADES in cards and not is_own_moon
        case "hearts":
            return len(hearts)
        case "heart_points":
            return 0 if is_own_moon else deal.points_in(hearts)
        case "high_spade_points":
            return 0 if is_own_moon else deal.points_in({"KS", "AS"} & set(map(str, cards)))
        case "jack":
            return JACK_OF_DIAMONDS in cards
        case "no_tricks":
            return not deal.moon and all(trick.winner not in team for trick in all_tricks)
        case "own_moon":
            return is_own_moon
        case "opponent_moon":
            return bool(opponents & set(deal.moon))
        case "stuck_on_lead":
            runs = groupby(tricks, lambda trick: trick.leader == trick.winner == 0)
            points = [[trick.points for trick in run] for is_own, run in runs if is_own]
            return not is_own_moon and any(len(run) >= 3 and max(run) > 0 for run in points)
        case "game_won":
            return 0 in deal.game_winners
        case "game_lost":
            return 0 not in deal.game_winners and bool(opponents & set(deal.game_winners))
        case "opponent_score" | "score":
            return deal.scores[finding.seat or 0]


def check_findings(
    deal: Deal, decision: coach.Decision, explanation: coach.Explanation
) -> list[CheckedFinding]:
    """Measure the findings of `explanation` again, for `decision` in the finished `deal`."""
    if not explanation.findings:
        return []
    view = decision.view
    moves = [parse_cards(explanation.better), parse_cards(explanation.worse)]
    results = play_out_moves(view, moves, FRESH_WORLD_COUNT, seed=FRESH_SEED)
    fresh_deals = [Deal.from_positions(positions, view.rules) for positions in results.positions]
    experts = [bots.create("expert", seed=seat) for seat in range(view.rules.players)]
    true_deals = [play_out(apply_move(deal, decision.step, move), experts) for move in moves]
    return [
        CheckedFinding(
            finding,
            tuple(
                float(np.mean([observe_outcome(each, view, finding) for each in deals]))
                for deals in fresh_deals
            ),
            tuple(float(observe_outcome(each, view, finding)) for each in true_deals),
        )
        for finding in explanation.findings
    ]


def measure_cost(view: View, explanation: coach.Explanation) -> float:
    """Return the cost of the worse move of `explanation` in fresh worlds, in standard points."""
    moves = [parse_cards(explanation.better), parse_cards(explanation.worse)]
    results = play_out_moves(view, moves, FRESH_WORLD_COUNT, seed=FRESH_SEED)
    better, worse = results.values[:, :, PAYOFF, 0].mean(axis=1)
    return float(better - worse) / get_point_scale(view.rules)


def check_game(index: int) -> GameReport:
    """Play game number `index`, and check what the coach says about seat 0."""
    coach.warm_up()
    game = Game(Rules.preset(PRESETS[index % len(PRESETS)]), seed=f"explanations/{index}")
    levels = ["casual"] + ["expert"] * (game.rules.players - 1)
    table = [bots.create(level, seed=seat) for seat, level in enumerate(levels)]
    report = GameReport()
    while not game.over:
        deal = play_out(game.next_deal(), table)
        start = time.process_time()
        verdicts: list[coach.Verdict] = []
        for verdict in coach.review(deal, 0):
            if not verdicts:
                report.cpu_seconds.append(("first verdict", time.process_time() - start))
            verdicts.append(verdict)
        report.cpu_seconds.append(("seat's review", time.process_time() - start))
        for decision_index, decision in enumerate(coach.list_decisions(deal, 0)):
            if verdicts[decision_index].lost:
                report.mistakes.append(verdicts[decision_index].explanation)
                report.findings += check_findings(deal, decision, report.mistakes[-1])
            if (decision_index + deal.number) % HINT_INTERVAL == 0:
                start = time.process_time()
                report.hints.append(coach.hint(decision.view).explanation)
                report.cpu_seconds.append(("hint", time.process_time() - start))
                report.findings += check_findings(deal, decision, report.hints[-1])
                if "hardly matters" in report.hints[-1].template:
                    report.indifferent_costs.append(measure_cost(decision.view, report.hints[-1]))
    return report


def print_accuracy(checked: list[CheckedFinding]) -> None:
    """Print how well the stated values of `checked` hold."""
    stated = np.array([(each.finding.better, each.finding.worse) for each in checked])
    fresh = np.array([each.fresh_values for each in checked])
    true = np.array([each.true_values for each in checked])
    directions = np.sign(stated[:, 1] - stated[:, 0])
    holds = np.sign(fresh[:, 1] - fresh[:, 0]) == directions
    print(f"{len(checked)} comparisons: {holds.mean():.1%} hold in direction on fresh worlds")
    is_chance = np.array([each.finding.unit == "chance" for each in checked])
    errors = 100 * np.abs(stated - fresh)[is_chance]
    print(f"{errors.size} chances: off by {errors.mean():.1f} points, {errors.max():.0f} at most")
    for label, values in {"stated": stated, "fresh worlds": fresh, "true hands": true}.items():
        gaps = 100 * (directions * (values[:, 1] - values[:, 0]))[is_chance]
        half_width = 1.96 * gaps.std() / np.sqrt(len(gaps))
        print(f"  mean gap between two chances, {label}: {gaps.mean():.1f} ± {half_width:.1f}")


def print_coverage(label: str, explanations: list[coach.Explanation]) -> None:
    """Print how many of `explanations` state an outcome, and how many also a cause."""
    with_findings = [each for each in explanations if each.findings]
    cause_count = sum(any(finding.cause for finding in each.findings) for each in with_findings)
    themes = Counter(each.theme for each in with_findings)
    print(f"{len(explanations)} {label}: {len(with_findings)} outcomes, {cause_count} causes")
    print("  " + ", ".join(f"{theme} {count}" for theme, count in themes.most_common()))


def main(game_count: str = "7") -> None:
    """Check `game_count` games, and print the figures."""
    start = time.process_time()
    puzzle_count = len(load_puzzles())
    print(f"{puzzle_count} puzzles load in {1000 * (time.process_time() - start):.0f} ms of CPU")
    coach.warm_up()
    with ProcessPoolExecutor() as executor:
        reports = list(executor.map(check_game, range(int(game_count))))
    print_accuracy([each for report in reports for each in report.findings])
    print_coverage("mistakes", [each for report in reports for each in report.mistakes])
    print_coverage("hints", [each for report in reports for each in report.hints])
    costs = np.abs([cost for report in reports for cost in report.indifferent_costs])
    print(f"{len(costs)} choices that hardly matter: {np.mean(costs < 1):.0%} are within a point")
    timings = sorted(each for report in reports for each in report.cpu_seconds)
    for label, group in groupby(timings, lambda timing: timing[0]):
        median, p95, maximum = np.percentile(
            [1000 * seconds for _, seconds in group], [50, 95, 100]
        )
        print(
            f"{label}, ms of CPU: median {median:.0f}, 95th percentile {p95:.0f}, max {maximum:.0f}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
