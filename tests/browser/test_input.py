"""Input is never lost, and never reaches a control that it was not meant for."""

import re

from playwright.sync_api import expect

from tests.browser.driver import GET_CENTER
from tests.game.positions import ONE_SUIT_EACH

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
HAS_SEAT_LIST_OR_RELOADED = """() => document.querySelector(".seat-list") ||
  performance.getEntriesByType("navigation")[0].type === "reload\""""


def open_house_rules(player):
    player.page.goto("/new")
    player.page.get_by_text("House rules", exact=True).click()


def choose_player_count(player, count):
    player.page.get_by_role("radiogroup", name="Players").get_by_label(str(count)).check()


def test_late_responses_take_away_neither_typed_digits_nor_a_click(player):
    open_house_rules(player)
    held_routes = []
    player.page.route("**/api/rules?*", lambda route: held_routes.append(route))
    target = player.page.get_by_role("spinbutton", name="Target", exact=True)
    target.fill("")
    expect(player.page.locator("footer")).to_contain_text("Enter a number for Target.")
    target.press_sequentially("15")
    with player.page.expect_request("**/api/rules?*150*"):
        while held_routes:
            held_routes.pop().continue_()
        target.press("0")
    choose_player_count(player, 6)
    while held_routes:
        held_routes.pop().continue_()
    player.page.unroute_all()
    player.get_button("Deal").click()
    expect(player.page.locator(".seat")).to_have_count(6)
    expect(player.page.locator(".header-bar")).to_contain_text("to 150")


def test_the_form_shows_house_rules_after_a_reload_and_a_preset_resets_them(player):
    open_house_rules(player)
    player.get_button("Add a deal").click()
    expect(player.page.locator("footer")).to_contain_text("House rules")
    choose_player_count(player, 3)
    expect(player.page.locator("footer")).to_contain_text("3 players")
    player.page.reload()
    standard = player.page.get_by_role("radio", name=re.compile("^Standard")).first
    expect(standard).not_to_be_checked()
    expect(player.get_link("Read or print")).to_have_attribute("href", re.compile("players=3"))
    standard.check()
    expect(player.page.locator("footer")).to_contain_text("4 players")
    player.ignore_errors("status of 400")


def test_repeated_enter_does_not_start_a_rematch(player, set_hands):
    set_hands(*ONE_SUIT_EACH)
    player.start_solo_game(passing=["hold"], target=26).get_button("Finish the deal").click()
    while player.get_prompt() != "over":
        player.page.keyboard.down("Enter")
    player.page.keyboard.down("Enter")
    player.page.reload()
    expect(player.dialog).to_contain_text("You win")


def test_a_double_click_does_not_reach_the_control_that_appears_under_it(player):
    player.start_solo_game()
    point = player.page.evaluate(GET_CENTER, ".hand button:nth-child(2)")
    card = player.get_cards()[1]
    player.page.mouse.dblclick(*point)
    assert player.get_cards("[aria-pressed=true]") == [card]


def test_a_card_can_be_chosen_during_the_dealing_and_is_remembered_by_a_reload(create_player):
    player = create_player(preferences={"speed": "relaxed"}, reduced_motion="no-preference")
    player.start_solo_game().page.keyboard.press("Enter")
    first_card = player.get_cards()[0]
    assert player.get_cards("[aria-pressed=true]") == [first_card]
    player.page.reload()
    assert player.play_until("pass").get_cards("[aria-pressed=true]") == [first_card]


def test_back_closes_a_dialog_before_it_leaves_the_table(player):
    player.page.goto("/")
    player.get_button("Play").click()
    player.get_button("Menu").click()
    player.dialog.wait_for()
    player.page.evaluate("history.back()")
    expect(player.dialog).to_have_count(0)
    expect(player.page).to_have_url(re.compile("/t/"))
    expect(player.hand).to_have_count(13)
    player.page.evaluate("history.back()")
    expect(player.get_button("Play")).to_be_visible()


def test_the_game_and_its_settings_work_with_storage_blocked(player):
    player.page.add_init_script(BLOCK_STORAGE)
    player.page.goto("/")
    player.get_button("Play").click()
    player.get_button("Menu").click()
    player.get_button("Settings").click()
    player.page.get_by_role("radio", name="Dark").check()
    expect(player.page.locator("html")).to_have_attribute("data-theme", "dark")
    ascending_cards = player.get_cards()
    player.page.get_by_role("radio", name="High to low").check()
    player.get_button("Close").click()
    descending_cards = player.get_cards()
    for suit in "CDHS":
        expected = [card for card in reversed(ascending_cards) if card[1] == suit]
        assert [card for card in descending_cards if card[1] == suit] == expected


def test_an_unsupported_browser_is_told_which_browsers_work(player):
    player.page.add_init_script("delete Array.prototype.toSorted")
    player.page.goto("/")
    expect(player.page.get_by_text("It needs Safari 16")).to_be_visible()
    expect(player.get_button("Play")).to_be_hidden()


def test_a_dialog_that_fails_to_download_leaves_a_working_table(player):
    cards = player.start_solo_game().get_cards()
    player.page.route("**/table-management.js", lambda route: route.abort(), times=1)
    player.get_button("Menu").click()
    player.get_button("Seats and invitation").click()
    expect(player.page.get_by_role("alert")).to_contain_text("not answering")
    # Either the retry opens the dialog, or the page reloads to clear the failed import.
    player.page.wait_for_function(HAS_SEAT_LIST_OR_RELOADED)
    assert player.play_until("pass").get_cards() == cards
    player.ignore_errors("ERR_FAILED")
