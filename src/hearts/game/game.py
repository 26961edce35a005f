"""A game: deals played one after another until the rules end it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Self, TypedDict

from hearts.game.cards import CardsLike
from hearts.game.deal import Deal
from hearts.game.deal_base import DealBase
from hearts.game.errors import HeartsError, IllegalMove, InvalidRules
from hearts.game.kernel.aliases import Seat
from hearts.game.rules import STANDARD, Direction, Rules, check_rules
from hearts.game.seeds import Seed, normalize_seed

MAX_RECORD_NAME_LENGTH = 200


class DealSetup(TypedDict):
    """The arguments of `Deal` that locate it in a game."""

    number: int
    passing: Direction
    dealer: Seat
    totals: tuple[int, ...]


class Game:
    """The deals so far. Totals and winners follow from them, so they are always up to date."""

    def __init__(
        self, rules: Rules = STANDARD, seed: Seed | None = None, names: Sequence[str] | None = None
    ) -> None:
        """Start a game with no deals. `seed` fixes every shuffle, and `names` go in its record.

        Raises `HeartsError`, naming the parameter, for an invalid argument.
        """
        check_rules(rules)
        if names is not None and (isinstance(names, str) or len(names) != rules.players):
            raise InvalidRules(f"{rules.players} players need {rules.players} names.")
        self.rules = rules
        self.names = None if names is None else tuple(map(check_name, names))
        self.deals: list[Deal] = []
        self._seed = None if seed is None else normalize_seed(seed)

    @classmethod
    def from_deal(cls, deal: Deal, names: Sequence[str] | None = None) -> Self:
        """Return a game that continues from `deal`, whatever its number and totals."""
        game = cls(deal.rules, names=names)
        game.deals.append(deal)
        return game

    @staticmethod
    def from_record(text: str | bytes) -> Game:
        """Return the game in the record `text`, or raise `InvalidRecord` with line and cause."""
        from hearts.game.record import parse_record

        return parse_record(text)

    def to_record(self) -> str:
        """Return the game so far as text. It shows every hand, even of a deal in progress."""
        from hearts.game.record import format_record

        return format_record(self)

    @property
    def deal(self) -> Deal | None:
        """The latest deal, finished or not."""
        return self.deals[-1] if self.deals else None

    @property
    def totals(self) -> tuple[int, ...]:
        """The totals after the last finished deal."""
        deal = self.deal
        if deal is None:
            return (0,) * self.rules.players
        return deal.totals_after if deal.phase == "over" else deal.totals

    @property
    def winners(self) -> tuple[Seat, ...]:
        """The winning seats; none until the game is over."""
        deal = self.deal
        return deal.game_winners if deal and deal.phase == "over" else ()

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return bool(self.winners)

    def next_deal(self, hands: Iterable[CardsLike] | None = None) -> Deal:
        """Start and return the next deal, with `hands` or with a shuffle.

        Raises `IllegalMove` if the last deal is unfinished or the game is over.
        """
        setup = get_next_setup(self.rules, self.deal)
        if hands is None:
            seed = None if self._seed is None else f"{self._seed}/{setup['number']}"
            deal = Deal.shuffled(seed, rules=self.rules, **setup)
        else:
            deal = Deal(hands, rules=self.rules, **setup)
        self.deals.append(deal)
        return deal

    def copy(self) -> Self:
        """Return an independent game in the same position, with the same seed."""
        clone = type(self)(self.rules, self._seed, self.names)
        clone.deals = [deal.copy() for deal in self.deals]
        return clone

    __copy__ = copy

    def __repr__(self) -> str:
        return f"<Game of {self.rules}: {len(self.deals)} deals, totals {self.totals}>"


def get_next_setup(rules: Rules, previous: DealBase | None) -> DealSetup:
    """Return the setup of the deal after `previous`, or with None of a game's first deal.

    Raises `IllegalMove` if `previous` is unfinished or ends the game.
    """
    if previous is None:
        return {
            "number": 0,
            "passing": rules.get_direction(0),
            "dealer": rules.get_dealer(0),
            "totals": (0,) * rules.players,
        }
    if previous.phase != "over":
        raise IllegalMove("Finish this deal before starting the next.")
    if previous.game_winners:
        raise IllegalMove("The game is over.")
    return {
        "number": previous.number + 1,
        "passing": rules.get_direction(previous.number + 1),
        "dealer": (previous.dealer + 1) % rules.players,
        "totals": previous.totals_after,
    }


def check_name(name: str) -> str:
    """Return a player's `name`. Raises `HeartsError` if a record cannot hold it."""
    if not isinstance(name, str) or len(name) > MAX_RECORD_NAME_LENGTH:
        raise HeartsError(
            f"A name is text of up to {MAX_RECORD_NAME_LENGTH} characters, not {name!r:.40}."
        )
    return name
