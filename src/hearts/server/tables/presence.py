"""The clients connected to a table, and when the absent players left."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from hearts.server.models import DeviceId, PlayerId


class Client(Struct, frozen=True):
    """One open page."""

    id: int
    player_id: PlayerId
    device_id: DeviceId
    portrait: str | None = None
    shows_aid: bool = False


class Presence(Struct, frozen=True):
    """Times are monotonic. A player not seen since `start_time` counts as having left then."""

    start_time: float
    clients: tuple[Client, ...] = ()
    player_ids: frozenset[PlayerId] = frozenset()
    departure_times: Mapping[PlayerId, float] = {}

    def get_clients(self, player_id: PlayerId | None) -> list[Client]:
        """Return the clients of `player_id`, oldest first."""
        return [client for client in self.clients if client.player_id == player_id]

    def replace_clients(self, clients: tuple[Client, ...], now: float) -> Self:
        """Return a copy with exactly `clients`, in which those who have left did so at `now`."""
        player_ids = frozenset(client.player_id for client in clients)
        departure_times = {
            **self.departure_times,
            **dict.fromkeys(self.player_ids - player_ids, now),
        }
        return replace(
            self, clients=clients, player_ids=player_ids, departure_times=departure_times
        )

    def get_departure_time(self, player_id: PlayerId) -> float | None:
        """Return when `player_id` left, or None while they are connected."""
        if player_id in self.player_ids:
            return None
        return self.departure_times.get(player_id, self.start_time)
