"""The results of an evening that may be shown. `list_public_deals` is their only source."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hearts.competition.evening_scoring import (
    EveningStanding,
    TableDeal,
    compare_tables,
    rank_evening,
)
from hearts.game.cards import parse_cards
from hearts.server.evenings.records import Evening, RoundRecord
from hearts.server.models import PlayerId
from hearts.server.protocol.evenings import EveningDeal, EveningDealTable, EveningStandingsRow

CACHED_STANDINGS_COUNT = 64


class PublicDeal(NamedTuple):
    """A deal of a round, at each table that has finished it."""

    deal_index: int
    tables: dict[int, TableDeal]  # by table index


def list_public_deals(played_round: RoundRecord, *, is_duplicate: bool) -> Iterator[PublicDeal]:
    """Yield the finished deals of a round, except duplicate ones that a table may yet play."""
    for deal_index in range(max(len(table.deals) for table in played_round.tables)):
        is_awaited = any(
            table.is_open and len(table.deals) <= deal_index for table in played_round.tables
        )
        if is_duplicate and is_awaited:
            return
        tables = {}
        for table_index, table in enumerate(played_round.tables):
            if deal_index < len(table.deals):
                deal = table.deals[deal_index]
                players = [
                    number if seat in deal.counted_seats else None
                    for seat, number in enumerate(table.entrants)
                ]
                tables[table_index] = TableDeal(deal.scores, players)
        yield PublicDeal(deal_index, tables)


def list_standings(evening: Evening) -> tuple[list[EveningStandingsRow], int]:
    """Return the standings, best first, and the number of deals that they cover."""
    record = evening.record
    standings, deal_count = _rank_entrants(record.rounds, is_duplicate=record.is_duplicate)
    rows = [
        EveningStandingsRow(
            entrant=standing.player,
            name=evening.entrants[standing.player].name,
            rank=standing.rank,
            average=standing.average,
            deal_count=standing.deal_count,
            points=standing.points,
        )
        for standing in standings
    ]
    return rows, deal_count


# Every entrant's page asks every few seconds, and the answer changes only with a finished deal.
@lru_cache(CACHED_STANDINGS_COUNT)
def _rank_entrants(
    rounds: tuple[RoundRecord, ...], *, is_duplicate: bool
) -> tuple[list[EveningStanding], int]:
    deals = [
        list(deal.tables.values())
        for played_round in rounds
        for deal in list_public_deals(played_round, is_duplicate=is_duplicate)
    ]
    return rank_evening(deals, is_duplicate=is_duplicate), len(deals)


def list_round_deals(evening: Evening, round_index: int, viewer_id: PlayerId) -> list[EveningDeal]:
    """Return the public deals of a round, with each table's scores."""
    record = evening.record
    played_round = record.rounds[round_index]
    viewer_number = evening.find_entrant_number(viewer_id)
    is_reviewable = viewer_number is not None and (played_round.is_over or not record.is_duplicate)
    deals = []
    for deal_index, played_tables in list_public_deals(
        played_round, is_duplicate=record.is_duplicate
    ):
        table_scores = [table.scores for table in played_tables.values()]
        is_compared = record.is_duplicate and len(table_scores) > 1
        percentages = iter(compare_tables(table_scores) if is_compared else ())
        tables = []
        game_id = None
        for table_index, (scores, numbers) in played_tables.items():
            tables.append(
                EveningDealTable(
                    table_index=table_index,
                    names=[None if n is None else evening.entrants[n].name for n in numbers],
                    scores=list(scores),
                    percentages=list(map(float, next(percentages))) if is_compared else None,
                )
            )
            if is_reviewable and viewer_number in numbers:
                game_id = played_round.tables[table_index].game_id
        hands = None
        if record.is_duplicate:
            hands = [
                list(parse_cards(hand).to_strings()) for hand in played_round.hands[deal_index]
            ]
        deals.append(EveningDeal(index=deal_index, hands=hands, tables=tables, game=game_id))
    return deals
