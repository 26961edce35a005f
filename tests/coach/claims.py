"""Each factual phrase of the coach's sentences, with a check against the true hands."""

import re

from hearts import Card
from hearts.game.cards import SUIT_NAMES, SUITS

QUEEN = Card("QS")
JACK = Card("JD")
CONTINUATION_COUNT = 4
SUIT_LETTERS = {name[:-1]: letter for name, letter in zip(SUIT_NAMES, SUITS, strict=True)}
# Each placeholder in a claim's pattern, with the converter for what it captures.
PLACEHOLDERS = {
    "CARDS": (
        r"((?:\{\w\w\}(?:, | (?:and|or) (?=\{))?)+)",
        lambda text: [Card(code) for code in re.findall(r"\{(\w\w)\}", text)],
    ),
    "CARD": (r"\{(\w\w)\}", Card),
    "SEAT": (r"\{(\d)\}", int),
    "SUIT": (r"(club|diamond|heart|spade)s?", SUIT_LETTERS.get),
    "COUNT": (
        r"(?:only )?(no|one|−?\d+)",
        lambda text: int({"no": "0", "one": "1"}.get(text, text).replace("−", "-")),
    ),
}


class GroundTruth:
    """A choice between the moves `better` and `worse`, with every hand face up."""

    def __init__(self, deal, seat, better, worse, rng):
        self.deal = deal
        self.seat = seat
        self.better = better
        self.worse = worse
        self.rng = rng
        self.rules = deal.rules
        self.hand = deal.hand(seat)
        self.team = self.get_team(seat)
        seats = range(deal.rules.players)
        self.unseen = [card for other in seats if other != seat for card in deal.hand(other)]
        self.trick = [card for _, card in deal.trick]
        played_seats = {seat, *(player for player, _ in deal.trick)}
        self.later_seats = [other for other in seats if other not in played_seats]
        self.totals = [sum(pair) for pair in zip(deal.totals, deal.points, strict=True)]
        self.opponent_totals = [self.totals[other] for other in seats if other not in self.team]

    def get_team(self, seat):
        return {seat, (seat + 2) % 4} if self.rules.partners else {seat}

    def is_penalty(self, card):
        return card != JACK and self.deal.points_in([card]) > 0

    def has_penalty(self, cards):
        return any(map(self.is_penalty, cards))

    def get_takers(self):
        return {trick.winner for trick in self.deal.tricks if self.has_penalty(trick.cards)}

    def get_winning_play(self):
        followers = [play for play in self.deal.trick if play.card.suit == self.trick[0].suit]
        return max(followers, key=lambda play: play.card)

    def count_lower(self, card):
        return sum(other < card for other in select(self.unseen, card.suit))

    def count_higher(self, card):
        return sum(other > card for other in select(self.unseen, card.suit))

    def count_spades(self, kind, removed):
        spades = [card for card in select(self.hand, "S") if card not in removed]
        return sum(card < QUEEN if kind == "low" else card != QUEEN for card in spades)

    def finish_deals(self, card, is_trick_only=False):
        """Yield random continuations of the true deal after `card`."""
        for _ in range(CONTINUATION_COUNT):
            deal = self.deal.copy()
            deal.play(card)
            while deal.phase == "playing" and (deal.trick or not is_trick_only):
                deal.play(self.rng.choice(deal.legal_cards()))
            yield deal

    def get_winners(self, card):
        return {deal.tricks[-1].winner for deal in self.finish_deals(card, is_trick_only=True)}

    def always_wins(self, card):
        return self.get_winners(card) == {self.seat}

    def get_shooters(self, card):
        return {seat for deal in self.finish_deals(card) for seat in deal.moon}


def select(cards, suit):
    return [card for card in cards if card.suit == suit]


def holds_all(truth, cards):
    return all(card in truth.hand for card in cards)


def is_under(truth, card, top):
    return truth.get_winning_play().card == top and truth.seat not in truth.get_winners(card)


# Each check takes the `GroundTruth`, and then the values that the pattern captured.
CLAIMS = {
    # Ranks and counts
    r"CARD(?:, which|:? it| now: it)? beats COUNT of the COUNT SUIT still out": (
        lambda t, card, lower, total, suit: (
            (t.count_lower(card), len(select(t.unseen, suit)), card.suit) == (lower, total, suit)
        )
    ),
    r"CARD stays under the \S+ now, but it beats COUNT of": lambda t, card, lower: (
        t.count_lower(card) == lower
    ),
    r"CARD beats COUNT of them": lambda t, card, lower: t.count_lower(card) == lower,
    r"CARD(?:, which| now: it)? beats (?:every|the only) SUIT": lambda t, card, suit: (
        card.suit == suit and t.count_lower(card) and not t.count_higher(card)
    ),
    r"CARD(?: is worth [\w ]+: it)? loses to (?:every|the only) SUIT": lambda t, card, suit: (
        card.suit == suit and t.count_higher(card) and not t.count_lower(card)
    ),
    r"the only SUIT still out": lambda t, suit: len(select(t.unseen, suit)) == 1,
    r"CARD is worth [\w ]+: COUNT of the COUNT SUIT still out beat it": (
        lambda t, card, higher, total, suit: (
            (t.count_higher(card), len(select(t.unseen, suit))) == (higher, total)
        )
    ),
    r"CARD now, while COUNT higher": lambda t, card, count: t.count_higher(card) == count,
    r"Only COUNT SUIT (?:is|are) still out": lambda t, count, suit: (
        len(select(t.unseen, suit)) == count
    ),
    r"[Nn]obody else has a SUIT": lambda t, suit: not select(t.unseen, suit),
    r"No SUIT still out beats the CARD": lambda t, _, card: not t.count_higher(card),
    r"Only the CARDS can beat the CARD": lambda t, cards, card: (
        set(cards) == {other for other in select(t.unseen, card.suit) if other > card}
    ),
    r"now the CARDS can still beat her": lambda t, cards: (
        t.later_seats and all(card in t.unseen and card > QUEEN for card in cards)
    ),
    # The trick in progress
    r"CARD (?:stays|goes) under the CARD": is_under,
    r"Nobody can beat the CARD": GroundTruth.always_wins,
    r"CARD (?:wins this trick|wins and|cannot be beaten)": GroundTruth.always_wins,
    r"CARD (?:is more likely to|can) win this trick": lambda t, card: (
        not t.trick or (card.suit == t.trick[0].suit and card > t.get_winning_play().card)
    ),
    r"The Queen is in this trick": lambda t: QUEEN in t.trick,
    r"The CARD is in this trick": lambda t, card: card in t.trick,
    r"already holds COUNT point": lambda t, points: (
        t.deal.points_in(filter(t.is_penalty, t.trick)) == points
    ),
    r"the trick has no points": lambda t: not t.has_penalty([*t.trick, *t.better]),
    r"You play last": lambda t: not t.later_seats,
    r"[Ss]omebody after you may": lambda t: set(t.later_seats) - t.team,
    r"SEAT plays after you": lambda t, seat: seat in t.later_seats,
    r"SEAT plays after you, is out of SUIT": lambda t, seat, suit: (
        not select(t.deal.hand(seat), suit)
    ),
    r"SEAT plays [\w ,]+ has the Queen that you passed": lambda t, seat: (
        QUEEN in t.deal.hand(seat) and QUEEN in t.deal.passes[t.seat]
    ),
    r"may (?:hold|drop) the Queen|catch the Queen later|force her out": lambda t: QUEEN in t.unseen,
    r"Your partner is winning": lambda t: t.get_winning_play().seat in t.team - {t.seat},
    r"Points are kept off the first": lambda t: not (t.deal.tricks or t.rules.first_trick_points),
    r"Whoever wins this trick takes hearts": lambda t: [*t.trick, *t.worse][0].suit == "H",
    r"SEAT(?: and \S+)? (?:is|are) out of hearts": lambda t, seat: (
        not select(t.deal.hand(seat), "H")
    ),
    r"SEAT is not winning": lambda t, seat: t.get_winning_play().seat == seat,
    r"Lead the CARD now": lambda t, card: not t.trick and card in t.better,
    r"chance to discard the CARD": lambda t, card: card.suit != t.trick[0].suit,
    r"CARD breaks hearts": lambda t, card: (
        not t.deal.hearts_broken and next(t.finish_deals(card, is_trick_only=True)).hearts_broken
    ),
    # The seat's own hand
    r"You are out of SUIT": lambda t, suit: not select(t.hand, suit),
    r"CARD is your last SUIT": lambda t, card, suit: select(t.hand, suit) == [card],
    r"the CARDS leaves you COUNT SUIT,": lambda t, cards, count, suit: (
        len(select(t.hand, suit)) - len(cards) == count
    ),
    r"The CARD leaves you one SUIT": lambda t, _, suit: len(select(t.hand, suit)) == 2,
    r"when one is led": lambda t: select(t.unseen, t.better[0].suit),
    r"discard the Queen|[Yy]our Queen|rid of the Queen|guard her": lambda t: QUEEN in t.hand,
    r"(?:leaves|leaves you|, with) COUNT low spade": lambda t, count: (
        t.count_spades("low", t.worse) == count
    ),
    r"leaves COUNT other spade": lambda t, count: t.count_spades("other", t.worse) == count,
    r"With COUNT other spades? to guard her, spade leads": lambda t, count: (
        t.count_spades("other", t.worse) == count and QUEEN not in t.worse
    ),
    r"With COUNT other spades to guard her, the Queen is safer": lambda t, count: (
        t.count_spades("other", t.better) == count and QUEEN not in t.better
    ),
    r"(?:your|[Kk]eeps? the|needs? the|have the|[Ss]hed the|Passing the) CARDS": holds_all,
    r"If you keep the CARDS": lambda t, cards: set(cards) <= set(t.better) - set(t.worse),
    r"The CARDS could lose a trick": lambda t, cards: set(cards) <= set(t.better) - set(t.worse),
    r"You need the CARD later, to duck": lambda t, card: card == select(t.hand, card.suit)[0],
    r"You need the CARDS to duck": lambda t, cards: all(
        card > cards[-1] for card in select(t.hand, cards[0].suit) if card not in t.worse
    ),
    r"leaves only the CARD to duck": lambda t, card: (
        card == next(each for each in select(t.hand, card.suit) if each not in t.worse)
    ),
    r"CARD is below the Queen": lambda t, card: card.suit == "S" and card < QUEEN,
    r"CARD is a loser": lambda t, card: t.count_higher(card),
    r"The danger is in the SUIT": lambda t, suit: select(t.hand, suit),
    # Moons
    r"SEAT(?:'s side)? has every point so far": lambda t, seat: (
        t.get_takers() and t.get_takers() <= t.get_team(seat)
    ),
    r"CARD takes a point, which stops the moon": lambda t, card: (
        t.always_wins(card) and not t.get_shooters(card)
    ),
    r"CARD (?:puts a point|is wasted) on a trick that SEAT cannot win": lambda t, card, seat: (
        t.is_penalty(card) and not t.get_team(seat) & t.get_winners(card)
    ),
    r"CARD lets an opponent take a point, which ends your moon": lambda t, card: (
        t.has_penalty([*t.trick, card]) and not t.team & t.get_winners(card)
    ),
    r"CARD has the better chance to take a point": lambda t, card: t.has_penalty([*t.trick, card]),
    r"CARD goes for the lead": lambda t, card: not t.trick or card.suit == t.trick[0].suit,
    # The jack and the game
    r"CARD may fall under": lambda t, card: card in t.unseen and t.later_seats,
    r"SEAT is on COUNT": lambda t, seat, total: t.totals[seat] == total,
    r"You are on COUNT in a game to COUNT": lambda t, total, target: (
        (t.totals[t.seat], t.rules.target) == (total, target)
    ),
    r"SEAT is on [^.]+ is winning this trick, and after the CARD would reach COUNT": (
        lambda t, seat, card, total: (
            t.get_winning_play().seat == seat
            and t.totals[seat] + t.deal.points_in([*t.trick, card]) == total >= t.rules.target
        )
    ),
    r"COUNT points? ahead of SEAT": lambda t, gap, seat: t.totals[seat] - t.totals[t.seat] == gap,
    r"COUNT points? behind SEAT": lambda t, gap, seat: t.totals[t.seat] - t.totals[seat] == gap,
    r"level with SEAT": lambda t, seat: t.totals[seat] == t.totals[t.seat],
    r"SEAT, the opponent with the lowest total": lambda t, seat: (
        t.totals[seat] == min(t.opponent_totals)
    ),
    r"This is the last deal": lambda t: t.deal.number + 1 >= t.rules.deals,
}

_PLACEHOLDER_PATTERN = re.compile("|".join(PLACEHOLDERS))
_COMPILED_CLAIMS = {
    claim: (
        re.compile(_PLACEHOLDER_PATTERN.sub(lambda match: PLACEHOLDERS[match[0]][0], claim)),
        [PLACEHOLDERS[name][1] for name in _PLACEHOLDER_PATTERN.findall(claim)],
    )
    for claim in CLAIMS
}


def check_claims(template, truth):
    """Assert each claim that `template` makes, and return their patterns."""
    checked = set()
    for claim, (pattern, converters) in _COMPILED_CLAIMS.items():
        for match in pattern.finditer(template):
            values = [
                convert(text) for convert, text in zip(converters, match.groups(), strict=True)
            ]
            assert CLAIMS[claim](truth, *values), f"{claim}\n{template}\n{truth.deal}"
            checked.add(claim)
    return checked
