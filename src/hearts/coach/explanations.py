"""Explains a choice between two moves by playing both out in the same worlds."""

from collections.abc import Sequence

from hearts.bots.base import BuiltinBot
from hearts.bots.heuristic_bots import Casual
from hearts.bots.search.analysis import MoveEvaluation, parse_move, play_out_moves
from hearts.coach.cost_components import MIN_Z_SCORE
from hearts.coach.findings import find_counterweight, find_tie_breaker, select_findings
from hearts.coach.lines import locate_key_cards, select_typical_lines, to_card_codes
from hearts.coach.outcomes import MoveComparison
from hearts.coach.position_facts import PositionFacts
from hearts.coach.results import Explanation, Finding, Theme
from hearts.coach.sentences import describe_findings, describe_move, format_chance
from hearts.coach.templates import join_tokens, to_token
from hearts.game.cards import Cards
from hearts.game.scores import get_point_scale
from hearts.game.view import View

# Cards played in all the rollouts of one comparison, which sets its time.
PLAY_BUDGET = 28_000
MAX_WORLD_COUNT = 640
# The search uses seed 0. Other worlds keep its selection bias out of the stated figures.
COMPARISON_SEED = 1
# In standard points: a move that costs less is not worth warning against.
MIN_NOTABLE_COST = 0.4
MIN_MOON_TRY_CHANCE = 0.2


def compare_moves(
    view: View, better: Cards, worse: Cards, play_budget: int = PLAY_BUDGET
) -> MoveComparison:
    """Play out the legal moves `better` and `worse` in as many worlds as `play_budget` allows."""
    remaining_play_count = view.rules.players * view.rules.hand_size - len(view.plays)
    world_count = min(play_budget // (2 * remaining_play_count), MAX_WORLD_COUNT)
    results = play_out_moves(view, [better, worse], world_count, seed=COMPARISON_SEED)
    return MoveComparison.from_rollouts(PositionFacts(view), better, worse, results)


def select_alternative(view: View, others: Sequence[MoveEvaluation]) -> Cards:
    """Return the most tempting of `others` that is notably worse than the best, or the costliest.

    That is the move of `casual` if it qualifies, and otherwise the policy's favourite.
    """
    min_cost = MIN_NOTABLE_COST * get_point_scale(view.rules)
    notable = [each.move for each in others if each.cost >= max(min_cost, each.error)]
    if not notable:
        return max(others, key=lambda each: each.cost).move.cards
    casual_move = choose_bot_move(Casual, view)
    if any(casual_move in move.equivalents for move in notable):
        return casual_move
    return max(notable, key=lambda move: move.log_prior).cards


def choose_bot_move(level: type[BuiltinBot], view: View) -> Cards:
    """Return the pass or play of a bot of `level` in `view`, in the form of `parse_move`."""
    bot = level(seed=0)
    cards = bot.choose_pass(view) if view.phase == "passing" else [bot.choose_card(view)]
    return parse_move(view, cards)


def explain_equal_moves(view: View, equivalents: Sequence[Cards]) -> Explanation:
    """Return the explanation for `equivalents`, which all have the same effect."""
    cards = [move[0] for move in equivalents]
    if view.phase == "passing":
        template = "It makes no difference: every other pass has the same effect."
    elif len(view.legal_cards()) == 1:
        template = f"The {to_token(cards[0])} is the only card that you may play."
    elif view.decided:
        template = "It makes no difference: the scores of this deal are already settled."
    else:
        template = (
            f"It makes no difference: the {join_tokens(sorted(cards))} are equals, "
            "as nobody else holds a card between them."
        )
    return Explanation(template, better=to_card_codes(equivalents[0]))


def explain_comparison(
    comparison: MoveComparison, *, is_advice: bool, is_cost_proven: bool = False
) -> Explanation:
    """Return the explanation of `comparison`: as advice, or as a criticism of the worse move.

    `is_cost_proven` says that a deeper search has shown the worse move to be clearly worse.
    """
    facts = comparison.facts
    better, worse = comparison
    cost = comparison.cost
    min_cost = MIN_NOTABLE_COST * facts.point_scale
    is_notable = is_cost_proven or cost.exceeds(min_cost, MIN_Z_SCORE)
    findings = select_findings(comparison, is_notable) if is_notable or cost.mean > 0 else []
    sentences = [_describe_moon_try(comparison, findings)]
    if findings:
        if is_advice and findings[0].cause:
            # A hint covers the table, so it states a second gain only to name a moon try's chance.
            findings[1:] = [each for each in findings[1:] if each.outcome == "own_moon"]
        if counterweight := find_counterweight(comparison, findings):
            findings.append(counterweight)
        is_close = cost.mean < min_cost and not is_notable
        sentences.append(_describe_small_cost(comparison) if is_close else "")
        sentences.append(describe_findings(facts, better.cards, worse.cards, findings, is_advice))
    else:
        sentences.append(_describe_close_choice(comparison, is_advice))
        if is_advice and cost.mean > 0 and not facts.is_pass:
            cause = find_tie_breaker(comparison)
            opening = cause[:1].lower()
            sentences.append(f"If anything, {opening}{cause[1:]}" if cause else "")
    return Explanation(
        template=" ".join(filter(None, sentences)),
        theme=_select_theme(facts, findings),
        better=to_card_codes(better.cards),
        worse=to_card_codes(worse.cards),
        cost=round(max(cost.mean, 0.0), 2),
        findings=tuple(findings),
        lines=select_typical_lines(comparison, findings[0]) if findings else (),
        key_cards=locate_key_cards(better),
    )


def _select_theme(facts: PositionFacts, findings: Sequence[Finding]) -> Theme | None:
    if not findings:
        return None
    return "passing" if facts.is_pass else findings[0].theme


def _describe_moon_try(comparison: MoveComparison, findings: Sequence[Finding]) -> str:
    """Return a sentence that calls a moon try one, with its chance unless a finding states it."""
    facts = comparison.facts
    better, worse = comparison
    if facts.view.moon:
        return ""
    better_chance, worse_chance = (float(each.is_own_moon.mean()) for each in comparison)
    move = describe_move(facts, better.cards, Cards())
    subject = f"Passing {move}" if facts.is_pass else f"T{move[1:]}"
    if any(finding.outcome == "own_moon" for finding in findings):
        if better_chance >= MIN_MOON_TRY_CHANCE:
            return f"{subject} is a moon try."
        return f"{subject} keeps a moon open." if findings[0].outcome == "own_moon" else ""
    if better_chance >= MIN_MOON_TRY_CHANCE:
        return f"{subject} is a moon try, which works {format_chance(better_chance)}."
    if findings and worse_chance >= MIN_MOON_TRY_CHANCE:
        move = describe_move(facts, worse.cards, better.cards)
        subject = f"Passing {move}" if facts.is_pass else f"T{move[1:]}"
        return f"{subject} is a moon try that works {format_chance(worse_chance)}: not enough."
    return ""


def _describe_small_cost(comparison: MoveComparison) -> str:
    """Return a sentence for a difference that is measurable, but costs little."""
    # In a game that is almost won or lost, the payoff discounts the deal's points.
    point_cost = (comparison.worse.margins - comparison.better.margins).mean()
    if point_cost >= 2 * MIN_NOTABLE_COST * comparison.facts.point_scale:
        return "With these totals it matters little to the game."
    return "It is a close choice."


def _describe_close_choice(comparison: MoveComparison, is_advice: bool) -> str:
    facts = comparison.facts
    better, worse = (each.cards for each in comparison)
    verb = "passing " if facts.is_pass else ""
    moves = (
        f"{verb}{describe_move(facts, better, Cards())} and "
        f"{verb}{describe_move(facts, worse, Cards())}"
    )
    cost = comparison.cost
    if cost.mean < -MIN_Z_SCORE * cost.error:
        return f"Of {moves}, the second comes out better."
    if facts.is_pass and is_advice:
        return "Several passes are about as good."
    if abs(cost.mean) + cost.error < facts.point_scale:
        return f"It hardly matters here: {moves} come out about the same."
    return f"It is too close to call between {moves}."
