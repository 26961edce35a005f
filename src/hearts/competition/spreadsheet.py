"""CSV that Excel opens with a double click."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

type Cell = str | int | float | None

# Numbers, punctuation, and mathematical and currency symbols start formulas, amounts and dates.
_CONVERTED_INITIAL_CATEGORIES = ("N", "P", "Sm", "Sc")
_CONVERTED_TEXT = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d.*", re.IGNORECASE
)


def format_csv(rows: Iterable[Sequence[Cell]], *, has_decimal_comma: bool = False) -> bytes:
    """Return `rows` as UTF-8 with a byte order mark, without which Excel assumes a code page.

    Text that a spreadsheet would evaluate or convert gets a leading apostrophe. With
    `has_decimal_comma`, fields are separated by semicolons, as Excel expects in such locales.
    """
    output = io.StringIO()
    writer = csv.writer(output, delimiter=";" if has_decimal_comma else ",", quoting=csv.QUOTE_ALL)
    decimal_mark = "," if has_decimal_comma else "."
    writer.writerows([_format_cell(cell, decimal_mark) for cell in row] for row in rows)
    return output.getvalue().encode("utf-8-sig")


def _format_cell(cell: Cell, decimal_mark: str) -> str | int | None:
    if isinstance(cell, float):
        return f"{cell:.2f}".rstrip("0").removesuffix(".").replace(".", decimal_mark)
    if isinstance(cell, str) and _would_be_converted(cell.strip()):
        return f"'{cell}"
    return cell


def _would_be_converted(text: str) -> bool:
    if text and unicodedata.category(text[0]).startswith(_CONVERTED_INITIAL_CATEGORIES):
        return True
    return _CONVERTED_TEXT.fullmatch(text) is not None
