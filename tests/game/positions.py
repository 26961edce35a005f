"""Positions for tests, all reached by legal play."""

import random

from hearts import Deal, IllegalMove, InvalidRules, Rules
from hearts.game.cards import RANKS, parse_cards
from hearts.game.rules import CHOICES, DIRECTIONS


def format_suit(letter, without=""):
    return " ".join(rank + letter for rank in RANKS if rank not in without)


ONE_SUIT_EACH = [format_suit(letter) for letter in "CDHS"]


def create_deal(*known_hands, passing="hold", totals=None, number=0, dealer=None, **options):
    """Return a deal in which the first seats hold `known_hands`, filled with the lowest cards."""
    rules = Rules(**options)
    hands = [list(parse_cards(cards)) for cards in known_hands]
    hands += [[] for _ in range(rules.players - len(hands))]
    remaining = (card for card in rules.pack if not any(card in hand for hand in hands))
    for hand in hands:
        hand += [next(remaining) for _ in range(rules.hand_size - len(hand))]
    return Deal(hands, passing, rules, totals=totals, number=number, dealer=dealer)


def play_cards(deal, cards):
    for card in parse_cards(cards):
        deal.play(card)
    return deal


def finish_deal(deal):
    """Play the deal out, always with the lowest legal card."""
    for seat in deal.waiting:
        deal.pass_cards(seat, deal.hand(seat)[: deal.rules.pass_size])
    while deal.phase == "playing":
        deal.play(deal.legal_cards()[0])
    return deal


def step_randomly(deal, rng):
    """Make random moves to the end of the deal, yielding before each."""
    for seat in rng.sample(deal.waiting, len(deal.waiting)):
        yield
        deal.pass_cards(seat, rng.sample(deal.hand(seat), deal.rules.pass_size))
    while deal.phase == "playing":
        yield
        deal.play(rng.choice(deal.legal_cards()))


def play_randomly(deal, rng):
    for _ in step_randomly(deal, rng):
        pass
    return deal


def create_random_rules(rng):
    while True:
        options = {name: rng.choice(values) for name, values in CHOICES.items()}
        options |= {
            "target": rng.choice([1, 26, 51, 100]),
            "deals": rng.choice([None, None, 1, 3]),
            "exact_target_reset": rng.choice([None, 0, 50]),
            "pass_size": rng.choice([1, 2, 3, 3, 4]),
            "passing": rng.choices(DIRECTIONS, k=rng.randint(1, 2)),
        }
        try:
            return Rules(**options)
        except InvalidRules:
            continue


def create_random_hands(rules, rng):
    """Return hands from uniform to skewed, whose long suits and voids reach the rare rules."""
    order = rng.sample("CDHS", 4)
    spread = rng.choice([0.2, 0.4, 0.8, 99])
    strength = rng.choice([0, 0, 0.3])  # gathers high cards in one hand, for moons

    def get_sort_key(card):
        group = "H" if str(card) == "QS" and spread < 0.5 else card.suit
        return order.index(group) + strength * card.rank + rng.gauss(0, spread)

    cards = sorted(rules.pack, key=get_sort_key)
    size = rules.hand_size
    return rng.sample(
        [cards[start : start + size] for start in range(0, len(cards), size)], rules.players
    )


def generate_deals(count, seed=0):
    """Yield new deals under random rules, each with a generator for its moves."""
    rng = random.Random(seed)
    for _ in range(count):
        rules = create_random_rules(rng)
        yield Deal(create_random_hands(rules, rng), rules=rules, number=rng.randrange(6)), rng


def swap_hidden_cards(deal, seat, rng):
    """Return the same public moves with two cards hidden from `seat` swapped, or None."""
    view = deal.view(seat)
    hidden = [card for card in view.unseen if card not in view.passed]
    if len(hidden) < 2:
        return None
    first, second = rng.sample(hidden, 2)

    def swap_cards(cards):
        return [{first: second, second: first}.get(card, card) for card in cards]

    clone = Deal(map(swap_cards, deal.dealt), deal.passing, deal.rules, number=deal.number)
    try:
        for passer, cards in enumerate(deal.passes):
            if cards:
                clone.pass_cards(passer, swap_cards(cards))
        for player, card in deal.plays:
            if clone.turn != player:
                return None
            clone.play(card)
    except IllegalMove:
        return None
    return clone if clone.turn == deal.turn and clone.dealt != deal.dealt else None
