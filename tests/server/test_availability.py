"""Whatever one player does or stops doing, the others can carry on."""

import pytest

from hearts.server.errors import ApiError, ForbiddenError, RemovedError
from hearts.server.protocol.messages import PassedEvent
from tests.server.in_process import LIMITS, play_moves


def test_the_hosts_powers_pass_on_after_the_grace_period_and_come_back(local_server):
    ann, bob = local_server.create_multiplayer_table(2, start=False)
    ann.disconnect()
    local_server.advance_clock(LIMITS.grace_seconds - 1)
    assert bob.table.host == 0
    local_server.advance_clock(1)
    assert bob.table.host == 1
    ann.reconnect()
    assert bob.table.host == 0


def test_a_guest_can_take_over_from_an_idle_host_in_the_lobby(local_server):
    ann, bob = local_server.create_multiplayer_table(2, start=False)
    with pytest.raises(ForbiddenError):
        bob.send("take_host")
    local_server.advance_clock(LIMITS.idle_seconds)
    assert bob.table.may_take_host
    assert bob.send("take_host").table.host == 1
    with pytest.raises(ForbiddenError, match="cannot be removed while here"):
        bob.send("remove", seat=0)
    assert ann.table.may_take_host
    assert bob.send("start").table.phase == "playing"


def test_a_host_who_leaves_is_succeeded(local_server):
    ann, bob = local_server.create_multiplayer_table(2)
    ann.send("leave")
    assert (bob.table.host, bob.table.seats[0].kind) == (1, "bot")


def test_a_bot_can_stand_in_for_an_idle_player_until_they_resume(local_server):
    ann, bob = local_server.create_multiplayer_table(2)
    bob.make_move()
    with pytest.raises(ApiError, match="a little longer"):
        bob.send("stand_in", seat=0)
    local_server.advance_clock(LIMITS.idle_seconds)
    assert [seat.may_stand_in for seat in bob.table.seats] == [True, False, False, False]
    bob.send("stand_in", seat=0)
    assert (bob.deal.phase, ann.table.seats[0].level, bob.table.host) == ("playing", "casual", 1)
    ann.send("resume")
    assert (bob.table.seats[0].level, bob.table.host) == (None, 0)


def test_moving_withdraws_the_offer_of_a_stand_in(local_server):
    ann, bob = local_server.create_multiplayer_table(2)
    local_server.advance_clock(LIMITS.idle_seconds)
    ann.make_move()
    assert [seat.may_stand_in for seat in bob.table.seats[:2]] == [False, True]


def test_a_host_who_has_been_stood_in_for_can_be_removed(local_server):
    ann, bob = local_server.create_multiplayer_table(2)
    ann.disconnect()
    local_server.advance_clock(LIMITS.grace_seconds)
    bob.send("stand_in", seat=0).send("remove", seat=0)
    with pytest.raises(RemovedError):
        ann.reconnect()


def test_a_removal_names_its_player_and_can_be_undone(local_server):
    ann, bob = local_server.create_multiplayer_table(2)
    bob_id = bob.table.player
    hand = bob.deal.hand
    with pytest.raises(ApiError, match="no longer in that seat"):
        ann.send("remove", seat=1, player=ann.table.player)
    ann.send("remove", seat=1, player=bob_id)
    assert isinstance(bob.close_error, RemovedError)
    assert [(removed.player, removed.name) for removed in ann.table.removed] == [(bob_id, "Bob")]
    ann.send("readmit", player=bob_id)
    bob = bob.reconnect().send("sit", name="Bob")
    assert bob.seat == 1
    assert sorted(bob.deal.hand + bob.deal.passed) == sorted(hand)


def test_the_turn_timer_waits_out_the_grace_period_of_an_absent_player(local_server):
    ann, bob = local_server.create_multiplayer_table(2, settings={"turn_seconds": 10})
    bob.disconnect()
    local_server.advance_clock(10)
    assert ann.deal.waiting == [1]
    assert PassedEvent(0, exchanged=False, timed_out=True) in [m.event for m in ann.messages[1:]]
    local_server.advance_clock(LIMITS.grace_seconds - 10)
    assert ann.deal.phase == "playing"


def test_the_timer_counts_down_to_the_next_deal(local_server):
    ann, bob = local_server.create_multiplayer_table(2, settings={"turn_seconds": 10})
    play_moves([ann, bob])
    assert (ann.deal.clock_ms, ann.deal.next_deal_ms) == (None, 20_000)
    ann.send("ready")
    local_server.advance_clock(19)
    assert bob.table.phase == "between"
    local_server.advance_clock(1)
    assert bob.deal.number == 1


def test_nothing_moves_while_no_player_is_connected(local_server):
    ann, bob = local_server.create_multiplayer_table(2, settings={"turn_seconds": 10})
    spectator = local_server.connect("Cy", ann.table_id)
    ann.disconnect()
    bob.disconnect()
    local_server.advance_clock(3600)
    assert spectator.deal.waiting == [0, 1]
    assert ann.reconnect().deal.clock_ms == 10_000


def test_a_spectator_may_reload_a_table_that_was_locked_meanwhile(local_server):
    (ann,) = local_server.create_multiplayer_table(1)
    spectator = local_server.connect("Cy", ann.table_id)
    ann.send("configure", settings={"locked": True})
    spectator.reconnect().disconnect()
    local_server.advance_clock(LIMITS.grace_seconds)
    with pytest.raises(ForbiddenError, match="locked"):
        spectator.reconnect()
