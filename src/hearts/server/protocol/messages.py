"""What the server sends on the WebSocket /ws/{id}, starting with a `SnapshotMessage`.

Bots move at once, so updates arrive in bursts and the page paces them. The page reconnects after
any close, unless the close code is `CLOSE_CODE_NO_RECONNECT`, which follows an `ErrorMessage`.
"""

from msgspec import UNSET, Struct, UnsetType

from hearts.coach.results import Explanation
from hearts.server.protocol.base import ErrorMessage
from hearts.server.protocol.table_state import DealState, FinishedTrick, TableState

CLOSE_CODE_NO_RECONNECT = 4000


class DealtEvent(Struct, tag="dealt"):
    """A deal begins. On a practice table, it may begin part of the way through."""


class PassedEvent(Struct, tag="passed"):
    """With `exchanged`, this was the last pass, and the cards have changed hands."""

    seat: int
    exchanged: bool
    timed_out: bool = False


class PlayedEvent(Struct, tag="played"):
    """`taken` is the trick that this card completed."""

    seat: int
    card: str
    taken: FinishedTrick | None
    broke_hearts: bool
    timed_out: bool = False


class DealOverEvent(Struct, tag="deal_over"):
    """Follows the last `PlayedEvent`. The sheet has a new row."""


class UndoneEvent(Struct, tag="undone"):
    """The deal went back to before the player's last decision."""


class ChangedEvent(Struct, tag="changed"):
    """Seats, presence, readiness or settings changed. `text` is a sentence to show."""

    text: str | None = None


type TableEvent = (
    DealtEvent | PassedEvent | PlayedEvent | DealOverEvent | UndoneEvent | ChangedEvent
)


class ChatLineMessage(Struct, tag="chat_line"):
    """One line of chat."""

    seat: int
    name: str
    text: str
    id: str | None  # `ChatCommand.id`
    player: str | None  # the author, as in `SeatState.player`


class SnapshotMessage(Struct, tag="snapshot"):
    """The whole state. It replaces whatever the page had or was animating."""

    seq: int
    build: str  # when it differs from `Session.build`, the server was upgraded: reload the page
    table: TableState
    deal: DealState | None  # null in the lobby
    chat: list[ChatLineMessage]


class UpdateMessage(Struct, tag="update"):
    """An event and the state just after it. `table` is omitted if unchanged."""

    seq: int  # rises with each update of a table
    event: TableEvent
    deal: DealState | None
    table: TableState | UnsetType = UNSET


class AdviceChoice(Struct):
    """`cost` is how many points worse than the best choice this one is expected to be."""

    cards: list[str]
    cost: float


class AdviceMessage(Struct, tag="advice"):
    """The reply to `HintCommand`, for the position that `deal` and `step` identify."""

    deal: int
    step: int
    cards: list[str]
    reason: str
    choices: list[AdviceChoice]  # best first
    explanation: Explanation


class PongMessage(Struct, tag="pong"):
    """The reply to `PingCommand`."""


type Message = (
    SnapshotMessage | UpdateMessage | ChatLineMessage | AdviceMessage | PongMessage | ErrorMessage
)
