"""One sample of a match: the same cards, played until each bot has held every hand."""

import heapq
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from hearts.bots.base import Bot
from hearts.game.cards import Card, parse_cards
from hearts.game.deal import Deal
from hearts.game.errors import IllegalMove
from hearts.game.game import MAX_RECORD_NAME_LENGTH, Game
from hearts.game.kernel.aliases import Seat
from hearts.game.rules import Rules
from hearts.sim.bot_factory import BotFactory, BotPool, Entrant
from hearts.sim.bot_worker import describe_error

SIDE_A, SIDE_B = SIDES = range(2)
type Seating = tuple[int, ...]  # the side in each seat


@dataclass(frozen=True)
class Match:
    """Everything that a worker needs. A sample depends only on this and on its index."""

    entrants: tuple[Entrant, Entrant]
    rules: Rules
    seed: int | str
    plays_whole_games: bool
    is_solo: bool
    worst_deal_count: int  # to keep for each side

    @cached_property
    def rotations(self) -> list[list[Seating]]:
        """The ways to seat a sample. In each, a side holds every seat equally often."""
        seats = range(self.rules.players)

        def create_seating(a_seats: Sequence[Seat]) -> Seating:
            return tuple(SIDE_A if seat in a_seats else SIDE_B for seat in seats)

        if self.is_solo:
            return [[create_seating([seat]) for seat in seats]]
        halves = self.rules.teams if self.rules.partners else combinations(seats, len(seats) // 2)
        pairs = {
            tuple(sorted([seating, tuple(SIDE_B - side for side in seating)]))
            for seating in map(create_seating, halves)
        }
        return [list(pair) for pair in sorted(pairs)]

    @property
    def seating_count(self) -> int:
        """How many times the cards of one sample are played."""
        return len(self.rotations[0])

    def get_seatings(self, index: int) -> list[Seating]:
        """Return the seatings of sample `index`. For deals, they change after each pass cycle."""
        cycle_index = index if self.plays_whole_games else index // len(self.rules.passing)
        return self.rotations[cycle_index % len(self.rotations)]


@dataclass(slots=True)
class SideTotals:
    """What one side did, summed over the seats that it held."""

    seat_count: int = 0
    points: int = 0
    win_count: float = 0  # a shared win is split
    moon_count: float = 0  # as is a moon shot by partners
    move_count: int = 0
    seconds: float = 0


@dataclass(slots=True)
class Sample:
    """The outcome of one set of cards under each of its seatings."""

    sides: tuple[SideTotals, SideTotals] = field(
        default_factory=lambda: (SideTotals(), SideTotals())
    )
    deal_count: int = 0

    @property
    def margin(self) -> float:
        """Side B's points minus side A's, for one seat."""
        a, b = self.sides
        return b.points / b.seat_count - a.points / a.seat_count


@dataclass(frozen=True)
class LostDeal:
    """A deal or game in which `bot` scored `loss` more than `opponent` with the same hand."""

    bot: str
    opponent: str
    seat: Seat
    loss: float
    index: int  # of the sample
    record: str


@dataclass(frozen=True)
class Failure:
    """A bot's crash, timeout or illegal move. One that never started has no seat or record."""

    bot: str
    cause: str
    seat: Seat | None = None
    position: str | None = None
    record: str | None = None

    def __str__(self) -> str:
        if self.record is None:
            return f"{self.bot} did not start. {self.cause}"
        return f"{self.bot} failed in seat {self.seat}. {self.cause}\n\n{self.position}"


@dataclass
class MatchProgress:
    """The consecutive samples of a match, or of one task, so far."""

    samples: list[Sample] = field(default_factory=list)
    lost_deals: tuple[list[LostDeal], list[LostDeal]] = field(default_factory=lambda: ([], []))
    failure: Failure | None = None


class _BotError(Exception):
    """Carries a `Failure` out of a sample."""


class _PlayedGame(NamedTuple):
    seating: Seating
    game: Game
    scores: tuple[int, ...]


def play_samples(match: Match, pools: Sequence[BotPool], indices: range) -> MatchProgress:
    """Play the samples at `indices`, with the bots of `pools`, up to the first failure."""
    progress = MatchProgress()
    try:
        with ExitStack() as stack:
            factories = []
            for entrant, pool in zip(match.entrants, pools, strict=True):
                with _attribute_errors_to(entrant):
                    factories.append(stack.enter_context(pool.acquire_factory()))
            for index in indices:
                sample = Sample()
                played_games = list(_play_seatings(match, index, factories, sample))
                progress.samples.append(sample)
                for side in SIDES if match.worst_deal_count else ():
                    _keep_if_worst(match, index, played_games, side, progress.lost_deals[side])
    except _BotError as error:
        progress.failure = error.args[0]
    return progress


def _play_seatings(
    match: Match, index: int, factories: Sequence[BotFactory], sample: Sample
) -> Iterator[_PlayedGame]:
    rules = match.rules
    card_seed = f"{match.seed}/{index}"
    bot_seed_rng = random.Random(f"bots/{card_seed}")
    for seating in match.get_seatings(index):
        bots = []
        for side in seating:
            with _attribute_errors_to(match.entrants[side]):
                bots.append(factories[side](bot_seed_rng.getrandbits(31)))
        names = [match.entrants[side].name[:MAX_RECORD_NAME_LENGTH] for side in seating]
        if match.plays_whole_games:
            game = Game(rules, card_seed, names)
            while not game.over:
                game.next_deal()
                _play_deal(match, game, seating, bots, sample)
            for seat in game.winners:
                sample.sides[seating[seat]].win_count += 1 / len(game.winners)
            scores = game.totals
        else:
            deal = Deal.shuffled(card_seed, rules.get_direction(index), rules)
            game = Game.from_deal(deal, names)
            _play_deal(match, game, seating, bots, sample)
            scores = deal.scores
        for side, points in zip(seating, scores, strict=True):
            sample.sides[side].seat_count += 1
            sample.sides[side].points += points
        yield _PlayedGame(seating, game, scores)


def _play_deal(
    match: Match, game: Game, seating: Seating, bots: Sequence[Bot], sample: Sample
) -> None:
    deal = game.deals[-1]
    while deal.phase != "over":
        legal_cards = deal.legal_cards()
        if len(legal_cards) == 1:
            deal.play(*legal_cards)
            continue
        seat = deal.turn
        if seat is None:
            seat = deal.waiting[0]
        totals = sample.sides[seating[seat]]
        try:
            totals.seconds += make_bot_move(deal, seat, bots[seat])
        except Exception as error:
            name = match.entrants[seating[seat]].name
            failure = Failure(name, describe_error(error), seat, str(deal), game.to_record())
            raise _BotError(failure) from error
        totals.move_count += 1
    sample.deal_count += 1
    for seat in deal.moon:
        sample.sides[seating[seat]].moon_count += 1 / len(deal.moon)


def make_bot_move(deal: Deal, seat: Seat, bot: Bot) -> float:
    """Make the pass or play that `bot` chooses for `seat`, and return the seconds that it took.

    Raises `IllegalMove`, which names the move, or whatever `bot` raises.
    """
    view = deal.view(seat)
    start_time = time.perf_counter()
    if deal.phase == "passing":
        cards = parse_cards(bot.choose_pass(view))
        seconds = time.perf_counter() - start_time
        try:
            deal.pass_cards(seat, cards)
        except IllegalMove as error:
            raise IllegalMove(f"The bot passed {cards or 'nothing'}. {error}") from None
        return seconds
    card = Card(bot.choose_card(view))
    seconds = time.perf_counter() - start_time
    try:
        deal.play(card)
    except IllegalMove as error:
        raise IllegalMove(f"The bot played {card}. {error}") from None
    return seconds


def _keep_if_worst(
    match: Match,
    index: int,
    played_games: Sequence[_PlayedGame],
    side: int,
    lost_deals: list[LostDeal],
) -> None:
    """Add the sample's largest loss by `side` to `lost_deals`, if it is among the worst."""

    def compute_loss(played: _PlayedGame, seat: Seat) -> float:
        opposed = (other for other in played_games if other.seating[seat] != side)
        return played.scores[seat] - fmean(other.scores[seat] for other in opposed)

    losses = (
        (compute_loss(played, seat), seat, played.game)
        for played in played_games
        for seat, seated_side in enumerate(played.seating)
        if seated_side == side
    )
    loss, seat, game = max(losses, key=lambda entry: entry[0])
    min_loss = lost_deals[-1].loss if len(lost_deals) == match.worst_deal_count else 0
    if loss > min_loss:
        bot, opponent = match.entrants[side].name, match.entrants[SIDE_B - side].name
        lost_deal = LostDeal(bot, opponent, seat, loss, index, game.to_record())
        lost_deals[:] = select_worst([*lost_deals, lost_deal], match.worst_deal_count)


def select_worst(lost_deals: Sequence[LostDeal], count: int) -> list[LostDeal]:
    """Return the `count` largest losses of `lost_deals`, in order. The earlier wins a tie."""
    return heapq.nsmallest(count, lost_deals, key=lambda deal: (-deal.loss, deal.index))


@contextmanager
def _attribute_errors_to(entrant: Entrant) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise _BotError(Failure(entrant.name, describe_error(error))) from error
