"""Records that give only some hands."""

import random
import re

import pytest

from hearts import Game, InvalidRecord, Rules, View
from hearts.game.record import UnknownHands, parse_views
from tests.game.positions import generate_deals, play_randomly, step_randomly

RECORD = """\
Hearts record 1
Deal 1: hold
Hand 0: 2C 7C KC 3D 9D QD 4H 8H JH 3S 9S QS AS
Trick 1: 2C AC 9C JC
Trick 2: 5S JS 8S
"""


def hide_other_seats(game, seat, *, keep_received=True):
    """Return the record of `game` with only what `seat` wrote down."""
    lines = []
    deals = iter(game.deals)
    for line in game.to_record().splitlines():
        if not re.match(rf"(Hand|Pass) [^{seat}]", line):
            lines.append(line)
        if line.startswith(f"Hand {seat}"):
            deal = next(deals)
            view = deal.view(seat)
            if view.received and keep_received:
                senders = [(seat + offset) % deal.rules.players for offset in range(1, 6)]
                cards = [c for one in senders for c in deal.passes[one] if c in view.received]
                lines.append(f"Received {seat}: {' '.join(map(str, dict.fromkeys(cards)))}")
    return "\n".join(lines)


def test_one_hand_and_the_tricks_give_the_view():
    view = View.from_record(RECORD)
    assert (view.seat, view.turn) == (0, 0)
    assert str(view.legal_cards()) == "3S 9S QS AS"
    with pytest.raises(UnknownHands, match="Line 2: The deal has no Hand 1"):
        Game.from_record(RECORD)


def test_the_view_equals_that_of_the_full_deal_under_any_rules():
    checked_count = 0
    for deal, rng in generate_deals(150):
        for _ in step_randomly(deal, rng):
            if deal.phase == "playing" and rng.random() < 0.1:
                is_first_trick = len(deal.plays) < deal.rules.players
                seat = deal.turn if is_first_trick else rng.randrange(deal.rules.players)
                text = hide_other_seats(Game.from_deal(deal), seat)
                assert View.from_record(text) == deal.view(seat)
                checked_count += 1
    assert checked_count > 500


def test_a_whole_game_is_read_and_received_cards_are_inferred():
    game = Game(Rules(deals=5), seed=1, names=["A", "B", "C", "D"])
    while not game.over:
        play_randomly(game.next_deal(), random.Random(0))
    names, views = parse_views(hide_other_seats(game, 2, keep_received=False))
    assert names == game.names
    assert views == [deal.view(2) for deal in game.deals]
    assert View.from_record(game.to_record(), seat=1) == game.deal.view(1)


def test_a_record_can_stop_before_the_pass():
    view = View.from_record("\n".join(RECORD.replace("hold", "left").splitlines()[:3]))
    assert (view.phase, view.waiting) == ("passing", (0, 1, 2, 3))


def test_a_leader_line_settles_who_leads():
    text = RECORD.replace("0: 2C", "0: 3C").split("Trick")[0]
    with pytest.raises(InvalidRecord, match="who leads first"):
        View.from_record(text)
    assert View.from_record(text + "Leader: 2").turn == 2


@pytest.mark.parametrize(
    ("old", "new", "expected_message"),
    [
        ("5S JS", "5S QS", "Line 5: Seat 2 cannot play QS. It is in the hand of seat 0"),
        ("5S JS", "5S 9C", "Line 5: Seat 2 cannot play 9C. It has already been played"),
        ("8S\n", "8S 3D", "Line 5: Seat 0 cannot play 3D. You must follow suit"),
        ("8S\n", "8S 2S", "Line 5: Seat 0 cannot play 2S. It is not in that hand"),
        ("2C AC", "7C AC", "Line 4: Seat 0 cannot play 7C. The first trick must be led"),
        ("JS 8S\n", "2D 8S AS\nTrick: 3S 2S 4S", "Line 6: Seat 2 cannot play 4S. While holding"),
        ("9C JC\nTrick 2: 5S", "2D JC\nTrick 2: 5H", "Line 5: Seat 1 cannot play 5H. Then only"),
        ("AC 9C JC", "2D 4D 5D", "Line 4: Seat 3 cannot play 5D. Then nobody could hold"),
        ("hold", "left", "Line 4: Each Hand needs its Pass line"),
        ("hold", "left\nPass 0: 3D 9D QD", 'Add a line such as "Received 0'),
        ("hold", "left\nPass 0: 3D 9D AD", "Line 3: Seat 0 was not dealt AD"),
        ("hold", "left\nReceived 0: 2D 4D QS", "Line 3: Seat 3 was not dealt QS"),
        ("hold", "hold\nLeader: 1", "Line 3: By the rules, that seat cannot lead first"),
    ],
)
def test_an_impossible_history_gives_the_line_and_the_cause(old, new, expected_message):
    with pytest.raises(InvalidRecord, match=re.escape(expected_message)):
        View.from_record(RECORD.replace(old, new))


def test_a_mutated_history_is_refused_or_has_a_legal_completion():
    accepted_count = refused_count = 0
    for deal, rng in generate_deals(400):
        for _ in zip(range(rng.randrange(12, 56)), step_randomly(deal, rng), strict=False):
            pass
        text = hide_other_seats(Game.from_deal(deal), 0).split("Scores")[0]
        old, new = rng.choice(deal.plays).card, rng.choice(deal.rules.pack)
        start = text.index("Trick")
        swap = {str(old): str(new), str(new): str(old)}
        tricks = re.sub(rf"{old}|{new}", lambda match, swap=swap: swap[match[0]], text[start:])
        try:
            view = View.from_record(text[:start] + tricks)
        except InvalidRecord:
            refused_count += 1
            continue
        (sample,) = view.sample_deals(1, seed=0)
        assert sample.rewound(len(view.plays)).view(0) == view
        accepted_count += 1
    assert min(accepted_count, refused_count) > 30
