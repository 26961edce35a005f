"""Asks any bot for a move, and validates it."""

from hearts import Cards, View, bots
from hearts.game.cards import parse_cards


def ask_for_move(bot: bots.Bot, view: View) -> Cards:
    """Return the pass or play of `bot` in `view`. Raises `ValueError` if it is illegal."""
    if view.phase == "passing":
        cards = parse_cards(bot.choose_pass(view))
        is_legal = len(cards) == len(set(cards) & set(view.hand)) == view.rules.pass_size
    else:
        cards = parse_cards([bot.choose_card(view)])
        is_legal = cards[0] in view.legal_cards()
    if not is_legal:
        raise ValueError(f"the move {cards} is illegal")
    return cards
