from contextlib import closing

import pytest

from tests.server.fake_clock import FakeClock
from tests.server.harness import UNLIMITED, HttpClient, Server
from tests.server.in_process import InProcessServer


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared by the tests that neither change a limit nor advance the clock."""
    running = Server(
        tmp_path_factory.mktemp("data"),
        clock=FakeClock(),
        requests=UNLIMITED,
        new_tables=UNLIMITED,
        sockets_per_address=10_000,  # A test's sockets stay open until the server stops.
    )
    yield running
    running.stop()


@pytest.fixture
def start_server(tmp_path):
    """Starts a server of the test's own, whose `clock` is a `FakeClock` unless one is given."""
    servers = []

    def start(**options):
        servers.append(Server(tmp_path / "data", **{"clock": FakeClock(), **options}))
        return servers[-1]

    yield start
    for running in servers:
        running.stop()


@pytest.fixture
def ann(server):
    return HttpClient(server)


@pytest.fixture
def local_server(tmp_path):
    with closing(InProcessServer(tmp_path / "local")) as running:
        yield running
