"""The input and the output of a handler."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct

from hearts.server import codes
from hearts.server.config import Limits
from hearts.server.errors import ApiError
from hearts.server.models import ChatRecord, PlayerId, PlayerTransfer, TablePhase, TableRecord
from hearts.server.protocol.messages import TableEvent
from hearts.server.tables import shuffle
from hearts.server.tables.game_session import GameSession
from hearts.server.tables.presence import Presence


class TableModel(Struct, frozen=True, kw_only=True):
    """The whole state of a table. Only `record` and `game` are stored. Times are monotonic."""

    record: TableRecord
    game: GameSession | None
    presence: Presence
    turn_start_time: float  # when the clients will have shown the pending decision
    host_activity_time: float
    acting_host_id: PlayerId | None = None  # took over from an idle host, in the lobby
    entropy: Mapping[PlayerId, str] = {}  # for the next shuffle
    finishing_seats: frozenset[int] = frozenset()  # have their last cards played automatically
    idle_ids: frozenset[PlayerId] = frozenset()  # have a stand-in although they are connected
    claims: Mapping[PlayerId, int] = {}  # the seat that each spectator has asked the host for

    @property
    def phase(self) -> TablePhase:
        """The game's phase, or "lobby" without a game."""
        return self.game.phase if self.game else "lobby"

    @property
    def is_help_allowed(self) -> bool:
        """Whether hints and the counting aid are available."""
        return self.record.solo or self.record.settings.help_allowed

    @property
    def has_connected_player(self) -> bool:
        """Whether anybody with a seat is connected. Otherwise nothing moves."""
        connected_ids = self.presence.player_ids
        return any(seat and seat.player_id in connected_ids for seat in self.record.seats)


def create_model(record: TableRecord, game: GameSession | None, now: float) -> TableModel:
    """Return the state of a table that was loaded at the monotonic time `now`."""
    return TableModel(
        record=record,
        game=game,
        presence=Presence(now),
        turn_start_time=now,
        host_activity_time=now,
    )


class Context(NamedTuple):
    """Everything outside the table that a handler depends on."""

    now: float  # monotonic
    unix_time: float
    limits: Limits
    levels: tuple[str, ...]  # of the bots that may be seated
    generate_seed: Callable[[], str] = shuffle.generate_seed
    generate_id: Callable[[], str] = codes.generate_id


class ChatDelivery(NamedTuple):
    """Send `line` to the client `client_id`, or to all if that is None."""

    line: ChatRecord
    client_id: int | None = None


class Disconnection(NamedTuple):
    """Close a client for good with `error`, or with None ask it to reconnect."""

    client_id: int
    error: ApiError | None


class Transition(NamedTuple):
    """The new state, and what must happen once it is saved."""

    model: TableModel
    events: tuple[TableEvent | ChatDelivery, ...] = ()
    disconnections: tuple[Disconnection, ...] = ()
    transfer: PlayerTransfer | None = None  # of the current game's stored results


type Handler = Callable[[TableModel, Context], Transition]
