"""Cards, and sets of them as 52-bit masks: bit 13 * suit + rank - 2, with suits C D H S."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import Any, Self, SupportsIndex, overload

from hearts.game.errors import InvalidCard
from hearts.game.notation import parse_codes, raise_invalid_card

SUITS = "CDHS"
RANKS = "23456789TJQKA"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = (
    *("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"),
    *("Jack", "Queen", "King", "Ace"),
)

SUIT_SIZE = 13
PACK_SIZE = 52
CLUBS_MASK = (1 << SUIT_SIZE) - 1
DIAMONDS_MASK = CLUBS_MASK << SUIT_SIZE
HEARTS_MASK = DIAMONDS_MASK << SUIT_SIZE
SPADES_MASK = HEARTS_MASK << SUIT_SIZE
SUIT_MASKS = (CLUBS_MASK, DIAMONDS_MASK, HEARTS_MASK, SPADES_MASK)
ALL_CARDS_MASK = (1 << PACK_SIZE) - 1

type CardLike = str | SupportsIndex
type CardsLike = str | Iterable[CardLike]


class Card(int):
    """One of the 52 cards: `Card("QS")`, `Card("10d")`, `Card("♠Q")` or its index, 0 to 51.

    Raises `InvalidCard` if `card` is anything else.
    """

    __slots__ = ()

    def __new__(cls, card: CardLike) -> Self:
        instance = None
        if isinstance(card, str):
            instance = _CARDS_BY_CODE.get(card) or _CARDS_BY_CODE.get(" ".join(parse_codes(card)))
        elif hasattr(card, "__index__") and not isinstance(card, bool):
            instance = _CARDS_BY_INDEX.get(index(card))
        if not isinstance(instance, cls):
            raise_invalid_card(card)
        return instance

    @property
    def rank(self) -> int:
        """2 to 14: aces are high."""
        return self % SUIT_SIZE + 2

    @property
    def suit(self) -> str:
        """One letter of `SUITS`."""
        return SUITS[self // SUIT_SIZE]

    @property
    def name(self) -> str:
        """The card in words, as in "Queen of spades"."""
        return f"{RANK_NAMES[self % SUIT_SIZE]} of {SUIT_NAMES[self // SUIT_SIZE]}"

    @property
    def pretty(self) -> str:
        """The card with its suit symbol, as in "10♦"."""
        return RANKS[self % SUIT_SIZE].replace("T", "10") + SUIT_SYMBOLS[self // SUIT_SIZE]

    def __str__(self) -> str:
        return RANKS[self % SUIT_SIZE] + self.suit

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __bool__(self) -> bool:
        # The two of clubs has index 0, and must not be falsy.
        return True


_get_tuple_item = tuple.__getitem__


class Cards(tuple[Card, ...]):
    """A tuple of cards that prints as text and accepts text in `"QS" in hand`."""

    __slots__ = ()

    @property
    def mask(self) -> int:
        """The cards as a bit mask."""
        return sum(1 << card for card in set(self))

    def to_strings(self) -> list[str]:
        """Return the code of each card, as in ["QS", "TD"]."""
        return [str(card) for card in self]

    def __contains__(self, card: object) -> bool:
        return super().__contains__(Card(card) if isinstance(card, str) else card)

    @overload
    def __getitem__(self, key: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, key: slice) -> Cards: ...
    def __getitem__(self, key: Any) -> Any:
        if type(key) is slice:
            return Cards(_get_tuple_item(self, key))
        return _get_tuple_item(self, key)

    def __add__(self, other: tuple[Any, ...]) -> Any:
        joined = super().__add__(other)
        return Cards(joined) if isinstance(other, Cards) else joined

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"Cards({super().__repr__()})"


PACK = Cards(int.__new__(Card, card_index) for card_index in range(PACK_SIZE))
_CARDS_BY_INDEX = dict(enumerate(PACK))
_CARDS_BY_CODE = {str(card): card for card in PACK}

QUEEN_OF_SPADES = Card("QS")
JACK_OF_DIAMONDS = Card("JD")
QUEEN_OF_SPADES_MASK = 1 << QUEEN_OF_SPADES
KING_OF_SPADES_MASK = 1 << Card("KS")
ACE_OF_SPADES_MASK = 1 << Card("AS")
JACK_OF_DIAMONDS_MASK = 1 << JACK_OF_DIAMONDS


def parse_cards(cards: CardsLike) -> Cards:
    """Return `cards` in the order given: an iterable, or text such as "QS 10d" or "♠ A K ♥ 2".

    Raises `InvalidCard`, naming the word or the element at fault.
    """
    if isinstance(cards, str):
        return Cards(map(_CARDS_BY_CODE.__getitem__, parse_codes(cards)))
    if type(cards) is not list and (isinstance(cards, bytes) or not hasattr(cards, "__iter__")):
        raise InvalidCard(f"cards must be a string or an iterable of cards, got {cards!r:.40}.")
    return Cards([card if type(card) is Card else Card(card) for card in cards])


class _SuitCache(dict[int, tuple[Card, ...]]):
    """The cards of one suit for each 13-bit mask, computed on demand."""

    def __init__(self, first_card: int) -> None:
        super().__init__({0: ()})
        self._first_card = first_card

    def __missing__(self, suit_bits: int) -> tuple[Card, ...]:
        highest = suit_bits.bit_length() - 1
        cards = (*self[suit_bits ^ 1 << highest], _CARDS_BY_INDEX[self._first_card + highest])
        self[suit_bits] = cards
        return cards


_CLUBS, _DIAMONDS, _HEARTS, _SPADES = map(_SuitCache, range(0, PACK_SIZE, SUIT_SIZE))


def unpack_mask(mask: int) -> Cards:
    """Return the cards of `mask`, by suit and then from low to high."""
    # Two suits at a time: Python computes fastest with integers of up to 30 bits.
    low = mask & 0x3FFFFFF
    high = mask >> 26
    return Cards(
        _CLUBS[low & CLUBS_MASK]
        + _DIAMONDS[low >> SUIT_SIZE]
        + _HEARTS[high & CLUBS_MASK]
        + _SPADES[high >> SUIT_SIZE]
    )
