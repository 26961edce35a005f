"""The rules page and the card art, in Chromium, from the real server."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from hearts.game.cards import PACK


@pytest.fixture
def phone(player):
    yield player.page
    player.ignore_errors("status of 400")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_page_fits_a_phone_and_passes_axe(phone, player, theme):
    phone.emulate_media(color_scheme=theme)
    phone.goto("/rules/card.pdf?preset=black_maria&title=😀")
    expect(phone.get_by_role("alert")).to_contain_text("The title cannot be typeset")
    expect(phone.locator("#scoring").get_by_role("img", name="King of Spades")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert player.get_violations() == []


def test_the_form_gives_the_card_of_the_rules_on_the_page(phone):
    phone.goto("/rules?preset=omnibus&passing=right,hold")
    expect(phone.get_by_label("US Letter")).to_be_checked()
    phone.get_by_label("A4").check()
    phone.get_by_label("Title for the cover").fill("Ann & Bo")
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Get the card").click()
    page = PdfReader(download.value.path()).pages[0]
    assert round(page.mediabox.width) == 842
    printed = " ".join(page.extract_text().split())
    for expected_text in ("Ann & Bo", "−10 points", "goes right, hold"):
        assert expected_text in printed


@pytest.fixture
def faces(phone):
    """What each card shows, drawn 250 wide in the four-colour pack."""
    phone.goto("/rules")
    return phone.evaluate(
        """async codes => {
          const { CardFace } = await import("/static/art/cards.js");
          const { h, render } = await import("/static/view/index.js");
          document.documentElement.dataset.pack = "four";
          return Object.fromEntries(codes.map(code => {
            const container = document.body.appendChild(document.createElement("div"));
            render(h(CardFace, { card: code }), container);
            const face = container.firstChild;
            face.style.width = "250px";
            const left = face.getBoundingClientRect().left;
            const rank = face.querySelector(".art-rank");
            const pen = parseFloat(getComputedStyle(rank).strokeWidth) / 2;
            const pip = rank.nextSibling.getBoundingClientRect();
            return [code, {
              pips: face.querySelectorAll(".art-suit").length,
              index: Math.max(rank.getBoundingClientRect().right + pen, pip.right) - left,
              blank: [...face.querySelectorAll("path")].filter(p => !p.getTotalLength()).length,
              ink: getComputedStyle(rank).stroke,
              paper: getComputedStyle(face.firstChild).fill,
            }];
          }));
        }""",
        [str(card) for card in PACK],
    )


def test_every_card_is_drawn_whole_with_its_index_in_the_left_three_tenths(faces):
    assert {face["blank"] for face in faces.values()} == {0}
    assert max(face["index"] for face in faces.values()) <= 75


def test_a_number_card_has_as_many_pips_as_its_rank_besides_the_two_in_its_corners(faces):
    for card in PACK:
        if card.rank <= 10:
            assert faces[str(card)]["pips"] == card.rank + 2


def test_the_four_suit_colours_differ_and_have_aa_contrast(faces):
    def luminance(colour):
        channels = [int(part) / 255 for part in colour[4:-1].split(",")]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    colours = {(face["ink"], face["paper"]) for face in faces.values()}
    assert len(colours) == 4
    for ink, paper in colours:
        assert (luminance(paper) + 0.05) / (luminance(ink) + 0.05) >= 4.5
