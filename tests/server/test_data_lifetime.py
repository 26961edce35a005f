"""What is listed, what is purged, and what a deletion leaves."""

import pytest

from hearts.server.codes import hash_secret
from hearts.server.errors import NotFoundError
from hearts.server.storage import player_repository, table_repository
from tests.server.harness import HttpClient, create_multiplayer_table, play_together
from tests.server.in_process import play_moves


def list_tables(client):
    return client.get("/api/session").json()["tables"]


def read_files(server):
    return b"".join(path.read_bytes() for path in server.directory.iterdir())


def open_daily_deal(client):
    table_id = client.post("/api/daily").json()["id"]
    table = client.connect(table_id)
    return table if table.deal else client.begin_game(table_id)


def test_every_open_game_is_listed_with_its_rules_and_company(server):
    host, _ = play_together(create_multiplayer_table(server, 2, deals=1))
    ann = host.http_client
    ann.start_solo_game("omnibus").make_move()
    ann.begin_game(ann.post("/api/replays", game=host.table["game"], deal=0, seat=0).json()["id"])
    tables = list_tables(ann)
    assert [(table["rules_name"], table["practice"], table["phase"]) for table in tables] == [
        ("House rules", "The same deal again", "playing"),
        ("Omnibus", None, "playing"),
        ("House rules", None, "over"),
    ]
    assert tables[2]["names"][:2] == ["Ann", "Bob"]


def test_untouched_games_do_not_pile_up(local_server):
    table_ids = []
    for move_count in (1, 0, 0, 0):
        table_ids.append(local_server.create_table("Ann"))
        ann = local_server.connect("Ann", table_ids[-1]).deal_solo_game()
        play_moves([ann], move_count)
        ann.disconnect()
    assert {row[0] for row in local_server.query("SELECT id FROM tables")} == {*table_ids[::3]}
    assert len(local_server.query("SELECT id FROM games")) == 2


def test_the_number_of_open_games_is_limited(start_server):
    ann = HttpClient(start_server(open_tables_per_player=2))
    statuses = [ann.post("/api/tables").status_code for _ in range(3)]
    assert statuses == [201, 201, 429]


def test_tables_without_play_expire_and_games_with_play_never_do(local_server):
    lobby_id = local_server.create_table("Ann", friends=True, name="Ann")
    clients = []
    for device_id, move_count in (("Bob", 0), ("Cy", 1), ("Di", None)):
        table_id = local_server.create_table(device_id, rules={"options": {"deals": 1}})
        clients.append(local_server.connect(device_id, table_id).deal_solo_game())
        play_moves(clients[-1:], move_count)
    local_server.restart()

    def purge_after(seconds):
        local_server.advance_clock(seconds)
        local_server.run(local_server.services.purge_expired_data())
        return {row[0] for row in local_server.query("SELECT id FROM tables")}

    lifetime_seconds = table_repository.UNPLAYED_TABLE_LIFETIME_SECONDS
    assert purge_after(lifetime_seconds - 1) == {lobby_id, clients[0].table_id, clients[1].table_id}
    assert purge_after(player_repository.EMPTY_PLAYER_LIFETIME_SECONDS) == {clients[1].table_id}
    assert len(local_server.list_games("Di")) == 1
    assert {row[0] for row in local_server.query("SELECT id FROM devices")} == {"Ann", "Cy", "Di"}
    with pytest.raises(NotFoundError):
        local_server.connect("Ann", lobby_id)


def test_deleting_the_history_after_leaving_a_first_deal_leaves_no_trace(start_server):
    server = start_server()
    player = HttpClient(server)
    table = player.begin_game(player.create_table(name="Zebedee")).make_move()
    assert b"Zebedee" in read_files(server)
    player.request("DELETE", f"/api/tables/{table.table['id']}")
    assert player.request("DELETE", "/api/history").status_code == 204
    for trace in ("Zebedee", hash_secret(player.secret), table.table["game"]):
        assert trace.encode() not in read_files(server)


def test_a_deleted_player_is_anonymous_in_the_games_that_others_keep(start_server):
    server = start_server()
    (ann,) = create_multiplayer_table(server, 1, start=False, deals=1)
    guest = HttpClient(server).connect(ann.table["id"]).execute("sit", name="Zebedee")
    guest.execute("chat", text="My secret plan")
    play_together([ann.execute("start"), guest])
    game_id = ann.table["game"]
    ann.http_client.post("/api/shares", game=game_id, deal=0, seat=1)
    ann.execute("start")
    guest.execute("leave")
    guest.http_client.request("DELETE", "/api/history")
    for trace in ("Zebedee", "My secret plan", hash_secret(guest.http_client.secret)):
        assert trace.encode() not in read_files(server)
    deal = ann.http_client.get(f"/api/games/{game_id}/deals/0").json()
    assert (deal["names"][:2], deal["bots"][:2]) == (["Ann", "Former player"], [False, False])
    assert ann.http_client.get("/api/history").json()["games"][0]["names"][1] == "Former player"


@pytest.mark.parametrize("path", ["/api/tables/{table_id}", "/api/history"])
def test_the_daily_attempt_resumes_after_leaving_or_deleting(start_server, path):
    server = start_server()
    ann = HttpClient(server)
    table = open_daily_deal(ann).make_move().make_move().wait_for_turn()
    table.close()
    assert ann.request("DELETE", path.format(table_id=table.table["id"])).status_code == 204
    server.restart()
    assert open_daily_deal(ann).deal == table.deal


def test_a_finished_daily_deal_reopens_at_once_and_never_as_an_unassisted_first_try(start_server):
    ann = HttpClient(start_server())
    table = open_daily_deal(ann).play_deal()
    assert not table.table["assisted"]
    ann.request("DELETE", f"/api/tables/{table.table['id']}")
    assert open_daily_deal(ann).play_deal().table["assisted"]
    assert not ann.get("/api/daily").json()["result"]["assisted"]
    ann.request("DELETE", "/api/history")
    open_daily_deal(ann).play_deal()
    assert ann.get("/api/daily").json()["result"]["assisted"]
