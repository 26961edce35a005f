"""HTTP bodies of the routes that replay and share a deal.

POST /api/replays      ReplayRequest -> TableReference
POST /api/shares       ReplayRequest -> SharedLink, to the page /d/{id}
GET  /api/shares/{id}  -> SharedDeal.  POST plays it -> TableReference
"""

from msgspec import Struct

from hearts.server.protocol.base import Count, RequestBody, SeatIndex, ShortString


class ReplayRequest(RequestBody):
    """A finished deal of one of the player's games. Only their own seat can be shared."""

    game: ShortString  # TableState.game
    deal: Count  # ScoreRow.number
    seat: SeatIndex
    plays: Count | None = None  # keep the passes and this many plays; null restarts the deal


class SharedLink(Struct):
    """A link to a shared deal. `advice` is as in `Invitation`."""

    link: str
    advice: str | None


class SharedDeal(Struct):
    """Who shared a deal, and their score."""

    name: str
    score: int
    conditions: str  # sentences about how that score was made, and how the deal will be played
