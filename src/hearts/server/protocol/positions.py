"""A position as one seat knows it, away from a live table."""

from msgspec import Struct

from hearts.game.rules import Direction
from hearts.server.protocol.table_state import FinishedTrick, PlayedCard


class SeatPosition(Struct, kw_only=True):
    """The contents of a `View`. The lists of numbers are indexed by seat."""

    seat: int
    rules_name: str
    rule_notes: list[str]  # sentences about the rules that differ from the standard game
    target: int | None
    teams: list[int]
    hand_size: int
    passing: Direction
    pass_size: int  # the cards that the seat has yet to pass
    recipients: list[int]  # of each card that the seat passes
    passed: list[str]
    received: list[str]
    hand: list[str]
    hand_sizes: list[int]
    reasons: dict[str, str]  # on the seat's turn, why each illegal card is illegal
    tricks: list[FinishedTrick]
    trick: list[PlayedCard]
    captured: list[list[str]]  # the cards taken that are worth more than a heart, or a bonus
    points: list[int]
    totals: list[int]
