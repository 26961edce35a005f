import re

from playwright.sync_api import expect


def test_a_game_gives_a_rating_and_new_game_suggests_a_level(player):
    player.page.goto("/profile")
    expect(player.page.get_by_text("to get a rating")).to_be_visible()
    player.start_solo_game(deals=4, players=6).play_until("over")
    rating = player.page.request.get("/api/rating").json()
    expect(player.dialog).to_contain_text(f"Your rating: {rating['rating']}")

    player.page.goto("/profile")
    expect(player.page.get_by_text(f"{rating['rating']} ± {rating['uncertainty']}")).to_be_visible()
    assert player.get_violations() == []

    player.page.goto("/new")
    level = rating["suggested_level"]
    player.get_button(f"Choose {level}").dispatch_event("click")
    expect(player.page.get_by_role("radio", name=re.compile(level, re.IGNORECASE))).to_be_checked()
