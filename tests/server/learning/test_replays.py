import pytest

from tests.server.harness import HttpClient
from tests.server.learning.helpers import fetch_json, open_table

LEVELS = ["beginner", "casual", "beginner"]


@pytest.fixture
def finished(ann):
    table_id = ann.create_table(rules={"options": {"deals": 1}}, bots=LEVELS)
    return ann.begin_game(table_id).play_deal()


def get_levels(client):
    return [seat["level"] for seat in client.table["seats"]]


def share_deal(client):
    response = client.http_client.post("/api/shares", game=client.table["game"], deal=0, seat=0)
    return "/api/shares/" + response.json()["link"].rpartition("/")[2]


def test_a_replay_from_another_seat_keeps_the_bots_levels(ann, finished):
    replay = open_table(ann, "/api/replays", game=finished.table["game"], deal=0, seat=2)
    assert replay.deal["hand"] == finished.table["reveal"]["dealt"][2]
    assert get_levels(replay) == ["beginner", "beginner", None, "beginner"]


def test_a_retry_keeps_the_earlier_tricks_and_is_not_counted(ann, finished):
    game = finished.table["game"]
    retry = open_table(ann, "/api/replays", game=game, deal=0, seat=0, plays=20).play_deal()
    assert retry.table["reveal"]["tricks"][:5] == finished.table["reveal"]["tricks"][:5]
    assert get_levels(retry) == [None, *LEVELS]
    history = fetch_json(ann, "/api/history")
    assert len(history["games"]) == 2
    assert history["total"]["games"] == 1
    for invalid in ({"seat": 5}, {"seat": 0, "plays": 52}):
        assert ann.post("/api/replays", game=game, deal=0, **invalid).status_code == 400


def test_a_friend_gets_the_same_hand_bots_and_the_true_score(server, finished):
    bob = HttpClient(server)
    path = share_deal(finished)
    assert fetch_json(bob, path) == {
        "name": "Your friend",
        "score": finished.table["totals"][0],
        "conditions": "Play the same cards from the start, against beginner and casual bots.",
    }
    table = open_table(bob, path)
    assert table.deal["hand"] == finished.table["reveal"]["dealt"][0]
    assert get_levels(table) == [None, *LEVELS]
    assert path.endswith("/" + table.table["practice"]["source"])


def test_another_seats_score_cannot_be_sent(ann, finished):
    assert ann.post("/api/shares", game=finished.table["game"], deal=0, seat=1).status_code == 403


def test_a_shared_deal_is_assisted_for_whoever_has_seen_its_cards(server, ann, finished):
    path = share_deal(finished)
    bob = HttpClient(server)
    assert not open_table(bob, path).play_deal().table["assisted"]
    assert open_table(bob, path).table["assisted"]
    assert open_table(ann, path).table["assisted"]


def test_a_retry_is_sent_from_its_own_start_and_says_that_the_cards_were_known(
    server, ann, finished
):
    game = finished.table["game"]
    retry = open_table(ann, "/api/replays", game=game, deal=0, seat=0, plays=20).play_deal()
    bob = HttpClient(server)
    path = share_deal(retry)
    assert "had seen the cards" in fetch_json(bob, path)["conditions"]
    tricks = open_table(bob, path).play_deal().table["reveal"]["tricks"]
    assert tricks[:5] == retry.table["reveal"]["tricks"][:5]
