"""Handlers that begin a deal and make a move."""

from msgspec.structs import replace

from hearts import Rules
from hearts.server.models import DealRecord, GameHeader, GameRecord, Move, SeatRecord, TableRecord
from hearts.server.protocol.messages import DealOverEvent, DealtEvent, PassedEvent, PlayedEvent
from hearts.server.tables import availability, seating, shuffle
from hearts.server.tables.deal_serializer import serialize_trick
from hearts.server.tables.game_session import GameSession
from hearts.server.tables.model import Context, TableModel, Transition


def begin_deal(model: TableModel, context: Context) -> Transition:
    """Begin the game's next deal, or a new game. No deal may be in play."""
    record = seating.clear_ready_flags(seating.fill_empty_seats(model.record))
    for seat in record.player_by_seat:
        if not availability.is_stood_in(model, seating.get_person(record, seat)):
            record = seating.update_person(record, seat, level=None)
    if model.game and model.phase == "between":
        game = model.game.add_deal(_create_deal_record(model, record, len(model.game.deals)))
    else:
        header = GameHeader(
            id=context.generate_id(),
            rules=record.rules,
            names=record.names,
            started=context.unix_time,
            # A practice table's rematch has the same hands, which its player has now seen.
            assisted=bool(record.setup and (record.setup.assisted or record.deal_count)),
            setup=record.setup,
            origin=record.origin,
        )
        game = GameSession.from_record(GameRecord(header, (_create_deal_record(model, record, 0),)))
    record = replace(
        record, seed=context.generate_seed(), deal_count=record.deal_count + 1, replaced_seats={}
    )
    model = replace(model, record=record, game=game, entropy={}, acting_host_id=None)
    return Transition(model, (DealtEvent(),))


def _create_deal_record(model: TableModel, record: TableRecord, deal_index: int) -> DealRecord:
    shuffle_record = None
    if record.setup:
        hands = record.setup.hands
    elif deal_index < len(record.fixed_hands):
        hands = record.fixed_hands[deal_index]
    else:
        player_ids = (record.player_by_seat.get(seat, "") for seat in range(len(record.seats)))
        entropy = [model.entropy.get(player_id, "") for player_id in player_ids]
        shuffle_record = shuffle.create_shuffle(record.seed, entropy)
        hands = shuffle.deal_hands(shuffle_record, Rules(**record.rules))
    return DealRecord(
        hands=hands,
        shuffle=shuffle_record,
        seat_by_player={player_id: seat for seat, player_id in record.player_by_seat.items()},
        moves=record.setup.moves if record.setup else (),
        seats=tuple(
            SeatRecord(occupant.name, is_person=True)
            if occupant.player_id
            else SeatRecord(occupant.name, is_person=False, level=occupant.level)
            for occupant in filter(None, record.seats)
        ),
    )


def make_move(model: TableModel, move: Move, *, timed_out: bool = False) -> Transition:
    """Make a pass or a play for a seat that is to move. Raises `IllegalMove` if it is illegal."""
    assert model.game
    old_deal = model.game.deal
    game = model.game.apply_move(move)
    deal = game.deal
    model = replace(model, game=game)
    if old_deal.phase == "passing":
        return Transition(model, (PassedEvent(move.seat, deal.phase != "passing", timed_out),))
    is_trick_complete = game.play_count % game.rules.players == 0
    event = PlayedEvent(
        seat=move.seat,
        card=move.cards,
        taken=serialize_trick(deal.tricks[-1]) if is_trick_complete else None,
        broke_hearts=deal.hearts_broken and not old_deal.hearts_broken,
        timed_out=timed_out,
    )
    if deal.phase != "over":
        return Transition(model, (event,))
    return Transition(replace(model, finishing_seats=frozenset()), (event, DealOverEvent()))
