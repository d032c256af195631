"""A table's columns, each profiled once from a sample, and the names that users give them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, zip_longest

from odds.errors import Argument, OddsError, did_you_mean, quoted
from odds.sheets.sheet import is_blank, label_text, tidy


class SampleColumn:
    """A heading, and the cell under it in each row of the sample."""

    def __init__(self, index: int, heading: str, cells: Sequence[str]) -> None:
        self.index = index
        self.heading = tidy(heading)
        self.cells = self.written = cells

    def translate(self, words: Callable[[str], str]) -> None:
        """Put each of `cells` into the reader's own words. `written` stays as it is."""
        self.cells = list(map(words, self.written))
        vars(self).pop("filled", None)

    @property
    def name(self) -> str:
        return self.heading or f"column {self.index + 1}"

    @cached_property
    def filled(self) -> Counter[str]:
        """How often each tidy cell that is not blank occurs."""
        counts: Counter[str] = Counter()
        for cell, count in Counter(self.cells).items():
            if not is_blank(text := tidy(cell)):
                counts[text] += count
        return counts

    @property
    def is_constant(self) -> bool:
        """Whether every row has one and the same cell."""
        return len(self.filled) == 1 and self.filled.total() == len(self.cells)

    def share(self, test: Callable[[str], object]) -> float:
        """The share of the filled cells that pass `test`, judged on up to 100 different ones."""
        tried = self.filled.most_common(100)
        passing = sum(count for cell, count in tried if test(cell))
        return passing / max(sum(count for _, count in tried), 1)

    def mostly(self, test: Callable[[str], object]) -> bool:
        return self.share(test) >= 0.5

    def could_hold(self, test: Callable[[str], object]) -> bool:
        """`mostly`, except that a column that is blank in the sample goes by its heading alone."""
        return not self.filled or self.mostly(test)


def profile(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[SampleColumn]:
    """A column for each heading. A row may stop short, and its cells past the last are dropped."""
    by_column = zip(headings, zip_longest(*chain([headings], rows), fillvalue=""), strict=False)
    return [SampleColumn(n, heading, cells[1:]) for n, (heading, cells) in enumerate(by_column)]


def column_finder(
    columns: Sequence[SampleColumn], by_number: bool = True
) -> Callable[[str], SampleColumn | None]:
    """A function that finds a column by its heading, in any case, or else by its number from 1."""
    by_key: dict[str, SampleColumn] = {}
    for column in columns if by_number else ():
        by_key[str(column.index + 1)] = by_key[f"column {column.index + 1}"] = column
    by_key |= {_key(column.heading): column for column in reversed(columns) if column.heading}
    exact = {column.heading: column for column in reversed(columns) if column.heading}
    return lambda name: exact.get(name) or by_key.get(_key(name))


def named_columns(columns: Sequence[SampleColumn], names: str) -> list[SampleColumn]:
    """The columns that a user names by heading or by number from 1, with commas between."""
    find = column_finder(columns)
    found = []
    for name in filter(None, map(_key, [names] if find(names) else names.split(","))):
        if (column := find(name)) is None:
            known = [column.name.casefold() for column in columns]
            hint = did_you_mean(name, known, "Give its heading, or its number from 1.")
            raise OddsError(
                "{}: there is no column {}. {}", Argument("columns"), quoted(name), hint
            )
        found.append(column)
    return found


def _key(name: object) -> str:
    return label_text(str(name)).casefold()


class IgnoredNames:
    """The names that a user sets aside. `found` gathers what they turned out to stand for."""

    def __init__(self, names: str | Iterable[str] | None) -> None:
        several = isinstance(names, Iterable) and not isinstance(names, str)
        given = list(names) if several else ([names] if names is not None else [])  # type: ignore[arg-type]
        self._names = set(map(_key, given))
        self.found: dict[str, None] = {}

    def covers(self, name: str) -> bool:
        """Whether a heading, key or bet is set aside. `boosts` covers `game.boosts.1.card`."""
        key = _key(name)
        parts = (
            given for given in self._names if not given.isdigit() and f".{given}." in f".{key}."
        )
        meant = [key] if key in self._names else list(parts)
        self.found |= dict.fromkeys(meant)
        return bool(meant)

    def covers_column(self, column: SampleColumn) -> bool:
        """Whether a column is set aside, by its name or by its number."""
        return self.covers(column.name) or self.covers(str(column.index + 1))

    def notes(self) -> list[str]:
        """What a report says of them under "Not checked"."""
        groups = {
            "Set aside as asked": self.found.keys(),
            "Asked to be set aside, but not found": self._names - self.found.keys(),
        }
        return [
            f"{what}: {', '.join(map(quoted, sorted(names)))}."
            for what, names in groups.items()
            if names
        ]
