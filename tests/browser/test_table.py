import re

import pytest
from playwright.sync_api import expect

from hearts import Game
from tests.browser.driver import DESKTOP, PHONE, PHONE_LANDSCAPE, TABLET
from tests.game.positions import ONE_SUIT_EACH, format_suit

# Seat 1 leads the two of clubs. The player has two clubs, and penalty cards that may not follow.
MIXED_HANDS = [
    "KC AC 2H 3H 4H QS 2D 3D 4D 5D 6D 7D 8D",
    "2C 3C 4C 5C 5H 6H 7H 9D TD 2S 3S 4S 5S",
    "6C 7C 8C 9C 8H 9H TH JD QD 6S 7S 8S 9S",
    "TC JC QC JH QH KH AH KD AD TS JS KS AS",
]


def test_one_click_deals_and_a_whole_game_ends_with_a_record_and_a_rematch(player):
    player.page.goto("/")
    player.get_button("Play").click()
    expect(player.hand).to_have_count(13)
    player.play_until("over")
    expect(player.dialog.get_by_role("heading").first).to_contain_text(re.compile("wins?$"))
    expect(player.dialog).to_contain_text("Shuffle verified")
    totals = player.dialog.locator(".standings td:last-child").all_inner_texts()
    url = player.page.url.replace("/t/", "/api/tables/") + "/record"
    game = Game.from_record(player.page.request.get(url).text())
    assert game.over
    assert sorted(game.totals) == [int(total) for total in totals]
    player.get_button("Rematch").click()
    expect(player.get_button("Pass left")).to_be_visible()
    assert player.get_cards("[aria-pressed=true]") == []


def test_a_whole_game_can_be_played_by_keys_and_by_what_is_read_out(player):
    player.start_solo_game(deals=2)
    keys = player.page.keyboard
    for key, expected_text in [
        ("h", "Clubs: |Diamonds: "),
        ("t", "No cards on the table"),
        ("s", "You: 0"),
    ]:
        keys.press(key)
        expect(player.announcements).to_contain_text(re.compile(expected_text))
    while (prompt := player.wait_for_prompt()) != "over":
        if prompt == "pass":
            for key in ["ArrowRight", "Enter"] * 3 + ["p"]:
                keys.press(key)
        elif prompt == "play":
            keys.press("ArrowUp")
            keys.press("Enter")
            expect(player.announcements).to_contain_text("You played the")
        else:
            # Another key in between marks this Enter as deliberate.
            keys.press("Shift")
            keys.press("Enter")
    expect(player.announcements).to_contain_text(re.compile(r"wins?\. You: \d+"))


def test_cards_that_may_not_be_played_go_grey_and_say_why(player, set_hands):
    set_hands(*MIXED_HANDS)
    player.start_solo_game(passing=["hold"]).play_until("play")
    assert player.get_legal_cards() == ["KC", "AC"]
    expect(player.page.locator(".sprite.dimmed")).to_have_count(11)
    queen = player.hand.and_(player.get_button(re.compile("^Queen of spades")))
    expect(queen).to_have_attribute("aria-disabled", "true")
    player.click_card("QS")
    expect(player.status_line).to_contain_text("You must follow suit")
    assert len(player.get_cards()) == 13


def test_a_finished_trick_pauses_with_its_taker_and_is_already_the_last_trick(
    create_player, set_hands
):
    set_hands(*MIXED_HANDS)
    player = (
        create_player(preferences={"speed": "relaxed"})
        .start_solo_game(passing=["hold"])
        .play_until("play")
    )
    player.click_card("AC")
    expect(player.page.locator(".seat[data-taking]")).to_have_attribute("aria-label", "You")
    expect(player.page.locator(".sprite.played")).to_have_count(4)
    player.get_button("Last trick").click()
    expect(player.dialog.locator(".taker")).to_contain_text("Ace of clubs")


def test_glossary_terms_are_explained_where_they_appear(player, set_hands):
    set_hands(*MIXED_HANDS)
    player.start_solo_game(passing=["hold"]).play_until("play")
    player.status_line.get_by_role("button", name="Follow suit").click()
    expect(player.page.locator(".glossary-popover")).to_contain_text("suit")


def test_a_pass_can_be_changed_and_what_arrives_stays_marked_until_the_first_play(player):
    player.start_solo_game()
    expect(player.status_line).to_contain_text("pass left, to Wren")
    first = player.get_cards()[0]
    for chosen in ([first], []):
        player.click_card(f"{first}")
        assert player.get_cards("[aria-pressed=true]") == chosen
    player.page.reload()
    received = player.play_until("play").hand.and_(player.get_button(re.compile("received")))
    expect(received).to_have_count(3)
    player.answer_prompt("play")
    expect(received).to_have_count(0)


def test_a_finger_plays_a_card_only_with_a_second_tap(create_player, set_hands):
    set_hands(*MIXED_HANDS)
    player = create_player(has_touch=True).start_solo_game(passing=["hold"]).play_until("play")
    player.get_card("KC").tap()
    player.get_card("AC").tap()
    expect(player.status_line).to_contain_text("Tap again to play the Ace of clubs")
    assert len(player.get_cards()) == 13
    player.get_card("AC").tap()
    expect(player.get_card("AC")).to_have_count(0)


def test_a_reload_and_a_restart_resume_the_same_position(player, server):
    player.start_solo_game().play_until("play").answer_prompt("play")
    before = player.play_until("play").get_cards(), player.get_legal_cards()
    player.page.reload()
    assert (player.play_until("play").get_cards(), player.get_legal_cards()) == before
    server.stop()
    expect(player.page.get_by_role("status")).to_contain_text("econnecting")
    server.start()
    expect(player.page.get_by_role("status")).to_be_empty()
    assert (player.play_until("play").get_cards(), player.get_legal_cards()) == before
    player.play_until("between")
    player.ignore_errors("WebSocket connection")


def test_a_decided_deal_finishes_in_one_tap_and_a_moon_that_ends_the_game_is_shown(
    player, set_hands
):
    set_hands(*ONE_SUIT_EACH)
    player.start_solo_game(passing=["hold"], target=26).get_button("Finish the deal").click()
    expect(player.page.locator(".moon-overlay")).to_contain_text("You shot the moon!")
    expect(player.dialog).to_have_count(0)
    expect(player.dialog).to_contain_text("You win")


def test_forced_cards_can_play_themselves(create_player, set_hands):
    set_hands(
        format_suit("C", without="A") + " 2D",
        format_suit("D", without="2") + " AC",
        format_suit("H"),
        format_suit("S"),
    )
    player = create_player(preferences={"playForced": True}).start_solo_game(passing=["hold"])
    expect(player.announcements).to_contain_text("You played the Two of clubs")


def test_suit_colours_alternate_in_a_hand_without_diamonds(player, set_hands):
    hands = [hand.split() for hand in ONE_SUIT_EACH]
    for other in (2, 3):
        hands[0][other], hands[other][0] = hands[other][0], hands[0][other]
    set_hands(*map(" ".join, hands))
    assert list(dict.fromkeys(card[1] for card in player.start_solo_game().get_cards())) == [
        "C",
        "H",
        "S",
    ]


ARE_ALL_REACHABLE = """(buttons) => buttons.every((button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  return width >= 24 && document.elementFromPoint(x + width / 2, y + height / 2) === button;
})"""
IS_SCROLLABLE = """({ documentElement: { scrollWidth, scrollHeight } } = document) =>
  scrollWidth > innerWidth || scrollHeight > innerHeight"""


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_every_card_can_be_touched_at_every_size_with_no_scrolling(player, players):
    player.start_solo_game(players=players)
    # The last is a laptop at 200% zoom.
    for width, height in (PHONE, PHONE_LANDSCAPE, TABLET, DESKTOP, (2560, 1080), (640, 400)):
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )
        assert player.hand.evaluate_all(ARE_ALL_REACHABLE), (width, height)
        assert not player.page.evaluate(f"() => ({IS_SCROLLABLE})()"), (width, height)


def test_the_new_game_screen_remembers_its_choices_and_the_table_shows_them(player):
    player.page.goto("/new")
    player.page.get_by_role("radio", name=re.compile("^Black Maria")).check()
    player.page.get_by_role("radio", name="Master").check()
    expect(player.page.locator("footer")).to_contain_text("3 players")
    player.page.reload()
    expect(player.page.get_by_role("radio", name="Master")).to_be_checked()
    player.get_button("Deal").click()
    expect(player.hand).to_have_count(17)
    expect(player.page.locator(".header-bar")).to_contain_text("Black Maria")


def test_the_page_can_be_installed_and_says_so_when_the_server_is_away(create_player, server):
    player = create_player(service_workers="allow")
    player.page.goto("/")
    manifest = player.page.evaluate("document.querySelector('[rel=manifest]').href")
    for icon in player.page.request.get(manifest).json()["icons"]:
        assert player.page.request.get(manifest.replace("manifest.webmanifest", icon["src"])).ok
    player.page.evaluate("navigator.serviceWorker.ready")
    server.stop()
    player.page.reload()
    expect(player.page.get_by_role("heading")).to_have_text("The table is away")
    server.start()
    expect(player.get_button("Play")).to_be_visible()
    player.ignore_errors("ERR_CONNECTION_REFUSED")


def test_without_javascript_the_page_does_not_seem_to_be_loading(create_player):
    page = create_player(java_script_enabled=False).page
    page.goto("/")
    expect(page.locator(".loading")).to_have_count(1)
    expect(page.locator(".loading")).to_be_hidden()
