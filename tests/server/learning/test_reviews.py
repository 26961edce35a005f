import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hearts import coach
from tests.server.harness import HttpClient, create_multiplayer_table, play_together, wait_until
from tests.server.learning.conftest import FAKE_MISTAKE_COST
from tests.server.learning.helpers import (
    count_rows,
    fetch_json,
    fetch_review,
    get_deal_path,
    open_table,
)


@pytest.fixture
def finished(student):
    return student.start_solo_game(deals=1).play_deal()


def test_the_real_coach_explains_every_decision(student, finished):
    path = get_deal_path(finished)
    review = fetch_review(student, path)
    verdicts = review["verdicts"]
    assert [verdict["step"] for verdict in verdicts] == fetch_json(student, path)["decisions"][0]
    for verdict in verdicts:
        assert verdict["explanation"]["template"]
        assert "{" not in verdict["reason"]
        assert bool(verdict["theme_title"]) == bool(verdict["theme"])
    assert review["par"] == fetch_json(student, f"{path}/par")[0]
    total = fetch_json(student, "/api/history")["total"]
    assert total["reviewed"] == 1
    assert total["lost"] == pytest.approx(sum(verdict["lost"] for verdict in verdicts))


def test_each_decision_is_judged_once_across_clients_and_restarts(
    own_server, student, finished, judged_decisions
):
    path = get_deal_path(finished)
    with ThreadPoolExecutor(4) as pool:
        reviews = list(pool.map(lambda _: fetch_review(student, path), range(4)))
    own_server.restart()
    assert reviews == [fetch_review(student, path)] * 4
    assert len(judged_decisions) == len(reviews[0]["verdicts"])
    assert fetch_json(student, f"{path}/seats/0/verdicts/1") == reviews[0]["verdicts"][1]
    assert reviews[0]["verdicts"][0]["reason"].startswith(finished.table["seats"][1]["name"])


def test_one_request_is_enough_for_the_history(student, finished, judged_decisions):
    fetch_json(student, f"{get_deal_path(finished)}/seats/0/review")
    wait_until(lambda: fetch_json(student, "/api/history")["total"]["reviewed"])
    lost = fetch_json(student, "/api/history")["total"]["lost"]
    assert lost == FAKE_MISTAKE_COST * len(judged_decisions)


def test_the_history_reviews_deals_that_no_page_asked_about(student, judged_decisions):
    student.start_solo_game(deals=6).play_game()
    assert fetch_json(student, "/api/history/themes")["pending_count"] == 6
    wait_until(lambda: not fetch_json(student, "/api/history/themes")["pending_count"])
    history = fetch_json(student, "/api/history/themes")
    losses = {loss["theme"]: loss for loss in history["themes"]}
    assert history["deal_count"] == 6
    assert list(losses) == ["exits", "passing"]
    # The fourth deal has no pass.
    expected_trend = [FAKE_MISTAKE_COST, FAKE_MISTAKE_COST * 2 / 3]
    assert losses["passing"]["trend"] == pytest.approx(expected_trend)
    total_lost = 6 * sum(loss["lost"] for loss in losses.values())
    assert total_lost == pytest.approx(FAKE_MISTAKE_COST * len(judged_decisions))


@pytest.mark.usefixtures("judged_decisions")
def test_a_live_table_plays_on_while_a_review_is_blocked(student, finished, monkeypatch):
    started = threading.Event()
    released = threading.Event()
    judge_decision = coach.judge_decision

    def judge_when_released(decision):
        started.set()
        released.wait()
        return judge_decision(decision)

    monkeypatch.setattr(coach, "judge_decision", judge_when_released)
    with ThreadPoolExecutor(1) as pool:
        review = pool.submit(fetch_review, student, get_deal_path(finished))
        try:
            wait_until(started.is_set)
            live = student.start_solo_game(deals=1).wait_for_turn()
            live.send("hint")
            live.receive_type("advice")
            assert live.play_deal().table["phase"] == "over"
            assert not review.done()
        finally:
            released.set()
        assert review.result()["is_complete"]


@pytest.mark.usefixtures("judged_decisions")
def test_a_failed_review_stores_nothing_and_can_be_repeated(student, finished, monkeypatch):
    def fail(_):
        raise coach.reviews.HeartsError("The coach failed.")

    path = get_deal_path(finished)
    with monkeypatch.context() as patch:
        patch.setattr(coach, "judge_decision", fail)
        assert student.get(f"{path}/seats/0/review").json()["message"] == "The coach failed."
    assert count_rows(student.server, "reviews") == 0
    assert fetch_review(student, path)["verdicts"]


@pytest.mark.usefixtures("judged_decisions")
def test_a_review_credits_the_person_in_the_seat_whoever_asks(own_server):
    ann, bob = play_together(create_multiplayer_table(own_server, 2, deals=1))
    for seat in (bob.seat, 3):
        fetch_review(ann.http_client, get_deal_path(ann), seat)
    assert fetch_json(ann.http_client, "/api/history")["total"]["reviewed"] == 0
    assert fetch_json(bob.http_client, "/api/history")["total"]["reviewed"] == 1


@pytest.mark.usefixtures("judged_decisions")
def test_a_replay_adds_no_mistakes(own_server, student, finished):
    replay = open_table(student, "/api/replays", game=finished.table["game"], deal=0, seat=0)
    fetch_review(student, get_deal_path(replay.play_deal()))
    assert count_rows(own_server, "reviews") == 1
    assert count_rows(own_server, "mistakes") == 0


@pytest.mark.usefixtures("judged_decisions")
@pytest.mark.parametrize(
    ("suffix", "expected_status"),
    [
        ("seats/4/review", 404),
        ("seats/0/verdicts/14", 404),
        ("seats/0/review?after=-1", 400),
        ("seats/0/review?after=99", 200),
    ],
)
def test_a_request_out_of_range(student, finished, suffix, expected_status):
    assert student.get(f"{get_deal_path(finished)}/{suffix}").status_code == expected_status


def test_nobody_else_can_see_or_replay_a_game(own_server, finished):
    stranger = HttpClient(own_server)
    for suffix in ("", "/par", "/seats/0/review", "/seats/0/verdicts/0"):
        assert stranger.get(get_deal_path(finished) + suffix).status_code == 404
    for path in ("/api/replays", "/api/shares"):
        assert stranger.post(path, game=finished.table["game"], deal=0, seat=0).status_code == 404


def test_a_deal_in_play_cannot_be_reviewed(student):
    client = student.start_solo_game().play_deal()
    client.send("ready")
    client.wait_for_event("dealt")
    assert student.get(f"/api/games/{client.table['game']}/deals/1").status_code == 404
    assert fetch_json(student, get_deal_path(client))["numbers"] == [0]
