"""Nothing that a seat or a spectator is sent depends on the cards that it may not know."""

import random
import re
from functools import partial

import pytest

from hearts import Deal, bots
from hearts.server.tables import shuffle
from hearts.server.transport.middleware import COOKIE_NAME
from tests.game.positions import play_randomly, swap_hidden_cards
from tests.server.harness import HttpClient, create_multiplayer_table

MIN_PLAY_COUNT = 22
# What differs between any two tables: ids, codes and commitments.
RANDOM_FIELD_PATTERN = re.compile(
    r'"(id|game|next_commitment|player|code|link|updated)":("[^"]{9,}"|[\d.]{9,})'
)


def collect_sent_text(server, monkeypatch, deal):
    monkeypatch.setattr(shuffle, "deal_hands", lambda *_: tuple(map(str, deal.dealt)))
    clients = create_multiplayer_table(server, settings={"help_allowed": True})
    player, table_id = clients[0].execute("show_aid", on=True), clients[0].table["id"]
    spectator = HttpClient(server).connect(table_id)
    for client, cards in zip(clients, deal.passes, strict=True):
        client.execute("pass", deal=1, cards=[*map(str, cards)])
    for step, (seat, card) in enumerate(deal.plays):
        for probe in ("QS", "2H", "AD"):
            if probe not in player.synchronize().deal["legal"]:
                player.expect_rejection("play", deal=1, step=step, card=probe)
        clients[seat].execute("play", deal=1, step=step, card=str(card))
    if deal.turn == 0:
        player.send("hint")
        player.receive_type("advice")
    game = f"/api/games/{player.table['game']}/deals/0"
    paths = ["/api/session", f"/api/tables/{table_id}/record", game, f"{game}/par"]
    paths += [f"{game}/seats/1/verdicts/0", "/api/history"]
    sent = []
    for client in (player.synchronize(), spectator.synchronize()):
        replay = client.http_client.post("/api/replays", game=player.table["game"], deal=0, seat=1)
        sent += [*client.frames, *client.http_client.connect(table_id).frames, replay.text]
        sent += [client.http_client.get(path).text for path in paths]
    return [RANDOM_FIELD_PATTERN.sub("", text) for text in sent]


@pytest.mark.parametrize("seed", [1, 2])
def test_redealing_the_hidden_cards_changes_no_byte(server, monkeypatch, seed):
    rng = random.Random(seed)
    finished_deal = play_randomly(Deal.shuffled(seed), rng)
    turn = next(n for n in range(MIN_PLAY_COUNT, 52) if finished_deal.plays[n].seat == 0)
    deal = other_deal = finished_deal.rewound(turn)
    for _ in range(60):
        other_deal = swap_hidden_cards(other_deal, 0, rng) or other_deal
    assert other_deal.hand(1) != deal.hand(1)
    assert collect_sent_text(server, monkeypatch, other_deal) == collect_sent_text(
        server, monkeypatch, deal
    )


def test_the_record_leaves_out_the_deal_in_play(ann):
    client = ann.start_solo_game().play_deal()
    record = ann.get(f"/api/tables/{client.table['id']}/record").text
    client.send("ready")
    client.wait_for_event("dealt")
    assert ann.get(f"/api/tables/{client.table['id']}/record").text == record
    assert ann.get(f"/api/games/{client.table['game']}/deals/1").status_code == 404


def test_a_seat_is_a_secret_in_a_cookie_that_the_server_does_not_store(server):
    cookie = server.http.get(server.url).headers["set-cookie"]
    server.http.cookies.clear()
    assert {"HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    secret = cookie.split(";")[0].removeprefix(f"{COOKIE_NAME}=")
    client = HttpClient(server, secret=secret).start_solo_game()
    assert not any(secret in text for text in [*client.frames, *server.dump_database()])


def test_an_invitation_lets_nobody_act_for_another(server):
    ann, _ = create_multiplayer_table(server, 2)
    stranger = HttpClient(server).connect(ann.table["id"])
    assert (
        stranger.expect_rejection("pass", deal=1, cards=ann.deal["hand"][:3])["code"] == "forbidden"
    )
    assert "not free" in stranger.expect_rejection("sit", name="Eve", seat=0)["message"]


def test_a_bot_treats_people_and_bots_alike(server, ann, monkeypatch):
    monkeypatch.setattr(shuffle, "deal_hands", lambda *_: tuple(map(str, Deal.shuffled(3).dealt)))
    monkeypatch.setattr(bots, "create", partial(bots.create, seed=1))
    among_bots = ann.begin_game(ann.create_table(bots=["expert"] * 3)).play_deal().table["reveal"]
    host = ann.connect(ann.create_table(friends=True, name="Ann", bots=["expert", None, "expert"]))
    bob = HttpClient(server).connect(host.table["id"]).execute("sit", name="Bob", seat=2)
    host.execute("start").make_move()
    bob.execute("pass", deal=1, cards=among_bots["passed"][2])
    for play in (play for trick in among_bots["tricks"] for play in trick["cards"]):
        if client := {0: host, 2: bob}.get(play["seat"]):
            client.wait_until(lambda client=client: client.deal["legal"]).make_move(play["card"])
    host.wait_until(lambda: host.table["reveal"])
    assert host.table["reveal"]["tricks"] == among_bots["tricks"]
