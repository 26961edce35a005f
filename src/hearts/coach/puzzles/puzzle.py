"""The `Puzzle` type."""

from typing import Literal

from msgspec import Struct

from hearts.bots.search.analysis import parse_move
from hearts.coach.explanations import compare_moves, explain_comparison
from hearts.coach.results import Explanation, Theme
from hearts.game.cards import Cards, CardsLike, parse_cards
from hearts.game.deal import Deal
from hearts.game.errors import IllegalMove
from hearts.game.game import Game
from hearts.game.view import View

type Difficulty = Literal[1, 2, 3]


class Puzzle(Struct, frozen=True):
    """A decision of `seat` at the end of `record`, which holds every hand."""

    id: str  # a hash of what the seat knows
    game_index: int  # the generator's game that the position arose in
    theme: Theme
    difficulty: Difficulty
    rating: int  # on an Elo-like scale; estimated from the bots that solve it
    seat: int
    # The points that each answer loses, the best first: every legal card, or the passes offered.
    costs: dict[str, float]
    alternative: str  # the most tempting wrong answer
    record: str

    @property
    def best(self) -> Cards:
        """The best answer. An equivalent card is also correct."""
        return parse_cards(next(iter(self.costs)))

    @property
    def is_pass(self) -> bool:
        """Whether the decision is a pass, which is chosen among the keys of `costs`."""
        return self.theme == "passing"

    def to_deal(self) -> Deal:
        """Return a new deal at the decision."""
        return Game.from_record(self.record).deals[-1]

    def to_view(self) -> View:
        """Return what the seat knows at the decision."""
        return self.to_deal().view(self.seat)

    def is_correct(self, answer: CardsLike) -> bool:
        """Return whether `answer` is best. Raises `IllegalMove` if it is not in `costs`."""
        key = str(Cards(sorted(parse_cards(answer))))
        if key not in self.costs:
            raise IllegalMove(f"'{key}' is not one of this puzzle's answers.")
        return self.costs[key] == 0

    def explain(self, answer: CardsLike | None = None) -> Explanation:
        """Compare the best answer with a wrong `answer`, or otherwise with `alternative`.

        Raises `IllegalMove` if `answer` is not in `costs`.
        """
        view = self.to_view()
        if answer is None or self.is_correct(answer):
            better = parse_move(view, answer or self.best)
            comparison = compare_moves(view, better, parse_cards(self.alternative))
            return explain_comparison(comparison, is_advice=True, is_cost_proven=True)
        comparison = compare_moves(view, self.best, parse_move(view, answer))
        return explain_comparison(comparison, is_advice=False, is_cost_proven=True)
