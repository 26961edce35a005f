"""Blunders that any player would notice, described with the public `View` alone.

Each pattern returns the legal cards that would be that blunder in a view.
"""

from hearts import Card, Deal, Rules, bots

QUEEN = Card("QS")


def get_winning_play(view):
    led_suit = view.trick[0].card.suit
    return max((play for play in view.trick if play.card.suit == led_suit), key=lambda p: p.card)


def get_point_takers(view):
    tricks = (t for t in view.tricks if any(card.suit == "H" or card == QUEEN for card in t.cards))
    return {trick.winner % 2 if view.rules.partners else trick.winner for trick in tricks}


def is_moon_impossible(view):
    return len(get_point_takers(view)) > 1


def list_unseen_above(view, card):
    return [other for other in view.unseen if other.suit == card.suit and other > card]


def list_unseen_below(view, card):
    return [other for other in view.unseen if other.suit == card.suit and other < card]


def is_last(view):
    return len(view.trick) == view.rules.players - 1


def is_overtaking(view, card):
    winning_card = get_winning_play(view).card
    return card.suit == winning_card.suit and card > winning_card


def is_certain_winner(view, card):
    return is_overtaking(view, card) and (is_last(view) or not list_unseen_above(view, card))


def is_trick_decided(view):
    return is_last(view) or not list_unseen_above(view, get_winning_play(view).card)


def is_opponent_shooting(view):
    """One opponent has every point so far, including the Queen and at least three hearts."""
    takers = get_point_takers(view)
    has_queen = any(QUEEN in trick.cards for trick in view.tricks)
    return len(takers) == 1 and view.seat not in takers and has_queen and max(view.points) >= 16


def take_queen_needlessly(view):
    if not view.trick or not is_moon_impossible(view):
        return []
    winners = [card for card in view.legal_cards() if is_certain_winner(view, card)]
    if all(card != QUEEN for _, card in view.trick):
        return [card for card in winners if card == QUEEN]
    return [] if all(is_overtaking(view, card) for card in view.legal_cards()) else winners


def keep_queen_under_higher_spade(view):
    if view.trick and get_winning_play(view).card > QUEEN and is_moon_impossible(view):
        return [card for card in view.legal_cards() if QUEEN in view.hand and card != QUEEN]
    return []


def drop_queen_on_partner(view):
    if not view.trick or get_winning_play(view).seat != (view.seat + 2) % 4:
        return []
    is_blunder = is_trick_decided(view) and is_moon_impossible(view)
    return [card for card in view.legal_cards() if is_blunder and card == QUEEN]


def lead_dead_suit(view):
    if view.trick or QUEEN not in view.unseen or not is_moon_impossible(view):
        return []
    lowest = [card for card in view.legal_cards() if not list_unseen_below(view, card)]
    dead = [card for card in lowest if not list_unseen_above(view, card)]
    return dead if dead != lowest else []


def leave_jack(view):
    if not is_last(view) or view.points_in(card for _, card in view.trick) != -10:
        return []
    ducks = [card for card in view.legal_cards() if not is_overtaking(view, card)]
    return ducks if is_moon_impossible(view) else []


def duck_heart_that_stops_moon(view):
    if not is_opponent_shooting(view) or all(card.suit != "H" for _, card in view.trick):
        return []
    if get_winning_play(view).seat not in get_point_takers(view):
        return []
    if not any(is_certain_winner(view, card) for card in view.legal_cards()):
        return []
    return [card for card in view.legal_cards() if not is_certain_winner(view, card)]


def discard_only_stopper(view):
    if not view.trick or not is_opponent_shooting(view) or not is_trick_decided(view):
        return []
    if get_winning_play(view).seat not in get_point_takers(view):
        return []
    hearts = [card for card in view.legal_cards() if card.suit == "H"]
    stoppers = [c for c in hearts if list_unseen_below(view, c) and not list_unseen_above(view, c)]
    return stoppers if len(stoppers) == 1 and not is_overtaking(view, stoppers[0]) else []


POINT_PATTERNS = {
    take_queen_needlessly: Rules(),
    keep_queen_under_higher_spade: Rules(),
    lead_dead_suit: Rules(),
    drop_queen_on_partner: Rules.preset("partnership"),
    leave_jack: Rules.preset("omnibus"),
}
MOON_PATTERNS = {duck_heart_that_stops_moon: Rules(), discard_only_stopper: Rules()}


def find_cases(pattern, level, deal_count):
    """Yield each view, in deals played by `level`, where the blunder is possible and avoidable."""
    bot = bots.create(level, seed=0)
    rules = (POINT_PATTERNS | MOON_PATTERNS)[pattern]
    for index in range(deal_count):
        deal = Deal.shuffled(f"blunders/{index}", "hold", rules)
        while deal.turn is not None:
            view = deal.view(deal.turn)
            if len(view.legal_cards()) > 1 and 0 < len(blunders := pattern(view)) < len(
                view.legal_cards()
            ):
                yield view, blunders
            deal.play(bot.choose_card(view))
