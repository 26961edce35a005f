"""A deal is played through each TLS proxy, with the settings that the manual gives."""

import os
import re
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
from websockets.sync.client import connect

from hearts.server.transport.middleware import COOKIE_NAME
from tests.server.harness import TableClient, wait_until

HOSTING_MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"


def read_recipe(language, replacements):
    manual = HOSTING_MANUAL.read_text(encoding="utf-8")
    recipe = re.search(rf"```{language}\n(.*?)```", manual, re.DOTALL)[1]
    for old, new in replacements.items():
        assert old in recipe
        recipe = recipe.replace(old, new)
    return recipe


def build_nginx_command(directory, port, server_port):
    site = read_recipe(
        "nginx",
        {
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/letsencrypt/live/hearts.example.org": str(directory),
            ":7626": f":{server_port}",
        },
    )
    modules = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temp_paths = "".join(f"{module}_temp_path {directory};" for module in modules)
    http = f"http {{ access_log off; {temp_paths} {site} }}"
    (directory / "nginx.conf").write_text(f"daemon off; pid nginx.pid; events {{}} {http}")
    return ["nginx", "-p", directory, "-c", "nginx.conf", "-e", "stderr"]


def build_caddy_command(directory, port, server_port):
    # With a certificate of the test's own, Caddy contacts no certificate authority.
    local_site = f"localhost:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
    site = read_recipe(
        "caddyfile", {"hearts.example.org {": local_site, ":7626": f":{server_port}"}
    )
    (directory / "Caddyfile").write_text(f"{{\nadmin off\nauto_https off\n}}\n{site}")
    return ["caddy", "run"]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def run_proxy(command, directory, port):
    openssl = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    openssl += " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(openssl.split(), cwd=directory, check=True, capture_output=True)
    environment = os.environ | dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(directory))
    with subprocess.Popen(command, cwd=directory, env=environment) as proxy:
        try:
            wait_until(lambda: is_listening(port) or proxy.poll() is not None)
            yield ssl.create_default_context(cafile=directory / "fullchain.pem")
        finally:
            proxy.terminate()


@pytest.mark.proxy
@pytest.mark.parametrize("build_command", [build_caddy_command, build_nginx_command])
def test_a_deal_is_played_through_the_proxy(start_server, tmp_path, build_command):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    url = f"https://localhost:{port}"
    server = start_server(public_url=url)
    with run_proxy(build_command(tmp_path, port, server.port), tmp_path, port) as tls:
        with httpx2.Client(base_url=url, verify=tls, trust_env=False, timeout=60) as http:
            page = http.get("/", headers={"accept": "text/html"})
            assert page.status_code == 200
            assert "; Secure" in page.headers["set-cookie"]
            body = {"friends": True, "name": "Ann"}
            table_id = http.post("/api/tables", json=body, headers={"origin": url}).json()["id"]
            invitation = http.get(f"/api/tables/{table_id}/invitation").json()
            cookie = {"cookie": f"{COOKIE_NAME}={http.cookies[COOKIE_NAME]}"}
        assert (invitation["link"], invitation["reachable"]) == (f"{url}/t/{table_id}", True)
        socket_url = f"wss://localhost:{port}/ws/{table_id}"
        options = {"ssl": tls, "origin": url, "additional_headers": cookie, "proxy": None}
        with connect(socket_url, **options) as websocket:
            client = TableClient(None, websocket)
            client.receive()
            assert client.execute("start").play_deal().table["reveal"]
