"""Write tables in the format that was asked for, and JSON documents, a part at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from odds.errors import OddsError, Voice, in_python, quoted
from odds.numbers import DEFAULT_DIGITS
from odds.output.grid import Grid
from odds.output.table import Json, Table

FORMATS = ("table", "markdown", "csv", "json", "latex")
TIDY = "tidy"
JUNIT = "junit"  # for the reports of checks

_PART = 5000  # the rows of a lazy table that are held at once
_Item = TypeVar("_Item")


def table_parts(
    tables: Sequence[Table], format: str, digits: int = DEFAULT_DIGITS, voice: Voice = in_python
) -> Iterator[str]:
    """The tables in any of FORMATS but JSON. Only the last may be lazy.

    In CSV and Markdown a lazy table goes on as one. Text and LaTeX head each part of it again.
    """
    if not (tables and tables[-1].is_lazy):
        yield _text([table.grid(digits, voice) for table in tables], format)
        return
    *above, lazy = tables
    for number, rows in enumerate(in_parts(lazy.rows)):
        grid = replace(lazy, rows=rows).grid(digits, voice)
        if not number:
            yield _text([*(table.grid(digits, voice) for table in above), grid], format)
        elif heading_lines := {"csv": 1, "markdown": 2}.get(format):
            yield _text([grid], format).split("\n", heading_lines)[-1]
        else:
            yield "\n" + _text([grid], format)


def table_text(tables: Sequence[Table], format: str, digits: int = DEFAULT_DIGITS) -> str:
    """`table_parts`, as one text."""
    return "".join(table_parts(tables, format, digits))


def in_parts(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    """The items in lists that are short enough to hold. There is at least one list."""
    rest = iter(items)
    yield list(islice(rest, _PART))
    yield from iter(lambda: list(islice(rest, _PART)), [])


def _text(grids: Sequence[Grid], format: str) -> str:
    if format == "table":
        from odds.output.terminal import to_terminal

        return to_terminal(grids)

    from odds.output.markup import to_csv, to_latex, to_markdown

    writers = {"markdown": to_markdown, "csv": to_csv, "latex": to_latex}
    if format not in writers:
        known = ", ".join((*FORMATS, TIDY))
        raise OddsError(f"unknown format {quoted(format)}. Use one of: {known}.")
    return writers[format](grids)


def json_parts(document: Json) -> Iterator[str]:
    """ASCII JSON, which survives any terminal's encoding.

    It is indented, unless its last value is an iterator. That is a list with an item on each line.
    """
    import json

    key, last = next(reversed(document.items()))
    if not isinstance(last, Iterator):
        yield json.dumps(document, indent=2, allow_nan=False) + "\n"
        return
    opening = json.dumps(document | {key: []}).removesuffix("]}")
    for number, items in enumerate(in_parts(last)):
        yield ("," if number else opening) + "\n" + ",\n".join(map(json.dumps, items))
    yield "\n]}\n"


def json_text(document: Json) -> str:
    """`json_parts`, as one text."""
    return "".join(json_parts(document))
