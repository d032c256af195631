"""Name the cells in which two versions of a generated file differ."""

import csv
import json
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from odds.errors import quoted


def differences(extension: str, found: str, expected: str) -> Iterator[str]:
    """A sentence for each cell of `found` that is not as `expected`."""
    try:
        if extension == ".json":
            yield from _in_json("", json.loads(found), json.loads(expected))
        else:
            yield from _in_rows(_rows(extension, found), _rows(extension, expected))
    except (ValueError, RecursionError, csv.Error) as error:
        yield f"it cannot be read ({error})"


def _rows(extension: str, text: str) -> list[list[str]]:
    if extension == ".csv":
        return list(csv.reader(text.splitlines()))
    return [
        [cell.strip() for cell in line.strip().strip("|").split("|")] for line in text.splitlines()
    ]


def _in_rows(found: list[list[str]], expected: list[list[str]]) -> Iterator[str]:
    headings: list[str] = []
    for number, (row, right) in enumerate(zip_longest(found, expected, fillvalue=list[str]()), 1):
        if len(right) != len(headings):
            headings = right
        for column, (cell, right_cell) in enumerate(zip_longest(row, right, fillvalue="")):
            if cell != right_cell:
                name = quoted(headings[column]) if len(headings) > max(column, 1) else column + 1
                which = f" ({', '.join(right[:2])})" if len(right) > 2 else ""
                yield f"line {number}{which}, column {name}, {_instead(cell, right_cell)}"


def _in_json(path: str, found: Any, expected: Any) -> Iterator[str]:
    if isinstance(found, dict) and isinstance(expected, dict):
        for key in expected | found:
            yield from _in_json(f"{path}.{key}", found.get(key, ""), expected.get(key, ""))
    elif isinstance(found, list) and isinstance(expected, list):
        for index, pair in enumerate(zip_longest(found, expected, fillvalue="")):
            yield from _in_json(f"{path}[{index}]", *pair)
    elif found != expected:
        yield f"{path.lstrip('.')} {_instead(found, expected)}"


def _instead(found: object, expected: object) -> str:
    return f"has {repr(found)[:200]}, but should have {repr(expected)[:200]}"
