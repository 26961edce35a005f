"""Derives, from a change of a table, the results that belong to its players."""

from hearts.game.cards import QUEEN_OF_SPADES
from hearts.game.scores import get_point_scale
from hearts.server.models import (
    MIN_COUNTED_SHARE,
    DealParticipant,
    DealRecord,
    DealResult,
    GameParticipant,
    GameResult,
    PlayerId,
    TableProgress,
)
from hearts.server.tables.game_session import GameSession
from hearts.server.tables.model import TableModel
from hearts.server.tables.participation import count_moves


def get_progress(model: TableModel) -> TableProgress:
    """Return the summary of the table's game."""
    game = model.game
    return TableProgress(
        phase=model.phase,
        totals=game.totals if game else (0,) * len(model.record.seats),
        finished_deal_count=len(game.finished_deals) if game else 0,
        has_play=bool(game and game.has_play),
    )


def collect_results(
    old: TableModel, new: TableModel, unix_time: float
) -> list[DealResult | GameResult]:
    """Return the results of the deal and of the game that ended between `old` and `new`."""
    game = new.game
    if game is None or old.game is None:
        return []
    if game.deal.phase == "over" and old.game.deal.phase != "over":
        deal_result = _build_deal_result(game, unix_time)
        if game.phase == "over":
            return [deal_result, _build_game_result(new, game, unix_time)]
        return [deal_result]
    is_closed = new.record is not old.record and not new.record.player_by_seat
    if is_closed and game.finished_deals and game.phase != "over":
        return [_build_game_result(new, game, unix_time)]
    return []


def _get_player_by_seat(deal: DealRecord) -> dict[int, PlayerId]:
    """In version 1 a seat could change hands within a deal. Its last player gets the result."""
    return {seat: player_id for player_id, seat in deal.seat_by_player.items()}


def _build_deal_result(game: GameSession, unix_time: float) -> DealResult:
    deal = game.deal
    queen_taker = next(trick.winner for trick in deal.tricks if QUEEN_OF_SPADES in trick.cards)
    point_scale = get_point_scale(game.rules)
    return DealResult(
        header=game.header,
        index=len(game.deals) - 1,
        finished=unix_time,
        scores=deal.scores,
        totals=deal.totals_after,
        bot_levels=tuple(occupant.level for occupant in game.deal_record.seats),
        participants=tuple(
            DealParticipant(
                player_id=player_id,
                seat=seat,
                share=count_moves(game.header, game.deal_record, seat).share,
                points=deal.scores[seat] / point_scale,
                took_queen=seat == queen_taker,
                shot_moon=seat in deal.moon,
            )
            for seat, player_id in _get_player_by_seat(game.deal_record).items()
        ),
    )


def _build_game_result(model: TableModel, game: GameSession, unix_time: float) -> GameResult:
    deals = game.record.deals[: len(game.finished_deals)]
    last_seats = {
        player_id: (seat, deal.seats[seat].name)
        for deal in deals
        for seat, player_id in _get_player_by_seat(deal).items()
    }
    participants = []
    for player_id, (seat, name) in last_seats.items():
        own_deals = [deal for deal in deals if _get_player_by_seat(deal).get(seat) == player_id]
        own_counts = [count_moves(game.header, deal, seat) for deal in own_deals]
        own_count = sum(counts.total - counts.automatic for counts in own_counts)
        total_count = sum(count_moves(game.header, deal, seat).total for deal in deals)
        share = own_count / total_count if total_count else 1
        participants.append(
            GameParticipant(
                player_id=player_id,
                name=name,
                seat=seat,
                share=share,
                won=seat in game.winners and share >= MIN_COUNTED_SHARE,
                has_left=model.record.find_seat(player_id) != seat,
            )
        )
    levels_by_seat = [
        {deal.seats[seat].level for deal in deals} for seat in range(game.rules.players)
    ]
    return GameResult(
        header=game.header,
        finished=unix_time,
        totals=game.deal.scores if game.header.setup else game.totals,
        winners=game.winners,
        is_abandoned=game.phase != "over",
        bot_levels=tuple(levels.pop() if len(levels) == 1 else None for levels in levels_by_seat),
        participants=tuple(participants),
    )
