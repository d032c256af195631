"""Which columns of a table name its subjects, which hold its figures, and which are left."""

import re
from collections.abc import Mapping, Sequence
from itertools import filterfalse, pairwise

from odds.sheets.cells import damage
from odds.sheets.columns import SampleColumn
from odds.sheets.layout import LABEL, UNKNOWN, Meaning
from odds.validate.figures.claims import is_figure, is_precise_figure
from odds.validate.figures.headings import find_role, read_heading
from odds.validate.figures.measures import find_measure, says_percent, titled_measure
from odds.validate.figures.roles import MEASURE_ROLES, VALUE, VARIANT, FigureFacts, SideTable
from odds.validate.figures.subjects import BetsByName
from odds.validate.figures.words import DECKS, deck_count, is_deck_count, simplified

_LABEL = re.compile(
    r"(?i)#|no\.?|unnamed: \d+|序[号號]|[编編][号號]|备注|来源|日期"
    r"|(.*[ ._])?(id|index|row|rank|year|date|time|timestamp|version|page|notes?|source|seed)"
    r"|(min|max)(imum)?[ ._]?(bet|stake)?|.*limits?"
)
_OPENS_WITH_FIGURE = re.compile(r"\W*(\d*[.,]\d+( |$)|[\d.,]+ ?%)")
_COMMISSION = re.compile(
    r"(?i)^(banker.?s? )?(commission|vig)( rate| \(%\))?$|^(commission|fee) on .*banker"
)
_SMALL_PERCENT = re.compile(r"\d([.,]\d+)? ?%")
_LARGE_PERCENT = re.compile(r"\d{2,3}([.,]\d+)? ?%")


class ColumnSorter:
    """Sorts columns into `parts`: as they are `given`, by their headings, or by their cells."""

    def __init__(
        self,
        columns: Sequence[SampleColumn],
        given: Mapping[SampleColumn, Meaning],
        subjects: BetsByName,
    ) -> None:
        self.given, self.subjects = given, subjects
        if columns and self._counts_decks(columns[0], columns[1:]):
            self.given = {columns[0]: Meaning("decks"), **given}
        self.facts = {c: facts for c in columns if (facts := self._facts(c))}
        self.roles = {c: role for c in columns if c not in self.facts and (role := self._role(c))}
        self.parts: list[SideTable] = []
        for start, stop in pairwise([0, *self._cuts(columns), len(columns)]):
            self.parts.append(self._part(columns[start:stop], columns[:start]))

    def _counts_decks(self, first: SampleColumn, others: Sequence[SampleColumn]) -> bool:
        """Whether a grid has bare deck counts down its side, and its measure in the corner."""
        is_corner = not first.heading or find_measure(first.heading)
        has_bets = any(self.subjects.knows(column.heading) for column in others)
        return bool(is_corner and has_bets) and first.share(is_deck_count) == 1

    def _facts(self, column: SampleColumn) -> FigureFacts | None:
        """What a column of figures says of them, or None for any other column."""
        given = self.given.get(column)
        if given and given.role not in (VALUE, *MEASURE_ROLES):
            return None
        facts = read_heading(column.heading, self.subjects)
        if is_deck_count(column.heading):
            facts = FigureFacts(deck_count(column.heading))
        if given:
            own = FigureFacts.of(given.settings, given.role)
            if own.keys or facts is None:  # A heading of `6` may be a total, and not the decks.
                facts = FigureFacts(percents=says_percent(column.heading))
            return own.over(facts._replace(measure=None))
        return None if self._held_role(column) or _tells_rules(column) else facts

    def _role(self, column: SampleColumn) -> tuple[int, str] | None:
        """A role, after how doubtful it is."""
        if given := self.given.get(column):
            return None if given.role in (LABEL, UNKNOWN, VARIANT) else (-1, given.role)
        named, held = find_role(column.heading), self._held_role(column)
        if _COMMISSION.search(column.heading) and column.share(_SMALL_PERCENT.fullmatch) == 1:
            is_a_fee = named == (0, "fee") and self._is_of_the_game("fee")
            named = named if is_a_fee else (0, "commission")
        if named and not self._is_of_the_game(named[1]):
            named = None
        if named == (0, "pays") and column.mostly(_LARGE_PERCENT.fullmatch):
            return None  # Some call the RTP a payout.
        if held and (not named or (named[1] != held and "decks" in (held, named[1]))):
            return 5, held
        return named

    def _is_of_the_game(self, role: str) -> bool:
        """Without a bet that has a fee or a meter, such a column could mean anything."""
        term = {"fee": "fee", "meter": "meter", "players": "meter"}.get(role)
        return term is None or any(getattr(bet, term) for bet in self.subjects.game.bets)

    def _held_role(self, column: SampleColumn) -> str | None:
        tests = {
            "decks": lambda cell: DECKS.fullmatch(simplified(cell)),
            "measure": find_measure,
            "bet": lambda cell: not is_figure(cell) and self.subjects.knows(cell),
        }
        return next((role for role, test in tests.items() if column.mostly(test)), None)

    def _cuts(self, columns: Sequence[SampleColumn]) -> list[int]:
        """Another table starts where a role comes again, with figures before and after it."""
        cuts, seen, has_figures = [], set[object](), False
        holders = [n for n, column in enumerate(columns) if self._holds_figures(column)]
        for n, column in enumerate(columns[: max(holders, default=0)]):
            marks = self._marks(column, columns[n + 1])
            if has_figures and marks & seen:
                cuts.append(self._start(columns, n))
                seen, has_figures = set(), False
            seen |= marks
            has_figures = has_figures or n in holders
        return cuts

    def _holds_figures(self, column: SampleColumn) -> bool:
        return column in self.facts or self.roles.get(column, (0, ""))[1] == "value"

    def _marks(self, column: SampleColumn, following: SampleColumn) -> set[object]:
        """What a key column shares with its twin in a table beside it."""
        doubt, role = self.roles.get(column, (0, "value"))
        if role == "value":
            return set()
        return {(role, column.heading if doubt > 0 else 0), (role, "before", following.heading)}

    def _start(self, columns: Sequence[SampleColumn], cut: int) -> int:
        """Key columns between an empty one and the cut belong to the table on their right."""
        start = cut
        while columns[start - 1] in self.roles and not self._holds_figures(columns[start - 1]):
            start -= 1
        return start if _is_spacer(columns[start - 1]) else cut

    def _part(self, columns: Sequence[SampleColumn], before: Sequence[SampleColumn]) -> SideTable:
        part = SideTable(figures={c: self.facts[c] for c in columns if c in self.facts})
        for column in sorted((c for c in columns if c in self.roles), key=self.roles.__getitem__):
            part.keys.setdefault(self.roles[column][1], column)
        if value := part.keys.pop("value", None):
            part.figures[value] = FigureFacts()
        part.left = list(filterfalse({*part.keys.values(), *part.figures}.__contains__, columns))
        if before and not _is_spacer(before[-1]):
            part.keys = self._shared_keys(part) | part.keys
        return part

    def _shared_keys(self, part: SideTable) -> dict[str, SampleColumn]:
        """What a table takes from the one that it adjoins. Other bets have other pays."""
        keys = self.parts[-1].keys
        return {role: c for role, c in keys.items() if role == "decks" or "bet" not in part.keys}


def _tells_rules(column: SampleColumn) -> bool:
    """Whether a column such as `Push` says when that happens, and not how often."""
    is_verb = column.heading.lower() in ("win", "lose", "push")
    return is_verb and not any(map(is_precise_figure, column.filled))


def _is_spacer(column: SampleColumn) -> bool:
    return not (column.heading or column.filled)


def looks_like_figures(column: SampleColumn) -> bool:
    """Whether a column holds numbers, other than ids, dates, a running count or a constant."""
    cells = column.filled
    if _LABEL.fullmatch(simplified(column.heading)):
        return any(is_figure(cell) for cell in cells if "%" in cell)
    if _is_count_or_constant(column) and not titled_measure(column.heading):
        return False
    if any(map(is_precise_figure, cells)) or any(map(damage, cells)):
        return True
    if titled_measure(column.heading) or column.mostly(_OPENS_WITH_FIGURE.match):
        return any(map(str.isdigit, "".join(cells)))
    return column.mostly(is_figure)


def may_name_a_variant(column: SampleColumn) -> bool:
    """Whether a column holds words that could change which bet a row is about."""
    heading = simplified(column.heading)
    is_a_label = _LABEL.fullmatch(heading) and not re.search(r"(?i)notes?|version|备注", heading)
    return bool(column.share(re.compile(r"[^\W\d_]").search)) and not (
        is_a_label or find_measure(heading)
    )


def _is_count_or_constant(column: SampleColumn) -> bool:
    cells = list(column.filled)
    counts = ([str(n) for n in range(first, first + len(cells))] for first in (0, 1))
    return cells in counts or (column.is_constant and len(column.cells) > 1 and cells[0].isdigit())
