"""A row that could not be read as a coup: a remark, another heading, or a coup that is damaged."""

from collections.abc import Iterator, Sequence
from itertools import compress, zip_longest
from operator import not_

from odds.errors import quoted
from odds.logs.cards import BAD, shows_cards
from odds.logs.evidence import NO_RESULT
from odds.logs.footers import read_footer
from odds.logs.headings import SIDES
from odds.logs.propose.columns import Plan
from odds.logs.propose.heading_row import is_other_heading
from odds.logs.records import Burn, LogRecord, Unreadable
from odds.logs.remarks import Remark, read_remark, starts_a_shoe
from odds.logs.spare_columns import late_fields
from odds.sheets.cells import damage
from odds.sheets.sheet import Row, is_blank, is_empty, padded, tidy
from odds.sheets.written import CURRENCY


def unreadable(row: Row, why: str) -> Unreadable:
    number, cells = row
    cause = next(filter(None, map(damage, cells)), why)
    return Unreadable(number, f"{cause.rstrip('.')}, in {quoted(','.join(cells).rstrip(','))}.")


class OtherRows:
    """Knows what a table's coups look like, to tell what is not one."""

    def __init__(self, plan: Plan, is_json: bool) -> None:
        self.plan, self.layout, self.is_json = plan, plan.layout, is_json
        self.headings = [column.heading for column in self.layout.columns]
        claiming = (column for source in self.layout.sources for column in source.columns)
        self._coup_columns = [*self.layout.of(*SIDES), *claiming]
        problems = [evidence.problem for evidence in plan.coups.sample().evidence]
        rows = list(map(list, zip(*(column.cells for column in self.layout.columns), strict=True)))
        self._coup_events = {"", *map(self._event, compress(rows, map(not_, problems)))}
        self.marks_shoes = any(starts_a_shoe(" ".join(row)) for row in compress(rows, problems))
        # Whether rows of a bet alone are this table's habit, and not coups that lost their result.
        self.continues = problems.count(NO_RESULT) >= max(len(problems) / 10, 2)

    def _is_the_heading(self, cells: Sequence[str]) -> bool:
        """The heading again, or one of its two rows."""
        texts = [tidy(cell).lower() for cell in cells]
        pairs = zip_longest(texts, map(str.lower, self.headings), fillvalue="")
        words = sum(len(text) > 1 and not text.isdigit() for text in texts)
        return words >= min(len(self._coup_columns), 2) and all(a in b for a, b in pairs)

    def _gives_units(self, cells: list[str]) -> bool:
        filled = [cell for cell in cells if not is_blank(tidy(cell))]
        return (
            bool(filled)
            and all(CURRENCY.fullmatch(tidy(cell).strip("()")) for cell in filled)
            and self._shows_no_coup(cells)
        )

    def opens_a_table(self, cells: Sequence[str]) -> bool:
        if self.is_json or self._is_the_heading(cells):
            return False
        return is_other_heading(cells, self.layout.options)

    def read(self, row: Row, problem: str, burned: Sequence[bytes]) -> Iterator[LogRecord]:
        number, cells = row
        if is_empty(cells):
            return
        if self._is_the_heading(cells) or self._gives_units(cells):
            yield Remark(number, "")
        elif self._shows_no_coup(cells) and any(burned) and BAD not in burned[0]:
            yield Remark(number, "", starts_a_shoe=starts_a_shoe(self._event(cells)))
            yield Burn(number, burned[0])
        else:
            yield self._remark(row) or unreadable(row, self._cause(cells) or problem)

    def _remark(self, row: Row) -> Remark | None:
        if self.is_json and self._is_sibling(self._fields(row[1])):
            return Remark(row[0], "a coup beside the list", unread=True)
        if self._shows_no_coup(row[1]) and (self.is_json or self._is_event(row[1])):
            return self._event_record(row)
        return None if self.is_json and row[1][1:] else read_footer(row, self.plan)

    def _cause(self, cells: list[str]) -> str:
        row = padded(cells, len(self.headings))
        return next(filter(None, (reader.why_not(row) for reader in self.plan.coups.hands)), "")

    def _event(self, cells: list[str]) -> str:
        return "".join(
            tidy(cells[c.index]) for c in self.layout.of("event") if c.index < len(cells)
        )

    def _is_event(self, cells: list[str]) -> bool:
        return self._event(cells) not in self._coup_events

    def _shows_no_coup(self, cells: list[str]) -> bool:
        row = padded(cells, len(self.headings))
        return all(is_blank(tidy(row[column.index])) for column in self._coup_columns)

    def _event_record(self, row: Row) -> Remark | None:
        """An event, or a JSON record of counts or of labels alone. Money in it goes unchecked."""
        (number, cells), fields = row, self._fields(row[1])
        texts = [f"{path.replace('_', ' ')} {cell}" for path, cell in fields.items()]
        counts = tuple(count for text in texts for count in read_remark(number, [text]).counts)
        is_remark = self._is_event(cells) or counts or self._is_note(fields)
        if not is_remark or shows_cards(list(fields.values())) or len(cells) == 1:
            return None
        has_money = any(column.heading in fields for column in self.layout.of("stake", "payout"))
        return Remark(
            number, ", ".join(texts)[:200], counts, has_money, starts_a_shoe(self._event(cells))
        )

    def _is_sibling(self, fields: dict[str, str]) -> bool:
        """An object such as `current`, which follows a long list and so is a record of its own."""
        own = tuple(f".{column.heading}" for column in self._coup_columns)
        return any(path.endswith(own) for path in fields) and self._is_note(fields)

    def _fields(self, cells: list[str]) -> dict[str, str]:
        late = late_fields(cells[len(self.headings) :])
        fields = dict(zip(self.headings, cells, strict=False)) | late
        return {path: cell for path, cell in fields.items() if not is_blank(tidy(cell))}

    def _is_note(self, fields: dict[str, str]) -> bool:
        """Whether a record shares no key with the coups, as a file's own header does."""
        own = (column for column in self.layout.columns if column.heading in fields)
        return bool(fields) and not any(2 * c.filled.total() > len(c.cells) for c in own)
