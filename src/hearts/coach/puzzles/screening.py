"""Plays games, and screens their decisions cheaply before any deep search."""

import math
import random
from collections.abc import Iterator, Set

from hearts import bots
from hearts.bots.base import BuiltinBot
from hearts.bots.heuristic_bots import Beginner, Casual
from hearts.bots.search.analysis import CandidateMove, evaluate_moves, list_candidate_moves
from hearts.bots.search.payoff import is_game_end_in_reach
from hearts.coach.explanations import PLAY_BUDGET, choose_bot_move, compare_moves
from hearts.coach.findings import select_findings
from hearts.coach.position_facts import PositionFacts
from hearts.coach.puzzles.puzzle import Puzzle
from hearts.coach.puzzles.verification import (
    MIN_CONFIDENT_PRIOR,
    MIN_GAP_POINTS,
    STRONG_OPPONENTS,
    create_puzzle,
    sample_payoffs,
    select_tempting_move,
)
from hearts.coach.results import Theme
from hearts.game.cards import QUEEN_OF_SPADES, Card, Cards
from hearts.game.deal import Deal
from hearts.game.game import Game
from hearts.game.view import View

TABLE_LEVELS = ("expert", "expert", "casual")  # each seat's level is drawn from these
MIN_HAND_SIZE = 4
# With more distinct plays, one is rarely clearly best, above all if the policy has two favourites.
MAX_MOVE_COUNT = 6
MAX_UNSURE_MOVE_COUNT = 3
MIN_LOG_PRIOR_GAP = 2.0
SCREENING_SEED = 50
# After each stage's worlds, the best move must lead by this many points.
SCREENING_STAGES = ((16, 0.8), (48, 1.25 * MIN_GAP_POINTS))
MIN_SCREENED_PASS_COST = 1.5
MAX_WRONG_PASS_COUNT = 3
MIN_MOON_RANK_MEAN = 9.5
MIN_COUNTING_TRICK_INDEX = 3


def find_puzzles(game_index: int, themes: Set[Theme]) -> list[Puzzle]:
    """Play game number `game_index`, and return its puzzles on `themes`: at most one a deal."""
    rng = random.Random(game_index)
    game = Game(seed=f"puzzles/{game_index}")
    table = [bots.create(rng.choice(TABLE_LEVELS), seed=seat) for seat in range(game.rules.players)]
    puzzles = []
    while not game.over:
        positions = list(_play_deal(game.next_deal(), table))
        rng.shuffle(positions)
        results = (_examine_position(deal, seat, themes, game_index) for deal, seat in positions)
        if puzzle := next(filter(None, results), None):
            puzzles.append(puzzle)
    return puzzles


def _play_deal(deal: Deal, table: list[BuiltinBot]) -> Iterator[tuple[Deal, int]]:
    """Play `deal` to its end, and yield a copy of it with the deciding seat before each move."""
    start = deal.copy()
    for seat in start.waiting:
        yield start, seat
        deal.pass_cards(seat, table[seat].choose_pass(deal.view(seat)))
    while (turn := deal.turn) is not None:
        if len(deal.legal_cards()) > 1 and len(deal.hand(turn)) >= MIN_HAND_SIZE:
            yield deal.copy(), turn
        deal.play(table[turn].choose_card(deal.view(turn)))


def _examine_position(deal: Deal, seat: int, themes: Set[Theme], game_index: int) -> Puzzle | None:
    view = deal.view(seat)
    if view.phase == "playing":
        moves = _screen_play(view, themes)
    else:
        moves = _screen_pass(view) if "passing" in themes else []
    if not moves:
        return None
    puzzle = create_puzzle(deal, seat, moves[0], moves[1:], game_index)
    return puzzle if puzzle and puzzle.theme in themes else None


def _list_likely_themes(facts: PositionFacts, favourite: Card) -> Iterator[Theme]:
    """Yield the themes that a puzzle is likely to have, if the policy prefers `favourite`."""
    legal_cards = facts.view.legal_cards()
    yield "high_cards"
    yield "exits"
    if QUEEN_OF_SPADES in (*facts.hand, *facts.unseen, *facts.trick_cards):
        yield "ducking_queen"
    has_suit_choice = legal_cards[0].suit != legal_cards[-1].suit
    if has_suit_choice and len(facts.get_held(favourite.suit)) <= 2:
        yield "voids"
    is_low_spade = favourite.suit == "S" and favourite < QUEEN_OF_SPADES
    if not facts.trick_cards and facts.is_queen_unseen and has_suit_choice and is_low_spade:
        yield "flushing_queen"
    can_win = facts.later_seats and any(map(facts.overtakes, legal_cards))
    if can_win and facts.trick_index >= MIN_COUNTING_TRICK_INDEX:
        yield "counting"
    takers = facts.get_penalty_takers()
    if len(takers) == 1 and facts.seat not in takers:
        yield "stopping_moon"
    mean_rank = sum(card.rank for card in facts.hand) / len(facts.hand)
    if takers == {facts.seat} or (not takers and mean_rank >= MIN_MOON_RANK_MEAN):
        yield "shooting_moon"
    if is_game_end_in_reach(facts.view.to_position_array()):
        yield "score"


def _is_promising(view: View, candidates: list[CandidateMove], themes: Set[Theme]) -> bool:
    """Return whether a play is worth any rollouts, for a puzzle on one of `themes`."""
    favourite, *others = candidates
    likely_themes = set(_list_likely_themes(PositionFacts(view), favourite.cards[0])) & set(themes)
    if not others or not likely_themes:
        return False
    # The basic plays against the Queen are worth a puzzle, even if every bot finds them.
    if "flushing_queen" in likely_themes or ("ducking_queen" in themes and _is_queen_trick(view)):
        return True
    is_policy_unsure = favourite.log_prior - others[0].log_prior < MIN_LOG_PRIOR_GAP
    if len(candidates) > (MAX_UNSURE_MOVE_COUNT if is_policy_unsure else MAX_MOVE_COUNT):
        return False
    return math.exp(favourite.log_prior) < MIN_CONFIDENT_PRIOR or any(
        choose_bot_move(level, view) not in favourite.equivalents for level in (Casual, Beginner)
    )


def _screen_play(view: View, themes: Set[Theme]) -> list[Cards]:
    """Return the distinct plays, the best first, if one seems clearly best on one of `themes`."""
    candidates = list_candidate_moves(view)
    if not _is_promising(view, candidates, themes):
        return []
    moves = [move.cards for move in candidates]
    for stage, (world_count, min_gap) in enumerate(SCREENING_STAGES):
        payoffs = sample_payoffs(view, moves, world_count, SCREENING_SEED + stage, STRONG_OPPONENTS)
        means = payoffs.mean(axis=1)
        order = (-means).argsort(kind="stable")
        if means[order[0]] - means[order[1]] < min_gap or (stage and order[0]):
            return []
        moves = [moves[index] for index in order]
    alternative = select_tempting_move(view, candidates, moves[1:])
    comparison = compare_moves(view, moves[0], alternative, PLAY_BUDGET // 4)
    finding = select_findings(comparison, is_required=True)[0]
    return moves if finding.theme in themes else []


def _is_queen_trick(view: View) -> bool:
    """Return whether spades were led, and the seat holds the Queen or a card that can catch her."""
    is_spade_lead = bool(view.trick) and view.trick[0].card.suit == "S"
    return is_spade_lead and view.legal_cards()[-1] >= QUEEN_OF_SPADES


def _screen_pass(view: View) -> list[Cards]:
    """Return the best pass and then plausible passes that seem clearly worse, or nothing."""
    best, *others = evaluate_moves(view)
    highest_cards = sorted(view.hand, key=lambda card: card.rank)[-view.rules.pass_size :]
    wrong_moves = [
        choose_bot_move(Casual, view),
        *[each.move.cards for each in others if each.cost >= MIN_SCREENED_PASS_COST][:1],
        choose_bot_move(Beginner, view),
        Cards(sorted(highest_cards)),
    ]
    close_moves = [each.move.cards for each in (best, *others) if each.cost < MIN_GAP_POINTS]
    distinct_moves = [move for move in dict.fromkeys(wrong_moves) if move not in close_moves]
    if len(distinct_moves) < MAX_WRONG_PASS_COUNT:
        return []
    return [best.move.cards, *distinct_moves[:MAX_WRONG_PASS_COUNT]]
