import re

from playwright.sync_api import expect

from hearts import Card

HAND = "2C 7C KC 3D 9D QD 4H 8H JH 3S 9S QS AS"
# The ace is led, so the Queen is the best card by a wide margin.
RECORD = f"Hearts record 1\nDeal 1: hold\nHand 0: {HAND.replace('AS', 'KS')}\n"
TRICKS = "Trick 1: 2C AC 9C JC\nTrick 2: AS JS 8S\n"


def tap_cards(player, cards):
    for card in cards.split():
        name = re.compile(f"^{Card(card).name}$", re.IGNORECASE)
        player.get_button(name).dispatch_event("click")


def test_a_record_gets_its_error_and_then_advice_on_one_phone_screen(player):
    page = player.page
    page.goto("/records")
    page.get_by_label("Record").fill(RECORD + TRICKS.replace("JS", "QS"))
    player.get_button("Review").click()
    expect(page.locator(".error-message")).to_contain_text("Line 5")
    player.ignore_errors("status of 400")
    assert player.get_violations() == []
    file = {"name": "deal.txt", "mimeType": "text/plain", "buffer": (RECORD + TRICKS).encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("img", name=re.compile(", best$"))).to_have_count(1)
    for locator in (
        page.get_by_role("group", name="Your hand"),
        page.get_by_role("group", name="Comment"),
        player.get_button("Step back"),
        player.get_button("Show me"),
    ):
        expect(locator).to_be_in_viewport(ratio=0.99)
    assert player.get_violations() == []

    player.get_button("Key cards").click()
    expect(player.dialog.get_by_role("cell").first).to_have_text(re.compile(r"\d+%"))
    assert player.get_violations() == []
    player.get_button("Close").click()
    player.get_button("Show me").click()
    expect(page.get_by_role("img", name="hidden cards")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("group", name="Comment")).to_contain_text("took the trick")
    assert player.get_violations() == []
    page.keyboard.press("Escape")
    expect(player.get_button("Next decision")).to_be_focused()


def test_cards_tapped_in_survive_a_reload_and_an_impossible_card(player):
    page = player.page
    page.goto("/records/new")
    page.get_by_label("The pass").select_option(label="No pass")
    tap_cards(player, f"5C 5C {HAND}")
    tap_cards(player, "2C AC 9C JC 5S JS 8S")
    heading = page.get_by_role("heading", level=2)
    expect(heading).to_have_text("Trick 2: You played…")
    tap_cards(player, "3D")
    expect(page.locator(".error-message")).to_contain_text("follow suit")
    player.ignore_errors("status of 400")
    page.reload()
    player.get_button("Undo").click()
    expect(heading).to_have_text("Trick 2: Right played…")
    assert player.get_violations() == []
    tap_cards(player, "TS")
    player.get_button("Ask the coach").click()
    expect(page.get_by_role("img", name=re.compile(", best$"))).to_have_count(1)
    page.go_back()
    tap_cards(player, "9S")
    player.get_button("Ask the coach").click()
    expect(page.get_by_role("group", name="Comment")).to_contain_text("The record stops here.")
    page.get_by_role("link", name="Your own deals").click()
    expect(page.locator(".record-list li")).to_have_count(1)


def test_a_hand_of_five_rows_does_not_overlap_the_near_label(player):
    player.page.goto("/records")
    player.page.get_by_label("Record").fill(
        "Hearts record 1\nDeal 1: hold\n"
        "Hand 0: 2C 9C TC JC 2D JD KD 4S 5S 9S 4H JH KH\n"
        "Hand 1: 6C 8C 4D QD 6S 7S 2H 5H 7H 8H TH QH AH\n"
        "Hand 2: QC AC 3D 7D AD 2S 3S 8S JS QS KS 3H 6H\n"
        "Hand 3: 3C 4C 5C 7C KC 5D 6D 8D 9D TD TS AS 9H\n"
        "Trick 1: 2C 8C AC KC\nTrick 2: 2S TS\n"
    )
    player.get_button("Review").click()
    rows = player.page.locator(".study-left .study-hand > span")
    expect(rows).to_have_count(5)
    card_box = rows.last.locator(".study-card").first.bounding_box()
    label_box = player.page.locator(".study-near").bounding_box()
    assert card_box["y"] + card_box["height"] <= label_box["y"]
