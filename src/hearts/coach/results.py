"""The structured form of an explanation. Every field is plain JSON, and holds no player's name."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from hearts.coach.templates import format_template

type Theme = Literal[
    "passing",
    "ducking_queen",
    "flushing_queen",
    "high_cards",
    "voids",
    "exits",
    "counting",
    "stopping_moon",
    "shooting_moon",
    "jack",
    "score",
]

THEMES: dict[Theme, str] = {
    "passing": "The pass",
    "ducking_queen": "Ducking the Queen",
    "flushing_queen": "Flushing the Queen",
    "high_cards": "High cards and hearts",
    "voids": "Making voids",
    "exits": "Exits and the lead",
    "counting": "Counting",
    "stopping_moon": "Stopping the moon",
    "shooting_moon": "Shooting the moon",
    "jack": "The jack of diamonds",
    "score": "Playing to the score",
}

# What a finding measures in each world. With partners, the deciding seat stands for its team.
type Outcome = Literal[
    "queen",  # takes the Queen
    "queen_this_trick",
    "queen_without_moon",  # takes the Queen and does not shoot the moon
    "hearts",  # the hearts taken from this trick on
    "heart_points",  # their points, or 0 with a moon
    "high_spade_points",  # the same for the King and ace of spades, in Black Maria
    "jack",  # takes the jack of diamonds
    "no_tricks",  # earns the bonus for taking no trick
    "own_moon",
    "opponent_moon",  # `Finding.seat`, or any opponent, shoots the moon
    "stuck_on_lead",  # leads and wins three tricks in a row, with points and without a moon
    "game_won",  # this deal ends the game, and the deciding seat wins
    "game_lost",  # this deal ends the game, and `Finding.seat`, or any opponent, wins instead
    "opponent_score",  # the score of `Finding.seat` for the deal
    "score",  # the deciding seat's score for the deal
]
type Unit = Literal["chance", "hearts", "points"]


class Finding(Struct, frozen=True):
    """One outcome that differs between two moves, as its mean after each."""

    outcome: Outcome
    seat: int | None  # the opponent that `outcome` concerns
    unit: Unit
    better: float
    worse: float
    cost: float  # the part of `Explanation.cost` that it accounts for; negative for a trade-off
    theme: Theme
    cause: str  # a template that states the fact behind the difference; may be empty


class LineTrick(Struct, frozen=True):
    """A trick of a `Line`, with its cards in the order played."""

    leader: int
    cards: tuple[str, ...]
    winner: int
    points: int


class Line(Struct, frozen=True):
    """The rest of the deal after a move, in one sampled world."""

    cards: tuple[str, ...]  # the move
    hands: tuple[tuple[str, ...], ...]  # each seat's, before the first of `tricks`
    tricks: tuple[LineTrick, ...]  # from the trick in progress on
    key_trick: int  # the index in `tricks` at which the first finding's outcome is settled
    scores: tuple[int, ...]


class KeyCard(Struct, frozen=True):
    """An unseen card, and the share of the sampled worlds in which each seat holds it."""

    card: str
    chances: tuple[float, ...]


class Explanation(Struct, frozen=True):
    """Why the move `better` is preferred to `worse`, or that the choice does not matter."""

    template: str  # sentences in which `{QS}` stands for a card and `{2}` for a seat
    theme: Theme | None = None  # None without findings
    better: tuple[str, ...] = ()
    worse: tuple[str, ...] = ()  # empty if there is no other distinct move
    cost: float = 0.0  # the expected points that `worse` loses
    findings: tuple[Finding, ...] = ()  # those that `template` states, in its order
    lines: tuple[Line, ...] = ()  # none, or one for `better` and one for `worse` in the same world
    key_cards: tuple[KeyCard, ...] = ()

    def format_text(self, names: Sequence[str] | None = None) -> str:
        """Return the sentences as plain text. `names` are the seats', by default "Seat N"."""
        return format_template(self.template, names)
