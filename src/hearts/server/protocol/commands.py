"""What the page sends on the WebSocket /ws/{id}.

A rejected command changes nothing, and its sender alone receives an `ErrorMessage`.
"""

from typing import Annotated

from msgspec import Meta

from hearts.server.protocol.base import (
    CardText,
    Count,
    RequestBody,
    RulesChoice,
    SeatIndex,
    ShortString,
)
from hearts.server.protocol.tables import TableSettings


class PingCommand(RequestBody, tag="ping"):
    """Ask for a `PongMessage`, to detect a dead connection."""


class EntropyCommand(RequestBody, tag="entropy"):
    """Contribute randomness to the shuffle that `commitment` identifies."""

    commitment: ShortString
    value: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16,64}\Z")]


class PassCommand(RequestBody, tag="pass"):
    """Pass `cards` in the deal whose `DealState.id` is `deal`."""

    deal: Count
    cards: Annotated[list[CardText], Meta(max_length=17)]


class PlayCommand(RequestBody, tag="play"):
    """Play `card` in the position that `deal` and `step` identify."""

    deal: Count
    step: Count
    card: CardText


class FinishCommand(RequestBody, tag="finish"):
    """Have the sender's remaining cards played automatically, once the deal is `decided`."""

    deal: Count


class ReadyCommand(RequestBody, tag="ready"):
    """Ask for the next deal or the rematch, which begins once every player has asked."""


class UndoCommand(RequestBody, tag="undo"):
    """Take back the sender's last decision, at a solo table."""

    deal: Count


class HintCommand(RequestBody, tag="hint"):
    """Ask for an `AdviceMessage`. This marks the game as assisted."""


class ShowAidCommand(RequestBody, tag="show_aid"):
    """Turn `DealState.aid` on or off for this socket."""

    on: bool


class ChatCommand(RequestBody, tag="chat"):
    """Send a line of chat. If `id` is that of a recent line, only the sender gets it again."""

    text: str
    id: ShortString | None = None


class SitCommand(RequestBody, tag="sit"):
    """Take one of `TableState.open_seats`, by default the first. In the lobby, move or rename."""

    name: str
    seat: SeatIndex | None = None


class LeaveCommand(RequestBody, tag="leave"):
    """Give up the seat; in a game, a bot takes it. The last person to leave closes the table."""


class StandInCommand(RequestBody, tag="stand_in"):
    """Let a bot play for an absent or idle player, until they reconnect or send `resume`.

    With `player`, the command is rejected unless that player is in `seat`.
    """

    seat: SeatIndex
    player: ShortString | None = None


class ResumeCommand(RequestBody, tag="resume"):
    """Take the sender's seat back from the bot that stands in."""


class TakeHostCommand(RequestBody, tag="take_host"):
    """Become the host, while `TableState.may_take_host` is true."""


class ClaimSeatCommand(RequestBody, tag="claim_seat"):
    """Ask the host for one of `TableState.claimable_seats`. Null withdraws the request."""

    seat: SeatIndex | None


class AnswerClaimCommand(RequestBody, tag="answer_claim"):
    """Host only. Accepting gives `player` the claimed seat, its cards and its share of the game."""

    player: ShortString
    seat: SeatIndex
    accept: bool


class StartCommand(RequestBody, tag="start"):
    """Host only. Deal now: in the lobby, with bots in the empty seats; later, without waiting."""


class SetBotCommand(RequestBody, tag="set_bot"):
    """Host only. Seat a bot, or change its level, which marks a game in progress as assisted.

    Null empties the seat, in the lobby.
    """

    seat: SeatIndex
    level: ShortString | None


class SwapCommand(RequestBody, tag="swap"):
    """Host only. Exchange the occupants of two seats, in the lobby."""

    a: SeatIndex
    b: SeatIndex


class RemoveCommand(RequestBody, tag="remove"):
    """Host only. Ban the person in `seat`; with `player`, only if that is still the person."""

    seat: SeatIndex
    player: ShortString | None = None


class ReadmitCommand(RequestBody, tag="readmit"):
    """Host only. Lift the ban on one of `TableState.removed`."""

    player: ShortString


class ConfigureCommand(RequestBody, tag="configure"):
    """Host only. Change the settings at any time, or the rules in the lobby."""

    settings: TableSettings | None = None
    rules: RulesChoice | None = None


class InviteCommand(RequestBody, tag="invite"):
    """Host only. Open a solo table to friends, who can then take its bots' seats."""

    name: str


class ToLobbyCommand(RequestBody, tag="to_lobby"):
    """Host only. After a game, return to the lobby to change seats or rules."""


type HostCommand = (
    StartCommand | SetBotCommand | SwapCommand | RemoveCommand | ConfigureCommand | InviteCommand
    | ToLobbyCommand | ReadmitCommand | AnswerClaimCommand
)  # fmt: skip
type Command = (
    PingCommand | EntropyCommand | PassCommand | PlayCommand | FinishCommand | ReadyCommand
    | UndoCommand | HintCommand | ShowAidCommand | ChatCommand | SitCommand | LeaveCommand
    | StandInCommand | ResumeCommand | TakeHostCommand | ClaimSeatCommand | HostCommand
)  # fmt: skip
