"""Random taps, double taps, typing, reloads and Back, on a slow and unreliable network.

For a longer search: HEARTS_WALK_COUNT=20 pytest tests/browser/test_random_walk.py
"""

import os
import random
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

WALK_COUNT = int(os.environ.get("HEARTS_WALK_COUNT", "1"))
STEP_COUNT = 40
LATENCY_MS = 80

# Records the page's sockets, so that the walk can drop them.
TRACK_SOCKETS = """{
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); sockets.push(this); }
  };
}"""
# Returns the controls that a player can use now, without those that leave the application.
LIST_CONTROLS = """() => {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  return [...scope.querySelectorAll("a[href], button, input, summary")].filter((control) =>
    control.checkVisibility({ visibilityProperty: true }) &&
    !control.matches(`[download], [target], [href^="/api/"], [href*=".pdf"], [href^="http"],
      [action*=".pdf"] *, :disabled, [type=file], [type=hidden]`));
}"""
# Scrolls the control at `fraction` of the list into view, and describes it.
PICK_CONTROL = f"""(fraction) => {{
  const controls = ({LIST_CONTROLS})();
  const control = controls[Math.floor(fraction * controls.length)];
  if (!control) return null;
  control.scrollIntoView({{ block: "center" }});
  const {{ x, y, width, height }} = control.getBoundingClientRect();
  const isTextField = control.matches("input:is(:not([type]), [type=text]):not([readonly])");
  const name = control.ariaLabel ?? control.textContent;
  return {{ x: x + width / 2, y: y + height / 2, isTextField, name }};
}}"""
# A screen without a link, a menu or a Close button is a dead end.
HAS_EXIT = f"""() => ({LIST_CONTROLS})().some(
  (control) => control.matches("a, [aria-label=Menu], [aria-label=Close]"))"""
# Resolves once the traversal has happened, so that two of them cannot leave the site.
GO_BACK = """() => navigation.canGoBack && new Promise((resolve) => {
  addEventListener("popstate", () => resolve(), { once: true });
  history.back();
})"""
# A request can be refused in words, or be cut off by a navigation.
EXPECTED_ERRORS = r"status of 4\d\d|WebSocket is closed before"


class RandomWalk:
    def __init__(self, player, seed):
        self.page = player.page
        self.random = random.Random(seed)
        self.log = []

    def take_step(self):
        self.page.wait_for_function(HAS_EXIT)
        action = self.random.choices(
            [self.tap, self.double_tap, self.reload, self.go_back, self.drop_connection],
            weights=[14, 4, 1, 2, 1],
        )[0]
        self.log.append((urlsplit(self.page.url).path, action.__name__))
        try:
            action()
        except PlaywrightError as error:
            # The previous step's link can replace the document during this one.
            if not re.search("navigation|ERR_ABORTED|Not attached", error.message):
                raise

    def tap(self, tap_count=1):
        if not (control := self.page.evaluate(PICK_CONTROL, self.random.random())):
            return
        self.log.append(control["name"])
        for _ in range(tap_count):
            self.page.touchscreen.tap(control["x"], control["y"])
        if control["isTextField"]:
            self.type_text()

    def double_tap(self):
        self.tap(tap_count=2)

    def type_text(self):
        """Type while responses arrive and the socket reconnects, and expect every character."""
        field = self.page.evaluate_handle("document.activeElement")
        if not field.evaluate("field => field.matches('input')"):
            return
        url = self.page.url
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type("An")
        self.drop_connection()
        self.page.keyboard.type("n 7", delay=LATENCY_MS)
        if self.page.url == url and field.evaluate("field => field.isConnected"):
            assert field.evaluate("field => field.value") == "Ann 7", self.log[-10:]

    def reload(self):
        self.page.reload()

    def go_back(self):
        self.page.evaluate(GO_BACK)

    def drop_connection(self):
        self.page.evaluate("sockets.at(-1)?.close()")


def open_first_screen(player, create_player):
    player.page.goto("/")


def open_finished_deal(player, create_player):
    player.start_solo_game().play_until("between")


def open_lobby(player, create_player):
    create_player().join_table(player.host_table("Ann"), "Bob")


@pytest.mark.parametrize("walk_seed", range(WALK_COUNT))
@pytest.mark.parametrize("open_start", [open_first_screen, open_finished_deal, open_lobby])
def test_a_random_walk_finds_no_error_no_dead_end_and_no_lost_text(
    create_player, open_start, walk_seed
):
    player = create_player(has_touch=True)
    player.page.add_init_script(TRACK_SOCKETS)
    open_start(player, create_player)
    devtools = player.context.new_cdp_session(player.page)
    devtools.send("Network.enable")
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", conditions | {"latency": LATENCY_MS})
    walk = RandomWalk(player, f"{open_start.__name__}:{walk_seed}")
    for _ in range(STEP_COUNT):
        walk.take_step()
    player.ignore_errors(EXPECTED_ERRORS)
    assert player.errors == [], walk.log
    player.page.goto("/")
    player.get_button("Play").click()
    expect(player.hand.first).to_be_visible()
