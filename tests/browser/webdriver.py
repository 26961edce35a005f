"""Firefox and WebKit through WebDriver, as Playwright drives only its own patched builds of them.

WebKitWebDriver implements the HTTP protocol, and Firefox implements WebDriver BiDi itself. Both
classes have the same three methods.
"""

import json
import os
import socket
import subprocess
from contextlib import contextmanager

import httpx2
from websockets.sync.client import connect

from tests.server.harness import wait_until

TIMEOUT_SECONDS = 60
FIREFOX_PREFERENCES = 'user_pref("network.dns.disabled", true);\n'


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def run_process(arguments, **options):
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with subprocess.Popen(arguments, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class WebKitSession:
    def __init__(self, client):
        self._client = client
        self._path = ""
        options = {"webkitgtk:browserOptions": {"args": ["--automation"]}}
        session = self._post("", capabilities={"alwaysMatch": options})
        self._path = f"/{session['sessionId']}"

    def _post(self, path, **body):
        response = self._client.post(f"/session{self._path}{path}", json=body)
        assert response.is_success, response.text
        return response.json()["value"]

    def navigate(self, url):
        self._post("/url", url=url)

    def evaluate(self, expression):
        return self._post("/execute/sync", script=f"return {expression}", args=[])

    def perform_actions(self, source):
        self._post("/actions", actions=[source])

    def close(self):
        self._client.delete(f"/session{self._path}")


class FirefoxSession:
    def __init__(self, websocket):
        self._websocket = websocket
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]
        viewport = {"width": 390, "height": 740}
        self._send("browsingContext.setViewport", context=self._context, viewport=viewport)

    def _send(self, method, **params):
        self._websocket.send(json.dumps({"id": 1, "method": method, "params": params}))
        response = json.loads(self._websocket.recv(TIMEOUT_SECONDS))
        assert response["type"] == "success", response
        return response["result"]

    def navigate(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        outcome = self._send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._context},
            awaitPromise=False,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def perform_actions(self, source):
        self._send("input.performActions", context=self._context, actions=[source])


@contextmanager
def launch_webkit(home_directory):
    """Yield a session of WebKitGTK, which needs an X server."""
    port = find_free_port()
    xvfb_arguments = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp"]
    with run_process(xvfb_arguments, stdout=subprocess.PIPE, text=True) as xvfb:
        environment = os.environ | {
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "HOME": str(home_directory),
            # Without a GPU, compositing through software OpenGL is several times slower.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        base_url = f"http://127.0.0.1:{port}"
        with (
            run_process(["WebKitWebDriver", f"--port={port}"], env=environment),
            httpx2.Client(base_url=base_url, timeout=TIMEOUT_SECONDS, trust_env=False) as client,
        ):
            wait_until(lambda: is_listening(port))
            session = WebKitSession(client)
            try:
                yield session
            finally:
                session.close()


@contextmanager
def launch_firefox(home_directory):
    """Yield a session of headless Firefox, which can reach only IP addresses."""
    port = find_free_port()
    (home_directory / "user.js").write_text(FIREFOX_PREFERENCES, encoding="utf-8")
    arguments = ["--headless", "--profile", home_directory, "--remote-debugging-port", str(port)]
    with run_process(["firefox-esr", *arguments], env=os.environ | {"HOME": str(home_directory)}):
        wait_until(lambda: is_listening(port))
        url = f"ws://127.0.0.1:{port}/session"
        with connect(url, proxy=None, open_timeout=TIMEOUT_SECONDS, max_size=None) as websocket:
            yield FirefoxSession(websocket)
