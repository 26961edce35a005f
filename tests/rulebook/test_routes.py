import subprocess
import sys
from io import BytesIO

import pytest
from pypdf import PdfReader

from hearts import Rules
from hearts.server.api import rules as rules_routes
from tests.server.harness import UNLIMITED, Server


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("data"), requests=UNLIMITED)
    server.http.base_url = server.url
    yield server.http
    server.stop()


def test_the_json_describes_a_preset_with_overrides(client):
    description = client.get("/api/rules?preset=omnibus&players=3&deals=6").json()
    assert Rules(**description["overrides"]) == Rules(jack_of_diamonds=-10, players=3, deals=6)
    assert description["summary"] == "3 players, 6 deals"
    assert description["in_force"] == ["3 players", "Deals: 6", "Jack of Diamonds: −10"]
    assert description["values"]["passing"] == ["left", "right", "hold"]
    assert [entry["key"] for entry in description["glossary"]] == [
        *("trick", "lead", "follow_suit", "void", "breaking_hearts", "shooting_the_moon", "lady")
    ]
    assert client.get(f"/api/rules?{description['query']}").json() == description


def test_every_value_that_the_form_offers_is_accepted(client):
    for group in client.get("/api/rules/options").json()["groups"]:
        for option in group["options"]:
            values = [choice["value"] for choice in option["values"]]
            for value in values or (option["min"], option["max"]):
                response = client.get("/api/rules", params={option["name"]: str(value)})
                expected = [value] if option["kind"] == "cycle" else value
                assert response.json()["values"][option["name"]] == expected


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("target=40&exact_target_reset=50", "Exact-target reset (50) must be below the target"),
        ("passing=scatter&pass_size=2", "a pass size of 3"),
        ("players=5&partners=true", "Partners needs 4 players"),
        ("pas_size=2", "Did you mean pass_size?"),
        ("target=50&target=60", "given twice"),
        ("target=" + "9" * 5000, "a whole number from 1 to 1000"),
    ],
    ids=lambda value: value[:30],
)
def test_rules_that_make_no_sense_are_refused_in_the_forms_own_words(client, query, message):
    response = client.get(f"/api/rules?{query}")
    assert response.status_code == 400
    assert message in response.json()["message"]


@pytest.mark.parametrize("path", ["/rules", "/rules/card.pdf"])
def test_a_bad_link_gets_a_page_that_says_why_in_plain_text(client, path):
    response = client.get(path, params={"moon": "<b>", "title": '"><b>'})
    assert response.status_code == 400
    assert "moon cannot be &#39;&lt;b&gt;&#39;" in response.text
    assert "<b>" not in response.text


@pytest.mark.parametrize(
    ("languages", "width"),
    [("en-US,en;q=0.9", 792), ("en-GB,en-US;q=0.9", 842)],
)
def test_the_card_takes_its_paper_from_the_first_language(client, languages, width):
    response = client.get("/rules/card.pdf", headers={"Accept-Language": languages})
    assert response.headers["content-type"] == "application/pdf"
    assert round(PdfReader(BytesIO(response.content)).pages[0].mediabox.width) == width


def test_a_refused_card_comes_back_as_the_form_with_the_reason(client):
    response = client.get("/rules/card.pdf?target=75&paper=letter&title=Ours 😀")
    assert response.status_code == 400
    for expected_text in (
        "fonts have no",
        'value="Ours 😀"',
        'value="75"',
        'value="letter" checked',
    ):
        assert expected_text in response.text
    assert "Choose a4 or letter" in client.get("/rules/card.pdf?paper=a3").text


def test_a_card_is_refused_at_once_when_the_queue_is_full(client, monkeypatch):
    monkeypatch.setattr(rules_routes, "MAX_QUEUED_CARD_COUNT", 0)
    assert client.get("/rules/card.pdf").status_code == 503


def test_a_server_that_makes_a_card_does_not_load_typst():
    program = (
        "import sys, hearts.server.api.rules as r;"
        "r.render_card_in_subprocess(r.STANDARD, r.CardOptions());"
        "print({'typst'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_a_tracking_parameter_does_not_break_a_link(client):
    response = client.get("/rules?preset=omnibus&fbclid=x&utm_source=y&Jack of diamonds=-5")
    assert response.status_code == 200
    assert "−5 points" in response.text


def test_the_card_has_a_qr_code_only_if_others_can_reach_the_server(client, tmp_path):
    assert not PdfReader(BytesIO(client.get("/rules/card.pdf").content)).pages[0].annotations
    server = Server(tmp_path, public_url="https://hearts.example.org")
    try:
        response = server.http.get(f"{server.url}/rules/card.pdf?target=50&layout=large_print")
    finally:
        server.stop()
    page = PdfReader(BytesIO(response.content)).pages[0]
    assert page.mediabox.height > page.mediabox.width
    assert page.annotations[0]["/A"]["/URI"] == "https://hearts.example.org/score?target=50"
