"""JSON and JSON Lines as a table, with a column for each path such as `game.result.winner`."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from odds.sheets import json_stream
from odds.sheets.flat import Fields, by_name, cell_text
from odds.sheets.json_frames import INDEX
from odds.sheets.json_stream import DECODER, MAX_DEPTH, JsonStream, too_deep
from odds.sheets.json_tables import ObjectParts, split_by_name
from odds.sheets.json_weights import Weigh, WeighedSplit, split_at
from odds.sheets.sheet import HEAD_ROWS, Sheet, SheetRow
from odds.sheets.text import is_wrapping, read_lines

# The cells of an object by path, or the bare cells of any other value.
JsonRecord = Fields | list[str]
_MOST_PATHS = 100


class RecordSearch:
    """How to find the records in JSON. `found` gathers the paths at which they turned out to be.

    They are at `path`, such as `shoes.hands`, if that is given. Otherwise `weigh` says how much a
    flattened record shows of what the caller looks for. It is asked once for each set of fields.
    """

    def __init__(self, weigh: Weigh | None = None, path: str = "") -> None:
        self.split: Callable[[dict[str, Any], int, str], ObjectParts] = split_by_name
        if path or weigh:
            self.split = WeighedSplit(weigh) if weigh and not path else partial(split_at, path)
        self.found: set[str] = set()


def is_json(sample: str) -> bool:
    return re.match(r'\s*(\{\s*["}]|\[\s*([]["{]|\d+\s*,))', sample) is not None


def json_sheet(text: IO[str], sample: str, skip: int, search: RecordSearch) -> Sheet:
    """The records in a JSON or JSON Lines stream that has `sample` after `skip` lines."""
    for _ in range(skip):
        text.readline()
    if _is_json_lines(sample):
        lines = enumerate(read_lines(text, json_stream.MAX_VALUE_CHARACTERS), skip + 1)
        values = ((number, _parsed(line)) for number, line in lines if not line.isspace())
        return record_sheet("JSON Lines", values, search)
    return Sheet(
        "JSON", _rows(enumerate(_RecordWalk(JsonStream(text, skip + 1), search).file(), 1))
    )


def record_sheet(kind: str, values: Iterable[tuple[int, Any]], search: RecordSearch) -> Sheet:
    """The records in numbered values, which are made of what JSON is."""
    walk = _RecordWalk(JsonStream(io.StringIO()), search)
    return Sheet(kind, _rows((n, each) for n, value in values for each in walk.records(value)))


def _is_json_lines(sample: str) -> bool:
    lines = [line for line in sample.splitlines() if line.strip() and not is_wrapping(line)][:20]
    whole = sum(isinstance(_parsed(line), dict | list) for line in lines)
    opens_list = len(lines) > 1 and lines[0].rstrip().endswith("[")
    return len(lines) > 1 and 2 * whole >= len(lines) and not opens_list


def _parsed(line: str) -> Any:
    """A line's value. A broken line is kept as text, for the caller to list as unreadable."""
    try:
        return DECODER.decode(line)
    except (ValueError, RecursionError):
        return line


class _RecordWalk:
    """Finds the records in values. One that wraps a table passes its other fields down to each."""

    def __init__(self, stream: JsonStream, search: RecordSearch) -> None:
        self._stream, self._split, self._found = stream, search.split, search.found
        # Fields that follow a streamed table become a record of their own. Only a caller that
        # weighs records can tell that one from the rest, so for others streaming is a last resort.
        self._streams_from = json_stream.MAX_VALUE_CHARACTERS if self._split is split_by_name else 0

    def file(self) -> Iterator[JsonRecord]:
        for _, value in self._stream.members(self._stream.values):
            if isinstance(value, list):
                yield from self._table(value, {}, "", 1)
            else:
                yield from self.records(value, depth=0)

    def records(
        self, value: Any, above: Fields | None = None, path: str = "", depth: int = 1
    ) -> Iterator[JsonRecord]:
        if depth > MAX_DEPTH:
            raise too_deep()
        if isinstance(value, dict):
            return self._object(value, above or {}, {}, path, depth)
        self._stream.finish(value)
        if not isinstance(value, list):
            self._note(path)
            return iter([[cell_text(value)]])
        if value and all(isinstance(item, dict) for item in value):
            return self._table(
                [by_name(value)] if by_name(value) else value, above, path, depth + 1
            )
        self._note(path)
        return iter([_bare_cells(value)])

    def _note(self, path: str) -> None:
        if path and len(self._found) < _MOST_PATHS:
            self._found.add(path.removesuffix("."))

    def _table(
        self, table: Any, above: Fields | None, path: str, depth: int
    ) -> Iterator[JsonRecord]:
        for key, item in self._stream.members(table):
            if key is None:
                yield from self.records(item, above, path, depth)
            elif isinstance(item, dict):
                yield from self._object(item, above or {}, {INDEX: key}, path, depth)
            else:  # A field after the streamed records of an object.
                self._stream.finish(item)
                yield from self.records({key: item}, None, path, depth)

    def _object(
        self, value: dict[str, Any], above: Fields, label: Fields, path: str, depth: int
    ) -> Iterator[JsonRecord]:
        parts, streamed = self._parts(value, depth, path)
        if not parts.tables:
            self._note(path)
            return iter([above | label | parts.fields])
        return self._wrapper(value, parts, streamed, above | _under(path, label), path, depth)

    def _wrapper(
        self, value: Any, parts: ObjectParts, streamed: Any, above: Fields, path: str, depth: int
    ) -> Iterator[JsonRecord]:
        while parts.tables:
            above = above | _under(path, parts.fields)
            if streamed is not None:
                self._stream.forget(value, streamed)
            for name, table in parts.tables.items():
                yield from self._table(table, above, f"{path}{name}.", depth + 1)
            if streamed is None:
                return
            self._stream.restart(value)
            parts, streamed = self._parts(value, depth, path)
        if parts.fields:
            yield _under(path, parts.fields)

    def _parts(self, value: dict[str, Any], depth: int, path: str) -> tuple[ObjectParts, Any]:
        """An object's parts, once it has ended or is inside a table. Also that table, if any."""
        stream = self._stream
        while stream.is_open(value):
            if stream.held(value) >= self._streams_from:
                parts = self._split(value, depth, path)
                for name, table in parts.tables.items():
                    if stream.is_open(table):
                        # It goes last, since reading it on may end the object.
                        parts.tables[name] = parts.tables.pop(name)
                        return parts, table
            stream.grow(value)
        return self._split(value, depth, path), None


def _under(path: str, fields: Fields) -> Fields:
    """A wrapper's fields keep their path, or `shoes[].hands[].id` would hide `shoes[].id`."""
    return {path + key: cell for key, cell in fields.items()}


def _bare_cells(row: list[Any]) -> list[str]:
    try:
        return list(map(cell_text, row))
    except RecursionError:
        raise too_deep() from None


def _rows(records: Iterator[tuple[int, JsonRecord]]) -> Iterator[SheetRow]:
    """A heading row, numbered 0, of the paths that the first records have, then the records."""
    head = list(islice(records, HEAD_ROWS))
    columns = list(dict.fromkeys(key for _, r in head if isinstance(r, dict) for key in r))
    if columns:
        yield 0, columns
    blanks = dict.fromkeys(columns, "")
    for number, record in chain(head, records):
        yield number, record if isinstance(record, list) else _cells(record, blanks)


def _cells(record: Fields, blanks: Fields) -> list[str]:
    cells = list((blanks | record).values())
    if len(cells) > len(blanks):  # Paths that come late go in one cell, past the last.
        late = {key: cell for key, cell in record.items() if key not in blanks}
        cells[len(blanks) :] = [json.dumps(late)]
    return cells
