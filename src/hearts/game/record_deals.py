"""Replays the deals of a record through the rules."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from hearts.formatting import pluralize
from hearts.game.cards import Card, Cards, parse_cards, unpack_mask
from hearts.game.deal import Deal, check_hand
from hearts.game.errors import IllegalMove, InvalidRecord
from hearts.game.game import DealSetup, get_next_setup
from hearts.game.kernel.aliases import CardMask, Seat
from hearts.game.partial_deal import PartialDeal
from hearts.game.record_header import RecordHeader
from hearts.game.record_lines import (
    Entry,
    attribute_errors_to,
    parse_integers,
)

_HOLD_SYNONYMS = ("keeper", "keep", "none", "no")
_UNKNOWN_HAND_PATTERN = re.compile(r"[?\s]*|unknown", re.IGNORECASE)


class RecordedDeal(NamedTuple):
    """A deal of a record, in its last position."""

    deal: Deal | PartialDeal
    known_seats: tuple[Seat, ...]  # whose hands the record gives
    line_number: int


class _Transfer(NamedTuple):
    """One passed card."""

    sender: Seat
    recipient: Seat
    card: Card


def read_deals(header: RecordHeader, entries: Sequence[Entry]) -> Iterator[RecordedDeal]:
    """Yield each deal. Raises `InvalidRecord`, with the line and the cause."""
    groups: list[list[Entry]] = []
    for entry in entries:
        if entry.tag == "Deal":
            groups.append([entry])
        elif entry.tag not in ("Rules", "Name"):
            if not groups:
                message = 'A line such as "Deal 1: left" comes before each set of hands.'
                raise InvalidRecord(f"Line {entry.line_number}: {message}")
            groups[-1].append(entry)
    previous = None
    for group in groups:
        recorded = _DealReader(header, group, previous).read_deal()
        previous = recorded.deal
        yield recorded


class _DealReader:
    """Replays the `entries` of one deal, which follows `previous`."""

    def __init__(
        self, header: RecordHeader, entries: Sequence[Entry], previous: Deal | PartialDeal | None
    ) -> None:
        self._header = header
        self._rules = header.rules
        self._line_number = entries[0].line_number
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._entries[entry.tag].append(entry)
        self._setup = self._read_setup(previous)
        self._hands = self._read_hands()
        self._dealt_masks = {seat: hand.mask for seat, hand in self._hands.items()}

    def read_deal(self) -> RecordedDeal:
        is_complete = len(self._hands) == self._rules.players
        deal = self._replay_complete_deal() if is_complete else self._replay_partial_deal()
        for entry in self._entries["Scores"]:
            with attribute_errors_to(entry.line_number):
                if parse_integers(entry.value, self._rules.players) != deal.scores:
                    scores = " ".join(map(str, deal.scores))
                    raise InvalidRecord(f"By the rules and the tricks, the scores are {scores}.")
        return RecordedDeal(deal, tuple(sorted(self._hands)), self._line_number)

    def _read_setup(self, previous: Deal | PartialDeal | None) -> DealSetup:
        """A first deal may start anywhere in a game. A later one must follow from `previous`."""
        with attribute_errors_to(self._line_number):
            expected: dict[str, Any] = {**get_next_setup(self._rules, previous)}
        given: dict[str, Any] = {}
        for tag in ("Deal", "Dealer", "Totals"):
            for entry in self._entries[tag]:
                with attribute_errors_to(entry.line_number):
                    for key, value in self._parse_setup_entry(entry):
                        if key in given:
                            raise InvalidRecord(f"Give the {key} once in each deal.")
                        if previous and value != expected[key]:
                            offset = {"number": 1, "dealer": self._header.first_seat_number}
                            shown = expected[key] + offset[key] if key in offset else expected[key]
                            raise InvalidRecord(
                                f"By the rules and the deals so far, the {key} must be {shown}."
                            )
                        given[key] = value
        if not previous:
            expected["passing"] = self._rules.get_direction(given.get("number", 0))
            expected["dealer"] = self._rules.get_dealer(given.get("number", 0))
        return cast(DealSetup, expected | given)

    def _parse_setup_entry(self, entry: Entry) -> Iterator[tuple[str, object]]:
        if entry.tag == "Dealer":
            yield "dealer", self._header.parse_seat(entry.tag, entry.value)
        elif entry.tag == "Totals":
            yield "totals", parse_integers(entry.value, self._rules.players)
        else:
            if entry.label == 0:
                raise InvalidRecord("Deals are numbered from 1.")
            if isinstance(entry.label, int):
                yield "number", entry.label - 1
            if entry.value:
                words = re.sub(r"\b(pass(ing)?|to|the|hand)\b|^pass", "", entry.value.lower())
                direction = "hold" if words.strip() in _HOLD_SYNONYMS else words.strip()
                self._rules.check_direction(direction)
                yield "passing", direction

    def _read_hands(self) -> dict[Seat, Cards]:
        hands: dict[Seat, Cards] = {}
        for entry in self._entries["Hand"]:
            with attribute_errors_to(entry.line_number):
                seat = self._header.parse_seat(entry.tag, entry.label)
                title = self._header.get_title(seat)
                if seat in hands:
                    raise InvalidRecord(f"{title} already has a hand.")
                if not _UNKNOWN_HAND_PATTERN.fullmatch(entry.value):
                    hand = parse_cards(entry.value)
                    check_hand(
                        hand, title, self._rules, sum(other.mask for other in hands.values())
                    )
                    hands[seat] = hand
        if not hands:
            raise InvalidRecord(f"Line {self._line_number}: The deal has no Hand line with cards.")
        return hands

    def _replay_complete_deal(self) -> Deal:
        hands = [self._hands[seat] for seat in range(self._rules.players)]
        deal = Deal(hands, rules=self._rules, **self._setup)
        for entry in self._entries["Pass"]:
            with attribute_errors_to(entry.line_number):
                deal.pass_cards(self._header.parse_seat(entry.tag, entry.label), entry.value)
        if self._entries["Received"]:
            transfers = self._read_transfers()
            for seat in deal.waiting:
                recipients = deal.get_recipients(seat)
                sent = [transfer for transfer in transfers if transfer.sender == seat]
                sent.sort(key=lambda transfer: recipients.index(transfer.recipient))
                if len(sent) == self._rules.pass_size:
                    deal.pass_cards(seat, [transfer.card for transfer in sent])
        for entry in self._entries["Leader"]:
            with attribute_errors_to(entry.line_number):
                if self._header.parse_seat(entry.tag, entry.value) != deal.turn:
                    raise InvalidRecord(
                        "By the rules and the hands, that seat does not lead first."
                    )
        for _ in self._replay_tricks(deal):
            pass
        return deal

    def _replay_tricks(self, deal: Deal | PartialDeal) -> Iterator[None]:
        """Play each trick on `deal`, yielding after each card."""
        player_count = self._rules.players
        play_count = 0
        for entry in self._entries["Trick"]:
            with attribute_errors_to(entry.line_number):
                cards = parse_cards(entry.value)
                trick_index, trick_size = divmod(play_count, player_count)
                name = f"Trick {trick_index + 1}"
                if trick_size:
                    raise InvalidRecord(
                        f"{name} has only {trick_size} of its {player_count} cards."
                    )
                if entry.label not in (None, trick_index + 1):
                    raise InvalidRecord(f"{name} comes next, not trick {entry.label}.")
                if len(cards) > player_count:
                    raise InvalidRecord(f"A trick has {player_count} cards, not {len(cards)}.")
                for card in cards:
                    self._play_card(deal, card)
                    play_count += 1
                    yield

    def _play_card(self, deal: Deal | PartialDeal, card: Card) -> None:
        seat = deal.turn
        try:
            deal.play(card)
        except IllegalMove as error:
            subject = "Nobody can" if seat is None else f"{self._header.get_title(seat)} cannot"
            raise InvalidRecord(f"{subject} play {card}. {error}") from None

    def _create_partial_deal(self, transfers: Sequence[_Transfer] = ()) -> PartialDeal:
        deal = PartialDeal(self._rules, self._setup, self._dealt_masks, self._header.seat_labels)
        for transfer in transfers:
            deal.add_passed_card(*transfer)
        return deal

    def _read_transfers(self) -> list[_Transfer]:
        """Return each card that the Pass and Received entries show to have been passed."""
        deal = self._create_partial_deal()
        player_count = self._rules.players
        recipients = [deal.get_recipients(seat) for seat in range(player_count)]
        transfers: dict[Card, _Transfer] = {}
        for entry in sorted(self._entries["Pass"] + self._entries["Received"]):
            with attribute_errors_to(entry.line_number):
                seat = self._header.parse_seat(entry.tag, entry.label)
                cards = parse_cards(entry.value)
                if not recipients[seat]:
                    raise InvalidRecord("This is a hold deal: nobody passes.")
                if not len(cards) == len(set(cards)) == self._rules.pass_size:
                    count = pluralize(self._rules.pass_size, "different card")
                    raise InvalidRecord(f"A pass is exactly {count}.")
                if entry.tag == "Pass":
                    routes = [(seat, recipient) for recipient in recipients[seat]]
                else:
                    senders = [(seat + offset) % player_count for offset in range(player_count)]
                    routes = [(one, to) for one in senders for to in recipients[one] if to == seat]
                for (sender, recipient), card in zip(routes, cards, strict=True):
                    transfer = _Transfer(sender, recipient, card)
                    self._check_sender_held(transfer)
                    is_repeated = transfers.setdefault(card, transfer) != transfer
                    count_on_route = sum(one[:2] == transfer[:2] for one in transfers.values())
                    if is_repeated or count_on_route > recipients[sender].count(recipient):
                        raise InvalidRecord(f"Passing {card} contradicts an earlier line.")
        return list(transfers.values())

    def _check_sender_held(self, transfer: _Transfer) -> None:
        unknown_mask = self._rules.pack.mask & ~sum(self._dealt_masks.values())
        if not self._dealt_masks.get(transfer.sender, unknown_mask) >> transfer.card & 1:
            title = self._header.get_title(transfer.sender)
            raise InvalidRecord(f"{title} was not dealt {transfer.card}, so cannot pass it.")

    def _replay_partial_deal(self) -> PartialDeal:
        transfers = self._read_transfers()
        deal = self._create_partial_deal(transfers)
        if deal.passing == "hold":
            return self._replay_from_inferred_leader(transfers)
        passed_counts = [sum(one.sender == seat for one in transfers) for seat in self._hands]
        has_received = all(
            not self._count_unknown_received(seat, transfers) for seat in self._hands
        )
        has_passed = min(passed_counts) == self._rules.pass_size
        if not self._entries["Trick"] and not (has_passed and has_received):
            return deal
        if not has_passed:
            raise InvalidRecord(
                f"Line {self._entries['Trick'][0].line_number}: Each Hand needs its Pass line. If "
                'the pass is not known, give the hand after it, and write "Rules: passing=hold".'
            )
        deal = self._replay_from_inferred_leader(transfers)
        for seat in self._hands:
            if self._count_unknown_received(seat, transfers):
                self._infer_received_cards(deal, seat)
        return deal

    def _count_unknown_received(self, seat: Seat, transfers: Sequence[_Transfer]) -> int:
        return self._rules.pass_size - sum(transfer.recipient == seat for transfer in transfers)

    def _infer_received_cards(self, deal: PartialDeal, seat: Seat) -> None:
        """Mark the cards that `seat` has shown, and was not dealt, as received."""
        played_mask: CardMask = sum(1 << card for player, card in deal.plays if player == seat)
        cards = unpack_mask((played_mask | deal.get_known_mask(seat)) & ~self._dealt_masks[seat])
        if len(cards) != self._rules.pass_size or deal.passing == "scatter":
            number = seat + self._header.first_seat_number
            raise InvalidRecord(
                f"Line {self._line_number}: The tricks do not show what was passed to "
                f'seat {number}. Add a line such as "Received {number}: QS 2H 3D".'
            )
        sender = next(one for one in range(self._rules.players) if seat in deal.get_recipients(one))
        for card in cards:
            deal.add_passed_card(sender, seat, card)

    def _replay_from_inferred_leader(self, transfers: Sequence[_Transfer]) -> PartialDeal:
        """Replay the tricks from each possible first leader, and return the one deal that fits."""
        leaders = set(range(self._rules.players))
        line_number = self._line_number
        for entry in self._entries["Leader"]:
            line_number = entry.line_number
            with attribute_errors_to(line_number):
                leaders &= {self._header.parse_seat(entry.tag, entry.value)}
        deals = []
        # The failure to report is that of the leader who explains the most cards.
        max_play_count = -1
        failure = InvalidRecord(f"Line {line_number}: By the rules, that seat cannot lead first.")
        for leader in sorted(leaders):
            deal = self._create_partial_deal(transfers)
            if not deal.begin_play(leader):
                continue
            play_count = 0
            try:
                for _ in self._replay_tricks(deal):
                    play_count += 1
                deals.append(deal)
            except InvalidRecord as error:
                if play_count > max_play_count:
                    max_play_count = play_count
                    failure = error
        if not deals:
            raise failure
        if len(deals) > 1 and len(deals[0].plays) < self._rules.players:
            # A record that stops within the first trick stops at its writer's turn.
            deals = [deal for deal in deals if deal.turn in self._hands]
        if len(deals) != 1:
            raise InvalidRecord(
                f"Line {line_number}: The cards do not show who leads first. "
                'Add a line such as "Leader: 2".'
            )
        return deals[0]
