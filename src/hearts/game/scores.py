"""Why a finished deal scores what it does, and the scoring of a deal played with a real pack."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hearts.game.cards import (
    HEARTS_MASK,
    JACK_OF_DIAMONDS_MASK,
    SUIT_SIZE,
    Cards,
    CardsLike,
    parse_cards,
    unpack_mask,
)
from hearts.game.errors import InvalidHands, check_count
from hearts.game.kernel import entry_points
from hearts.game.kernel.aliases import CardMask, Int32Array, Seat
from hearts.game.kernel.jit import RecordBuffer
from hearts.game.kernel.position import create_empty_position, get_position_record
from hearts.game.kernel.score_parts import compute_score_parts
from hearts.game.kernel.scoring import STANDARD_MOON_POINTS
from hearts.game.rules import STANDARD, Rules
from hearts.game.state import SEATS_BY_MASK, create_state


@dataclass(frozen=True, slots=True)
class ScoreBreakdown:
    """The scores of a finished deal, and their causes.

    The four `_points` tuples have one entry for each seat, and sum to `scores`. Partners pool
    their tricks, so both show the team's points.
    """

    penalty_points: tuple[int, ...]  # for the penalty cards taken; all 0 after a moon
    jack_points: tuple[int, ...]
    bonus_points: tuple[int, ...]  # for taking no trick
    moon_points: tuple[int, ...]
    scores: tuple[int, ...]
    totals_after: tuple[int, ...]
    shooters: tuple[Seat, ...]  # one seat, two partners, or none
    is_moon_subtracted: bool  # from the shooters' scores, instead of added to the others'
    is_sun: bool
    jack_taker: Seat | None  # None unless the jack of diamonds scores
    reset_seats: tuple[Seat, ...]  # landed exactly on the target, and were reset
    tied_seats: tuple[Seat, ...]  # tied for the lead when the game was due to end: play continues
    winners: tuple[Seat, ...]  # of the game, if this deal ends it


def explain_scores(finished_state: RecordBuffer) -> ScoreBreakdown:
    """Return the breakdown of `finished_state`, a position in which every card is taken."""
    state = RecordBuffer(finished_state.data)
    parts = compute_score_parts(state)
    position = get_position_record(state)
    seats = range(position.player_count)

    def to_tuple(values: Int32Array) -> tuple[int, ...]:
        return tuple(values[: len(seats)].tolist())

    jack_taker = next(seat for seat in seats if position.taken_masks[seat] & JACK_OF_DIAMONDS_MASK)
    is_reset = position.totals_after != position.totals + position.scores
    return ScoreBreakdown(
        penalty_points=to_tuple(parts.penalty_points),
        jack_points=to_tuple(parts.jack_points),
        bonus_points=to_tuple(parts.bonus_points),
        moon_points=to_tuple(parts.moon_points),
        scores=to_tuple(position.scores),
        totals_after=to_tuple(position.totals_after),
        shooters=SEATS_BY_MASK[parts.shooters],
        is_moon_subtracted=bool(parts.is_moon_subtracted),
        is_sun=bool(parts.is_sun),
        jack_taker=jack_taker if position.jack_points else None,
        reset_seats=tuple(seat for seat in seats if is_reset[seat]),
        tied_seats=SEATS_BY_MASK[parts.tied_seats],
        winners=SEATS_BY_MASK[parts.winners],
    )


def get_scoring_cards(rules: Rules) -> Cards:
    """Return the cards that score under `rules`: the penalty cards, and the jack if it counts."""
    position = get_position_record(RecordBuffer(create_empty_position(rules)))
    jack_mask = JACK_OF_DIAMONDS_MASK if rules.jack_of_diamonds else 0
    return unpack_mask(int(position.penalty_mask) | jack_mask)


def count_points(cards: CardsLike, rules: Rules) -> int:
    """Return what `cards` score under `rules`, before any moon or bonus."""
    state = RecordBuffer(create_empty_position(rules))
    return int(entry_points.count_card_points(state, parse_cards(cards).mask))


def get_moon_points(rules: Rules) -> int:
    """Return the sum of all penalty cards under `rules`: 26 in the standard game."""
    return count_points(get_scoring_cards(rules), rules) - rules.jack_of_diamonds


def get_point_scale(rules: Rules) -> float:
    """Return how many points under `rules` equal one point of the standard game."""
    return get_moon_points(rules) / STANDARD_MOON_POINTS


def score_taken_cards(
    taken_cards: Sequence[CardsLike],
    rules: Rules = STANDARD,
    *,
    heart_counts: Sequence[int] | None = None,
    trickless_seats: Iterable[Seat] = (),
    totals: Sequence[int] | None = None,
    number: int = 0,
) -> ScoreBreakdown:
    """Score a deal from what each seat took, without its play.

    `taken_cards` lists each seat's scoring cards. With `heart_counts` it omits the hearts, which
    spot scoring does not allow. `trickless_seats` took no trick, which decides the bonus and the
    sun. `totals` and `number` are as for `Deal`.

    Raises `InvalidHands`, with a message for players, if no deal can end this way.
    """
    state = create_state(rules, totals, number)
    masks = _parse_taken_masks(taken_cards, rules)
    if heart_counts is not None:
        masks = _add_hearts(masks, heart_counts, rules)
    if missing := unpack_mask(get_scoring_cards(rules).mask & ~sum(masks)):
        raise InvalidHands(f"Nobody has the {missing[-1].name}. Say who took it.")
    trickless = {check_count("seat", seat, 0, rules.players - 1) for seat in trickless_seats}
    if any(masks[seat] for seat in trickless):
        raise InvalidHands("A player who took no tricks cannot have taken any cards.")
    # Any card that does not score stands for a trick without points.
    takers = [seat for seat in range(rules.players) if seat not in trickless]
    other_cards = iter(unpack_mask(rules.pack.mask & ~sum(masks)))
    for seat in takers:
        if not masks[seat] and (card := next(other_cards, None)):
            masks[seat] = 1 << card
    masks[takers[0]] |= Cards(other_cards).mask
    position = get_position_record(state)
    position.taken_masks[: rules.players] = masks
    position.played_mask = position.pack_mask
    position.winning_seat = takers[0]
    return explain_scores(state)


def _parse_taken_masks(taken_cards: Sequence[CardsLike], rules: Rules) -> list[CardMask]:
    if isinstance(taken_cards, str) or len(taken_cards) != rules.players:
        raise InvalidHands(f"Give the cards taken by each of the {rules.players} players.")
    masks = [0] * rules.players
    for seat, cards in enumerate(taken_cards):
        for card in parse_cards(cards):
            if card not in rules.pack:
                raise InvalidHands(f"{card} is not in the pack for {rules.players} players.")
            if sum(masks) >> card & 1:
                raise InvalidHands(f"The {card.name} is taken twice.")
            masks[seat] |= 1 << card
    return masks


def _add_hearts(masks: list[CardMask], heart_counts: Sequence[int], rules: Rules) -> list[CardMask]:
    if rules.scoring == "spot":
        raise InvalidHands("In spot scoring each heart has its own value. Say which were taken.")
    if sum(masks) & HEARTS_MASK:
        raise InvalidHands("Give the hearts either as cards or as counts, not as both.")
    if len(heart_counts) != rules.players:
        raise InvalidHands(f"Give the hearts taken by each of the {rules.players} players.")
    counts = [check_count("A heart count", count, 0, SUIT_SIZE) for count in heart_counts]
    if sum(counts) != SUIT_SIZE:
        raise InvalidHands(f"There are {SUIT_SIZE} hearts, but these add up to {sum(counts)}.")
    hearts = iter(unpack_mask(HEARTS_MASK))
    return [
        mask | sum(1 << next(hearts) for _ in range(count))
        for mask, count in zip(masks, counts, strict=True)
    ]
