"""A deal as each client sees it.

The public part is built from a spectator's `View`, and a hand from that seat's own `View`.
"""

from typing import NamedTuple

from msgspec.structs import replace

from hearts import Cards, Deal, View
from hearts.game.deal_base import Trick
from hearts.server.models import ShuffleRecord
from hearts.server.protocol.table_state import (
    CountingAid,
    DealReveal,
    DealState,
    FinishedTrick,
    PlayedCard,
    ShuffleProof,
)


class _PassState(NamedTuple):
    pass_to: list[int]
    pass_from: list[int]
    passed: list[str]
    received: list[str]


def serialize_trick(trick: Trick) -> FinishedTrick:
    """Return `trick` with the seat of each card."""
    seat_count = len(trick.cards)
    cards = [
        PlayedCard((trick.leader + offset) % seat_count, card)
        for offset, card in enumerate(trick.cards.to_strings())
    ]
    return FinishedTrick(cards, trick.winner, trick.points)


def serialize_reveal(deal: Deal, shuffle: ShuffleRecord | None) -> DealReveal:
    """Return every hand of `deal`. Raises `ValueError` unless the deal is over."""
    if deal.phase != "over":
        raise ValueError(f"the hands of a deal in the phase {deal.phase!r} are secret")
    plays = deal.plays
    played_hands = (
        Cards(sorted(play.card for play in plays if play.seat == seat))
        for seat in range(deal.rules.players)
    )
    proof = ShuffleProof(shuffle.commitment, shuffle.seed, [*shuffle.entropy]) if shuffle else None
    return DealReveal(
        dealt=[hand.to_strings() for hand in deal.dealt],
        passed=[cards.to_strings() for cards in deal.passes],
        played=[hand.to_strings() for hand in played_hands],
        tricks=[serialize_trick(trick) for trick in deal.tricks],
        shuffle=proof,
    )


class DealSerializer:
    """Serializes successive positions of one deal, and caches the parts that cannot change.

    After an undo or a new deal, use a new instance.
    """

    def __init__(self, deal: Deal) -> None:
        seats = range(deal.rules.players)
        self._recipients = [list(deal.get_recipients(seat)) for seat in seats]
        self._number = deal.number
        self._dealer = deal.dealer
        self._reveal: DealReveal | None = None
        self._trick_count = 0
        self._last_trick: FinishedTrick | None = None
        self._tricks_taken = [0 for _ in seats]
        self._captured: list[list[str]] = [[] for _ in seats]
        self._points = [0 for _ in seats]
        self._pass_states: dict[int, _PassState] = {}
        self._hands: dict[int, list[str]] = {}  # after the pass, when a hand can only shrink

    def serialize_public(self, deal: Deal, deal_id: int, play_count: int) -> DealState:
        """Return what a spectator sees of `deal`, in which `play_count` cards have been played."""
        view = deal.view(None)
        if play_count // view.rules.players > self._trick_count:
            self._add_finished_tricks(view)
        trick = [PlayedCard(seat, str(card)) for seat, card in view.trick]
        return DealState(
            id=deal_id,
            number=self._number,
            step=play_count,
            phase=view.phase,
            passing=view.passing,
            pass_size=view.rules.pass_size,
            recipients=self._recipients,
            dealer=self._dealer,
            waiting=list(view.waiting) if view.phase == "passing" else [],
            turn=view.turn,
            trick=trick,
            last_trick=self._last_trick,
            hearts_broken=view.hearts_broken,
            hand_sizes=self._count_cards_held(view, trick),
            points=self._points,
            tricks_taken=self._tricks_taken,
            captured=self._captured,
            clock_ms=None,
            next_deal_ms=None,
        )

    def serialize_private(
        self, deal: Deal, public_state: DealState, seat: int, *, shows_aid: bool
    ) -> DealState:
        """Return a copy of `public_state` with what `seat` alone knows of `deal`."""
        hand = self._hands.get(seat)
        if hand is None or len(hand) != public_state.hand_sizes[seat]:
            hand = deal.view(seat).hand.to_strings()
            if public_state.phase != "passing":
                self._hands[seat] = hand
        pass_state = self._pass_states.get(seat) or self._serialize_pass(deal.view(seat), seat)
        state = replace(
            public_state,
            hand=hand,
            pass_to=pass_state.pass_to,
            pass_from=pass_state.pass_from,
            passed=pass_state.passed,
            received=pass_state.received,
        )
        if public_state.turn == seat:
            view = deal.view(seat)
            state.legal = view.legal_cards().to_strings()
            state.reasons = {
                card: view.why_not(card) or "" for card in hand if card not in state.legal
            }
            state.decided = view.decided
        if shows_aid:
            view = deal.view(seat)
            state.aid = CountingAid(view.unseen.to_strings(), [list(suits) for suits in view.voids])
        return state

    def serialize_reveal(self, deal: Deal, shuffle: ShuffleRecord | None) -> DealReveal:
        """As the function `serialize_reveal`."""
        self._reveal = self._reveal or serialize_reveal(deal, shuffle)
        return self._reveal

    def _count_cards_held(self, view: View, trick: list[PlayedCard]) -> list[int]:
        """Return `view.hand_sizes`, without reading every play of the deal."""
        if view.phase == "passing":
            return list(view.hand_sizes)
        hand_sizes = [view.rules.hand_size - self._trick_count] * view.rules.players
        for play in trick:
            hand_sizes[play.seat] -= 1
        return hand_sizes

    def _add_finished_tricks(self, view: View) -> None:
        # Earlier states share these lists, so they are replaced and not mutated.
        self._tricks_taken = list(self._tricks_taken)
        self._captured = list(self._captured)
        for trick in view.tricks[self._trick_count :]:
            scoring_cards = [str(card) for card in trick.cards if view.points_in([card])]
            self._captured[trick.winner] = self._captured[trick.winner] + scoring_cards
            self._tricks_taken[trick.winner] += 1
            self._trick_count += 1
            self._last_trick = serialize_trick(trick)
        self._points = list(view.points)

    def _serialize_pass(self, view: View, seat: int) -> _PassState:
        pass_state = _PassState(
            pass_to=list(dict.fromkeys(self._recipients[seat])),
            pass_from=[giver for giver, seats in enumerate(self._recipients) if seat in seats],
            passed=view.passed.to_strings(),
            received=view.received.to_strings(),
        )
        if view.phase != "passing":
            self._pass_states[seat] = pass_state
        return pass_state
