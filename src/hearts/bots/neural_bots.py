"""The two levels that play by the trained network."""

import math
import os

from hearts.bots.base import BuiltinBot, DecisionContext
from hearts.bots.network.inference import load_network
from hearts.bots.network.policy import PolicyEvaluator
from hearts.bots.network.weights import DEFAULT_WEIGHTS_PATH
from hearts.bots.search.monte_carlo import MASTER_CONFIG, MonteCarloSearch
from hearts.bots.search.payoff import is_game_end_in_reach, should_play_to_win
from hearts.game.cards import Cards
from hearts.game.errors import HeartsError
from hearts.game.seeds import Seed
from hearts.game.view import View

type WeightsPath = str | os.PathLike[str]


class Expert(BuiltinBot):
    """Plays the policy's first choice, for the fewest points in each deal.

    `weights` is the path of a weights file. Raises `HeartsError` if that file is invalid.
    """

    def __init__(
        self, seed: Seed | None = None, weights: WeightsPath = DEFAULT_WEIGHTS_PATH
    ) -> None:
        super().__init__(seed)
        self._network = load_network(weights)

    def _choose_move(self, view: View, card_count: int) -> Cards:
        context = DecisionContext.from_view(view, self.seed)
        evaluator = PolicyEvaluator(
            self._network, context, plays_to_win=False, filters_blunders=True
        )
        return evaluator.sample_equivalent_move(evaluator.select_greedy_move(card_count))


class Master(Expert):
    """Searches the hidden cards, and plays to win the game.

    `effort` scales the search's budget; 0 disables the search. Raises `HeartsError` if it is
    negative or not finite.
    """

    def __init__(
        self,
        seed: Seed | None = None,
        weights: WeightsPath = DEFAULT_WEIGHTS_PATH,
        effort: float = 1.0,
    ) -> None:
        super().__init__(seed, weights)
        if not 0 <= effort < math.inf:
            raise HeartsError(f"effort must be a number of 0 or more, not {effort}.")
        self.effort = effort

    def _choose_move(self, view: View, card_count: int) -> Cards:
        context = DecisionContext.from_view(view, self.seed)
        plays_to_win = should_play_to_win(context.positions)
        # Near the end of a game, even taking the Queen on purpose can be right.
        filters_blunders = not (plays_to_win and is_game_end_in_reach(context.positions))
        evaluator = PolicyEvaluator(self._network, context, plays_to_win, filters_blunders)
        if not self.effort:
            return evaluator.sample_equivalent_move(evaluator.select_greedy_move(card_count))
        # Unlikely moves are searched too: in rare positions the policy is confident and wrong.
        moves = evaluator.list_moves(card_count, MASTER_CONFIG.max_move_count)
        if len(moves) == 1:
            return evaluator.sample_equivalent_move(moves[0].cards)
        search = MonteCarloSearch(evaluator, moves, MASTER_CONFIG)
        best = search.run(MASTER_CONFIG.evaluation_budget * self.effort)
        return evaluator.sample_equivalent_move(best.move.cards)
