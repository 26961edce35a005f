import shutil
from datetime import date

import pytest

from hearts.server.daily_deals import MAX_STANDING_COUNT, count_streaks, rank_scores
from hearts.server.storage.daily_repository import DailyScore, ListedScore
from hearts.server.storage.data_directory import DATABASE_FILE_NAME
from tests.server.harness import HttpClient
from tests.server.learning.helpers import (
    SECONDS_PER_DAY,
    fetch_json,
    get_deal_path,
    open_table,
)
from tests.server.seed_data import FIXTURES
from tests.server.sign_in import merge_players

TODAY = "2030-06-15"  # by `FakeClock`


def set_listing(http_client, name):
    assert http_client.request("PUT", "/api/daily/listing", json={"name": name}).status_code == 204


def test_the_deal_is_the_same_for_all_and_only_the_first_attempt_counts(own_server, student):
    client = open_table(student, "/api/daily")
    assert open_table(HttpClient(own_server), "/api/daily").deal["hand"] == client.deal["hand"]
    assert fetch_json(student, "/api/daily")["result"] is None
    first = client.play_deal().table
    client.send("ready")
    client.wait_for_event("dealt")
    client.play_deal()
    expected = {"game": first["game"], "score": first["totals"][0], "assisted": False}
    assert fetch_json(student, "/api/daily")["result"] == expected | {"is_on_time": True}


def test_each_server_has_its_own_deal(ann, student):
    hands = [open_table(player, "/api/daily").deal["hand"] for player in (ann, student)]
    assert hands[0] != hands[1]


@pytest.mark.parametrize("path", ["/api/tables/{id}", "/api/history"])
@pytest.mark.parametrize("elapsed_seconds", [0, 16])
def test_an_attempt_resumes_after_leaving_or_deleting(own_server, student, path, elapsed_seconds):
    client = open_table(student, "/api/daily").make_move().make_move().wait_for_turn()
    client.close()
    assert student.request("DELETE", path.format(id=client.table["id"])).status_code == 204
    own_server.clock.advance(elapsed_seconds)
    assert fetch_json(student, "/api/daily")["table"] == client.table["id"]
    assert open_table(student, "/api/daily").deal["hand"] == client.deal["hand"]


def test_an_attempt_after_a_deleted_result_is_assisted(student):
    open_table(student, "/api/daily").play_deal().close()
    student.request("DELETE", "/api/history")
    assert fetch_json(student, "/api/daily")["result"] is None
    open_table(student, "/api/daily").play_deal()
    assert fetch_json(student, "/api/daily")["result"]["assisted"]


def test_a_day_with_a_result_is_assisted_when_played_again_later(own_server, student):
    table_id = open_table(student, "/api/daily").play_deal().table["id"]
    student.request("DELETE", f"/api/tables/{table_id}")
    own_server.clock.advance(3 * SECONDS_PER_DAY)
    own_server.run_coroutine(own_server.services.purge_expired_data())
    assert open_table(student, f"/api/daily?day={TODAY}").table["assisted"]


def test_a_deal_finished_after_midnight_counts_and_can_then_be_sent(own_server, student):
    client = open_table(student, "/api/daily").make_move()
    other = open_table(HttpClient(own_server), "/api/daily").play_deal()
    assert not fetch_json(other.http_client, get_deal_path(other))["may_share"]
    refusal = other.http_client.post("/api/shares", game=other.table["game"], deal=0, seat=0)
    assert "still playing" in refusal.json()["message"]
    own_server.clock.advance(SECONDS_PER_DAY)
    client = client.reload().play_deal()
    assert fetch_json(student, f"/api/daily?day={TODAY}")["result"]["is_on_time"]
    assert fetch_json(student, get_deal_path(client))["may_share"]
    assert student.post("/api/shares", game=client.table["game"], deal=0, seat=0).status_code == 201


def test_standings_list_only_those_who_choose_and_only_after_playing(own_server, student):
    bob = HttpClient(own_server)
    score = open_table(bob, "/api/daily").play_deal().table["totals"][0]
    assert fetch_json(student, "/api/daily")["listed_count"] == 0
    set_listing(bob, "Bob")
    before = fetch_json(student, "/api/daily")
    assert before["listed_count"] == 1
    assert before["standings"] == []
    open_table(student, "/api/daily").play_deal()
    expected = [{"rank": 1, "name": "Bob", "score": score, "is_you": False}]
    assert fetch_json(student, "/api/daily")["standings"] == expected
    set_listing(bob, None)
    assert fetch_json(student, "/api/daily")["standings"] == []
    set_listing(bob, "Bobbington")
    bob.request("DELETE", "/api/history")
    assert not any("Bobbington" in line for line in own_server.dump_database())


def test_an_archived_deal_counts_for_neither_the_streak_nor_the_standings(own_server, student):
    set_listing(student, "Ann")
    hand = open_table(HttpClient(own_server), "/api/daily").deal["hand"]
    own_server.clock.advance(SECONDS_PER_DAY)
    client = open_table(student, f"/api/daily?day={TODAY}")
    assert client.deal["hand"] == hand
    score = client.play_deal().table["totals"][0]
    daily = fetch_json(student, f"/api/daily?day={TODAY}")
    assert daily["streak"] == daily["listed_count"] == 0
    assert daily["archive"][-2] == {"day": TODAY, "score": score}
    assert date.fromisoformat(daily["archive"][0]["day"]).isoweekday() == 1


@pytest.mark.parametrize("day", ["2030-06-16", "1999-01-01", "tomorrow", ""])
def test_a_future_or_invalid_day_has_no_deal(ann, day):
    assert ann.post(f"/api/daily?day={day}").status_code == 404


def test_a_result_stored_by_version_1_is_kept(start_server, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copyfile(FIXTURES / "version-1-full.sqlite3", tmp_path / "data" / DATABASE_FILE_NAME)
    ann = HttpClient(start_server(), secret="a" * 43)
    daily = fetch_json(ann, "/api/daily?day=2027-01-08")
    assert daily["result"]["score"] == 25
    assert daily["best_streak"] == 1


def test_a_merge_keeps_the_earlier_attempt(own_server, student):
    phone = HttpClient(own_server)
    first_game = open_table(phone, "/api/daily").play_deal().table["game"]
    open_table(student, "/api/daily").play_deal()
    merge_players(phone, student)
    assert fetch_json(student, "/api/daily")["result"]["game"] == first_game


@pytest.mark.parametrize(
    ("days", "expected"),
    [([], (0, 0)), ([15], (1, 1)), ([13, 14], (2, 2)), ([1, 2, 3, 13], (0, 3)), ([15, 13], (1, 1))],
)
def test_streaks(days, expected):
    scores = [DailyScore(f"2030-06-{day:02}", "", 0, False, True) for day in days]
    assert count_streaks(scores, date.fromisoformat(TODAY)) == expected


def test_ties_share_a_rank_and_a_player_beyond_the_list_sees_their_own():
    scores = [ListedScore(f"p{index}", "", index // 2, False) for index in range(80)]
    standings = rank_scores([*scores, ListedScore("helped", "", 0, True)], "helped")
    assert [standing.rank for standing in standings[:4]] == [1, 1, 3, 3]
    assert len(standings) == MAX_STANDING_COUNT + 1
    assert standings[-1].rank is None
