"""Environments for reinforcement learning. An action is a card's index."""

from typing import TYPE_CHECKING, Any

from hearts.env.batch import BatchEnv
from hearts.env.observation import VERSION, encode_action_mask, encode_observation, layout
from hearts.env.policy_bot import PolicyBot
from hearts.game.rules import STANDARD, Rules

if TYPE_CHECKING:
    from hearts.env.aec import HeartsEnv
    from hearts.env.single_agent import SingleAgentEnv

__all__ = [
    "VERSION",
    "BatchEnv",
    "PolicyBot",
    "SingleAgentEnv",
    "encode_action_mask",
    "encode_observation",
    "env",
    "layout",
]


def env(rules: Rules = STANDARD, render_mode: str | None = None) -> HeartsEnv:
    """Return a PettingZoo AEC environment. It needs the package's `env` extra.

    `render_mode` is "ansi", "human" or None. Raises `HeartsError` for an invalid argument.
    """
    from hearts.env.aec import HeartsEnv

    return HeartsEnv(rules, render_mode)


def __getattr__(name: str) -> Any:
    # It needs Gymnasium, which the rest of the package does not.
    if name == "SingleAgentEnv":
        from hearts.env.single_agent import SingleAgentEnv

        return SingleAgentEnv
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
