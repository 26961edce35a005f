import pytest

from hearts.server.puzzles.repetition import Schedule, advance_schedule
from hearts.server.storage import review_repository
from tests.server.harness import HttpClient
from tests.server.learning.helpers import (
    SECONDS_PER_DAY,
    count_rows,
    fetch_json,
    fetch_review,
    get_deal_path,
)
from tests.server.sign_in import merge_players

pytestmark = pytest.mark.usefixtures("judged_decisions")


@pytest.fixture
def verdicts(student):
    client = student.start_solo_game(deals=1).play_deal()
    client.close()
    return fetch_review(student, get_deal_path(client))["verdicts"]


def get_question(http_client):
    return fetch_json(http_client, "/api/puzzle-sets/mistakes")["question"]


def get_counts(http_client):
    counts = fetch_json(http_client, "/api/puzzles")["mistakes"]
    return counts["due"], counts["waiting"], counts["learned"]


def answer_due_mistakes(http_client, verdicts, key):
    """Answer each with the `key` of its verdict, and return the results."""
    by_decision = {0 if each["step"] is None else each["step"] + 1: each for each in verdicts}
    results = []
    while question := get_question(http_client):
        cards = by_decision[int(question["id"].rpartition("/")[2])][key]
        assert set(cards) <= set(question["position"]["hand"])
        results.append(http_client.post(question["answer_path"], cards=cards).json())
    return results


def test_mistakes_return_at_growing_intervals_until_learned(own_server, student, verdicts):
    count = len(verdicts)
    for days in (1, 3, 7):
        assert get_counts(student) == (count, 0, 0)
        results = answer_due_mistakes(student, verdicts, "best")
        assert all(result["is_correct"] for result in results)
        assert f"comes back in {days} day" in results[0]["note"]
        own_server.clock.advance((days - 0.5) * SECONDS_PER_DAY)
        assert get_counts(student) == (0, count, 0)
        own_server.clock.advance(0.5 * SECONDS_PER_DAY)
    assert "learned" in answer_due_mistakes(student, verdicts, "best")[0]["note"]
    own_server.clock.advance(100 * SECONDS_PER_DAY)
    assert get_counts(student) == (0, 0, count)


def test_repeating_the_mistake_brings_it_back_soon(own_server, student, verdicts):
    results = answer_due_mistakes(student, verdicts, "cards")
    assert not any(result["is_correct"] for result in results)
    assert "comes back in 1 hour" in results[0]["note"]
    own_server.clock.advance(3600)
    assert get_counts(student) == (len(verdicts), 0, 0)


def test_only_the_latest_unsolved_mistakes_come_back(student, verdicts, monkeypatch):
    monkeypatch.setattr(review_repository, "MAX_UNSOLVED_MISTAKE_COUNT", 2)
    client = student.start_solo_game(deals=1).play_deal()
    fetch_review(student, get_deal_path(client))
    assert get_counts(student) == (2, 0, 0)
    assert get_question(student)["id"].startswith(client.table["game"])
    assert count_rows(student.server, "mistakes") > len(verdicts)


def test_a_third_move_is_judged_by_the_coach(student, verdicts, judged_decisions):
    game_id = get_question(student)["id"].partition("/")[0]
    cards = [verdicts[0]["cards"][0], *verdicts[0]["best"][1:]]
    result = student.post(f"/api/mistakes/{game_id}/0/0/answer", cards=cards).json()
    assert judged_decisions[-1].cards.to_strings() == cards
    assert not result["is_correct"]


def test_mistakes_are_private_follow_a_merge_and_vanish_with_the_history(
    own_server, student, verdicts
):
    laptop = HttpClient(own_server)
    question = get_question(student)
    assert laptop.post(question["answer_path"], cards=["2C"]).status_code == 404
    assert student.post(f"/api/mistakes/x/{10**20}/0/answer", cards=["2C"]).status_code == 404
    merge_players(student, laptop)
    assert get_counts(laptop) == (len(verdicts), 0, 0)
    assert get_question(laptop) == question
    assert fetch_json(laptop, "/api/history/themes")["deal_count"] == 1
    laptop.request("DELETE", "/api/history")
    for table_name in ("mistakes", "reviewed_deals", "reviews"):
        assert count_rows(own_server, table_name) == 0


def test_a_wrong_answer_restarts_the_intervals_and_an_early_one_changes_nothing():
    assert advance_schedule(Schedule(3, 10), 10, is_correct=False) == Schedule(0, 3610)
    assert advance_schedule(Schedule(1, 10), 9, is_correct=True) == Schedule(1, 10)
