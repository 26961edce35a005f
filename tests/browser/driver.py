"""Drives the page in Chromium as a player does."""

import json
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

AXE_PATH = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
WCAG_22_AA_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
TIMEOUT_MS = 30_000
PHONE = (360, 640)
PHONE_LANDSCAPE = (640, 360)
TABLET = (768, 1024)
DESKTOP = (1280, 800)
TEST_PREFERENCES = {"speed": "instant", "sound": False}

# Returns the input that the table is waiting for, if any.
GET_PROMPT = """() => {
  const has = (selector) => document.querySelector(selector);
  if (has("dialog.scores-over")) return "over";
  if (has("dialog.scores-between [autofocus][aria-disabled=false]")) return "between";
  if (has(".game[data-pausing], .moon-overlay")) return "pause";
  if (has(".tray [data-direction='']")) return "received";
  if (has(".hand [aria-pressed]")) return "pass";
  if (has(".hand [aria-disabled=false]")) return "play";
}"""
GET_CENTER = """(selector) => {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""
# By prompt, the element that a click on it advances the game.
PROMPT_SELECTORS = {
    "play": ".hand [aria-disabled=false]",
    "pause": ".table-center",
    "received": ".table-center",
    "between": "dialog.scores-between [autofocus]",
}

expect.set_options(timeout=TIMEOUT_MS)


def launch_chromium(playwright):
    """Launch the Chromium on PATH if there is one, and otherwise Playwright's own."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium"), args=["--disable-gpu"]
    )


class BrowserPlayer:
    """One browser context. `errors` collects console errors and requests to other hosts."""

    def __init__(self, browser, url, size=PHONE, preferences=None, **options):
        self.url = url
        self.errors = []
        stored_value = json.dumps(TEST_PREFERENCES | (preferences or {}))
        local_storage = [{"name": "hearts.preferences.1", "value": stored_value}]
        defaults = {"reduced_motion": "reduce", "service_workers": "block", "locale": "en-US"}
        self.context = browser.new_context(
            base_url=url,
            viewport={"width": size[0], "height": size[1]},
            storage_state={"origins": [{"origin": url, "localStorage": local_storage}]},
            **defaults | options,
        )
        self.context.set_default_timeout(TIMEOUT_MS)
        self.context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.context.on("console", self._record_console_error)
        self.context.on("request", self._record_external_request)
        self.page = self.context.new_page()

    def _record_console_error(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} at {message.location['url']}")

    def _record_external_request(self, request):
        if not request.url.startswith(self.url):
            self.errors.append(f"requested {request.url}")

    def ignore_errors(self, pattern):
        """Discard the recorded errors that match `pattern`, which the test caused on purpose."""
        self.errors[:] = [error for error in self.errors if not re.search(pattern, error)]

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def get_link(self, name):
        return self.page.get_by_role("link", name=name)

    @property
    def dialog(self):
        return self.page.get_by_role("dialog").last

    @property
    def hand(self):
        return self.page.get_by_role("group", name="Your hand").get_by_role("button")

    @property
    def status_line(self):
        return self.page.locator(".status-line")

    @property
    def announcements(self):
        return self.page.get_by_role("log", name="Announcements")

    def get_card(self, card):
        return self.page.locator(f".hand [data-card='{card}']")

    def get_cards(self, selector=""):
        buttons = self.page.locator(f".hand button{selector}")
        return buttons.evaluate_all("buttons => buttons.map(button => button.dataset.card)")

    def get_legal_cards(self):
        return self.get_cards("[aria-disabled=false]")

    def _open_table(self, **request):
        self.page.request.get("/api/session")
        table = self.page.request.post("/api/tables", data=request).json()
        self.page.goto(f"/t/{table['id']}")

    def start_solo_game(self, preset="standard", **options):
        """Open a solo table, and wait for its first prompt."""
        self._open_table(rules={"preset": preset, "options": options})
        self.wait_for_prompt()
        return self

    def host_table(self, name, settings=None, **options):
        self._open_table(
            friends=True, name=name, rules={"options": options}, settings=settings or {}
        )
        return self

    def join_table(self, host, name):
        self.page.goto(host.page.url)
        return self.sit_down(name)

    def sit_down(self, name):
        button = self.get_button("Sit down")
        button.wait_for()
        self.page.get_by_label("Your name").fill(name)
        button.click()
        button.wait_for(state="detached")
        return self

    def get_prompt(self):
        return self.page.evaluate(GET_PROMPT)

    def wait_for_prompt(self):
        return self.page.wait_for_function(GET_PROMPT, polling=10).json_value()

    def click(self, selector):
        """Click with the mouse, without the frames that Playwright's actionability checks take."""
        if point := self.page.evaluate(GET_CENTER, selector):
            self.page.mouse.click(*point)

    def click_card(self, card):
        self.click(f".hand [data-card='{card}']")

    def pass_cards(self, cards=None):
        pass_size = self.page.locator(".tray > div").count()
        for card in cards or self.get_cards()[-pass_size:]:
            # On a retry, a click on a selected card would deselect it.
            self.click(f".hand [data-card='{card}'][aria-pressed=false]")
        self.click(".pass-button")

    def answer_prompt(self, prompt):
        if prompt == "pass":
            self.pass_cards()
        elif prompt in PROMPT_SELECTORS:
            self.click(PROMPT_SELECTORS[prompt])

    def play_until(self, *prompts):
        while (prompt := self.wait_for_prompt()) not in prompts:
            self.answer_prompt(prompt)
        return self

    def get_violations(self):
        """Return axe-core's violations of WCAG 2.2 AA on the current screen."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_PATH.read_text(encoding="utf-8"))
        violations = self.page.evaluate(
            "tags => axe.run({runOnly: tags, resultTypes: ['violations']}).then(r => r.violations)",
            WCAG_22_AA_TAGS,
        )
        return [
            f"{rule['id']}: {node['html'][:120]}: {node['failureSummary']}"
            for rule in violations
            for node in rule["nodes"]
        ]


def play_together(players, final_prompt):
    """Answer every player's prompts until all of them have `final_prompt`."""
    while set(prompts := [player.get_prompt() for player in players]) != {final_prompt}:
        for player, prompt in zip(players, prompts, strict=True):
            if prompt != final_prompt:
                player.answer_prompt(prompt)
