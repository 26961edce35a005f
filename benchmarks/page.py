"""Measures the page in Chromium, at a phone's size: python -m benchmarks.page"""

import shutil
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from tests.server.process import ServerProcess

# Every response that has started, including its headers.
GET_TRANSFERRED_BYTES = (
    "() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
)
# The time from a click on a card until its transition has started. Rendering is a microtask, so no
# frame is drawn in between.
TIME_CARD_PLAY = """async () => {
  const button = document.querySelector(".hand [aria-disabled=false]");
  const sprite = document.querySelector(`.sprite[data-card="${button.dataset.card}"]`);
  const startTime = performance.now();
  button.click();
  await Promise.resolve();
  if (!sprite.matches(".played") || !sprite.getAnimations().length) {
    throw new Error("the card's transition has not started");
  }
  return performance.now() - startTime;
}"""
RECORD_FRAME_TIMES = """() => {
  window.frameTimes = [];
  const recordFrame = (time) => frameTimes.push(time) && requestAnimationFrame(recordFrame);
  requestAnimationFrame(recordFrame);
}"""
GET_FIRST_SCREEN_TIME = "() => document.querySelector('.home-actions') && performance.now()"
LATE_FRAME_MS = 25
LATENCY_MS = 300


def measure_deal(page: Page) -> None:
    """Play the deal that `page` is about to display, and print its size and timings."""
    cards = page.locator(".hand [aria-pressed]")
    cards.first.wait_for()
    first_deal_bytes = page.evaluate(GET_TRANSFERRED_BYTES)
    print(f"Transferred up to the first deal: {first_deal_bytes / 1000:.0f} kB")
    page.evaluate(RECORD_FRAME_TIMES)
    for index in range(3):
        cards.nth(index).click()
    page.get_by_role("button", name="Pass left").click()
    delays = []
    for _ in range(13):
        page.locator(".hand [aria-disabled=false]:not([aria-pressed])").first.wait_for()
        delays.append(page.evaluate(TIME_CARD_PLAY))
    dialog_bytes = page.evaluate(GET_TRANSFERRED_BYTES) - first_deal_bytes
    print(f"Transferred during the deal, for the dialogs: {dialog_bytes / 1000:.0f} kB")
    print(f"A card starts moving: median {median(delays):.1f} ms, worst {max(delays):.1f} ms")
    intervals = [end - start for start, end in pairwise(page.evaluate("frameTimes"))]
    frame_rate = 1000 * len(intervals) / sum(intervals)
    late_fraction = sum(interval > LATE_FRAME_MS for interval in intervals) / len(intervals)
    print(f"Frames through a deal: {frame_rate:.1f} a second, {late_fraction:.1%} late")


def measure_first_screen(page: Page, url: str) -> None:
    """Print the time to the first screen with `LATENCY_MS`, with an empty and a full cache."""
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", conditions | {"latency": LATENCY_MS})
    for visit in ("first", "later"):
        page.goto(url, wait_until="commit")
        elapsed_ms = page.wait_for_function(GET_FIRST_SCREEN_TIME).json_value()
        print(f"The first screen, {LATENCY_MS} ms away, {visit} visit: {elapsed_ms:.0f} ms")
        page.wait_for_load_state("networkidle")
        page.goto("about:blank")


def main() -> None:
    """Start a server with an empty database, and print every measurement."""
    with (
        TemporaryDirectory() as data_directory,
        ServerProcess(Path(data_directory)) as server,
        sync_playwright() as playwright,
    ):
        server.wait_until_idle()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        measure_first_screen(browser.new_page(service_workers="block"), server.url)
        page = browser.new_page(viewport={"width": 360, "height": 640}, service_workers="block")
        page.goto(server.url)
        page.get_by_role("button", name="Play", exact=True).click()
        measure_deal(page)


if __name__ == "__main__":
    main()
