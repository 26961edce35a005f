import random

import pytest

from hearts import Card, coach
from hearts.coach.puzzles import load_puzzles
from hearts.server.lessons import script
from hearts.server.lessons.catalog import LESSON_IDS, STUDENT_SEAT, load_lessons
from hearts.server.models import Practice, PracticeSetup
from hearts.server.storage.mistake_repository import DealLosses
from hearts.server.suggestions import LearnerState, suggest_activity
from tests.server.learning.helpers import fetch_json, open_table

NAMES = ("You", "Wren", "Finch", "Robin")
MAX_TEXT_LENGTH = 110  # three lines on a phone


def create_setup(lesson_id):
    return PracticeSetup(practice=Practice("lesson", "", lesson_id), hands=(), passing="hold")


def list_endings(setup, deal, prompts):
    """Return the deal at the end of every accepted line, and add each prompt to `prompts`."""
    while not (state := script.build_lesson_state(setup, deal, NAMES)).is_complete:
        seat = deal.waiting[0] if deal.waiting else deal.turn
        move = script.find_scripted_move(setup, deal, seat)
        if seat == STUDENT_SEAT:
            prompts.add(state.prompt.title)
            assert not state.prompt.rejections.keys() & set(move.to_strings())
            assert script.find_scripted_hint(setup, deal, NAMES).cards == move
        if deal.waiting:
            deal.pass_cards(seat, move)
        elif seat != STUDENT_SEAT:
            deal.play((move or deal.legal_cards())[0])
        else:
            endings = []
            for card in set(deal.legal_cards()).difference(map(Card, state.prompt.rejections)):
                branch = deal.copy()
                branch.play(card)
                endings += list_endings(setup, branch, prompts)
            return endings
    return [deal]


@pytest.mark.parametrize("lesson_id", LESSON_IDS)
def test_every_accepted_line_follows_the_script_to_its_end(lesson_id):
    lesson = load_lessons()[lesson_id]
    expected = lesson.to_deal()
    start = expected.rewound(count) if (count := lesson.first_play_index) else expected.restarted()
    prompts = set()
    endings = list_endings(create_setup(lesson_id), start, prompts)
    assert prompts == {step.title for step in lesson.steps}
    assert endings
    for deal in endings:
        assert script.is_on_script(lesson, deal)
        winners = [trick.winner for trick in deal.tricks]
        assert winners[:-1] == [trick.winner for trick in expected.tricks[:-1]]
        # The last outcome depends only on whether the student takes that trick.
        assert (winners[-1] == STUDENT_SEAT) == (expected.tricks[-1].winner == STUDENT_SEAT)


@pytest.mark.parametrize("lesson_id", LESSON_IDS)
def test_texts_are_short_and_reject_only_cards_of_the_students_hand(lesson_id):
    lesson = load_lessons()[lesson_id]
    deal = lesson.to_deal()
    own_cards = {*deal.dealt[STUDENT_SEAT], *deal.view(STUDENT_SEAT).received}
    for step in lesson.steps:
        assert {Card(card) for key in step.rejections for card in key.split()} <= own_cards
        for text in (step.text, step.answer, step.outcome, *step.rejections.values()):
            assert len(coach.Explanation(text).format_text(NAMES)) <= MAX_TEXT_LENGTH


def make_accepted_move(client, rng):
    deal = client.deal
    rejections = (deal["lesson"]["prompt"] or {}).get("rejections", {})
    cards = [card for card in deal["legal"] or deal["hand"] if card not in rejections]
    if deal["phase"] == "passing":
        client.send("pass", deal=deal["id"], cards=rng.sample(cards, deal["pass_size"]))
        client.wait_for_event("passed", seat=STUDENT_SEAT)
    else:
        client.make_move(rng.choice(cards))


@pytest.mark.parametrize("lesson_id", LESSON_IDS)
def test_no_random_walk_of_moves_hints_undos_and_reloads_reaches_a_dead_end(ann, lesson_id):
    rng = random.Random(lesson_id)
    client = open_table(ann, f"/api/lessons/{lesson_id}")
    titles = set()
    while not client.wait_for_turn().deal["lesson"]["is_complete"]:
        prompt = client.deal["lesson"]["prompt"]
        titles.add(prompt["title"])
        match rng.choice(["move", "move", "move", "hint", "reload", "undo"]):
            case "hint":
                client.send("hint")
                for choice in client.receive_type("advice")["choices"]:
                    assert not prompt["rejections"].keys() & choice["cards"]
            case "reload":
                client = client.reload()
                assert client.deal["lesson"]["prompt"] == prompt
            case "undo" if client.deal["may_undo"]:
                client.execute("undo", deal=client.deal["id"])
            case _:
                make_accepted_move(client, rng)
    assert titles == {step.title for step in load_lessons()[lesson_id].steps}
    assert client.play_deal().table["phase"] == "over"


def test_a_deal_that_leaves_the_script_becomes_free_play(ann):
    client = open_table(ann, "/api/guided").wait_for_turn()
    assert client.deal["lesson"]["prompt"]["highlighted"] == ["QD", "KD", "AS"]
    lesson = client.make_move().wait_for_turn().deal["lesson"]
    assert lesson["is_complete"]
    assert lesson["prompt"] is None
    assert client.play_deal().table["phase"] == "over"


def test_lesson_tables_do_not_accumulate(ann):
    open_table(ann, "/api/lessons/exits").make_move()
    table_id = open_table(ann, "/api/lessons/counting").make_move().table["id"]
    assert [table["id"] for table in fetch_json(ann, "/api/session")["tables"]] == [table_id]


@pytest.mark.parametrize("lesson_id", LESSON_IDS[1:])
def test_each_lesson_ends_in_puzzles_of_its_theme(ann, lesson_id):
    marks = fetch_json(ann, f"/api/puzzle-sets/lesson-{lesson_id}")["marks"]
    assert {load_puzzles()[mark["id"]].theme for mark in marks} == {load_lessons()[lesson_id].theme}


def test_completion_is_stored_until_the_history_is_deleted(ann):
    def list_completed():
        lessons = fetch_json(ann, "/api/learning")["lessons"]
        return [lesson["id"] for lesson in lessons if lesson["is_complete"]]

    assert ann.request("PUT", "/api/lessons/nothing/completion").status_code == 404
    assert ann.request("PUT", "/api/lessons/guided/completion").status_code == 204
    assert list_completed() == ["guided"]
    assert fetch_json(ann, "/api/learning")["suggestion"]["path"] == "/learn/passing"
    ann.request("DELETE", "/api/history")
    assert list_completed() == []


EXIT_LOSSES = [DealLosses(0, {"passing": 1, "exits": 3})]
ALL_DONE = {"completed_lesson_ids": LESSON_IDS, "has_played_daily_deal": True}


@pytest.mark.parametrize(
    ("state", "expected_path"),
    [
        ({}, "/learn/guided"),
        ({"has_played": True, "open_daily_puzzle_count": 5}, "/puzzles/daily"),
        ({"has_played": True}, "/daily"),
        ({"recent_losses": EXIT_LOSSES, "due_mistake_count": 2}, "/puzzles/mistakes"),
        ({"recent_losses": EXIT_LOSSES}, "/learn/exits"),
        ({"completed_lesson_ids": ["guided"], "daily_streak": 3}, "/daily"),
        ({**ALL_DONE, "recent_losses": EXIT_LOSSES}, "/puzzles/exits"),
        (ALL_DONE, "/puzzles/mixed"),
    ],
)
def test_suggestions(state, expected_path):
    assert suggest_activity(LearnerState(**state)).path == expected_path
