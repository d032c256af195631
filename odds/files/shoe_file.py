"""Shoe files: a count for each label, as a two-column table, JSON or TOML."""

import os
from collections.abc import Iterator
from typing import Any

from odds.errors import OddsError, located, quoted
from odds.files.toml import TomlFile
from odds.game.cards import UNLABELLED, is_label, parse_card
from odds.sheets.json_stream import DECODER
from odds.sheets.reading import open_sheets
from odds.sheets.sheet import Row, Sheet, is_blank, is_empty, label_text, tidy
from odds.sheets.text import read_text
from odds.sheets.written import parse_count
from odds.version import check_schema_version

Counts = list[tuple[str, Any]]

_WRAPPERS = ("shoe", "counts", "cards")
_COUNT_WORDS = ("count", "number", "quantity", "qty", "copies", "left", "remaining", "n")


def read_counts(path: str | os.PathLike[str], encoding: str | None) -> Counts:
    """The (label, count) pairs in a shoe file."""
    extension = os.path.splitext(path)[1].lower()
    if extension == ".toml":
        return _from_mapping(TomlFile(read_text(path, encoding), os.fspath(path)).data)
    if extension == ".json" and (text := read_text(path, encoding)).lstrip().startswith("{"):
        with located(os.fspath(path)):
            try:
                return _from_mapping(DECODER.decode(text))
            except (ValueError, RecursionError) as error:
                if isinstance(error, OddsError):
                    raise
                raise OddsError(f"not valid JSON: {error}. Mend it.") from None
    with open_sheets(path, encoding=encoding) as sheets:
        found = [counts for sheet in sheets if (counts := _from_sheet(sheet))]
        if len(found) != 1:
            raise OddsError("expected one table, with rows of a label and a count, like A,32.")
        return found[0]


def _from_mapping(data: dict[str, Any]) -> Counts:
    check_schema_version(data.pop("schema_version", None), "the shoe file")
    for key in _WRAPPERS:
        if isinstance(data.get(key), dict) and not any(map(is_label, data)):
            return _from_mapping(data[key])
        if isinstance(data.get(key), list):
            raise OddsError(UNLABELLED)
    return list(data.items())


def _filled_rows(sheet: Sheet) -> Iterator[Row]:
    """The filled cells of each row that is not a comment."""
    for number, row in sheet.rows():
        cells = list(filter(None, map(tidy, row)))
        if not (is_empty(cells) or cells[0].startswith("#")):
            yield number, cells


def _upright(rows: list[Row]) -> list[Row]:
    """A row for each label, even if the labels run across the top."""
    if len(rows) == 2 and len(rows[0][1]) == len(rows[1][1]) > 2:
        return [(rows[1][0], list(pair)) for pair in zip(rows[0][1], rows[1][1], strict=True)]
    if rows and all(len(cells) != 2 and all(map(str.isdigit, cells)) for _, cells in rows):
        raise OddsError(UNLABELLED)
    return rows


def _from_sheet(sheet: Sheet) -> Counts:
    counts: Counts = []
    count_first = False
    for number, cells in _upright(list(_filled_rows(sheet))):
        if not counts and _is_heading(cells):
            count_first = cells[0].lower() in _COUNT_WORDS
            continue
        with located(sheet.place(number)):
            # A third column of remarks is harmless, but one of numbers might be the counts.
            if len(cells) < 2 or is_blank(cells[1]) or not _is_heading(cells[2:]):
                raise OddsError(f"expected a label and a count, like A,32, not {quoted(cells)}.")
            label, count = cells[1::-1] if count_first else cells[:2]
            if label.lower().rstrip(":") in ("total", "sum"):
                _check_total(parse_count(count), counts)
            else:
                counts.append((str(parse_card(label_text(label))), parse_count(count)))
    return counts


def _is_heading(cells: list[str]) -> bool:
    """A title or the column names: a row with no label and no bare number."""
    return not any(cell.lstrip("-").isdigit() or is_label(cell) for cell in cells)


def _check_total(total: int, counts: Counts) -> None:
    listed = sum(count for _, count in counts)
    if total != listed:
        raise OddsError(f"the total is {total}, but the counts add up to {listed}. Correct one.")
