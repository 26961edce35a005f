"""Why one move makes the seat's own moon, or an opponent's, more likely than another."""

from collections.abc import Iterator

import numpy as np

from hearts.coach.causes.cause import Cause, describe_rank
from hearts.coach.outcomes import BoolArray, MoveOutcomes
from hearts.coach.position_facts import PositionFacts
from hearts.coach.templates import get_suit_noun, join_tokens, to_token
from hearts.game.cards import Card, Cards

MIN_WINNER_RANK = 11


def list_shooting_causes(facts: PositionFacts, better: Cards, worse: Cards) -> Iterator[Cause]:
    """Yield the facts that could make the seat shoot the moon more often after `better`."""
    if facts.is_pass:
        yield from _list_shooting_pass_causes(better, worse)
    else:
        yield from _list_shooting_play_causes(facts, better[0], worse[0])


def _list_shooting_pass_causes(better: Cards, worse: Cards) -> Iterator[Cause]:
    kept = [card for card in worse if card not in better]
    passed = [card for card in better if card not in worse]
    if winners := [card for card in kept if card.rank >= MIN_WINNER_RANK]:
        yield Cause("shooting_moon", f"A moon needs winners, so keep the {join_tokens(winners)}.")
    if losers := [card for card in passed if card.rank < MIN_WINNER_RANK]:
        yield Cause("shooting_moon", f"The {join_tokens(losers)} could lose a trick with points.")


def _list_shooting_play_causes(facts: PositionFacts, better: Card, worse: Card) -> Iterator[Cause]:
    better_token, worse_token = to_token(better), to_token(worse)
    if facts.has_penalty(worse) and not facts.team & facts.get_possible_winners(worse):
        text = f"The {worse_token} lets an opponent take a point, which ends your moon."
        yield Cause("shooting_moon", text)
    if facts.overtakes(better):
        if facts.is_sure_to_win(better):
            verb = "wins this trick and" if facts.trick_cards else "cannot be beaten, so it"
            lead = "takes" if facts.trick_cards else "keeps"
            text = f"The {better_token} {verb} {lead} the lead."
        else:
            text = f"The {better_token} is more likely to win this trick."
        yield Cause("shooting_moon", text, None, MoveOutcomes.wins_current_trick)
    is_better_lower = facts.count_higher(better) > facts.count_higher(worse)
    if is_better_lower and not facts.has_penalty(better):
        text = (
            f"The {better_token} is a loser, best played while the trick has no points, "
            f"and you need the {worse_token} to win a trick later."
        )
        if facts.count_higher(worse) > facts.count_lower(worse):
            text = f"The {better_token} is a loser, best played while the trick has no points."
        yield Cause("shooting_moon", text)
    if not facts.count_higher(worse) and not (better.suit == worse.suit and better > worse):
        noun = get_suit_noun(worse.suit)
        text = f"No {noun} still out beats the {worse_token}, so save it to win a trick later."
        yield Cause("shooting_moon", text)


def list_stopping_causes(
    facts: PositionFacts, better: Cards, worse: Cards, shooter: int | None
) -> Iterator[Cause]:
    """Yield the facts that could make `shooter`, or any opponent, shoot less after `better`."""
    threat = ""
    takers = facts.get_penalty_takers()
    if shooter is not None and takers and takers <= facts.get_team(shooter):
        subject = to_token(shooter) + ("'s side" if facts.view.rules.partners else "")
        threat = f"{subject} has every point so far."
    if facts.is_pass:
        causes = _list_stopping_pass_causes(better, worse)
    else:
        causes = _list_stopping_play_causes(facts, better[0], worse[0], shooter)
    for cause in causes:
        yield cause._replace(template=f"{threat} {cause.template}".strip())
    if threat:
        yield Cause("stopping_moon", threat, is_vague=True)


def _list_stopping_pass_causes(better: Cards, worse: Cards) -> Iterator[Cause]:
    given = [card for card in worse if card not in better and card.rank >= MIN_WINNER_RANK]
    if hearts := [card for card in given if card.suit == "H"]:
        text = f"Passing the {join_tokens(hearts)} gives away what could stop a moon in hearts."
        yield Cause("stopping_moon", text)
    hearts = [card for card in better if card not in worse and card.suit == "H"]
    if hearts and hearts[0].rank < MIN_WINNER_RANK:
        text = f"Passing the {to_token(hearts[0])} gives a shooter a heart that can lose a trick."
        yield Cause("stopping_moon", text)


def _list_stopping_play_causes(
    facts: PositionFacts, better: Card, worse: Card, shooter: int | None
) -> Iterator[Cause]:
    better_token, worse_token = to_token(better), to_token(worse)
    if facts.has_penalty(better):
        takers = facts.get_penalty_takers()
        if facts.is_sure_to_win(better) and takers - facts.team:
            yield Cause("stopping_moon", f"The {better_token} takes a point, which stops the moon.")
        if shooter is not None and facts.get_team(shooter) >= takers:
            winners = facts.get_possible_winners(better)
            if better in facts.penalty_cards and not facts.get_team(shooter) & winners:
                text = (
                    f"The {better_token} puts a point on a trick that "
                    f"{to_token(shooter)} cannot win."
                )
                yield Cause("stopping_moon", text)
        if facts.overtakes(better):
            text = f"The {better_token} has the better chance to take a point on this trick."
            yield Cause("stopping_moon", text, None, MoveOutcomes.wins_current_trick)
    if facts.count_lower(worse) and not (better.suit == worse.suit and better > worse):
        text = f"The {worse_token} {describe_rank(facts, worse)}: keep it to take a point later."
        yield Cause("stopping_moon", text, None, lambda outcomes: _takes_penalty(outcomes, worse))
    stopper = facts.get_held(worse.suit)[-1]
    if better.suit != worse.suit and stopper != worse and facts.count_higher(stopper):
        text = (
            f"You need the {worse_token} to follow suit with, until your {to_token(stopper)} "
            "can take a point."
        )
        yield Cause("stopping_moon", text, None, lambda outcomes: _takes_penalty(outcomes, stopper))
    if facts.overtakes(better):
        text = f"The {better_token} goes for the lead, which a shooter needs."
        yield Cause("stopping_moon", text, None, MoveOutcomes.wins_current_trick)
    is_heart_discard = worse.suit == "H" and not facts.overtakes(worse) and better.suit != "H"
    if shooter is not None and is_heart_discard and facts.winning_seat == shooter:
        text = (
            f"The {worse_token} only feeds the moon: keep your hearts for a trick that "
            f"{to_token(shooter)} is not winning."
        )
        yield Cause("stopping_moon", text)


def _takes_penalty(outcomes: MoveOutcomes, card: Card) -> BoolArray:
    has_penalty = outcomes.count_trick_cards(outcomes.facts.penalty_cards.mask) > 0
    return np.asarray((has_penalty & (outcomes.winning_cards == card)).any(axis=1))
