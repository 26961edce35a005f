"""axe-core on every screen."""

import re

import pytest

from tests.browser.driver import DESKTOP, PHONE
from tests.server.harness import HttpClient


def visit_screens(player, create_player, server):
    """Visit each screen and state in turn, and yield its name."""
    page = player.page
    for path in (
        "/",
        "/new",
        "/friends",
        "/learn",
        "/daily",
        "/history",
        "/rules",
        "/nowhere",
        "/profile",
        "/sign-in",
        "/games",
    ):
        page.goto(path)
        page.get_by_role("heading").first.wait_for()
        page.evaluate(
            "document.querySelectorAll('details').forEach(details => details.open = true)"
        )
        yield path
    player.start_solo_game(deals=1).get_button("Hint").click()
    page.locator(".pass-options").wait_for()
    yield "the pass, with a hint"
    while len(player.play_until("play").get_legal_cards()) in (1, len(player.get_cards())):
        player.answer_prompt("play")
    player.get_button("Count cards").click()
    player.get_button("Hint").click()
    player.get_button(re.compile("suggested")).wait_for()
    yield "a turn, with grey cards, the aid and a hint"
    player.answer_prompt("play")
    player.play_until("play")
    for names in (
        ["Last trick"],
        ["Scores"],
        ["Menu"],
        ["Menu", "Settings"],
        ["Menu", "Rules and help"],
    ):
        for name in names:
            player.get_button(name).click()
        page.get_by_role("dialog", name=re.compile(names[-1])).wait_for()
        yield names[-1]
        player.get_button("Close").click()
    player.play_until("over").dialog.get_by_text("All the hands").click()
    page.locator(".deal-summary").wait_for()
    yield "the end of a game"
    page.get_by_role("link", name="Review this deal").click()
    player.get_button("Next decision").click()
    page.locator("progress").wait_for(state="detached")
    yield "a review"
    (cookie,) = player.context.cookies()
    for _ in range(3):
        HttpClient(server, secret=cookie["value"]).start_solo_game(deals=2).play_game()
    page.goto("/history")
    page.locator(".chart").first.wait_for()
    yield "a history"
    page.goto("/learn/guided")
    player.get_button("Start the guided deal").click()
    page.locator(".tutorial-panel h2").wait_for()
    yield "the guided deal"
    create_player().join_table(player.host_table("Ann"), "Bob")
    player.page.get_by_label("Invitation link").wait_for()
    yield "the lobby"
    player.get_button("Start").click()
    player.play_until("pass").get_button("Chat").click()
    player.dialog.wait_for()
    yield "the chat"
    page.goto("/games")
    page.locator(".item-list").wait_for()
    yield "the open games"
    page.goto("/profile?link")
    link = page.get_by_label("Sign-in link").input_value()
    yield "a sign-in code"
    page.goto(link)
    player.get_link("Carry on").wait_for()
    yield "the confirmation of a sign-in"


@pytest.mark.parametrize(("size", "theme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_no_screen_has_a_wcag_violation(create_player, server, size, theme):
    player = create_player(size=size, color_scheme=theme)
    violations_by_screen = {
        name: player.get_violations() for name in visit_screens(player, create_player, server)
    }
    assert {
        name: violations for name, violations in violations_by_screen.items() if violations
    } == {}
