from hypothesis import given, settings
from hypothesis import strategies as st

from hearts.competition.league import MemberTotals, rank_members, score_game


def test_a_seat_gains_a_point_for_each_opponent_behind_it_and_half_for_a_tie():
    assert score_game([40, 104, 40, 76], has_partners=False) == [
        (2.5, 3, True),
        (0, 3, False),
        (2.5, 3, True),
        (1, 3, False),
    ]


def test_a_partner_is_no_opponent():
    assert score_game([60, 101, 60, 101], has_partners=True) == [(2, 2, True), (0, 2, False)] * 2


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.integers(-30, 30), min_size=3, max_size=6))
def test_each_pair_of_opponents_shares_one_point(totals):
    outcomes = score_game(totals, has_partners=False)
    assert sum(outcome.points for outcome in outcomes) == len(totals) * (len(totals) - 1) / 2


def test_members_rank_by_points_then_wins_then_fewest_games():
    members = [
        MemberTotals(1, game_count=5, win_count=1, points=6, opponent_count=15),
        MemberTotals(2, game_count=4, win_count=1, points=6, opponent_count=12),
        MemberTotals(3, game_count=9, win_count=2, points=6, opponent_count=27),
        MemberTotals(4, game_count=4, win_count=1, points=6, opponent_count=12),
        MemberTotals(5, game_count=9, win_count=0, points=6.5, opponent_count=27),
    ]
    ranks = [(rank, member.member_id) for rank, member in rank_members(members)]
    assert ranks == [(1, 5), (2, 3), (3, 2), (3, 4), (5, 1)]
    assert members[1].percentage == 50
