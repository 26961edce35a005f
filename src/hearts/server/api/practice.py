"""Routes that replay and share a deal. protocol/practice.py lists them."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hearts import Deal
from hearts.formatting import join_list
from hearts.game.rules import Rules
from hearts.server import codes
from hearts.server.api.http_helpers import (
    build_json_response,
    build_shared_link,
    get_player_id,
    get_services,
    parse_body,
)
from hearts.server.api.reviews import is_todays_deal, load_own_deal
from hearts.server.api.tables import open_table
from hearts.server.errors import ApiError, ForbiddenError, NotFoundError
from hearts.server.models import DEFAULT_PLAYER_NAME, Move, Practice, PracticeSetup, ShareRecord
from hearts.server.protocol.base import RulesChoice
from hearts.server.protocol.practice import ReplayRequest, SharedDeal, SharedLink
from hearts.server.protocol.tables import CreateTableRequest
from hearts.server.storage.share_repository import SHARED_KIND
from hearts.server.tables import seating

# Par is what this level scores, so it is the one to practise against.
PRACTICE_LEVEL = "expert"
# At these tables, the player has seen every hand.
_REPEATED_KINDS = ("replay", "retry")


def build_setup(deal: Deal, practice: Practice, play_count: int | None = None) -> PracticeSetup:
    """Return the hands of `deal` as dealt; with `play_count`, after the passes and those plays.

    Raises:
        ApiError: `play_count` leaves no card to play.
    """
    moves = []
    if play_count is not None:
        if play_count >= len(deal.plays):
            raise ApiError(f"There is nothing left to play after {play_count} cards of that deal.")
        moves += [Move(seat, str(cards)) for seat, cards in enumerate(deal.passes) if cards]
        moves += [Move(seat, str(card)) for seat, card in deal.plays[:play_count]]
    return PracticeSetup(
        practice=practice,
        hands=tuple(map(str, deal.dealt)),
        passing=deal.passing,
        dealer=deal.dealer,
        number=deal.number,
        totals=deal.totals,
        moves=tuple(moves),
    )


async def open_practice_table(
    request: Request,
    rules: Rules,
    setup: PracticeSetup,
    seat: int = 0,
    levels: Sequence[str | None] = (),
    table_id: str | None = None,
) -> Response:
    """Open a solo table at `setup`, unless `table_id` is open already.

    `levels` are the bots', by seat, as for `_select_bot_levels`.
    """
    if seat >= rules.players:
        raise ApiError(f"That table had {rules.players} seats.")
    bot_levels = _select_bot_levels(request, levels or [None] * rules.players, seat)
    body = CreateTableRequest(RulesChoice(options=rules.get_overrides()), bot_levels)
    record = seating.create_table_record(get_player_id(request), body, bot_levels, seat)
    return await open_table(request, replace(record, id=table_id or record.id, setup=setup))


def _select_bot_levels(
    request: Request, levels: Sequence[str | None], seat: int
) -> tuple[str, ...]:
    """Return the levels clockwise from `seat`. A seat without one gets the commonest."""
    offered_levels = get_services(request).bot_executor.levels
    known_levels = [level if level in offered_levels else None for level in levels]
    counts = Counter(filter(None, known_levels))
    default_level = max(counts, key=counts.__getitem__, default=PRACTICE_LEVEL)
    return tuple(level or default_level for level in known_levels[seat + 1 :] + known_levels[:seat])


async def list_practice_tables(request: Request) -> list[tuple[str, Practice]]:
    """Return the id and the purpose of each open practice table of the requesting player."""
    tables = await get_services(request).tables.list_open_tables(get_player_id(request))
    return [(each.record.id, each.record.setup.practice) for each in tables if each.record.setup]


async def replay_deal(request: Request) -> Response:
    """Open a table at a finished deal of the player's, as a `ReplayRequest` describes."""
    body = await parse_body(request, ReplayRequest)
    played = await load_own_deal(request, body.game, body.deal)
    practice = Practice("replay" if body.plays is None else "retry", "The same deal again")
    setup = build_setup(played.deal, practice, body.plays)
    levels = [seat.level for seat in played.record.seats]
    return await open_practice_table(request, played.deal.rules, setup, body.seat, levels)


async def share_deal(request: Request) -> Response:
    """Store the player's own seat of a finished deal, and respond with its link."""
    services = get_services(request)
    player_id = get_player_id(request)
    body = await parse_body(request, ReplayRequest)
    played = await load_own_deal(request, body.game, body.deal)
    header = played.header
    if played.record.seat_by_player.get(player_id) != body.seat:
        raise ForbiddenError("You can send only a hand that you played, with your own score.")
    if await is_todays_deal(request, played.deal):
        raise ForbiddenError("Others are still playing today’s deal. You can send it tomorrow.")
    services.rate_limiters.new_tables.consume_token(request.state.address)
    name = played.names[body.seat]
    setup = build_setup(played.deal, Practice(SHARED_KIND, "A friend’s deal"))
    is_repeat = header.setup is not None and header.setup.practice.kind in _REPEATED_KINDS
    share = ShareRecord(
        rules=header.rules,
        setup=replace(setup, moves=header.setup.moves) if header.setup else setup,
        seat=body.seat,
        name="Your friend" if name == DEFAULT_PLAYER_NAME else name,
        score=played.deal.scores[body.seat],
        levels=tuple(seat.level for seat in played.record.seats),
        assisted=header.assisted or is_repeat,
    )
    share_id = codes.generate_id()
    await services.shares.add_share(share_id, player_id, share)
    return build_json_response(SharedLink(*build_shared_link(request, f"/d/{share_id}")), 201)


async def _load_share(request: Request) -> ShareRecord:
    share = await get_services(request).shares.load_share(request.path_params["id"])
    if share is None:
        raise NotFoundError(
            "There is no such deal. It may have been deleted, or the link cut short."
        )
    return share


async def get_shared_deal(request: Request) -> Response:
    """Respond with who shared a deal, their score and its conditions."""
    share = await _load_share(request)
    levels = share.levels or [None] * len(share.setup.hands)
    opponents = join_list(dict.fromkeys(_select_bot_levels(request, levels, share.seat)))
    start = "from the same point in the deal" if share.setup.moves else "from the start"
    sentences = [f"Play the same cards {start}, against {opponents} bots."]
    if share.levels.count(None) > 1:
        sentences.append("They played against people.")
    if share.assisted:
        sentences.append("They had help, or had seen the cards.")
    return build_json_response(SharedDeal(share.name, share.score, " ".join(sentences)))


async def play_shared_deal(request: Request) -> Response:
    """Open a table at a shared deal."""
    share = await _load_share(request)
    share_id = request.path_params["id"]
    has_seen = await get_services(request).shares.has_seen_share(share_id, get_player_id(request))
    practice = replace(share.setup.practice, source=share_id)
    setup = replace(share.setup, practice=practice, assisted=has_seen)
    return await open_practice_table(request, Rules(**share.rules), setup, share.seat, share.levels)


routes = [
    Route("/api/replays", replay_deal, methods=["POST"]),
    Route("/api/shares", share_deal, methods=["POST"]),
    Route("/api/shares/{id}", get_shared_deal),
    Route("/api/shares/{id}", play_shared_deal, methods=["POST"]),
]
