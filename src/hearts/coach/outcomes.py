"""Measures what happened in each of a move's finished rollouts."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts.bots.network.schema import PAYOFF
from hearts.bots.search.monte_carlo import RolloutResults
from hearts.coach.position_facts import PositionFacts
from hearts.coach.results import Outcome
from hearts.game.cards import (
    HEARTS_MASK,
    JACK_OF_DIAMONDS_MASK,
    PACK,
    QUEEN_OF_SPADES_MASK,
    SUIT_SIZE,
    SUITS,
    Card,
    Cards,
)
from hearts.game.kernel.aliases import CardMask, Float64Array, Int64Array, PositionArray
from hearts.game.kernel.jit import compiled
from hearts.game.kernel.scoring import finalize_deal, get_shooter_mask

type BoolArray = NDArray[np.bool_]

STUCK_TRICK_COUNT = 3
HIGH_SPADES_MASK = 1 << Card("KS") | 1 << Card("AS")


@compiled
def _write_deal_results(
    positions: PositionArray, shooters: Int64Array, winners: Int64Array
) -> None:
    for index in range(len(positions)):
        shooters[index] = get_shooter_mask(positions[index])
        winners[index] = finalize_deal(positions[index])


def _to_seat_mask(seats: set[int] | list[int]) -> int:
    return sum(1 << seat for seat in seats)


class MoveOutcomes:
    """The rollouts of the move `cards`: its finished `positions`, and its `payoffs` in them.

    Every array has one row for each world. A trick axis starts at the trick in progress.
    """

    def __init__(
        self, facts: PositionFacts, cards: Cards, positions: PositionArray, payoffs: Float64Array
    ) -> None:
        self.facts = facts
        self.cards = cards
        self.payoffs = payoffs
        world_count = len(positions)
        self._shooter_masks = np.empty(world_count, np.int64)
        self._winner_masks = np.empty(world_count, np.int64)
        _write_deal_results(positions, self._shooter_masks, self._winner_masks)
        player_count = facts.player_count
        self.scores = positions["scores"][:, :player_count].astype(np.float64)
        self.margins: Float64Array = self.scores[:, facts.seat] - self.scores.mean(axis=1)

        plays = slice(facts.trick_index * player_count, facts.view.rules.hand_size * player_count)
        shape = world_count, -1, player_count
        self.trick_cards = positions["played_cards"][:, plays].astype(np.int64).reshape(shape)
        self.trick_seats = positions["played_seats"][:, plays].astype(np.int64).reshape(shape)
        self.leaders = self.trick_seats[..., 0]
        self.led_suits = self.trick_cards[..., 0] // SUIT_SIZE
        self._follows_suit = self.trick_cards // SUIT_SIZE == self.led_suits[..., None]
        self.winning_cards = np.where(self._follows_suit, self.trick_cards, -1).max(axis=2)
        is_winning = self.trick_cards == self.winning_cards[..., None]
        self.trick_winners = self.trick_seats[is_winning].reshape(world_count, -1)
        self.is_taken = np.isin(self.trick_winners, list(facts.team))
        self._team_mask = _to_seat_mask(facts.team)
        self.is_own_moon = self._shooter_masks & self._team_mask != 0
        self.is_any_moon = self._shooter_masks != 0

    @cached_property
    def _card_points(self) -> Int64Array:
        return np.array([self.facts.view.points_in([card]) for card in PACK])[self.trick_cards]

    def count_trick_cards(self, mask: CardMask) -> Int64Array:
        """Return how many cards of `mask` each trick holds."""
        counts: Int64Array = (mask >> self.trick_cards & 1).sum(axis=2)
        return counts

    def compute_trick_costs(self, mask: CardMask) -> Float64Array:
        """Return the points that the cards of `mask` cost the team in each trick.

        Penalty cards cost nothing in a world in which the team shoots the moon.
        """
        points = (self._card_points * (mask >> self.trick_cards & 1)).sum(axis=2) * self.is_taken
        is_counted = ~self.is_own_moon | (mask == JACK_OF_DIAMONDS_MASK)
        costs: Float64Array = points * is_counted[:, None].astype(np.float64)
        return costs

    def count_discards(self, suit: str) -> Float64Array:
        """Return how often the seat discards on a later trick that is led in `suit`."""
        is_discard = (~self._follows_suit & (self.trick_seats == self.facts.seat)).any(axis=2)
        is_counted = is_discard & (self.led_suits == SUITS.index(suit))
        counts: Float64Array = is_counted[:, 1:].sum(axis=1, dtype=np.float64)
        return counts

    def is_queen_flushed(self) -> BoolArray:
        """Return whether an opponent takes the Queen on a trick led in spades."""
        is_spade_trick = self.led_suits == SUITS.index("S")
        has_queen = self.count_trick_cards(QUEEN_OF_SPADES_MASK) > 0
        return np.asarray((has_queen & is_spade_trick & ~self.is_taken).any(axis=1))

    def wins_current_trick(self) -> BoolArray:
        """Return whether the seat itself wins the trick in progress."""
        return np.asarray(self.trick_winners[:, 0] == self.facts.seat)

    def get_holders(self, card: Card) -> Int64Array:
        """Return the seat that plays `card`, which must be in a hand or in the current trick."""
        return np.asarray(self.trick_seats[self.trick_cards == card])

    def measure_outcome(self, outcome: Outcome, seat: int | None = None) -> Float64Array:
        """Return the value of `outcome` in each world. `seat` is the opponent that it concerns."""
        return np.asarray(self._measure_outcome(outcome, seat), np.float64)

    def _measure_outcome(self, outcome: Outcome, seat: int | None) -> NDArray[np.generic]:
        facts = self.facts
        opponent_mask = _to_seat_mask(facts.opponents if seat is None else [seat])
        is_game_won = self._winner_masks & self._team_mask != 0
        match outcome:
            case "queen":
                return self._count_taken(QUEEN_OF_SPADES_MASK)
            case "queen_this_trick":
                has_queen = self.count_trick_cards(QUEEN_OF_SPADES_MASK)[:, 0]
                return np.asarray(has_queen * self.is_taken[:, 0])
            case "queen_without_moon":
                return np.asarray(self._count_taken(QUEEN_OF_SPADES_MASK) * ~self.is_own_moon)
            case "hearts":
                return self._count_taken(HEARTS_MASK)
            case "heart_points":
                return np.asarray(self.compute_trick_costs(HEARTS_MASK).sum(axis=1))
            case "high_spade_points":
                return np.asarray(self.compute_trick_costs(HIGH_SPADES_MASK).sum(axis=1))
            case "jack":
                return self._count_taken(JACK_OF_DIAMONDS_MASK)
            case "no_tricks":
                has_trick = any(trick.winner in facts.team for trick in facts.view.tricks)
                return np.asarray(~(self.is_taken.any(axis=1) | self.is_any_moon | has_trick))
            case "own_moon":
                return np.asarray(self.is_own_moon)
            case "opponent_moon":
                return np.asarray(self._shooter_masks & opponent_mask != 0)
            case "stuck_on_lead":
                return self._is_stuck_on_lead()
            case "game_won":
                return np.asarray(is_game_won)
            case "game_lost":
                return np.asarray((self._winner_masks & opponent_mask != 0) & ~is_game_won)
            case "opponent_score":
                return self.scores[:, seat]
            case "score":
                return self.scores[:, facts.seat]

    def _count_taken(self, mask: CardMask) -> Int64Array:
        counts: Int64Array = (self.count_trick_cards(mask) * self.is_taken).sum(axis=1)
        return counts

    def _is_stuck_on_lead(self) -> BoolArray:
        seat = self.facts.seat
        keeps_lead = (self.leaders == seat) & (self.trick_winners == seat)
        has_penalty = self.count_trick_cards(self.facts.penalty_cards.mask) > 0
        is_stuck = np.zeros(len(keeps_lead), np.bool_)
        for start in range(keeps_lead.shape[1] - STUCK_TRICK_COUNT + 1):
            tricks = slice(start, start + STUCK_TRICK_COUNT)
            is_stuck |= keeps_lead[:, tricks].all(axis=1) & has_penalty[:, tricks].any(axis=1)
        return np.asarray(is_stuck & ~self.is_own_moon)


class Difference(NamedTuple):
    """The mean of paired differences, and its standard error."""

    mean: float
    error: float

    @classmethod
    def from_samples(cls, differences: Float64Array) -> Difference:
        """Return the statistics of `differences`, which has at least two elements."""
        error = differences.std(ddof=1) / np.sqrt(len(differences))
        return cls(float(differences.mean()), float(error))

    def exceeds(self, minimum: float, z_score: float) -> bool:
        """Return whether the mean is at least `minimum` and `z_score` standard errors."""
        return self.mean >= max(minimum, z_score * self.error)


class MoveComparison(NamedTuple):
    """Two moves' rollouts in the same worlds."""

    better: MoveOutcomes
    worse: MoveOutcomes

    @classmethod
    def from_rollouts(
        cls, facts: PositionFacts, better: Cards, worse: Cards, results: RolloutResults
    ) -> MoveComparison:
        """Return the comparison for `results`, whose two rows are `better` and `worse`."""
        payoffs = results.values[:, :, PAYOFF, facts.seat].astype(np.float64)
        return cls(
            MoveOutcomes(facts, better, results.positions[0], payoffs[0]),
            MoveOutcomes(facts, worse, results.positions[1], payoffs[1]),
        )

    @property
    def facts(self) -> PositionFacts:
        """The position of the decision."""
        return self.better.facts

    @property
    def cost(self) -> Difference:
        """The payoff that the worse move loses."""
        return Difference.from_samples(self.better.payoffs - self.worse.payoffs)

    def swap_moves(self) -> MoveComparison:
        """Return the comparison with the two moves' roles exchanged."""
        return MoveComparison(self.worse, self.better)
