"""The rules of scoring, of teams, and of ending a game."""

from hearts.game.cards import (
    ACE_OF_SPADES_MASK,
    HEARTS_MASK,
    JACK_OF_DIAMONDS_MASK,
    KING_OF_SPADES_MASK,
    QUEEN_OF_SPADES_MASK,
    SUIT_SIZE,
    unpack_mask,
)
from hearts.game.kernel.aliases import CardMask, Seat, SeatMask
from hearts.game.kernel.bitmask import lsb, popcount
from hearts.game.kernel.jit import inlined, subroutine
from hearts.game.kernel.position import (
    BLACK_MARIA_SCORING,
    MOON_AUTO,
    MOON_NONE,
    MOON_SUBTRACT,
    NO_RESET,
    SPOT_SCORING,
    Position,
)
from hearts.game.rules import PARTNER_OFFSET

QUEEN_POINTS = 13
SPOT_QUEEN_POINTS = 25
KING_POINTS = 10
ACE_POINTS = 7
STANDARD_MOON_POINTS = 26

# The hearts whose rank has each binary digit set, so that four popcounts sum their ranks.
_RANK_ONES, _RANK_TWOS, _RANK_FOURS, _RANK_EIGHTS = (
    sum(1 << card for card in unpack_mask(HEARTS_MASK) if card.rank >> digit & 1)
    for digit in range(SUIT_SIZE.bit_length())
)


@inlined
def count_penalty_points(position: Position, cards: CardMask) -> int:
    """Return the points of the penalty cards among `cards`."""
    has_queen = cards & QUEEN_OF_SPADES_MASK != 0
    if position.scoring_rule == SPOT_SCORING:
        low_digits = popcount(cards & _RANK_ONES) + 2 * popcount(cards & _RANK_TWOS)
        high_digits = 4 * popcount(cards & _RANK_FOURS) + 8 * popcount(cards & _RANK_EIGHTS)
        return low_digits + high_digits + SPOT_QUEEN_POINTS * has_queen
    points = popcount(cards & HEARTS_MASK) + QUEEN_POINTS * has_queen
    if position.scoring_rule == BLACK_MARIA_SCORING:
        points += KING_POINTS * (cards & KING_OF_SPADES_MASK != 0)
        points += ACE_POINTS * (cards & ACE_OF_SPADES_MASK != 0)
    return points


@inlined
def count_jack_points(position: Position, cards: CardMask) -> int:
    """Return the score of the jack of diamonds if it is among `cards`, else 0."""
    return position.jack_points * (cards & JACK_OF_DIAMONDS_MASK != 0)


@inlined
def count_card_points(position: Position, cards: CardMask) -> int:
    """Return the points of `cards`: the penalty cards and the jack of diamonds."""
    return count_penalty_points(position, cards) + count_jack_points(position, cards)


@inlined
def get_moon_points(position: Position) -> int:
    """Return the sum of all penalty cards."""
    return count_penalty_points(position, position.penalty_mask)


@inlined
def get_point_scale(position: Position) -> float:
    """Return how many points under these rules equal one point of the standard game."""
    return get_moon_points(position) / STANDARD_MOON_POINTS


@inlined
def get_teammate(position: Position, seat: Seat) -> Seat:
    """Return the partner of `seat`, or `seat` itself in a game without partners."""
    return seat ^ PARTNER_OFFSET if position.has_partners else seat


@inlined
def is_same_team(position: Position, seat: Seat, other: Seat) -> bool:
    """Return whether `other` is `seat` or its partner."""
    return seat == other or get_teammate(position, seat) == other


@inlined
def get_team_cards(position: Position, seat: Seat) -> CardMask:
    """Return the cards in the tricks of `seat` and of its partner."""
    return int(position.taken_masks[seat] | position.taken_masks[get_teammate(position, seat)])


@inlined
def get_collected_mask(position: Position) -> CardMask:
    """Return the cards of all finished tricks."""
    return position.played_mask & ~position.trick_mask


@inlined
def can_shoot(position: Position, seat: Seat) -> bool:
    """Return whether moons count and the team of `seat` has every penalty card taken so far."""
    if position.moon_rule == MOON_NONE:
        return False
    taken_penalties = position.penalty_mask & get_collected_mask(position)
    return taken_penalties & ~get_team_cards(position, seat) == 0


@inlined
def get_shooter_mask(position: Position) -> SeatMask:
    """Return the seats whose team has taken every penalty card, if moons count."""
    if position.moon_rule == MOON_NONE:
        return 0
    seats = 0
    for seat in range(position.player_count):
        penalties = get_team_cards(position, seat) & position.penalty_mask
        seats |= (penalties == position.penalty_mask) << seat
    return seats


@inlined
def is_sun(position: Position) -> bool:
    """Return whether one team took every trick, under the rule that doubles such a moon."""
    if not position.has_sun_rule:
        return False
    return get_team_cards(position, position.winning_seat) == position.pack_mask


@inlined
def get_bonus_points(position: Position, seat: Seat, shooters: SeatMask) -> int:
    """Return what `seat` scores for taking no trick. A deal with a moon has no bonus."""
    return 0 if shooters or get_team_cards(position, seat) else position.no_tricks_bonus


@inlined
def get_moon_score(position: Position, seat: Seat, shooters: SeatMask, subtract: bool) -> int:
    """Return what `seat` scores for a moon by the non-empty `shooters`."""
    moon_points = get_moon_points(position) * (2 if is_sun(position) else 1)
    if shooters >> seat & 1:
        return -moon_points if subtract else 0
    return 0 if subtract else moon_points


@subroutine
def score_deal(position: Position) -> bool:
    """Write `scores` for a finished deal. Return whether a moon was subtracted."""
    shooters = get_shooter_mask(position)
    if not shooters:
        for seat in range(position.player_count):
            points = count_card_points(position, get_team_cards(position, seat))
            position.scores[seat] = points + get_bonus_points(position, seat, shooters)
        return False
    subtract = position.moon_rule == MOON_SUBTRACT
    _score_moon(position, shooters, subtract)
    if position.moon_rule == MOON_AUTO:
        winners = update_totals(position)
        subtract = winners != 0 and winners & shooters == 0
        _score_moon(position, shooters, subtract)
    return subtract


@subroutine
def _score_moon(position: Position, shooters: SeatMask, subtract: bool) -> None:
    for seat in range(position.player_count):
        jack_points = count_jack_points(position, get_team_cards(position, seat))
        position.scores[seat] = get_moon_score(position, seat, shooters, subtract) + jack_points


@inlined
def get_final_leader_mask(position: Position) -> SeatMask:
    """Return the seats lowest in `totals_after` if the target or deal limit is reached, else 0."""
    min_total = max_total = position.totals_after[0]
    for seat in range(position.player_count):
        min_total = min(min_total, position.totals_after[seat])
        max_total = max(max_total, position.totals_after[seat])
    if position.deal_limit:
        is_limit_reached = position.deal_index + 1 >= position.deal_limit
    else:
        is_limit_reached = max_total >= position.target
    if not is_limit_reached:
        return 0
    leaders = 0
    for seat in range(position.player_count):
        leaders |= (position.totals_after[seat] == min_total) << seat
    return leaders


@subroutine
def update_totals(position: Position) -> SeatMask:
    """Write `totals_after` from `scores`. Return the winners, or 0 if the game continues."""
    for seat in range(position.player_count):
        total = position.totals[seat] + position.scores[seat]
        is_reset = total == position.target and position.reset_total != NO_RESET
        position.totals_after[seat] = position.reset_total if is_reset else total
    leaders = get_final_leader_mask(position)
    is_tied = popcount(leaders) > (2 if position.has_partners else 1)
    return 0 if is_tied and position.continues_after_tie else leaders


@inlined
def finalize_deal(position: Position) -> SeatMask:
    """Write `scores` and `totals_after` for a finished deal. Return the game's winners, or 0."""
    score_deal(position)
    return update_totals(position)


@subroutine
def is_score_fixed(position: Position) -> bool:
    """Return whether every scoring card is taken and no bonus depends on the remaining tricks."""
    collected = get_collected_mask(position)
    scoring_cards = position.penalty_mask | (JACK_OF_DIAMONDS_MASK if position.jack_points else 0)
    if scoring_cards & ~collected:
        return False
    shooters = get_shooter_mask(position)
    if shooters:
        return not position.has_sun_rule or get_team_cards(position, lsb(shooters)) != collected
    trickless_count = 0
    for seat in range(position.player_count):
        trickless_count += get_team_cards(position, seat) == 0
    return position.no_tricks_bonus == 0 or trickless_count == 0
