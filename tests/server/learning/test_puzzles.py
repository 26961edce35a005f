import math
import random
from datetime import date, timedelta
from statistics import fmean

import pytest

from hearts import coach
from hearts.coach.puzzles import Puzzle, load_puzzles
from hearts.server.puzzles import built_in
from hearts.server.puzzles.rating import compute_rating
from hearts.server.puzzles.selection import select_daily_puzzles, select_practice_puzzle
from hearts.server.storage.puzzle_repository import PuzzleAttempt
from tests.server.harness import HttpClient
from tests.server.learning.helpers import SECONDS_PER_DAY, count_rows, fetch_json
from tests.server.sign_in import merge_players


@pytest.fixture
def fake_explanations(monkeypatch):
    monkeypatch.setattr(built_in, "_explain_answer", lambda *_: coach.Explanation("Because."))


def get_question(http_client, set_name):
    return fetch_json(http_client, f"/api/puzzle-sets/{set_name}")["question"]


def answer_puzzle(http_client, question, *, is_correct):
    answers = list(load_puzzles()[question["id"]].costs)
    cards = answers[0 if is_correct else -1].split()
    return http_client.post(question["answer_path"], cards=cards).json()


@pytest.mark.parametrize("set_name", ["passing", "ducking_queen"])
def test_a_question_hides_the_answer_and_the_result_explains_it(student, set_name):
    response = student.get(f"/api/puzzle-sets/{set_name}")
    question = response.json()["question"]
    puzzle = load_puzzles()[question["id"]]
    view = puzzle.to_view()
    assert puzzle.theme == set_name
    assert question["position"]["hand"] == view.hand.to_strings()
    for card in set(view.unseen).difference(view.passed):
        assert f'"{card}"' not in response.text
    assert question["choices"] == sorted(question["choices"])
    result = answer_puzzle(student, question, is_correct=False)
    assert not result["is_correct"]
    assert result["best"] == puzzle.best.to_strings()
    assert result["explanation"]["template"]


@pytest.mark.usefixtures("fake_explanations")
def test_only_the_first_answer_is_rated(student):
    question = get_question(student, "mixed")
    assert get_question(student, "mixed") == question
    wrong = answer_puzzle(student, question, is_correct=False)
    assert wrong["rating_change"] < 0
    assert answer_puzzle(student, question, is_correct=True)["rating"] is None
    assert fetch_json(student, "/api/puzzles")["rating"] == wrong["rating"]
    next_question = get_question(student, "mixed")
    assert next_question["id"] != question["id"]
    right = answer_puzzle(student, next_question, is_correct=True)
    assert right["rating"]["value"] == wrong["rating"]["value"] + right["rating_change"]
    assert right["rating_change"] > 0


@pytest.mark.usefixtures("fake_explanations")
def test_the_daily_set_is_shared_keeps_first_answers_and_changes_at_midnight(own_server, student):
    marks = fetch_json(HttpClient(own_server), "/api/puzzles")["daily"]
    outcomes = [True, False, True, True, False]
    for mark, is_correct in zip(marks, outcomes, strict=True):
        question = get_question(student, "daily")
        assert question["id"] == mark["id"]
        answer_puzzle(student, question, is_correct=is_correct)
        answer_puzzle(student, question, is_correct=not is_correct)
    finished = fetch_json(student, "/api/puzzle-sets/daily")
    assert finished["question"] is None
    assert [mark["is_correct"] for mark in finished["marks"]] == outcomes
    assert get_question(student, f"daily?puzzle={marks[1]['id']}")["id"] == marks[1]["id"]
    own_server.clock.advance(SECONDS_PER_DAY)
    assert {mark["is_correct"] for mark in fetch_json(student, "/api/puzzles")["daily"]} == {None}


@pytest.mark.usefixtures("fake_explanations")
def test_attempts_follow_a_merge_and_vanish_with_the_history(own_server, student):
    phone = HttpClient(own_server)
    question = get_question(phone, "daily")
    answer_puzzle(phone, question, is_correct=False)
    answer_puzzle(student, question, is_correct=True)
    expected = answer_puzzle(phone, get_question(phone, "daily"), is_correct=True)["rating"]
    merge_players(phone, student)
    assert fetch_json(student, "/api/puzzles")["rating"] == expected
    themes = fetch_json(student, "/api/puzzles")["themes"]
    assert sum(theme["solved_count"] for theme in themes) == 2
    student.request("DELETE", "/api/history")
    assert count_rows(own_server, "puzzle_attempts") == 0


@pytest.mark.parametrize("cards", [[], ["ZZ"], ["2C", "2C"], ["2C"] * 9])
def test_an_invalid_answer_is_refused_and_not_counted(ann, cards):
    question = get_question(ann, "ducking_queen")
    assert ann.post(question["answer_path"], cards=cards).status_code in (400, 409)
    assert fetch_json(ann, "/api/puzzles")["rating"] is None


def test_unknown_sets_and_puzzles_are_not_found(ann):
    for name in ("nothing", "lesson-nothing", "lesson-guided", "ducking"):
        assert ann.get(f"/api/puzzle-sets/{name}").status_code == 404
    assert ann.post("/api/puzzles/nothing/answer", cards=["2C"]).status_code == 404


def create_puzzles(count):
    return [
        Puzzle(
            id=f"{index:03}",
            game_index=0,
            theme="exits",
            difficulty=index % 3 + 1,
            rating=800 + 4 * index,
            seat=0,
            costs={},
            alternative="",
            record="",
        )
        for index in range(count)
    ]


def test_daily_sets_rise_in_difficulty_and_do_not_repeat_until_the_pool_is_used():
    puzzles = create_puzzles(300)
    days = (date(2030, 1, 1) + timedelta(offset) for offset in range(50))
    sets = [select_daily_puzzles(puzzles, day) for day in days]
    assert {tuple(puzzle.difficulty for puzzle in each) for each in sets} == {(1, 1, 2, 2, 3)}
    assert len({puzzle.id for each in sets for puzzle in each}) == 250


def test_practice_follows_the_rating_and_ends_with_the_failed_puzzles():
    puzzles = create_puzzles(300)
    assert select_practice_puzzle(puzzles, {}, 1000).rating < 1100
    assert select_practice_puzzle(puzzles, {}, 1900).rating > 1550
    attempts = {puzzle.id: PuzzleAttempt(0, True, 0, True, True) for puzzle in puzzles}
    assert select_practice_puzzle(puzzles, attempts, 1000) is None
    attempts["007"] = PuzzleAttempt(0, False, 0, False, False)
    assert select_practice_puzzle(puzzles, attempts, 1000).id == "007"


@pytest.mark.parametrize("true_rating", [900, 1400, 1800])
def test_the_rating_converges_on_a_simulated_players_strength(true_rating):
    rng = random.Random(true_rating)

    def simulate_rating():
        ratings = [rng.randrange(800, 2000) for _ in range(60)]
        chances = [1 / (1 + 10 ** ((rating - true_rating) / 400)) for rating in ratings]
        return compute_rating(zip(ratings, (rng.random() < each for each in chances), strict=True))

    estimates = [simulate_rating() for _ in range(100)]
    assert math.sqrt(fmean((each.value - true_rating) ** 2 for each in estimates)) < 90
    assert not any(each.is_provisional for each in estimates)
    assert compute_rating([(1200, True)]).is_provisional
