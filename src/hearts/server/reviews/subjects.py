"""What a review is about: a finished deal of a stored game, or a deal of an uploaded record."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from hearts import Deal, View
from hearts.game.errors import InvalidRecord
from hearts.game.record_deals import read_deals
from hearts.game.record_header import RecordHeader
from hearts.game.record_lines import parse_entries
from hearts.server.errors import NotFoundError
from hearts.server.models import DealRecord, GameHeader, GameRecord
from hearts.server.tables.game_session import GameSession

CACHED_RECORD_COUNT = 8
DEAL_NOT_FOUND_MESSAGE = "That is not a finished deal of one of your games."


@dataclass(frozen=True, kw_only=True)
class ReviewSubject:
    """One deal, and each seat's view of it where that seat's hand is known."""

    source_id: str  # of the game or the record
    index: int  # among its deals
    numbers: list[int]  # `Deal.number` of each deal that can be reviewed
    names: tuple[str, ...]
    views: dict[int, View]  # by seat
    deal: Deal | None  # None unless every hand is known


@dataclass(frozen=True, kw_only=True)
class PlayedDeal(ReviewSubject):
    """A finished deal that was played on this server."""

    deal: Deal
    header: GameHeader
    record: DealRecord


def create_played_deal(game: GameRecord | None, number: int) -> PlayedDeal:
    """Replay `game`, and return its deal `number`. Raises `NotFoundError` unless it is finished."""
    session = GameSession.from_record(game) if game else None
    numbers = [deal.number for deal in session.finished_deals] if session else []
    if session is None or number not in numbers:
        raise NotFoundError(DEAL_NOT_FOUND_MESSAGE)
    index = numbers.index(number)
    deal = session.deals[index]
    return PlayedDeal(
        source_id=session.header.id,
        index=index,
        numbers=numbers,
        names=session.get_deal_names(index),
        views={seat: deal.view(seat) for seat in range(deal.rules.players)},
        deal=deal,
        header=session.header,
        record=session.record.deals[index],
    )


def get_deal_number(game: GameRecord, index: int) -> int:
    """Return `Deal.number` of the deal at `index` in `game`."""
    return game.header.setup.number if game.header.setup else index


# A review polls its record, and inferring the unknown hands of a long one takes half a second.
@lru_cache(CACHED_RECORD_COUNT)
def parse_record_deals(record_id: str, text: str) -> Sequence[ReviewSubject]:
    """Return each deal of the record `text`. Raises `InvalidRecord`, with the line and cause."""
    entries = parse_entries(text)
    header = RecordHeader(entries)
    recorded_deals = list(read_deals(header, entries))
    if not recorded_deals:
        raise InvalidRecord("The record has no deal.")
    for recorded in recorded_deals:
        if not recorded.known_seats:
            raise InvalidRecord(f"Line {recorded.line_number}: The deal has no Hand line.")
    numbers = [recorded.deal.number for recorded in recorded_deals]
    names = header.names or tuple(map(header.get_title, range(header.rules.players)))
    return [
        ReviewSubject(
            source_id=record_id,
            index=index,
            numbers=numbers,
            names=names,
            views={seat: deal.view(seat) for seat in known_seats},
            deal=deal if isinstance(deal, Deal) else None,
        )
        for index, (deal, known_seats, _) in enumerate(recorded_deals)
    ]
