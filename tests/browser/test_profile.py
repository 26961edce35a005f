"""One player on several devices, and the list of open games."""

import re

from playwright.sync_api import expect


def set_name(player, name):
    player.page.goto("/profile")
    player.page.get_by_label("Your name").fill(name)
    player.page.keyboard.press("Tab")
    expect(player.page.get_by_text("Your name is saved.")).to_be_visible()


def test_a_linked_device_gets_the_seat_profile_and_settings_and_keeps_its_own_game(create_player):
    laptop = create_player()
    cards = laptop.start_solo_game().play_until("play").get_cards()
    table_url = laptop.page.url
    set_name(laptop, "Ann")
    with laptop.page.expect_response("**/api/player"):
        laptop.page.get_by_role("radio", name="Badger").check()
    laptop.get_button("Settings").click()
    with laptop.page.expect_response("**/api/player"):
        laptop.page.get_by_role("radio", name="Slate").check()
    laptop.get_button("Close").click()
    laptop.get_button(re.compile("^Use on another device")).click()

    phone = create_player().start_solo_game()
    phone.page.goto(laptop.page.get_by_label("Sign-in link").input_value())
    expect(phone.page.get_by_role("heading", name="Sign in as Ann?")).to_be_visible()
    expect(phone.page.get_by_text("The 1 game on this device")).to_be_visible()
    assert phone.page.request.get("/api/session").json()["name"] is None
    phone.get_button("Yes, this is me").click()
    expect(phone.get_link("1 more")).to_be_visible()
    expect(phone.page.locator("html")).to_have_attribute("data-cloth", "slate")
    phone.page.goto(table_url)
    assert phone.play_until("play").get_cards() == cards
    phone.page.goto("/profile")
    expect(phone.page.get_by_role("radio", name="Badger")).to_be_checked()

    expect(laptop.dialog).to_contain_text("is now signed in as you")
    laptop.get_button("Close").click()
    laptop.get_button(re.compile("^Unlink ")).click()
    laptop.get_button("Unlink").click()
    expect(laptop.get_button(re.compile("^Unlink"))).to_have_count(0)
    phone.page.goto("/")
    expect(phone.get_link("Played here before?")).to_be_visible()


def test_a_recovery_code_signs_in_and_a_wrong_one_is_refused_in_words(create_player):
    lost_device = create_player().start_solo_game()
    set_name(lost_device, "Ann")
    lost_device.get_button(re.compile("^Recovery code")).click()
    lost_device.get_button("Make my code").click()
    code = lost_device.page.get_by_label("Your recovery code").input_value()

    new_device = create_player()
    new_device.page.goto("/")
    new_device.get_link("Played here before?").click()
    field = new_device.page.get_by_label("Code or link")
    field.fill("AAAA-BBBB")
    field.press("Enter")
    expect(new_device.page.locator(".error-message")).to_contain_text("code")
    expect(field).to_have_value("AAAA-BBBB")
    field.fill(code.lower())
    field.press("Enter")
    new_device.get_button("Yes, this is me").click()
    expect(new_device.get_link("Continue")).to_be_visible()
    new_device.ignore_errors("status of 4")


def test_every_open_game_is_listed_and_can_be_left(player):
    for preset in ("standard", "omnibus", "black_maria"):
        player.start_solo_game(preset).play_until("play")
    player.page.goto("/")
    player.get_link("2 more").click()
    rows = player.page.get_by_role("listitem")
    expect(rows).to_contain_text(["Black Maria", "Omnibus", "Standard"])
    rows.nth(1).get_by_role("button").click()
    player.get_button("Leave").click()
    expect(rows).to_have_count(2)
    rows.first.get_by_role("link").click()
    expect(player.page.locator(".header-bar")).to_contain_text("Black Maria")
