"""Splits the cost of a move into components that sum to it, each with its outcomes and causes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from hearts.coach.causes.cause import Cause
from hearts.coach.causes.moons import list_shooting_causes, list_stopping_causes
from hearts.coach.causes.passes import list_pass_causes
from hearts.coach.causes.plays import list_play_causes
from hearts.coach.causes.scoring import list_game_end_causes, list_jack_causes, list_rival_causes
from hearts.coach.outcomes import HIGH_SPADES_MASK, Difference, MoveComparison, MoveOutcomes
from hearts.coach.results import Outcome, Theme, Unit
from hearts.game.cards import HEARTS_MASK, JACK_OF_DIAMONDS_MASK, QUEEN_OF_SPADES_MASK
from hearts.game.kernel.aliases import CardMask, Float64Array

MIN_Z_SCORE = 2.5
MIN_CHANCE_DIFFERENCE = 0.04
MIN_MEAN_DIFFERENCE = 0.25
# Below this chance of the seat's own moon, taking a penalty card is reported as simply bad.
MIN_RELEVANT_MOON_CHANCE = 0.05
MIN_THIS_TRICK_SHARE = 0.7
MIN_SINGLE_SEAT_SHARE = 0.85

DESIRABLE_OUTCOMES: frozenset[Outcome] = frozenset(
    ["jack", "no_tricks", "own_moon", "game_won", "opponent_score"]
)
MEAN_UNITS: dict[Outcome, Unit] = {
    "hearts": "hearts",
    "heart_points": "points",
    "high_spade_points": "points",
    "opponent_score": "points",
    "score": "points",
}


class Measure(NamedTuple):
    """An outcome, and the opponent that it concerns."""

    outcome: Outcome
    seat: int | None = None


class CostComponent(NamedTuple):
    """A part of the cost, with the measures that can express it, the preferred first."""

    cost: float
    measures: list[Measure]
    theme: Theme
    causes: Iterable[Cause]
    card_mask: CardMask = 0  # the cards whose points make up `cost`


def compute_losses(comparison: MoveComparison, outcome: Outcome, seat: int | None) -> Float64Array:
    """Return, for each world, by how much `outcome` is less favourable after the worse move."""
    better, worse = (each.measure_outcome(outcome, seat) for each in comparison)
    return better - worse if outcome in DESIRABLE_OUTCOMES else worse - better


def find_significant_measure(
    comparison: MoveComparison, component: CostComponent, z_score: float
) -> Measure | None:
    """Return the first measure of `component` that differs notably and by `z_score` errors."""
    for measure in component.measures:
        minimum = MIN_MEAN_DIFFERENCE if measure.outcome in MEAN_UNITS else MIN_CHANCE_DIFFERENCE
        if Difference.from_samples(compute_losses(comparison, *measure)).exceeds(minimum, z_score):
            return measure
    return None


def compute_mean_loss(comparison: MoveComparison, measure: Measure) -> float:
    """Return the mean of `compute_losses` for `measure`."""
    return float(compute_losses(comparison, *measure).mean())


def list_cost_components(comparison: MoveComparison) -> Iterator[CostComponent]:
    """Yield components whose costs sum to the comparison's."""
    facts = comparison.facts
    rules = facts.view.rules
    better, worse = comparison
    yield from _list_penalty_components(comparison)
    if rules.jack_of_diamonds:
        causes = list_jack_causes(facts, better.cards, worse.cards)
        cost = _get_card_cost(comparison, JACK_OF_DIAMONDS_MASK)
        yield CostComponent(cost, [Measure("jack")], "jack", causes, JACK_OF_DIAMONDS_MASK)
    if rules.no_tricks_bonus:
        cost = _compute_bonus_cost(worse) - _compute_bonus_cost(better)
        yield CostComponent(cost, [Measure("no_tricks")], "high_cards", ())

    own_moon_cost, opponent_moon_cost = _compute_moon_costs(worse) - _compute_moon_costs(better)
    # What a moon adds to the standings is part of that moon's cost.
    standings_costs = better.payoffs - worse.payoffs - (worse.margins - better.margins)
    is_own_moon_changed = better.is_own_moon != worse.is_own_moon
    is_moon_changed = is_own_moon_changed | (better.is_any_moon != worse.is_any_moon)
    own_moon_cost += np.mean(standings_costs * is_own_moon_changed)
    opponent_moon_cost += np.mean(standings_costs * (is_moon_changed & ~is_own_moon_changed))
    causes = list_shooting_causes(facts, better.cards, worse.cards)
    yield CostComponent(own_moon_cost, [Measure("own_moon")], "shooting_moon", causes)
    shooter = _find_main_seat(worse, "opponent_moon")
    causes = list_stopping_causes(facts, better.cards, worse.cards, shooter)
    measures = [Measure("opponent_moon", shooter)]
    yield CostComponent(opponent_moon_cost, measures, "stopping_moon", causes)

    standings_cost = float(np.mean(standings_costs * ~is_moon_changed))
    significant_components = (
        component
        for component in _list_standings_components(comparison, standings_cost)
        if find_significant_measure(comparison, component, MIN_Z_SCORE)
    )
    yield next(significant_components, CostComponent(standings_cost, [], "score", ()))


def _list_penalty_components(comparison: MoveComparison) -> Iterator[CostComponent]:
    facts = comparison.facts
    scoring = facts.view.rules.scoring
    moon_chance = max(each.is_own_moon.mean() for each in comparison)
    is_moon_relevant = moon_chance >= MIN_RELEVANT_MOON_CHANCE

    measures = [Measure("queen_without_moon" if is_moon_relevant else "queen")]
    this_trick = Measure("queen_this_trick")
    if not is_moon_relevant and not facts.is_pass:
        whole_loss = compute_mean_loss(comparison, measures[0])
        this_trick_loss = compute_mean_loss(comparison, this_trick)
        # A much larger difference on this trick would overstate what the deal as a whole shows.
        if (
            MIN_THIS_TRICK_SHARE * whole_loss
            <= this_trick_loss
            <= whole_loss / MIN_THIS_TRICK_SHARE
        ):
            measures.insert(0, this_trick)
    causes = list_penalty_causes(comparison, is_about_queen=True)
    cost = _get_card_cost(comparison, QUEEN_OF_SPADES_MASK)
    yield CostComponent(cost, measures, "ducking_queen", causes, QUEEN_OF_SPADES_MASK)

    outcome: Outcome = "heart_points" if is_moon_relevant or scoring == "spot" else "hearts"
    masks: dict[Outcome, CardMask] = {outcome: HEARTS_MASK}
    if scoring == "black_maria":
        masks["high_spade_points"] = HIGH_SPADES_MASK
    for outcome, mask in masks.items():
        causes = list_penalty_causes(comparison, is_about_queen=False)
        cost = _get_card_cost(comparison, mask)
        yield CostComponent(cost, [Measure(outcome)], "high_cards", causes, mask)


def _list_standings_components(comparison: MoveComparison, cost: float) -> Iterator[CostComponent]:
    """Yield the alternative ways to express `cost`, which arises from the game's totals."""
    facts = comparison.facts
    better, worse = comparison
    ends = [Measure("game_lost", _find_main_seat(worse, "game_lost")), Measure("game_won")]
    ends.sort(key=lambda measure: -compute_mean_loss(comparison, measure))
    yield CostComponent(cost, ends, "score", list_game_end_causes(facts, better.cards, worse.cards))
    for seat in facts.opponents:
        if causes := list(list_rival_causes(facts, worse.cards, seat)):
            yield CostComponent(cost, [Measure("opponent_score", seat)], "score", causes)


def list_penalty_causes(comparison: MoveComparison, is_about_queen: bool) -> Iterator[Cause]:
    """Return the candidate causes of a difference in the Queen, or in other penalty cards."""
    facts = comparison.facts
    better, worse = (each.cards for each in comparison)
    if facts.is_pass:
        return list_pass_causes(facts, better, worse, is_about_queen)
    return list_play_causes(facts, better[0], worse[0], is_about_queen)


def _get_card_cost(comparison: MoveComparison, mask: CardMask) -> float:
    better, worse = (each.compute_trick_costs(mask).sum(axis=1).mean() for each in comparison)
    return float(worse - better)


def _compute_extra_margins(outcomes: MoveOutcomes) -> Float64Array:
    """Return, for each world, the part of the margin that the team's further cards do not give.

    It is 0 in a deal without a moon or a bonus.
    """
    facts = outcomes.facts
    view = facts.view
    deal_points = view.points_in(facts.penalty_cards) + view.rules.jack_of_diamonds
    baseline = view.points[facts.seat] - deal_points * len(facts.team) / facts.player_count
    masks = facts.penalty_cards.mask, JACK_OF_DIAMONDS_MASK
    card_costs = sum(outcomes.compute_trick_costs(mask).sum(axis=1) for mask in masks)
    return np.asarray(outcomes.margins - baseline - card_costs)


def _compute_bonus_cost(outcomes: MoveOutcomes) -> float:
    """Return what every seat's bonuses for taking no trick add to the team's mean margin."""
    return float(np.mean(_compute_extra_margins(outcomes) * ~outcomes.is_any_moon))


def _compute_moon_costs(outcomes: MoveOutcomes) -> Float64Array:
    """Return what the team's moons and its opponents' moons add to its mean margin."""
    costs = _compute_extra_margins(outcomes)
    is_opponent_moon = outcomes.is_any_moon & ~outcomes.is_own_moon
    return np.array([np.mean(costs * outcomes.is_own_moon), np.mean(costs * is_opponent_moon)])


def _find_main_seat(outcomes: MoveOutcomes, outcome: Outcome) -> int | None:
    """Return the opponent that `outcome` nearly always concerns, if there is one."""
    facts = outcomes.facts
    counts = {seat: outcomes.measure_outcome(outcome, seat).sum() for seat in facts.opponents}
    takers = facts.get_penalty_takers()
    seat = max(counts, key=lambda each: (counts[each], each in takers))
    total = outcomes.measure_outcome(outcome).sum()
    return seat if counts[seat] >= MIN_SINGLE_SEAT_SHARE * total > 0 else None
