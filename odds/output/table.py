"""The one table behind every format: raw values, under columns that know how to show them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from odds.errors import Voice, in_python, spelled
from odds.numbers import DEFAULT_DIGITS, decimal_text, exact_text, percent_text, root_text
from odds.output.grid import Grid, GridCell, Numeral

# A probability shows this many more decimals than a percentage does.
EXTRA_DIGITS = 8

Json = dict[str, Any]
TableRow = Sequence[Any]


class Kind(NamedTuple):
    """How one kind of number is shown: as text with so many digits, and as a plain number."""

    spell: Callable[[Any, int], str]
    number: Callable[[Any], Any] = lambda value: value

    def to(self, digits: int) -> "Kind":
        """This kind with just so many digits, whatever the reader asks for."""
        return self._replace(spell=lambda value, _: self.spell(value, digits))

    def finer(self, more: int) -> "Kind":
        """This kind with more digits than the reader asks for."""
        return self._replace(spell=lambda value, digits: self.spell(value, digits + more))


def _one_in(chance: Fraction, digits: int) -> str:
    if not chance:
        return ""
    whole, point, decimals = decimal_text(1 / chance, 2 if chance > 0.001 else 0).partition(".")
    return f"1 in {int(whole):,}{point}{decimals}"


SHARE = Kind(percent_text)
DECIMAL = Kind(decimal_text)
CHANCE = DECIMAL.finer(EXTRA_DIGITS)
MONEY = DECIMAL.to(2)
# In full: 8, 0.95 or 1/3.
AMOUNT = Kind(lambda amount, _: exact_text(amount), lambda x: int(x) if x % 1 == 0 else x)
COUNT = Kind(lambda count, _: f"{count:,}")
ONE_IN = Kind(_one_in)
ROOT = Kind(root_text, lambda square: float(square) ** 0.5)  # The cell holds the square.


class Figure(NamedTuple):
    """A cell with a kind of its own, for a column that mixes several."""

    value: Any
    kind: Kind


class Column(NamedTuple):
    """A column with no `kind` shows its values as they are: words, integers and fractions.

    `key` heads it in tidy output, if that is not the label in lower case with `_` for spaces.
    """

    label: str
    kind: Kind | None = None
    key: str = ""

    @property
    def tidy_key(self) -> str:
        return self.key or self.label.lower().replace(" ", "_")

    def cell(self, value: Any, digits: int) -> GridCell:
        """A value as readers see it. Words and blanks stay as they are, in any column."""
        value, kind = value if isinstance(value, Figure) else (value, self.kind)
        if kind is None or value is None or isinstance(value, str):
            return value  # type: ignore[no-any-return]
        return Numeral(kind.spell(value, digits))

    def number(self, value: Any) -> Any:
        """A value as programs want it, with nothing rounded."""
        value, kind = value if isinstance(value, Figure) else (value, self.kind)
        if kind is None or value is None or isinstance(value, str):
            return value
        return kind.number(value)


# A plain label stands for a column with no kind.
Headings = list[Column | str]


@dataclass(frozen=True)
class Table:
    """Titled rows, and notes below them. With no columns it is a heading and paragraphs.

    If `rows` is an iterator the table is lazy: it is written once, a part at a time.
    """

    title: str
    headings: Sequence[Column | str] = ()
    rows: Iterable[TableRow] = ()
    notes: Sequence[str] = ()

    @cached_property
    def columns(self) -> list[Column]:
        return [Column(each) if isinstance(each, str) else each for each in self.headings]

    @property
    def labels(self) -> list[str]:
        return [column.label for column in self.columns]

    @property
    def is_lazy(self) -> bool:
        return isinstance(self.rows, Iterator)

    def grid(self, digits: int = DEFAULT_DIGITS, voice: Voice = in_python) -> Grid:
        """The table with its numbers and its messages spelled."""
        rows = [
            [
                spelled(c.cell(value, digits), voice)
                for c, value in zip(self.columns, row, strict=True)
            ]
            for row in self.rows
        ]
        return Grid(self.title, self.labels, rows, spelled(list(self.notes), voice))

    def only(self, *labels: str) -> "Table":
        """The table with just these columns, in this order."""
        return self._picking([self.labels.index(label) for label in labels])

    def without_empty_columns(self) -> "Table":
        places = range(len(self.columns))
        return self._picking([n for n in places if any(row[n] is not None for row in self.rows)])

    def _picking(self, places: Sequence[int]) -> "Table":
        rows = [[row[n] for n in places] for row in self.rows]
        return replace(self, headings=[self.columns[n] for n in places], rows=rows)

    def showing(self, kinds: Mapping[str, Kind]) -> "Table":
        """The table with these kinds for the columns that have these labels."""
        columns = [c._replace(kind=kinds.get(c.label, c.kind)) for c in self.columns]
        return replace(self, headings=columns)

    def with_row(self, cells: Mapping[str, Any]) -> "Table":
        """The table with one more row, such as a total. Its cells go by their labels."""
        return replace(self, rows=[*self.rows, list(map(cells.get, self.labels))])

    def with_column(self, column: Column | str, cells: Iterable[Any]) -> "Table":
        rows = [[*row, cell] for row, cell in zip(self.rows, cells, strict=True)]
        return replace(self, headings=[*self.headings, column], rows=rows)

    def with_notes(self, *notes: str) -> "Table":
        return replace(self, notes=[*self.notes, *notes])
