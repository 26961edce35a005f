"""Maps devices to players, and merges and erases players."""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from itertools import batched

from hearts.server import codes
from hearts.server.clock import Clock
from hearts.server.config import Limits
from hearts.server.errors import NotFoundError, RateLimitError, StaleRequestError
from hearts.server.models import DeviceId, PlayerId, PlayerTransfer
from hearts.server.players.device_labels import get_device_label
from hearts.server.storage.history_repository import HistoryRepository
from hearts.server.storage.player_repository import DeviceRow, PlayerRepository
from hearts.server.storage.table_repository import TableRepository
from hearts.server.tables import maintenance, participation
from hearts.server.tables.model import Handler
from hearts.server.tables.registry import TableRegistry

MAX_CACHED_DEVICE_COUNT = 20_000
LAST_SEEN_RESOLUTION_SECONDS = 3600
# Small transactions let other tables' moves be saved in between.
GAMES_PER_TRANSACTION = 20
MERGE_ATTEMPT_COUNT = 3


class PlayerService:
    """Every method raises `StorageError` if the database fails."""

    def __init__(
        self,
        players: PlayerRepository,
        tables: TableRepository,
        history: HistoryRepository,
        registry: TableRegistry,
        limits: Limits,
        clock: Clock,
    ) -> None:
        # Each is awaited with the id of a player into whom another has just been merged.
        self.merge_listeners: list[Callable[[PlayerId], Awaitable[None]]] = []
        self._players = players
        self._tables = tables
        self._history = history
        self._registry = registry
        self._limits = limits
        self._clock = clock
        self._devices: OrderedDict[DeviceId, DeviceRow] = OrderedDict()
        self._cache_version = 0
        self._change_lock = asyncio.Lock()  # one merge, erasure or unlinking at a time
        self._changing_ids: tuple[PlayerId, ...] = ()

    async def find_player(self, device_id: DeviceId) -> PlayerId | None:
        """Return the player of `device_id`, if it has one. Waits for a change of that player."""
        while True:
            version = self._cache_version
            device = self._devices.get(device_id) or await self._players.find_device(device_id)
            if device and device.player_id in self._changing_ids:
                async with self._change_lock:
                    continue
            if version == self._cache_version:
                break
        if device is None:
            return None
        self._cache_device(device)
        return device.player_id

    async def create_player(self, device_id: DeviceId, user_agent: str) -> PlayerId:
        """Return a new player for `device_id`, or the one that it has been given meanwhile."""
        label = get_device_label(user_agent)
        device = DeviceRow(device_id, codes.generate_player_id(), label, self._clock.get_time())
        return (await self._players.add_player(device)).player_id

    async def record_visit(self, device_id: DeviceId, user_agent: str) -> None:
        """Update the label and the last visit of a device that `find_player` has just found."""
        device = self._devices.get(device_id)
        now = self._clock.get_time()
        if device and now - device.last_seen > LAST_SEEN_RESOLUTION_SECONDS:
            self._devices[device_id] = device._replace(last_seen=now)
            await self._players.touch_device(device_id, get_device_label(user_agent), now)

    def clear_cache(self) -> None:
        """Forget the cached devices, because their rows have changed."""
        self._devices.clear()
        self._cache_version += 1

    async def create_link_code(self, player_id: PlayerId) -> str:
        """Return a short code that signs one device in as `player_id`, for a few minutes."""
        code = codes.generate_code(codes.SHORT_CODE_LENGTH)
        expires = self._clock.get_time() + self._limits.link_code_seconds
        await self._players.set_sign_in_code(player_id, "link", codes.hash_secret(code), expires)
        return code

    async def create_recovery_code(self, player_id: PlayerId) -> str:
        """Return a long code that signs any device in as `player_id`, until it is replaced."""
        code = codes.generate_code(codes.LONG_CODE_LENGTH)
        await self._players.set_sign_in_code(player_id, "recovery", codes.hash_secret(code), None)
        return code

    async def get_code_owner(self, code: str) -> PlayerId:
        """Return the player whom the normalized `code` signs in, or raise `NotFoundError`."""
        digest = codes.hash_secret(code)
        player_id = await self._players.find_code_owner(digest, self._clock.get_time())
        if player_id is None:
            raise NotFoundError("That code is wrong, used or expired. Check it, or make a new one.")
        return player_id

    async def sign_in(self, player_id: PlayerId, code: str) -> PlayerId:
        """Merge `player_id` into the owner of the normalized `code`, and return that owner.

        Raises:
            NotFoundError: The code is not valid.
            RateLimitError: The merged player would have too many devices.
        """
        async with self._change_player(player_id):
            owner_id = await self.get_code_owner(code)
            await self._merge_players(player_id, owner_id, codes.hash_secret(code))
        return owner_id

    async def absorb_device(self, device_id: DeviceId, target_id: PlayerId) -> None:
        """Merge the player of `device_id` into `target_id`, and forget that device."""
        if source_id := await self.find_player(device_id):
            async with self._change_player(source_id):
                await self._merge_players(source_id, target_id, None)
                await self._players.delete_device(device_id)

    async def unlink_device(self, player_id: PlayerId, device_id: DeviceId) -> None:
        """Sign `device_id` out of `player_id`, and close its sockets."""
        async with self._change_player(player_id):
            await self._players.delete_device(device_id)

    async def erase_player(self, player_id: PlayerId) -> None:
        """Delete everything of `player_id` except the games that they are still playing."""
        async with self._change_player(player_id):
            handler = partial(maintenance.erase_player, player_id)
            await self._transfer_games(PlayerTransfer(player_id, None), handler)
            await self._players.erase_player(player_id)

    def _cache_device(self, device: DeviceRow) -> None:
        self._devices[device.id] = device
        self._devices.move_to_end(device.id)
        if len(self._devices) > MAX_CACHED_DEVICE_COUNT:
            self._devices.popitem(last=False)

    @asynccontextmanager
    async def _change_player(self, player_id: PlayerId) -> AsyncIterator[None]:
        """Delay the player's requests during the block, then reconnect the moved devices."""
        async with self._change_lock:
            self._changing_ids = (player_id,)
            try:
                old_devices = await self._players.list_devices(player_id)
                yield
                new_devices = await self._players.list_devices(player_id)
            finally:
                self._changing_ids = ()
                self.clear_cache()
        moved_ids = {device.id for device in old_devices} - {device.id for device in new_devices}
        await self._registry.reconnect_devices(moved_ids)

    async def _merge_players(
        self, source_id: PlayerId, target_id: PlayerId, code_digest: str | None
    ) -> None:
        if source_id == target_id:
            return
        devices = [
            *await self._players.list_devices(source_id),
            *await self._players.list_devices(target_id),
        ]
        if len(devices) > self._limits.devices_per_player:
            raise RateLimitError("That player has too many devices. Unlink one first.")
        # The devices move last. If this is interrupted, the code still works and nothing is lost.
        handler = partial(maintenance.merge_player, source_id, target_id)
        for _ in range(MERGE_ATTEMPT_COUNT):
            await self._transfer_games(PlayerTransfer(source_id, target_id), handler)
            if await self._players.merge_players(source_id, target_id, code_digest):
                for listener in self.merge_listeners:
                    await listener(target_id)
                return
        raise StaleRequestError("This device kept joining games meanwhile. Try again.")

    async def _transfer_games(self, transfer: PlayerTransfer, table_handler: Handler) -> None:
        for table_id in await self._tables.list_referring_table_ids(transfer.source_id):
            await self._registry.execute_if_exists(table_id, table_handler)
        game_ids = await self._history.list_detached_game_ids(transfer.source_id)
        for batch in batched(game_ids, GAMES_PER_TRANSACTION, strict=False):
            await self._history.transfer_games(batch, transfer, participation.transfer_game)
