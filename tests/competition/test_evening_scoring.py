from hearts.competition.evening_scoring import TableDeal, compare_tables, rank_evening


def test_a_seat_is_compared_with_the_same_seat_at_the_other_tables():
    assert compare_tables([[13, 5, 8, 0], [20, 5, 1, 0], [0, 6, 20, 0]]) == [
        [50, 75, 50, 50],
        [0, 75, 100, 50],
        [100, 0, 0, 50],
    ]


def test_a_moon_beats_another_score_of_zero():
    assert compare_tables([[0, 26, 26, 26], [0, 20, 3, 3]])[0][0] == 100


def test_both_moon_rules_compare_alike():
    plain_deal = [4, 13, 9, 0]
    added = compare_tables([[0, 26, 26, 26], plain_deal])
    assert added == compare_tables([[-26, 0, 0, 0], plain_deal])


def test_bad_cards_played_well_win_a_duplicate_but_not_a_plain_evening():
    deal = [
        TableDeal([18, 2, 6, 0], [1, 2, None, None]),
        TableDeal([22, 1, 3, 0], [3, 4, None, None]),
    ]
    duplicate = rank_evening([deal], is_duplicate=True)
    plain = rank_evening([deal], is_duplicate=False)
    assert [(row.player, row.rank, row.average) for row in duplicate] == [
        (1, 1, 100),
        (4, 1, 100),
        (2, 3, 0),
        (3, 3, 0),
    ]
    assert [(row.player, row.rank) for row in plain] == [(4, 1), (2, 2), (1, 3), (3, 4)]


def test_a_duplicate_deal_that_one_table_finished_does_not_count():
    assert rank_evening([[TableDeal([26, 0, 0, 0], [1, 2, 3, 4])]], is_duplicate=True) == []


def test_a_player_with_under_half_of_the_deals_is_listed_last_without_a_rank():
    deals = [
        [TableDeal([13, 13, 0, 0], [1, None, None, None])],
        [TableDeal([13, 13, 0, 0], [1, None, None, None])],
        [TableDeal([13, 13, 0, 0], [1, 2, None, None])],
        [TableDeal([17, 9, 0, 0], [1, 2, 3, None])],
    ]
    assert rank_evening(deals, is_duplicate=False) == [
        (2, 1, 11, 2, 22),
        (1, 2, 14, 4, 56),
        (3, None, 0, 1, 0),
    ]
