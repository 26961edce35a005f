import csv
import io

import pytest

from hearts.server.clubs import administration, members, results
from hearts.server.config import Rate
from tests.server.game_night import (
    Club,
    Evening,
    begin_next_deal,
    create_people,
    finish_game,
    get_error_message,
    get_json,
    save_sheet_deal,
)
from tests.server.harness import HttpClient, create_multiplayer_table
from tests.server.sign_in import merge_players

FOUR_NAMES = ["Ann", "Bob", "Cy", "Di"]
READ_SUFFIXES = ["", "/activity", "/standings", "/standings.csv", "/games", "/qr.svg"]


@pytest.fixture
def people(server):
    return create_people(server, 3)


@pytest.fixture
def club(people):
    return Club(people)


def test_a_stranger_sees_nothing_of_a_club_and_changes_nothing(server, club):
    stranger = HttpClient(server, "Zed")
    for suffix in [*READ_SUFFIXES, f"/head-to-head/{club.get_member_id('Ann')}"]:
        assert club.organiser.get(club.path + suffix).status_code == 200
        assert stranger.get(club.path + suffix).status_code == 404
    assert club.send(stranger, "start_season", name="Mine").status_code == 404
    assert stranger.post(f"{club.path}/tables").status_code == 404
    assert stranger.request("DELETE", club.path).status_code == 404
    assert stranger.post("/api/evenings", title="Mine", club=club.id).status_code == 404
    assert stranger.post(f"/api/club-invitations/{club.id}", name="Zed").status_code == 404
    assert get_json(stranger.get(club.invitation_path)) == {"name": "Tuesday Hearts", "club": None}
    players = {"names": FOUR_NAMES, "first_dealer": 0}
    response = stranger.post("/api/score-sheets", rules={}, players=players, club=club.id)
    assert "Only a member" in get_error_message(response, 403)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "start_season", "name": "Mine"},
        {"type": "renew_link"},
        {"type": "configure_club", "name": "Mine", "rules": {}},
        {"type": "set_role", "member": 1, "role": "organiser"},
        {"type": "unlink_name", "claimed": 1},
        {"type": "void_result", "game": 1, "is_void": True, "reason": ""},
        {"type": "correct_result", "game": 1, "totals": [1, 2, 3, 4], "reason": ""},
    ],
    ids=lambda command: command["type"],
)
def test_an_ordinary_member_cannot_send_an_organisers_command(club, people, command):
    assert "organiser" in get_error_message(people[1].post(club.path, command=command), 403)


def test_joining_twice_makes_one_member_and_names_are_unique(server, club, people):
    get_json(club.join(people[1]))
    assert "already called" in get_error_message(club.join(HttpClient(server, "BOB")), 400)
    assert get_json(people[1].get("/api/session"))["name"] == "Bob"
    assert get_json(people[1].get("/api/game-night"))["clubs"] == [
        {"id": club.id, "name": "Tuesday Hearts", "member_count": 3}
    ]


def test_a_replaced_link_stops_working_and_members_stay(server, club, people):
    club.execute("renew_link")
    assert club.join(HttpClient(server, "Zed")).status_code == 404
    assert club.get(person=people[1])["you"]["name"] == "Bob"


def test_a_removed_member_is_kept_out_until_let_back_and_keeps_their_results(club, people):
    club.score_game(FOUR_NAMES)
    bob_id = club.get_member_id("Bob")
    club.execute("set_role", member=bob_id, role="removed")
    assert people[1].get(club.path).status_code == 404
    assert "removed" in get_error_message(club.join(people[1]), 403)
    club.execute("set_role", member=bob_id, role="former")
    get_json(club.join(people[1]))
    assert club.get(person=people[1])["you"]["id"] == bob_id
    assert club.get_points()["Bob"] == 2


def test_a_club_always_has_an_organiser_and_ends_with_its_last_member(server, club, people):
    ann, bob, cy = people
    response = club.send(ann, "set_role", member=club.get_member_id("Ann"), role="member")
    assert "needs an organiser" in get_error_message(response, 400)
    club.execute("leave_club")
    assert club.get(person=bob)["you"]["role"] == "organiser"
    club.execute("leave_club", bob)
    club.execute("leave_club", cy)
    assert not any(club.id in line for line in server.dump_database())


def test_a_member_sits_down_in_one_request_and_the_game_counts(club, people):
    ann, bob, _ = people
    rules = {"preset": "omnibus", "options": {"deals": 1}}
    club.execute("configure_club", name="Tuesday Hearts", rules=rules)
    table_id = get_json(ann.post(f"{club.path}/tables"), 201)["id"]
    assert get_json(ann.post(f"{club.path}/tables"), 201)["id"] == table_id
    assert club.get("/activity", bob)["tables"] == [
        {
            "id": table_id,
            "phase": "lobby",
            "names": ["Ann"],
            "free_seat_count": 3,
            "is_yours": False,
        }
    ]
    for _ in range(2):
        get_json(bob.post(f"{club.path}/tables/{table_id}/seat"))
    clients = [ann.connect(table_id).execute("start"), bob.connect(table_id)]
    assert clients[1].table["rules"]["jack_of_diamonds"] == -10
    finish_game(clients)
    totals = clients[0].table["totals"]
    (game,) = club.get("/games")["games"]
    assert [(seat["name"], seat["total"]) for seat in game["seats"]] == list(
        zip(["Ann", "Bob", "Bot", "Bot"], totals, strict=True)
    )
    behind_count = sum(total > totals[0] for total in totals)
    assert club.get_points()["Ann"] == behind_count + (totals.count(totals[0]) - 1) / 2


def test_a_member_whom_the_host_removed_cannot_sit_down_again(club, people):
    ann, bob, _ = people
    table_id = get_json(ann.post(f"{club.path}/tables"), 201)["id"]
    seat_path = f"{club.path}/tables/{table_id}/seat"
    get_json(bob.post(seat_path))
    ann.connect(table_id).execute("remove", seat=1)
    assert "removed you" in get_error_message(bob.post(seat_path), 403)


def test_a_game_against_bots_alone_does_not_count(club):
    club.execute("configure_club", name="Tuesday Hearts", rules={"options": {"deals": 1}})
    table_id = get_json(club.organiser.post(f"{club.path}/tables"), 201)["id"]
    finish_game([club.organiser.connect(table_id).execute("start")])
    assert club.get("/games")["games"] == []


def test_a_table_outside_the_club_cannot_be_entered_through_it(server, club):
    table_id = HttpClient(server).create_table(friends=True, name="Zed")
    assert club.organiser.post(f"{club.path}/tables/{table_id}/seat").status_code == 404


def test_score_sheets_give_standings_a_chart_and_head_to_head_records(club):
    club.score_game(["ann", "Bob", "Cy", "Di"])
    club.score_game(["Bob", "Ann", "Di", "Cy"], (2, 2, 4, 5))
    standings = club.get("/standings")
    assert [
        (row["rank"], row["name"], row["points"], row["win_count"]) for row in standings["rows"]
    ] == [
        (1, "Ann", 5.5, 2),
        (2, "Bob", 4.5, 1),
        (3, "Cy", 1, 0),
        (3, "Di", 1, 0),
    ]
    assert standings["chart_series"][0]["points"] == [3, 5.5]
    records = club.get(f"/head-to-head/{club.get_member_id('Bob')}")
    assert {row["name"]: (row["ahead"], row["level"], row["behind"]) for row in records} == {
        "Ann": (0, 1, 1),
        "Cy": (2, 0, 0),
        "Di": (2, 0, 0),
    }


def test_a_partner_is_not_in_a_head_to_head_record(club):
    club.score_game(FOUR_NAMES, partners=True)
    records = club.get(f"/head-to-head/{club.get_member_id('Ann')}")
    assert {row["name"]: row["ahead"] for row in records} == {"Bob": 1, "Di": 1}


def test_a_new_season_starts_from_zero_and_the_old_one_is_kept(club):
    club.execute("start_season", name="Spring")
    club.score_game(FOUR_NAMES)
    club.execute("start_season", name="Summer")
    club.score_game(FOUR_NAMES[::-1])
    summer, spring = club.get()["seasons"]
    assert (summer["name"], spring["name"]) == ("Summer", "Spring")
    assert club.get_points(f"?season={spring['id']}") == {"Ann": 3, "Bob": 2, "Cy": 1, "Di": 0}
    assert club.get_points(f"?season={summer['id']}") == {"Ann": 0, "Bob": 1, "Cy": 2, "Di": 3}
    assert club.get_points() == dict.fromkeys(FOUR_NAMES, 3)


@pytest.mark.parametrize("query", ["season=x", "season=-1", f"before={10**30}"])
def test_a_bad_query_is_refused_by_name(club, query):
    response = club.organiser.get(f"{club.path}/games?{query}")
    assert query.partition("=")[0] in get_error_message(response, 400)


def test_games_come_in_pages(club, monkeypatch):
    monkeypatch.setattr("hearts.server.clubs.standings.GAMES_PER_PAGE", 2)
    sheet_ids = [club.score_game(FOUR_NAMES).rpartition("/")[2] for _ in range(3)]
    first_page = club.get("/games")
    second_page = club.get(f"/games?before={first_page['games'][-1]['id']}")
    assert [game["sheet"] for game in first_page["games"] + second_page["games"]] == sheet_ids[::-1]
    assert (first_page["has_more"], second_page["has_more"]) == (True, False)


def test_a_claim_needs_an_organisers_consent_and_can_be_undone(server, club):
    club.score_game(["Dee", "Bob", "Cy", "Ann"])
    di = HttpClient(server, "Di")
    club.join(di)
    ids = {"claimed": club.get_member_id("Dee"), "claimant": club.get_member_id("Di")}
    club.execute("claim_name", di, claimed=ids["claimed"])
    assert club.send(di, "resolve_claim", **ids, is_approved=True).status_code == 403
    assert "Di" not in club.get_points()
    assert club.get()["claims"] == [ids]
    club.execute("resolve_claim", **ids, is_approved=True)
    club.score_game(["DEE", "Bob", "Cy", "Ann"])
    assert club.get_points() == {"Di": 6, "Bob": 4, "Cy": 2, "Ann": 0}
    club.execute("unlink_name", claimed=ids["claimed"])
    assert club.get_points() == {"Dee": 6, "Bob": 4, "Cy": 2, "Ann": 0}


def test_joining_under_a_guests_name_does_not_take_their_results(server, club):
    club.score_game(FOUR_NAMES[::-1])
    di = HttpClient(server, "Di")
    club.join(di)
    (row,) = (row for row in club.get("/standings")["rows"] if row["name"] == "Di")
    assert row["member"] != club.get(person=di)["you"]["id"]


def test_a_claim_can_be_withdrawn_and_is_settled_once(server, club):
    club.score_game(FOUR_NAMES)
    dee = HttpClient(server, "Dee")
    club.join(dee)
    ids = {"claimed": club.get_member_id("Di"), "claimant": club.get_member_id("Dee")}
    club.execute("claim_name", dee, claimed=ids["claimed"])
    club.execute("resolve_claim", dee, **ids, is_approved=False)
    response = club.send(club.organiser, "resolve_claim", **ids, is_approved=True)
    assert "already been settled" in get_error_message(response, 409)


def test_a_renamed_member_keeps_the_results_of_a_sheet_that_changes_later(club, people):
    sheet_path = club.score_game(FOUR_NAMES)
    club.execute("rename_self", people[1], name="Robert")
    save_sheet_deal(club.organiser, sheet_path, (2, 1, 3, 7))
    assert club.get_points() == {"Robert": 3, "Ann": 2, "Cy": 1, "Di": 0}


def test_only_an_organiser_deletes_a_club_and_its_evenings_go_on(server, club, people):
    club.score_game(FOUR_NAMES)
    evening = Evening(people, club=club.id)
    assert people[1].request("DELETE", club.path).status_code == 403
    get_json(club.organiser.request("DELETE", club.path), 204)
    assert club.organiser.get(club.path).status_code == 404
    assert evening.get()["club"] is None


def test_nobody_claims_a_member_or_their_own_opponent(club, people):
    club.score_game(FOUR_NAMES)
    response = club.send(people[1], "claim_name", claimed=club.get_member_id("Di"))
    assert "same game" in get_error_message(response, 400)
    response = club.send(people[1], "claim_name", claimed=club.get_member_id("Ann"))
    assert "belongs to somebody" in get_error_message(response, 400)


def test_a_correction_and_a_void_change_the_standings_and_every_member_sees_them(club, people):
    sheet_path = club.score_game(FOUR_NAMES)
    game_id = club.get("/games")["games"][0]["id"]
    response = club.send(club.organiser, "correct_result", game=game_id, totals=[1], reason="")
    assert "4 players" in get_error_message(response, 400)
    club.execute("correct_result", game=game_id, totals=[20, 2, 3, 1], reason="Seats swapped")
    save_sheet_deal(club.organiser, sheet_path, (0, 2, 4, 7))
    assert club.get_points() == {"Di": 3, "Bob": 2, "Cy": 1, "Ann": 0}
    club.execute("void_result", game=game_id, is_void=True, reason="")
    assert club.get_points() == {}
    club.execute("void_result", game=game_id, is_void=False, reason="")
    assert club.get_points()["Di"] == 3
    changes = club.get("/games", people[1])["games"][0]["changes"]
    assert [(c["action"], c["author"], c["old_totals"], c["reason"]) for c in changes] == [
        ("corrected", "Ann", [1, 2, 3, 20], "Seats swapped"),
        ("voided", "Ann", [20, 2, 3, 1], ""),
        ("restored", "Ann", [20, 2, 3, 1], ""),
    ]


def test_an_organiser_cannot_change_the_game_of_another_club(server, club):
    club.score_game(FOUR_NAMES)
    game_id = club.get("/games")["games"][0]["id"]
    other = Club([HttpClient(server, "Zed")])
    response = other.send(other.organiser, "void_result", game=game_id, is_void=True, reason="")
    assert response.status_code == 404


def test_a_change_on_a_finished_score_sheet_is_followed_visibly(club, people):
    bob = people[1]
    sheet_path = club.score_game(FOUR_NAMES, owner=bob)
    get_json(bob.request("DELETE", f"{sheet_path}/deals/first"))
    assert club.get_points() == {}
    save_sheet_deal(bob, sheet_path, (3, 2, 1, 7))
    assert club.get_points() == {"Cy": 3, "Bob": 2, "Ann": 1, "Di": 0}
    (game,) = club.get("/games")["games"]
    assert [(change["action"], change["author"]) for change in game["changes"]] == [
        ("sheet_reopened", "Bob"),
        ("sheet_edited", "Bob"),
    ]
    club.execute("leave_club", bob)
    save_sheet_deal(bob, sheet_path, (3, 0, 3, 7))
    assert club.get_points()["Bob"] == 2


def test_a_sheet_can_still_be_corrected_after_its_club_is_deleted(club):
    sheet_path = club.score_game(["Ann", "Bob", "Cy", "Di"])
    get_json(club.organiser.request("DELETE", club.path), 204)
    assert get_json(club.organiser.request("DELETE", f"{sheet_path}/deals/first"))["deals"] == []


def test_the_csv_keeps_names_as_text(club):
    club.score_game(["=1+1", "Zoë", "007", "Ann"], (2, 2, 4, 5))
    response = club.organiser.get(f"{club.path}/standings.csv?decimal=comma")
    assert list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=";")) == [
        ["Name", "Rank", "Points", "Games", "Wins", "Percentage"],
        ["'=1+1", "1", "2,5", "1", "1", "83,33"],
        ["Zoë", "1", "2,5", "1", "1", "83,33"],
        ["'007", "3", "1", "1", "0", "33,33"],
        ["Ann", "4", "0", "1", "0", "0"],
    ]


def test_a_membership_follows_its_player_to_a_linked_device(server, club, people):
    laptop = HttpClient(server)
    merge_players(people[1], laptop)
    assert club.get(person=laptop)["you"]["name"] == "Bob"


def test_two_merged_members_become_one_with_both_results_and_the_higher_role(club, people):
    ann, bob, _ = people
    club.score_game(["Ann", "Cy", "Di", "Ed"])
    club.score_game(["Bob", "Ann", "Di", "Ed"])
    merge_players(ann, bob)
    assert club.get()["you"]["role"] == "organiser"
    assert club.get_points() == {"Bob": 6, "Cy": 2, "Di": 2, "Ed": 0}


def test_a_member_merged_into_one_who_left_is_still_a_member(club, people):
    _, bob, cy = people
    club.execute("leave_club", cy)
    merge_players(bob, cy)
    assert club.get(person=cy)["you"]["name"] == "Bob"


def test_deleting_a_history_removes_the_name_and_leaves_the_others_results(start_server):
    server = start_server()
    zelda, bob = HttpClient(server, "Zelda"), HttpClient(server, "Bob")
    club = Club([zelda, bob])
    club.score_game(["Zelda", "Bob", "Cy", "Di"])
    club.score_game(["Zee", "Bob", "Cy", "Di"])
    club.execute("claim_name", claimed=club.get_member_id("Zee"))
    get_json(zelda.request("DELETE", "/api/history"), 204)
    assert zelda.get(club.path).status_code == 404
    assert club.get(person=bob)["you"]["role"] == "organiser"
    assert club.get_points(person=bob) == {"Former player": 6, "Bob": 4, "Cy": 2, "Di": 0}
    dump = "\n".join(server.dump_database()).lower()
    assert "zelda" not in dump
    assert "'zee'" not in dump


@pytest.mark.parametrize(
    ("module", "limit_name"), [(members, "MAX_MEMBER_COUNT"), (members, "MAX_NAME_COUNT")]
)
def test_a_full_club_refuses_a_newcomer(server, club, monkeypatch, module, limit_name):
    monkeypatch.setattr(module, limit_name, 3)
    assert "at most 3" in get_error_message(club.join(HttpClient(server, "Zed")), 429)


def test_the_limits_of_clubs_games_and_seasons_are_enforced(club, monkeypatch):
    ann = club.organiser
    club.score_game(FOUR_NAMES)
    monkeypatch.setattr(members, "MAX_CLUBS_PER_PLAYER", 1)
    monkeypatch.setattr(results, "MAX_GAME_COUNT", 1)
    monkeypatch.setattr(administration, "MAX_SEASON_COUNT", 1)
    response = ann.post("/api/clubs", name="Second", member_name="Ann")
    assert "1 clubs" in get_error_message(response, 429)
    assert "1 games" in get_error_message(ann.post(f"{club.path}/tables"), 429)
    assert "1 seasons" in get_error_message(club.send(ann, "start_season", name="Next"), 429)
    assert len(get_json(ann.get("/api/game-night"))["clubs"]) == 1


def test_new_clubs_and_evenings_share_a_rate_limit(start_server):
    club = Club([HttpClient(start_server(new_groups=Rate(1, 1e-9)))])
    assert "Too many" in get_error_message(club.organiser.post("/api/evenings", title="Now"), 429)


def test_a_club_is_purged_when_its_lifetime_ends(start_server):
    server = start_server()
    club = Club([HttpClient(server)])
    server.clock.advance(administration.CLUB_LIFETIME_SECONDS - 60)
    club.score_game(FOUR_NAMES)
    for expected_status in (200, 404):
        server.clock.advance(administration.CLUB_LIFETIME_SECONDS - 60)
        server.run_coroutine(server.services.purge_expired_data())
        assert club.organiser.get(club.path).status_code == expected_status
    assert not any('INSERT INTO "club' in line for line in server.dump_database())


def test_rematches_keep_a_running_tally(server):
    clients = create_multiplayer_table(server, 2, deals=1)
    finish_game(clients)
    first_game = clients[0].table
    begin_next_deal(clients)
    finish_game(clients)
    games = [first_game, clients[0].table]
    path = f"/api/tables/{first_game['id']}/tally"
    tally = get_json(clients[1].http_client.get(path))
    assert tally["game_count"] == 2
    assert {row["name"]: (row["win_count"], row["total"]) for row in tally["rows"]} == {
        occupant["name"]: (
            sum(seat in game["winners"] for game in games),
            sum(game["totals"][seat] for game in games),
        )
        for seat, occupant in enumerate(first_game["seats"])
    }
    clients[0].execute("configure", settings={"locked": True})
    assert HttpClient(server).get(path).status_code == 403
