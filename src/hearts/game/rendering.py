"""A deal or a view, as text for a terminal and as HTML for a notebook."""

from collections.abc import Mapping
from itertools import groupby

from hearts.formatting import pluralize
from hearts.game.cards import SUIT_SYMBOLS, SUITS, Card, Cards
from hearts.game.deal_base import DealBase
from hearts.game.kernel.aliases import Seat

_CARD_STYLE = (
    "display:inline-block;width:1.9em;margin:1px;padding:.3em 0;border:1px solid #999;"
    "border-radius:4px;background:#fffdf7;text-align:center;font:600 14px/1.1 Georgia,serif"
)


def render_text(deal: DealBase, hands: Mapping[Seat, Cards]) -> str:
    """Return the state of `deal` as lines of text, with the visible `hands`."""
    lines = [_format_heading(deal)]
    for seat, hand in hands.items():
        marker = ">" if seat == deal.turn else " "
        lines.append(f"{marker} {_format_seat(deal, seat):20}{_format_hand(hand)}".rstrip())
    for label, cards in _get_trick_rows(deal):
        lines.append(f"  {label}: {' '.join(card.pretty for card in cards)}")
    return "\n".join(lines)


def render_html(deal: DealBase, hands: Mapping[Seat, Cards]) -> str:
    """Return the state of `deal` as an HTML fragment, with the visible `hands`."""
    rows = [
        _render_row(
            _format_seat(deal, seat), hand, deal.legal_cards() if seat == deal.turn else None
        )
        for seat, hand in hands.items()
    ]
    rows += [_render_row(label, cards, None) for label, cards in _get_trick_rows(deal)]
    return (
        '<div style="display:inline-block;padding:12px 16px;border-radius:10px;background:#17513a;'
        f'color:#fff;font:13px sans-serif"><b>{_format_heading(deal)}</b>{"".join(rows)}</div>'
    )


def _format_heading(deal: DealBase) -> str:
    direction = "hold" if deal.passing == "hold" else f"pass {deal.passing}"
    prefix = f"Deal {deal.number + 1}, {direction}"
    if deal.phase == "passing":
        return f"{prefix}: waiting for seats {', '.join(map(str, deal.waiting))} to pass"
    if deal.phase == "over":
        return f"{prefix}: over, scores {' '.join(map(str, deal.scores))}"
    broken = "broken" if deal.hearts_broken else "not broken"
    return f"{prefix}: trick {len(deal.tricks) + 1}, seat {deal.turn} to play, hearts {broken}"


def _format_seat(deal: DealBase, seat: Seat) -> str:
    return f"Seat {seat}, {pluralize(deal.points[seat], 'point')}"


def _get_trick_rows(deal: DealBase) -> list[tuple[str, Cards]]:
    rows = [
        (f"Last trick, led by seat {trick.leader} and taken by seat {trick.winner}", trick.cards)
        for trick in deal.tricks[-1:]
    ]
    if plays := deal.trick:
        rows.append((f"This trick, led by seat {plays[0].seat}", Cards(card for _, card in plays)))
    return rows


def _format_hand(hand: Cards) -> str:
    return "  ".join(
        " ".join([SUIT_SYMBOLS[SUITS.index(suit)], *(card.pretty[:-1] for card in cards)])
        for suit, cards in groupby(hand, lambda card: card.suit)
    )


def _render_row(label: str, cards: Cards, legal_cards: Cards | None) -> str:
    """Render one row. `legal_cards` is None except for the hand of the seat on turn."""
    font_weight = 400 if legal_cards is None else 700
    spans = "".join(
        _render_card(card, is_dimmed=legal_cards is not None and card not in legal_cards)
        for card in cards
    )
    return (
        f'<div style="margin-top:6px"><div style="font-weight:{font_weight}">{label}</div>'
        f"{spans}</div>"
    )


def _render_card(card: Card, *, is_dimmed: bool) -> str:
    color = "#c01c28" if card.suit in "DH" else "#1a1a1a"
    return (
        f'<span role="img" aria-label="{card.name}" style="{_CARD_STYLE};color:{color};'
        f'opacity:{0.45 if is_dimmed else 1}">{card.pretty[:-1]}<br>{card.pretty[-1]}</span>'
    )
