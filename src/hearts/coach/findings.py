"""Selects the differences between two moves that account for most of the cost."""

from msgspec.structs import replace

from hearts.coach.causes.cause import Cause, select_cause
from hearts.coach.causes.scoring import list_rival_causes
from hearts.coach.cost_components import (
    MEAN_UNITS,
    MIN_Z_SCORE,
    CostComponent,
    Measure,
    compute_losses,
    compute_mean_loss,
    find_significant_measure,
    list_cost_components,
    list_penalty_causes,
)
from hearts.coach.outcomes import Difference, MoveComparison
from hearts.coach.results import Finding

FALLBACK_Z_SCORE = 1.5
MIN_STUCK_DIFFERENCE = 0.12
# A second finding is stated if it accounts for this share of the first one's cost.
MIN_SECOND_SHARE = 0.4
# No finding is stated that accounts for less than this share of the whole cost.
MIN_COST_SHARE = 0.25
MIN_COUNTERWEIGHT_SHARE = 0.5
OPPONENT_SCORE_PRIORITY = 0.35


def select_findings(comparison: MoveComparison, is_required: bool) -> list[Finding]:
    """Return the one or two significant differences that account for most of the cost.

    Without any, the result is empty, or the largest difference in score if `is_required`.
    """
    min_cost = MIN_COST_SHARE * max(comparison.cost.mean, 0)
    findings: list[Finding] = []
    for component in sorted(list_cost_components(comparison), key=_get_priority, reverse=True):
        if component.cost <= min_cost or len(findings) == 2:
            continue
        finding = _to_finding(comparison, component, MIN_Z_SCORE)
        if finding and not (findings and _is_implied(finding, findings[0])):
            findings.append(finding)
            min_cost = max(min_cost, MIN_SECOND_SHARE * finding.cost)
    # Each finding repeats both passes, so a second must add a cause or a moon.
    if comparison.facts.is_pass and findings and findings[0].cause:
        findings[1:] = [each for each in findings[1:] if each.outcome == "own_moon"]
    if not findings and is_required:
        findings.append(_create_fallback_finding(comparison))
    if len(findings) == 1 and findings[0].theme == "exits":
        measure = Measure("stuck_on_lead")
        losses = Difference.from_samples(compute_losses(comparison, *measure))
        if losses.exceeds(MIN_STUCK_DIFFERENCE, MIN_Z_SCORE):
            findings.append(_create_finding(comparison, CostComponent(0, [], "exits", ()), measure))
    return findings


def _get_priority(component: CostComponent) -> float:
    """Return the cost of `component`, discounted if it is about an opponent's score.

    Points that the seat avoids often go to its rival, and a player names the avoidance first.
    """
    is_indirect = any(measure.outcome == "opponent_score" for measure in component.measures)
    return component.cost * (OPPONENT_SCORE_PRIORITY if is_indirect else 1)


def _is_implied(finding: Finding, first: Finding) -> bool:
    """Return whether `finding` only says where the points of the `first` finding go."""
    if first.outcome == "own_moon" and finding.outcome in ("queen_without_moon", "heart_points"):
        return True
    return finding.outcome == "opponent_score"


def find_counterweight(comparison: MoveComparison, findings: list[Finding]) -> Finding | None:
    """Return a difference in favour of the worse move that offsets much of `findings`, if any.

    Its `cost` is negative, and it has no cause.
    """
    swapped = comparison.swap_moves()
    component = max(list_cost_components(swapped), key=lambda each: each.cost)
    if component.cost < MIN_COUNTERWEIGHT_SHARE * sum(each.cost for each in findings):
        return None
    finding = _to_finding(swapped, component._replace(causes=()), MIN_Z_SCORE)
    if finding is None:
        return None
    return replace(finding, better=finding.worse, worse=finding.better, cost=-finding.cost)


def find_tie_breaker(comparison: MoveComparison) -> str:
    """Return the cause of the better move's small gain in penalty points, or ""."""
    causes = list_penalty_causes(comparison, is_about_queen=False)
    specific_causes = (cause for cause in causes if cause.tricks and not cause.is_vague)
    cause = select_cause(specific_causes, comparison, comparison.facts.penalty_cards.mask)
    return cause.template if cause else ""


def _to_finding(
    comparison: MoveComparison, component: CostComponent, z_score: float
) -> Finding | None:
    measure = find_significant_measure(comparison, component, z_score)
    return _create_finding(comparison, component, measure) if measure else None


def _create_finding(
    comparison: MoveComparison, component: CostComponent, measure: Measure
) -> Finding:
    cause = select_cause(component.causes, comparison, component.card_mask)
    cause = cause or Cause(component.theme, "")
    better, worse = (float(each.measure_outcome(*measure).mean()) for each in comparison)
    return Finding(
        outcome=measure.outcome,
        seat=measure.seat,
        unit=MEAN_UNITS.get(measure.outcome, "chance"),
        better=round(better, 3),
        worse=round(worse, 3),
        cost=round(float(component.cost), 2),
        theme=cause.theme,
        cause=cause.template,
    )


def _create_fallback_finding(comparison: MoveComparison) -> Finding:
    """Return the clearest difference, for a cost that no single outcome clearly accounts for."""
    facts = comparison.facts
    cost = comparison.cost.mean
    causes = list(list_penalty_causes(comparison, is_about_queen=False))
    total = CostComponent(cost, [Measure("score")], "high_cards", causes, facts.penalty_cards.mask)
    parts = sorted(list_cost_components(comparison), key=lambda each: -each.cost)
    components = [total, *(part for part in parts if part.cost > MIN_COST_SHARE * abs(cost))]
    for z_score in (MIN_Z_SCORE, FALLBACK_Z_SCORE):
        for component in components:
            if finding := _to_finding(comparison, component, z_score):
                return finding
    # Where the standings make the cost, an opponent's score differs and the seat's may not.
    measures = [Measure("score"), *(Measure("opponent_score", seat) for seat in facts.opponents)]
    measure = max(measures, key=lambda each: compute_mean_loss(comparison, each))
    if measure.seat is None:
        return _create_finding(comparison, total, measure)
    causes = list(list_rival_causes(facts, comparison.worse.cards, measure.seat))
    return _create_finding(comparison, CostComponent(cost, [], "score", causes), measure)
