import io
import json
import re
import zipfile
from itertools import chain, combinations

import pytest

from hearts.server import api
from hearts.server.errors import StorageError
from hearts.server.evenings import rounds, rows, service
from tests.server.game_night import (
    Club,
    Evening,
    begin_next_deal,
    create_people,
    finish_game,
    get_error_message,
    get_json,
    play_table,
)
from tests.server.harness import UNLIMITED, HttpClient
from tests.server.sign_in import merge_players


def get_names(clients):
    return [client.http_client.name for client in clients]


def list_exported_records(person):
    archive = zipfile.ZipFile(io.BytesIO(person.get("/api/history/export").content))
    return [name for name in archive.namelist() if name != "summary.json"]


def list_game_paths(game_id):
    """Return a path for each GET route that names a game, so that a new route is checked too."""
    templates = [
        route.path for route in api.routes if "{game}" in route.path and "GET" in route.methods
    ]
    return [re.sub(r"\{.*?\}", "0", path.replace("{game}", game_id)) for path in templates]


def test_forty_people_fill_ten_tables_and_the_next_is_refused(server):
    *people, latecomer = create_people(server, 41)
    evening = Evening(people)
    assert "full" in get_error_message(evening.send(latecomer, "enter", name="Zed"), 429)
    tables = evening.execute("start_round", round_number=1)["tables"]
    assert [table["status"] for table in tables] == ["playing"] * 10
    seated_names = [name for table in tables for name in table["names"]]
    assert sorted(seated_names) == sorted(person.name for person in people)


def test_a_first_round_needs_four_people_and_the_organiser(server):
    *people, di = create_people(server, 4)
    evening = Evening(people)
    response = evening.send(people[0], "start_round", round_number=1)
    assert "at least 4" in get_error_message(response, 400)
    assert "already called" in get_error_message(evening.send(di, "enter", name="ann"), 400)
    evening.execute("enter", di, name="Di")
    assert evening.send(di, "start_round", round_number=1).status_code == 403
    assert di.request("DELETE", evening.path).status_code == 403
    for _ in range(2):
        assert evening.execute("start_round", round_number=1)["summary"]["round_number"] == 1


@pytest.mark.parametrize(
    "settings",
    [{"round_count": 14}, {"deals_per_round": 0}, {"bot_level": "wizard"}, {"title": " "}],
    ids=str,
)
def test_invalid_settings_are_refused(ann, settings):
    assert ann.post("/api/evenings", **{"title": "Friday"} | settings).status_code == 400


def test_an_organiser_has_a_limit_of_unfinished_evenings(ann, monkeypatch):
    monkeypatch.setattr(service, "MAX_UNFINISHED_EVENING_COUNT", 1)
    Evening([ann])
    assert "unfinished" in get_error_message(ann.post("/api/evenings", title="Next"), 429)


def test_a_plain_evening_rotates_fills_with_bots_and_ranks_by_points_a_deal(server):
    evening = Evening(create_people(server, 9), bot_level="beginner")
    first_round, second_round = evening.play_round(), evening.play_round()
    pairs = [
        pair
        for clients in first_round + second_round
        for pair in combinations(sorted(get_names(clients)), 2)
    ]
    assert len(set(pairs)) == len(pairs) == 18
    assert [seat["level"] for seat in first_round[0][0].table["seats"]] == [None] * 3 + ["beginner"]
    assert len({str(clients[0].table["reveal"]["dealt"]) for clients in first_round}) == 3
    assert second_round[0][0].deal["passing"] == "right"

    expected_points = dict.fromkeys(get_names(chain(*first_round)), 0)
    for clients in first_round + second_round:
        for client in clients:
            expected_points[client.http_client.name] += client.table["totals"][client.seat]
    state = evening.get()
    assert state["summary"]["phase"] == "finished"
    assert {row["name"]: 2 * row["average"] for row in state["standings"]} == expected_points
    assert [row["points"] for row in state["standings"]] == sorted(expected_points.values())
    assert get_json(evening.organiser.get("/api/session"))["tables"] == []


@pytest.mark.parametrize(
    "rules",
    [
        {"preset": "black_maria"},
        {"preset": "partnership"},
        {"options": {"players": 6, "target": 1, "exact_target_reset": 0, "ties": "play_on"}},
    ],
    ids=["three seats", "partners", "six seats and options that change a game's length"],
)
def test_a_round_has_its_number_of_deals_under_any_rules(server, rules):
    evening = Evening(
        create_people(server, 4), is_duplicate=True, round_count=1, deals_per_round=2, rules=rules
    )
    tables = evening.play_round()
    assert [len(clients[0].table["sheet"]) for clients in tables] == [2, 2]
    standings = evening.get()["standings"]
    assert [row["deal_count"] for row in standings] == [2] * 4
    assert sum(row["average"] for row in standings) == 200


def test_an_evenings_table_has_no_host_no_help_and_no_rematch(server):
    (clients,) = Evening(create_people(server, 4)).start_round()
    for client in clients:
        assert client.table["host"] is None
        assert (
            client.expect_rejection("configure", settings={"help_allowed": True})["code"]
            == "forbidden"
        )
    assert clients[0].expect_rejection("show_aid", on=True)["code"] == "forbidden"
    finish_game(clients)
    assert "no rematch" in clients[0].expect_rejection("ready")["message"]
    assert clients[0].expect_rejection("start")["code"] == "forbidden"


def test_nothing_reveals_a_duplicate_deal_until_every_table_has_finished_it(server):
    evening = Evening(create_people(server, 4), is_duplicate=True, deals_per_round=2)
    fast, slow = evening.start_round()
    assert [client.deal["hand"] for client in fast] == [client.deal["hand"] for client in slow]
    dealt_hands = [client.deal["hand"] for client in fast]
    finish_game(fast)
    finisher = fast[0].http_client
    table_id, game_id = fast[0].table["id"], fast[0].table["game"]
    game_paths = list_game_paths(game_id)
    replay = {"game": game_id, "deal": 0, "seat": 0}

    for person in (slow[0].http_client, HttpClient(server)):
        assert person.expect_connection_error(table_id)["code"] == "forbidden"
        assert person.get(f"/api/tables/{table_id}/record").status_code == 403
        assert table_id not in person.get(evening.path).text
    for frame in map(json.loads, fast[0].frames):
        assert frame.get("table", {}).get("reveal") is None
    assert finisher.get(f"/api/tables/{table_id}/record").status_code == 403
    for path in game_paths:
        assert finisher.get(path).status_code in (403, 404), path
    assert finisher.post("/api/replays", **replay).status_code in (403, 404)
    assert finisher.post("/api/shares", **replay).status_code in (403, 404)
    assert list_exported_records(finisher) == []
    assert evening.get()["standings"] == []
    assert evening.get("/rounds/0", finisher) == []
    assert len(finisher.get(f"{evening.path}/standings.csv").text.splitlines()) == 1

    play_table(slow)
    (first_deal,) = evening.get("/rounds/0", finisher)
    assert list(map(set, first_deal["hands"][:2])) == list(map(set, dealt_hands))
    assert first_deal["game"] is None
    assert {row["deal_count"] for row in evening.get()["standings"]} == {1}
    assert list_exported_records(finisher) == []

    begin_next_deal(slow)
    play_table(slow)
    assert [deal["game"] for deal in evening.get("/rounds/0", finisher)] == [game_id] * 2
    assert f"/api/games/{game_id}/deals/0" in game_paths
    assert finisher.get(f"/api/games/{game_id}/deals/0").status_code == 200
    assert finisher.post("/api/replays", **replay).status_code == 201
    assert finisher.post("/api/shares", **replay).status_code == 201
    assert len(list_exported_records(finisher)) == 1


def test_a_late_arrival_plays_from_the_next_round_with_new_deals(server):
    *people, ed, flo = create_people(server, 6)
    evening = Evening(people, is_duplicate=True)
    first_round = evening.start_round()
    first_hand = first_round[0][0].deal["hand"]
    assert evening.execute("enter", ed, name="Ed")["seat"] is None
    evening.people.append(ed)
    evening.execute("end_round", round_number=1)
    second_round = evening.start_round()
    assert "Ed" in get_names(chain(*second_round))
    assert second_round[0][0].deal["hand"] != first_hand
    assert "last round" in get_error_message(evening.send(flo, "enter", name="Flo"), 400)


@pytest.mark.parametrize("route", ["evening", "table", "organiser"])
def test_an_early_leaver_is_replaced_by_a_bot_and_cannot_come_back_to_that_round(server, route):
    evening = Evening(create_people(server, 5), is_duplicate=True)
    (*remaining, leaver), other_table = evening.start_round()
    person = leaver.http_client
    number = evening.get(person=person)["you"]["number"]
    if route == "evening":
        evening.execute("withdraw", person)
    elif route == "table":
        leaver.send("leave")
    else:
        evening.execute("set_entrant_status", entrant=number, status="removed")
    assert leaver.receive_error()["code"] == "forbidden"
    assert evening.get_statuses()[person.name] == ("removed" if route == "organiser" else "away")
    assert evening.send(person, "enter", name=person.name).is_success == (route != "organiser")
    assert evening.execute("set_entrant_status", entrant=number, status="active")
    assert evening.get(person=person)["seat"] is None
    for client in (leaver, other_table[0]):
        assert person.expect_connection_error(client.table["id"])["code"] == "forbidden"
    finish_game(remaining)
    finish_game(other_table)
    assert person.name in get_names(chain(*evening.start_round()))


def test_a_round_ends_when_everybody_at_its_last_table_leaves(server):
    evening = Evening(create_people(server, 4), is_duplicate=True)
    finished, abandoned = evening.start_round()
    finish_game(finished)
    for client in abandoned:
        client.http_client.request("DELETE", f"/api/tables/{client.table['id']}")
    state = evening.get()
    assert state["summary"]["phase"] == "break"
    assert state["standings"] == []
    assert [evening.get_statuses()[name] for name in get_names(abandoned)] == ["away", "away"]


def test_the_timer_plays_for_somebody_absent_who_then_sits_out(start_server):
    server = start_server()
    evening = Evening(create_people(server, 4), turn_seconds=30)
    ((*present, absent),) = evening.start_round()
    absent.close()
    present[0].wait_until(lambda: not present[0].table["seats"][absent.seat]["present"])
    for client in present:
        client.make_move()
    server.clock.advance(server.limits.grace_seconds)
    present[0].wait_for_event("passed", seat=absent.seat, timed_out=True)
    present[0].execute("stand_in", seat=absent.seat)
    finish_game(present)
    assert evening.get_statuses()[absent.http_client.name] == "away"
    assert {row["name"] for row in evening.get()["standings"]} == set(get_names(present))


def test_a_slow_table_is_closed_and_its_finished_deals_count(start_server):
    server = start_server()
    evening = Evening(create_people(server, 4), is_duplicate=True, deals_per_round=2)
    fast, slow = evening.start_round()
    finish_game(fast)
    play_table(slow)
    begin_next_deal(slow)
    bob = evening.people[1]
    assert evening.send(bob, "end_round", round_number=1).status_code == 403
    server.clock.advance(service.STALL_SECONDS)
    assert evening.send(HttpClient(server), "end_round", round_number=1).status_code == 403
    state = evening.execute("end_round", bob, round_number=1)
    assert "ended" in slow[0].receive_error()["message"]
    assert state["summary"]["phase"] == "break"
    assert [row["deal_count"] for row in state["standings"]] == [1] * 4
    assert set(evening.get_statuses().values()) == {"active"}
    evening.execute("start_round", round_number=2)
    assert evening.execute("end_round", round_number=1)["summary"]["phase"] == "playing"


def test_the_next_round_starts_after_the_break_unless_it_is_paused(start_server):
    server = start_server()
    evening = Evening(create_people(server, 4), round_count=4)
    evening.start_round()
    assert 59_000 < evening.execute("end_round", round_number=1)["next_round_ms"] <= 60_000
    server.clock.advance(rounds.BREAK_SECONDS)
    assert evening.get()["summary"]["round_number"] == 2
    evening.execute("end_round", round_number=2)
    evening.execute("pause_evening")
    server.clock.advance(rounds.BREAK_SECONDS)
    assert evening.get()["summary"]["phase"] == "break"
    assert evening.execute("finish_evening")["summary"]["phase"] == "finished"


def test_the_break_is_paused_when_too_few_players_remain(start_server):
    server = start_server()
    evening = Evening(create_people(server, 4))
    evening.start_round()
    evening.execute("end_round", round_number=1)
    for person in evening.people[1:]:
        evening.execute("withdraw", person)
    server.clock.advance(rounds.BREAK_SECONDS)
    state = evening.get()
    assert (state["summary"]["phase"], state["next_round_ms"]) == ("break", None)


def test_a_round_continues_after_a_restart_and_stays_concealed(start_server):
    server = start_server()
    evening = Evening(create_people(server, 4), is_duplicate=True)
    finished, unfinished = evening.start_round()
    finish_game(finished)
    hand = unfinished[0].deal["hand"]
    review_path = f"/api/games/{finished[0].table['game']}/deals/0"
    server.restart()
    assert finished[0].http_client.get(review_path).status_code == 404
    _, unfinished = evening.connect_tables()
    assert unfinished[0].deal["hand"] == hand
    finish_game(unfinished)
    assert len(evening.get()["standings"]) == 4
    assert finished[0].http_client.get(review_path).status_code == 200


def test_seating_that_was_interrupted_is_completed_after_a_restart(start_server, monkeypatch):
    server = start_server(requests=UNLIMITED)
    evening = Evening(create_people(server, 8), is_duplicate=True)
    create_table = server.services.registry.create_table
    table_ids = []

    async def create_first_table_only(record):
        table_ids.append(record.id)
        if len(table_ids) > 1:
            raise StorageError("The disk is full.")
        await create_table(record)

    monkeypatch.setattr(server.services.registry, "create_table", create_first_table_only)
    assert evening.send(evening.organiser, "start_round", round_number=1).status_code == 503
    server.restart()
    first, second = evening.connect_tables()
    assert [first[0].table["id"], second[0].table["id"]] == table_ids
    assert [client.deal["hand"] for client in first] == [client.deal["hand"] for client in second]


@pytest.mark.parametrize("is_source_ahead", [True, False])
def test_two_merged_entrants_keep_only_the_seat_that_is_further_on(server, is_source_ahead):
    evening = Evening(create_people(server, 4), is_duplicate=True, deals_per_round=2)
    ahead, behind = evening.start_round()
    play_table(ahead)
    pair = (ahead[0].http_client, behind[0].http_client)
    source, target = pair if is_source_ahead else pair[::-1]
    merge_players(source, target)
    assert target.expect_connection_error(behind[0].table["id"])["code"] == "forbidden"
    state = evening.get(person=source)
    assert (state["you"]["name"], state["seat"]["table"]) == (target.name, ahead[0].table["id"])
    assert len(state["entrants"]) == 3


def test_deleting_a_history_takes_the_player_out_and_passes_the_evening_on(start_server):
    server = start_server()
    zelda, *others = [HttpClient(server, "Zelda"), *create_people(server, 4)]
    evening = Evening([zelda, *others])
    evening.play_round()
    evening.start_round()
    table_id = evening.get()["seat"]["table"]
    get_json(zelda.request("DELETE", "/api/history"), 204)
    assert zelda.expect_connection_error(table_id)["code"] == "forbidden"
    state = evening.get(person=others[0])
    assert state["is_organiser"]
    assert "Former player" in [row["name"] for row in state["standings"]]
    assert [line for line in server.dump_database() if "Zelda" in line] == []


def test_a_clubs_evening_counts_in_its_season_only_when_the_round_is_over(server):
    people = create_people(server, 4)
    club = Club(people)
    assert people[1].post("/api/evenings", title="Mine", club=club.id).status_code == 403
    evening = Evening(people, is_duplicate=True, club=club.id)
    assert [summary["id"] for summary in club.get("/activity")["evenings"]] == [evening.id]
    assert (evening.get()["club"], evening.get(person=HttpClient(server))["club"]) == (
        club.id,
        None,
    )
    tables = evening.start_round()
    finish_game(tables[0])
    assert club.get("/games")["games"] == []
    finish_game(tables[1])
    totals = [[seat["total"] for seat in game["seats"]] for game in club.get("/games")["games"]]
    assert totals[::-1] == [clients[0].table["totals"] for clients in tables]


def test_deleting_an_evening_closes_its_tables(server):
    evening = Evening(create_people(server, 4), is_duplicate=True)
    tables = evening.start_round()
    get_json(evening.organiser.request("DELETE", evening.path), 204)
    assert [clients[0].receive_error()["code"] for clients in tables] == ["not_found"] * 2
    assert not any(evening.id in line for line in server.dump_database())


def test_an_abandoned_round_is_ended_and_the_evening_is_later_purged(start_server):
    server = start_server()
    evening = Evening(create_people(server, 4), is_duplicate=True)
    finished, _ = evening.start_round()
    finish_game(finished)
    server.clock.advance(rows.ABANDONED_ROUND_SECONDS + 1)
    server.run_coroutine(server.services.purge_expired_data())
    assert len(list_exported_records(finished[0].http_client)) == 1
    assert evening.get()["next_round_ms"] is None
    server.clock.advance(rows.EVENING_LIFETIME_SECONDS + 1)
    server.run_coroutine(server.services.purge_expired_data())
    assert evening.organiser.get(evening.path).status_code == 404
