import re

from playwright.sync_api import expect

NAMES = ("Ann", "Bob", "Cy", "Di")


def start_sheet(player, query="", names=NAMES):
    player.page.goto(f"/score?{query}")
    for seat, name in enumerate(names):
        player.page.get_by_role("textbox", name=f"Player {seat + 1}").fill(name)
    player.get_button("Start").click()
    expect(player.page.get_by_text(f"{names[0]} deals.")).to_be_visible()


def choose_team(scope, legend, name):
    group = scope.get_by_role("group", name=re.compile(legend))
    group.get_by_role("radio", name=name).check()


def press_keys(scope, *labels):
    for label in labels:
        scope.locator(".keypad").get_by_role("button", name=str(label), exact=True).click()


def enter_deal(player, queen_taker, *heart_counts):
    choose_team(player.page, "Queen of spades", queen_taker)
    press_keys(player.page, *heart_counts)
    player.get_button("Save deal").click()


def expect_totals(player, *totals):
    expect(player.page.locator(".team-totals strong")).to_have_text(
        [str(total) for total in totals]
    )


def test_a_game_is_kept_followed_and_corrected(create_player):
    owner = create_player()
    owner.page.goto("/score")
    expect(owner.get_button("Start")).to_be_visible()
    assert owner.get_violations() == []
    start_sheet(owner, "target=40")
    follower = create_player()
    follower.page.goto(owner.page.url)
    expect_totals(follower, 0, 0, 0, 0)
    expect(follower.get_button("Save deal")).to_have_count(0)

    enter_deal(owner, "Bob", 9, 9)
    expect(owner.page.get_by_text("There are 13 hearts, but these add up to 18.")).to_be_visible()
    enter_deal(owner, "Bob", 2, 0)
    expect_totals(follower, 9, 15, 0, 2)
    expect(follower.page.locator(".next-deal")).to_contain_text("Bob deals. Pass right.")
    assert owner.get_violations() == []

    enter_deal(owner, "Ann", 13)
    expect(follower.page.get_by_role("heading", name="Ann wins with 9")).to_be_visible()
    expect(follower.announcements).to_contain_text("Ann shot the moon: 26 to everyone else.")
    assert follower.get_violations() == []

    owner.get_button("Correct deal 1 left").click()
    choose_team(owner.dialog, "Queen of spades", "Cy")
    assert owner.get_violations() == []
    owner.get_button("Save correction").click()
    expect_totals(follower, 9, 28, 39, 28)
    expect(owner.page.get_by_role("heading", name="Deal 3")).to_be_visible()


def test_entries_survive_a_dropped_connection_and_a_reload(player):
    start_sheet(player)
    sheet_api = re.compile("/api/score-sheets/")
    player.context.route(sheet_api, lambda route: route.abort())
    enter_deal(player, "Ann", 4, 3, 3)
    enter_deal(player, "Bob", 0, 0, 6)
    choose_team(player.page, "Queen of spades", "Cy")
    press_keys(player.page, 1)
    player.page.reload()
    expect(player.page.get_by_text("Waiting to be sent")).to_have_count(2)
    expect(player.page.locator(".next-deal")).to_contain_text("Cy deals. Pass across.")
    expect(player.page.get_by_text("No connection")).to_be_visible()
    player.context.unroute(sheet_api)
    expect_totals(player, 17, 16, 9, 10)
    press_keys(player.page, 2, 3)
    player.get_button("Save deal").click()
    expect_totals(player, 18, 18, 25, 17)
    player.ignore_errors("ERR_FAILED")


def test_a_deal_is_entered_with_the_keyboard_alone(player):
    start_sheet(player, "preset=partnership")
    player.page.get_by_role("heading", name="Score sheet").focus()
    # The Queen for the second team, five hearts for the first, then past Revoke to Save.
    for key in ["Tab", "ArrowRight", "Tab", *["Tab"] * 6, "Enter", *["Tab"] * 10, "Enter"]:
        player.page.keyboard.press(key)
    expect_totals(player, 5, 21)
    expect(player.announcements).to_contain_text("Totals: Ann & Cy 5, Bob & Di 21. Bob deals.")


def test_spot_hearts_the_jack_and_the_bonus_are_asked_for(player):
    query = "preset=spot&players=3&jack_of_diamonds=-10&no_tricks_bonus=-5&fbclid=x"
    start_sheet(player, query, NAMES[:3])
    choose_team(player.page, "Queen of spades", "Ann")
    choose_team(player.page, "Jack of diamonds", "Cy")
    press_keys(player.page, "A of hearts: Cy", "2 of hearts: Cy")
    player.page.get_by_role("checkbox", name="Bob").check()
    assert player.get_violations() == []
    player.get_button("Save deal").click()
    expect_totals(player, 41, "−5", 78)


def test_a_deal_entered_offline_waits_for_a_decision_if_another_device_got_there_first(player):
    start_sheet(player)
    sheet_api = re.compile("/api/score-sheets/.*/deals/")
    player.context.route(sheet_api, lambda route: route.abort())
    enter_deal(player, "Ann", 4, 3, 3)
    revoke = {"taken_cards": [], "heart_counts": None, "trickless_seats": [], "revoking_seat": 1}
    deal_url = player.page.url.replace("/score/", "/api/score-sheets/") + "/deals/other"
    player.page.request.put(deal_url, data={"index": 0, "outcome": revoke})
    expect(player.page.get_by_text("Bob revoked.")).to_be_visible()
    player.context.unroute(sheet_api)
    player.get_button("Save it anyway").click()
    expect_totals(player, 17, 29, 3, 3)
    player.ignore_errors("ERR_FAILED|409")


def test_a_finished_sheet_is_renamed_played_again_and_deleted(player):
    start_sheet(player, "deals=1")
    player.get_button("Revoke…").click()
    choose_team(player.page, "Who revoked", "Di")
    player.get_button("Save deal").click()
    player.get_button("Players").click()
    player.dialog.get_by_role("textbox", name="Player 2").fill("<b>Rob")
    player.get_button("Save").click()
    expect(player.page.get_by_role("heading", name="Ann, <b>Rob and Cy win with 0")).to_be_visible()
    player.get_button("Play again").dblclick()
    expect(player.page.get_by_text("<b>Rob deals. Pass left.")).to_be_visible()
    player.get_button("Delete sheet").click()
    player.get_button("Delete").click()
    expect(player.page.get_by_role("heading", name="Scorekeeper")).to_be_visible()
    assert len(player.page.request.get("/api/score-sheets").json()) == 1
    player.ignore_errors("404")


def test_long_names_are_legible_and_do_not_move_the_keypad(player):
    start_sheet(player, names=("Jo", "Bartholomew", "Margaret", "Di"))
    get_top = "keypad => keypad.getBoundingClientRect().top + scrollY"
    initial_top = player.page.locator(".keypad").evaluate(get_top)
    enter_deal(player, "Jo", 3, 4, 5)
    expect_totals(player, 16, 4, 5, 1)
    assert player.page.locator(".keypad").evaluate(get_top) == initial_top
    labels = player.page.locator(".team-grid bdi", has_text="Margaret")
    overflows = labels.evaluate_all("nodes => nodes.map(n => n.scrollWidth - n.clientWidth)")
    assert overflows == [0, 0, 0]
