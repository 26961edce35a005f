"""A candidate cause, and the test of whether the rollouts support it."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

import numpy as np

from hearts.coach.outcomes import BoolArray, MoveComparison, MoveOutcomes
from hearts.coach.position_facts import PositionFacts
from hearts.coach.results import Theme
from hearts.coach.templates import format_suit_count, get_suit_noun
from hearts.game.cards import ALL_CARDS_MASK, Card
from hearts.game.kernel.aliases import CardMask, Float64Array


class Evidence(NamedTuple):
    """The least that the rollouts must show for a cause."""

    explained_share: float
    mechanism_gain: float


STRONG_EVIDENCE = Evidence(explained_share=0.55, mechanism_gain=0.1)
FAIR_EVIDENCE = Evidence(explained_share=0.35, mechanism_gain=0.04)


class TrickFilter(NamedTuple):
    """Selects the tricks in which a cause has its effect."""

    timing: Literal["now", "later", "any"] = "any"
    winning_mask: CardMask = ALL_CARDS_MASK  # the trick is won by one of these cards
    is_own_lead: bool = False

    def sum_costs(self, outcomes: MoveOutcomes, mask: CardMask) -> Float64Array:
        """Return, for each world, the cost of the cards of `mask` in the selected tricks."""
        costs = outcomes.compute_trick_costs(mask)
        costs *= self.winning_mask >> outcomes.winning_cards & 1
        if self.is_own_lead:
            costs *= outcomes.leaders == outcomes.facts.seat
        tricks = {"now": slice(1), "later": slice(1, None), "any": slice(None)}[self.timing]
        total: Float64Array = costs[:, tricks].sum(axis=1)
        return total


THIS_TRICK = TrickFilter("now")
LATER_TRICKS = TrickFilter("later")


class Cause(NamedTuple):
    """A fact, as a sentence template, with what the rollouts must show for it to be the cause."""

    theme: Theme
    template: str
    tricks: TrickFilter | None = None  # these hold most of the difference in points
    # A value that the better move raises.
    mechanism: Callable[[MoveOutcomes], BoolArray | Float64Array] | None = None
    is_vague: bool = False  # stated only if no other cause is supported

    def is_supported(self, comparison: MoveComparison, mask: CardMask, evidence: Evidence) -> bool:
        """Return whether this cause accounts for the difference in the cost of `mask`."""
        better, worse = comparison
        if self.mechanism:
            gain = np.mean(self.mechanism(better)) - np.mean(self.mechanism(worse))
            if gain < evidence.mechanism_gain:
                return False
        if self.tricks is None:
            return True
        explained, total = (
            np.mean(tricks.sum_costs(worse, mask) - tricks.sum_costs(better, mask))
            for tricks in (self.tricks, TrickFilter())
        )
        return bool(explained >= evidence.explained_share * total > 0)


def select_cause(
    causes: Iterable[Cause], comparison: MoveComparison, mask: CardMask
) -> Cause | None:
    """Return the first of `causes` that the rollouts support best, for the cost of `mask`."""
    causes = list(causes)
    tiers = (False, STRONG_EVIDENCE), (False, FAIR_EVIDENCE), (True, STRONG_EVIDENCE)
    for is_vague, evidence in tiers:
        for cause in causes:
            if cause.is_vague == is_vague and cause.is_supported(comparison, mask, evidence):
                return cause
    return None


def describe_rank(facts: PositionFacts, card: Card) -> str:
    """Return a predicate such as "beats 5 of the 7 clubs still out". Some must be unseen."""
    noun = get_suit_noun(card.suit)
    unseen_count = facts.count_unseen(card.suit)
    lower_count = facts.count_lower(card)
    if unseen_count == 1:
        return f"{'beats' if lower_count else 'loses to'} the only {noun} still out"
    if lower_count in (0, unseen_count):
        return f"{'beats' if lower_count else 'loses to'} every {noun} still out"
    return f"beats {lower_count} of the {format_suit_count(unseen_count, card.suit)} still out"


def describe_guards(count: int, adjective: str) -> str:
    """Return "no low spade" or "only 2 low spades", where "low" is `adjective`."""
    if not count:
        return f"no {adjective} spade"
    return f"{'only ' if count < 3 else ''}{count} {adjective} spade{'s' if count > 1 else ''}"
