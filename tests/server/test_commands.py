"""Commands that arrange a table, chat, and what a failure leaves behind."""

import sqlite3
from contextlib import closing

import pytest

from hearts import Deal, IllegalMove, bots
from hearts.server.errors import ApiError, RateLimitError, StorageError
from hearts.server.protocol.base import ErrorMessage
from hearts.server.tables import autoplay, dealing
from tests.server.in_process import LIMITS, play_moves


def test_a_smaller_table_drops_empty_seats_and_then_bots(local_server):
    ann, _ = local_server.create_multiplayer_table(2, start=False, players=6)
    ann.send("set_bot", seat=2, level="beginner").send("set_bot", seat=4, level="casual")
    ann.send("swap", a=1, b=5).send("configure", rules={"options": {"players": 4}})
    assert [seat.level or seat.name for seat in ann.table.seats] == [
        "Ann",
        "beginner",
        "casual",
        "Bob",
    ]
    ann.send("configure", rules={"preset": "black_maria"})
    assert [seat.level or seat.name for seat in ann.table.seats] == ["Ann", "beginner", "Bob"]
    assert (ann.table.preset, ann.table.hand_size) == ("black_maria", 17)


def test_the_rules_cannot_unseat_a_person_or_change_during_a_game(local_server):
    ann, *_ = local_server.create_multiplayer_table(4, start=False)
    with pytest.raises(ApiError, match="too many for 3 seats"):
        ann.send("configure", rules={"options": {"players": 3}})
    with pytest.raises(ApiError, match="only in the lobby"):
        ann.send("start").send("configure", rules={"preset": "omnibus"})


def test_a_finished_table_returns_to_the_lobby_and_its_game_stays_in_the_history(local_server):
    ann, bob = local_server.create_multiplayer_table(2, deals=1)
    with pytest.raises(ApiError, match="once its game is over"):
        ann.send("to_lobby")
    play_moves([ann, bob])
    bob.send("ready")
    ann.send("to_lobby")
    assert (bob.table.phase, bob.deal, bob.table.seats[1].ready) == ("lobby", None, False)
    assert len(local_server.list_games("Bob")) == 1


def test_the_state_gives_teams_and_recipients(local_server):
    (ann,) = local_server.create_multiplayer_table(1, partners=True, passing=["right"])
    assert [seat.team for seat in ann.table.seats] == [0, 1, 0, 1]
    assert ann.deal.recipients == [[3] * 3, [0] * 3, [1] * 3, [2] * 3]


@pytest.mark.parametrize("name", ["You", " you "])
def test_you_is_not_a_name(local_server, name):
    (ann,) = local_server.create_multiplayer_table(1, start=False)
    with pytest.raises(ApiError, match="Choose another name"):
        local_server.connect("Bob", ann.table_id).send("sit", name=name)


def test_a_chat_line_sent_twice_is_delivered_once_and_keeps_its_author(local_server):
    ann, bob = local_server.create_multiplayer_table(2, start=False)
    ann.send("chat", text="Hello", id="n1")
    ann = ann.reconnect().send("chat", text="Hello", id="n1").send("swap", a=0, b=1)
    assert [(line.id, line.player) for line in bob.chat] == [("n1", ann.table.player)]
    assert [line.id for line in ann.chat] == ["n1", "n1"]


def test_the_counting_aid_marks_every_deal_in_which_it_is_shown(local_server):
    ann, _ = local_server.create_multiplayer_table(2, start=False, settings={"help_allowed": True})
    ann.send("show_aid", on=True).send("start")
    assert ann.table.assisted
    assert len(ann.deal.aid.unseen) == 39


def test_the_oldest_socket_of_a_player_is_closed_past_the_limit(local_server):
    (ann,) = local_server.create_multiplayer_table(1)
    others = [local_server.connect("Ann", ann.table_id) for _ in range(LIMITS.sockets_per_player)]
    assert isinstance(ann.close_error, RateLimitError)
    assert all(other.is_open for other in others)


def test_spectators_are_limited_and_a_player_still_gets_in(local_server):
    (ann,) = local_server.create_multiplayer_table(1)
    ann.disconnect()
    for index in range(LIMITS.spectators + 4):
        local_server.connect(f"spectator {index}", ann.table_id)
    with pytest.raises(RateLimitError, match="another spectator"):
        local_server.connect("one more", ann.table_id)
    assert ann.reconnect().seat == 0


@pytest.mark.parametrize(
    ("command_type", "fields"),
    [("start", {}), ("remove", {"seat": 1}), ("leave", {}), ("chat", {"text": "Hello"})],
)
def test_a_command_that_cannot_be_saved_changes_nothing(local_server, command_type, fields):
    ann, bob = local_server.create_multiplayer_table(2, start=False)
    state = (ann.table, len(bob.messages))
    with closing(sqlite3.connect(local_server.database.path, autocommit=True)) as connection:
        connection.execute(
            "CREATE TRIGGER fail BEFORE UPDATE ON tables BEGIN SELECT raise(ABORT, 'failed'); END"
        )
    with pytest.raises(StorageError):
        ann.send(command_type, **fields)
    assert (local_server.connect("Ann", ann.table_id).table, len(bob.messages)) == state
    assert bob.is_open
    assert local_server.query("SELECT id FROM games") == []


@pytest.mark.parametrize(("failure_count", "is_reported"), [(1, False), (1000, True)])
def test_a_bot_that_raises_is_retried_and_then_replaced(
    local_server, monkeypatch, caplog, failure_count, is_reported
):
    ann = local_server.connect("Ann", local_server.create_table("Ann")).deal_solo_game()
    failures = iter(range(failure_count))
    create_bot = bots.create

    def create_failing_bot(level, **options):
        if next(failures, None) is not None:
            raise RuntimeError("injected")
        return create_bot(level, **options)

    monkeypatch.setattr(bots, "create", create_failing_bot)
    play_moves([ann])
    assert ann.table.phase == "between"
    assert "injected" in caplog.text
    codes = {message.code for message in ann.messages if isinstance(message, ErrorMessage)}
    assert ("bot_failed" in codes) == is_reported


def test_autoplay_resumes_after_an_unexpected_exception(local_server, monkeypatch, caplog):
    ann = local_server.connect("Ann", local_server.create_table("Ann"))
    with monkeypatch.context() as patch:
        patch.setattr(dealing, "make_move", lambda *_, **__: 1 / 0)
        ann.deal_solo_game()
    assert (ann.deal.waiting, "ZeroDivisionError" in caplog.text) == ([0, 1, 2, 3], True)
    local_server.advance_clock(autoplay.RETRY_DELAY_SECONDS)
    assert ann.deal.waiting == [0]


def test_a_decided_deal_can_be_finished_and_its_moves_stay_the_players_own(local_server):
    changes = {"fixed_hands": (tuple(map(str, Deal.shuffled(7).dealt)),)}
    table_id = local_server.create_table("Ann", changes, rules={"options": {"passing": ["hold"]}})
    ann = local_server.connect("Ann", table_id).deal_solo_game()
    with pytest.raises(IllegalMove, match="must be played out"):
        ann.send("finish", deal=ann.deal.id)
    while not ann.deal.decided:
        ann.make_move() if ann.is_to_move else ann.send("ready")
    ann.send("finish", deal=ann.deal.id)
    assert (ann.deal.phase, ann.table.sheet[-1].bot_moves) == ("over", [0, 0, 0, 0])


def test_undo_goes_back_to_the_last_decision_and_survives_a_restart(local_server):
    ann = local_server.connect("Ann", local_server.create_table("Ann")).deal_solo_game()
    with pytest.raises(ApiError, match="no move to take back"):
        ann.send("undo", deal=ann.deal.id)
    ann.make_move()
    while len(ann.deal.legal) < 2:
        ann.make_move()
    deal = ann.deal
    ann.make_move().send("undo", deal=deal.id)
    assert (ann.deal, ann.table.assisted) == (deal, True)
    local_server.restart()
    assert ann.reconnect().deal == deal


def test_names_at_a_table_are_distinct(local_server):
    (ann,) = local_server.create_multiplayer_table(1)
    guest = local_server.connect("guest", ann.table_id)
    with pytest.raises(ApiError, match="already called ANN"):
        guest.send("sit", name="ANN")
    guest.send("sit", name="wren", seat=3)
    assert len({seat.name.casefold() for seat in ann.table.seats}) == 4
