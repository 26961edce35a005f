"""What holds for every combination of options, at every table size."""

import random
from collections import Counter

import pytest

from hearts import Game, IllegalMove
from hearts.game.cards import PACK
from tests.game.positions import (
    create_random_rules,
    generate_deals,
    play_randomly,
    step_randomly,
    swap_hidden_cards,
)


def get_penalty(card, rules):
    if card.suit == "H":
        return card.rank if rules.scoring == "spot" else 1
    spades = {"standard": {12: 13}, "spot": {12: 25}, "black_maria": {12: 13, 13: 10, 14: 7}}
    return spades[rules.scoring].get(card.rank, 0) if card.suit == "S" else 0


def test_there_is_always_a_legal_card_and_a_reason_for_every_other():
    for deal, rng in generate_deals(300):
        for _ in step_randomly(deal, rng):
            if deal.phase == "playing":
                legal, hand = deal.legal_cards(), deal.hand(deal.turn)
                assert legal
                assert legal == tuple(card for card in hand if deal.why_not(card) is None)
                assert legal == deal.view(deal.turn).legal_cards()
        assert sorted(card for _, card in deal.plays) == list(deal.rules.pack)


def test_an_illegal_card_changes_nothing():
    for deal, rng in generate_deals(40):
        for _ in step_randomly(deal, rng):
            before = deal.position.tobytes()
            with pytest.raises(IllegalMove):
                deal.play(rng.choice([card for card in PACK if card not in deal.legal_cards()]))
            assert deal.position.tobytes() == before


def test_points_add_up():
    case_counts = Counter()
    for deal, rng in generate_deals(2000):
        rules = play_randomly(deal, rng).rules
        taken_cards = [[] for _ in range(rules.players)]
        for trick in deal.tricks:
            highest = max(card for card in trick.cards if card.suit == trick.cards[0].suit)
            assert trick.winner == (trick.leader + trick.cards.index(highest)) % rules.players
            for seat in {trick.winner, trick.winner ^ 2 if rules.partners else trick.winner}:
                taken_cards[seat] += trick.cards
        points = [sum(get_penalty(card, rules) for card in pile) for pile in taken_cards]
        moon_points = sum(get_penalty(card, rules) for card in PACK)
        if moon_points in points and rules.moon != "none":
            sun = rules.sun and max(map(len, taken_cards)) == len(rules.pack)
            value = moon_points * (2 if sun else 1)
            shift = value if min(deal.scores) <= -value else 0
            assert rules.moon == "auto" or bool(shift) == (rules.moon == "subtract")
            expected = [(0 if taken else value) - shift for taken in points]
            case_counts.update(["sun" if sun else "moon", (rules.players, "moon")])
        else:
            expected = [
                n if pile else rules.no_tricks_bonus
                for n, pile in zip(points, taken_cards, strict=True)
            ]
        for seat, pile in enumerate(taken_cards):
            jack = rules.jack_of_diamonds * ("JD" in map(str, pile))
            assert deal.scores[seat] == expected[seat] + jack
            assert deal.points[seat] == points[seat] + jack
    assert all(case_counts[case] for case in ["sun", "moon", *((n, "moon") for n in range(3, 7))])


def test_games_end_and_the_fewest_points_win():
    rng = random.Random(0)
    for seed in range(200):
        game = Game(create_random_rules(rng), seed=seed)
        while not game.over:
            assert len(game.deals) < 500
            play_randomly(game.next_deal(), rng)
        min_total = min(game.totals)
        assert game.winners == tuple(s for s, total in enumerate(game.totals) if total == min_total)
        if game.rules.ties == "play_on":
            assert len(game.winners) == (2 if game.rules.partners else 1)
        if game.rules.deals:
            assert len(game.deals) >= game.rules.deals
        else:
            assert max(game.totals) >= game.rules.target


def test_what_a_seat_is_shown_to_lack_it_never_holds():
    for deal, rng in generate_deals(600):
        for _ in step_randomly(deal, rng):
            position = deal.position
            assert not (position.missing_masks & position.hand_masks).any()
            assert (deal.view(None).position.missing_masks == position.missing_masks).all()


def enumerate_outcomes(deal):
    if deal.phase == "over":
        return {deal.scores}
    outcomes = set()
    for card in deal.legal_cards():
        branch = deal.copy()
        branch.play(card)
        outcomes |= enumerate_outcomes(branch)
    return outcomes


def test_a_deal_is_decided_only_when_every_line_gives_the_same_scores():
    early_claim_count = 0
    for deal, rng in generate_deals(400):
        players, size = deal.rules.players, len(deal.rules.pack)
        claimed = set()
        for _ in step_randomly(deal, rng):
            unplayed_count = size - int(deal.position.play_count)
            if unplayed_count > players and any(deal.view(seat).decided for seat in range(players)):
                early_claim_count += not claimed
                if unplayed_count <= 8:
                    claimed |= enumerate_outcomes(deal)
                elif not claimed:
                    claimed |= {play_randomly(deal.copy(), rng).scores for _ in range(10)}
        assert claimed <= {deal.scores}
    assert early_claim_count > 100


def test_redealing_hidden_cards_changes_no_view():
    compared_count = 0
    for deal, rng in generate_deals(120):
        for _ in step_randomly(deal, rng):
            seat = rng.choice([None, *range(deal.rules.players)])
            if swapped := swap_hidden_cards(deal, seat, rng):
                assert swapped.view(seat).position.tobytes() == deal.view(seat).position.tobytes()
                assert swapped.view(seat) == deal.view(seat)
                assert swapped.view(seat).legal_cards() == deal.view(seat).legal_cards()
                compared_count += 1
    assert compared_count > 1000


def test_a_view_agrees_with_the_deal_on_everything_public():
    public = ("phase", "turn", "plays", "trick", "tricks", "points", "hearts_broken", "waiting")
    for deal, rng in generate_deals(30):
        seats = range(deal.rules.players)
        for _ in step_randomly(deal, rng):
            view = deal.view(rng.choice(seats))
            assert all(getattr(view, name) == getattr(deal, name) for name in public)
            assert view.hand == deal.hand(view.seat)
            assert view.hand_sizes == tuple(len(deal.hand(seat)) for seat in seats)
        assert deal.view(None).scores == deal.scores


def test_rewinding_gives_the_position_as_it_was():
    for deal, rng in generate_deals(20):
        dealt = deal.dealt
        history = [deal.position.tobytes() for _ in step_randomly(deal, rng) if not deal.waiting]
        assert deal.dealt == dealt
        for plays in (0, 1, 17, len(history) - 1):
            assert deal.rewound(plays).position.tobytes() == history[plays]
