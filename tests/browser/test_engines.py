"""The main paths through the page in Firefox and WebKit."""

import json
import time

import pytest

from tests.browser.driver import GET_CENTER, GET_PROMPT, PROMPT_SELECTORS, TEST_PREFERENCES
from tests.browser.webdriver import TIMEOUT_SECONDS, launch_firefox, launch_webkit
from tests.server.harness import HttpClient

RECORD_ERRORS = """(
  window.errors = [],
  addEventListener("error", (event) => errors.push(event.message)),
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)))
)"""
ENTER_KEY = "\ue007"


class EnginePlayer:
    """Real mouse and keyboard input through a WebDriver session."""

    def __init__(self, session):
        self.session = session

    def open_url(self, url):
        self.session.navigate(url)
        self.session.evaluate(RECORD_ERRORS)

    def wait_for_value(self, expression):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (value := self.session.evaluate(expression)):
            assert self.session.evaluate("errors") == []
            assert time.monotonic() < deadline, f"{expression} was false for {TIMEOUT_SECONDS} s"
            time.sleep(0.02)
        return value

    def wait_for_element(self, selector):
        self.wait_for_value(f"Boolean(document.querySelector({json.dumps(selector)}))")

    def click_if_present(self, selector):
        if point := self.session.evaluate(f"({GET_CENTER})({json.dumps(selector)})"):
            actions = [
                {"type": "pointerMove", "x": round(point[0]), "y": round(point[1]), "duration": 0},
                {"type": "pointerDown", "button": 0},
                {"type": "pointerUp", "button": 0},
            ]
            self.session.perform_actions({"type": "pointer", "id": "mouse", "actions": actions})

    def click(self, selector):
        """Click the element once it exists and nothing on the page is moving."""
        self.wait_for_element(selector)
        self.wait_for_value("document.getAnimations().every(a => a.playState !== 'running')")
        self.session.evaluate(
            f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'nearest'}})"
        )
        self.click_if_present(selector)

    def type_text(self, text):
        actions = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.session.perform_actions({"type": "key", "id": "keyboard", "actions": actions})

    def play_deal(self):
        while (prompt := self.wait_for_value(f"({GET_PROMPT})()")) != "between":
            if prompt != "pass":
                self.click_if_present(PROMPT_SELECTORS[prompt])
            elif self.session.evaluate("Boolean(document.querySelector('.pass-button.gold'))"):
                self.click_if_present(".pass-button")
            else:
                self.click_if_present(".hand [aria-pressed=false]")

    def get_text(self, selector):
        self.wait_for_element(selector)
        return self.session.evaluate(f"document.querySelector({json.dumps(selector)}).textContent")


@pytest.mark.engines
@pytest.mark.parametrize("launch", [launch_firefox, launch_webkit], ids=["firefox", "webkit"])
def test_a_player_plays_a_deal_reviews_it_and_joins_a_friend(launch, server, tmp_path_factory):
    with launch(tmp_path_factory.mktemp("home")) as session:
        player = EnginePlayer(session)
        player.open_url(server.url)
        preferences = json.dumps(json.dumps(TEST_PREFERENCES))
        session.evaluate(f"localStorage.setItem('hearts.preferences.1', {preferences})")
        player.click(".home-actions > .button")
        player.play_deal()
        assert player.get_text(".shuffle-verification").startswith("Shuffle verified")
        player.click("a[href^='/review/']")
        player.wait_for_element(".study-hand")
        assert session.evaluate("errors") == []

        ann = HttpClient(server, "Ann")
        table_id = ann.create_table(friends=True, name="Ann")
        host = ann.connect(table_id)
        player.open_url(f"{server.url}/t/{table_id}")
        player.click("input[aria-label='Your name']")
        player.type_text(f"bob{ENTER_KEY}")
        player.wait_for_element(".qr-code-card img")
        host.execute("start")
        assert player.wait_for_value(f"({GET_PROMPT})()") == "pass"
        assert host.table["seats"][1]["name"] == "bob"
        assert session.evaluate("errors") == []
