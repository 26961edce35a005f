"""`ScoreSheet`: a game of which only each deal's outcome is known, scored by the kernel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from hearts.game.errors import HeartsError, InvalidHands, check_count
from hearts.game.rules import Rules
from hearts.game.scores import ScoreBreakdown, get_scoring_cards, score_taken_cards

MAX_DEAL_COUNT = 500


@dataclass(frozen=True, slots=True, kw_only=True)
class DealEntry:
    """The outcome of one deal. The first three fields are as for `score_taken_cards`."""

    taken_cards: tuple[tuple[str, ...], ...] = ()
    heart_counts: tuple[int, ...] | None = None
    trickless_seats: tuple[int, ...] = ()
    revoking_seat: int | None = None  # excludes the other fields: the deal was not played out


@dataclass(frozen=True)
class ScoreSheet:
    """The players of a game, from seat 0 leftwards, and the outcomes of its deals.

    A correction can end the game at an earlier deal. The entries after that deal are kept, so
    that the correction can be undone, but they have no `breakdowns`.

    Raises `HeartsError` unless there is one name for each seat, and `first_dealer` is a seat.
    """

    rules: Rules
    names: tuple[str, ...]
    first_dealer: int = 0
    entries: tuple[DealEntry, ...] = ()

    def __post_init__(self) -> None:
        player_count = self.rules.players
        if len(self.names) != player_count:
            raise HeartsError(f"{player_count} players need {player_count} names.")
        check_count("first_dealer", self.first_dealer, 0, player_count - 1)
        if len(self.entries) > MAX_DEAL_COUNT:
            raise HeartsError(f"A score sheet holds up to {MAX_DEAL_COUNT} deals.")

    @cached_property
    def breakdowns(self) -> tuple[ScoreBreakdown, ...]:
        """The scores of each entry, up to the one that ends the game."""
        breakdowns = []
        totals = (0,) * self.rules.players
        for index, entry in enumerate(self.entries):
            breakdown = score_entry(entry, self.rules, totals, index)
            breakdowns.append(breakdown)
            if breakdown.winners:
                break
            totals = breakdown.totals_after
        return tuple(breakdowns)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total."""
        return self.breakdowns[-1].totals_after if self.entries else (0,) * self.rules.players

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats; empty until the game is over."""
        return self.breakdowns[-1].winners if self.entries else ()

    def get_dealer(self, deal_index: int) -> int:
        """Return the seat that deals the deal at `deal_index`."""
        return (self.first_dealer + deal_index) % self.rules.players

    def append_entry(self, entry: DealEntry) -> ScoreSheet:
        """Return a copy with `entry` as the next deal.

        Raises `InvalidHands` if no deal can end as `entry` says, and `HeartsError` if the game is
        over or has `MAX_DEAL_COUNT` deals.
        """
        if self.winners:
            raise HeartsError("The game is over. Correct a deal, or start a new game.")
        score_entry(entry, self.rules)
        return replace(self, entries=(*self.entries, entry))

    def replace_entry(self, deal_index: int, entry: DealEntry) -> ScoreSheet:
        """Return a copy with `entry` at `deal_index`.

        Raises `InvalidHands` if no deal can end as `entry` says, and `IndexError`.
        """
        score_entry(entry, self.rules)
        entries = list(self.entries)
        entries[deal_index] = entry
        return replace(self, entries=tuple(entries))

    def remove_entry(self, deal_index: int) -> ScoreSheet:
        """Return a copy without the entry at `deal_index`. Raises `IndexError`."""
        entries = list(self.entries)
        del entries[deal_index]
        return replace(self, entries=tuple(entries))


def score_entry(
    entry: DealEntry, rules: Rules, totals: Sequence[int] | None = None, deal_index: int = 0
) -> ScoreBreakdown:
    """Return the scores of `entry` as the deal at `deal_index`, after `totals`.

    Raises `HeartsError`, with a message for players, if no deal can end as `entry` says.
    """
    if entry.revoking_seat is None:
        return score_taken_cards(
            entry.taken_cards,
            rules,
            heart_counts=entry.heart_counts,
            trickless_seats=entry.trickless_seats,
            totals=totals,
            number=deal_index,
        )
    if entry != DealEntry(revoking_seat=entry.revoking_seat):
        raise InvalidHands("A revoke ends the deal, so nobody takes any cards in it.")
    offender = check_count("revoking_seat", entry.revoking_seat, 0, rules.players - 1)
    # The offender is charged with every penalty card, and nobody earns a reward.
    penalty_rules = replace(rules, moon="none", sun=False, jack_of_diamonds=0, no_tricks_bonus=0)
    penalty_cards = get_scoring_cards(penalty_rules)
    taken_cards = [penalty_cards if seat == offender else () for seat in range(rules.players)]
    return score_taken_cards(taken_cards, penalty_rules, totals=totals, number=deal_index)
