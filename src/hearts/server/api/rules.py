"""Routes for the rules page, the rules card and their JSON. protocol/rules.py lists them."""

from difflib import get_close_matches

import msgspec
from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hearts.game.errors import InvalidRules
from hearts.game.rules import STANDARD, Rules
from hearts.game.rules_file import parse_settings
from hearts.rulebook.card_options import CardOptions, InvalidRulesCard, get_default_paper
from hearts.rulebook.card_subprocess import render_card_in_subprocess
from hearts.rulebook.catalog import build_catalog
from hearts.rulebook.description import describe_rules, format_rules_error
from hearts.rulebook.page import render_rules_page
from hearts.server.api.http_helpers import build_json_response, build_shared_link
from hearts.server.errors import ApiError
from hearts.server.protocol.rules import RulesCatalogue, RulesDescription

_SETTING_NAMES = ("preset", *STANDARD.to_dict())
_MIN_NAME_SIMILARITY = 0.8
MAX_QUEUED_CARD_COUNT = 20
# One card at a time, so that a run of requests cannot take the cores from the tables.
_RENDER_LIMITER = CapacityLimiter(1)


async def get_rules_page(request: Request) -> Response:
    """Respond with the rules page, or with the standard rules and an error message."""
    try:
        return _build_page_response(request, _parse_rules(request))
    except InvalidRules as error:
        return _build_page_response(request, STANDARD, rules_error=str(error))


async def get_rules_card(request: Request) -> Response:
    """Respond with the card as a PDF, or with the rules page and an error message."""
    try:
        rules = _parse_rules(request)
    except InvalidRules as error:
        return _build_page_response(request, STANDARD, rules_error=str(error))
    if _RENDER_LIMITER.statistics().tasks_waiting >= MAX_QUEUED_CARD_COUNT:
        message = "The server is busy making other cards. Try again in a moment."
        return _build_page_response(request, rules, card_error=message, status=503)
    try:
        pdf = await to_thread.run_sync(
            render_card_in_subprocess, rules, _parse_card_options(request), limiter=_RENDER_LIMITER
        )
    except InvalidRulesCard as error:
        return _build_page_response(request, rules, card_error=str(error))
    disposition = 'attachment; filename="hearts-rules-card.pdf"'
    return Response(pdf, media_type="application/pdf", headers={"Content-Disposition": disposition})


async def get_rules_description(request: Request) -> Response:
    """Respond with a `RulesDescription`. Raises `ApiError` if the rules are invalid."""
    try:
        return build_json_response(
            msgspec.convert(describe_rules(_parse_rules(request)), RulesDescription)
        )
    except InvalidRules as error:
        raise ApiError(format_rules_error(error)) from None


async def get_rules_catalog(_: Request) -> Response:
    """Respond with every preset and option."""
    return build_json_response(msgspec.convert(build_catalog(), RulesCatalogue))


def _parse_rules(request: Request) -> Rules:
    # Other sites add parameters such as fbclid to a link. A misspelt option is still an error.
    return parse_settings(
        (name, value)
        for name, value in request.query_params.multi_items()
        if get_close_matches(name[:40].lower(), _SETTING_NAMES, cutoff=_MIN_NAME_SIMILARITY)
    )


def _parse_card_options(request: Request) -> CardOptions:
    first_language = request.headers.get("accept-language", "").partition(",")[0]
    query = request.query_params
    paper = query.get("paper") or get_default_paper(first_language)
    server_url, unreachable_advice = build_shared_link(request, "")
    return CardOptions(
        paper=paper,
        title=query.get("title", ""),
        is_large_print=query.get("layout") == "large_print",
        server_url=None if unreachable_advice else server_url,
    )


def _build_page_response(
    request: Request, rules: Rules, rules_error: str = "", card_error: str = "", status: int = 400
) -> Response:
    options = _parse_card_options(request)
    html = render_rules_page(rules, options, rules_error=rules_error, card_error=card_error)
    return HTMLResponse(html, status if rules_error or card_error else 200)


routes = [
    Route("/rules", get_rules_page),
    Route("/rules/card.pdf", get_rules_card),
    Route("/api/rules", get_rules_description),
    Route("/api/rules/options", get_rules_catalog),
]
