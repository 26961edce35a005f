"""Measures the geometry and text of the rendered card."""

import json
from contextlib import suppress
from dataclasses import fields
from functools import cache
from io import BytesIO
from itertools import chain, combinations, product
from typing import NamedTuple

import numpy as np
import pdfplumber
import pytest
import segno
import typst
from PIL import Image
from pypdf import PdfReader

from hearts import InvalidRules, Rules
from hearts.cli import main
from hearts.game.rules import CHOICES, get_default_pass_cycle
from hearts.rulebook import card
from hearts.rulebook.card_options import CardOptions, InvalidRulesCard, get_default_paper
from hearts.rulebook.text import (
    SOURCE,
    build_glossary,
    build_irregularities_section,
    build_sections,
    describe_equipment,
)
from tests.rulebook.house_rules import LONGEST_TEXT_RULES, SINGLE_OVERRIDE_RULES

POINTS_PER_MM = 72 / 25.4
PANEL_WIDTH = 63.5
PANEL_HEIGHT = 88.9
STRIP_WIDTH = 4 * PANEL_WIDTH
PAPER_SIZES = {"a4": (297, 210), "letter": (279.4, 215.9)}
LONG_TITLE = "Friday night rules at Grandma Zoë’s little house"
HIGHLIGHT_COLOR = pytest.approx((0xF8 / 255, 0xE3 / 255, 0xA1 / 255), abs=0.01)
SERVER_URL = "https://hearts.example.org"


class BoundingBox(NamedTuple):
    """The bounding box of a character or line, in millimetres from the top left corner."""

    left: float
    top: float
    right: float
    bottom: float
    details: dict


def get_bounding_box(item):
    sides = (item[side] / POINTS_PER_MM for side in ("x0", "top", "x1", "bottom"))
    return BoundingBox(*sides, item)


class RenderedPage:
    def __init__(self, pdf):
        self.pdf = pdf
        with pdfplumber.open(BytesIO(pdf)) as document:
            (page,) = document.pages
            self.size = page.width / POINTS_PER_MM, page.height / POINTS_PER_MM
            self.images = page.images
            self.highlights = [
                get_bounding_box(rectangle)
                for rectangle in page.rects
                if rectangle["fill"] and rectangle["non_stroking_color"] == HIGHLIGHT_COLOR
            ]
            self.characters = [get_bounding_box(item) for item in page.chars]
            self.lines = [get_bounding_box(item) for item in page.lines]

    def get_text(self, left, top, right, bottom):
        """Return the characters entirely inside the box, in content order, without whitespace."""
        return remove_whitespace(
            "".join(
                box.details["text"]
                for box in self.characters
                if left <= box.left and box.right <= right
                if top <= box.top and box.bottom <= bottom
            )
        )

    def get_panel_text(self, index):
        return self.get_text(index * PANEL_WIDTH, 0, (index + 1) * PANEL_WIDTH, PANEL_HEIGHT)

    def get_highlighted_text(self):
        """Return the characters of the panels whose centre is inside a highlight."""
        return remove_whitespace(
            "".join(
                character.details["text"]
                for character in self.characters
                if character.bottom < PANEL_HEIGHT
                if any(
                    box.left < (character.left + character.right) / 2 < box.right
                    and box.top < (character.top + character.bottom) / 2 < box.bottom
                    for box in self.highlights
                )
            )
        )

    @property
    def margin_text(self):
        return self.get_text(0, PANEL_HEIGHT, *self.size)


@cache
def render_page(rules=None, paper="a4", title=""):
    options = CardOptions(paper=paper, title=title, server_url=SERVER_URL)
    return RenderedPage(card.render_card(rules or Rules(), options))


def remove_whitespace(text):
    return "".join(text.split())


for_each_sample = pytest.mark.parametrize(
    ("rules", "paper", "title"),
    [
        (Rules(), "a4", ""),
        (Rules(), "letter", ""),
        (LONGEST_TEXT_RULES, "a4", LONG_TITLE),
        (LONGEST_TEXT_RULES, "letter", LONG_TITLE),
        (Rules.preset("black_maria"), "a4", ""),
        (Rules(players=6, scoring="spot", deals=100), "letter", ""),
    ],
)


@for_each_sample
def test_pdf_is_one_landscape_vector_page_without_print_scaling(rules, paper, title):
    page = render_page(rules, paper, title)
    assert page.size == pytest.approx(PAPER_SIZES[paper], abs=0.01)
    assert page.images == []
    assert PdfReader(BytesIO(page.pdf)).viewer_preferences["/PrintScaling"] == "/None"


@for_each_sample
def test_folds_and_tears_bound_four_poker_cards_from_the_corner(rules, paper, title):
    page = render_page(rules, paper, title)
    edge_lines = [line[:4] for line in page.lines if min(line.left, line.top) < 0.01]
    expected = [
        (x, 0, x, PANEL_HEIGHT)
        for x in (PANEL_WIDTH, 2 * PANEL_WIDTH, 3 * PANEL_WIDTH, STRIP_WIDTH)
    ]
    expected.append((0, PANEL_HEIGHT, PAPER_SIZES[paper][0], PANEL_HEIGHT))
    assert sorted(edge_lines) == [pytest.approx(line, abs=0.01) for line in sorted(expected)]
    assert "FOLD&TEAR" in page.get_text(0, PANEL_HEIGHT, STRIP_WIDTH, PANEL_HEIGHT + 8)
    assert "FOLD&TEAR" in page.get_text(STRIP_WIDTH, 0, STRIP_WIDTH + 8, PANEL_HEIGHT)


def test_folding_by_the_marks_makes_a_concertina_with_the_cover_outside():
    page = render_page()
    layer = 0
    is_face_up = True
    layers = [layer]
    for x in (PANEL_WIDTH, 2 * PANEL_WIDTH, 3 * PANEL_WIDTH):
        before, after = (
            page.get_text(x - 25, 82, x, PANEL_HEIGHT),
            page.get_text(x, 82, x + 25, PANEL_HEIGHT),
        )
        label = before if before.endswith("→") else after.removeprefix("←")
        is_mountain_fold = {"FOLDBACK": True, "FOLDIN": False}[label.removesuffix("→")]
        # Folding back lays the next panel against this one's blank side.
        layer += -1 if is_mountain_fold == is_face_up else 1
        is_face_up = not is_face_up
        layers.append(layer)
    assert layers == [0, -1, -2, -3]


@for_each_sample
def test_text_is_legible_and_clear_of_edges_and_folds(rules, paper, title):
    page = render_page(rules, paper, title)
    width, height = page.size
    for left, top, right, bottom, character in page.characters:
        if character["text"].isspace():
            continue
        assert min(left, top, width - right, height - bottom) >= 6
        assert bottom <= PANEL_HEIGHT - 3 or top >= PANEL_HEIGHT + 3
        if top < PANEL_HEIGHT:
            assert all(
                right <= index * PANEL_WIDTH - 3 or left >= index * PANEL_WIDTH + 3
                for index in (1, 2, 3, 4)
            )
        is_rotated = abs(character["matrix"][0]) < abs(character["matrix"][1])
        assert character["width" if is_rotated else "height"] >= 6.999


@for_each_sample
def test_no_line_of_the_card_is_printed_over_another(rules, paper, title):
    for index in range(4):
        baselines = {
            round(character.details["matrix"][5], 1)
            for character in render_page(rules, paper, title).characters
            if character.top < PANEL_HEIGHT and character.left // PANEL_WIDTH == index
        }
        assert all(abs(a - b) >= 7 for a, b in combinations(baselines, 2))


@for_each_sample
def test_every_sentence_of_the_rules_is_whole_inside_one_panel(rules, paper, title):
    panels = [render_page(rules, paper, title).get_panel_text(index) for index in range(4)]
    idea, *others = build_sections(rules)
    for phrase in ("Hearts", title, *describe_equipment(rules), *idea.paragraphs):
        assert remove_whitespace(phrase).lower() in panels[0].lower()
    sentences = [SOURCE, *(f"{entry.term}. {entry.meaning}" for entry in build_glossary(rules))]
    for section in others:
        sentences += [section.heading, *section.paragraphs, *(text for _, text in section.rows)]
    for sentence in sentences:
        assert any(remove_whitespace(sentence) in panel for panel in panels[1:]), sentence


def test_margin_has_the_steps_and_an_accurate_ruler():
    page = render_page(None, "letter")
    for phrase in ("US Letter", "tall page", "shrinks", "concertina", "exactly 10 cm"):
        assert remove_whitespace(phrase) in page.margin_text
    ticks = [
        line for line in page.lines if line.top > PANEL_HEIGHT and line.bottom - line.top < 5.1
    ]
    ticks = [tick for tick in ticks if tick.left == tick.right and tick.left < 110]
    upper_edge = min(tick.top for tick in ticks)
    offsets = sorted(tick.left for tick in ticks if tick.top < upper_edge + 0.1)
    assert [offset - offsets[0] for offset in offsets] == pytest.approx(list(range(99)), abs=0.01)


@pytest.mark.parametrize(
    ("rules", "rows"),
    [
        (Rules(), 24),
        (Rules(deals=5), 5),
        (Rules(deals=5, ties="play_on"), 24),
        (Rules(passing=("left", "left", "right", "hold", "scatter")), 20),
    ],
)
def test_the_score_sheet_gives_each_deal_its_pass(rules, rows):
    margin_text = (
        render_page(rules).margin_text.replace("DealPass", "").partition("Whensomething")[0]
    )
    assert margin_text.endswith(
        "".join(f"{index + 1}{rules.get_direction(index)}" for index in range(rows))
    )


def test_every_option_changes_the_printed_rules():
    def get_printed_rules(rules):
        # A title hides the name of the rules, which would differ by itself.
        page = PdfReader(BytesIO(card.render_card(rules, CardOptions(title="Ours")))).pages[0]
        return page.extract_text().partition("FOLD")[0]

    rules_per_option = {
        next(iter(rules.get_overrides())): rules for rules in SINGLE_OVERRIDE_RULES
    }.values()
    assert (
        len({get_printed_rules(rules) for rules in (Rules(), *rules_per_option)})
        == len(fields(Rules)) + 1
    )


def generate_text_variants():
    """Yield rules that together produce every variant of each section, at its longest."""

    def combine_options(*names, **fixed):
        for values in product(*(CHOICES[name] for name in names)):
            with suppress(InvalidRules):
                yield Rules(**dict(zip(names, values, strict=True)), **fixed)

    yield from combine_options("players", "opening", "pass_size")
    yield from combine_options("players", "opening", passing=("hold",))
    yield from combine_options("first_trick_points", "breaking", "forced_queen_lead", "scoring")
    yield from combine_options(
        "jack_of_diamonds", "no_tricks_bonus", "moon", "sun", "scoring", "partners"
    )
    for deals in (None, 100):
        yield from combine_options("ties", "exact_target_reset", target=1000, deals=deals)
    for direction, hold_count in product(("scatter", *get_default_pass_cycle(4)), range(12)):
        yield Rules(
            passing=(direction,) * (11 - hold_count) + ("hold",) * hold_count + ("scatter",)
        )


def test_tallest_variants_of_all_sections_fit_together():
    variants = [{key: {} for key in panel} for panel in card.PANEL_SECTION_KEYS]
    for rules in generate_text_variants():
        for variants_by_key, panel in zip(
            variants, card.build_card_content(rules, CardOptions())["panels"], strict=True
        ):
            for section in panel:
                variants_by_key[section["key"]][str(section)] = section
    source = b"""
        #import "style.typ": *
        #import "panels.typ": render-column, text-height
        #show: apply-typography
        #context for panel in json(bytes(sys.inputs.variants)) {
          let measure-height(sections) = measure(render-column(sections, min-font-size)).height
          let tallest = panel.values().map(
            variants => variants.values().sorted(key: section => measure-height((section,))).last()
          )
          [#metadata((text-height - measure-height(tallest)).mm()) <free-height>]
        }
    """
    compiler = typst.Compiler(
        source,
        root=card.TEMPLATE_DIRECTORY,
        font_paths=card.load_fonts(),
        sys_inputs={"variants": json.dumps(variants)},
    )
    free_heights = json.loads(compiler.query("<free-height>", field="value"))
    assert len(free_heights) == 3
    assert min(free_heights) >= 0


def test_rules_too_long_for_a_panel_are_an_error_and_never_cut_off(monkeypatch):
    monkeypatch.setattr(card.text, "SOURCE", SOURCE * 20)
    with pytest.raises(typst.TypstError, match="do not fit"):
        card.render_card(Rules(), CardOptions())


@pytest.mark.parametrize(
    "title",
    ['#panic("x") *a* _b_ $c$ <d> @e', "= A // b /* c \\ ] -- ... ~ 'd'", "Правила Ζωή ♥ Q♠"],
)
def test_a_title_stays_plain_text(title):
    assert remove_whitespace(title) in render_page(None, "a4", title).get_panel_text(0)


def test_a_title_typed_on_a_phone_loses_only_its_invisible_parts():
    assert "Zoë♥night" in render_page(None, "a4", " Zoe\u0308 ♥\ufe0f\n night ").get_panel_text(0)


@pytest.mark.parametrize(
    ("title", "reason"),
    [
        ("Cards 😀", 'fonts have no "😀"'),
        ("ハーツ", 'fonts have no "ハ"'),
        ("a\u202eb", r"U\+202E is not a printing character"),
        ("a\udce9", r"U\+DCE9 is not a printing character"),
        ("W" * 40, "too big for the cover"),
        ("a" * 49, "49 characters, and the cover has room for 48"),
    ],
    ids=ascii,
)
def test_a_title_that_cannot_be_typeset_is_refused_with_the_reason(title, reason):
    with pytest.raises(InvalidRulesCard, match=reason):
        card.render_card(Rules(), CardOptions(title=title))


def test_paper_follows_the_country_and_not_the_language():
    letter = ("en-US", "fr-CA", "es_MX.UTF-8", "English_United States.1252")
    a4 = ("en-GB", "en", "ca-ES", "sv-SE", "de_DE.UTF-8", "C", "")
    assert {get_default_paper(locale) for locale in letter} == {"letter"}
    assert {get_default_paper(locale) for locale in a4} == {"a4"}


def test_the_command_writes_the_card_of_a_rules_file(tmp_path, capsys):
    rules = tmp_path / "ours.toml"
    output = tmp_path / "card.pdf"
    rules.write_text("preset = 'omnibus'\ntarget = 75")
    arguments = ["card", "--paper", "Letter", "--rules", str(rules), "-o", str(output)]
    assert main([*arguments, "--title", "Ours"]) == 0
    page = RenderedPage(output.read_bytes())
    assert page.size == pytest.approx(PAPER_SIZES["letter"], abs=0.01)
    assert "Ours" in page.get_panel_text(0)
    assert "reaches75points" in page.get_panel_text(2)

    assert main([*arguments, "--title", "😀"]) == 1
    assert capsys.readouterr().err.startswith("hearts: The title cannot be typeset")
    assert output.read_bytes() == page.pdf


def test_the_standard_card_has_no_highlight():
    assert render_page().highlights == []


def test_only_the_sentences_that_differ_from_the_standard_game_are_highlighted():
    page = render_page(Rules(jack_of_diamonds=-10, pass_size=2))
    assert page.get_highlighted_text() == remove_whitespace(
        "Everyone passes 2 cards face down, all at once. −10 points, moon or not "
        "You do not need J♦. Shaded: differs from the standard game."
    )


@pytest.mark.parametrize("rules", SINGLE_OVERRIDE_RULES, ids=repr)
def test_every_house_rule_is_highlighted_on_a_panel(rules):
    panels = card.build_card_content(rules, CardOptions())["panels"]
    sentences = []
    for section in chain(*panels):
        sentences += chain(*section["paragraphs"], *(text for _, text in section["rows"]))
    assert any(sentence.is_highlighted for sentence in sentences)


@for_each_sample
def test_margin_has_the_remedy_for_each_irregularity(rules, paper, title):
    rows = build_irregularities_section(rules).rows
    assert [term for term, _ in rows] == ["Revoke", "Misdeal", "Lead out of turn"]
    for term, remedy in rows:
        assert (
            remove_whitespace(f"{term}. {remedy}") in render_page(rules, paper, title).margin_text
        )


@pytest.mark.parametrize(
    ("rules", "query"),
    [(Rules(), "preset=standard"), (Rules(target=50, sun=True), "target=50&sun=true")],
)
def test_the_printed_qr_code_links_to_the_scorekeeper_with_the_rules(rules, query):
    url = f"{SERVER_URL}/score?{query}"
    expected_modules = np.array(segno.make_qr(url).matrix, bool)
    pixels_per_point = 4
    with pdfplumber.open(BytesIO(render_page(rules).pdf)) as document:
        (link,) = document.pages[0].hyperlinks
        region = document.pages[0].crop([link[side] for side in ("x0", "top", "x1", "bottom")])
        image = region.to_image(resolution=72 * pixels_per_point).original
    modules = np.array(image.convert("L").resize(expected_modules.shape, Image.NEAREST)) < 128
    assert link["uri"] == url
    assert np.array_equal(modules, expected_modules)


def test_there_is_no_qr_code_without_a_server():
    page = PdfReader(BytesIO(card.render_card(Rules(), CardOptions()))).pages[0]
    assert not page.annotations
    assert "Scan" not in page.extract_text()


@for_each_sample
def test_large_print_has_the_same_rules_in_18_pt_on_one_portrait_sheet(rules, paper, title):
    options = CardOptions(paper=paper, title=title, is_large_print=True, server_url=SERVER_URL)
    with pdfplumber.open(BytesIO(card.render_card(rules, options))) as document:
        assert len(document.pages) <= 2
        assert document.pages[0].width / POINTS_PER_MM == pytest.approx(PAPER_SIZES[paper][1])
        characters = document.chars
    assert min(character["size"] for character in characters) >= 17.99
    text = remove_whitespace("".join(character["text"] for character in characters))
    *sections, _screen_section = build_sections(rules)
    for section in (*sections, build_irregularities_section(rules)):
        for paragraph in (*section.paragraphs, *(row_text for _, row_text in section.rows)):
            assert remove_whitespace(paragraph) in text


def test_a_dash_writes_the_pdf_to_standard_output(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    assert main(["card", "-o", "-"]) == 0
    output = capsysbinary.readouterr().out
    assert output.startswith(b"%PDF")
    assert output.rstrip().endswith(b"%%EOF")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("environment", "expected_label"),
    [
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, "A4"),
        ({"LC_CTYPE": "en_GB.UTF-8", "LC_PAPER": "en_US.UTF-8"}, "US Letter"),
        ({"LC_ALL": "en_CA.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, "US Letter"),
        ({"LC_ALL": "", "LANG": "es_MX.UTF-8"}, "US Letter"),
    ],
)
def test_default_paper_follows_lc_paper(environment, expected_label, tmp_path, monkeypatch, capsys):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert main(["card", "-o", str(tmp_path / "card.pdf")]) == 0
    assert f"Print it on {expected_label}," in capsys.readouterr().out


def test_the_command_adds_a_qr_code_for_a_server(tmp_path, capsys):
    output = tmp_path / "card.pdf"
    arguments = ["card", "--rules", "spot", "-o", str(output), "--server"]
    assert main([*arguments, f"{SERVER_URL}/"]) == 0
    (annotation,) = PdfReader(output).pages[0].annotations
    assert annotation["/A"]["/URI"] == f"{SERVER_URL}/score?preset=spot"
    with pytest.raises(SystemExit):
        main([*arguments, "hearts.example.org"])
    assert "expected an address such as https://" in capsys.readouterr().err
