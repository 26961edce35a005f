"""Which games change a rating. tests/test_ratings.py covers the model."""

from contextlib import closing

import pytest

from hearts.ratings import RatedSeat, Rating, get_bot_rating, update_rating
from hearts.server.models import (
    DealParticipant,
    DealResult,
    GameHeader,
    GameParticipant,
    GameResult,
    Origin,
)
from hearts.server.storage import migrations
from hearts.server.storage.database import connect_for_writing
from hearts.server.storage.rating_repository import RATING_HOOKS, STALLED_GAME_TIMEOUT_SECONDS
from tests.server.harness import HttpClient

LEADING = (10, 40, 60, 80)
TRAILING = (90, 40, 60, 80)
SOLO_LEVELS = (None, "casual", "casual", "casual")
FRIENDS_LEVELS = (None, None, "casual", "casual")


@pytest.fixture
def connection():
    with closing(connect_for_writing(":memory:")) as connection:
        migrations.migrate_database(connection, lambda *_: None)
        connection.execute("INSERT INTO players (id, created) VALUES ('ann', 0), ('bob', 0)")
        yield connection


class ReportedGame:
    """Reports a game to the hooks as a table does. Ann has seat 0, and Bob seat 1 if it is free."""

    def __init__(self, connection, levels=SOLO_LEVELS, game_id="game", rules=None, origin=None):
        self.connection = connection
        self.levels = levels
        self.header = {"id": game_id, "rules": rules or {}, "origin": origin}
        self.player_ids = ["ann", "bob"][: levels.count(None)]
        self.deal_count = 0

    def build_header(self, assisted=False):
        return GameHeader(names=("",) * 4, started=0, assisted=assisted, **self.header)

    def play_deals(self, count, totals, assisted=False):
        self.totals = totals
        fields = {"share": 1, "points": 0, "took_queen": False, "shot_moon": False}
        for _ in range(count):
            result = DealResult(
                header=self.build_header(assisted),
                index=self.deal_count,
                finished=0,
                scores=totals,
                totals=totals,
                bot_levels=self.levels,
                participants=tuple(
                    DealParticipant(player_id=player_id, seat=seat, **fields)
                    for seat, player_id in enumerate(self.player_ids)
                ),
            )
            RATING_HOOKS.on_deal_finished(self.connection, result)
            self.deal_count += 1
        return self

    def finish(self, is_abandoned=False, **changes_for_ann):
        fields = {"name": "", "share": 1, "won": False, "has_left": is_abandoned}
        result = GameResult(
            header=self.build_header(),
            finished=0,
            totals=self.totals,
            winners=(),
            is_abandoned=is_abandoned,
            bot_levels=self.levels,
            participants=tuple(
                GameParticipant(
                    player_id=player_id, seat=seat, **fields | ({} if seat else changes_for_ann)
                )
                for seat, player_id in enumerate(self.player_ids)
            ),
        )
        RATING_HOOKS.on_game_finished(self.connection, result)


def get_means(connection):
    assert connection.execute("SELECT * FROM pending_ratings").fetchall() == []
    return dict(connection.execute("SELECT player, mean FROM ratings"))


def compute_mean(totals, levels=SOLO_LEVELS, seat=0):
    ratings = [get_bot_rating(level) if level else Rating() for level in levels]
    seats = [RatedSeat(*values) for values in zip(ratings, range(4), totals, strict=True)]
    return update_rating(seats, seat).mean


def test_a_finished_game_rates_each_person_against_the_ratings_before_it(connection):
    ReportedGame(connection, FRIENDS_LEVELS).play_deals(5, LEADING).finish()
    assert get_means(connection) == {
        "ann": compute_mean(LEADING, FRIENDS_LEVELS, seat=0),
        "bob": compute_mean(LEADING, FRIENDS_LEVELS, seat=1),
    }


@pytest.mark.parametrize(
    "options",
    [
        {"rules": {"deals": 3}},
        {"rules": {"target": 49}},
        {"rules": {"target": 100, "scoring": "spot"}},
        {"origin": Origin("duplicate")},
        {"levels": (None, "casual", "casual", "custom")},
    ],
)
def test_a_game_that_cannot_be_compared_is_not_rated(connection, options):
    ReportedGame(connection, **options).play_deals(3, TRAILING).finish()
    assert get_means(connection) == {}


@pytest.mark.parametrize("ending", [{"is_abandoned": True}, {"has_left": True}, {"share": 0.4}])
def test_leaving_is_last_place(connection, ending):
    ReportedGame(connection).play_deals(1, LEADING).finish(**ending)
    assert get_means(connection) == {"ann": compute_mean(TRAILING)}


def test_a_stalled_game_is_last_place_once(connection):
    game = ReportedGame(connection).play_deals(2, LEADING)
    RATING_HOOKS.on_purge(connection, STALLED_GAME_TIMEOUT_SECONDS - 1)
    assert connection.execute("SELECT * FROM ratings").fetchall() == []
    RATING_HOOKS.on_purge(connection, STALLED_GAME_TIMEOUT_SECONDS + 1)
    game.play_deals(3, LEADING).finish()
    assert get_means(connection) == {"ann": compute_mean(TRAILING)}


@pytest.mark.parametrize(
    ("unassisted_deal_count", "totals", "expected_means"),
    [
        (0, TRAILING, {}),
        (2, TRAILING, {}),
        (3, LEADING, {}),
        (3, TRAILING, {"ann": compute_mean(TRAILING)}),
    ],
)
def test_assistance_unrates_a_game_unless_it_is_being_lost(
    connection, unassisted_deal_count, totals, expected_means
):
    game = ReportedGame(connection).play_deals(unassisted_deal_count, totals)
    game.play_deals(1, totals, assisted=True).play_deals(4, LEADING, assisted=True).finish()
    assert get_means(connection) == expected_means


def test_when_friends_stop_early_only_the_loser_is_rated(connection):
    ReportedGame(connection, FRIENDS_LEVELS).play_deals(4, TRAILING).finish(is_abandoned=True)
    assert get_means(connection) == {"ann": compute_mean(TRAILING, FRIENDS_LEVELS)}


@pytest.mark.parametrize(("totals", "is_rated"), [(LEADING, False), (TRAILING, True)])
def test_handing_a_seat_over_does_not_avoid_a_loss(connection, totals, is_rated):
    game = ReportedGame(connection).play_deals(5, totals)
    game.player_ids = ["bob"]
    game.finish()
    assert get_means(connection) == ({"ann": compute_mean(totals)} if is_rated else {})


def test_a_game_whose_bots_have_no_recorded_level_is_not_rated(connection):
    game = ReportedGame(connection)
    game.levels = (None,) * 4
    game.play_deals(5, LEADING).finish()
    assert get_means(connection) == {}


def test_overlapping_games_both_count(connection):
    games = [ReportedGame(connection, game_id=name).play_deals(5, LEADING) for name in "ab"]
    for game in games:
        game.finish()
    assert get_means(connection)["ann"] > compute_mean(LEADING)


@pytest.mark.parametrize(("source_game_count", "expected_mean"), [(9, 1500), (1, 1000)])
def test_a_merge_keeps_the_rating_with_more_games(start_server, source_game_count, expected_mean):
    server = start_server()
    with server.open_database() as connection:
        connection.execute("INSERT INTO players (id, created) VALUES ('old', 0), ('new', 0)")
        connection.executemany(
            "INSERT INTO ratings VALUES (?, ?, 100, ?, '', 0)",
            [("old", 1500, source_game_count), ("new", 1000, 5)],
        )
        server.run_coroutine(server.services.players.merge_players("old", "new", None))
        assert get_means(connection) == {"new": expected_mean}


def test_a_played_game_sets_the_rating_and_deleting_the_history_resets_it(ann):
    initial = ann.get("/api/rating").json()
    assert initial["game_count"] == 0
    table_id = ann.create_table(rules={"options": {"deals": 4}}, bots=["casual"] * 3)
    table = ann.begin_game(table_id).play_game().table
    rating = ann.get("/api/rating").json()
    assert rating["rating"] == round(compute_mean(table["totals"]))
    assert rating["last_game"] == table["game"]
    assert rating["uncertainty"] < initial["uncertainty"]
    ann.request("DELETE", "/api/history")
    assert ann.get("/api/rating").json() == initial


def test_leaving_a_real_table_lowers_the_rating_and_the_suggested_level(server):
    ann = HttpClient(server)
    table_id = ann.create_table(bots=["casual"] * 3)
    ann.begin_game(table_id).play_deal()
    ann.request("DELETE", f"/api/tables/{table_id}")
    rating = ann.get("/api/rating").json()
    assert rating["rating"] == round(compute_mean(TRAILING))
    assert rating["suggested_level"] == "beginner"
