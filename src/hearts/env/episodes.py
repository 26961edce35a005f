"""What the PettingZoo and Gymnasium environments share: dealing and rendering."""

import numpy as np

from hearts.game.deal import Deal
from hearts.game.errors import HeartsError
from hearts.game.rules import Rules

RENDER_MODES = ["ansi", "human"]


def create_random_deal(rules: Rules, rng: np.random.Generator) -> Deal:
    """Return a deal whose cards, pass direction and dealer are drawn from `rng`."""
    seed, deal_index, dealer = rng.integers(1 << 62, size=3).tolist()
    return Deal.shuffled(
        seed, rules.get_direction(deal_index), rules, dealer=dealer % rules.players
    )


def check_render_mode(render_mode: str | None) -> None:
    """Raise `HeartsError` unless `render_mode` is None or one of `RENDER_MODES`."""
    if render_mode not in (None, *RENDER_MODES):
        raise HeartsError(f"render_mode must be 'ansi', 'human' or None, got {render_mode!r:.40}.")


def render_deal(deal: Deal, render_mode: str | None) -> str | None:
    """Print `deal` in the mode "human", or return it as text in the mode "ansi"."""
    if render_mode == "human":
        print(deal)
    return str(deal) if render_mode == "ansi" else None
