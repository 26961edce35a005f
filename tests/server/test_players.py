"""One player on several devices: profiles, codes, merges and the server's own computer."""

import re

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed

from hearts.cli import main
from hearts.server.clock import Clock
from tests.server.harness import HttpClient, create_multiplayer_table, play_together

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile Safari/604.1"


def create_code(client, kind="link"):
    return client.post(f"/api/player/{kind}-code").json()["code"]


def count_games(client):
    return client.get("/api/history").json()["total"]["games"]


def test_a_profile_follows_the_player_to_a_linked_device_and_to_the_table(server, ann):
    profile = {"name": "Ann", "portrait": "owl", "preferences": {"speed": 2}}
    assert ann.request("PUT", "/api/player", json=profile).json() == profile
    assert ann.request("PUT", "/api/player", json={"portrait": "fox"}).json()["name"] == "Ann"
    phone = HttpClient(server)
    phone.post("/api/sign-in", code=create_code(ann))
    assert phone.get("/api/session").json()["profile"] == profile | {"portrait": "fox"}
    assert phone.start_solo_game().table["seats"][0]["portrait"] == "fox"


@pytest.mark.parametrize(
    ("update", "status"),
    [
        ({"name": "you"}, 400),
        ({"name": " "}, 400),
        ({"portrait": "<img>"}, 400),
        ({"preferences": {"text": "x" * 5000}}, 429),
        ({"preferences": {"lists": [[]] * 200}}, 429),
    ],
)
def test_an_invalid_profile_is_rejected(ann, update, status):
    assert ann.request("PUT", "/api/player", json=update).status_code == status
    assert ann.get("/api/session").json()["profile"] == {
        "name": None,
        "portrait": None,
        "preferences": {},
    }


def test_a_linked_device_has_the_same_seat_in_mid_trick_and_its_games_are_merged(server):
    ann, _ = play_together(create_multiplayer_table(server, 2), move_count=5)
    ann.wait_until(lambda: ann.deal["turn"] in (0, 1))
    phone = HttpClient(server)
    finished_id = phone.start_solo_game(deals=1).play_deal().table["game"]
    open_game = phone.start_solo_game().make_move().wait_for_turn()
    spectator = phone.connect(ann.table["id"])
    link = ann.http_client.post("/api/player/link-code").json()["link"]
    preview = phone.post("/api/sign-in/preview", code=link).json()
    assert (preview["name"], preview["game_count"], preview["merged_game_count"]) == ("Ann", 1, 2)
    assert phone.get("/api/session").json()["name"] is None

    assert phone.post("/api/sign-in", code=link).json()["name"] == "Ann"
    with pytest.raises(ConnectionClosed, match="1012"):
        spectator.receive_type("pong")
    assert phone.connect(ann.table["id"]).deal == ann.synchronize().deal
    assert ann.http_client.connect(open_game.table["id"]).deal == open_game.deal
    assert ann.http_client.get(f"/api/games/{finished_id}/deals/0").json()["you"] == 0
    assert count_games(ann.http_client) == 1


def test_merging_two_players_at_one_table_leaves_one_seat(server):
    ann, bob = create_multiplayer_table(server, 2)
    bob.http_client.post("/api/sign-in", code=create_code(ann.http_client))
    merged = bob.reload()
    assert (merged.seat, merged.table["seats"][1]["kind"]) == (0, "bot")
    assert merged.play_deal().table["reveal"]


def test_a_link_code_works_once_and_for_a_few_minutes(start_server):
    server = start_server()
    ann = HttpClient(server)
    code = create_code(ann)
    typed = f" {code.lower().replace('-', ' ')} "
    statuses = [HttpClient(server).post("/api/sign-in", code=typed).status_code for _ in range(2)]
    assert statuses == [200, 404]
    code = create_code(ann)
    server.clock.advance(server.limits.link_code_seconds)
    assert HttpClient(server).post("/api/sign-in", code=code).status_code == 404


def test_a_recovery_code_works_until_it_is_replaced(server, ann):
    ann.start_solo_game(deals=1).play_deal()
    code = create_code(ann, "recovery")
    for device in (HttpClient(server), HttpClient(server)):
        assert device.get("/api/session").json()["offer_sign_in"]
        device.post("/api/sign-in", code=code)
        assert (count_games(device), device.get("/api/session").json()["offer_sign_in"]) == (
            1,
            False,
        )
    create_code(ann, "recovery")
    assert HttpClient(server).post("/api/sign-in", code=code).status_code == 404


def test_codes_are_stored_hashed_and_cannot_be_guessed(start_server):
    server = start_server()
    ann = HttpClient(server)
    assert not ann.get("/api/session").json()["offer_sign_in"]
    codes = [create_code(ann, kind).replace("-", "") for kind in ("link", "recovery")]
    dump = "".join(server.dump_database())
    assert not any(secret in dump for secret in (*codes, ann.secret))
    paths = ["/api/sign-in", "/api/sign-in/preview"] * 11
    statuses = [HttpClient(server).post(path, code="AAAA-AAAA").status_code for path in paths]
    assert statuses == [404] * 20 + [429] * 2


def test_an_unlinked_device_loses_its_seat_at_once(server, ann):
    table_id = ann.start_solo_game().table["id"]
    (only_device,) = ann.get("/api/player/devices").json()["devices"]
    response = ann.request("DELETE", f"/api/player/devices/{only_device['id']}")
    assert "only way in" in response.json()["message"]
    phone = HttpClient(server)
    phone.request("POST", "/api/sign-in", {"user-agent": IPHONE}, json={"code": create_code(ann)})
    devices = phone.get("/api/player/devices").json()["devices"]
    labels = {device["label"]: device["is_current"] for device in devices}
    assert labels == {"Safari on iPhone": True, "Browser": False}
    socket = ann.connect(table_id)
    path = f"/api/player/devices/{only_device['id']}"
    assert HttpClient(server).request("DELETE", path).status_code == 404
    assert phone.request("DELETE", path).status_code == 204
    with pytest.raises(ConnectionClosed):
        socket.receive_type("pong")
    assert ann.expect_connection_error(table_id)["code"] == "forbidden"
    assert phone.connect(table_id).seat == 0


def test_the_operator_lists_players_and_prints_a_sign_in_link(start_server, capsys):
    server = start_server(clock=Clock())
    host, _ = create_multiplayer_table(server, 2)
    data = ["--data", str(server.directory)]
    assert main(["players", *data]) == 0
    assert re.search(r"\n\w{6} +1 +1  \d{4}-\d\d-\d\d  Bob\n", capsys.readouterr().out)
    assert main(["players", " bob", *data]) == 0
    link = re.search(rf"{server.url}/sign-in#\S+", capsys.readouterr().out)[0]
    phone = HttpClient(server)
    assert phone.post("/api/sign-in", code=link).json()["name"] == "Bob"
    assert phone.connect(host.table["id"]).seat == 1
    assert main(["players", "Zed", *data]) == 1
    assert "No player has the name or id 'Zed'" in capsys.readouterr().err


@pytest.fixture
def browser():
    with httpx2.Client(trust_env=False, follow_redirects=True, timeout=60) as client:
        yield client


def navigate(browser, url, **headers):
    return browser.get(url, headers={"accept": "text/html", **headers})


def test_a_browser_on_the_servers_computer_is_one_player_under_every_name(server, browser):
    localhost = f"http://localhost:{server.port}"
    # Each name has a cookie with a game, as an earlier release left them.
    table_ids = {
        browser.post(f"{url}/api/tables", json={}).json()["id"] for url in (server.url, localhost)
    }
    for _ in range(2):
        assert navigate(browser, f"{localhost}/t/x?a=1").url == f"{server.url}/t/x?a=1"
        tables = browser.get(f"{server.url}/api/session").json()["tables"]
        assert {table["id"] for table in tables} == table_ids


def test_a_merge_link_opened_in_another_browser_merges_nothing(server, browser):
    localhost = f"http://localhost:{server.port}"
    first = HttpClient(server)
    first.create_table()
    headers = first.cookie | {"accept": "text/html"}
    link = server.http.get(localhost, headers=headers).headers["location"]
    server.http.cookies.clear()
    navigate(browser, link)
    assert browser.get(f"{server.url}/api/session").json()["tables"] == []
    assert len(first.get("/api/session").json()["tables"]) == 1


def test_a_request_through_a_proxy_or_a_tunnel_is_not_redirected(server, browser):
    localhost = f"http://localhost:{server.port}"
    assert not navigate(browser, localhost, **{"x-forwarded-for": "192.0.2.1"}).history
    assert not navigate(browser, localhost, host="localhost:1").history


def test_a_player_has_a_limited_number_of_devices_and_each_shows_its_last_visit(start_server):
    server = start_server(devices_per_player=2)
    ann = HttpClient(server)
    code = create_code(ann, "recovery")
    statuses = [HttpClient(server).post("/api/sign-in", code=code).status_code for _ in range(2)]
    assert statuses == [200, 429]
    server.clock.advance(7200)
    current, other = ann.get("/api/player/devices").json()["devices"]
    assert current["is_current"]
    assert current["last_seen"] - other["last_seen"] == pytest.approx(7200, abs=1)
