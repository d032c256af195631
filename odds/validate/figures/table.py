"""The claims in a table. Each figure stands where what its row says meets what its column says."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from html import unescape
from itertools import groupby

from odds.errors import quoted
from odds.sheets.cells import MissingNumber, damage
from odds.sheets.layout import LABEL, UNKNOWN, Meaning
from odds.sheets.sheet import is_blank, padded, tidy
from odds.validate.figures.blocks import Blocks, TableLine
from odds.validate.figures.claims import as_exact, claims_nothing
from odds.validate.figures.entry import FigureEntry
from odds.validate.figures.forms import FigureQuery, form_of
from odds.validate.figures.formulas import formula_entries
from odds.validate.figures.headings import read_heading, read_titles
from odds.validate.figures.labels import BOTH, read_label, title_doubts, with_row_texts
from odds.validate.figures.measures import FORMULA, PROBABILITY, WAYS, Measure
from odds.validate.figures.roles import FigureFacts, FigureTable, SideTable
from odds.validate.figures.subjects import BetsByName
from odds.validate.figures.words import deck_count

# The keys that look like figures.
_NUMERIC_KEYS = ("commission", "fee", "meter")
_LABEL_ROLES = ("bet", "measure")
_STRAY = re.compile(r"[-+~]?(\d*[.,]\d{3,}|[\d.,]+ ?%|\d{5,})")
_MOST_ROWS_SHOWN = 200


class FigureTableReader:
    """Reads the rows under one heading. It adds each label that it meets to the table's `rows`."""

    def __init__(self, table: FigureTable, blocks: Blocks) -> None:
        self.table, self.blocks, self.subjects = table, blocks, blocks.subjects
        self.parts = [part for part in table.parts if part.figures and not part.trouble]
        self.empty_cells = 0
        self._given_rows = {tidy(label).casefold(): each for label, each in table.rows.items()}

    def entries(self, lines: Iterable[TableLine]) -> Iterator[FigureEntry]:
        """Each claim. Those about one bet on one shoe come together, since they share its pays."""
        plain = self._plain_entries(lines) if self.parts else ()
        for _, run in groupby(plain, key=lambda entry: (entry.facts.decks, entry.facts.bet)):
            yield from self._with_their_forms(list(run))

    def _with_their_forms(self, run: list[FigureEntry]) -> Iterator[FigureEntry]:
        rows = {entry.row: entry.facts for entry in run if not entry.complaint}
        chances = {e.row: e for e in run if e.facts.measure in (PROBABILITY, WAYS)}
        measures = {entry.facts.measure for entry in run} | self._measures
        for entry in run:
            if entry.facts.measure is FORMULA and not entry.complaint:
                yield from formula_entries(entry.row, entry.facts.bet, entry.value, self.subjects)
            elif form := form_of(entry.facts, measures):
                asked = partial(FigureQuery, entry.row, entry.facts, rows, chances, self.subjects)
                yield entry._replace(exact=partial(form.exact_on, asked), reading=form.reading)
            else:
                yield entry

    @cached_property
    def _measures(self) -> set[Measure | None]:
        return {facts.measure for part in self.parts for facts in part.figures.values()}

    def _plain_entries(self, lines: Iterable[TableLine]) -> Iterator[FigureEntry]:
        """A blank deck count or bet means the same as above, as merged cells are saved."""
        titled, width = self.table.facts, len(self.table.columns)
        above: list[dict[str, str]] = [{} for _ in self.parts]
        for line in lines:
            if self.blocks.is_note(line) and not self._is_named(line):
                section = read_titles([line.text], self.subjects)
                titled = section.over(title_doubts([line.text], self.subjects)).over(titled)
                for carried in above if section.decks else ():
                    carried.pop("decks", None)
            elif complaint := self._complaint(line):
                yield FigureEntry(line.number, "", line.text, FigureFacts(), complaint=complaint)
            else:
                row = TableLine(line.number, padded(line.cells, width), padded(line.written, width))
                for part, carried in zip(self.parts, above, strict=True):
                    cells = {role: row.cells[column.index] for role, column in part.keys.items()}
                    carried |= {role: cells[role] for role in ("decks", "bet") if cells.get(role)}
                    is_said = any(cells.values())
                    yield from self._row_entries(row, part, cells | carried, titled, is_said)

    def _is_named(self, line: TableLine) -> bool:
        """Whether the user's layout has a row with one of this line's labels."""
        return any(cell.casefold() in self._given_rows for cell in line.filled)

    def _complaint(self, line: TableLine) -> str:
        if any(line.cells[len(self.table.columns) :]):
            return (
                "its cells do not line up with the headings. Put quotes around a number "
                "with commas."
            )
        cells = padded(line.cells, len(self.table.columns))
        if any(cells[column.index] for part in self.parts for column in part.figures):
            return ""
        # The figures of a row that is cut wrongly end up among its keys.
        keys = (c for part in self.parts for r, c in part.keys.items() if r not in _NUMERIC_KEYS)
        suspects = [*(cells[:1] if len(line.filled) == 1 else []), *(cells[c.index] for c in keys)]
        for cell in suspects:
            if cause := damage(cell):
                return f"{cause}."
            if _STRAY.fullmatch(cell) or self.blocks.is_garbled(cell):
                return (
                    f"{quoted(cell)} is not in a column of figures. Separate the row's cells as in "
                    "the other rows, or start a comment with #."
                )
        return ""

    def _row_entries(
        self,
        row: TableLine,
        part: SideTable,
        cells: dict[str, str],
        titled: FigureFacts,
        is_said: bool,
    ) -> Iterator[FigureEntry]:
        labels = {role: cells.pop(role) for role in _LABEL_ROLES if role in cells}
        decks = deck_count(cells.pop("decks", ""))
        own = FigureFacts(decks, keys={role: unescape(cell) for role, cell in cells.items()})
        complaint = ""
        for role, label in labels.items():
            meaning = self._given_rows.get(label.casefold())
            if meaning and meaning.role == LABEL:
                return
            if meaning and meaning.role == UNKNOWN and self._proposed(role, label).role != UNKNOWN:
                complaint = f"the layout does not say what {quoted(label)} means. Give it a bet."
            facts = FigureFacts.of(meaning.settings) if meaning and meaning.settings else None
            if facts and not getattr(facts, role):
                facts = facts.over(_facts_in(role, label, self.subjects) or FigureFacts())
            own = (facts or self._read(role, label)).over(own)
        if "measure" in labels:
            titled = titled._replace(measure=None, percents=False)
        texts = [row.cells[c.index] for c in part.variants if not is_blank(row.cells[c.index])]
        for column, facts in part.figures.items():
            cell, written = row.cells[column.index], row.written[column.index]
            if isinstance(written, MissingNumber):
                cell = written = "NaN"
            # A row that names a measure and has one value is there for that value alone.
            if claims_nothing(cell) and not (labels.get("measure") and not any(facts)):
                self.empty_cells += is_said
                continue
            whole = facts.over(own).over(titled)
            bets = whole.bet.split(BOTH)
            for bet in bets if all(map(self.subjects.named, bets)) else [whole.bet]:
                one = with_row_texts(whole._replace(bet=bet), texts, self.subjects)
                value = as_exact(cell) if one.exact else written
                yield FigureEntry(row.number, column.name, value, one, labels, complaint)

    def _read(self, role: str, label: str) -> FigureFacts:
        """The facts in a label that the user's layout does not explain."""
        if label and label not in self.table.rows and len(self.table.rows) < _MOST_ROWS_SHOWN:
            meaning = self._proposed(role, label)
            if meaning.role or meaning.settings:
                self.table.rows[label] = meaning
        return _facts_in(role, label, self.subjects) or FigureFacts(
            bet=label if role == "bet" else ""
        )

    def _proposed(self, role: str, label: str) -> Meaning:
        facts = _facts_in(role, label, self.subjects)
        if facts is None:
            return Meaning(UNKNOWN)
        # The figure beside a word such as `return` settles its meaning, so the label has none.
        is_whole = FigureFacts.of(facts.settings()) == facts
        return Meaning(settings=facts.settings() if is_whole else {})


def _facts_in(role: str, label: str, subjects: BetsByName) -> FigureFacts | None:
    if role == "measure":
        return read_heading(label, subjects) or read_label(label, subjects)
    return read_label(label, subjects)
