"""Examples from the rollouts: a typical line for each move, and where the key cards were."""

import numpy as np

from hearts.coach.cost_components import compute_losses
from hearts.coach.outcomes import MoveComparison, MoveOutcomes
from hearts.coach.position_facts import filter_suit
from hearts.coach.results import Finding, KeyCard, Line, LineTrick
from hearts.game.cards import (
    JACK_OF_DIAMONDS,
    JACK_OF_DIAMONDS_MASK,
    PACK,
    QUEEN_OF_SPADES,
    QUEEN_OF_SPADES_MASK,
    Cards,
)


def to_card_codes(cards: Cards) -> tuple[str, ...]:
    """Return `cards` as codes such as "QS"."""
    return tuple(map(str, cards))


def select_typical_lines(comparison: MoveComparison, finding: Finding) -> tuple[Line, Line]:
    """Return both moves' lines in one world in which `finding` shows, at its median cost."""
    better, worse = comparison
    costs = better.payoffs - worse.payoffs
    shows_finding = compute_losses(comparison, finding.outcome, finding.seat) > 0
    # A stable sort puts the worlds that best illustrate the finding last.
    relevance = 2 * shows_finding + (costs > 0)
    worlds = np.flatnonzero(relevance == relevance.max())
    world = int(worlds[np.argsort(costs[worlds], kind="stable")[len(worlds) // 2]])
    return _create_line(better, world, finding), _create_line(worse, world, finding)


def _create_line(outcomes: MoveOutcomes, world: int, finding: Finding) -> Line:
    facts = outcomes.facts
    trick_cards = outcomes.trick_cards[world]
    tricks = []
    for index, card_indexes in enumerate(trick_cards.tolist()):
        cards = Cards(PACK[card] for card in card_indexes)
        leader = int(outcomes.leaders[world, index])
        winner = int(outcomes.trick_winners[world, index])
        tricks.append(LineTrick(leader, to_card_codes(cards), winner, facts.view.points_in(cards)))
    hands = (
        Cards(PACK[card] for card in sorted(trick_cards[outcomes.trick_seats[world] == seat]))
        for seat in range(facts.player_count)
    )
    return Line(
        cards=to_card_codes(outcomes.cards),
        hands=tuple(map(to_card_codes, hands)),
        tricks=tuple(tricks),
        key_trick=_find_key_trick(outcomes, world, finding),
        scores=tuple(map(int, outcomes.scores[world])),
    )


def _find_key_trick(outcomes: MoveOutcomes, world: int, finding: Finding) -> int:
    """Return the index of the trick that settles the outcome of `finding` in `world`."""
    facts = outcomes.facts
    if finding.outcome == "queen_this_trick":
        return 0
    mask = {"queen": QUEEN_OF_SPADES_MASK, "jack": JACK_OF_DIAMONDS_MASK}.get(
        finding.outcome, facts.penalty_cards.mask
    )
    tricks = np.flatnonzero(outcomes.count_trick_cards(mask)[world]).tolist() or [0]
    if finding.outcome in ("own_moon", "opponent_moon"):
        takers = facts.get_penalty_takers()
        for index in tricks:
            winner = int(outcomes.trick_winners[world, index])
            takers.add(winner)
            if not takers <= facts.get_team(winner):
                return int(index)
    return int(tricks[-1])


def locate_key_cards(outcomes: MoveOutcomes) -> tuple[KeyCard, ...]:
    """Return where the Queen, the spades above her, the jack and the top heart were, if unseen."""
    facts = outcomes.facts
    if facts.is_pass:
        return ()
    cards = []
    is_queen_unplayed = facts.is_queen_unseen or QUEEN_OF_SPADES in facts.hand
    if is_queen_unplayed or facts.view.rules.scoring == "black_maria":
        cards += [card for card in facts.unseen if card >= QUEEN_OF_SPADES]
    if facts.view.rules.jack_of_diamonds and JACK_OF_DIAMONDS in facts.unseen:
        cards.append(JACK_OF_DIAMONDS)
    cards += filter_suit(facts.unseen, "H")[-1:]
    key_cards = []
    for card in cards:
        counts = np.bincount(outcomes.get_holders(card), minlength=facts.player_count)
        key_cards.append(KeyCard(str(card), tuple((counts / counts.sum()).round(3).tolist())))
    return tuple(key_cards)
