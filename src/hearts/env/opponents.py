"""The bots in the seats that an environment's agent does not play."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

import numpy as np

from hearts.bots.base import Bot
from hearts.game.deal import Deal
from hearts.game.errors import HeartsError
from hearts.game.kernel.aliases import PositionArray, Seat
from hearts.game.rules import Rules
from hearts.sim.bot_factory import BotFactory, BotPool, BotSpec, check_bot_source, resolve_entrant
from hearts.sim.bot_worker import instantiate_bot
from hearts.sim.compiled_bots import AGENT, COMPILED_CONTROLLERS, PYTHON_BOT
from hearts.sim.duplicate import make_bot_move

type OpponentSpecs = BotSpec | Sequence[BotSpec]

AGENT_SEAT = 0


class Opponents:
    """The `controllers` of all seats. `specs` is one bot for every other seat, or one for each.

    With None, the agent plays every seat. Raises `HeartsError` for an invalid `specs`.
    """

    def __init__(self, specs: OpponentSpecs | None, rules: Rules) -> None:
        self.controllers = np.full(rules.players, AGENT, np.int64)
        self._rules = rules
        self._exit_stack = ExitStack()
        self._factories: dict[Seat, BotFactory] = {}
        self._bots: dict[Seat, Bot] = {}
        if specs is None:
            return
        if isinstance(specs, str) or not isinstance(specs, Sequence):
            specs = [specs] * (rules.players - 1)
        if len(specs) != rules.players - 1:
            raise HeartsError(
                f"opponents must be one bot or {rules.players - 1}, got {len(specs)}."
            )
        factories_by_name: dict[str, BotFactory] = {}
        for seat, spec in enumerate(specs, AGENT_SEAT + 1):
            self.controllers[seat] = PYTHON_BOT
            if not isinstance(spec, str):
                # An object stays in this process, so that a policy in training can be an opponent.
                check_bot_source(spec)
                self._factories[seat] = partial(instantiate_bot, spec)
            elif spec in COMPILED_CONTROLLERS:
                self.controllers[seat] = COMPILED_CONTROLLERS[spec]
            else:
                if spec not in factories_by_name:
                    pool = self._exit_stack.enter_context(BotPool(resolve_entrant(spec)))
                    factories_by_name[spec] = self._exit_stack.enter_context(pool.acquire_factory())
                self._factories[seat] = factories_by_name[spec]

    @property
    def has_python_bots(self) -> bool:
        """Whether any seat's controller is PYTHON_BOT."""
        return bool(self._factories)

    def create_bots(self, rng: np.random.Generator) -> None:
        """Create each PYTHON_BOT anew, with a seed from `rng`."""
        for seat, create_bot in self._factories.items():
            self._bots[seat] = create_bot(int(rng.integers(1 << 31)))

    def run_python_bot(self, positions: PositionArray, seat: Seat) -> None:
        """Make the move of `seat`, a PYTHON_BOT, in `positions[0]`."""
        (deal,) = Deal.from_positions(positions, self._rules)
        if len(legal_cards := deal.legal_cards()) == 1:
            deal.play(*legal_cards)
        else:
            make_bot_move(deal, seat, self._bots[seat])
        positions.view(np.uint8)[:] = deal.to_position_array().view(np.uint8)

    def close(self) -> None:
        """Stop the processes of the bots."""
        self._exit_stack.close()
