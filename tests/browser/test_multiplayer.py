import re

from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, play_together


def test_four_browsers_play_one_game_through_a_reload_and_a_closed_tab(create_player):
    ann = create_player(size=DESKTOP).host_table("Ann", deals=1)
    bob, cy = create_player().join_table(ann, "Bob"), create_player().join_table(ann, "<img src=x>")
    di = create_player()
    di.page.goto("/friends")
    di.page.get_by_label("Table code").fill(ann.page.locator(".code").inner_text().lower())
    di.get_button("Join").click()
    di.sit_down("Di")
    expect(ann.page.get_by_text("Every seat is taken.")).to_be_visible()
    ann.get_button("Start").click()
    players = [ann, bob, cy, di]
    hands = [player.play_until("pass").get_cards() for player in players]
    assert len({card for hand in hands for card in hand}) == 52
    expect(ann.page.get_by_role("group", name="<img src=x>")).to_contain_text("<img src=x>")

    bob.page.reload()
    url = cy.page.url
    cy.page.close()
    cy.page = cy.context.new_page()
    cy.page.goto(url)
    assert [player.play_until("pass").get_cards() for player in players] == hands

    bob.get_button("Chat").click()
    bob.get_button("Good luck!").click()
    expect(di.announcements).to_contain_text("Bob: Good luck!")
    play_together(players, "over")
    totals = {
        tuple(p.dialog.locator(".standings td:last-child").all_inner_texts()) for p in players
    }
    assert len(totals) == 1
    for player in players:
        expect(player.dialog).to_contain_text("Shuffle verified")


def test_a_bot_may_play_for_an_absent_friend_who_can_take_the_seat_back(create_player):
    ann = create_player().host_table("Ann")
    expect(ann.page.get_by_text("listens on this computer only")).to_be_visible()
    bob = create_player().join_table(ann, "Bob")
    ann.get_button("Start").click()
    url = bob.play_until("pass").page.url
    bob.page.goto("/")
    ann.get_button("Let a bot play").click()
    ann.play_until("play")
    bob.page.goto(url)
    expect(ann.page.get_by_role("alert")).to_contain_text("Bob is back")
    play_together([ann, bob], "between")


def test_a_newcomer_gets_cards_from_the_next_deal_and_the_sheet_says_who_played(create_player):
    ann = create_player().host_table("Ann", deals=2)
    ann.get_button("Start").click()
    lee = create_player()
    lee.page.goto(ann.play_until("pass").page.url)
    lee.get_button("Take a seat").click()
    lee.sit_down("Lee")
    expect(lee.page.get_by_text("You get cards from the next deal.")).to_be_visible()
    expect(lee.hand).to_have_count(0)
    ann.play_until("between")
    expect(ann.get_link("Review this deal")).to_be_visible()
    lee.play_until("between").dialog.get_by_text("All the hands").click()
    expect(lee.dialog.get_by_role("group", name="You", exact=True)).to_have_count(0)
    expect(lee.get_link("Review this deal")).to_have_count(0)
    expect(ann.dialog).to_contain_text("Lee takes over from")
    play_together([ann, lee], "over")
    expect(ann.dialog.locator(".standings")).to_contain_text(re.compile(r"\w+, then Lee"))


def test_the_host_hands_an_absent_players_seat_to_their_new_device(create_player):
    ann = create_player().host_table("Ann")
    old_device = create_player().join_table(ann, "Bob")
    ann.get_button("Start").click()
    cards = old_device.play_until("pass").get_cards()
    old_device.page.goto("about:blank")
    new_device = create_player()
    new_device.page.goto(ann.page.url)
    new_device.get_button("Take a seat").click()
    new_device.get_button("I am Bob").click()
    ann.get_button("Yes").click()
    assert new_device.play_until("pass").get_cards() == cards


def test_a_guest_can_start_the_game_after_the_host_has_gone(create_player):
    ann = create_player().host_table("Ann")
    bob = create_player().join_table(ann, "Bob")
    ann.page.goto("about:blank")
    start, become_host = bob.get_button("Start"), bob.get_button("Become the host")
    expect(start.or_(become_host)).to_be_visible()
    if become_host.is_visible():
        become_host.click()
    start.click()
    expect(bob.hand).to_have_count(13)


def test_a_removal_names_the_player_and_can_be_undone(create_player):
    ann = create_player().host_table("Ann")
    bob = create_player().join_table(ann, "Bob")
    ann.get_button("Remove Bob").click()
    bob.get_button("Leave the table").click()
    bob.get_button("Leave").click()
    expect(bob.get_button("Play")).to_be_visible()
    cy = create_player().join_table(ann, "Cy")
    ann.get_button("Remove").click()
    ann.get_button("Remove Cy").click()
    ann.get_button("Remove").click()
    expect(cy.page.get_by_role("heading", name="Not at this table")).to_be_visible()
    ann.get_button("Let back in").click()
    expect(ann.get_button("Let back in")).to_have_count(0)
    cy.join_table(ann, "Cy")


def test_a_card_and_a_chat_line_sent_while_the_server_is_down_arrive_once(create_player, server):
    ann = create_player().host_table("Ann", passing=["hold"])
    ann.get_button("Start").click()
    card = ann.play_until("play").get_legal_cards()[0]
    ann.get_button("Chat").click()
    ann.get_button("Close").click()
    server.stop()
    expect(ann.page.get_by_role("status")).to_contain_text("econnecting")
    ann.click_card(card)
    ann.get_button("Chat").click()
    ann.page.get_by_label("Message", exact=True).fill("Still there?")
    ann.get_button("Send").click()
    expect(ann.dialog).to_contain_text("Sending…")
    server.start()
    expect(ann.dialog).not_to_contain_text("Sending…")
    expect(ann.announcements).to_contain_text("You played the")
    ann.page.reload()
    assert card not in ann.play_until("play").get_cards()
    ann.get_button("Chat").click()
    expect(ann.dialog.get_by_text("Still there?")).to_have_count(1)
    ann.ignore_errors("WebSocket connection|ERR_CONNECTION")


def test_a_player_in_a_review_stays_present_and_is_told_that_the_others_wait(create_player):
    ann = create_player().host_table("Ann")
    bob = create_player().join_table(ann, "Bob")
    ann.get_button("Start").click()
    play_together([ann, bob], "between")
    bob.get_link("Review this deal").click()
    bob.page.get_by_role("heading", name="Review").first.wait_for()
    ann.get_button("Next deal").click()
    expect(bob.page.get_by_text("The others are waiting for you.")).to_be_visible()
    expect(ann.get_button("Waiting for Bob")).to_be_visible()
    bob.get_link("Go back").click()
    bob.get_button("Next deal").click()
    expect(ann.get_button("Pass right")).to_be_visible()
