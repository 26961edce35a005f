"""Converts a stored score sheet to the `ScoreSheetState` that a client receives."""

from dataclasses import asdict
from typing import Literal

import msgspec

from hearts.formatting import join_list
from hearts.game.rules import Rules
from hearts.game.scores import get_scoring_cards
from hearts.rulebook.description import format_rules_query, get_rules_name, summarize_rules
from hearts.scorekeeper import ScoreSheet
from hearts.server.models import PlayerId
from hearts.server.protocol.scorekeeper import (
    DealFormSpec,
    DealOutcome,
    ScoreSheetDeal,
    ScoreSheetState,
    UpcomingDeal,
)
from hearts.server.storage.score_sheet_repository import StoredScoreSheet
from hearts.server.tables.score_sheet import build_score_row

UPCOMING_DEAL_COUNT = 24


def serialize_score_sheet(
    stored: StoredScoreSheet, player_id: PlayerId, link: str, link_advice: str | None
) -> ScoreSheetState:
    """Return `stored` as `player_id` may see it."""
    sheet = stored.sheet
    rules = sheet.rules
    is_owner = stored.player_id == player_id
    next_index = len(sheet.entries)
    return ScoreSheetState(
        id=stored.id,
        version=stored.version,
        is_owner=is_owner,
        club=stored.club_id if is_owner else None,
        link=link,
        link_advice=link_advice,
        rules_name=get_rules_name(rules),
        rules_summary=summarize_rules(rules),
        rules_query=format_rules_query(rules),
        overrides=rules.get_overrides(),
        names=list(sheet.names),
        first_dealer=sheet.first_dealer,
        teams=[list(team) for team in rules.teams],
        form=_build_form_spec(rules),
        deals=[
            _serialize_deal(sheet, index, deal_id) for index, deal_id in enumerate(stored.deal_ids)
        ],
        upcoming=[
            UpcomingDeal(sheet.get_dealer(index), rules.get_direction(index))
            for index in range(next_index, next_index + UPCOMING_DEAL_COUNT)
        ],
        totals=list(sheet.totals),
        winners=list(sheet.winners),
    )


def _serialize_deal(sheet: ScoreSheet, index: int, deal_id: str) -> ScoreSheetDeal:
    rules = sheet.rules
    row = None
    if index < len(sheet.breakdowns):
        # The form assigns cards to teams, so a note about one partner would be a guess.
        team_names = [join_list(sheet.names[seat] for seat in team) for team in rules.teams]
        breakdown = sheet.breakdowns[index]
        row = build_score_row(rules, index, rules.get_direction(index), breakdown, sheet.names)
        for note in row.notes:
            if note.kind == "jack":
                (seat,) = note.seats
                team_name = team_names[rules.get_team_index(seat)]
                note.text = team_name + note.text.removeprefix(sheet.names[seat])
    outcome = msgspec.convert(asdict(sheet.entries[index]), DealOutcome)
    return ScoreSheetDeal(id=deal_id, outcome=outcome, row=row)


def _build_form_spec(rules: Rules) -> DealFormSpec:
    asks_trickless: Literal["always", "if_one_team_has_all_hearts", "never"] = "never"
    if rules.no_tricks_bonus:
        asks_trickless = "always"
    elif rules.sun:
        asks_trickless = "if_one_team_has_all_hearts"
    cards = get_scoring_cards(rules)
    spades = [str(card) for card in cards if card.suit == "S"]
    diamonds = [str(card) for card in cards if card.suit == "D"]
    return DealFormSpec(
        special_cards=spades + diamonds,
        hearts=[str(card) for card in cards if card.suit == "H"],
        are_hearts_counted=rules.scoring != "spot",
        asks_trickless=asks_trickless,
    )
