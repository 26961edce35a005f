import re

from playwright.sync_api import expect

from hearts import Card, Cards, coach
from hearts.coach.puzzles import load_puzzles
from tests.browser.driver import DESKTOP


def open_puzzle(player, set_name):
    player.page.goto(f"/puzzles/{set_name}")
    question = player.page.request.get(f"/api/puzzle-sets/{set_name}").json()["question"]
    return load_puzzles()[question["id"]]


def get_card_button(player, card):
    return player.get_button(re.compile(f"^{Card(card).name}$", re.IGNORECASE))


def test_a_puzzle_is_solved_with_the_keyboard_alone(player):
    puzzle = open_puzzle(player, "ducking_queen")
    keyboard = player.page.keyboard
    expect(player.hand).to_have_count(len(puzzle.to_view().hand))
    assert player.get_violations() == []
    keyboard.press("Tab")
    best = get_card_button(player, puzzle.best[0])
    while not best.evaluate("button => button === document.activeElement"):
        keyboard.press("ArrowLeft")
    keyboard.press("Enter")
    expect(best).to_have_attribute("aria-pressed", "true")
    keyboard.press("Enter")
    comment = player.page.get_by_role("group", name="Comment")
    expect(comment).to_contain_text(re.compile(r"Right\..*rating: \d+ \(\+\d+\)"))
    expect(player.get_button("Next")).to_be_focused()
    assert player.get_violations() == []
    keyboard.press("Enter")
    expect(player.get_button("So far")).to_be_visible()
    player.get_button("So far").click()
    expect(player.dialog.get_by_role("columnheader")).to_have_count(5)
    assert player.get_violations() == []


def test_a_wrong_pass_is_explained_on_a_wide_screen(create_player):
    player = create_player(size=DESKTOP)
    puzzle = open_puzzle(player, "passing")
    choices = sorted(key.split() for key in puzzle.costs)
    wrong_index = choices.index(list(puzzle.costs)[-1].split())
    player.page.get_by_role("group", name="Passes").get_by_role("button").nth(wrong_index).click()
    assert player.get_violations() == []
    player.get_button(re.compile("^Pass ")).dblclick()
    expect(player.page.get_by_role("group", name="Comment")).to_contain_text("Not the best")
    expect(player.page.get_by_role("img", name=re.compile(", best$"))).to_have_count(3)
    player.get_link("Puzzles").click()
    expect(player.page.get_by_text("Provisional rating")).to_be_visible()
    assert player.get_violations() == []


def test_a_mistake_is_shown_in_the_review_the_history_and_as_a_puzzle(player, monkeypatch):
    def judge_decision(decision):
        """Only the pass is a mistake, whatever the network thinks."""
        step, view, cards = decision
        if step is not None:
            return coach.Verdict(step, cards, 5, cards, 0, "", None, coach.Explanation("Sound."))
        best = Cards(sorted(set(view.hand).difference(cards))[:3])
        return coach.Verdict(step, cards, 5, best, 2, "", "passing", coach.Explanation("Risky."))

    monkeypatch.setattr(coach, "judge_decision", judge_decision)
    player.start_solo_game(deals=1).play_until("over")
    expect(player.dialog.locator(".deal-summary dd").last).to_have_text("2.0")
    player.page.goto("/history")
    expect(player.get_button("The pass 2.0")).to_be_visible()
    assert player.get_violations() == []
    player.page.goto("/")
    player.get_link("Retry 1 mistake").click()
    expect(player.hand).to_have_count(13)
    for index in range(3):
        player.hand.nth(index).click(position={"x": 8, "y": 20})
    player.get_button(re.compile("^Pass ")).click()
    expect(player.page.get_by_role("group", name="Comment")).to_contain_text("It comes back in")
    player.get_button("Next").click()
    expect(player.page.get_by_role("heading", name="None to retry now")).to_be_visible()
