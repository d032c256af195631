"""What every reader gives: numbered rows of text."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice

# Enough rows to tell a file's layout and notation from.
HEAD_ROWS = 2000
SAMPLE_CELLS = 300  # of one column
TITLE_ROWS = 30  # the most that may stand above the headings

SheetRow = tuple[int, list[str]]


class Sheet:
    """One table of a file, streamed. `head` holds its first rows that are not blank."""

    def __init__(
        self, kind: str, rows: Iterator[SheetRow], title: str = "", context: Sequence[str] = ()
    ) -> None:
        self.kind = kind
        self.title = title
        self.context = context  # the headings and the paragraph above it, the nearest last
        self.head = list(islice((row for row in rows if not is_empty(row[1])), HEAD_ROWS))
        self._rest = rows

    def rows(self, skip: int = 0) -> Iterator[SheetRow]:
        """The rows after the first `skip` of `head`. Blank ones may be among them."""
        return chain(self.head[skip:], self._rest)

    @property
    def name(self) -> str:
        """What a layout calls it. It is empty if the file has only one sheet."""
        return self.title.removeprefix("sheet ")

    @property
    def has_paths(self) -> bool:
        """Whether its headings are the paths of JSON records, in a row that is numbered 0."""
        return self.head[0][0] == 0

    def place(self, number: int) -> str:
        return f"{self.title}, row {number}" if self.title else f"row {number}"


def tidy(cell: str) -> str:
    """A cell without the padding and the guards that spreadsheets and people add."""
    if not cell.isascii():
        from unicodedata import normalize

        cell = normalize("NFKC", cell).translate(_INVISIBLE)
    cell = " ".join(cell.split())
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1].strip()
    if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\"":
        return cell[1:-1].strip()
    return cell.removeprefix("'")


_INVISIBLE = str.maketrans(
    "\u2212\u2013\u2014\u2010\u2019", "----'", "\u200b\u200e\u200f\ufeff\u2060"
)
_REMARK = re.compile(
    r"(?i)#|//|((grand |sub)?totals?|sum|end|exported|generated|source|notes?|page)\b|\(?\d+ rows"
)
_BLANKS = frozenset(["", "-", "--", "na", "n/a", "#n/a", "nan", "none", "null", "nil", "\\n"])


def label_text(cell: str) -> str:
    """A tidy cell, where a spreadsheet may have turned the label 2 into 2.0 or 2E+00."""
    text = tidy(cell)
    if re.fullmatch(r"\d{1,15}(\.\d{1,15}|(\.\d{1,15})?E\+\d\d)", text, re.ASCII):
        number = Fraction(text)
        return str(number) if number.denominator == 1 else text
    return text


def is_blank(cell: str) -> bool:
    """Whether a tidy cell is one of the usual ways to write nothing."""
    return cell.lower() in _BLANKS


def is_empty(cells: list[str]) -> bool:
    """Whether a row holds nothing but blanks and dashes."""
    return not any(tidy(cell).strip("-") for cell in cells)


def padded(cells: list[str], width: int) -> list[str]:
    """A row whose trailing empty cells may have been dropped, at its full width."""
    return cells + [""] * (width - len(cells))


def is_remark(cells: list[str]) -> bool:
    """Whether a row opens like a comment or a footer."""
    return _REMARK.match(next(filter(None, map(tidy, cells)), "")) is not None
