import pytest

from hearts import Game, bots
from hearts.game.rules import PRESETS
from tests.server.harness import HttpClient, wait_until


def test_an_empty_request_deals_the_standard_game_against_three_casual_bots(ann):
    client = ann.begin_game(ann.create_table())
    assert [seat["level"] for seat in client.table["seats"]] == [None, "casual", "casual", "casual"]
    assert client.table["overrides"] == {}
    assert len(client.deal["hand"]) == 13
    assert (client.deal["passing"], client.deal["pass_to"], client.deal["pass_from"]) == (
        "left",
        [1],
        [3],
    )


def test_a_whole_game_ends_at_the_target_and_its_record_agrees(ann):
    client = ann.start_solo_game().play_game()
    totals, sheet = client.table["totals"], client.table["sheet"]
    assert max(totals) >= 100 > max(sheet[-2]["totals"])
    assert client.table["winners"] == [seat for seat in range(4) if totals[seat] == min(totals)]
    game = Game.from_record(ann.get(f"/api/tables/{client.table['id']}/record").text)
    assert [list(deal.scores) for deal in game.deals] == [row["scores"] for row in sheet]


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        *((preset, {}) for preset in PRESETS),
        ("standard", {"players": 5, "pass_size": 1}),
        ("standard", {"players": 6, "passing": ["across"]}),
        ("standard", {"passing": ["scatter"]}),
    ],
)
def test_every_preset_and_table_size_plays_a_deal(ann, preset, options):
    client = ann.start_solo_game(preset, deals=1, **options).play_deal()
    rules, reveal = client.table["rules"], client.table["reveal"]
    assert client.table["phase"] == "over"
    assert len(reveal["dealt"]) == len(client.table["seats"]) == rules["players"]
    assert len(reveal["tricks"]) == len(reveal["dealt"][0])
    assert client.deal["passed"] == reveal["passed"][0]
    for giver in client.deal["pass_from"]:
        assert set(client.deal["received"]) & set(reveal["passed"][giver])


def test_each_seat_can_have_its_own_level(ann):
    levels = [bots.LEVELS[-1], bots.LEVELS[0], None]
    client = ann.begin_game(ann.create_table(bots=levels)).make_move().make_move()
    assert [seat["level"] for seat in client.table["seats"]] == [None, *levels[:2], "casual"]
    assert client.deal["step"] > 0


@pytest.mark.parametrize(
    ("request_body", "expected_message"),
    [
        ({"bots": ["grandmaster"]}, "Choose from beginner"),
        ({"bots": ["casual"] * 4}, "room for 3 bots"),
        ({"rules": {"preset": "omnibs"}}, "Did you mean omnibus"),
        ({"rules": {"options": {"players": 5, "partners": True}}}, "partners needs 4"),
        ({"rules": {"options": {"name": "x"}}}, "no option 'name'"),
        ({"rules": {"options": {"passing": [["left"]]}}}, "malformed"),
        ({"friends": True}, "Type a name"),
        ({"colour": "red"}, "unknown field"),
    ],
)
def test_an_impossible_table_is_refused_with_the_cause(ann, request_body, expected_message):
    response = ann.post("/api/tables", **request_body)
    assert response.status_code == 400
    assert expected_message in response.json()["message"]


def test_every_card_is_either_legal_or_has_a_reason_and_the_reason_is_the_refusal(ann):
    client = ann.start_solo_game(passing=["hold"]).wait_for_turn()
    while not client.deal["reasons"]:
        client.make_move().wait_for_turn()
    deal = client.deal
    assert sorted([*deal["legal"], *deal["reasons"]]) == sorted(deal["hand"])
    card, reason = next(iter(deal["reasons"].items()))
    error = client.expect_rejection("play", deal=deal["id"], step=deal["step"], card=card)
    assert (error["code"], error["message"]) == ("illegal", reason)
    assert client.reload().deal == deal


def test_a_pass_of_one_card_three_times_or_of_a_card_not_held_changes_nothing(ann):
    client = ann.start_solo_game().wait_for_turn()
    deal, hand = client.deal, client.deal["hand"]
    foreign = next(rank + suit for rank in "AKQJ" for suit in "CDHS" if rank + suit not in hand)
    for cards in ([hand[0]] * 3, [*hand[:2], foreign], hand[:2], []):
        assert client.expect_rejection("pass", deal=deal["id"], cards=cards)["code"] == "illegal"
    assert client.reload().deal == deal


def test_a_play_sent_twice_is_made_once(ann):
    client = ann.start_solo_game(passing=["hold"]).wait_for_turn()
    command_type, fields = client.build_move()
    client.send(command_type, **fields)
    assert client.expect_rejection(command_type, **fields)["code"] == "stale"
    assert len(client.wait_for_turn().deal["hand"]) == 12


def test_updates_are_numbered_and_each_completed_trick_names_its_taker(ann):
    client = ann.start_solo_game().play_deal()
    numbers = [int(frame.partition('"seq":')[2].partition(",")[0]) for frame in client.frames]
    assert numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    plays = [event for event in client.events if event["type"] == "played"]
    assert [event["taken"] for event in plays[3::4]] == client.table["reveal"]["tricks"]
    assert sum(bool(event["taken"]) for event in plays) == 13
    assert sum(event["broke_hearts"] for event in plays) == client.deal["hearts_broken"]
    assert sum(map(len, client.deal["captured"])) == 14


def test_a_rematch_after_a_game_that_ended_mid_cycle_passes_left(ann):
    client = ann.start_solo_game(deals=2).play_game()
    game = client.table["game"]
    client.send("ready")
    client.wait_for_event("dealt")
    assert client.table["game"] != game
    assert (client.deal["passing"], client.table["sheet"]) == ("left", [])


@pytest.mark.parametrize("move_count", [0, 1, 5, 14])
def test_a_restart_of_the_server_resumes_the_same_position(start_server, move_count):
    server = start_server()
    client = HttpClient(server).start_solo_game()
    for _ in range(move_count):
        client.make_move()
    client.wait_until(
        lambda: client.table["reveal"]
    ) if move_count == 14 else client.wait_for_turn()
    server.restart()
    reloaded = client.reload()
    assert (reloaded.table, reloaded.deal) == (client.table, client.deal)
    assert reloaded.play_deal().table["reveal"]


def test_a_table_with_nobody_present_leaves_memory_and_comes_back(start_server):
    server = start_server(eviction_seconds=0)
    client = HttpClient(server).start_solo_game().make_move().wait_for_turn()
    assert server.services.registry.loaded_count == 1
    client.close()
    wait_until(lambda: server.services.registry.loaded_count == 0)
    assert client.reload().deal == client.deal


def test_the_session_lists_unfinished_games_until_they_end_or_are_left(ann):
    finished = ann.start_solo_game(deals=1).play_game()
    unfinished = ann.start_solo_game().play_deal()
    (summary,) = ann.get("/api/session").json()["tables"]
    assert summary["id"] == unfinished.table["id"] != finished.table["id"]
    assert (summary["totals"], summary["deals_played"]) == (unfinished.table["totals"], 1)
    assert ann.request("DELETE", f"/api/tables/{summary['id']}").status_code == 204
    assert unfinished.receive_error()["code"] == "not_found"
    assert ann.get("/api/session").json()["tables"] == []
    assert ann.expect_connection_error(summary["id"])["code"] == "not_found"


def test_a_solo_game_is_private_until_its_player_invites_friends(ann, server):
    client, bob = ann.start_solo_game().wait_for_turn(), HttpClient(server)
    table_id = client.table["id"]
    assert bob.expect_connection_error(table_id)["code"] == "forbidden"
    for path in ("record", "invitation", "qr.svg"):
        assert bob.get(f"/api/tables/{table_id}/{path}").status_code == 403
    assert bob.request("DELETE", f"/api/tables/{table_id}").status_code == 403
    client.execute("invite", name="Ann")
    assert bob.connect(table_id).execute("sit", name="Bob").seat == 1
    assert not client.table["settings"]["help_allowed"]
