import random

import pytest

from hearts import Deal, Game, Rules
from hearts.server.config import Rate
from hearts.server.storage import record_repository
from tests.server.harness import HttpClient
from tests.server.learning.helpers import count_rows, fetch_json, fetch_review
from tests.server.sign_in import merge_players

OWN_HAND_RECORD = """Hearts record 1
Deal 1: hold
Hand 0: 2C 7C KC 3D 9D QD 4H 8H JH 3S 9S QS AS
Trick 1: 2C AC 9C JC
Trick 2: 5S JS 8S
"""


def upload_record(http_client, text):
    response = http_client.post("/api/records", text=text)
    assert response.status_code == 201, response.text
    record = response.json()
    return f"/api/records/{record['id']}/deals/{record['first_deal']}"


def play_randomly(rules, passing=None):
    rng = random.Random(1)
    deal = Deal.shuffled(1, passing, rules)
    for seat in deal.waiting:
        deal.pass_cards(seat, rng.sample(list(deal.hand(seat)), rules.pass_size))
    while deal.phase != "over":
        deal.play(rng.choice(deal.legal_cards()))
    return deal


def test_an_unfinished_record_with_one_hand_ends_in_advice(ann):
    path = upload_record(ann, OWN_HAND_RECORD)
    deal = fetch_json(ann, path)
    assert deal["seats"] == [0]
    assert deal["scores"] is None
    assert deal["reveal"]["played"][1:] == [[], [], []]
    assert [play["card"] for play in deal["trick"]] == ["5S", "JS", "8S"]
    review = fetch_review(ann, path)
    (advice,) = review["verdicts"]
    assert advice["cards"] == []
    assert advice["best"][0] in ("3S", "9S", "QS", "AS")
    assert review["par"] is None
    assert ann.get(f"{path}/seats/1/review").status_code == 404


def test_a_full_record_is_reviewed_once_from_any_seat(student, judged_decisions):
    deal = play_randomly(Rules())
    path = upload_record(student, Game.from_deal(deal).to_record())
    assert fetch_json(student, path)["reveal"]["dealt"] == [
        hand.to_strings() for hand in deal.dealt
    ]
    review = fetch_review(student, path, 2)
    assert fetch_review(student, path, 2) == review
    assert len(judged_decisions) == len(review["verdicts"])
    assert count_rows(student.server, "mistakes") == 0


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        (OWN_HAND_RECORD.replace("JS 8S", "QS 8S"), "Line 5: "),
        ("Hearts record 1\nDeal 1: hold\n", "Line 2: "),
        ("Hearts record 1\n", "no deal"),
        ("", "starts with the line"),
    ],
)
def test_an_invalid_record_gets_its_line_and_cause(ann, text, expected_message):
    response = ann.post("/api/records", text=text)
    assert response.status_code == 400
    assert expected_message in response.json()["message"]
    assert fetch_json(ann, "/api/records") == []


def test_records_are_private_limited_merged_and_deleted(own_server, student, monkeypatch):
    monkeypatch.setattr(record_repository, "MAX_RECORD_COUNT", 2)
    path = upload_record(student, OWN_HAND_RECORD)
    record_path = path.partition("/deals")[0]
    assert upload_record(student, OWN_HAND_RECORD) == path
    upload_record(student, OWN_HAND_RECORD + "# second")
    assert student.post("/api/records", text=OWN_HAND_RECORD + "# third").status_code == 429
    laptop = HttpClient(own_server)
    laptop.request("DELETE", record_path)
    assert laptop.get(path).status_code == 404
    merge_players(student, laptop)
    assert laptop.get(path).status_code == 200
    laptop.request("DELETE", record_path)
    assert len(fetch_json(laptop, "/api/records")) == 1
    laptop.request("DELETE", "/api/history")
    assert count_rows(own_server, "records") == 0


@pytest.mark.parametrize(
    ("options", "passing"),
    [
        ({}, "left"),
        ({}, "hold"),
        ({"passing": ["scatter"]}, "scatter"),
        ({"players": 3}, "right"),
        ({"players": 6}, "left"),
    ],
)
def test_a_deal_can_be_tapped_in_card_by_card(ann, options, passing):
    deal = play_randomly(Rules.preset("standard", **options), passing)
    received = [
        card
        for giver, cards in enumerate(deal.passes)
        for card, recipient in zip(cards, deal.get_recipients(giver), strict=True)
        if recipient == 0
    ]
    taps = [*deal.dealt[0], *deal.passes[0], *received, *(card for _, card in deal.plays)]
    entry = {"cards": [], "rules": {"options": options}, "passing": passing}

    def build_draft():
        response = ann.post("/api/record-drafts", **entry)
        assert response.status_code == 200, response.text
        return response.json()

    for card in map(str, taps):
        if (draft := build_draft())["stage"] == "leader":
            entry["leader"] = deal.plays[0].seat
            draft = build_draft()
        assert card in draft["available"]
        if draft["record"] and len(entry["cards"]) < 24:
            assert ann.get(upload_record(ann, draft["record"])).status_code == 200
        entry["cards"].append(card)
    draft = build_draft()
    assert draft["stage"] == "over"
    assert fetch_json(ann, upload_record(ann, draft["record"]))["scores"] == list(deal.scores)


def test_an_impossible_tap_gets_its_cause(ann):
    hand = OWN_HAND_RECORD.splitlines()[2].split()[2:]
    taps = [*hand, "2C", "AC", "9C", "JC", "5S", "JS", "8S", "3D"]
    response = ann.post("/api/record-drafts", cards=taps, passing="hold", leader=0)
    assert "follow suit" in response.json()["message"]
    assert "Line" not in response.json()["message"]
    assert ann.post("/api/record-drafts", cards=["2C", "2C"]).status_code == 400


def test_storing_and_parsing_records_are_rate_limited(start_server):
    ann = HttpClient(start_server(new_tables=Rate(1, 0), verdicts=Rate(3, 0)))
    path = upload_record(ann, OWN_HAND_RECORD)
    assert ann.post("/api/records", text=f"{OWN_HAND_RECORD}# another").status_code == 429
    assert [ann.get(path).status_code for _ in range(2)] == [200, 429]
