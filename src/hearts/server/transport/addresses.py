"""The URLs at which the server can be reached, and the host names that it accepts."""

import socket
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from hearts.server.errors import StartupError

LOOPBACK_BY_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}
DEFAULT_PORT_BY_SCHEME = {"http": 80, "https": 443}
LOOPBACK_ADVICE = (
    "Other devices cannot open this link, because the server listens on this computer only. "
    "Stop it and run “hearts serve --host 0.0.0.0” to let in phones on your network. "
    "Your games are kept."
)


@dataclass(frozen=True)
class ServerAddress:
    """Where the server listens. `public_url` is a proxy's origin, from `parse_origin`."""

    host: str
    port: int
    public_url: str | None = None

    @property
    def is_reachable(self) -> bool:
        """Whether other devices can connect."""
        return self.public_url is not None or not is_loopback(self.host)

    @property
    def local_url(self) -> str:
        """The URL for a browser on the server's own computer."""
        return self._format_url(LOOPBACK_BY_WILDCARD.get(self.host, self.host))

    def list_shared_urls(self) -> list[str]:
        """Return the URLs that other devices can use, likeliest first."""
        if self.public_url:
            return [self.public_url]
        if self.host in LOOPBACK_BY_WILDCARD:
            return [self._format_url(address) for address in list_network_addresses()]
        return [self.local_url] if self.is_reachable else []

    def get_preferred_url(self) -> str:
        """Return the URL that works on the most devices."""
        return next(iter(self.list_shared_urls()), self.local_url)

    def is_allowed_host(self, hostname: str) -> bool:
        """Return whether `hostname` is this server's. Any other name may be DNS rebinding."""
        try:
            ip_address(hostname)
        except ValueError:
            return hostname in self._hostnames
        return True

    @cached_property
    def _hostnames(self) -> set[str | None]:
        hostnames = {"localhost", self.host.lower(), urlsplit(self.public_url or "").hostname}
        if not is_loopback(self.host):
            machine_name = socket.gethostname().lower()
            hostnames |= {machine_name, f"{machine_name.partition('.')[0]}.local"}
        return hostnames

    def _format_url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def parse_origin(url: str) -> str:
    """Return `url` as browsers write it in an Origin header, or raise `StartupError`."""
    error = StartupError(f"--public-url must be like https://hearts.example.org, not {url!r}.")
    try:
        parts = urlsplit(url.strip().lower())
        is_default_port = parts.port == DEFAULT_PORT_BY_SCHEME[parts.scheme]
    except ValueError, KeyError:
        raise error from None
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise error
    authority = parts.netloc.rpartition(":")[0] if is_default_port else parts.netloc
    return f"{parts.scheme}://{authority}"


def is_loopback(host: str) -> bool:
    """Return whether `host`, a name or an address, is reachable from this computer only."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def list_network_addresses() -> list[str]:
    """Return this computer's IPv4 addresses, home networks' before VPNs' and containers'."""
    adapters = ifaddr.get_adapters()
    addresses = [IPv4Address(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4]
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
