import random
import re

import pytest
from playwright.sync_api import expect

from hearts.server.lessons.catalog import load_lessons

# Returns what a lesson is waiting for, if anything.
GET_LESSON_STATE = """() => {
  const panel = document.querySelector(".tutorial-panel")?.textContent ?? "";
  if (panel.includes("Go on")) return "outcome";
  if (/Lesson complete|Over to you/.test(panel)) return "complete";
  if (document.querySelector(".tray [data-direction='']")) return "received";
  if (panel && document.querySelector(".hand [aria-disabled=false]")) return "move";
}"""


def wait_for_lesson_state(player):
    return player.page.wait_for_function(GET_LESSON_STATE, polling=10).json_value()


def act_randomly(player, rng):
    match rng.choice(["card"] * 8 + ["hint", "pass", "undo", "reload"]):
        case "card":
            player.click_card(rng.choice(player.get_cards() or [""]))
        case "hint":
            player.get_button("Hint").dispatch_event("click")
        case "pass":
            player.click(".pass-button")
        case "undo":
            player.get_button("Undo").dispatch_event("click")
        case "reload":
            player.page.reload()


def follow_hint(player):
    """Make the move that Hint suggests, which the lesson must accept."""
    player.get_button("Hint").dispatch_event("click")
    suggested = "[aria-label*=suggested]"
    player.page.locator(f".hand button{suggested}").first.wait_for()
    hand_size = len(player.get_cards())
    if player.get_prompt() == "pass":
        for card in player.get_cards(f"{suggested}[aria-pressed=false]"):
            player.get_card(card).dispatch_event("click")
        player.page.locator(".pass-button").dispatch_event("click")
        expect(player.page.locator(".pass-button")).to_have_count(0)
    else:
        player.get_card(player.get_cards(suggested)[0]).dispatch_event("click")
        expect(player.hand).to_have_count(hand_size - 1)


# The server's tests walk every lesson. These differ on the page: highlights, a pass, a late start.
@pytest.mark.parametrize("lesson_id", ["guided", "passing", "stopping"])
def test_after_a_random_walk_the_hints_lead_to_the_end(player, lesson_id):
    rng = random.Random(lesson_id)
    player.page.goto(f"/learn/{lesson_id}")
    player.get_button(re.compile("Start the")).click()
    for _ in range(16):
        state = wait_for_lesson_state(player)
        if state == "outcome" and rng.random() < 0.8:
            player.click(".tutorial-panel .button")
        else:
            act_randomly(player, rng)
    # The reload discards any hint or move that is still in flight.
    player.page.reload()
    while (state := wait_for_lesson_state(player)) != "complete":
        if state == "move":
            follow_hint(player)
        else:
            player.click(".tutorial-panel .button" if state == "outcome" else ".table-center")
    lesson = load_lessons()[lesson_id]
    expect(player.page.get_by_role("complementary")).to_contain_text(lesson.conclusion)
    if lesson.theme:
        player.get_button("Try its puzzles").click()
        expect(player.page.get_by_role("group", name="This set")).to_be_visible()
        player.get_link("Learn").click()
        expect(player.get_link(f"{lesson.title} , done")).to_be_visible()


def test_a_wrong_card_is_explained_and_not_played(player):
    player.page.goto("/learn/stopping")
    assert player.get_violations() == []
    player.get_button("Start the lesson").click()
    wait_for_lesson_state(player)
    player.get_card("KH").click()
    expect(player.status_line).to_contain_text("the only card that can stop Robin")
    expect(player.hand).to_have_count(5)
    assert player.get_violations() == []
