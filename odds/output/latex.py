"""A table as LaTeX that needs no package, fits the line, and breaks across pages.

A `tabular` neither wraps nor breaks. So widths are estimated here, in ems: headings fold, words
wrap, a table that is still too wide is cut into parts, and a long one into blocks. TeX then takes
the largest type in which the estimate fits the line that it really has.
"""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from textwrap import wrap

from odds.output.grid import Formula, Grid, GridCell, Numeral, cell_text, halves

# The line of a 10-point article, in ems of \small and of \scriptsize.
_ROOM, _MOST_ROOM = 37, 43
_SIZES = (r"\footnotesize", r"\scriptsize", r"\tiny")
_RULE = r"\hline\noalign{\vskip 2pt}"
_GAP, _NARROW_GAP = 1.2, 0.7
_NARROWEST_TEXT = 8
_WIDEST_FIGURE = 24
_NARROWEST_HEADING = 10  # characters
_LINES_TO_A_BLOCK = 22  # Two fit on a page.

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {character: "{" + character + "}" for character in "[]*"}  # `\\` would read them as its own
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def latex_blocks(table: Grid) -> Iterator[str]:
    """A table's title, rows and notes."""
    if table.title:
        yield rf"\subsection*{{{_text(table.title)}}}"
    if table.rows:
        yield _grid(table)
    for note in table.notes:
        yield rf"{{\raggedright {_breakable(note)}\par\smallskip}}"


def _text(cell: GridCell) -> str:
    """A cell in which text stays text."""
    if isinstance(cell, Formula):
        return rf"\rule[-3ex]{{0pt}}{{7.5ex}}$\displaystyle {cell.latex}$"
    text = cell_text(cell).translate(_ESCAPES)
    is_number = isinstance(cell, Numeral) or not isinstance(cell, str)
    return re.sub("^-", "$-$", text) if is_number else text


def _grid(table: Grid) -> str:
    """The rows of a table, under their headings."""
    headings, widths, wrapped = _fitted(table)
    gap = _GAP if _total(widths, _GAP) <= _ROOM else _NARROW_GAP
    if _total(widths, gap) > _MOST_ROOM and len(widths) > 2:
        return "\n\n".join(map(_grid, halves(table)))
    columns = "".join(
        f"p{{{width:.1f}em}}" if n in wrapped else align[0]
        for n, (width, align) in enumerate(zip(widths, table.alignments, strict=True))
    )
    top = " & ".join(map(_heading, headings, table.alignments))
    shrink = (rf"\ifdim\linewidth<{_total(widths, gap):.1f}em{size}\fi" for size in _SIZES)
    lines = [r"\begingroup\small" + "".join(shrink), rf"\setlength{{\tabcolsep}}{{{gap / 2}em}}"]
    for block in _blocks(table.rows, widths):
        lines += [rf"\noindent\begin{{tabular}}{{@{{}}{columns}@{{}}}}", _RULE]
        lines += [top + r" \\", _RULE, *(_row(row, wrapped) for row in block), r"\hline"]
        lines.append(r"\end{tabular}\par\medskip")
    return "\n".join([*lines, r"\endgroup"])


def _fitted(table: Grid) -> tuple[list[list[str]], list[float], set[int]]:
    """The lines of each heading, the width of each column, and the columns that wrap."""
    natural = [max(map(_ems, column)) for column in zip(*table.rows, strict=True)]
    headings = [[cell_text(name)] for name in table.columns]
    if _total(list(map(_with_heading, natural, headings)), _GAP) > _ROOM:
        headings = [
            wrap(name, max(int(2 * width), _NARROWEST_HEADING), break_long_words=False) or [""]
            for (name,), width in zip(headings, natural, strict=True)
        ]
    widths = list(map(_with_heading, natural, headings))
    floors = list(map(_narrowest, zip(*table.rows, strict=True), table.alignments, headings))
    # The column to narrow is the one in which that adds the fewest lines.
    ink = [sum(map(_ems, column)) for column in zip(*table.rows, strict=True)]
    while _total(widths, _NARROW_GAP) > _ROOM:
        spare = [n for n, floor in enumerate(floors) if widths[n] > floor]
        if not spare:
            break
        widest = max(spare, key=lambda n: widths[n] ** 2 / ink[n])
        widths[widest] = max(min(widths[widest] - 0.5, _ROOM), floors[widest])
    return headings, widths, {n for n, width in enumerate(widths) if width < natural[n]}


def _narrowest(cells: Sequence[GridCell], align: str, heading: list[str]) -> float:
    """Words wrap, and so does a number that is too long for any line."""
    if align == "left":
        words = (word for cell in cells for word in cell_text(cell).split())
        width = max(_NARROWEST_TEXT, min(max(map(_ems, words), default=0), _WIDEST_FIGURE))
    else:
        width = max(map(_ems, cells))
        width = width if isinstance(cells[0], Formula) else min(width, _WIDEST_FIGURE)
    return _with_heading(width, heading)


def _with_heading(width: float, heading: list[str]) -> float:
    return max(width, *map(_ems, heading))


def _total(widths: Sequence[float], gap: float) -> float:
    return sum(widths) + gap * (len(widths) - 1)


def _ems(cell: GridCell) -> float:
    """A cell's width in Computer Modern: exact for a number, and a little over for words."""
    text = cell_text(cell)
    if isinstance(cell, Formula):
        return max(0.54 * len(part.replace("*", "")) for part in text.split("/"))
    wide = len(re.findall(r"[A-Zmw%&<>=+]|^-", text))
    narrow = len(re.findall(r"[.,:;' il]", text))
    return 0.5 * len(text) + 0.33 * wide - 0.21 * narrow + 0.05 * len(re.findall("[bdhknpu]", text))


def _heading(lines: list[str], align: str) -> str:
    text = r" \\ ".join(map(_text, lines))
    if len(lines) == 1:
        return text
    return rf"\begin{{tabular}}[b]{{@{{}}{align[0]}@{{}}}}{text}\end{{tabular}}"


def _row(row: Sequence[GridCell], wrapped: set[int]) -> str:
    cells = (
        rf"\raggedright {_breakable(cell)}" if n in wrapped else _text(cell)
        for n, cell in enumerate(row)
    )
    # \raggedright takes `\\` for its own.
    return " & ".join(cells) + (r" \tabularnewline" if wrapped else r" \\")


def _breakable(cell: GridCell) -> str:
    """A cell whose longest words and numbers may break, with no hyphen."""
    words = cell_text(cell).split(" ")
    if max(map(_ems, words)) <= _WIDEST_FIGURE:
        return _text(cell)
    return " ".join(r"\allowbreak{}".join(map(_text, wrap(word, 10))) for word in words)


def _blocks(
    rows: Sequence[Sequence[GridCell]], widths: Sequence[float]
) -> Iterator[Sequence[Sequence[GridCell]]]:
    """Runs of rows of about one height."""
    heights = [
        max(1, *(ceil(_ems(cell) / (width or 1)) for cell, width in zip(row, widths, strict=True)))
        for row in rows
    ]
    height = sum(heights) / ceil(sum(heights) / _LINES_TO_A_BLOCK)
    start = filled = 0
    for stop, lines in enumerate(heights, 1):
        filled += lines
        if filled >= height or stop == len(rows):
            yield rows[start:stop]
            start, filled = stop, 0
