"""Deals to and from OpenSpiel's `hearts`, as plain lists and dicts: it need not be installed."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from itertools import batched
from typing import Any

from hearts.game.cards import PACK, PACK_SIZE, SUIT_SIZE, SUITS, Card, Cards
from hearts.game.deal import Deal
from hearts.game.errors import IllegalMove, InvalidHands, InvalidRules, check_type
from hearts.game.rules import Direction, Rules, check_rules

PLAYER_COUNT = 4
DEFAULT_PARAMETERS: Mapping[str, bool] = {
    "pass_cards": True,
    "no_pts_on_first_trick": True,
    "can_lead_any_club": False,
    "jd_bonus": False,
    "avoid_all_tricks_bonus": False,
    "must_break_hearts": True,
    "qs_breaks_hearts": True,
    "can_lead_hearts_instead_of_qs": False,
}
_DIRECTIONS: tuple[Direction, ...] = ("hold", "left", "across", "right")
# These affect only a game of many deals, and OpenSpiel plays only one.
_GAME_OPTIONS = ("target", "deals", "passing", "exact_target_reset", "ties")


def encode_action(card: Card) -> int:
    """Return OpenSpiel's action for `card`."""
    return card % SUIT_SIZE * len(SUITS) + card // SUIT_SIZE


_CARDS_BY_ACTION = {encode_action(card): card for card in PACK}


def decode_action(action: int) -> Card:
    """Return the card for OpenSpiel's `action`. Raises `IllegalMove` if there is none."""
    if action not in _CARDS_BY_ACTION:
        raise IllegalMove(f"{action!r:.40} is not an OpenSpiel action: they run from 0 to 51.")
    return _CARDS_BY_ACTION[action]


def parse_parameters(parameters: Mapping[str, Any]) -> Rules:
    """Return the rules that OpenSpiel plays with `parameters`, or raise `InvalidRules`."""
    if unknown := parameters.keys() - DEFAULT_PARAMETERS.keys():
        raise InvalidRules(
            f"OpenSpiel's hearts has no parameter {min(unknown)!r:.40}. "
            f"Choose from {', '.join(DEFAULT_PARAMETERS)}."
        )
    flags = {**DEFAULT_PARAMETERS, **parameters}
    options: dict[str, Any] = {} if flags["pass_cards"] else {"passing": ("hold",)}
    breaking = "heart_or_queen" if flags["qs_breaks_hearts"] else "heart"
    options["breaking"] = breaking if flags["must_break_hearts"] else "free"
    return Rules(
        opening="any_club" if flags["can_lead_any_club"] else "lowest_club",
        first_trick_points=not flags["no_pts_on_first_trick"],
        forced_queen_lead=not flags["can_lead_hearts_instead_of_qs"],
        jack_of_diamonds=-10 if flags["jd_bonus"] else 0,
        no_tricks_bonus=-5 if flags["avoid_all_tricks_bonus"] else 0,
        **options,
    )


def parameters_of(rules: Rules) -> dict[str, bool]:
    """Return the parameters for `pyspiel.load_game("hearts", ...)` that play a deal by `rules`.

    Raises `InvalidRules` if OpenSpiel lacks one of them.
    """
    check_rules(rules)
    parameters = {
        "pass_cards": True,
        "no_pts_on_first_trick": not rules.first_trick_points,
        "can_lead_any_club": rules.opening == "any_club",
        "jd_bonus": bool(rules.jack_of_diamonds),
        "avoid_all_tricks_bonus": bool(rules.no_tricks_bonus),
        "must_break_hearts": rules.breaking != "free",
        "qs_breaks_hearts": rules.breaking == "heart_or_queen",
        "can_lead_hearts_instead_of_qs": not rules.forced_queen_lead,
    }
    nearest = parse_parameters(parameters)
    for name in (field.name for field in fields(rules) if field.name not in _GAME_OPTIONS):
        if getattr(rules, name) != getattr(nearest, name):
            raise InvalidRules(
                f"OpenSpiel cannot play {name}={getattr(rules, name)!r}. "
                f"The nearest it has is {name}={getattr(nearest, name)!r}."
            )
    return parameters


def to_history(deal: Deal) -> list[int]:
    """Return the actions that take a new OpenSpiel state, made with `parameters_of`, to `deal`.

    Raises `HeartsError` if OpenSpiel cannot reach that position.
    """
    check_type("deal", deal, Deal)
    parameters_of(deal.rules)
    if deal.passing not in _DIRECTIONS:
        raise InvalidRules(f"OpenSpiel cannot play a {deal.passing} pass.")
    if deal.waiting and any(deal.passes[deal.waiting[0] :]):
        raise IllegalMove(f"OpenSpiel passes in seat order, and seat {deal.waiting[0]} has not.")
    cards = [card for row in zip(*deal.dealt, strict=True) for card in row]
    cards += [card for passed in deal.passes for card in passed]
    cards += [card for _, card in deal.plays]
    return [_DIRECTIONS.index(deal.passing), *map(encode_action, cards)]


def from_history(history: Iterable[int], parameters: Mapping[str, Any] | None = None) -> Deal:
    """Return the deal for an OpenSpiel `state.history()` and its `game.get_parameters()`.

    A `Deal` commits a pass whole, so a seat that is part of the way through its pass still holds
    those cards. Raises `HeartsError` for an illegal history.
    """
    rules = parse_parameters(parameters or {})
    actions = list(history)
    if len(actions) <= PACK_SIZE:
        raise InvalidHands("This history stops before all the cards are dealt.")
    if actions[0] not in range(len(_DIRECTIONS)):
        raise IllegalMove(f"A history starts with a pass direction, 0 to 3, not {actions[0]!r:.9}.")
    cards = [decode_action(action) for action in actions[1:]]
    dealt, moves = cards[:PACK_SIZE], cards[PACK_SIZE:]
    deal = Deal(
        [dealt[seat::PLAYER_COUNT] for seat in range(PLAYER_COUNT)], _DIRECTIONS[actions[0]], rules
    )
    passed_count = len(deal.waiting) * rules.pass_size
    for seat, passed in enumerate(batched(moves[:passed_count], rules.pass_size, strict=False)):
        if len(passed) == rules.pass_size:
            deal.pass_cards(seat, passed)
        elif len(set(passed) & set(deal.hand(seat))) != len(passed):
            raise IllegalMove(f"Seat {seat} cannot pass {Cards(passed)}.")
    for card in moves[passed_count:]:
        deal.play(card)
    return deal
