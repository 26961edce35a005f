"""The one parser of cards written as text. docs/records.md lists the notations.

It returns *codes*: a rank of `23456789TJQKA` and then a suit of `CDHS`, as in "QS".
"""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple, NoReturn

from hearts.game.errors import InvalidCard

MAX_TEXT_LENGTH = 4000

_SUIT_LETTERS = frozenset("CDHS")
_PBN_SUIT_ORDER = "SHDC"
_RANK_WORDS = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE".split()  # noqa: SIM905
_SYMBOLS_BY_WORD = {
    **dict(zip(_RANK_WORDS, "23456789TJQKA", strict=True)),
    **{suit + end: suit[0] for suit in ("CLUB", "DIAMOND", "HEART", "SPADE") for end in ("", "S")},
    **dict.fromkeys(("OF", "AND", "THE", "NONE", "VOID"), ""),
    "DEUCE": "2",
}
_SYMBOLS_BY_CHARACTER = str.maketrans(
    {
        **dict(zip("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", strict=True)),
        **dict.fromkeys("\ufe0e\ufe0f", ""),  # the variation selectors that phones add to a suit
        # Unicode's Playing Cards block, which has a knight between the jack and the queen.
        **{
            chr(0x1F0A1 + 16 * suit_index + rank_index): rank + suit
            for suit_index, suit in enumerate("SHDC")
            for rank_index, rank in enumerate("A23456789TJ?QK")
        },
    }
)
_WORD_PATTERN = re.compile(r"""[^\s,;:=./|·•+&_()\[\]{}"'“”‘’−–—-]+""")
_SYMBOLS_PATTERN = re.compile(r"[2-9TJQKACDHS]*")
_CARD_PATTERN = re.compile(r"[2-9TJQKA][CDHS]|[CDHS][2-9TJQKA]")
_PBN_DEAL_PATTERN = re.compile(r"""\s*(?:\[Deal\s*")?([NESW]):([^"]*+)(?:"\])?\s*""", re.IGNORECASE)


class _Word(NamedTuple):
    text: str  # as written, for error messages
    symbols: str  # its ranks and suits, one character each

    @property
    def starts_with_suit(self) -> bool:
        return self.symbols[0] in _SUIT_LETTERS

    @property
    def has_suit(self) -> bool:
        return not _SUIT_LETTERS.isdisjoint(self.symbols)


def parse_codes(text: str) -> list[str]:
    """Return the codes of the cards in `text`, in the order written.

    Raises `InvalidCard`, naming the word at fault, if `text` is malformed or ambiguous.
    """
    if len(text) > MAX_TEXT_LENGTH:
        raise InvalidCard(f"Cards must fit in {MAX_TEXT_LENGTH:,} characters, got {len(text):,}.")
    text = unicodedata.normalize("NFKC", text)
    words = _split_words(text)
    if all(_CARD_PATTERN.fullmatch(word.symbols) for word in words):
        return [word.symbols[::-1] if word.starts_with_suit else word.symbols for word in words]
    if text.count(".") == len(_PBN_SUIT_ORDER) - 1 and not any(word.has_suit for word in words):
        return _parse_pbn(text)
    return _parse_suits_first(words) if words[0].starts_with_suit else _parse_ranks_first(words)


def split_pbn_deal(text: str) -> list[str] | None:
    """Return the hands of a PBN deal such as "E:AT3.K2.… …", North's first, or else None."""
    match = _PBN_DEAL_PATTERN.fullmatch(text)
    if not match:
        return None
    hands = match[2].split()
    first_seat = "NESW".index(match[1].upper())
    return hands[-first_seat:] + hands[:-first_seat]


def _split_words(text: str) -> list[_Word]:
    words = []
    for word in _WORD_PATTERN.findall(text):
        symbols = word.upper().translate(_SYMBOLS_BY_CHARACTER).replace("10", "T")
        symbols = _SYMBOLS_BY_WORD.get(symbols, symbols)
        if not _SYMBOLS_PATTERN.fullmatch(symbols):
            raise_invalid_card(word)
        if symbols:
            words.append(_Word(word, symbols))
    return words


def _parse_pbn(text: str) -> list[str]:
    """Parse "AT3.KT2..Q9876", the ranks of spades, hearts, diamonds and clubs."""
    return [
        rank + suit
        for suit, ranks in zip(_PBN_SUIT_ORDER, text.split("."), strict=True)
        for word in _split_words(ranks)
        for rank in word.symbols
    ]


def _parse_suits_first(words: list[_Word]) -> list[str]:
    """Parse "♠ A 10 3 ♥ K 2", in which a suit applies to the ranks after it."""
    codes = []
    suit = ""
    for word in words:
        if not word.starts_with_suit and word.symbols[-1] in _SUIT_LETTERS:
            raise InvalidCard(
                f"{word.text!r:.40} is ambiguous: it ends with its suit, but "
                f"{words[0].text!r:.40} starts with one. Write every card the same way."
            )
        for symbol in word.symbols:
            if symbol in _SUIT_LETTERS:
                suit = symbol
            else:
                codes.append(symbol + suit)
    return codes


def _parse_ranks_first(words: list[_Word]) -> list[str]:
    """Parse "AT3♠ K2♥" or "A 10 3 of spades", in which a suit applies to the ranks before it."""
    for word, next_word in pairwise([*words, None]):
        assert word
        if word.symbols[-1] in _SUIT_LETTERS:
            continue
        # In "2C 9 KC" the 9 has more probably lost its suit than shares the king's.
        if next_word is None or (next_word.has_suit and len(next_word.symbols) > 1):
            raise InvalidCard(
                f"{word.text!r:.40} has no suit. Write one after each rank, as in QS AS 2H, "
                "or before its ranks, as in ♠ Q A ♥ 2."
            )
    codes = []
    ranks: list[str] = []
    for word in words:
        for symbol in word.symbols:
            if symbol not in _SUIT_LETTERS:
                ranks.append(symbol)
            elif ranks:
                codes += [rank + symbol for rank in ranks]
                ranks.clear()
            else:
                raise InvalidCard(f"{word.text!r:.40} has a suit with no rank before it.")
    return codes


def raise_invalid_card(value: object) -> NoReturn:
    """Raise the `InvalidCard` that says that `value` is not a card."""
    raise InvalidCard(
        f"{value!r:.40} is not a card. Write a rank (2 to 10, J, Q, K or A) "
        "and a suit (C, D, H or S), as in QS."
    )
