import io
import zipfile

import pytest

from hearts import Game
from tests.server.harness import create_multiplayer_table, play_together


@pytest.fixture
def finished(ann):
    return ann.start_solo_game(deals=1).play_deal()


def test_a_hint_prices_every_legal_card_and_marks_the_game(ann):
    client = ann.start_solo_game().make_move().wait_for_turn()
    while len(client.deal["legal"]) < 2:
        client.make_move().wait_for_turn()
    assert not client.table["assisted"]
    client.send("hint")
    advice = client.receive_type("advice")
    assert sorted(choice["cards"][0] for choice in advice["choices"]) == sorted(
        client.deal["legal"]
    )
    assert advice["choices"][0] == {"cards": advice["cards"], "cost": 0}
    assert (advice["step"], client.table["assisted"]) == (client.deal["step"], True)


def test_undo_goes_back_to_the_last_decision_and_marks_the_game(ann):
    client = ann.start_solo_game().make_move().wait_for_turn()
    while len(client.deal["legal"]) < 2:
        client.make_move().wait_for_turn()
    before = client.deal
    client.make_move().wait_for_turn().execute("undo", deal=before["id"])
    assert (client.deal, client.table["assisted"]) == (before, True)
    assert client.reload().deal == before


def test_the_export_holds_a_record_of_each_games_finished_deals(ann, finished):
    unfinished = ann.start_solo_game().play_deal()
    unfinished.send("ready")
    unfinished.wait_for_event("dealt")
    with zipfile.ZipFile(io.BytesIO(ann.get("/api/history/export").content)) as archive:
        games = [
            Game.from_record(archive.read(n)) for n in archive.namelist() if n.endswith(".txt")
        ]
    expected = [client.table["totals"] for client in (finished, unfinished)]
    assert sorted(list(game.totals) for game in games) == sorted(expected)
    assert [len(game.deals) for game in games] == [1, 1]


def test_deleting_erases_ones_own_games_and_keeps_friends_and_unfinished_ones_on(server):
    host, bob = play_together(create_multiplayer_table(server, 2, deals=1))
    ann = host.http_client
    solo, unfinished = ann.start_solo_game(deals=1).play_deal(), ann.start_solo_game().play_deal()
    assert ann.request("DELETE", "/api/history").status_code == 204
    assert ann.get("/api/history").json()["games"] == []
    assert not any(solo.table["game"] in line for line in server.dump_database())
    assert bob.http_client.get(f"/api/games/{bob.table['game']}/deals/0").status_code == 200
    assert ann.get(f"/api/games/{unfinished.table['game']}/deals/0").status_code == 200
