"""Tables as plain text that fits the terminal and loses no digit."""

from collections.abc import Sequence
from textwrap import wrap

from tabulate import tabulate

from odds.formats.table import Table, alignments, cell_text

WIDTH = 100
_NARROWEST_TEXT = 16


def to_terminal(tables: Sequence[Table]) -> str:
    """The tables one below the other, within WIDTH columns."""
    return "\n\n".join("\n".join(_section(table)) for table in tables) + "\n"


def _section(table: Table) -> list[str]:
    lines = _wrapped(cell_text(table.title), WIDTH)
    if table.rows:
        lines += _grid(table) or _records(table)
    return lines + [line for note in table.notes for line in _wrapped(cell_text(note), WIDTH)]


def _grid(table: Table) -> list[str] | None:
    """One row per line, wrapping words but never numbers. None if that cannot fit."""
    rows = [[cell_text(cell) for cell in row] for row in table.rows]
    align = alignments(table)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    headers = [cell_text(column) for column in table.columns]
    if _width(headers, widths) > WIDTH:
        headers = [
            "\n".join(wrap(header, max(width - 2, 1), break_long_words=False))
            for header, width in zip(headers, widths, strict=True)
        ]
    while _width(headers, widths) > WIDTH:
        widest = max(range(len(widths)), key=lambda n: (align[n] == "left", widths[n]))
        if align[widest] != "left" or widths[widest] <= _NARROWEST_TEXT:
            return None
        widths[widest] = min(widths[widest] - 1, WIDTH)
    rows = [
        [
            cell if len(cell) <= width else "\n".join(_wrapped(cell, width))
            for cell, width in zip(row, widths, strict=True)
        ]
        for row in rows
    ]
    text = tabulate(rows, headers, disable_numparse=True, colalign=align)
    return [line.rstrip() for line in text.split("\n")]


def _width(headers: Sequence[str], widths: Sequence[int]) -> int:
    # tabulate pads each header by two, and puts two spaces between columns.
    padded = (2 + max(map(len, header.split("\n"))) for header in headers)
    return sum(map(max, padded, widths)) + 2 * (len(widths) - 1)


def _records(table: Table) -> list[str]:
    """One cell per line, for numbers too long to stand side by side."""
    labels = [cell_text(column)[:22] for column in table.columns]
    indent = max(map(len, labels)) + 2
    lines = []
    for row in table.rows:
        for label, cell in zip(labels, row, strict=True):
            text = cell_text(cell)
            if len(text) > WIDTH - indent:
                text = text.replace("/", "/ ")
            for number, part in enumerate(_wrapped(text, WIDTH - indent)):
                lines.append(("" if number else label).ljust(indent) + part)
        lines.append("")
    return lines[:-1]


def _wrapped(text: str, width: int) -> list[str]:
    if len(text) <= width:
        return [text] if text else []
    return wrap(text, width, break_on_hyphens=False)
