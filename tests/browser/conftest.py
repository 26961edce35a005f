import pytest
from playwright.sync_api import sync_playwright

from hearts import bots
from hearts.server.tables import shuffle
from hearts.server.workers import bot_loader
from tests.browser.driver import BrowserPlayer, launch_chromium
from tests.server.harness import Server


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def server(tmp_path):
    for level in bots.LEVELS:
        bot_loader.start_loading(level).result()
    running_server = Server(tmp_path, grace_seconds=1)
    yield running_server
    running_server.stop()


@pytest.fixture
def create_player(browser, server):
    """Return a factory of players. The test fails if any of them has recorded an error."""
    players = []

    def create(**options):
        players.append(BrowserPlayer(browser, server.url, **options))
        return players[-1]

    yield create
    errors = [error for player in players for error in player.errors]
    for player in players:
        player.context.close()
    assert errors == []


@pytest.fixture
def player(create_player):
    return create_player()


@pytest.fixture
def set_hands(monkeypatch):
    """Return a function that makes every deal the given hands, one string for each seat."""
    return lambda *hands: monkeypatch.setattr(shuffle, "deal_hands", lambda *_: hands)
