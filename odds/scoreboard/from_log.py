"""The results of each shoe in a log."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import NamedTuple

from odds.bets.outcomes import LETTERS
from odds.errors import Argument, Job, Message, OddsError
from odds.logs.evidence import Evidence
from odds.logs.records import (
    WHOLE_SHOE_HANDS,
    CoupBatch,
    LogRecord,
    LogTable,
    UnreadableRow,
    UnreadTable,
)
from odds.logs.remarks import Remark
from odds.sheets.columns import IgnoredNames

SHOWN = ("player_pair", "banker_pair", "natural")


class LoggedShoe(NamedTuple):
    """`letters` and `shows` have an entry for each coup. `name` is the log's own, if it has one."""

    name: str
    letters: list[str]
    shows: list[tuple[str, ...]]


class ShoeCollector:
    """`warnings` say why the roads may not be those that the table showed."""

    def __init__(self, ignored: IgnoredNames, most: int) -> None:
        self.shoes: list[LoggedShoe] = []
        self.warnings: dict[str, None] = {}
        self._ignored, self._most, self._coups = ignored, most, 0
        self._table = LogTable("", "", {})
        self._open: dict[Hashable, LoggedShoe] = {}
        self._mark: Hashable = None
        self._run = 0

    def read(self, records: Iterable[LogRecord]) -> None:
        for record in records:
            match record:
                case CoupBatch():
                    self._batch(record)
                case LogTable():
                    if record.sheet != self._table.sheet:
                        self._open.clear()
                    self._table = record
                    if record.order_doubt:
                        self._warn(f"The rows were taken in order, but {record.order_doubt}.")
                case Remark(starts_a_shoe=True):
                    self._open.clear()
                case UnreadTable(place, name) if not self._ignored.covers(name):
                    self._warn(f"A table was not read, and is not drawn: {place}.")
                case UnreadableRow(row, why) if not self._ignored.covers(f"row {row}"):
                    raise OddsError(
                        "row {} cannot be read: {}. A missing coup would shift every later mark, "
                        "so mend it, or leave it out with {}.",
                        row,
                        why,
                        Argument("ignore", f"row {row}"),
                    )
        if not self.shoes:
            raise OddsError("no coups were found. A log needs both hands' cards, or the winners.")

    def _warn(self, warning: str) -> None:
        self.warnings[warning] = None

    def _batch(self, coups: CoupBatch) -> None:
        """A row that holds a whole shoe's results, or one cell that holds several, is a shoe."""
        fewest = 2 if "winner" in self._table.roles else WHOLE_SHOE_HANDS
        for _, same_row in groupby(range(len(coups.rows)), coups.rows.__getitem__):
            places = [n for n in same_row if not (coups.repeats and coups.repeats[n])]
            is_a_shoe = self._table.kind.startswith("outcome strings") and len(places) >= fewest
            if is_a_shoe:
                self._open.clear()
            for place in places:
                self._add(coups.shoes[place] if coups.shoes else (), coups.evidence[place])
            if is_a_shoe:
                self._open.clear()

    def _add(self, mark: Hashable, evidence: Evidence) -> None:
        if mark != self._mark:
            if self._run >= WHOLE_SHOE_HANDS:
                self._open.pop(self._mark, None)
            self._mark, self._run = mark, 0
        if mark not in self._open:
            name = " ".join(mark) if isinstance(mark, tuple) else ""
            self._open[mark] = LoggedShoe(name, [], [])
            self.shoes.append(self._open[mark])
        _, letters, shows = self._open[mark]
        letters.append(next(key for key, winner in LETTERS.items() if winner in evidence.tags))
        shows.append(tuple(fact for fact in SHOWN if fact in evidence.tags))
        self._run, self._coups = self._run + 1, self._coups + 1
        if self._coups > self._most:
            raise OddsError(f"the limit is {self._most:,} coups. Give a part of the log.")
        if evidence.at_odds or evidence.is_a_guess or not evidence.legal:
            doubt = "Some results are in doubt, and are drawn as the log gives them. {} says why."
            self._warn(Message(doubt, Job("validate_log")))
