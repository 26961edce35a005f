"""The public state of a deal, which `Deal` and `View` share."""

from typing import Literal, NamedTuple

import numpy as np

from hearts.game.cards import (
    PACK,
    PACK_SIZE,
    SUIT_NAMES,
    SUIT_SIZE,
    Card,
    CardLike,
    Cards,
    CardsLike,
    parse_cards,
    unpack_mask,
)
from hearts.game.errors import IllegalMove
from hearts.game.kernel import entry_points, play
from hearts.game.kernel.aliases import PositionArray, Seat
from hearts.game.kernel.card_tuples import select_cards
from hearts.game.kernel.jit import RecordBuffer
from hearts.game.kernel.position import (
    MAX_SEAT_COUNT,
    NO_SEAT,
    POSITION_DTYPE,
    Position,
    get_position_record,
    read_seat_values,
)
from hearts.game.rules import Direction, Rules
from hearts.game.scores import ScoreBreakdown, explain_scores
from hearts.game.state import (
    SEATS_BY_MASK,
    read_deal_index,
    read_dealer,
    read_hearts_broken,
    read_history,
    read_play_count,
)

Phase = Literal["passing", "playing", "over"]

_get_card = tuple(PACK).__getitem__


class Play(NamedTuple):
    """One card played."""

    seat: Seat
    card: Card


class Trick(NamedTuple):
    """A finished trick. The cards are in the order played, so the first is the leader's."""

    leader: Seat
    cards: Cards
    winner: Seat
    points: int


class DealBase:
    """The base class of `Deal` and `View`.

    The properties of a finished deal raise `IllegalMove` until its last card is played.
    """

    __slots__ = ("_state", "_status", "passing", "phase", "rules")

    rules: Rules
    passing: Direction
    phase: Phase
    _state: RecordBuffer
    _status: int  # see `entry_points`

    @property
    def position(self) -> Position:
        """A copy of the state, as the record that compiled code works on."""
        return get_position_record(RecordBuffer(self._state.data))

    def to_position_array(self) -> PositionArray:
        """Return a copy of the state as an array of one position, for compiled code."""
        return np.frombuffer(bytearray(self._state.data), POSITION_DTYPE)

    @property
    def _fields(self) -> Position:
        return get_position_record(self._state)

    @property
    def turn(self) -> Seat | None:
        """The seat to play; None during the pass and once the deal is over."""
        seat = self._status >> PACK_SIZE
        return None if seat == NO_SEAT else seat

    @property
    def dealer(self) -> Seat:
        """The seat that dealt."""
        return read_dealer(self._state)

    @property
    def number(self) -> int:
        """The index of this deal in its game, counting from 0."""
        return read_deal_index(self._state)

    @property
    def totals(self) -> tuple[int, ...]:
        """The game's totals before this deal."""
        return read_seat_values(self._state, "totals")[: self.rules.players]

    @property
    def waiting(self) -> tuple[Seat, ...]:
        """The seats that have yet to pass."""
        seat_mask: int = entry_points.get_waiting_seat_mask(self._state)
        return SEATS_BY_MASK[seat_mask]

    def get_recipients(self, seat: Seat) -> tuple[Seat, ...]:
        """Return the recipient of each card that `seat` passes; none in a hold deal.

        Raises `IllegalMove` if there is no such seat.
        """
        self._check_seat(seat)
        card_count = 0 if self.passing == "hold" else self.rules.pass_size
        return tuple(
            entry_points.get_recipient(self._state, seat, index) for index in range(card_count)
        )

    @property
    def plays(self) -> tuple[Play, ...]:
        """Every card played so far, in order."""
        return _read_plays(self._state, 0, read_play_count(self._state))

    @property
    def trick(self) -> tuple[Play, ...]:
        """The cards played to the trick in progress."""
        play_count = read_play_count(self._state)
        return _read_plays(self._state, play_count - play_count % self.rules.players, play_count)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks, in order."""
        player_count = self.rules.players
        seats, card_indices = read_history(self._state, 0, read_play_count(self._state))
        taken_masks = self._fields.taken_masks.tolist()
        tricks = []
        for start in range(0, len(seats) - player_count + 1, player_count):
            cards = Cards(map(_get_card, card_indices[start : start + player_count]))
            mask = cards.mask
            winner = next(seat for seat, taken in enumerate(taken_masks) if taken & mask)
            points = entry_points.count_card_points(self._state, mask)
            tricks.append(Trick(seats[start], cards, winner, points))
        return tuple(tricks)

    def points_in(self, cards: CardsLike) -> int:
        """Return what `cards` score under this deal's rules, or raise `InvalidCard`."""
        return int(entry_points.count_card_points(self._state, parse_cards(cards).mask))

    @property
    def points(self) -> tuple[int, ...]:
        """The points in each seat's tricks so far, before any moon or bonus. Partners pool."""
        state = self._state
        return tuple(
            entry_points.count_card_points(state, entry_points.get_team_cards(state, seat))
            for seat in range(self.rules.players)
        )

    @property
    def hearts_broken(self) -> bool:
        """Whether hearts may be led freely."""
        return bool(read_hearts_broken(self._state))

    def can_shoot(self, seat: Seat) -> bool:
        """Return whether the team of `seat` can still shoot the moon, or has shot it.

        Raises `IllegalMove` if there is no such seat.
        """
        self._check_seat(seat)
        return bool(entry_points.can_shoot(self._state, seat))

    @property
    def moon(self) -> tuple[Seat, ...]:
        """The seats that have shot the moon: one, two partners, or none."""
        return SEATS_BY_MASK[int(entry_points.get_shooter_mask(self._state))]

    @property
    def sun(self) -> bool:
        """Whether a moon counts double for taking every trick."""
        return bool(entry_points.is_sun(self._state))

    @property
    def scores(self) -> tuple[int, ...]:
        """What each seat scores for the finished deal."""
        state, _ = self._finalize_copy()
        return read_seat_values(state, "scores")[: self.rules.players]

    @property
    def score_breakdown(self) -> ScoreBreakdown:
        """The causes of each score of the finished deal."""
        state, _ = self._finalize_copy()
        return explain_scores(state)

    @property
    def totals_after(self) -> tuple[int, ...]:
        """The game's totals after the finished deal."""
        state, _ = self._finalize_copy()
        return read_seat_values(state, "totals_after")[: self.rules.players]

    @property
    def game_winners(self) -> tuple[Seat, ...]:
        """The winners, if the finished deal ends the game."""
        _, winner_mask = self._finalize_copy()
        return SEATS_BY_MASK[winner_mask]

    def legal_cards(self) -> Cards:
        """Return the cards that may be played now, by suit and then from low to high."""
        return Cards(select_cards(PACK, self._status))

    def why_not(self, card: CardLike) -> str | None:
        """Return a sentence that gives the rule against playing `card` now, or None if it is legal.

        Raises `InvalidCard` if `card` is not a card.
        """
        card = Card(card)
        if self.phase != "playing":
            return "The deal is over." if self.phase == "over" else "Everyone must pass first."
        match entry_points.get_illegal_reason(self._state, card):
            case play.NOT_HELD:
                return f"You do not hold the {card.name}."
            case play.OPENING_LEAD if self.rules.opening == "any_club":
                return "The first trick must be led with a club."
            case play.OPENING_LEAD:
                return f"The first trick must be led with the {self.legal_cards()[0].name}."
            case play.FOLLOW_SUIT:
                suit = SUIT_NAMES[self.trick[0].card // SUIT_SIZE]
                return f"You must follow suit: {suit} were led and you still have one."
            case play.FIRST_TRICK:
                return "No penalty card may go on the first trick while you have another to play."
            case play.HEARTS_UNBROKEN:
                return "You cannot lead a heart until hearts are broken."
        return None

    def _get_pass(self, seat: Seat) -> Cards:
        """Return the pass by `seat` in the order of its recipients, never in the order selected."""
        position = self._fields
        masks = (
            int(position.passed_masks[seat] & position.received_masks[recipient])
            for recipient in dict.fromkeys(self.get_recipients(seat))
        )
        return Cards(card for mask in masks for card in unpack_mask(mask))

    def _finalize_copy(self) -> tuple[RecordBuffer, int]:
        """Return a scored copy of the state, and the mask of the game's winners."""
        if self.phase != "over":
            raise IllegalMove("The deal has no scores until its last card is played.")
        state = RecordBuffer(self._state.data)
        return state, entry_points.finalize_deal(state)

    def _check_seat(self, seat: Seat) -> None:
        if not (
            (type(seat) is int or hasattr(seat, "__index__")) and 0 <= seat < self.rules.players
        ):
            last_seat = self.rules.players - 1
            raise IllegalMove(
                f"There is no seat {seat!r:.40}: seats are numbered 0 to {last_seat}."
            )


_PLAYS = [[Play(seat, card) for card in PACK] for seat in range(MAX_SEAT_COUNT)]


def _read_plays(state: RecordBuffer, start: int, stop: int) -> tuple[Play, ...]:
    seats, cards = read_history(state, start, stop)
    return tuple([_PLAYS[seat][card] for seat, card in zip(seats, cards, strict=True)])
