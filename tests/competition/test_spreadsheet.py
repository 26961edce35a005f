import csv
import io

import pytest

from hearts.competition.spreadsheet import format_csv


def parse_csv(data, delimiter=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


def test_the_file_has_a_byte_order_mark_and_windows_line_ends():
    assert format_csv([["Zoë", 3, 2.5]]) == b'\xef\xbb\xbf"Zo\xc3\xab","3","2.5"\r\n'


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+44", "-Ann", "@SUM(A1)", "＝1", " =1", "007", "1/2", "$5", "TRUE", "Mar 1", "#N/A"],
)
def test_text_that_a_spreadsheet_would_convert_is_marked(name):
    assert parse_csv(format_csv([[name]])) == [[f"'{name}"]]


@pytest.mark.parametrize("name", ["Ann", "May", "Player 7", 'Bo "B", Jr;', "李雷", "🙂 Cy"])
def test_other_text_is_unchanged(name):
    assert parse_csv(format_csv([[name]])) == [[name]]


def test_numbers_follow_the_decimal_mark():
    row = [-3, 100.0, 200 / 3, 0.0, None]
    assert parse_csv(format_csv([row])) == [["-3", "100", "66.67", "0", ""]]
    data = format_csv([row], has_decimal_comma=True)
    assert parse_csv(data, ";") == [["-3", "100", "66,67", "0", ""]]
