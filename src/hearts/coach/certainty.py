"""Decides when an outcome is certain or impossible, so that "always" and "never" are proven."""

from hearts.coach.position_facts import PositionFacts
from hearts.coach.results import Outcome
from hearts.game.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards


def get_certain_result(
    facts: PositionFacts, move: Cards, outcome: Outcome, seat: int | None
) -> bool | None:
    """Return whether `outcome` happens after `move` in every deal and line of play, or None.

    `seat` is the opponent that `outcome` concerns. None means that neither is proven.
    """
    if facts.is_pass:
        return None
    card = move[0]
    match outcome:
        case "queen":
            return _is_taken_now(facts, card, QUEEN_OF_SPADES)
        case "jack":
            return _is_taken_now(facts, card, JACK_OF_DIAMONDS)
        case "queen_without_moon":
            is_taken = _is_taken_now(facts, card, QUEEN_OF_SPADES)
            return None if is_taken and facts.can_shoot_after(facts.seat, card) else is_taken
        case "queen_this_trick":
            if QUEEN_OF_SPADES in (*facts.trick_cards, card):
                return _is_taken_now(facts, card, QUEEN_OF_SPADES)
            may_fall = any(facts.may_hold(other, QUEEN_OF_SPADES) for other in facts.later_seats)
            takers = facts.get_possible_winners(card)
            if card.suit == "S" == (*facts.trick_cards, card)[0].suit and card < QUEEN_OF_SPADES:
                takers.discard(facts.seat)  # If she falls, she beats this card.
            return None if may_fall and facts.team & takers else False
        case "no_tricks":
            return False if facts.get_possible_winners(card) <= facts.team else None
        case "own_moon":
            return None if facts.can_shoot_after(facts.seat, card) else False
        case "opponent_moon":
            shooters = facts.opponents if seat is None else [seat]
            return None if any(facts.can_shoot_after(each, card) for each in shooters) else False
    return None


def _is_taken_now(facts: PositionFacts, card: Card, target: Card) -> bool | None:
    """Return whether the team takes `target`, if playing `card` settles that."""
    if target not in (*facts.trick_cards, card):
        return None
    winners = facts.get_possible_winners(card)
    if winners <= facts.team:
        return True
    return None if winners & facts.team else False
