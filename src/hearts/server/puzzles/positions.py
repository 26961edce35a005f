"""A puzzle's position as the page receives it."""

from hearts import View
from hearts.rulebook.description import get_rules_name, list_differences
from hearts.server.protocol.positions import SeatPosition
from hearts.server.protocol.table_state import PlayedCard
from hearts.server.tables.deal_serializer import serialize_trick


def serialize_position(view: View) -> SeatPosition:
    """Return the contents of `view`, whose seat is to pass or to play."""
    seat = view.seat
    assert seat is not None
    rules = view.rules
    seats = range(rules.players)
    is_pass = view.phase == "passing"
    illegal_cards = [] if is_pass else sorted(set(view.hand).difference(view.legal_cards()))
    captured: list[list[str]] = [[] for _ in seats]
    for trick in view.tricks:
        special_cards = (
            card for card in trick.cards if card.suit != "H" and view.points_in([card])
        )
        captured[trick.winner] += map(str, special_cards)
    return SeatPosition(
        seat=seat,
        rules_name=get_rules_name(rules),
        rule_notes=list(list_differences(rules)),
        target=rules.target,
        teams=[rules.get_team_index(other) for other in seats],
        hand_size=rules.hand_size,
        passing=view.passing,
        pass_size=rules.pass_size if is_pass else 0,
        recipients=list(view.get_recipients(seat)),
        passed=view.passed.to_strings(),
        received=view.received.to_strings(),
        hand=view.hand.to_strings(),
        hand_sizes=list(view.hand_sizes),
        reasons={str(card): view.why_not(card) or "" for card in illegal_cards},
        tricks=[serialize_trick(trick) for trick in view.tricks],
        trick=[PlayedCard(player, str(card)) for player, card in view.trick],
        captured=captured,
        points=list(view.points),
        totals=list(view.totals),
    )
