"""JSON and JSON Lines as a table, with a column for each path such as `game.result.winner`."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

from odds.errors import OddsError
from odds.sheets.sheet import HEAD_ROWS, Row, Sheet
from odds.sheets.text import is_wrapping

# An array or JSON Lines is streamed, but each value in it is held whole.
MAX_VALUE_CHARACTERS = 100_000_000
MAX_DEPTH = 20
_CHUNK = 1 << 16
_GAP = re.compile(r"[\s,\x1a`]*")

# A list of objects under one of these keys is the table. Under any other it is, if it is long.
_TABLE_KEYS = frozenset(
    ["coups", "figures", "games", "hands", "history", "log", "rounds", "shoes"]
) | {"data", "entries", "events", "items", "records", "results", "rows"}
_PART_KEYS = ("bets", "cards", "wagers")
_LONGEST_PART = 6


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = [key for key, _ in pairs]
        repeated = next(key for key in found if keys.count(key) > 1)
        raise OddsError(f"the key {repeated!r} is repeated in one object. Keep one.")
    return found


# Numbers stay as they were written, because their printed digits can matter.
DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_no_repeats
)


def is_json(sample: str) -> bool:
    return re.match(r'\s*(\{\s*["}]|\[\s*([]["{]|\d+\s*,))', sample) is not None


def json_sheet(text: IO[str], sample: str, skip: int) -> Sheet:
    """The records in a JSON or JSON Lines stream that has `sample` after `skip` lines."""
    for _ in range(skip):
        text.readline()
    if _is_json_lines(sample):
        values = (
            (n, _parsed(line))
            for n, line in enumerate(text, skip + 1)
            if line.strip() and not is_wrapping(line)
        )
        records = ((n, record) for n, value in values for record in _records(value, {}, 1))
        return Sheet("JSON Lines", _rows(records))
    in_array = sample.lstrip().startswith("[")
    found = (r for value in _values(text, in_array) for r in _records(value, {}, int(in_array)))
    return Sheet("JSON", _rows(enumerate(found, 1)))


def _is_json_lines(sample: str) -> bool:
    lines = [line for line in sample.splitlines() if line.strip() and not is_wrapping(line)][:20]
    whole = sum(isinstance(_parsed(line), dict | list) for line in lines)
    return len(lines) > 1 and 2 * whole >= len(lines) and lines[0].strip() != "["


def _parsed(line: str) -> Any:
    """A line's value. A broken line is kept as text, for the caller to list as unreadable."""
    try:
        return DECODER.decode(line)
    except (ValueError, RecursionError):
        return line


def _values(text: IO[str], in_array: bool) -> Iterator[Any]:
    """Each item of the outermost array, or each of the values that follow one another."""
    buffer = text.read(_CHUNK).lstrip()[in_array:]
    position = count = 0
    while True:
        position = _GAP.match(buffer, position).end()  # type: ignore[union-attr]
        if in_array and buffer.startswith("]", position):
            buffer, position, in_array = buffer[position + 1 :], 0, False
            continue
        try:
            value, position = DECODER.raw_decode(buffer, position)
        except RecursionError:
            raise OddsError("the JSON nests too deep. Flatten it.") from None
        except json.JSONDecodeError as error:
            buffer, position = buffer[position:], 0
            more = text.read(max(_CHUNK, 3 * len(buffer)))
            if not (more or buffer or in_array):
                return
            if not more:
                raise OddsError(
                    f"the JSON breaks in item {count + 1}: {error.msg}. Mend it."
                ) from None
            if len(buffer) > MAX_VALUE_CHARACTERS:
                raise OddsError(
                    f"JSON item {count + 1} is broken, or over {MAX_VALUE_CHARACTERS:,} "
                    "characters. Save it as JSON Lines."
                ) from None
            buffer += more
        else:
            count += 1
            yield value


def _records(value: Any, inherited: dict[str, str], depth: int, path: str = "") -> Iterator[Any]:
    """The records in a value. One that wraps a table passes its other fields down to each."""
    if not isinstance(value, dict):
        yield value
        return
    if _is_keyed_table(value):
        value = {"rows": list(value.values())}
    parts = [key for key, item in value.items() if isinstance(item, dict | list)]
    if (
        not depth
        and len(parts) == 1
        and isinstance(only := value[parts[0]], list)
        and only
        and isinstance(only[0], dict)
        and parts[0] not in _TABLE_KEYS
    ):
        value = {key: item for key, item in value.items() if key != parts[0]} | {"rows": only}
    tables: dict[str, list[Any]] = {}
    fields = dict(inherited)
    _flatten(value, path, fields, tables, depth)
    if not tables:
        yield fields
    for key, table in _main_tables(tables).items():
        for item in table:
            # `shoes[].id` must not be hidden by `shoes[].hands[].id`.
            wraps = isinstance(item, dict) and not _TABLE_KEYS.isdisjoint(item)
            yield from _records(item, fields, depth + 1, f"{key}." if wraps else "")


def _main_tables(tables: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Those under a usual key, and those laid out like one. Other long lists only describe them."""
    named = [key for key in tables if key.rpartition(".")[2].lower() in _TABLE_KEYS]
    if not named:
        return tables
    usual = [_first_keys(tables[key]) for key in named]
    return {
        key: table
        for key, table in tables.items()
        if key in named or any(2 * len(keys & _first_keys(table)) > len(keys) for keys in usual)
    }


def _first_keys(table: list[Any]) -> set[str]:
    return set(next((item for item in table if isinstance(item, dict)), ()))


def _flatten(
    value: Any, path: str, fields: dict[str, str], tables: dict[str, list[Any]], depth: int
) -> None:
    if depth > MAX_DEPTH:
        raise OddsError(f"the JSON nests over {MAX_DEPTH} deep. Flatten it.")
    for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
        name = f"{path}{key}"
        if isinstance(item, str):
            fields[name] = item
        elif not isinstance(item, dict | list) or (
            isinstance(item, list) and not any(isinstance(each, dict | list) for each in item)
        ):
            fields[name] = _text(item)
        elif isinstance(item, list) and (named := _by_name(item)):
            _flatten(named, f"{name}.", fields, tables, depth + 1)
        elif isinstance(item, list) and _is_table(str(key).lower(), item):
            tables[name] = item
        elif isinstance(item, dict) and _is_keyed_table(item):
            tables[name] = list(item.values())
        else:
            _flatten(item, f"{name}.", fields, tables, depth + 1)


def _is_table(key: str, items: list[Any]) -> bool:
    if key in _TABLE_KEYS:
        return True
    return not key.endswith(_PART_KEYS) and len(items) > _LONGEST_PART


def _is_keyed_table(value: dict[str, Any]) -> bool:
    """Records under their ids: `{"r1": {...}, "r2": {...}, ...}`."""
    if len(value) <= _LONGEST_PART or not all(isinstance(item, dict) for item in value.values()):
        return False
    return all(any(map(str.isdigit, key)) for key in value)


def _by_name(items: list[Any]) -> dict[str, Any]:
    """Two parts that name themselves, `[{"side": "a", "cards": ...}, ...]`, under those names."""
    if len(items) == 2 and all(isinstance(item, dict) and "cards" in item for item in items):
        for key in ("side", "role", "position", "name", "type", "hand"):
            if len({str(item.get(key)) for item in items}) == 2:
                return {
                    str(item.get(key)): {k: v for k, v in item.items() if k != key}
                    for item in items
                }
    return {}


def _text(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(_text(item) for item in value if item is not None)
    return "" if value is None else str(value)


def _rows(records: Iterator[tuple[int, Any]]) -> Iterator[Row]:
    """A heading row, numbered 0, of the paths that the first records have, then the records."""
    head = list(islice(records, HEAD_ROWS))
    columns = list(dict.fromkeys(key for _, r in head if isinstance(r, dict) for key in r))
    known = set(columns)
    if columns:
        yield 0, columns
    for number, record in chain(head, records):
        if isinstance(record, dict):
            cells = [record.get(column, "") for column in columns]
            if not known.issuperset(record):  # Paths that come late go in one cell, past the last.
                cells.append(json.dumps({key: record[key] for key in record if key not in known}))
            yield number, cells
        else:
            yield number, list(map(_text, record)) if isinstance(record, list) else [_text(record)]
