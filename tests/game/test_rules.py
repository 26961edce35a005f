"""The standard game rule by rule, the house rules, and what other programs got wrong."""

import copy
import pickle

import pytest

from hearts import Card, Deal, Game, IllegalMove, InvalidCard, InvalidHands, InvalidRules, Rules
from hearts.game.cards import PACK
from tests.game.positions import ONE_SUIT_EACH, create_deal, finish_deal, format_suit, play_cards

TWO_SWAPPED = [
    format_suit("C", without="3") + " 2D",
    format_suit("D", without="2") + " 3C",
    format_suit("H"),
    format_suit("S"),
]


def format_legal_cards(deal):
    return str(deal.legal_cards())


def shoot_moon(totals=None, **options):
    return finish_deal(Deal(ONE_SUIT_EACH, "hold", Rules(**options), totals=totals))


def test_r1_four_players_share_one_pack_aces_are_high_and_play_goes_left():
    deal = Deal.shuffled(seed=1)
    assert [len(hand) for hand in deal.dealt] == [13] * 4
    assert sorted(card for hand in deal.dealt for card in hand) == list(PACK)
    deal = play_cards(create_deal("KC", "2C", "AC", "QC"), "2C AC QC KC")
    assert [seat for seat, _ in deal.plays] == [1, 2, 3, 0]
    assert deal.tricks[0].winner == 2


def test_r2_a_heart_costs_one_and_the_queen_thirteen():
    deal = Deal.shuffled(seed=1)
    costs = {str(card): deal.points_in([card]) for card in PACK if deal.points_in([card])}
    assert costs == dict.fromkeys(format_suit("H").split(), 1) | {"QS": 13}


@pytest.mark.parametrize(("total", "winners"), [(73, ()), (74, (0,))])
def test_r3_the_game_ends_after_the_deal_that_reaches_the_target(total, winners):
    assert Game.from_deal(shoot_moon(totals=(20, total, 0, 0))).winners == winners


def test_r4_the_pass_goes_left_right_across_hold_and_round_again():
    game = Game(Rules(target=1000), seed=1)
    deals = [finish_deal(game.next_deal()) for _ in range(5)]
    assert [deal.passing for deal in deals] == ["left", "right", "across", "hold", "left"]
    assert [deal.get_recipients(0) for deal in deals[:4]] == [(1, 1, 1), (3, 3, 3), (2, 2, 2), ()]


def test_r4_nobody_sees_what_arrives_before_everyone_has_passed():
    deal = Deal(ONE_SUIT_EACH, "left")
    for seat, cards in [(3, "2S 3S 4S"), (0, "AC 5C 9C"), (2, "2H 3H 4H")]:
        deal.pass_cards(seat, cards)
    assert (len(deal.view(1).hand), deal.view(1).received) == (13, ())
    deal.pass_cards(1, "2D 3D 4D")
    assert str(deal.view(1).received) == "5C 9C AC"  # and not in the order selected


def test_r5_the_lowest_club_after_the_pass_leads():
    deal = Deal(ONE_SUIT_EACH, "right")
    for seat in range(4):
        deal.pass_cards(seat, deal.hand(seat)[:3])
    assert (deal.turn, format_legal_cards(deal)) == (3, "2C")
    assert deal.why_not("3C") == "The first trick must be led with the Two of clubs."


@pytest.mark.parametrize(("players", "lowest"), [(3, "2C"), (4, "2C"), (5, "3C"), (6, "4C")])
def test_r5_the_lowest_club_opens_a_hold_deal_at_any_table(players, lowest):
    assert format_legal_cards(Deal.shuffled(1, "hold", Rules(players=players))) == lowest


def test_r6_follow_suit_and_the_highest_of_the_suit_led_takes_the_trick_and_leads():
    deal = play_cards(Deal(TWO_SWAPPED, "hold"), "2C")
    assert format_legal_cards(deal) == "3C"
    assert "follow suit" in deal.why_not("AD")
    assert play_cards(deal, "3C AH AS").turn == 1


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_r7_no_penalty_card_on_the_first_trick_in_any_seat(seat):
    hands = [
        format_suit("C"),
        format_suit("D", without="A") + " 2S",
        "AD 3S 4S 5S 6S 7S 8S 9S TS JS KS AH KH",
    ]
    hands.insert(seat, format_suit("H", without="AK") + " QS AS")
    deal = play_cards(Deal(hands, "hold"), "2C")
    while deal.turn != seat:
        deal.play(deal.legal_cards()[0])
    assert format_legal_cards(deal) == "AS"
    assert "first trick" in deal.why_not("QS")


def test_r7_is_waived_for_a_hand_of_twelve_hearts_and_the_queen():
    deal = play_cards(create_deal(format_suit("C"), format_suit("H", without="2") + " QS"), "2C")
    assert len(deal.legal_cards()) == 13


def play_first_trick(leader_cards, **options):
    """Seat 1 takes the first trick with the ace of clubs."""
    deal = play_cards(create_deal("2C", f"AC {leader_cards}", **options), "2C AC")
    while deal.trick:
        deal.play(deal.legal_cards()[0])
    return deal


def test_r8_a_heart_may_be_led_only_once_one_has_been_discarded():
    deal = play_first_trick("AD " + format_suit("H", without="23"))
    assert format_legal_cards(deal) == "AD"
    assert "broken" in deal.why_not("AH")
    deal = play_cards(Deal(ONE_SUIT_EACH, "hold"), "2C 2D")
    assert play_cards(deal, "2H").hearts_broken


@pytest.mark.parametrize(
    ("breaking", "by_forced_lead", "by_queen"),
    [("discard", False, False), ("heart", True, False), ("heart_or_queen", True, True)],
)
def test_r8_neither_a_forced_lead_nor_the_queen_breaks_hearts(breaking, by_forced_lead, by_queen):
    only_hearts = play_first_trick(format_suit("H", without="2"), breaking=breaking)
    assert play_cards(only_hearts, "3H").hearts_broken == by_forced_lead
    with_queen = play_first_trick("QS " + format_suit("H", without="23"), breaking=breaking)
    assert play_cards(with_queen, "QS").hearts_broken == by_queen


@pytest.mark.parametrize(("forced", "expected_count"), [(True, 1), (False, 12)])
def test_r8_with_only_the_queen_and_hearts_the_queen_must_be_led(forced, expected_count):
    deal = play_first_trick("QS " + format_suit("H", without="23"), forced_queen_lead=forced)
    assert "QS" in deal.legal_cards()
    assert len(deal.legal_cards()) == expected_count


def test_r9_all_the_hearts_and_the_queen_shoot_the_moon():
    assert (shoot_moon().scores, shoot_moon().moon) == ((0, 26, 26, 26), (0,))


def test_r9_twenty_five_points_score_twenty_five():
    # Seat 0 takes the first heart, and then seat 1 all the rest.
    deal = play_cards(
        Deal(TWO_SWAPPED, "hold", Rules(opening="any_club")), "AC 3C 2H 2S 2D 3D 3H 3S"
    )
    assert (finish_deal(deal).scores, deal.moon) == ((1, 25, 0, 0), ())


def test_a_moon_is_judged_by_the_cards_taken_and_never_by_the_sum():
    deal = shoot_moon(jack_of_diamonds=-10)
    assert (deal.points[0], deal.moon) == (16, (0,))


@pytest.mark.parametrize(
    ("options", "totals", "scores"),
    [
        ({"jack_of_diamonds": -10}, None, (-10, 26, 26, 26)),
        ({"no_tricks_bonus": -5}, None, (0, 26, 26, 26)),
        ({"moon": "subtract"}, None, (-26, 0, 0, 0)),
        ({"moon": "auto"}, (0, 90, 0, 0), (0, 26, 26, 26)),
        ({"moon": "auto"}, (60, 90, 0, 0), (-26, 0, 0, 0)),
        ({"moon": "none", "no_tricks_bonus": -5}, None, (26, -5, -5, -5)),
        ({"sun": True}, None, (0, 52, 52, 52)),
        ({"scoring": "spot"}, None, (0, 129, 129, 129)),
        ({"scoring": "black_maria"}, None, (0, 43, 43, 43)),
        ({"partners": True}, None, (0, 26, 0, 26)),
    ],
    ids=str,
)
def test_a_moon_under_house_rules(options, totals, scores):
    assert shoot_moon(totals, **options).scores == scores


def test_without_the_moon_rule_nobody_can_shoot():
    deal = Deal(ONE_SUIT_EACH, "hold", Rules(moon="none"))
    assert not deal.can_shoot(0)
    assert finish_deal(deal).moon == ()
    assert [shoot_moon().can_shoot(seat) for seat in range(4)] == [True, False, False, False]


def test_landing_exactly_on_the_target_resets_a_total():
    assert shoot_moon((0, 74, 73, 0), exact_target_reset=50).totals_after == (0, 50, 99, 26)


@pytest.mark.parametrize(("ties", "winners"), [("share", (0, 2)), ("play_on", ())])
def test_a_tie_is_shared_or_played_on(ties, winners):
    assert shoot_moon((26, 90, 0, 10), ties=ties).game_winners == winners


def test_a_scatter_sends_one_card_each_way():
    deal = Deal(ONE_SUIT_EACH, "scatter")
    for seat in range(4):
        deal.pass_cards(seat, deal.hand(seat)[:-4:-1])
    assert str(deal.view(0).received) == "QD KH AS"


@pytest.mark.parametrize(
    ("cards", "expected_message"),
    [
        ("AC AC AC", "3 different cards"),
        ("AC KC", "exactly 3"),
        ("AC KC QC JC", "exactly 3"),
        ("AC KC QC AC", "exactly 3"),
        (format_suit("C"), "exactly 3"),
        ("", "exactly 3"),
        ("AC KC QS", "do not hold the Queen of spades"),
    ],
)
def test_an_illegal_pass_is_refused_and_changes_nothing(cards, expected_message):
    deal = Deal(ONE_SUIT_EACH, "left")
    before = deal.position.tobytes()
    with pytest.raises(IllegalMove, match=expected_message):
        deal.pass_cards(0, cards)
    assert deal.position.tobytes() == before


def test_a_move_at_the_wrong_time_is_refused():
    deal = Deal(ONE_SUIT_EACH, "left")
    deal.pass_cards(0, "AC KC QC")
    for move, expected_message in [
        (lambda: deal.pass_cards(0, "2C 3C 4C"), "already passed"),
        (lambda: deal.pass_cards(0, ""), "already passed"),
        (lambda: deal.pass_cards(4, "2C 3C 4C"), "no seat 4"),
        (lambda: deal.hand(1.0), "no seat 1.0"),
        (lambda: deal.play("2C"), "pass first"),
        (lambda: deal.scores, "no scores"),
        (lambda: Deal(ONE_SUIT_EACH, "hold").pass_cards(0, "2C 3C 4C"), "hold deal"),
        (lambda: shoot_moon().play("2C"), "is over"),
    ]:
        with pytest.raises(IllegalMove, match=expected_message):
            move()


@pytest.mark.parametrize("text", ["TD", "td", "10d", " 10 D ", "10♦", "T♦\ufe0f"])
def test_a_card_reads_as_people_type_it(text):
    assert str(Card(text)) == "TD"


@pytest.mark.parametrize("text", ["", "1S", "QX", "QSS", 52, -1, True, None, 1.0])
def test_anything_else_is_no_card(text):
    with pytest.raises(InvalidCard):
        Card(text)


@pytest.mark.parametrize(
    ("hands", "expected_message"),
    [
        (ONE_SUIT_EACH[:3], "need 4 hands"),
        ([*ONE_SUIT_EACH[:3], format_suit("H")], "2H is dealt twice"),
        ([*ONE_SUIT_EACH[:3], "2S"], "Seat 3 has 1 cards"),
        ("2C 3C", "list of 4 hands"),
    ],
)
def test_invalid_hands_are_refused_with_the_cause(hands, expected_message):
    with pytest.raises(InvalidHands, match=expected_message):
        Deal(hands)


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ({"players": 3, "passing": ("across",)}, "nobody sits opposite"),
        ({"players": 5, "partners": True}, "needs 4 players"),
        ({"passing": "scatter", "pass_size": 2}, "pass_size of 3"),
        ({"target": 50, "exact_target_reset": 50}, "below the target"),
        ({"moon": "none", "sun": True}, "sun doubles a moon"),
        ({"target": True}, "from 1 to 1000"),
    ],
)
def test_incompatible_rules_are_refused_with_the_reason(options, expected_message):
    with pytest.raises(InvalidRules, match=expected_message):
        Rules(**options)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda d: pickle.loads(pickle.dumps(d))]
)
def test_a_copy_of_a_deal_is_independent(clone):
    deal = Deal(ONE_SUIT_EACH, "hold")
    assert finish_deal(clone(deal)).scores == (0, 26, 26, 26)
    assert deal.plays == ()


def test_a_deal_renders_as_text_and_html():
    deal = play_cards(Deal(TWO_SWAPPED, "hold"), "2C")
    assert "> Seat 1, 0 points    ♣ 3  ♦ 3 4 5 6 7 8 9 10 J Q K A" in str(deal)
    assert deal._repr_html_().count('role="img"') == 52


def test_a_copy_of_a_game_is_independent():
    game = Game(seed=1)
    game.next_deal()
    clone = copy.copy(game)
    finish_deal(clone.deal)
    clone.next_deal()
    assert (len(game.deals), game.deal.phase) == (1, "passing")
    finish_deal(game.deal)
    assert game.next_deal().dealt == clone.deal.dealt


def test_teams_and_the_pack_follow_from_the_rules():
    partners = Rules(partners=True)
    assert partners.teams == ((0, 2), (1, 3))
    assert [partners.get_team_index(seat) for seat in range(4)] == [0, 1, 0, 1]
    assert Rules(players=3).teams == ((0,), (1,), (2,))
    assert set(PACK) - set(Rules(players=5).pack) == {Card("2C"), Card("2D")}
    assert Rules(**partners.to_dict()) == partners
