from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

from hearts.game.cards import PACK
from tests.server.harness import HttpClient, create_multiplayer_table, play_together


def test_four_friends_play_a_game_and_a_rematch_keeps_the_group(server):
    clients = play_together(create_multiplayer_table(server, deals=1))
    assert {client.table["phase"] for client in clients} == {"over"}
    game = clients[0].table["game"]
    for client in clients:
        client.send("ready")
    clients[0].wait_for_event("dealt")
    assert clients[0].table["game"] != game
    assert [seat["name"] for seat in clients[0].table["seats"]] == ["Ann", "Bob", "Cy", "Di"]


def test_a_short_code_finds_the_table_however_it_is_typed(server):
    (host,) = create_multiplayer_table(server, 1, start=False)
    invitation = host.http_client.get(f"/api/tables/{host.table['id']}/invitation").json()
    assert invitation["link"] == f"{server.url}/t/{host.table['id']}"
    assert "--host 0.0.0.0" in invitation["advice"]
    typed = f" {invitation['code'].lower().replace('-', ' ')} "
    assert HttpClient(server).post("/api/join", code=typed).json() == {"id": host.table["id"]}
    pasted = f"Join me at {invitation['link']}?fbclid=1 tonight"
    assert HttpClient(server).post("/api/join", code=pasted).json() == {"id": host.table["id"]}


def test_the_host_arranges_seats_and_bots_and_nobody_else_may(server):
    ann, bob = create_multiplayer_table(server, 2, start=False)
    for command_type, fields in [
        ("swap", {"a": 0, "b": 1}),
        ("start", {}),
        ("remove", {"seat": 0}),
    ]:
        assert bob.expect_rejection(command_type, **fields)["code"] == "forbidden"
    ann.execute("swap", a=1, b=2).execute("set_bot", seat=1, level="beginner").execute("start")
    assert [seat["level"] for seat in ann.table["seats"]] == [None, "beginner", None, "casual"]
    assert bob.synchronize().seat == 2


def test_a_removed_player_cannot_come_back_and_a_bot_takes_the_seat(server):
    ann, bob = create_multiplayer_table(server, 2)
    ann.execute("remove", seat=1)
    assert bob.receive_error()["code"] == "removed"
    assert bob.http_client.expect_connection_error(ann.table["id"])["code"] == "removed"
    assert ann.table["seats"][1]["kind"] == "bot"


def test_a_locked_table_turns_newcomers_away(server):
    (ann,) = create_multiplayer_table(server, 1, settings={"locked": True})
    assert "locked" in HttpClient(server).expect_connection_error(ann.table["id"])["message"]


def test_chat_reaches_everybody_as_it_was_typed_and_survives_a_reload(server):
    ann, bob = create_multiplayer_table(server, 2)
    ann.execute("chat", text="<b>hi</b>\u202e\n'; DROP TABLE tables")
    assert bob.reload().chat[-1]["text"] == "<b>hi</b> '; DROP TABLE tables"
    assert "at most 200" in ann.expect_rejection("chat", text="x" * 201)["message"]


def test_two_passes_at_the_same_moment_are_both_taken(server):
    clients = create_multiplayer_table(server)
    with ThreadPoolExecutor(4) as together:
        list(together.map(lambda client: client.make_move(), clients))
    assert all(len(client.synchronize().deal["received"]) == 3 for client in clients)


def test_a_second_tab_has_the_same_seat_and_position(server):
    ann, _ = play_together(create_multiplayer_table(server, 2), move_count=5)
    ann.wait_until(lambda: ann.deal["turn"] in (0, 1))
    reloaded = ann.http_client.connect(ann.table["id"])
    assert (reloaded.seat, reloaded.deal) == (0, ann.synchronize().deal)


def test_no_bot_passes_for_somebody_absent_until_the_grace_period_ends(server):
    ann, bob = create_multiplayer_table(server, 2)
    bob.close()
    ann.wait_until(lambda: not ann.table["seats"][1]["present"])
    assert "a little longer" in ann.expect_rejection("stand_in", seat=1)["message"]
    assert 1 in ann.make_move().synchronize().deal["waiting"]


def test_after_the_grace_period_a_bot_may_stand_in_and_the_seat_can_be_taken_back(start_server):
    ann, bob = create_multiplayer_table(server := start_server(), 2)
    bob.close()
    ann.wait_until(lambda: not ann.table["seats"][1]["present"])
    server.clock.advance(server.limits.grace_seconds)
    ann.wait_until(lambda: ann.table["seats"][1]["may_stand_in"]).send("stand_in", seat=1)
    ann.make_move().make_move().wait_for_turn()
    bob = bob.reload().synchronize()
    assert (bob.seat, bob.table["seats"][1]["level"]) == (1, None)
    assert len(bob.deal["hand"]) < 13
    assert play_together([ann, bob])[0].table["reveal"]


def test_the_hosts_seat_waits_in_the_lobby(server):
    ann, bob = create_multiplayer_table(server, 2, start=False)
    ann.close()
    bob.wait_until(lambda: not bob.table["seats"][0]["present"])
    assert ann.reload().table["host"] == 0


def test_the_turn_timer_moves_for_somebody_who_is_too_slow(start_server):
    server = start_server()
    ann, _ = create_multiplayer_table(server, 2, settings={"turn_seconds": 5})
    assert ann.deal["clock_ms"] == 5000
    ann.wait_until(lambda: ann.deal["waiting"] == [0, 1]).synchronize()
    server.clock.advance(5)
    assert ann.wait_for_event("passed", seat=0)["timed_out"]


@pytest.mark.parametrize("allowed", [False, True])
def test_help_is_off_among_friends_unless_the_settings_allow_it(server, allowed):
    ann, bob = create_multiplayer_table(server, 2, settings={"help_allowed": allowed})
    assert bob.table["settings"]["help_allowed"] == allowed
    assert ann.expect_rejection("undo", deal=ann.deal["id"])["code"] == "forbidden"
    if allowed:
        ann.send("hint")
        assert ann.receive_type("advice")["reason"]
        assert bob.synchronize().table["assisted"]
        assert not any('"advice"' in frame for frame in bob.frames)
    else:
        assert (
            ann.expect_rejection("hint")["code"]
            == ann.expect_rejection("show_aid", on=True)["code"]
            == "forbidden"
        )


def test_the_shuffle_is_committed_to_beforehand_and_mixes_in_the_players_entropy(server):
    ann, bob = create_multiplayer_table(server, 2, start=False)
    commitment, entropy = ann.table["next_commitment"], [ann.send_entropy(), bob.send_entropy()]
    bob.synchronize()
    reveal = play_together([ann.execute("start"), bob])[0].table["reveal"]
    seed = reveal["shuffle"]["seed"]
    assert sha256(seed.encode()).hexdigest() == commitment
    key = f"{seed}:{','.join([*entropy, '', ''])}"
    order = sorted(map(str, PACK), key=lambda card: sha256(f"{key}:{card}".encode()).hexdigest())
    assert [set(hand) for hand in reveal["dealt"]] == [
        set(order[n : n + 13]) for n in (0, 13, 26, 39)
    ]
    assert not any(seed in frame for frame in ann.frames if '"phase":"playing"' in frame)
