"""Tables as plain text that fits the terminal and loses no digit."""

import sys
from collections.abc import Sequence
from textwrap import wrap

from tabulate import tabulate

from odds.output.grid import Grid, cell_text, halves

MAX_COLUMNS, MIN_COLUMNS = 100, 60
_NARROWEST_TEXT = 16
_COLUMNS_OF_A_GRID = 11


def to_terminal(tables: Sequence[Grid]) -> str:
    """The tables one below the other, within MAX_COLUMNS or a narrower terminal."""
    room = MAX_COLUMNS
    if sys.stdout and sys.stdout.isatty():
        from shutil import get_terminal_size

        room = max(MIN_COLUMNS, min(room, get_terminal_size().columns))
    return "\n\n".join("\n".join(_section(table, room)) for table in tables) + "\n"


def _section(table: Grid, room: int) -> list[str]:
    lines = _wrapped(cell_text(table.title), room)
    if table.rows:
        lines += _grid(table, room) or _parts(table, room) or _records(table, room)
    return lines + [line for note in table.notes for line in _wrapped(cell_text(note), room)]


def _grid(table: Grid, room: int) -> list[str] | None:
    """One row per line, wrapping words but never numbers. None if that cannot fit."""
    rows = table.texts
    align = table.alignments
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    headers = [cell_text(column) for column in table.columns]
    if _width(headers, widths) > room:
        headers = list(map(_folded_header, headers, widths))
    while _width(headers, widths) > room:
        widest = max(range(len(widths)), key=lambda n: (align[n] == "left", widths[n]))
        if align[widest] != "left" or widths[widest] <= _NARROWEST_TEXT:
            return None
        widths[widest] = min(widths[widest] - 1, room)
    rows = [list(map(_folded_cell, row, widths)) for row in rows]
    text = tabulate(rows, headers, disable_numparse=True, colalign=align)
    return [line.rstrip() for line in text.split("\n")]


def _parts(table: Grid, room: int) -> list[str] | None:
    """A grid of many columns as two, one below the other. None if either cannot fit."""
    if len(table.columns) < _COLUMNS_OF_A_GRID:
        return None
    upper, lower = (_grid(half, room) for half in halves(table))
    return [*upper, "", *lower] if upper and lower else None


def _folded_header(header: str, width: int) -> str:
    return "\n".join(wrap(header, max(width - 2, 1), break_long_words=False))


def _folded_cell(cell: str, width: int) -> str:
    return "\n".join(_wrapped(cell, width))


def _width(headers: Sequence[str], widths: Sequence[int]) -> int:
    # tabulate pads each header by two, and puts two spaces between columns.
    padded = (2 + max(map(len, header.split("\n"))) for header in headers)
    return sum(map(max, padded, widths)) + 2 * (len(widths) - 1)


def _records(table: Grid, room: int) -> list[str]:
    """One cell per line, for numbers too long to stand side by side."""
    labels = [cell_text(column)[:40] for column in table.columns]
    indent = max(map(len, labels)) + 2
    lines = []
    for row in table.rows:
        for label, cell in zip(labels, row, strict=True):
            text = cell_text(cell)
            if len(text) > room - indent:
                text = text.replace("/", "/ ")
            for number, part in enumerate(_wrapped(text, room - indent)):
                lines.append(("" if number else label).ljust(indent) + part)
        lines.append("")
    return lines[:-1]


def _wrapped(text: str, width: int) -> list[str]:
    if len(text) <= width:
        return [text] if text else []
    return wrap(text, width, break_on_hyphens=False)
