"""Why one pass takes more penalty points than another."""

from collections.abc import Iterator

from hearts.coach.causes.cause import Cause, TrickFilter, describe_guards
from hearts.coach.outcomes import HIGH_SPADES_MASK
from hearts.coach.position_facts import PositionFacts, filter_suit
from hearts.coach.templates import get_suit_noun, join_tokens, to_token
from hearts.game.cards import QUEEN_OF_SPADES, QUEEN_OF_SPADES_MASK, SUIT_MASKS, SUITS, Cards

MIN_SAFE_GUARD_COUNT = 3
MIN_HIGH_RANK = 9


def list_pass_causes(
    facts: PositionFacts, better: Cards, worse: Cards, is_about_queen: bool
) -> Iterator[Cause]:
    """Yield the facts that could make `worse` take the Queen, or other points, more often."""
    better_hand = Cards(card for card in facts.hand if card not in better)
    worse_hand = Cards(card for card in facts.hand if card not in worse)
    if is_about_queen:
        yield from _list_spade_causes(better_hand, worse_hand)
    for suit in reversed(SUITS):
        yield from _list_suit_causes(filter_suit(better_hand, suit), filter_suit(worse_hand, suit))
    for suit in SUITS:
        remaining_count = len(filter_suit(better_hand, suit))
        if remaining_count <= 1 and len(filter_suit(worse_hand, suit)) > remaining_count:
            yield _create_void_cause(filter_suit(better, suit), remaining_count)


def _create_void_cause(passed: Cards, remaining_count: int) -> Cause:
    suit = passed[0].suit
    noun = get_suit_noun(suit)
    text = (
        f"Passing the {join_tokens(passed)} leaves you {'one' if remaining_count else 'no'} "
        f"{noun}, so you can discard sooner when {noun}s are led."
    )
    return Cause("passing", text, None, lambda outcomes: outcomes.count_discards(suit))


def _list_spade_causes(better_hand: Cards, worse_hand: Cards) -> Iterator[Cause]:
    better_spades = filter_suit(better_hand, "S")
    worse_spades = filter_suit(worse_hand, "S")
    lost_guards = [card for card in better_spades if card < QUEEN_OF_SPADES]
    lost_guards = [card for card in lost_guards if card not in worse_spades]
    if QUEEN_OF_SPADES in worse_spades:
        # The King and the ace guard the Queen as well as a low spade does.
        guards = describe_guards(len(worse_spades) - 1, "other")
        if QUEEN_OF_SPADES not in better_spades:
            text = f"With {guards} to guard her, spade leads can force out a Queen that you keep."
            yield Cause("passing", text, TrickFilter("any", QUEEN_OF_SPADES_MASK))
        elif len(worse_spades) < len(better_spades):
            passed = join_tokens(card for card in better_spades if card not in worse_spades)
            text = f"Passing the {passed} leaves {guards} to guard your Queen."
            yield Cause("passing", text, TrickFilter("any", QUEEN_OF_SPADES_MASK))
        return
    if QUEEN_OF_SPADES in better_spades and len(better_spades) > MIN_SAFE_GUARD_COUNT:
        guards = describe_guards(len(better_spades) - 1, "other")
        text = f"With {guards} to guard her, the Queen is safer in your hand than in another."
        yield Cause("passing", text)
    high_spades = [card for card in worse_spades if card > QUEEN_OF_SPADES]
    guards = describe_guards(len(worse_spades) - len(high_spades), "low")
    if kept := [card for card in high_spades if card not in better_spades]:
        text = f"If you keep the {join_tokens(kept)}, with {guards}, you can catch the Queen."
        yield Cause("passing", text, TrickFilter("any", HIGH_SPADES_MASK))
    if lost_guards:
        text = (
            f"Passing the {join_tokens(lost_guards)} leaves you {guards} to play "
            "while the Queen is hunted."
        )
        yield Cause("passing", text, TrickFilter("any", QUEEN_OF_SPADES_MASK | HIGH_SPADES_MASK))


def _list_suit_causes(better_cards: Cards, worse_cards: Cards) -> Iterator[Cause]:
    """Yield the facts about one suit, of which the two passes keep these cards."""
    if not worse_cards:
        return
    suit = worse_cards[0].suit
    noun = get_suit_noun(suit)
    tricks = TrickFilter("any", SUIT_MASKS[SUITS.index(suit)])
    kept = [card for card in worse_cards if card not in better_cards and card != QUEEN_OF_SPADES]
    if high_cards := [card for card in kept if card.rank >= MIN_HIGH_RANK]:
        pronoun = "it" if len(high_cards) == 1 else "they"
        text = f"If you keep the {join_tokens(high_cards)}, {pronoun} can win costly {noun} tricks."
        yield Cause("passing", text, tricks)
    passed = [card for card in better_cards if card not in worse_cards]
    if low_cards := [card for card in passed if card < worse_cards[0]]:
        text = (
            f"You need the {join_tokens(low_cards)} to duck {noun} tricks "
            f"that your {to_token(worse_cards[-1])} could win."
        )
        yield Cause("passing", text, tricks)
