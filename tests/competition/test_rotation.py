from collections import Counter
from itertools import combinations

import pytest

from hearts.competition.rotation import get_table_sizes, plan_round


def play_rounds(player_count, round_count):
    players = list(range(player_count))
    tables = []
    for index in range(round_count):
        sizes = get_table_sizes(player_count, 4)
        tables += plan_round(players, sizes, tables, round_count - index, seed=index)
    return tables


def count_meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize("seat_count", [3, 4, 5, 6])
def test_everybody_has_one_seat_and_bots_are_spread_evenly(seat_count):
    for player_count in range(4, 41):
        players = list(range(100, 100 + player_count))
        tables = plan_round(players, get_table_sizes(player_count, seat_count), [], 1, seed=0)
        sizes = [len(table) for table in tables]
        assert sorted(player for table in tables for player in table) == players
        assert max(sizes) <= seat_count
        assert max(sizes) - min(sizes) <= 1
        assert len(tables) * seat_count - player_count < seat_count


def test_the_minimum_table_count_splits_a_small_group():
    assert get_table_sizes(4, 4, min_table_count=2) == [2, 2]
    assert get_table_sizes(9, 4, min_table_count=2) == [3, 3, 3]
    assert get_table_sizes(1, 4, min_table_count=2) == [1]


# Known designs: the affine planes of order 3 and 4, and a covering of 8 players in 3 rounds.
@pytest.mark.parametrize(("player_count", "round_count"), [(9, 4), (16, 5), (8, 3)])
def test_everybody_meets_everybody_where_a_design_exists(player_count, round_count):
    meetings = count_meetings(play_rounds(player_count, round_count))
    assert set(meetings) == set(combinations(range(player_count), 2))


@pytest.mark.parametrize(("player_count", "round_count"), [(20, 4), (27, 5), (40, 7)])
def test_no_pair_meets_twice_in_a_large_evening(player_count, round_count):
    assert max(count_meetings(play_rounds(player_count, round_count)).values()) == 1


def test_the_history_of_leavers_is_ignored_and_late_arrivals_are_seated():
    first_round = [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
    players = [0, 1, 2, 3, 4, 5, 6, 7, 20]
    second_round = plan_round(players, [3, 3, 3], first_round, 2, seed=0)
    assert sorted(player for table in second_round for player in table) == players
    assert max(count_meetings(first_round + second_round).values()) == 1
