"""Cut a sheet into tables, and tell their headings and notes from their rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, pairwise, zip_longest
from typing import NamedTuple

from odds.sheets.sheet import Sheet, is_empty, is_remark, tidy
from odds.validate.figures.claims import is_figure, is_lost_figure, is_precise_figure
from odds.validate.figures.headings import find_role, read_heading
from odds.validate.figures.measures import find_measure
from odds.validate.figures.roles import FigureFacts
from odds.validate.figures.subjects import BetsByName
from odds.validate.figures.words import DECKS, is_deck_count, simplified

_REMARK = re.compile(r"(?i)[*†]|(version|table|updated|commission)\b|注:|备注|来源|资料来源|说明")
_TERMS = re.compile(
    r"(?i)[\d.]+ ?% commission|commission\D{0,4}[\d.]+ ?%|[\d.]+( to |:)1\b(?![.,]\d)"
)
_WORDS_IN_A_SENTENCE = 4


class TableLine(NamedTuple):
    """A row that is not empty. `cells` are tidy, and `written` as the file gave them."""

    number: int
    cells: list[str]
    written: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def text(self) -> str:
        return " ".join(self.filled)


class Heading(NamedTuple):
    """`above` holds, for each column, any heading that spans it. `titles` end with the nearest."""

    number: int
    names: list[str]
    above: list[str]
    titles: list[str]
    earlier_titles: list[str]


class Blocks:
    """The tables of one sheet. Rows above the first heading are a table with no names.

    `is_given` tells the headings that the user's layout names. If the sheet `is_one_table`, its
    first row is its only heading.
    """

    def __init__(
        self,
        sheet: Sheet,
        subjects: BetsByName,
        is_given: Callable[[TableLine], bool],
        is_one_table: bool,
    ) -> None:
        self.sheet, self.subjects = sheet, subjects
        self._is_given, self.is_one_table = is_given, is_one_table
        self._heading = Heading(0, [], [], [*sheet.context, sheet.title], [])
        self._notes: list[str] = []  # since the last row
        self._titles: list[str] = []  # the last of all the notes
        self._has_rows = False

    def __iter__(self) -> Iterator[tuple[Heading, Iterator[TableLine]]]:
        """Each heading, with its rows and the notes among them."""
        for heading, lines in groupby(self._headed_lines(), key=lambda pair: pair[0]):
            yield heading, (line for _, line in lines)

    def _headed_lines(self) -> Iterator[tuple[Heading, TableLine]]:
        rows = ((n, cells) for n, cells in self.sheet.rows() if not is_empty(cells))
        lines = (TableLine(n, list(map(tidy, cells)), cells) for n, cells in rows)
        last = -1
        waiting: list[TableLine] = []  # notes, which are titles instead if a heading follows
        for line, following in pairwise(chain(lines, [TableLine(-1, [], [])])):
            if self._starts_a_table(line, last, following):
                self._start(line)
                waiting = []
            elif self.is_note(line):
                self._notes = [*self._notes[-30:], line.text]
                self._titles = [*self._titles[-300:], line.text]
                waiting = [*waiting[-30:], line]
            else:
                yield from ((self._heading, each) for each in (*waiting, line))
                self._has_rows, self._notes, waiting = True, [], []
            last = line.number

    def _starts_a_table(self, line: TableLine, last: int, following: TableLine) -> bool:
        if self.is_one_table:
            return last < 0 or line.cells == self._heading.names
        is_guessed = self._is_heading(line, following) or self._opens_table(line, last, following)
        return is_guessed or self._is_given(line)

    def _start(self, line: TableLine) -> None:
        old, names, above = self._heading, line.cells, []
        titles = [*self.sheet.context, self.sheet.title, *self._notes]
        if old.names and not (self._has_rows or self._notes):
            above, titles = _spanning(old.names, len(names)), old.titles
            names = [own or over for own, over in zip_longest(names, old.names, fillvalue="")]
        elif names == old.names and not self._notes:  # as at the top of each printed page
            above, titles = old.above, old.titles
        earlier = [*self.sheet.context, self.sheet.title, *self._titles]
        self._heading = Heading(line.number, names, above, titles, earlier)
        self._has_rows, self._notes = False, []

    def _is_heading(self, line: TableLine, following: TableLine) -> bool:
        if line.cells == self._heading.names:
            return True
        if len(line.filled) < 2 or not following.cells or any(map(is_lost_figure, line.filled)):
            return False
        if numbers := list(filter(is_figure, line.filled)):
            return all(map(is_deck_count, numbers)) and self._heads_decks(line.cells[0], numbers)
        return not self._is_row_of_a_bet(line) and self._names_columns(line.cells)

    def _is_row_of_a_bet(self, line: TableLine) -> bool:
        """In a table, one bet's name makes a row, whatever stands where its figures should."""
        in_table = bool(self._heading.names) and not self._notes
        return in_table and sum(map(self.subjects.knows, line.cells)) == 1

    def _heads_decks(self, corner: str, counts: list[str]) -> bool:
        """Whether a row such as `House edge, 1, 6, 8` heads a grid of bets by decks."""
        if len(set(counts)) < max(len(counts), 2) or is_figure(corner):
            return False
        if self.subjects.knows(corner):
            return False
        if find_measure(corner) and not any(map(self.subjects.knows, self._heading.names)):
            return True
        is_lower_half = not (corner or self._has_rows)
        return any([not self._heading.names, find_role(corner), self._notes, is_lower_half])

    def _names_columns(self, cells: list[str]) -> bool:
        roles = [role for cell in cells if (role := find_role(cell))]
        facts = [read_heading(cell, self.subjects) or FigureFacts() for cell in cells]
        if min(roles, default=(1, ""))[0] == 0:
            return len(roles) + sum(map(any, facts)) > 1 or find_role(cells[0]) == (0, "bet")
        return self._is_enough(cells, facts) and not self._could_be_row(facts[0], facts[1:])

    def _is_enough(self, cells: list[str], facts: list[FigureFacts]) -> bool:
        """In the midst of a table, a heading has to be understood in full."""
        known = [any(fact) for cell, fact in zip(cells[1:], facts[1:], strict=True) if cell]
        if self._has_rows and self._heading.names and not self._notes:
            return all(known)
        return any(known) or bool(facts[0].measure and not self._heading.names)

    def _could_be_row(self, first: FigureFacts, others: list[FigureFacts]) -> bool:
        """Whether cells are a row of the present table that names its subject, and no more."""
        if not self._heading.names:
            return False
        bets = sum(bool(fact.bet) for fact in others)
        roles = map(find_role, self._heading.names)
        is_long = (0, "measure") in roles and any(fact.measure for fact in others)
        return bool(first.bet) or bets == 1 or is_long

    def _opens_table(self, line: TableLine, last: int, following: TableLine) -> bool:
        """Whether words that mean nothing here head a table, as they stand over its figures."""
        stands_apart = line.number > last + 1 or not self._heading.names
        if not stands_apart or following.number != line.number + 1 or len(line.filled) < 2:
            return False
        if any(map(self._is_content, line.filled)) or is_remark(line.cells):
            return False
        return any(map(is_precise_figure, following.filled))

    def _is_content(self, cell: str) -> bool:
        return is_figure(cell) or is_lost_figure(cell) or self.subjects.knows(cell)

    def is_note(self, line: TableLine) -> bool:
        """Whether a line is a title, a comment or a source, and so holds no figure of a table."""
        first, *others = line.filled
        if _is_remark(first):
            is_setting = first.lower().startswith(("commission", "version"))
            return is_setting or not any(map(_is_claim, others))
        if not others:
            return not self.is_garbled(first) and not self._is_content(first)
        if not self._heading.names:
            return not any(map(is_precise_figure, line.filled))
        return bool(DECKS.fullmatch(line.text)) or self._is_sentence(line.filled)

    def _is_sentence(self, cells: list[str]) -> bool:
        """Whether cells are prose that its own commas have cut up."""
        is_wordy = len(cells[0].split()) >= _WORDS_IN_A_SENTENCE and " " in cells[-1]
        return is_wordy and not any(map(self._is_content, cells))

    def is_garbled(self, cell: str) -> bool:
        """Whether one cell is a whole row, as when it has another separator or none."""
        text = _TERMS.sub("", DECKS.sub("", simplified(cell[:1000])))
        if is_figure(cell) or self.subjects.knows(cell):
            return False
        pieces = [piece.strip() for piece in re.split(r"[;|]|, ?(?=\D)|(?<=\D),", text)]
        if len(pieces) > 1 and any(map(_is_claim, pieces)):
            return True
        return self._ends_in_figure(re.sub(r"[:=;|]|(?<=[^ -~])(?=\d)", " ", text).split())

    def _ends_in_figure(self, words: Sequence[str]) -> bool:
        """A few words and a figure, or a bet's name and any number."""
        for n, word in enumerate(words[:8]):
            is_last = n == len(words) - 1 or is_figure(words[-1])
            if is_last and n < _WORDS_IN_A_SENTENCE and is_precise_figure(word):
                return True
            is_value = _is_claim(word) or (is_last and is_figure(word))
            if is_value and self.subjects.knows(" ".join(words[:n])):
                return True
        return False


def _is_remark(cell: str) -> bool:
    is_total = re.fullmatch(r"(?i)total\W+[\d.,]+ ?%", cell)
    return not is_total and (is_remark([cell]) or bool(_REMARK.match(simplified(cell))))


def _is_claim(cell: str) -> bool:
    return is_precise_figure(cell) or is_lost_figure(cell)


def _spanning(names: list[str], width: int) -> list[str]:
    """A merged heading is saved in the first of its columns only."""
    spans = [""]
    for name in [*names, *[""] * (width - len(names))]:
        spans.append(name or spans[-1])
    return spans[1:]
