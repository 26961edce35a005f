"""Builds a record from cards tapped in one at a time, by the player in seat 0."""

from collections.abc import Sequence
from itertools import batched, islice

from hearts import Card, Cards, Rules, View
from hearts.game.errors import InvalidRecord
from hearts.game.record_lines import RECORD_FORMAT
from hearts.game.rules import Direction
from hearts.game.rules_file import format_rules_line
from hearts.server.errors import ApiError
from hearts.server.protocol.records import DraftRequest, DraftStage, RecordDraft
from hearts.server.protocol.table_state import PlayedCard
from hearts.server.tables.deal_serializer import serialize_trick

OWN_SEAT = 0
# Clockwise from the player, by the number of players.
_SEAT_NAMES = {
    3: ("You", "Left", "Right"),
    4: ("You", "Left", "Across", "Right"),
    5: ("You", "Left", "Far left", "Far right", "Right"),
    6: ("You", "Left", "Far left", "Across", "Far right", "Right"),
}


def build_draft(request: DraftRequest) -> RecordDraft:
    """Return what `request` amounts to. Raises `HeartsError`, with the cause, if impossible."""
    rules = Rules.preset(request.rules.preset, **request.rules.options)
    passing = request.passing or rules.get_direction(0)
    rules.check_direction(passing)
    draft = RecordDraft(
        stage="hand",
        names=list(_SEAT_NAMES[rules.players]),
        passing=passing,
        directions=list(dict.fromkeys(rules.passing)),
        pack=rules.pack.to_strings(),
        available=[],
    )
    taps = map(Card, request.cards)
    lines = _format_header(rules, passing, draft.names)
    pass_size = 0 if passing == "hold" else rules.pass_size

    def read_stage(stage: DraftStage, tag: str, count: int, pool: set[Card]) -> set[Card] | None:
        """Return the stage's cards, or None if some are missing."""
        cards = list(islice(taps, count))
        if len(pool.intersection(cards)) < len(cards):
            raise ApiError(f"One of {Cards(cards)} is repeated, or is not available at that stage.")
        draft.stage = stage
        draft.chosen = Cards(cards).to_strings()
        draft.required_count = count
        draft.available = Cards(sorted(pool.difference(cards))).to_strings()
        if len(cards) < count:
            return None
        if cards:
            lines.append(f"{tag} {OWN_SEAT}: {Cards(cards)}")
        return set(cards)

    if (dealt := read_stage("hand", "Hand", rules.hand_size, set(rules.pack))) is None:
        return draft
    draft.hand = Cards(sorted(dealt)).to_strings()
    if pass_size:
        draft.record = _join_lines(lines)
    if (passed := read_stage("pass", "Pass", pass_size, dealt)) is None:
        return draft
    draft.record = _join_lines(lines) if pass_size else None
    draft.hand = Cards(sorted(dealt - passed)).to_strings()
    if (received := read_stage("received", "Received", pass_size, {*rules.pack} - dealt)) is None:
        return draft
    draft.hand = Cards(sorted(dealt - passed | received)).to_strings()
    draft.stage = "leader"
    draft.chosen = []
    draft.available = []
    draft.required_count = 0
    draft.leaders = [seat for seat in range(rules.players) if _can_lead_first(lines, seat)]
    leader = draft.leaders[0] if len(draft.leaders) == 1 else request.leader
    if leader is not None:
        lines.append(f"Leader: {leader}")
        _add_plays(draft, lines, list(taps))
    return draft


def _format_header(rules: Rules, passing: Direction, names: Sequence[str]) -> list[str]:
    return [
        f"{RECORD_FORMAT.title} {RECORD_FORMAT.version}",
        f"Rules: {format_rules_line(rules)}",
        *(f"Name {seat}: {name}" for seat, name in enumerate(names)),
        f"Deal 1: {passing}",
    ]


def _join_lines(lines: Sequence[str]) -> str:
    return "\n".join(lines) + "\n"


def _can_lead_first(lines: Sequence[str], seat: int) -> bool:
    try:
        View.from_record(_join_lines([*lines, f"Leader: {seat}"]), OWN_SEAT)
    except InvalidRecord:
        return False
    return True


def _add_plays(draft: RecordDraft, lines: Sequence[str], plays: Sequence[Card]) -> None:
    tricks = enumerate(batched(plays, len(draft.names), strict=False), 1)
    record = _join_lines([*lines, *(f"Trick {number}: {Cards(cards)}" for number, cards in tricks)])
    try:
        view = View.from_record(record, OWN_SEAT)
    except InvalidRecord as error:
        # The player has not seen the record, so its line number means nothing to them.
        raise ApiError(str(error).partition(": ")[2]) from None
    draft.stage = "over" if view.phase == "over" else "play"
    draft.available = (view.hand if view.turn == OWN_SEAT else view.unseen).to_strings()
    draft.hand = view.hand.to_strings()
    draft.turn = view.turn
    draft.tricks = [serialize_trick(trick) for trick in view.tricks]
    draft.trick = [PlayedCard(seat, str(card)) for seat, card in view.trick]
    draft.record = record
