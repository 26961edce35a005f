import re

from playwright.sync_api import expect


def test_the_guided_deal_teaches_each_idea_at_the_real_table(player):
    player.page.goto("/")
    player.get_link("Learn").click()
    player.get_button("Start the guided deal").click()
    guide = player.page.get_by_role("complementary", name="Guide")
    expect(guide).to_contain_text("The pass")
    player.play_until("pass").click_card("4C")
    expect(player.status_line).to_contain_text("For this lesson, pass the")
    player.pass_cards(["AS", "KD", "QD"])
    for lesson, situation, card, outcome in [
        ("Follow suit", "Follow suit: clubs", "AC", "You take the trick"),
        ("Your lead", "Your turn to lead", "3D", "Robin takes the trick."),
        ("A void", "void in diamonds", "QS", "the Lady: 13 points"),
        ("Breaking hearts", "void in diamonds", "KH", "1 point"),
    ]:
        player.play_until("play")
        expect(guide.get_by_role("heading")).to_have_text(lesson)
        expect(player.status_line).to_contain_text(situation)
        player.click_card(card)
        expect(player.status_line).to_contain_text(outcome)
        player.get_button("Go on").click()
    while player.get_cards():
        player.answer_prompt(player.wait_for_prompt())
    expect(guide).to_contain_text("shoot the moon")
    player.get_button("Go on").click()
    expect(player.get_link("Play a real game")).to_be_visible()


def test_a_hint_the_counting_aid_and_undo(player):
    player.start_solo_game().get_button("Hint").click()
    player.status_line.get_by_role("button", name=re.compile("best")).click()
    assert len(player.get_cards("[aria-pressed=true]")) == 3
    expect(player.page.locator(".header-bar")).to_contain_text("Assisted")
    player.get_button("Pass left").click()
    while len(player.play_until("play").get_legal_cards()) < 2:
        player.answer_prompt("play")
    hand = player.get_cards()
    player.get_button("Count cards").click()
    expect(player.page.get_by_role("region", name="Cards still out")).to_be_visible()
    player.get_button("Hint").click()
    expect(player.hand.and_(player.get_button(re.compile("suggested")))).to_have_count(1)
    player.answer_prompt("play")
    player.play_until("play").get_button("Undo").click()
    expect(player.hand).to_have_count(len(hand))


def test_a_deal_is_reviewed_tried_again_sent_to_a_friend_and_kept_in_the_history(
    player, create_player
):
    player.start_solo_game(deals=1).play_until("over")
    expect(player.dialog.locator(".deal-summary dd").last).to_have_text(re.compile(r"\d+\.\d"))
    player.get_link("Review this deal").click()
    expect(player.page.locator(".study-hand")).to_have_count(3)
    expect(player.page.locator(".summary dd").last).to_have_text(re.compile(r"\d+\.\d"))
    expect(player.page.get_by_role("img", name="Expected score at each decision")).to_be_visible()

    player.get_button("Send to a friend").click()
    friend = create_player()
    friend.page.goto(player.page.get_by_label("Link to the deal").input_value())
    friend.get_button("Play the deal").click()
    friend.play_until("over")
    expect(friend.dialog).to_contain_text(re.compile(r"Your friend scored .*(win by|A tie)"))

    player.get_button("Close").click()
    for _ in range(3):
        player.get_button("Next decision").click()
    trick = int(player.page.locator(".stepper h2").inner_text().split()[-1])
    player.get_button("Try again").click()
    assert len(player.play_until("play").get_cards()) == 14 - trick

    player.page.goto("/history")
    expect(player.page.locator(".past-games a")).to_have_count(1)
    with player.page.expect_download() as export:
        player.get_link("Export").click()
    assert export.value.suggested_filename == "hearts-history.zip"
    player.get_button("Delete…").click()
    player.get_button("Delete").click()
    expect(player.page.get_by_text("Each game that you finish")).to_be_visible()


def test_the_deal_of_the_day_ends_with_a_line_to_share(player):
    player.page.goto("/daily")
    player.get_button("Play today’s deal").click()
    player.play_until("over").get_link("Share your result").click()
    line = re.compile(r"Hearts \d{4}-\d\d-\d\d ♥ \d+ points?, par \d+\.\d$")
    expect(player.page.get_by_label("Your result")).to_have_value(line)
    player.page.get_by_label("Your name").fill("<b>Ann")
    player.get_button("Appear").click()
    expect(player.page.get_by_role("rowheader")).to_have_text("<b>Ann")
    assert player.get_violations() == []
    player.page.locator(".calendar a").first.click()
    expect(player.get_button("Play this deal")).to_be_visible()
