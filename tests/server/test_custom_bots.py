"""`hearts serve --bot NAME=SPEC`."""

import shlex
import sys
from contextlib import closing

import pytest

from hearts.cli import main
from hearts.server.workers.custom_bots import CustomBot
from tests.server.harness import HttpClient
from tests.server.process import ServerProcess

# Its argument is what it does when asked for a card.
PROGRAM = """
import json, sys, time
for line in sys.stdin:
    request = json.loads(line)
    if request["type"] == "hello":
        reply = {"protocol": 1}
    elif request["type"] == "pass":
        reply = {"cards": request["hand"][-3:]}
    else:
        reply = {"card": eval(sys.argv[1])}
    print(json.dumps(reply), flush=True)
"""


def build_spec(card_expression):
    return "exec:" + shlex.join([sys.executable, "-c", PROGRAM, card_expression])


def play_deal_counting_notices(client):
    notice_count = 0
    receive = client.receive

    def receive_skipping_notices():
        nonlocal notice_count
        while (message := receive()).get("code") == "bot_failed":
            assert "“mine”" in message["message"]
            notice_count += 1
        return message

    client.receive = receive_skipping_notices
    client.play_deal()
    return notice_count


def begin_game_against_mine(server):
    ann = HttpClient(server)
    return ann.begin_game(ann.create_table(bots=["mine"]))


def test_the_command_offers_the_bot_and_a_page_cannot_name_a_program(tmp_path):
    with ServerProcess(tmp_path, "--bot", f"mine={build_spec('0')}") as server:
        assert server.http.get("/api/session").json()["levels"][-2:] == ["master", "mine"]
        assert server.http.post("/api/tables", json={"bots": ["mine"]}).status_code == 201
        assert server.http.post("/api/tables", json={"bots": ["exec:true"]}).status_code == 400


def test_the_bot_makes_its_own_moves(start_server):
    with closing(CustomBot("mine", build_spec("request['legal'][-1]"))) as bot:
        client = begin_game_against_mine(start_server(extra_bots=[bot]))
        assert play_deal_counting_notices(client) == 0
    reveal = client.table["reveal"]
    assert reveal["passed"][1] == reveal["dealt"][1][-3:]


@pytest.mark.parametrize("card_expression", ["sys.exit(3)", "'no card'", "time.sleep(60)"])
def test_a_bot_that_fails_is_announced_and_replaced(start_server, card_expression):
    with closing(CustomBot("mine", build_spec(card_expression))) as bot:
        client = begin_game_against_mine(start_server(extra_bots=[bot]))
        assert play_deal_counting_notices(client) > 0


def test_a_game_goes_on_after_its_bot_is_no_longer_offered(start_server):
    with closing(CustomBot("mine", "random")) as bot:
        server = start_server(extra_bots=[bot])
        client = begin_game_against_mine(server).wait_for_turn()
        server.extra_bots = ()
        server.restart()
    assert play_deal_counting_notices(client.reload()) > 0


@pytest.mark.parametrize(
    ("argument", "expected_message"),
    [
        ("Casual=random", "already a level"),
        ("mine=grandmaster", "--bot mine: There is no bot 'grandmaster'"),
        ("mine=exec:no-such-program-here", "--bot mine:"),
    ],
)
def test_a_bot_that_cannot_start_stops_the_command(tmp_path, capsys, argument, expected_message):
    assert main(["serve", "--port", "0", "--data", str(tmp_path), "--bot", argument]) == 1
    assert expected_message in capsys.readouterr().err
