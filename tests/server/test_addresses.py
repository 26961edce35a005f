import pytest

from hearts.server.errors import StartupError
from hearts.server.transport import addresses
from hearts.server.transport.addresses import ServerAddress, parse_origin


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        (" HTTPS://Hearts.Example.org:443/ ", "https://hearts.example.org"),
        ("http://hearts.example.org:8080", "http://hearts.example.org:8080"),
    ],
)
def test_a_public_url_is_written_as_an_origin(url, origin):
    assert parse_origin(url) == origin


@pytest.mark.parametrize("url", ["example.org", "ftp://example.org", "https://example.org/hearts"])
def test_a_public_url_that_is_not_an_origin_is_rejected(url):
    with pytest.raises(StartupError, match="--public-url must be like"):
        parse_origin(url)


def test_a_server_on_every_interface_has_a_loopback_url_and_shares_its_network_urls(monkeypatch):
    monkeypatch.setattr(addresses, "list_network_addresses", lambda: ["192.168.1.5"])
    address = ServerAddress("0.0.0.0", 7626)
    assert address.local_url == "http://127.0.0.1:7626"
    assert address.get_preferred_url() == "http://192.168.1.5:7626"
    assert ServerAddress("::", 7626).local_url == "http://[::1]:7626"
    assert ServerAddress("127.0.0.1", 7626).list_shared_urls() == []
