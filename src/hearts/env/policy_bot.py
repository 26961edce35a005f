"""The adapter from a policy, trained in an environment, to a bot."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from hearts.env.observation import encode_view
from hearts.game.cards import PACK_SIZE, Card, Cards
from hearts.game.errors import HeartsError, IllegalMove
from hearts.game.kernel.aliases import Int8Array
from hearts.game.view import View

type Policy = Callable[[Int8Array, Int8Array], ArrayLike]


class PolicyBot:
    """A bot that calls `policy(observation, action_mask)` for each card that it passes or plays.

    `policy` returns an action, or 52 scores of which the highest legal one is chosen. Both methods
    raise `HeartsError` if it returns anything else.
    """

    def __init__(self, policy: Policy) -> None:
        if not callable(policy):
            raise HeartsError(f"policy must be a function, got {type(policy).__name__}.")
        self.policy = policy

    def choose_pass(self, view: View) -> Cards:
        """Return the cards to pass, in the order chosen."""
        selected: list[Card] = []
        for _ in range(view.rules.pass_size):
            selected.append(self._select_card(view, selected))
        return Cards(selected)

    def choose_card(self, view: View) -> Card:
        """Return the card to play."""
        return self._select_card(view, [])

    def _select_card(self, view: View, selected: list[Card]) -> Card:
        observation, mask = encode_view(view, selected)
        legal_actions = mask.nonzero()[0]
        if not len(legal_actions):
            raise IllegalMove("This seat has no move to make.")
        output = np.asarray(self.policy(observation, mask)).ravel()
        if output.size == PACK_SIZE:
            return Card(legal_actions[output[legal_actions].argmax()])
        if output.size != 1 or output.dtype.kind not in "iu":
            raise HeartsError(f"policy must return an action or 52 scores, got {output!r:.60}.")
        card = Card(output.item())
        if card not in legal_actions:
            raise IllegalMove(f"policy chose {card}, which the mask does not allow.")
        return card
