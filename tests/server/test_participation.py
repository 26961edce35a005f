"""Cards and results belong to the people who played, not to their seats."""

import pytest

from hearts import Deal, Game
from hearts.server import services
from hearts.server.errors import ApiError, ForbiddenError
from hearts.server.models import DealResult, GameResult, Origin, Practice, PracticeSetup
from hearts.server.storage.hooks import StorageHooks
from tests.server.in_process import LIMITS, begin_next_deal, play_moves

# Seat 0 takes every trick.
MOON_HANDS = tuple(" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDHS")


def load_game(server, client):
    async def get_game():
        async with server.services.registry.acquire_table(client.table_id) as table:
            return table.model.game

    return server.run(get_game())


def test_a_newcomer_gets_cards_from_the_next_deal(local_server):
    (ann,) = local_server.create_multiplayer_table(1)
    play_moves([ann], 3)
    cy = local_server.connect("Cy", ann.table_id).send("sit", name="Cy", seat=2)
    assert (cy.seat, cy.table.seats[2].joins_next_deal) == (2, True)
    with pytest.raises(ForbiddenError, match="from the next deal"):
        cy.send("finish", deal=cy.deal.id)
    cy = cy.reconnect()
    play_moves([ann])
    assert not any(message.deal.hand or message.deal.received for message in cy.messages)
    begin_next_deal([ann, cy])
    assert len(cy.deal.hand) == 13
    assert cy.table.seats[2].level is None


def test_a_player_who_left_gets_their_own_hand_back_and_no_other(local_server):
    _, bob = local_server.create_multiplayer_table(2)
    bob.send("leave").send("sit", name="Bob", seat=2)
    assert bob.deal.hand == []
    assert len(bob.send("leave").send("sit", name="Bob").deal.hand) == 10
    assert bob.seat == 1


def test_a_newcomer_is_not_named_as_the_winner_or_the_shooter(local_server):
    table_id = local_server.create_table(
        "Ann",
        {"fixed_hands": (MOON_HANDS,)},
        friends=True,
        name="Ann",
        rules={"options": {"deals": 1, "passing": ["hold"]}},
    )
    ann = local_server.connect("Ann", table_id)
    bob = local_server.connect("Bob", table_id).send("sit", name="Bob")
    play_moves([ann.send("start"), bob])
    ann.send("leave")
    cy = local_server.connect("Cy", table_id).send("sit", name="Cy", seat=0)
    assert (cy.table.winners, cy.table.result_names[0]) == ([0], "Ann")
    assert cy.table.sheet[0].notes[0].text == "Ann shot the moon: 26 to everyone else."
    assert Game.from_record(load_game(local_server, cy).format_record()).names[0] == "Ann"
    assert [game.won for game in local_server.list_games("Ann")] == [True]
    assert local_server.list_games("Cy") == []


def test_a_takeover_gives_each_player_their_share_of_the_game(local_server):
    ann, bob = local_server.create_multiplayer_table(2, deals=3, passing=["left"])
    for _ in range(2):
        play_moves([ann, bob])
        begin_next_deal([ann])
        if ann.deal.number == 0:
            begin_next_deal([bob])
    cy = local_server.connect("Cy", ann.table_id)
    bob.send("leave")
    assert ann.deal.number == 2
    play_moves([ann])
    cy.send("sit", name="Cy", seat=1)
    assert [row.names[1] for row in ann.table.sheet] == ["Bob", "Bob", "Robin"]
    assert ann.table.result_names[1] == "Bob, then Robin"
    assert local_server.list_games("Bob")[0].share == pytest.approx(2 / 3)
    assert local_server.list_games("Cy") == []


def test_a_game_that_a_stand_in_played_is_listed_and_not_counted(local_server):
    ann, bob = local_server.create_multiplayer_table(2, deals=1)
    play_moves([ann, bob], 4)
    bob.disconnect()
    local_server.advance_clock(LIMITS.grace_seconds)
    ann.send("stand_in", seat=1)
    play_moves([ann])
    (row,) = ann.table.sheet
    assert (row.names[1], row.bot_moves) == ("Bot for Bob", [0, 12, 0, 0])
    (game,) = local_server.list_games("Bob")
    assert (game.share, game.won) == (pytest.approx(2 / 14), False)
    history = local_server.services.history
    assert local_server.run(history.list_result_sums(bob.client.player_id)) == []


def test_the_host_hands_an_absent_players_seat_to_their_new_device(local_server):
    ann, bob = local_server.create_multiplayer_table(2, deals=2)
    play_moves([ann, bob])
    begin_next_deal([ann, bob])
    play_moves([ann, bob], 4)
    phone = local_server.connect("phone", ann.table_id)
    with pytest.raises(ApiError, match="absent player's seat"):
        phone.send("claim_seat", seat=1)
    bob.disconnect()
    local_server.advance_clock(LIMITS.grace_seconds)
    assert phone.table.claimable_seats == [1]
    phone.send("claim_seat", seat=1)
    with pytest.raises(ForbiddenError):
        phone.send("answer_claim", player=phone.table.player, seat=1, accept=True)
    ann.send("answer_claim", player=ann.table.claims[0].player, seat=1, accept=True)
    assert (phone.seat, phone.deal.hand, phone.table.seats[1].name) == (1, bob.deal.hand, "Bob")
    play_moves([ann, phone])
    assert [game.share for game in local_server.list_games("phone")] == [1]
    assert local_server.list_games("Bob") == []


def test_a_replaced_device_can_claim_only_its_own_seat(local_server):
    ann, bob, cy = local_server.create_multiplayer_table(3)
    bob.disconnect()
    cy.disconnect()
    local_server.advance_clock(LIMITS.grace_seconds)
    phone = local_server.connect("phone", ann.table_id).send("claim_seat", seat=1)
    ann.send("answer_claim", player=phone.table.player, seat=1, accept=True)
    phone.disconnect()
    local_server.advance_clock(LIMITS.grace_seconds)
    assert bob.reconnect().table.claimable_seats == [1]


def test_a_declined_claim_changes_nothing(local_server):
    ann, bob = local_server.create_multiplayer_table(2)
    bob.disconnect()
    local_server.advance_clock(LIMITS.grace_seconds)
    stranger = local_server.connect("stranger", ann.table_id).send("claim_seat", seat=1)
    ann.send("answer_claim", player=stranger.table.player, seat=1, accept=False)
    assert (stranger.seat, stranger.table.claims, stranger.deal.hand) == (None, [], [])
    assert bob.reconnect().seat == 1


def test_hooks_get_each_result_and_learn_of_an_abandoned_game(local_server, monkeypatch):
    results = []

    def record_result(_, result):
        results.append(result)

    hooks = StorageHooks(on_deal_finished=record_result, on_game_finished=record_result)
    monkeypatch.setattr(services, "STORAGE_HOOKS", (hooks,))
    local_server.restart()
    table_id = local_server.create_table("Ann", {"origin": Origin("club", "7")}, bots=["beginner"])
    ann = local_server.connect("Ann", table_id).deal_solo_game()
    play_moves([ann])
    ann.send("ready").send("leave")
    assert [type(result) for result in results] == [DealResult, GameResult]
    game = results[1]
    assert (game.is_abandoned, game.header.origin) == (True, Origin("club", "7"))
    assert game.bot_levels == (None, "beginner", "casual", "casual")
    assert [person.has_left for person in game.participants] == [True]


def test_a_merged_player_keeps_the_hand_of_the_seat_that_they_hold(local_server):
    _, bob, cy = local_server.create_multiplayer_table(3)
    bob.send("leave")
    local_server.merge_devices("Cy", "Bob")
    merged = bob.reconnect()
    assert (merged.seat, merged.deal.hand) == (2, cy.deal.hand)
    assert merged.table.result_names[1:3] == ["Bot for Former player", "Cy"]


def test_changing_a_bots_level_in_a_game_marks_it_as_assisted(local_server):
    ann = local_server.connect("Ann", local_server.create_table("Ann")).deal_solo_game()
    assert not ann.send("set_bot", seat=1, level="casual").table.assisted
    assert ann.send("set_bot", seat=1, level="beginner").table.assisted


def test_the_rematch_of_a_practice_deal_is_assisted(local_server):
    hands = tuple(map(str, Deal.shuffled(seed=1).dealt))
    setup = PracticeSetup(practice=Practice("shared", "Shared"), hands=hands, passing="hold")
    table_id = local_server.create_table("Ann", {"setup": setup})
    ann = local_server.connect("Ann", table_id).deal_solo_game()
    play_moves([ann])
    assert not ann.table.assisted
    assert ann.send("ready").table.assisted
