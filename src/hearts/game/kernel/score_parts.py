"""The terms whose sum is each score of a finished deal, as entry points for Python."""

from typing import Annotated, cast

import numpy as np
from numba import from_dtype

from hearts.game.kernel import scoring
from hearts.game.kernel.aliases import SeatMask
from hearts.game.kernel.jit import RecordBuffer, build_record_dtype, entry_point
from hearts.game.kernel.position import POSITION_DTYPE, BoolField, IntPerSeat, Position

SeatMaskField = Annotated[SeatMask, "i2"]


class ScoreParts:
    """The fields of a `SCORE_PARTS_DTYPE` record."""

    penalty_points: IntPerSeat
    jack_points: IntPerSeat
    bonus_points: IntPerSeat
    moon_points: IntPerSeat
    shooters: SeatMaskField
    winners: SeatMaskField
    tied_seats: SeatMaskField
    is_moon_subtracted: BoolField
    is_sun: BoolField


SCORE_PARTS_DTYPE = build_record_dtype(ScoreParts)


@entry_point(from_dtype(POSITION_DTYPE), from_dtype(SCORE_PARTS_DTYPE))
def _write_score_parts(position: Position, parts: ScoreParts) -> None:
    shooters = scoring.get_shooter_mask(position)
    subtract = scoring.score_deal(position)
    parts.shooters = shooters
    parts.is_moon_subtracted = subtract
    parts.is_sun = scoring.is_sun(position)
    parts.winners = scoring.update_totals(position)
    parts.tied_seats = 0 if parts.winners else scoring.get_final_leader_mask(position)
    for seat in range(position.player_count):
        cards = scoring.get_team_cards(position, seat)
        parts.jack_points[seat] = scoring.count_jack_points(position, cards)
        parts.bonus_points[seat] = scoring.get_bonus_points(position, seat, shooters)
        if shooters:
            parts.moon_points[seat] = scoring.get_moon_score(position, seat, shooters, subtract)
        else:
            parts.penalty_points[seat] = scoring.count_penalty_points(position, cards)


def compute_score_parts(state: RecordBuffer) -> ScoreParts:
    """Finalize the finished position in `state`, and return the terms of its scores."""
    parts = RecordBuffer(bytes(SCORE_PARTS_DTYPE.itemsize))
    _write_score_parts(state, parts)
    return cast(ScoreParts, np.frombuffer(parts.data, SCORE_PARTS_DTYPE)[0])
