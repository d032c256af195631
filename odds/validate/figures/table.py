"""The claims in a table. Each figure stands where what its row says meets what its column says."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain, islice
from typing import NamedTuple

from odds.errors import Job, Message, quoted
from odds.game.shoe import Shoe
from odds.sheets.cells import damage
from odds.sheets.columns import Column, Ignored, profile
from odds.sheets.sheet import HEAD_ROWS, is_blank, padded
from odds.validate.figures.ambiguous import READINGS, settle
from odds.validate.figures.blocks import Blocks, Heading, Line
from odds.validate.figures.claims import claims_nothing, is_figure
from odds.validate.figures.columns import Layout, Part, looks_like_figures
from odds.validate.figures.headings import Facts, read_heading, read_titles
from odds.validate.figures.measures import SEQUENCES, Measure
from odds.validate.figures.roles import Gap, GivenColumns, Settings, naming
from odds.validate.figures.words import deck_count, titled_decks

_USUAL_MEASURES = ("house_edge", "probability")
_TERMS = {"pays": "", "commission": "", "fee": " fee"}
# The keys that look like figures.
_NUMERIC_KEYS = ("commission", "fee", "meter")
_STRAY = re.compile(r"[-+~]?(\d*[.,]\d{3,}|[\d.,]+ ?%|\d{5,})")
_CONDITION = re.compile(r"(?i)(player|banker)\W?s?[ _](total|opening|third|shows|has)")


class Exact(NamedTuple):
    """What a figure is about, and its true value, or None if it has none on the shoe."""

    subject: str
    value: Fraction | None


class Entry(NamedTuple):
    """One claim, still as text. `keys` are its row's cells by role.

    A row that cannot be cut into figures is one entry, with a `complaint`. A figure that is not a
    measure of a whole bet has its own way to the `exact` value, and may bring its own `shoe`.
    """

    row: int
    column: str
    value: str
    facts: Facts
    keys: dict[str, str]
    complaint: str = ""
    exact: Callable[[Shoe], Exact] | None = None
    shoe: Shoe | None = None

    @property
    def terms(self) -> str:
        stated = ((self.keys.get(role, ""), words) for role, words in _TERMS.items())
        return " ".join(
            term + words for term, words in stated if damage(term) or not is_blank(term)
        )


@dataclass
class Reading:
    """What the user asked of the tables of one file, and what is left to say of them."""

    given: GivenColumns
    ignored: Ignored
    tables: int = 0
    empty_cells: int = 0
    gaps: list[Gap] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    workings: list[str] = field(default_factory=list)


class ClaimTable:
    """The rows under one heading."""

    def __init__(
        self, blocks: Blocks, heading: Heading, lines: Iterator[Line], reading: Reading, bet: str
    ) -> None:
        self.blocks, self.heading, self.reading = blocks, heading, reading
        self.subjects = blocks.subjects
        sample = list(islice(lines, HEAD_ROWS))
        self.lines = chain(sample, lines)
        rows = [line.cells for line in sample if not blocks.is_note(line)]
        self.columns = profile(heading.names or [""] * max(map(len, rows), default=0), rows)
        reading.tables += 1
        self.name = f"table {reading.tables}"
        self.place = blocks.sheet.place(heading.number or sample[0].number)
        corner = "".join(heading.names[:1])
        self.titled = Facts(titled_decks(heading.earlier_titles), bet)
        self.titled = (
            read_titles(heading.titles, self.subjects)._replace(decks="").over(self.titled)
        )
        self.parts = self._parts(corner)

    def _parts(self, corner: str) -> list[Part]:
        ignored, given = self.reading.ignored, self.reading.given.among(self.columns)
        if any(map(ignored.covers, (self.name, *self.blocks.sheet.context[:1]))):
            return []
        kept = [column for column in self.columns if not ignored.covers_column(column)]
        if "schema_version" in self.heading.names:
            kept = [column for column in kept if not column.heading.startswith("rules.")]
        parts = Layout(kept, given, self.subjects).parts
        if self.columns and all(self.columns[0] not in part.figures for part in parts):
            self.titled = read_titles([corner], self.subjects).over(self.titled)
        return [part for part in parts if self._settle(part)]

    def _settle(self, part: Part) -> bool:
        """Keep the columns whose figures have a bet and a measure, and account for the rest."""
        if any(_CONDITION.match(column.heading) for column in part.left):
            advice: str = Message(
                "Head its columns as {} does, and ignore any others", Job("tables")
            )
            return self._give_up("its figures depend on the hands", advice, [])
        self._find_bets(part)
        self._add_spanning_headings(part)
        for column in list(part.figures):
            self._settle_column(part, column)
        nameless = [c for c, facts in part.figures.items() if not self._has(part, facts, "measure")]
        if len(nameless) == len(part.figures):
            return self._without_measure(part, nameless)
        part.leave(nameless)
        if not self._names_bets(part):
            advice = "Add a column of bets, or name the one bet, as with"
            return self._give_up("it names no bet", advice, [("bets", "banker")])
        self._account_for(part.left)
        return True

    def _add_spanning_headings(self, part: Part) -> None:
        above = padded(self.heading.above, len(self.columns))
        for column, facts in part.figures.items():
            part.figures[column] = facts.over(read_titles([above[column.index]], self.subjects))

    def _has(self, part: Part, facts: Facts, role: str) -> bool:
        return role in part.keys or bool(getattr(facts.over(self.titled), role))

    def _names_bets(self, part: Part) -> bool:
        return all(self._has(part, facts, "bet") for facts in part.figures.values())

    def _find_bets(self, part: Part) -> None:
        """Bets are in the rows or the headings. Failing both, the first column has their names."""
        first = self.columns[0]
        if "bet" in part.keys:
            part.leave([column for column, facts in part.figures.items() if facts.bet])
            return
        if any(facts.bet for facts in part.figures.values()):  # `Total ways` is of no one bet.
            part.figures |= {
                column: facts.over(Facts(bet="Total"))
                for column, facts in part.figures.items()
                if facts.measure is SEQUENCES
            }
        if not self._names_bets(part) and first in part.left and not first.could_hold(is_figure):
            part.keys["bet"] = first
            part.left.remove(first)

    def _settle_column(self, part: Part, column: Column) -> None:
        facts = part.figures[column]
        if "measure" not in part.keys:
            facts = facts.over(self.titled._replace(decks="", bet=""))
        if facts.measure is None or facts.measure not in READINGS:
            return
        del part.figures[column]
        meaning = settle(facts.measure, column, part.keys, self.subjects)
        if isinstance(meaning, Measure):
            part.figures[column] = facts._replace(measure=meaning)
            meaning = meaning.name
        if meaning:
            self.reading.readings.append(f"The column {quoted(column.name)} was read as {meaning}.")
        elif column.filled:
            why = f"{facts.measure.name!r} has more than one meaning"
            self._column_gap(column, why, "Say which with", READINGS[facts.measure])

    def _without_measure(self, part: Part, nameless: list[Column]) -> bool:
        wanted = nameless or list(filter(looks_like_figures, part.left))[:1]
        if not wanted:
            self._account_for(part.left)
            return False
        settings = naming(_USUAL_MEASURES, wanted, self.columns)
        return self._give_up("it names no measure", "Name one, as with", settings)

    def _give_up(self, why: str, advice: str, settings: Settings) -> bool:
        self.reading.gaps.append(
            Gap(f"The table at {self.place}", why, advice, settings, self.name)
        )
        return False

    def _account_for(self, columns: list[Column]) -> None:
        for column in columns:
            if looks_like_figures(column):
                why = "it holds numbers under no known measure"
                self._column_gap(column, why, "Name one, as with", _USUAL_MEASURES)
            elif column.filled:
                self.reading.labels.append(column.name)

    def _column_gap(self, column: Column, why: str, advice: str, keys: tuple[str, ...]) -> None:
        what = f"The column {quoted(column.name)} at {self.place}"
        settings = naming(keys, [column], self.columns)
        self.reading.gaps.append(Gap(what, why, advice, settings, column.name))

    def entries(self) -> Iterator[Entry]:
        """A blank deck count or bet means the same as above, as merged cells are saved."""
        titled, width = self.titled, len(self.columns)
        carried = [Facts()] * len(self.parts)
        for line in self.lines if self.parts else ():
            if self.blocks.is_note(line):
                section = read_titles([line.text], self.subjects)
                titled = section.over(titled)
                carried = [f._replace(decks="") if section.decks else f for f in carried]
            elif complaint := self._complaint(line):
                yield Entry(line.number, "", line.text, Facts(), {}, complaint)
            else:
                row = Line(line.number, padded(line.cells, width), padded(line.written, width))
                for n, part in enumerate(self.parts):
                    keys = {role: row.cells[column.index] for role, column in part.keys.items()}
                    own = Facts(deck_count(keys.get("decks", "")), keys.get("bet", ""))
                    carried[n] = own.over(carried[n])
                    yield from self._row_entries(row, part, keys, carried[n], titled)

    def _complaint(self, line: Line) -> str:
        if any(line.cells[len(self.columns) :]):
            return (
                "its cells do not line up with the headings. Put quotes around a number "
                "with commas."
            )
        stray = not self._has_figures(line) and next(
            filter(self._is_stray, self._key_cells(line)), ""
        )
        if not stray:
            return ""
        cause = damage(stray) or (
            f"{quoted(stray)} is not in a column of figures. Separate the row's cells as in the "
            "other rows, or start a comment with #"
        )
        return f"{cause}."

    def _has_figures(self, line: Line) -> bool:
        cells = padded(line.cells, len(self.columns))
        return any(cells[column.index] for part in self.parts for column in part.figures)

    def _key_cells(self, line: Line) -> list[str]:
        """Where the figures of a row that is cut wrongly end up."""
        keys = (
            c for part in self.parts for role, c in part.keys.items() if role not in _NUMERIC_KEYS
        )
        first = line.cells[:1] if len(line.filled) == 1 else []
        return [*first, *(padded(line.cells, len(self.columns))[column.index] for column in keys)]

    def _is_stray(self, cell: str) -> bool:
        return bool(damage(cell) or _STRAY.fullmatch(cell)) or self.blocks.is_garbled(cell)

    def _row_entries(
        self, row: Line, part: Part, keys: dict[str, str], own: Facts, titled: Facts
    ) -> Iterator[Entry]:
        named = keys.get("measure", "")
        if "measure" in keys:
            own = (read_heading(named, self.subjects) or Facts()).over(own)
            titled = titled._replace(measure=None, percents=False)
        for column, facts in part.figures.items():
            # A row that names a measure and has one value is there for that value alone.
            if claims_nothing(row.cells[column.index]) and not (named and not any(facts)):
                self.reading.empty_cells += any(keys.values())
            else:
                whole = facts.over(own).over(titled)
                yield Entry(row.number, column.name, row.written[column.index], whole, keys)
