"""Keeps the score of a game played with a real pack."""

from hearts.scorekeeper.record import format_score_sheet, parse_score_sheet
from hearts.scorekeeper.sheet import DealEntry, ScoreSheet

__all__ = ["DealEntry", "ScoreSheet", "format_score_sheet", "parse_score_sheet"]
