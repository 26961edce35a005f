"""Computer players. Each is given a `View` and nothing more."""

from hearts.bots.base import Bot, BuiltinBot
from hearts.bots.heuristic_bots import Beginner, Casual
from hearts.bots.neural_bots import Expert, Master
from hearts.bots.position_evaluation import evaluate_position
from hearts.game.deal import Deal
from hearts.game.errors import HeartsError
from hearts.game.seeds import Seed

__all__ = [
    "LEVELS",
    "Bot",
    "Expert",
    "Master",
    "UnknownLevel",
    "create",
    "evaluate_position",
    "warm_up",
]

LEVELS = ("beginner", "casual", "expert", "master")


class UnknownLevel(HeartsError):
    """A level name that is not in `LEVELS`."""


def create(level: str, seed: Seed | None = None, effort: float = 1.0) -> BuiltinBot:
    """Return a bot of `level`. `effort` scales the search of `master`; 0 disables it.

    Raises `UnknownLevel` if `level` is not in `LEVELS`.
    """
    match level:
        case "beginner":
            return Beginner(seed)
        case "casual":
            return Casual(seed)
        case "expert":
            return Expert(seed)
        case "master":
            return Master(seed, effort=effort)
    raise UnknownLevel(f"There is no level {level!r:.40}. Choose from {', '.join(LEVELS)}.")


def warm_up(level: str) -> None:
    """Compile and load what `level` needs, so that its first move is as fast as the rest."""
    bot = create(level, seed=0, effort=0.05)
    deal = Deal.shuffled(seed=0)
    for seat in deal.waiting:
        deal.pass_cards(seat, bot.choose_pass(deal.view(seat)))
    while deal.turn is not None and len(deal.plays) < 2 * deal.rules.players:
        deal.play(bot.choose_card(deal.view(deal.turn)))
