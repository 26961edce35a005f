"""Why one move does better for the jack of diamonds, or in the game's standings, than another."""

from collections.abc import Iterator

from hearts.coach.causes.cause import Cause, TrickFilter
from hearts.coach.position_facts import PositionFacts
from hearts.coach.templates import join_tokens, to_token
from hearts.formatting import format_signed, pluralize
from hearts.game.cards import JACK_OF_DIAMONDS, Cards


def list_jack_causes(facts: PositionFacts, better: Cards, worse: Cards) -> Iterator[Cause]:
    """Yield the facts that could make the seat take the jack more often after `better`."""
    jack_token = to_token(JACK_OF_DIAMONDS)
    if not facts.is_pass and facts.overtakes(better[0]):
        card = better[0]
        if JACK_OF_DIAMONDS in (*facts.trick_cards, card) and facts.is_sure_to_win(card):
            yield Cause("jack", f"Nobody can beat the {to_token(card)} on this trick.")
        if JACK_OF_DIAMONDS in facts.trick_cards:
            yield Cause("jack", f"The {jack_token} is in this trick.", TrickFilter("now"))
        if card.suit == "D" and card > JACK_OF_DIAMONDS and facts.later_seats:
            text = f"The {jack_token} may fall under the {to_token(card)}."
            if any(facts.may_hold(seat, JACK_OF_DIAMONDS) for seat in facts.later_seats):
                yield Cause("jack", text, TrickFilter("now"))
    spent = [card for card in worse if card not in better and card.suit == "D"]
    if JACK_OF_DIAMONDS in spent:
        yield Cause("jack", f"Keep the {jack_token} until it can win a trick.")
    elif catchers := [card for card in spent if card > JACK_OF_DIAMONDS]:
        if JACK_OF_DIAMONDS in facts.unseen:
            yield Cause("jack", f"Keep the {join_tokens(catchers)} to catch the {jack_token} with.")
    elif spent and JACK_OF_DIAMONDS in facts.hand and facts.count_higher(JACK_OF_DIAMONDS):
        text = f"You need the {join_tokens(spent)} to guard the {jack_token} from higher diamonds."
        yield Cause("jack", text)


def _get_running_totals(facts: PositionFacts) -> list[int]:
    return [sum(pair) for pair in zip(facts.view.totals, facts.view.points, strict=True)]


def _describe_lead(facts: PositionFacts, rival: int) -> str:
    """Return a clause that compares the running totals of the seat and of `rival`."""
    totals = _get_running_totals(facts)
    gap = totals[rival] - totals[facts.seat]
    if not gap:
        return f"you are level with {to_token(rival)}"
    relation = "ahead of" if gap > 0 else "behind"
    return f"you are {pluralize(abs(gap), 'point')} {relation} {to_token(rival)}"


def list_game_end_causes(facts: PositionFacts, better: Cards, worse: Cards) -> Iterator[Cause]:
    """Yield the facts that could make this deal end the game differently after the two moves."""
    rules = facts.view.rules
    totals = _get_running_totals(facts)
    lead = _describe_lead(facts, min(facts.opponents, key=totals.__getitem__))
    if rules.deals:
        if facts.view.number + 1 >= rules.deals:
            yield Cause("score", f"This is the last deal, and {lead}.")
        return
    seat = facts.winning_seat
    for card in (worse[0], better[0]):
        if seat is None or facts.overtakes(card):
            continue
        total = totals[seat] + facts.view.points_in([*facts.trick_cards, card])
        is_reset = total == rules.target and rules.exact_target_reset is not None
        if totals[seat] < rules.target <= total and not is_reset:
            text = (
                f"{to_token(seat)} is on {format_signed(totals[seat])} and is winning this trick, "
                f"and after the {to_token(card)} would reach {total}. That would end the game, "
                f"and {lead}."
            )
            yield Cause("score", text)
    last_seat = max(range(facts.player_count), key=totals.__getitem__)
    subject = "You are" if last_seat in facts.team else f"{to_token(last_seat)} is"
    total_text = format_signed(totals[last_seat])
    yield Cause("score", f"{subject} on {total_text} in a game to {rules.target}, and {lead}.")


def list_rival_causes(facts: PositionFacts, worse: Cards, rival: int) -> Iterator[Cause]:
    """Yield the facts that could make points on the opponent `rival` worth more than others."""
    totals = _get_running_totals(facts)
    is_leading_rival = totals[rival] == min(totals[seat] for seat in facts.opponents)
    if is_leading_rival and any(facts.view.totals):
        lead = _describe_lead(facts, rival)
        text = f"In the game {lead}, the opponent with the lowest total."
        card = worse[0]
        is_gift = card in facts.penalty_cards and not facts.overtakes(card)
        if is_gift and not facts.get_team(rival) & facts.get_possible_winners(card):
            text += f" The {to_token(card)} is wasted on a trick that {to_token(rival)} cannot win."
        yield Cause("score", text)
