import re
from collections import defaultdict
from statistics import mean

from playwright.sync_api import expect

from hearts.server.transport.middleware import COOKIE_NAME
from tests.server.game_night import Club, Evening, begin_next_deal, create_people, finish_game

TELEVISION = (1920, 1080)
READ_ROWS = "rows => rows.map(row => [...row.children].map(cell => cell.textContent))"


def sign_in(player, person):
    player.context.add_cookies([{"name": COOKIE_NAME, "value": person.secret, "url": player.url}])
    return player


def get_rows(player, table_name):
    return player.page.get_by_role("table", name=table_name).locator("tbody tr")


def count_duplicate_scores(deals):
    """Return each name's percentage. A deal is a list of (names, scores), one for each table."""
    shares = defaultdict(list)
    for tables in deals:
        for table in tables:
            names, scores = table
            for seat, name in enumerate(names):
                for other_table in tables:
                    if other_table is not table:
                        own = scores[seat] - mean(scores)
                        rival = other_table[1][seat] - mean(other_table[1])
                        shares[name].append(1 if own < rival else 0.5 if own == rival else 0)
    return {name: 100 * mean(values) for name, values in shares.items()}


def test_a_duplicate_evening_for_nine_matches_an_independent_count(server, create_player):
    """The organiser uses the page. The count is made from the scores that each table was sent."""
    ann, *friends = create_people(server, 9)
    organiser = sign_in(create_player(), ann)
    page = organiser.page
    page.goto("/")
    organiser.get_link("Game night").click()
    organiser.get_link("Plan an evening").click()
    page.get_by_label("Title").fill("Nine at eight")
    page.get_by_role("radio", name="Duplicate").check()
    page.get_by_label("Rounds").select_option(label="2")
    page.get_by_label("Deals in each").select_option(label="1")
    page.get_by_label("Turn timer").select_option(label="None")
    assert organiser.get_violations() == []
    organiser.get_button("Create").click()
    page.get_by_label("Your name").fill("Ann")
    organiser.get_button("Join").click()
    expect(organiser.get_button("Start round 1")).to_be_disabled()
    evening_url = page.url
    evening_path = f"/api/evenings/{evening_url.rpartition('/')[2]}"
    for friend in friends:
        friend.post(evening_path, command={"type": "enter", "name": friend.name})
    television = create_player(size=TELEVISION)
    television.page.goto(f"{evening_url}/tv")
    expect(television.page.get_by_role("heading", name="9 players")).to_be_visible()

    def connect_tables(people):
        tables = defaultdict(list)
        for person in people:
            table_id = person.get(evening_path).json()["seat"]["table"]
            tables[table_id].append(person.connect(table_id))
        return tables

    def note_scores(tables):
        states = [clients[0].synchronize().table for clients in tables]
        return [(state["sheet"][0]["names"], state["totals"]) for state in states]

    organiser.get_button("Start round 1").click()
    organiser.wait_for_prompt()
    tables = connect_tables(friends)
    neighbours = tables.pop(page.url.rpartition("/")[2])
    own_seat = ({0, 1, 2} - {client.seat for client in neighbours}).pop()
    for clients in tables.values():
        (same_seat,) = (client for client in clients if client.seat == own_seat)
        assert set(same_seat.deal["hand"]) == set(organiser.get_cards())
    organiser.pass_cards()
    neighbours[0].wait_for_event("passed", seat=own_seat)
    # The rest of the organiser's moves go over a socket too, which is several times quicker.
    page.go_back()
    own_table = [*neighbours, ann.connect(neighbours[0].table["id"])]
    finish_game(own_table)
    expect(page.get_by_text("Your table has finished")).to_be_visible()
    expect(page.get_by_text("No deal of this round can be shown")).to_be_visible()
    for clients in tables.values():
        finish_game(clients)
    deals = [note_scores([own_table, *tables.values()])]

    organiser.get_button("Start round 2").click()
    organiser.wait_for_prompt()
    tables = connect_tables([ann, *friends])
    for clients in tables.values():
        finish_game(clients)
    deals.append(note_scores(tables.values()))
    expect(organiser.dialog).to_contain_text("Other tables play these cards too")
    expect(organiser.dialog).not_to_contain_text("All the hands")
    back_link = organiser.dialog.get_by_role("link", name="Back to the evening")
    expect(back_link).to_be_focused()
    back_link.click()

    percentages = count_duplicate_scores(deals)
    expected_scores = {name: percentages[name] for name in ["Ann", *(f.name for f in friends)]}
    expected_rows = {
        (str(1 + sum(other > score for other in expected_scores.values())), name, f"{score:.1f}%")
        for name, score in expected_scores.items()
    }
    expect(page.get_by_role("heading", name=re.compile("wins|share the win"))).to_be_visible()
    rows = get_rows(organiser, "Standings").evaluate_all(READ_ROWS)
    assert {tuple(row[:3]) for row in rows} == expected_rows
    expect(television.page.get_by_role("heading", name="after 2 deals")).to_be_visible()
    shown_rows = television.page.get_by_role("listitem").evaluate_all(READ_ROWS)
    assert shown_rows == [row[:3] for row in rows]
    expect(organiser.get_link("Review Deal 1")).to_be_visible()
    assert organiser.get_violations() == television.get_violations() == []


def test_a_player_whose_round_is_ended_returns_to_the_evening_and_is_led_on(server, player):
    people = create_people(server, 4)
    evening = Evening(people)
    sign_in(player, people[1]).page.goto(f"/evenings/{evening.id}")
    expect(player.page.get_by_text("You are in, Bob")).to_be_visible()
    evening.execute("start_round", round_number=1)
    player.wait_for_prompt()
    first_table_url = player.page.url
    evening.execute("end_round", round_number=1)
    expect(player.page.get_by_text("Round 2 starts in")).to_be_visible()
    evening.execute("start_round", round_number=2)
    player.wait_for_prompt()
    assert player.page.url != first_table_url


def test_a_club_is_started_joined_and_sat_down_in(create_player):
    ann, bob = create_player(), create_player()
    ann.page.goto("/game-night")
    ann.get_button("Start a club").click()
    ann.page.get_by_label("Club name").fill("<b>Tuesday</b>")
    ann.page.get_by_label("Your name").fill("Ann")
    assert ann.get_violations() == []
    ann.get_button("Start the club").click()
    link = ann.page.get_by_label("Invitation link").input_value()
    bob.page.goto(link)
    bob.page.get_by_label("Your name").fill("Bob")
    assert bob.get_violations() == []
    bob.get_button("Join").click()
    expect(ann.page.get_by_role("heading", name="Members (2)")).to_be_visible()
    ann.get_button("Open a table").click()
    bob.page.goto(link)
    expect(bob.page.get_by_role("heading", level=1)).to_have_text("<b>Tuesday</b>")
    bob.get_button("Sit down").click()
    expect(bob.page.get_by_text("Waiting for Ann to start")).to_be_visible()


def test_a_claim_and_a_correction_change_a_clubs_standings(server, create_player):
    people = create_people(server, 4)
    club = Club(people[:3])
    club.score_game(["Di", "Bob", "Cy", "Ann"])
    club.join(people[3])
    ann, di = (sign_in(create_player(), person) for person in (people[0], people[3]))
    for player in (ann, di):
        player.page.goto(f"/clubs/{club.id}")
    di.get_button("That’s me").click()
    di.get_button("Claim them").click()
    ann.get_button("Approve").click()
    expect(di.page.locator(".standings-table .own")).to_have_text("1Di311")
    di.get_button("Di").click()
    expect(get_rows(di, "Head-to-head records")).to_have_count(3)
    assert di.get_violations() == []
    di.get_button("Close").click()

    ann.page.get_by_role("radio", name="Games").check()
    ann.get_button("Correct").click()
    ann.dialog.get_by_label("Di").fill("30")
    ann.dialog.get_by_label("Reason").fill("A revoke")
    ann.get_button("Save").click()
    expect(di.page.locator(".standings-table .own")).to_have_text("4Di010")
    with di.page.expect_download() as download:
        di.get_link("Export CSV").click()
    assert '"Di","4","0"' in download.value.path().read_text(encoding="utf-8-sig")
    assert di.get_violations() == []
    di.page.get_by_role("radio", name="Games").check()
    expect(di.page.get_by_text("Corrected by Ann")).to_contain_text("It was 1, 2, 3, 20. A revoke")
    for section in ("Games", "Members", "More"):
        ann.page.get_by_role("radio", name=section).check()
        assert ann.get_violations() == []


def test_a_rematch_shows_the_running_tally(server, player):
    (ann,) = create_people(server, 1)
    client = ann.start_solo_game(deals=1)
    finish_game([client])
    begin_next_deal([client])
    finish_game([client])
    sign_in(player, ann).page.goto(f"/t/{client.table['id']}")
    expect(player.dialog).to_contain_text("2 games at this table")
    expect(get_rows(player, "Running tally")).to_have_count(4)


def test_a_club_section_is_restored_after_back_and_reload(player):
    player.page.goto("/game-night")
    player.get_button("Start a club").click()
    player.page.get_by_label("Club name").fill("Thursdays")
    player.page.get_by_label("Your name").fill("Ann")
    player.get_button("Start the club").click()
    section = player.page.get_by_role("radio", name="Games")
    section.check()
    player.get_link("Keep score").click()
    expect(player.get_button("Start")).to_be_visible()
    player.page.go_back()
    expect(section).to_be_checked()
    player.page.reload()
    expect(section).to_be_checked()
