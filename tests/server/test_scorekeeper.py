from concurrent.futures import ThreadPoolExecutor

import pytest

from hearts.scorekeeper import parse_score_sheet
from hearts.server.config import Rate
from hearts.server.storage import score_sheet_repository
from tests.server.harness import NAMES, HttpClient, wait_until

DAY_SECONDS = 24 * 3600


def create_outcome(queen_seat, *heart_counts, **changes):
    taken_cards = [["QS"] if seat == queen_seat else [] for seat in range(len(heart_counts))]
    outcome = {"taken_cards": taken_cards, "heart_counts": heart_counts}
    return outcome | {"trickless_seats": [], "revoking_seat": None} | changes


def post_sheet(client, names=NAMES, first_dealer=0, club=None, **options):
    players = {"names": names, "first_dealer": first_dealer}
    return client.post("/api/score-sheets", rules={"options": options}, players=players, club=club)


def create_sheet(client, **options):
    """Return the API path of a new sheet."""
    return f"/api/score-sheets/{post_sheet(client, **options).json()['id']}"


def save_deal(client, path, deal_id, index, outcome):
    return client.request(
        "PUT", f"{path}/deals/{deal_id}", json={"index": index, "outcome": outcome}
    )


def test_a_game_is_scored_to_its_winner_and_survives_a_restart(start_server):
    server = start_server()
    ann = HttpClient(server)
    path = create_sheet(ann, first_dealer=3, target=30)
    sheet = save_deal(ann, path, "a", 0, create_outcome(1, 0, 13, 0, 0)).json()
    assert sheet["totals"] == [26, 0, 26, 26]
    assert sheet["deals"][0]["row"]["notes"][0]["text"].startswith("Bob shot the moon")
    assert sheet["upcoming"][0] == {"dealer": 0, "passing": "right"}
    assert sheet["winners"] == []
    sheet = save_deal(ann, path, "b", 1, create_outcome(1, 4, 3, 3, 3)).json()
    assert sheet["winners"] == [1]
    server.restart()
    assert ann.get(path).json() == sheet
    (listing,) = ann.get("/api/score-sheets").json()
    assert listing["totals"] == [30, 16, 29, 29]
    assert parse_score_sheet(ann.get(f"{path}/record.txt").text).totals == (30, 16, 29, 29)


def test_a_repeated_request_enters_one_deal_and_a_stale_one_enters_none(ann):
    path = create_sheet(ann)
    outcome = create_outcome(0, 4, 3, 3, 3)
    first = save_deal(ann, path, "a", 0, outcome).json()
    assert save_deal(ann, path, "a", 0, outcome).json() == first
    assert save_deal(ann, path, "from-another-device", 0, outcome).status_code == 409
    assert ann.get(path).json() == first


def test_any_deal_can_be_corrected_or_deleted(ann):
    path = create_sheet(ann, target=26)
    save_deal(ann, path, "a", 0, create_outcome(0, 4, 3, 3, 3))
    save_deal(ann, path, "b", 1, create_outcome(1, 4, 3, 3, 3))
    revoke = create_outcome(None, revoking_seat=2) | {"heart_counts": None}
    sheet = save_deal(ann, path, "a", 0, revoke).json()
    assert sheet["totals"] == [0, 0, 26, 0]
    assert sheet["deals"][1]["row"] is None
    for _ in range(2):
        sheet = ann.request("DELETE", f"{path}/deals/a").json()
        assert sheet["totals"] == [4, 16, 3, 3]
        assert sheet["winners"] == []


@pytest.mark.parametrize(
    ("outcome", "expected_message"),
    [
        (create_outcome(0, 4, 4, 4, 4), "add up to 16"),
        (create_outcome(None, 4, 3, 3, 3), "Nobody has the Queen of spades"),
        (create_outcome(0, 4, 3, 3, 3, taken_cards=[["ZZ"], [], [], []]), "not a card"),
        (create_outcome(0, 4, 3, 3, 3, trickless_seats=[5]), "from 0 to 3"),
    ],
)
def test_an_impossible_deal_is_refused_with_the_reason(ann, outcome, expected_message):
    path = create_sheet(ann)
    response = save_deal(ann, path, "a", 0, outcome)
    assert response.status_code == 400
    assert expected_message in response.json()["message"]
    assert ann.get(path).json()["deals"] == []


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ({"names": ["Ann", "Bob", "Cy"]}, "4 players need 4 names"),
        ({"names": ["Ann", "Bob", "Cy", " ann"]}, "Two players are called Ann"),
        ({"names": ["Ann", "Bob", "Cy", "D" * 21]}, "at most 20 characters"),
        ({"first_dealer": 4}, "first_dealer"),
        ({"moon": "minus"}, "moon cannot be"),
    ],
)
def test_an_invalid_sheet_is_refused_with_the_reason(ann, options, expected_message):
    assert expected_message in post_sheet(ann, **options).json()["message"]
    assert ann.get("/api/score-sheets").json() == []


def test_the_form_asks_for_what_the_rules_score(ann):
    options = {"scoring": "black_maria", "jack_of_diamonds": -5, "sun": True}
    form = post_sheet(ann, **options).json()["form"]
    assert form["special_cards"] == ["QS", "KS", "AS", "JD"]
    assert form["asks_trickless"] == "if_one_team_has_all_hearts"
    form = post_sheet(ann, scoring="spot", no_tricks_bonus=-5).json()["form"]
    assert not form["are_hearts_counted"]
    assert form["asks_trickless"] == "always"


def test_the_jack_is_credited_to_both_partners(ann):
    path = create_sheet(ann, partners=True, jack_of_diamonds=-10)
    outcome = create_outcome(0, 6, 7, 0, 0, taken_cards=[["QS"], ["JD"], [], []])
    notes = save_deal(ann, path, "a", 0, outcome).json()["deals"][0]["row"]["notes"]
    assert notes[0]["text"] == "Bob and Di took the jack of diamonds: −10."


def test_a_follower_reads_the_sheet_and_changes_nothing(server, ann):
    path = create_sheet(ann)
    outcome = create_outcome(0, 4, 3, 3, 3)
    sheet = save_deal(ann, path, "a", 0, outcome).json()
    bob = HttpClient(server)
    assert bob.get(path).json() == sheet | {"is_owner": False}
    assert bob.get("/api/score-sheets").json() == []
    players = {"names": NAMES[::-1], "first_dealer": 0}
    responses = [
        save_deal(bob, path, "b", 1, outcome),
        bob.request("DELETE", f"{path}/deals/a"),
        bob.request("PUT", f"{path}/players", json=players),
        bob.request("DELETE", path),
    ]
    assert [response.status_code for response in responses] == [403] * 4
    assert ann.get(path).json() == sheet


def test_a_waiting_follower_gets_the_next_deal_and_the_deletion(server, ann):
    path = create_sheet(ann)
    bob = HttpClient(server)
    sheet_id = path.rpartition("/")[2]
    change_events = server.services.score_sheets._change_events
    with ThreadPoolExecutor(1) as executor:
        poll = executor.submit(bob.get, f"{path}?after=0")
        wait_until(lambda: sheet_id in change_events)
        assert not poll.done()
        save_deal(ann, path, "a", 0, create_outcome(0, 4, 3, 3, 3))
        assert poll.result().json()["totals"] == [17, 3, 3, 3]
        poll = executor.submit(bob.get, f"{path}?after=1")
        ann.request("DELETE", path)
        assert poll.result().status_code == 404


def test_the_number_of_sheets_is_limited(ann, monkeypatch):
    monkeypatch.setattr(score_sheet_repository, "MAX_SHEETS_PER_PLAYER", 1)
    path = create_sheet(ann)
    assert post_sheet(ann).status_code == 429
    ann.request("DELETE", path)
    assert post_sheet(ann).status_code == 201


def test_an_empty_sheet_lasts_a_week_and_another_a_year(start_server):
    server = start_server()
    ann = HttpClient(server)
    paths = [create_sheet(ann), create_sheet(ann)]
    save_deal(ann, paths[1], "a", 0, create_outcome(0, 4, 3, 3, 3))
    for day_count, expected_statuses in ((6, [200, 200]), (2, [404, 200]), (358, [404, 404])):
        server.clock.advance(day_count * DAY_SECONDS)
        server.run_coroutine(server.services.purge_expired_data())
        assert [ann.get(path).status_code for path in paths] == expected_statuses


def test_deleting_the_history_deletes_the_sheets_and_their_names(server, ann):
    path = create_sheet(ann, names=["Zebedee", *NAMES[1:]])
    assert ann.request("DELETE", "/api/history").is_success
    assert ann.get(path).status_code == 404
    assert "Zebedee" not in "".join(server.dump_database())


def test_the_rate_limit_counts_each_deal_that_a_request_scores(start_server):
    ann = HttpClient(start_server(sheet_deals=Rate(3, 0)))
    path = create_sheet(ann)
    outcome = create_outcome(0, 4, 3, 3, 3)
    save_deal(ann, path, "a", 0, outcome)
    save_deal(ann, path, "b", 1, outcome)
    assert ann.get(path).status_code == 200
    assert ann.get(path).status_code == ann.get(f"{path}/record.txt").status_code == 429
    assert save_deal(ann, path, "c", 2, outcome).status_code == 429
