"""Why one card takes more penalty points than another."""

import re
from collections.abc import Iterator

from hearts.coach.causes.cause import (
    LATER_TRICKS,
    THIS_TRICK,
    Cause,
    TrickFilter,
    describe_guards,
    describe_rank,
)
from hearts.coach.outcomes import HIGH_SPADES_MASK, MoveOutcomes
from hearts.coach.position_facts import PositionFacts
from hearts.coach.results import Theme
from hearts.coach.templates import format_suit_count, get_suit_noun, join_tokens, to_token
from hearts.formatting import pluralize
from hearts.game.cards import QUEEN_OF_SPADES, QUEEN_OF_SPADES_MASK, SUITS, Card, Cards

# With more unseen cards of a suit for each other seat, a void is not to be expected.
SHORT_SUIT_CARDS_PER_SEAT = 2
MAX_LISTED_CARD_COUNT = 3


def list_play_causes(
    facts: PositionFacts, better: Card, worse: Card, is_about_queen: bool
) -> Iterator[Cause]:
    """Yield the facts that could make `worse` take the Queen, or other points, more often."""
    if is_about_queen:
        yield from _list_flushing_causes(facts, better, worse)
    yield from _list_current_trick_causes(facts, better, worse, is_about_queen)
    if is_about_queen:
        yield from _list_spade_causes(facts, better, worse)
    kept_card_causes = _list_kept_card_causes(facts, better, worse, is_about_queen)
    # A player does not think of a low card as dangerous before every other reason.
    if facts.count_lower(better) >= facts.count_higher(better):
        yield from kept_card_causes
    yield from _list_spent_card_causes(facts, better, worse)
    yield from _list_void_causes(facts, better, worse)
    yield from kept_card_causes
    yield from _list_lead_causes(facts, better, worse)
    yield from _list_suit_causes(facts, is_about_queen)


def _describe_contrast(facts: PositionFacts, better: Card, worse: Card) -> str:
    """Return a clause that says why `worse`, which overtakes, wins the trick more often."""
    winning_card = facts.winning_card
    if winning_card and not facts.overtakes(better):
        return f"the {to_token(better)} stays under the {to_token(winning_card)}"
    if not facts.count_unseen(worse.suit):
        return f"nobody else has a {get_suit_noun(worse.suit)} to beat the {to_token(worse)}"
    return f"the {to_token(worse)} {describe_rank(facts, worse)}"


def _list_current_trick_causes(
    facts: PositionFacts, better: Card, worse: Card, is_about_queen: bool
) -> Iterator[Cause]:
    if not facts.overtakes(worse):
        if facts.winning_seat in facts.team and worse in facts.penalty_cards:
            theme: Theme = "ducking_queen" if is_about_queen else "high_cards"
            text = (
                f"Your partner is winning the trick, so the {to_token(worse)} lands on your side."
            )
            yield Cause(theme, text, THIS_TRICK)
        return
    noun = get_suit_noun(worse.suit)
    contrast = _describe_contrast(facts, better, worse)
    unseen_count = facts.count_unseen(worse.suit)
    if not facts.trick_cards and not unseen_count:
        text = f"Nobody else has a {noun}, so the {to_token(worse)} wins and everyone discards."
        yield Cause("counting", text, THIS_TRICK)
    if is_about_queen:
        yield from _list_falling_queen_causes(facts, worse, contrast)
    else:
        points = facts.view.points_in(set(facts.trick_cards) & set(facts.penalty_cards))
        if points and facts.winning_card and not facts.overtakes(better):
            text = f"The trick already holds {pluralize(points, 'point')}, and {contrast}."
            yield Cause("high_cards", text, THIS_TRICK)
        if worse.suit == "H":
            yield from _list_heart_trick_causes(facts, worse, contrast)
            return
    for seat in facts.later_opponents:
        may_discard = not is_about_queen or facts.may_hold(seat, QUEEN_OF_SPADES)
        if worse.suit in facts.voids[seat] and may_discard:
            threat = _describe_holding(facts, seat) if is_about_queen else "can discard on you"
            text = f"{to_token(seat)} plays after you, is out of {noun}s and {threat}."
            yield Cause("counting", text, THIS_TRICK)
    if not facts.later_opponents or not unseen_count or worse == QUEEN_OF_SPADES:
        return
    if unseen_count <= SHORT_SUIT_CARDS_PER_SEAT * (facts.player_count - 1):
        unseen = f"{format_suit_count(unseen_count, worse.suit)} {_get_copula(unseen_count)}"
        contrast = re.sub(r"the \d+ \w+ still out", "them", contrast)
        text = f"Only {unseen} still out, so somebody after you may discard, and {contrast}."
        yield Cause("counting", text, THIS_TRICK)
    else:
        text = f"Somebody after you may be out of {noun}s, and {contrast}."
        yield Cause("ducking_queen" if is_about_queen else "high_cards", text, THIS_TRICK)


def _list_heart_trick_causes(facts: PositionFacts, worse: Card, contrast: str) -> Iterator[Cause]:
    lower_count = facts.count_lower(worse)
    void_seats = [seat for seat in facts.later_opponents if "H" in facts.voids[seat]]
    if lower_count < facts.count_higher(worse) and void_seats:
        subject = f"{join_tokens(void_seats)} {_get_copula(len(void_seats))}"
        text = f"{subject} out of hearts, so even the {to_token(worse)} can win this trick."
        yield Cause("counting", text, THIS_TRICK)
    yield Cause("high_cards", f"Whoever wins this trick takes hearts, and {contrast}.", THIS_TRICK)


def _get_copula(count: int) -> str:
    return "is" if count == 1 else "are"


def _describe_holding(facts: PositionFacts, seat: int) -> str:
    if facts.was_passed_to(seat, QUEEN_OF_SPADES):
        return "has the Queen that you passed"
    return "may hold the Queen"


def _list_falling_queen_causes(facts: PositionFacts, worse: Card, contrast: str) -> Iterator[Cause]:
    if QUEEN_OF_SPADES in facts.trick_cards:
        yield Cause("ducking_queen", f"The Queen is in this trick, and {contrast}.", THIS_TRICK)
    elif worse == QUEEN_OF_SPADES:
        higher_cards = [card for card in facts.unseen if card > worse]
        if facts.is_sure_to_win(worse):
            text = f"Nobody can beat the {to_token(worse)} on this trick."
        else:
            text = f"Only the {join_tokens(higher_cards)} can beat the {to_token(worse)}."
        yield Cause("ducking_queen", text, THIS_TRICK)
    elif worse > QUEEN_OF_SPADES:
        seats = [seat for seat in facts.later_opponents if facts.may_hold(seat, QUEEN_OF_SPADES)]
        if len(seats) == 1:
            text = f"{to_token(seats[0])} plays after you and {_describe_holding(facts, seats[0])}."
            yield Cause("ducking_queen", text, THIS_TRICK)
        elif seats:
            text = f"Somebody after you may drop the Queen under the {to_token(worse)}."
            yield Cause("ducking_queen", text, THIS_TRICK)


def _list_spade_causes(facts: PositionFacts, better: Card, worse: Card) -> Iterator[Cause]:
    spades = facts.get_held("S")
    low_spades = [card for card in spades if card < QUEEN_OF_SPADES]
    high_spades = [card for card in spades if card > QUEEN_OF_SPADES]
    winning_card = facts.winning_card
    if better == QUEEN_OF_SPADES and winning_card and not facts.overtakes(better):
        if winning_card.suit == "S":
            chance = f"The {to_token(better)} goes under the {to_token(winning_card)}"
        else:
            chance = f"You are out of {get_suit_noun(winning_card.suit)}s"
        text = f"{chance}, so you can be rid of the Queen now, and may get no other chance."
        yield Cause("ducking_queen", text, LATER_TRICKS)
    if better == QUEEN_OF_SPADES and facts.overtakes(better) and not facts.is_sure_to_win(better):
        catchers = join_tokens(card for card in facts.unseen if card > better)
        text = f"The Queen is hard to get rid of later, and now the {catchers} can still beat her."
        yield Cause("ducking_queen", text, LATER_TRICKS)
    if better in high_spades and facts.is_queen_unseen and worse not in high_spades:
        guards = describe_guards(sum(card != worse for card in low_spades), "low")
        text = (
            f"Playing the {to_token(worse)} keeps the {to_token(better)}, which can catch the "
            f"Queen later, with {guards} to play in its place."
        )
        yield Cause("ducking_queen", text, TrickFilter("later", HIGH_SPADES_MASK))
    if QUEEN_OF_SPADES in spades and worse in spades and worse != QUEEN_OF_SPADES:
        if better.suit != "S":
            guards = describe_guards(len(spades) - 2, "other")
            text = f"Playing the {to_token(worse)} leaves {guards} to guard your Queen."
            yield Cause("ducking_queen", text, TrickFilter("later", QUEEN_OF_SPADES_MASK))
    elif worse in low_spades and high_spades and facts.is_queen_unseen and better.suit != "S":
        guards = describe_guards(len(low_spades) - 1, "low")
        text = (
            f"Playing the {to_token(worse)} leaves {guards} to keep your "
            f"{join_tokens(high_spades)} away from the Queen."
        )
        yield Cause("ducking_queen", text, TrickFilter("later", HIGH_SPADES_MASK))


def _list_flushing_causes(facts: PositionFacts, better: Card, worse: Card) -> Iterator[Cause]:
    is_low_spade_lead = not facts.trick_cards and better.suit == "S" and better < QUEEN_OF_SPADES
    has_void = any(worse.suit in facts.voids[seat] for seat in facts.opponents)
    if is_low_spade_lead and worse.suit != "S" and facts.is_queen_unseen and not has_void:
        text = (
            f"The {to_token(better)} is below the Queen, and each spade lead helps to force her "
            "out before she can be discarded on you."
        )
        yield Cause("flushing_queen", text, None, MoveOutcomes.is_queen_flushed)


def _list_kept_card_causes(
    facts: PositionFacts, better: Card, worse: Card, is_about_queen: bool
) -> Iterator[Cause]:
    """Yield the facts about `better` as a card that is dangerous to keep."""
    if better == QUEEN_OF_SPADES or (better.suit == worse.suit and better < worse):
        return
    noun = get_suit_noun(better.suit)
    tricks = TrickFilter("later", facts.get_held(better.suit).mask)
    lower_count = facts.count_lower(better)
    if not facts.count_unseen(better.suit):
        if better.suit != worse.suit:
            text = f"Nobody else has a {noun}, so the {to_token(better)} wins if you must lead it."
            yield Cause("counting", text, tricks)
        return
    if lower_count <= (facts.count_lower(worse) if better.suit == worse.suit else 0):
        return
    prize = "a trick with the Queen in it" if is_about_queen else "points"
    danger = f"{describe_rank(facts, better)} and could later take {prize}"
    winning_card = facts.winning_card
    if winning_card is None:
        reason = _describe_lead_timing(facts, better) or f": it {danger}"
        text = f"Lead the {to_token(better)} now{reason}."
    elif better.suit != winning_card.suit:
        text = f"This is a free chance to discard the {to_token(better)}, which {danger}."
    elif not facts.overtakes(better):
        text = (
            f"The {to_token(better)} stays under the {to_token(winning_card)} now, but it {danger}."
        )
    elif not facts.later_seats and not facts.has_penalty(better):
        text = (
            "You play last and the trick has no points, so this is a free chance to shed the "
            f"{to_token(better)}, which {describe_rank(facts, better)}."
        )
    elif not facts.trick_index and not facts.view.rules.first_trick_points:
        text = (
            "Points are kept off the first trick, so this is the time to shed the "
            f"{to_token(better)}, which {describe_rank(facts, better)}."
        )
    else:
        text = f"Shed the {to_token(better)} now: it {danger}."
    yield Cause("high_cards", text, tricks)


def _describe_lead_timing(facts: PositionFacts, card: Card) -> str:
    """Return a clause that says why `card` is safer to lead now than later, or ""."""
    noun = get_suit_noun(card.suit)
    higher_count = facts.count_higher(card)
    if higher_count >= facts.count_lower(card):
        cards = f"{pluralize(higher_count, f'higher {noun}')} {_get_copula(higher_count)}"
        return f", while {cards} still out to beat it"
    has_void = any(card.suit in facts.voids[seat] for seat in facts.opponents)
    is_plentiful = facts.count_unseen(card.suit) >= SHORT_SUIT_CARDS_PER_SEAT * (
        facts.player_count - 1
    )
    if is_plentiful and not has_void and card.suit != "H":
        return ", while the others are likely to follow suit: later it would draw discards"
    return ""


def _is_exit(facts: PositionFacts, card: Card) -> bool:
    """Return whether `card` is certain to lose the trick if it is led now."""
    return facts.count_higher(card) > 0 and facts.count_lower(card) == 0


def _list_spent_card_causes(facts: PositionFacts, better: Card, worse: Card) -> Iterator[Cause]:
    """Yield the facts about `worse` as a low card that is needed later."""
    if better.suit == worse.suit and better < worse:
        return
    held = facts.get_held(worse.suit)
    higher_cards = Cards(
        card for card in held if facts.count_lower(card) > facts.count_lower(worse)
    )
    noun = get_suit_noun(worse.suit)
    other_duckers = [card for card in held if card != worse and card not in higher_cards]
    if higher_cards and facts.count_higher(worse) and len(other_duckers) <= 1:
        listed = join_tokens(higher_cards[-MAX_LISTED_CARD_COUNT:], "or")
        opening = f"You need the {to_token(worse)} later,"
        if other_duckers:
            opening = f"Playing the {to_token(worse)} leaves only the {to_token(other_duckers[0])}"
        text = f"{opening} to duck a {noun} trick that your {listed} could win."
        yield Cause("exits", text, TrickFilter("later", higher_cards.mask))
    if facts.count_higher(worse) > facts.count_lower(worse):
        text = (
            f"The {to_token(worse)} is worth keeping to get off lead with: "
            f"it {describe_rank(facts, worse)}."
        )
        if not _is_exit(facts, worse):
            higher = f"{facts.count_higher(worse)} of the {facts.count_unseen(worse.suit)}"
            text = (
                f"The {to_token(worse)} is worth keeping to get off lead with: "
                f"{higher} {noun}s still out beat it."
            )
        yield Cause("exits", text, TrickFilter("later", is_own_lead=True))


def _list_void_causes(facts: PositionFacts, better: Card, worse: Card) -> Iterator[Cause]:
    suit = better.suit
    remaining_count = len(facts.get_held(suit)) - 1
    if suit == worse.suit or remaining_count > 1 or not facts.count_unseen(suit):
        return
    noun = get_suit_noun(suit)
    has_queen = QUEEN_OF_SPADES in facts.hand and suit != "S" and worse != QUEEN_OF_SPADES
    discard = "discard the Queen" if has_queen else "discard"
    if remaining_count:
        text = (
            f"The {to_token(better)} leaves you one {noun}, so you can soon {discard} on {noun}s."
        )
    else:
        text = f"The {to_token(better)} is your last {noun}, so you can {discard} when one is led."
    yield Cause("voids", text, LATER_TRICKS, lambda outcomes: outcomes.count_discards(suit))


def _list_lead_causes(facts: PositionFacts, better: Card, worse: Card) -> Iterator[Cause]:
    if facts.overtakes(worse):
        verb = "wins" if facts.is_sure_to_win(worse) else "is more likely to win"
        text = f"The {to_token(worse)} {verb} this trick, and then you have to lead."
        own_leads = TrickFilter("any", is_own_lead=True)
        yield Cause("exits", text, own_leads, lambda outcomes: ~outcomes.wins_current_trick())
    if facts.overtakes(better):
        exits = [card for card in facts.hand if card != better and _is_exit(facts, card)]
        if exits:
            verb = "wins" if facts.is_sure_to_win(better) else "can win"
            text = (
                f"The {to_token(better)} {verb} this trick while you still have the "
                f"{to_token(exits[0])} to get off lead with."
            )
            yield Cause("exits", text, LATER_TRICKS, MoveOutcomes.wins_current_trick)
    hearts = Cards(card for card in facts.get_held("H") if card != worse)
    is_discard = facts.winning_card is not None and facts.winning_card.suit != worse.suit
    if worse.suit == "H" and is_discard and not facts.view.hearts_broken and hearts:
        text = (
            f"The {to_token(worse)} breaks hearts, so they can be led at your "
            f"{to_token(hearts[-1])}."
        )
        if better.suit != "H":
            yield Cause("high_cards", text, TrickFilter("later", hearts.mask))


def _list_suit_causes(facts: PositionFacts, is_about_queen: bool) -> Iterator[Cause]:
    """Yield, for want of a more specific fact, the suit whose tricks make the difference."""
    for suit in SUITS:
        if held := facts.get_held(suit):
            text = f"The danger is in the {get_suit_noun(suit)} tricks that you win later."
            theme: Theme = "ducking_queen" if is_about_queen else "high_cards"
            yield Cause(theme, text, TrickFilter("later", held.mask), is_vague=True)
