"""The two levels that play by heuristics."""

from typing import ClassVar

from hearts.bots import heuristics
from hearts.bots.base import BuiltinBot, DecisionContext
from hearts.game.cards import PACK, Cards
from hearts.game.kernel.aliases import CardIndex, PositionArray, RngKey, Seat
from hearts.game.kernel.jit import compiled
from hearts.game.kernel.play import pass_card
from hearts.game.view import View


@compiled
def _select_next_card(
    positions: PositionArray, seat: Seat, style: int, rng_key: RngKey
) -> CardIndex:
    """Return the next card. A passed card is removed from the hand, for the next call."""
    position = positions[0]
    card = heuristics.select_card(position, seat, style, rng_key)
    if position.pending_pass_total:
        pass_card(position, seat, card)
    return card


class _HeuristicBot(BuiltinBot):
    style: ClassVar[int]

    def _choose_move(self, view: View, card_count: int) -> Cards:
        positions, seat, rng_key = DecisionContext.from_view(view, self.seed)
        cards = (_select_next_card(positions, seat, self.style, rng_key) for _ in range(card_count))
        return Cards(PACK[card] for card in cards)


class Beginner(_HeuristicBot):
    """Plays low and discards the Queen, without counting cards."""

    style = heuristics.BEGINNER


class Casual(_HeuristicBot):
    """Passes high cards, makes voids, ducks, flushes the Queen and stops an obvious moon."""

    style = heuristics.CASUAL
