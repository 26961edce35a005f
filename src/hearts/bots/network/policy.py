"""The policy's moves and their priors for one decision, before any search."""

from typing import NamedTuple

import numpy as np

from hearts.bots.base import DecisionContext
from hearts.bots.blunder_filter import filter_blunders
from hearts.bots.network.card_features import encode_card_features
from hearts.bots.network.features import encode_public_features, get_slot
from hearts.bots.network.inference import Network
from hearts.bots.network.input_batch import InputBatch
from hearts.bots.position_queries import get_choice_mask, get_distinct_mask, sample_equivalent_card
from hearts.game.cards import PACK, PACK_SIZE, SUIT_SIZE, Cards
from hearts.game.kernel.aliases import (
    CardIndex,
    Float32Array,
    Float64Array,
    Int64Array,
    PositionArray,
    RecordArray,
    RngKey,
    Seat,
)
from hearts.game.kernel.bitmask import lsb
from hearts.game.kernel.jit import compiled
from hearts.game.kernel.play import apply_action, get_action_mask
from hearts.game.kernel.position import SCATTER, tile_positions
from hearts.game.kernel.rng import get_random_bits

type MoveCards = tuple[CardIndex, ...]  # one card to play, or the cards of a pass in order


class PolicyMove(NamedTuple):
    """A move, and the logarithm of its probability under the policy."""

    cards: MoveCards
    log_prior: float


@compiled
def _encode_positions(
    positions: PositionArray,
    seat: Seat,
    plays_to_win: bool,
    suits: RecordArray,
    table: RecordArray,
    cards: RecordArray,
) -> None:
    for row in range(len(positions)):
        encode_public_features(positions[row], seat, plays_to_win, suits[row], table[row])
        if positions[row].turn == seat or positions[row].pending_pass_counts[seat]:
            encode_card_features(positions[row], seat, cards[row])


@compiled
def _compute_log_priors(
    positions: PositionArray,
    seat: Seat,
    outputs: Float32Array,
    filters_blunders: bool,
    log_priors: Float64Array,
) -> None:
    """Write each choice's log-softmax into `log_priors` (row, card), which starts at -inf."""
    for row in range(len(positions)):
        position = positions[row]
        logits = log_priors[row]
        cards = get_choice_mask(position, seat)
        if filters_blunders and not position.pending_pass_total:
            cards = filter_blunders(position, seat, cards)
        max_logit = -np.inf
        while cards:
            card = lsb(cards)
            cards &= cards - 1
            logits[card] = outputs[row, card // SUIT_SIZE, get_slot(position, card)]
            max_logit = max(max_logit, logits[card])
        total = 0.0
        for card in range(PACK_SIZE):
            total += np.exp(logits[card] - max_logit)
        for card in range(PACK_SIZE):
            logits[card] -= max_logit + np.log(total)


@compiled
def apply_moves(positions: PositionArray, seat: Seat, moves: Int64Array) -> None:
    """Split `positions` into equal blocks, and apply row i of `moves` (move, card) to block i."""
    for row in range(len(positions)):
        move = moves[row * len(moves) // len(positions)]
        for index in range(len(move)):
            apply_action(positions[row], seat, move[index])


@compiled
def _sample_equivalent_card(
    positions: PositionArray, seat: Seat, card: CardIndex, rng_key: RngKey
) -> CardIndex:
    return sample_equivalent_card(positions[0], seat, card, get_random_bits(rng_key, 0))


@compiled
def _get_canonical_card(positions: PositionArray, seat: Seat, card: CardIndex) -> CardIndex:
    position = positions[0]
    return lsb(get_distinct_mask(position, get_action_mask(position, seat)) & (-1 << card))


class PolicyEvaluator:
    """Evaluates the decision `context` with the policy of `network`.

    `plays_to_win` selects the objective: the chance to win the game, or the deal's points.
    `filters_blunders` leaves out the cards that `filter_blunders` removes.
    """

    def __init__(
        self,
        network: Network,
        context: DecisionContext,
        plays_to_win: bool,
        filters_blunders: bool = False,
    ) -> None:
        self.network = network
        self.context = context
        self.plays_to_win = plays_to_win
        self._filters_blunders = filters_blunders
        self.outputs = self._run_policy(context.positions)

    def _run_policy(self, positions: PositionArray) -> Float32Array:
        inputs = InputBatch.allocate(len(positions))
        _encode_positions(positions, self.context.seat, self.plays_to_win, *inputs)
        return self.network.policy.run(inputs)

    def _predict_next_card(self, prefixes: list[MoveCards]) -> Float64Array:
        """Return the log prior (prefix, card) of the card that follows each partial move."""
        positions, seat, _ = self.context
        outputs = self.outputs
        if prefixes[0]:
            positions = tile_positions(positions, len(prefixes))
            apply_moves(positions, seat, np.array(prefixes))
            outputs = self._run_policy(positions)
        log_priors = np.full((len(prefixes), PACK_SIZE), -np.inf)
        _compute_log_priors(positions, seat, outputs, self._filters_blunders, log_priors)
        return log_priors

    def select_greedy_move(self, card_count: int) -> MoveCards:
        """Return `card_count` cards, each the most probable after those before it."""
        cards: MoveCards = ()
        for _ in range(card_count):
            cards += (int(self._predict_next_card([cards]).argmax()),)
        return cards

    def list_moves(self, card_count: int, max_move_count: int) -> list[PolicyMove]:
        """Return the most probable canonical moves of `card_count` cards, in descending order.

        This is a beam search of width `max_move_count`.
        """
        moves = [PolicyMove((), 0.0)]
        for _ in range(card_count):
            merged: dict[MoveCards, float] = {}
            log_priors = self._predict_next_card([move.cards for move in moves])
            for move, row in zip(moves, log_priors, strict=True):
                for card in np.flatnonzero(row > -np.inf).tolist():
                    cards = self.canonicalize_move((*move.cards, card))
                    log_prior = move.log_prior + row[card]
                    merged[cards] = float(np.logaddexp(merged.get(cards, -np.inf), log_prior))
            moves = sorted(map(PolicyMove._make, merged.items()), key=lambda move: -move.log_prior)
            del moves[max_move_count:]
        return moves

    def canonicalize_move(self, cards: MoveCards) -> MoveCards:
        """Return the move that `list_moves` uses for all moves equivalent to `cards`."""
        positions, seat, _ = self.context
        if not positions["pending_pass_total"].item():
            return (_get_canonical_card(positions, seat, cards[0]),)
        return cards if positions["direction"].item() == SCATTER else tuple(sorted(cards))

    def sample_equivalent_move(self, cards: MoveCards) -> Cards:
        """Return a random move equivalent to the canonical `cards`, so that it reveals no run."""
        positions, seat, rng_key = self.context
        return Cards(
            PACK[_sample_equivalent_card(positions, seat, card, rng_key)] for card in cards
        )
