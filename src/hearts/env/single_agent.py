"""One seat against bots, as a Gymnasium environment."""

from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from hearts.env.episodes import RENDER_MODES, check_render_mode, create_random_deal, render_deal
from hearts.env.observation import get_observation_size, write_observation
from hearts.env.opponents import AGENT_SEAT, Opponents, OpponentSpecs
from hearts.game.cards import PACK_SIZE, Card
from hearts.game.deal import Deal
from hearts.game.errors import HeartsError, IllegalMove
from hearts.game.game import get_next_setup
from hearts.game.kernel.aliases import CardIndex, Int8Array, Int64Array, PositionArray, RngKey, Seat
from hearts.game.kernel.jit import compiled
from hearts.game.kernel.play import apply_action
from hearts.game.kernel.position import NO_SEAT
from hearts.game.rules import STANDARD, Rules, check_rules
from hearts.game.scores import get_moon_points
from hearts.game.seeds import Seed, derive_integer_seed
from hearts.sim.compiled_bots import run_compiled_bots

type Info = dict[str, Any]

_NO_CARD = -1
_MAX_MOONS_PER_DEAL = 2  # A sun counts double.


class SingleAgentEnv(gymnasium.Env[Int8Array, Any]):
    """The agent plays seat 0 against `opponents`: one bot as the arena takes it, or one a seat.

    An `episode` is one "deal" or a whole "game". The `reward` is minus the agent's "score" at the
    end of each deal or, for a game, its share of the "win" at the end. `info` has the game's
    "totals", and at the end of a deal its "scores". An action outside `action_masks()` ends the
    episode with a large negative reward, and sets `info["illegal_action"]`.

    Raises `HeartsError` for an invalid argument.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 - as in the base

    def __init__(
        self,
        opponents: OpponentSpecs = "casual",
        rules: Rules = STANDARD,
        *,
        episode: Literal["deal", "game"] = "deal",
        reward: Literal["score", "win"] = "score",
        render_mode: str | None = None,
    ) -> None:
        check_rules(rules)
        check_render_mode(render_mode)
        if episode not in ("deal", "game"):
            raise HeartsError(f"episode must be 'deal' or 'game', got {episode!r:.40}.")
        if reward != "score" and (reward, episode) != ("win", "game"):
            raise HeartsError(f"reward must be 'score', or 'win' for a game, got {reward!r:.40}.")
        if opponents is None:
            raise HeartsError("opponents must be a bot or a list of bots, got None.")
        self.rules = rules
        self.render_mode = render_mode
        self.observation_space = spaces.Box(0, 1, (get_observation_size(rules),), np.int8)
        self.action_space = spaces.Discrete(PACK_SIZE)
        self._plays_game = episode == "game"
        self._rewards_win = reward == "win"
        self._opponents = Opponents(opponents, rules)
        self._positions: PositionArray | None = None
        self._observation = np.zeros(get_observation_size(rules), np.int8)
        self._mask = np.zeros(PACK_SIZE, np.int8)
        self._is_running = False

    @property
    def deal(self) -> Deal:
        """A copy of the current deal. Raises `IllegalMove` before the first `reset`."""
        if self._positions is None:
            raise IllegalMove("Call reset() before you use the environment.")
        return Deal.from_positions(self._positions, self.rules)[0]

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each of the 52 actions is legal now."""
        return self._mask.astype(np.bool_)

    def reset(
        self, *, seed: Seed | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Int8Array, Info]:
        """Start an episode, and return the agent's first observation and the info."""
        super().reset(seed=None if seed is None else derive_integer_seed(seed))
        self._opponents.create_bots(self.np_random)
        if self._plays_game:
            self._start_game_deal(None)
        else:
            self._start_deal(create_random_deal(self.rules, self.np_random))
        self._is_running = True
        return self._observation.copy(), {"totals": self._totals}

    def step(self, action: Any) -> tuple[Int8Array, float, bool, bool, Info]:
        """Pass or play `action`. Return the observation, reward, terminated, truncated and info.

        Raises `InvalidCard` if `action` is not a card, or `IllegalMove` outside an episode.
        """
        if not self._is_running:
            raise IllegalMove("Call reset() before step(): no episode is running.")
        card = int(Card(action))
        reward = 0.0
        info: Info = {}
        if not self._mask[card]:
            self._is_running = False
            reward = self._get_illegal_action_reward()
            info["illegal_action"] = True
        elif self._advance(card) == NO_SEAT:
            reward = self._finish_deal(info)
        info["totals"] = self._totals
        if self.render_mode == "human":
            self.render()
        return self._observation.copy(), reward, not self._is_running, False, info

    def render(self) -> Any:
        """Print the deal or return it as text, according to `render_mode`."""
        return render_deal(self.deal, self.render_mode)

    def close(self) -> None:
        """Stop the processes of any opponents."""
        self._opponents.close()

    def _start_game_deal(self, previous: Deal | None) -> None:
        setup = get_next_setup(self.rules, previous)
        self._start_deal(Deal.shuffled(self.np_random, rules=self.rules, **setup))

    def _start_deal(self, deal: Deal) -> None:
        self._positions = deal.to_position_array()
        self._totals = deal.totals
        self._rng_key = int(self.np_random.bit_generator.random_raw()) >> 1
        self._advance(_NO_CARD)

    def _advance(self, card: CardIndex) -> Seat:
        """Apply `card` and the bots' replies. Return AGENT_SEAT, or NO_SEAT at the end."""
        assert self._positions is not None
        opponents = self._opponents
        arrays = self._positions, opponents.controllers, self._observation, self._mask
        while (seat := _advance_position(card, self._rng_key, *arrays)) > AGENT_SEAT:
            opponents.run_python_bot(self._positions, seat)
            card = _NO_CARD
        return seat

    def _finish_deal(self, info: Info) -> float:
        """Add the result to `info`, start the next deal if there is one, and return the reward."""
        deal = self.deal
        info["scores"] = scores = deal.scores
        self._totals = deal.totals_after
        winners = deal.game_winners if self._plays_game else ()
        if winners:
            info["winners"] = winners
        if self._plays_game and not winners:
            self._start_game_deal(deal)
        else:
            self._is_running = False
        if not self._rewards_win:
            return float(-scores[AGENT_SEAT])
        team_size = len(self.rules.teams[0])
        return team_size / len(winners) if AGENT_SEAT in winners else 0.0

    def _get_illegal_action_reward(self) -> float:
        if self._rewards_win:
            return -1.0
        max_points = _MAX_MOONS_PER_DEAL * get_moon_points(self.rules)
        if not self._plays_game:
            return -max_points
        return -(
            max_points * self.rules.deals if self.rules.deals else max_points + self.rules.target
        )


@compiled
def _advance_position(
    card: CardIndex,
    rng_key: RngKey,
    positions: PositionArray,
    controllers: Int64Array,
    observation: Int8Array,
    mask: Int8Array,
) -> Seat:
    position = positions[0]
    if card != _NO_CARD:
        apply_action(position, AGENT_SEAT, card)
    seat = run_compiled_bots(position, controllers, rng_key)
    write_observation(position, AGENT_SEAT, observation, mask)
    return seat
