"""Recognise a table that is laid out as `odds` writes it, and give its claims."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from html import unescape
from itertools import groupby
from typing import NamedTuple

from odds.bets.bet import goes_by
from odds.game.shoe import Shoe
from odds.sheets.columns import Column, profile
from odds.sheets.sheet import Sheet, is_remark, padded, tidy
from odds.validate.figures.claims import as_exact, claims_nothing
from odds.validate.figures.forms import DECISIONS, FINAL, MARGINS, OPENING, Asked, Cells, Kind
from odds.validate.figures.formulas import formula_entries
from odds.validate.figures.headings import Facts
from odds.validate.figures.measures import PROBABILITY, find_measure, says_percent
from odds.validate.figures.our_sheets import ABOUT, plain_heading
from odds.validate.figures.own_bets import LINES, NETS, REMOVAL
from odds.validate.figures.own_offers import offer_kinds
from odds.validate.figures.subjects import Subjects
from odds.validate.figures.table import Entry, Exact, Reading
from odds.validate.figures.words import DECKS, deck_count, titled_decks


class Grid(NamedTuple):
    """One figure in each cell. Its row and its column each give a key, and so may the title."""

    title: str
    corner: str
    kind: Kind
    down: str
    across: str
    figure: str


_AROUND_BET = re.compile(": house edge .*|^(Offers|The meter) of |, on .* of coups$")
_OPENING = ("player opening", "banker opening")
_GRIDS = (
    Grid(
        "Probability of the final totals",
        "p b",
        FINAL,
        "player total",
        "banker total",
        "probability",
    ),
    Grid("Probability of the opening totals", "p b", OPENING, *_OPENING, "probability"),
    Grid(
        "Probability of (?P<outcome>.+) after the opening totals",
        "p b",
        OPENING,
        *_OPENING,
        "probability",
    ),
    Grid("Effect of removal", "card", REMOVAL, "card", "bet", "effect"),
    Grid("Suggested tags", "bet", REMOVAL, "bet", "card", "suggested tag"),
)
_KINDS = (FINAL, OPENING, MARGINS, DECISIONS, LINES, NETS, REMOVAL)


class OwnTable:
    """A sheet, as one of our own layouts if its first row heads one."""

    def __init__(self, sheet: Sheet, subjects: Subjects, reading: Reading) -> None:
        self.sheet, self.subjects, self.reading = sheet, subjects, reading
        self.width = len(sheet.head[0][1])
        every = profile(sheet.head[0][1], [])
        self.columns = {
            column: plain_heading(column.heading)
            for column in every
            if not (ABOUT.fullmatch(column.heading) or reading.ignored.covers_column(column))
        }
        self.is_told = bool(reading.given.among(every))
        self.titled = self._titled_bet()

    def entries(self) -> Iterator[Entry] | None:
        """None if the table is not one of ours, or if the user has said what its columns are."""
        found = None if self.is_told or not self.columns else self._recognise()
        if found is None:
            return None
        self.reading.tables += 1
        names = (f"table {self.reading.tables}", *self.sheet.context[:1])
        return iter(()) if any(map(self.reading.ignored.covers, names)) else found

    def _titled_bet(self) -> dict[str, str]:
        """The bet in `Tiger, 8 decks`, `Tiger (tiger)` or `tiger: house edge 16.68%`."""
        name = DECKS.sub("", _AROUND_BET.sub("", tidy(self.sheet.title))).rstrip(", ")
        name = re.sub(r"\\(.)", r"\1", name)
        if (with_id := re.fullmatch(r"(.+) \((\S+)\)", name)) and self._is_named(*with_id.groups()):
            name = with_id[2]
        return {"bet": name} if self.subjects.knows(name) else {}

    def _is_named(self, name: str, bet_id: str) -> bool:
        bet = self.subjects.named(bet_id)
        return bet is not None and goes_by(bet, unescape(name))

    def _recognise(self) -> Iterator[Entry] | None:
        names = list(self.columns.values())
        for grid in _GRIDS:
            if names[0] == grid.corner and (title := re.match(grid.title, self.sheet.title)):
                return self._grid(grid, title.groupdict())
        for kind in (*_KINDS, *offer_kinds(self.subjects.game)):
            known = {"decks", *kind.keys, *kind.figures, *kind.others}
            if {*kind.keys} <= {*names, *self.titled} and {*names} <= known:
                return self._list(kind)
        if names == ["figure", "value"] and self.sheet.title.startswith("The meter of "):
            return self._meter()
        if names[:2] == ["outcome", "formula"] and {*names[2:]} <= {
            "infinite shoe",
            "as a decimal",
        }:
            return self._formulas()
        return None

    def _rows(self) -> Iterator[tuple[int, list[str], dict[str, str]] | Entry]:
        """Each row as it was written and by heading, or the complaint about it."""
        decks = titled_decks([*self.sheet.context, self.sheet.title])
        for number, written in self.sheet.rows(1):
            filled = list(filter(None, map(tidy, written)))
            if not filled or written == self.sheet.head[0][1]:
                continue
            if any(written[self.width :]) or len(written) == 1:
                if len(filled) > 1 or not is_remark(filled):
                    why = "its cells do not line up with the headings. Correct its separators."
                    yield Entry(number, "", " ".join(filled), Facts(), {}, why)
                continue
            row = padded(written, self.width)
            cells = {
                name: unescape(tidy(row[column.index])) for column, name in self.columns.items()
            }
            decks = deck_count(cells.get("decks", "")) or decks
            yield number, row, self.titled | cells | {"decks": decks}

    def _list(self, kind: Kind) -> Iterator[Entry]:
        self._read_as(kind)
        self.reading.labels += (
            c.name
            for c, name in self.columns.items()
            if name in ("rule", "better choice", "favours", "basis")
        )
        rows = list(self._rows())
        yield from (row for row in rows if isinstance(row, Entry))
        whole = [row for row in rows if not isinstance(row, Entry)]
        tables = groupby(whole, key=lambda row: (row[2]["decks"], row[2].get("bet")))
        for run in (list(run) for _, run in tables):
            table = [cells for _, _, cells in run]
            for number, row, cells in run:
                for column, name in self.columns.items():
                    if name in kind.figures:
                        yield from self._entry(number, column, row, kind, name, cells, table)

    def _grid(self, grid: Grid, titled: Cells) -> Iterator[Entry]:
        self._read_as(grid.kind)
        corner, *others = self.columns
        for found in self._rows():
            if isinstance(found, Entry):
                yield found
                continue
            number, row, cells = found
            for column in others:
                name = self.columns[column]
                keys = {grid.down: tidy(row[corner.index]), grid.across: column.heading, **titled}
                figure = name if name in grid.kind.figures else grid.figure
                keys["decks"] = cells["decks"]
                yield from self._entry(number, column, row, grid.kind, figure, keys, ())

    def _formulas(self) -> Iterator[Entry]:
        self.reading.readings.append("Each formula in d, at every deck count from 1 to 13.")
        for found in self._rows():
            if isinstance(found, Entry):
                yield found
                continue
            number, row, cells = found
            yield from formula_entries(number, cells["outcome"], cells["formula"], self.subjects)
            limit = Facts("inf", cells["outcome"], PROBABILITY)
            for column in list(self.columns)[2:]:
                yield Entry(number, column.name, row[column.index], limit, {})

    def _meter(self) -> Iterator[Entry]:
        """A figure in each row, at the amount in the row `Meter`."""
        rows = list(self._rows())
        yield from (row for row in rows if isinstance(row, Entry))
        whole = [row for row in rows if not isinstance(row, Entry)]
        amount = next((cells["value"] for *_, cells in whole if cells["figure"] == "Meter"), "")
        bet = self.titled.get("bet", _AROUND_BET.sub("", self.sheet.title))
        for number, _, cells in whole:
            if (name := cells["figure"]) != "Meter":
                facts = Facts(cells["decks"], bet, find_measure(name))
                yield Entry(number, name, cells["value"], facts, {"meter": amount})

    def _read_as(self, kind: Kind) -> None:
        self.reading.readings.append(f"A table was read as {kind.reading}.")

    def _entry(
        self,
        number: int,
        column: Column,
        row: Sequence[str],
        kind: Kind,
        figure: str,
        cells: Cells,
        table: Sequence[Cells],
    ) -> Iterator[Entry]:
        if claims_nothing(tidy(row[column.index])):
            self.reading.empty_cells += 1
            return
        percents = says_percent(column.heading) or "(%)" in self.sheet.title
        facts = Facts(cells["decks"], cells.get("bet", ""), kind.figures[figure], percents)
        exact = partial(_exact, kind, (figure, cells, table, self.subjects))
        cell = row[column.index]
        value = as_exact(cell) if column.heading.startswith("exact") or figure == "pays" else cell
        yield Entry(number, column.name, value, facts, {}, exact=exact)


def _exact(kind: Kind, asked: tuple[str, Cells, Sequence[Cells], Subjects], shoe: Shoe) -> Exact:
    return kind.exact(Asked(*asked, shoe))
