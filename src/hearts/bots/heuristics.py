"""The heuristic bots' card scores. Each bot chooses the card with the highest score."""

from hearts.bots.position_queries import (
    ABOVE_QUEEN_MASK,
    QUEEN_OR_ABOVE_MASK,
    get_overtaking_mask,
    get_unseen_mask,
    is_heart,
    is_last_to_play,
    is_safe_first_trick,
)
from hearts.game.cards import (
    DIAMONDS_MASK,
    JACK_OF_DIAMONDS_MASK,
    QUEEN_OF_SPADES_MASK,
    SPADES_MASK,
    SUIT_SIZE,
)
from hearts.game.kernel.aliases import CardIndex, RngKey, Seat
from hearts.game.kernel.bitmask import get_higher_mask, get_lower_mask, get_suit_mask, lsb, popcount
from hearts.game.kernel.jit import inlined, subroutine
from hearts.game.kernel.play import get_action_mask, get_seat_at_offset
from hearts.game.kernel.position import NO_SEAT, Position
from hearts.game.kernel.rng import get_random_bits
from hearts.game.kernel.scoring import (
    can_shoot,
    count_card_points,
    count_penalty_points,
    get_moon_points,
    get_team_cards,
    is_same_team,
)

BEGINNER, CASUAL = range(2)

JACK_OR_ABOVE_MASK = DIAMONDS_MASK & -JACK_OF_DIAMONDS_MASK
MIN_GUARD_COUNT = 4
# A moon is obvious from this many penalty cards, or from this fraction of the points.
THREAT_CARD_COUNT = 6
THREAT_FRACTION = 0.6
# Scores are multiples of TIER plus a rank term, so that rank only breaks ties within a tier.
TIER = 100


@inlined
def _get_rank(card: CardIndex) -> int:
    return card % SUIT_SIZE


@subroutine
def _score_beginner_card(position: Position, card: CardIndex, noise: int) -> int:
    """Prefer low cards, and discard the Queen when possible."""
    bit = 1 << card
    rank = _get_rank(card)
    queen_score = TIER if bit == QUEEN_OF_SPADES_MASK else 0
    if position.pending_pass_total:
        return rank + noise % 4 + queen_score
    if position.trick_size == 0:
        return noise % 8 - rank - (TIER if bit & QUEEN_OR_ABOVE_MASK else 0)
    if bit & get_overtaking_mask(position):
        return -TIER - rank - queen_score
    if is_same_team(position, position.turn, position.winning_seat):
        return rank - 2 * queen_score
    return rank + queen_score + (SUIT_SIZE if is_heart(card) else 0)


@subroutine
def _score_pass(position: Position, seat: Seat, card: CardIndex) -> int:
    bit = 1 << card
    rank = _get_rank(card)
    suit = position.hand_masks[seat] & get_suit_mask(card)
    if bit & SPADES_MASK:
        is_unguarded = popcount(suit & ~QUEEN_OR_ABOVE_MASK) < MIN_GUARD_COUNT
        return 2 * TIER - rank if bit & QUEEN_OR_ABOVE_MASK and is_unguarded else rank - TIER
    if position.jack_points and bit & JACK_OR_ABOVE_MASK:
        return rank - TIER
    makes_void = popcount(suit) <= position.pending_pass_counts[seat] and not is_heart(card)
    exit_count = popcount(suit & get_lower_mask(card - rank + 4))
    return int(4 * rank + 25 * makes_void + 8 * is_heart(card) - 6 * exit_count - popcount(suit))


@inlined
def _find_shooter(position: Position, seat: Seat) -> Seat:
    """Return an opponent with every point so far and most of a moon, or NO_SEAT."""
    for other in range(position.player_count):
        cards = get_team_cards(position, other) & position.penalty_mask
        points = count_penalty_points(position, cards)
        is_threat = popcount(
            cards
        ) >= THREAT_CARD_COUNT or points >= THREAT_FRACTION * get_moon_points(position)
        if is_threat and can_shoot(position, other) and not is_same_team(position, seat, other):
            return other
    return NO_SEAT


@inlined
def _may_take_trick(position: Position, seat: Seat) -> bool:
    """Return whether the team of `seat` is winning the trick, or plays after the seat on turn."""
    for offset in range(1, position.player_count - position.trick_size):
        if is_same_team(position, seat, get_seat_at_offset(position, position.turn, offset)):
            return True
    return is_same_team(position, seat, position.winning_seat)


@subroutine
def _score_lead(position: Position, seat: Seat, card: CardIndex) -> int:
    bit = 1 << card
    hand = position.hand_masks[seat]
    unseen = get_unseen_mask(position, seat)
    higher_count = popcount(unseen & get_higher_mask(card))
    lower_count = popcount(unseen & get_lower_mask(card))
    if bit == QUEEN_OF_SPADES_MASK or (bit & ABOVE_QUEEN_MASK and unseen & QUEEN_OF_SPADES_MASK):
        return -4 * TIER if lower_count or not higher_count else TIER
    if is_heart(card) and higher_count == 0 and _find_shooter(position, seat) != NO_SEAT:
        return 3 * TIER
    if higher_count + lower_count == 0:
        return -3 * TIER
    if bit == JACK_OF_DIAMONDS_MASK and position.jack_points:
        return -2 * TIER if higher_count else 2 * TIER
    void_count = 0
    for offset in range(1, position.player_count):
        other = get_seat_at_offset(position, seat, offset)
        void_count += get_suit_mask(card) & ~position.missing_masks[other] == 0
    unseen_count = higher_count + lower_count
    risk = TIER * lower_count // unseen_count
    is_suit_well_held = unseen_count >= 3 * position.player_count - 3 and void_count == 0
    if is_suit_well_held and not is_heart(card):
        risk //= 3
    risk *= 1 + void_count
    if bit & SPADES_MASK and (hand | unseen) & QUEEN_OF_SPADES_MASK:
        return -TIER // 2 - risk if hand & QUEEN_OR_ABOVE_MASK else TIER + _get_rank(card)
    return int(-risk - 3 * popcount(hand & get_suit_mask(card)))


@subroutine
def _score_follow(position: Position, seat: Seat, card: CardIndex) -> int:
    bit = 1 << card
    rank = _get_rank(card)
    unseen = get_unseen_mask(position, seat)
    card_points = count_card_points(position, bit)
    shooter = _find_shooter(position, seat)
    if not bit & get_overtaking_mask(position):
        is_team_winning = is_same_team(position, seat, position.winning_seat)
        opponent_points = -card_points if is_team_winning else card_points
        if opponent_points > 1:
            return 2 * TIER + rank
        if opponent_points < -1:
            return -3 * TIER + rank
        return rank if shooter == NO_SEAT else -rank  # High cards are kept to stop the moon.
    is_certain_winner = is_last_to_play(position) or unseen & get_higher_mask(card) == 0
    trick_points = count_card_points(position, position.trick_mask) + card_points
    if trick_points < 0 and (is_certain_winner or card_points == 0):
        return 3 * TIER + rank - card_points
    if bit & position.penalty_mask & SPADES_MASK:
        return -4 * TIER - card_points
    if bit & ABOVE_QUEEN_MASK and unseen & QUEEN_OF_SPADES_MASK and not is_last_to_play(position):
        return -2 * TIER
    has_penalty = (position.trick_mask | bit) & position.penalty_mask != 0
    if shooter != NO_SEAT and has_penalty and _may_take_trick(position, shooter):
        return 3 * TIER + rank
    is_safe = is_safe_first_trick(position) and not bit & SPADES_MASK
    if trick_points == 0 and (is_last_to_play(position) or is_safe):
        return TIER + rank
    return -TIER + (rank if is_certain_winner else -SUIT_SIZE - rank) + min(card_points, 0)


@subroutine
def _score_discard(position: Position, seat: Seat, card: CardIndex) -> int:
    bit = 1 << card
    unseen = get_unseen_mask(position, seat)
    card_points = count_card_points(position, bit)
    if is_same_team(position, seat, position.winning_seat) and card_points:
        return -TIER * card_points
    if card_points < 0:
        return -4 * TIER
    if bit & position.penalty_mask & SPADES_MASK:
        return 4 * TIER + card_points
    shooter = _find_shooter(position, seat)
    if shooter != NO_SEAT:
        stops_moon = not is_same_team(position, shooter, position.winning_seat)
        return (TIER if stops_moon else -TIER) * is_heart(card) - _get_rank(card)
    if bit & ABOVE_QUEEN_MASK and unseen & QUEEN_OF_SPADES_MASK:
        return 3 * TIER
    unseen_in_suit = unseen & get_suit_mask(card)
    danger = (
        TIER * popcount(unseen_in_suit & get_lower_mask(card)) // max(1, popcount(unseen_in_suit))
    )
    exit_count = popcount(position.hand_masks[seat] & get_lower_mask(card))
    return int(danger - 15 * exit_count + 20 * is_heart(card) + _get_rank(card))


@inlined
def _score_casual_card(position: Position, seat: Seat, card: CardIndex) -> int:
    if position.pending_pass_total:
        return _score_pass(position, seat, card)
    if position.trick_size == 0:
        return _score_lead(position, seat, card)
    if position.led_suit_mask >> card & 1:
        return _score_follow(position, seat, card)
    return _score_discard(position, seat, card)


@subroutine
def select_card(position: Position, seat: Seat, style: int, rng_key: RngKey) -> CardIndex:
    """Return the next card for `seat` to pass or play in `style`: BEGINNER or CASUAL."""
    cards = get_action_mask(position, seat)
    best_card = lsb(cards)
    best_score = -100 * TIER
    while cards:
        card = lsb(cards)
        cards &= cards - 1
        if style == BEGINNER:
            score = _score_beginner_card(position, card, get_random_bits(rng_key, card))
        else:
            score = _score_casual_card(position, seat, card)
        if score > best_score:
            best_card = card
            best_score = score
    return best_card
