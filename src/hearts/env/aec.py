"""One deal at a time, as a PettingZoo AEC environment."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from hearts.env.episodes import RENDER_MODES, check_render_mode, create_random_deal, render_deal
from hearts.env.observation import VERSION, encode_view, get_observation_size
from hearts.game.cards import PACK_SIZE, Card, CardLike
from hearts.game.deal import Deal
from hearts.game.errors import HeartsError, IllegalMove, check_type
from hearts.game.kernel.aliases import Int8Array
from hearts.game.rules import Rules, check_rules
from hearts.game.seeds import Seed, derive_integer_seed


class HeartsEnv(AECEnv):  # type: ignore[misc]
    """A pass is one action for each card. At the end, each agent's reward is minus its score."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": f"hearts_v{VERSION}",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, render_mode: str | None = None) -> None:
        super().__init__()
        check_render_mode(render_mode)
        check_rules(rules)
        self.rules = rules
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        sizes = {"observation": get_observation_size(rules), "action_mask": PACK_SIZE}
        self.observation_spaces = {
            agent: spaces.Dict(
                {key: spaces.Box(0, 1, (size,), np.int8) for key, size in sizes.items()}
            )
            for agent in self.possible_agents
        }
        self.action_spaces = {agent: spaces.Discrete(PACK_SIZE) for agent in self.possible_agents}
        self._rng = np.random.default_rng()
        self._deal: Deal | None = None

    @property
    def deal(self) -> Deal:
        """The current deal. Raises `IllegalMove` before the first `reset`."""
        if self._deal is None:
            raise IllegalMove("Call reset() before you use the environment.")
        return self._deal

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of the observations of `agent`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of the actions of `agent`."""
        return self.action_spaces[agent]

    def reset(self, seed: Seed | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a random deal or, with `options={"deal": deal}`, continue a copy of that deal.

        Raises `HeartsError` if that deal is finished or has other rules.
        """
        if seed is not None:
            self._rng = np.random.default_rng(derive_integer_seed(seed))
        deal = (options or {}).get("deal")
        if deal is None:
            self._deal = create_random_deal(self.rules, self._rng)
        else:
            check_type('options["deal"]', deal, Deal)
            if deal.rules != self.rules or deal.phase == "over":
                raise HeartsError("The deal must be unfinished, and have this environment's rules.")
            self._deal = deal.copy()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._selected_cards: list[Card] = []
        self._select_agent()

    def observe(self, agent: str) -> dict[str, Int8Array]:
        """Return the "observation" and the "action_mask" of `agent`, or raise `HeartsError`."""
        if agent not in self.possible_agents:
            raise HeartsError(f"agent must be one of {self.possible_agents}, got {agent!r:.40}.")
        seat = self.possible_agents.index(agent)
        view = self.deal.view(seat)
        is_acting = seat == self._acting_seat
        if is_acting and self._selected_cards:
            observation, mask = encode_view(view, self._selected_cards)
        else:
            observation, mask = encode_view(view)
        if not is_acting:
            mask[:] = 0
        return {"observation": observation, "action_mask": mask}

    def last(self, observe: bool = True) -> Any:
        """As `AECEnv.last`, but raises `IllegalMove` before the first `reset`."""
        _ = self.deal
        return super().last(observe)

    def step(self, action: Any) -> None:
        """Pass or play the card `action` for the selected agent.

        Raises `InvalidCard` or `IllegalMove`, and then changes nothing.
        """
        deal = self.deal
        if self.terminations.get(self.agent_selection, True):
            if action is not None or not self.agents:
                raise IllegalMove("The deal is over: step each agent with None, then call reset().")
            self._was_dead_step(action)
            return
        if deal.phase == "passing":
            self._select_card(action)
        else:
            deal.play(action)
        if deal.phase == "over":
            scores = zip(self.agents, deal.scores, strict=True)
            self.rewards = {agent: -score for agent, score in scores}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self._select_agent()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Print the deal or return it as text, according to `render_mode`."""
        return render_deal(self.deal, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _select_agent(self) -> None:
        turn = self.deal.turn
        self._acting_seat = self.deal.waiting[0] if turn is None else turn
        self.agent_selection: str = self.possible_agents[self._acting_seat]

    def _select_card(self, action: CardLike) -> None:
        card = Card(action)
        if card in self._selected_cards or card not in self.deal.hand(self._acting_seat):
            raise IllegalMove(f"You do not hold the {card.name}.")
        self._selected_cards.append(card)
        if len(self._selected_cards) == self.rules.pass_size:
            self.deal.pass_cards(self._acting_seat, self._selected_cards)
            self._selected_cards = []
