"""Puts findings into a player's words, as templates."""

import re
from collections.abc import Sequence

from hearts.coach.certainty import get_certain_result
from hearts.coach.cost_components import DESIRABLE_OUTCOMES
from hearts.coach.position_facts import PositionFacts
from hearts.coach.results import Finding
from hearts.coach.templates import join_tokens, to_token
from hearts.game.cards import JACK_OF_DIAMONDS, Cards

MAX_RARE_CHANCE = 0.01


def describe_move(facts: PositionFacts, move: Cards, other: Cards) -> str:
    """Return "the {QS}" for a play, and the cards of a pass that `other` does not also pass."""
    if not facts.is_pass:
        return f"the {to_token(move[0])}"
    distinct_cards = [card for card in move if card not in other]
    if not distinct_cards or facts.view.passing == "scatter":
        return f"the {join_tokens(move)}"
    return f"the {join_tokens(distinct_cards)}"


def describe_findings(
    facts: PositionFacts, better: Cards, worse: Cards, findings: Sequence[Finding], is_advice: bool
) -> str:
    """Return sentences that state `findings` and the first of their causes.

    Advice starts from `better`, or from a cause that names it. A criticism starts from `worse`.
    """
    sentences = []
    has_cause = False
    for index, finding in enumerate(findings):
        first, second = (better, finding.better), (worse, finding.worse)
        if finding.cost < 0:
            sentence = _describe_comparison(facts, finding, first, second, is_addition=False)
            sentences.append(f"The price: {sentence[0].lower()}{sentence[1:]}")
            continue
        if not is_advice:
            first, second = second, first
        is_addition = index > 0 and _is_parallel(facts, findings[0], finding)
        sentence = _describe_comparison(facts, finding, first, second, is_addition)
        cause = "" if has_cause else finding.cause
        has_cause = has_cause or bool(cause)
        is_about_better = any(to_token(card) in cause for card in better)
        is_cause_first = is_advice and not index and is_about_better
        sentences += [cause, sentence] if is_cause_first else [sentence, cause]
    return " ".join(filter(None, sentences))


def _is_parallel(facts: PositionFacts, first: Finding, second: Finding) -> bool:
    """Return whether two findings have the same subject, and are both welcome or both not."""
    first_subject, second_subject = (_describe_outcome(facts, each)[0] for each in (first, second))
    is_first_desirable = first.outcome in DESIRABLE_OUTCOMES
    is_second_desirable = second.outcome in DESIRABLE_OUTCOMES
    return first_subject == second_subject and is_first_desirable == is_second_desirable


def _describe_comparison(
    facts: PositionFacts,
    finding: Finding,
    first: tuple[Cards, float],
    second: tuple[Cards, float],
    is_addition: bool,
) -> str:
    first_move = describe_move(facts, first[0], second[0])
    second_move = describe_move(facts, second[0], first[0])
    if facts.is_pass:
        opening, contrast = f"If you pass {first_move},", f"if you pass {second_move}"
    else:
        opening, contrast = f"With {first_move}", f"with {second_move}"
    subject, predicate = _describe_outcome(facts, finding)
    first_adverb = _get_adverb(facts, finding, *first) if finding.unit == "chance" else None
    subject += " also" if is_addition and not first_adverb else ""
    if finding.unit != "chance":
        first_value, second_value = _format_mean(first[1]), _format_mean(second[1])
        if first_value == "1":
            predicate = re.sub(r"# (\w+)s\b", r"# \1", predicate)
        clause = f"{subject} {predicate.replace('#', first_value)} on average"
        if finding.outcome.startswith("heart") and first_value == "0":
            clause = f"{subject} {predicate.replace('#', 'almost no')}"
            second_value += " on average"
        elif finding.outcome.startswith("heart") and second_value == "0":
            second_value = "almost none"
    else:
        second_value = _get_adverb(facts, finding, *second) or f"{second[1]:.0%}"
        if first_adverb:
            clause = f"{subject} {first_adverb} {predicate}"
            second_value += " of the time" if second_value.endswith("%") else ""
        else:
            clause = f"{subject} {predicate} {first[1]:.0%} of the time"
    return f"{opening} {clause}; {contrast}, {second_value}."


def _format_mean(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0").replace("-", "−")


def _get_adverb(facts: PositionFacts, finding: Finding, move: Cards, chance: float) -> str | None:
    """Return the adverb for an extreme `chance`. Only a proven result is "always" or "never"."""
    certain_result = get_certain_result(facts, move, finding.outcome, finding.seat)
    if certain_result is not None:
        return "always" if certain_result else "never"
    if chance < MAX_RARE_CHANCE:
        return "almost never"
    return "almost always" if chance > 1 - MAX_RARE_CHANCE else None


def _describe_outcome(facts: PositionFacts, finding: Finding) -> tuple[str, str]:
    """Return the subject and the predicate of an outcome. "#" stands for a mean."""
    has_partners = facts.view.rules.partners
    own_side = "you and your partner" if has_partners else "you"
    opponent = "an opponent" if finding.seat is None else to_token(finding.seat)
    if has_partners:
        opponent = "the other side"
    return {
        "queen": (own_side, "take the Queen"),
        "queen_this_trick": (own_side, "take the Queen on this trick"),
        "queen_without_moon": (own_side, "end up with the Queen and no moon"),
        "hearts": (own_side, "go on to take # hearts"),
        "heart_points": (own_side, "lose # points to hearts"),
        "high_spade_points": (own_side, "lose # points to the King and ace of spades"),
        "jack": (own_side, f"take the {to_token(JACK_OF_DIAMONDS)}"),
        "no_tricks": (own_side, "earn the bonus for taking no trick"),
        "own_moon": (own_side, "shoot the moon"),
        "opponent_moon": (opponent, "shoots the moon"),
        "stuck_on_lead": ("you", "get stuck on lead"),
        "game_won": (own_side, "win the game on this deal"),
        "game_lost": (opponent, "wins the game on this deal"),
        "opponent_score": (opponent, "ends the deal with # points"),
        "score": (own_side, "end the deal with # points"),
    }[finding.outcome]


def format_chance(chance: float) -> str:
    """Return an estimated `chance` as "46% of the time" or "almost always"."""
    return "almost always" if chance > 1 - MAX_RARE_CHANCE else f"{chance:.0%} of the time"
