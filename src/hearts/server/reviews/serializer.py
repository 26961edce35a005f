"""Reviews as the page receives them."""

from msgspec.structs import replace

from hearts import Cards, coach
from hearts.server.models import DEFAULT_PLAYER_NAME, PlayerId
from hearts.server.protocol.reviews import DealReview, DecisionVerdict, SeatReview
from hearts.server.protocol.table_state import DealReveal, PlayedCard
from hearts.server.reviews.analysis import list_verdict_tasks
from hearts.server.reviews.subjects import PlayedDeal, ReviewSubject
from hearts.server.tables.deal_serializer import serialize_reveal, serialize_trick


def serialize_deal(subject: ReviewSubject, player_id: PlayerId) -> DealReview:
    """Return `subject` for `player_id`, who played in its game or uploaded its record."""
    views = subject.views
    view = next(iter(views.values()))
    seats = range(view.rules.players)
    if isinstance(subject, PlayedDeal):
        you = subject.record.seat_by_player.get(player_id)
        bots = [not seat.is_person for seat in subject.record.seats]
        reveal = serialize_reveal(subject.deal, subject.record.shuffle)
    else:
        you = view.seat if len(views) == 1 else None
        bots = [False for _ in seats]
        reveal = _serialize_known_hands(subject)
    return DealReview(
        numbers=subject.numbers,
        names=list(subject.names),
        bots=bots,
        you=you,
        passing=view.passing,
        hand_size=view.rules.hand_size,
        is_passing=view.phase == "passing",
        scores=list(view.scores) if view.phase == "over" else None,
        reveal=reveal,
        trick=[PlayedCard(seat, str(card)) for seat, card in view.trick],
        seats=sorted(views),
        decisions=[[*list_verdict_tasks(subject, seat)] if seat in views else [] for seat in seats],
    )


def _serialize_known_hands(subject: ReviewSubject) -> DealReveal:
    any_view = next(iter(subject.views.values()))
    reveal = DealReveal([], [], [], [serialize_trick(trick) for trick in any_view.tricks], None)
    for seat in range(any_view.rules.players):
        played = {card for player, card in any_view.plays if player == seat}
        view = subject.views.get(seat)
        if view is None:
            # The plays of a finished deal give each hand, but not the passes.
            hand = played if any_view.phase == "over" else set()
            dealt = set()
        else:
            hand = played | set(view.hand)
            dealt = hand - set(view.received) | set(view.passed)
        reveal.dealt.append(Cards(sorted(dealt)).to_strings())
        reveal.passed.append(view.passed.to_strings() if view else [])
        reveal.played.append(Cards(sorted(hand)).to_strings())
    return reveal


def serialize_review(review: SeatReview, subject: ReviewSubject, known_count: int) -> SeatReview:
    """Return `review` without its first `known_count` verdicts, and with the others' texts."""
    verdicts = [_add_texts(verdict, subject) for verdict in review.verdicts[known_count:]]
    return replace(review, verdicts=verdicts)


def _add_texts(verdict: DecisionVerdict, subject: ReviewSubject) -> DecisionVerdict:
    # In an explanation, "you" is the deciding seat.
    names = ["Your seat" if name == DEFAULT_PLAYER_NAME else name for name in subject.names]
    return replace(
        verdict,
        reason=verdict.explanation.format_text(names),
        theme_title=coach.THEMES[verdict.theme] if verdict.theme else "",
    )
