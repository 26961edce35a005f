import pytest

from hearts import InvalidRecord, Rules
from hearts.scorekeeper import DealEntry, ScoreSheet, format_score_sheet, parse_score_sheet

RECORD = """Hearts score sheet 1
Rules: target=30 no_tricks_bonus=-5
Name 0: Ann
Name 1: "Bob #2"
Name 2: Cy
Name 3: Dee
Dealer: 2

Deal 1: left
Taken 1: QS
Hearts: 4 2 7 0
Trickless: 3
Scores: 4 15 7 -5  # totals 4 15 7 -5

Deal 2: right
Revoke: 0
Scores: 26 0 0 0  # totals 30 15 7 -5

Deal 3: across
Revoke: 1
"""
SHEET = ScoreSheet(
    Rules(target=30, no_tricks_bonus=-5),
    ("Ann", "Bob #2", "Cy", "Dee"),
    first_dealer=2,
    entries=(
        DealEntry(
            taken_cards=((), ("QS",), (), ()), heart_counts=(4, 2, 7, 0), trickless_seats=(3,)
        ),
        DealEntry(revoking_seat=0),
        DealEntry(revoking_seat=1),
    ),
)


def test_a_sheet_is_written_as_documented():
    assert format_score_sheet(SHEET) == RECORD


@pytest.mark.parametrize(
    "text",
    [
        RECORD,
        ("\ufeffFriday night\n\n" + RECORD).replace("\n", "\r\n").encode(),
        RECORD.replace("QS", "q♠").replace("Hearts: 4 2 7 0", "HEARTS : 4, 2, 7, 0"),
        RECORD.replace("Dealer: 2", "dealer: cy").replace("Deal 2: right", "Deal #2"),
    ],
)
def test_a_record_reads_back_however_it_was_typed_or_saved(text):
    assert parse_score_sheet(text) == SHEET


@pytest.mark.parametrize(
    ("old", "new", "expected_message"),
    [
        ("4 2 7 0", "4 2 8 0", "Line 9: .*add up to 14"),
        ("4 15 7 -5  #", "4 15 7 0  #", "Line 13: .*scores are 4 15 7 -5"),
        ("Deal 2: right", "Deal 4: right", "Line 15: Deal 2 comes next"),
        ("Deal 2: right", "Deal 2: hold", "Line 15: .*pass of this deal is right"),
        ("Trickless: 3", "Hearts: 4 2 7 0", "Line 12: This deal already has a Hearts line"),
        ("Deal 1: left\n", "", "Line 9: .*must come first"),
        ("Revoke: 0", "Dealer: 0", "Line 16: Give the first dealer before"),
        ("Revoke: 0", "Revoke: 7", "Line 16: Revoke needs a seat number"),
    ],
)
def test_an_error_gives_its_line_and_cause(old, new, expected_message):
    with pytest.raises(InvalidRecord, match=expected_message):
        parse_score_sheet(RECORD.replace(old, new))
