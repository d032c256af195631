"""Tables as Markdown, CSV, LaTeX and HTML. In each of them, text stays text."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterator, Sequence

from tabulate import tabulate

from odds.output.grid import Formula, Grid, GridCell, cell_text, is_text
from odds.output.latex import latex_blocks

# What is special anywhere in a line, then what would open a list at the start of one.
_MARKDOWN = re.compile(r"[\\`*_\[\]|#~$]|^[-+](?= )")


def to_markdown(tables: Sequence[Grid]) -> str:
    """A heading, a pipe table and paragraphs for each table."""
    blocks = []
    for table in tables:
        if table.title:
            blocks.append(f"## {_markdown_text(table.title)}")
        if table.rows:
            blocks.append(_grid(table, _markdown_text, "pipe"))
        blocks += map(_markdown_text, table.notes)
    return "\n\n".join(blocks) + "\n"


def to_latex(tables: Sequence[Grid]) -> str:
    """A fragment of `tabular` environments, which needs no package."""
    return "\n\n".join(block for table in tables for block in latex_blocks(table)) + "\n"


def _markdown_text(cell: GridCell) -> str:
    if isinstance(cell, Formula):
        return f"`{cell}`"
    if not is_text(cell):
        return cell_text(cell)
    return html.escape(_MARKDOWN.sub(r"\\\g<0>", cell_text(cell)), quote=False)


def _grid(table: Grid, escape: Callable[[GridCell], str], style: str) -> str:
    rows = [list(map(escape, row)) for row in table.rows]
    headers = list(map(escape, table.columns))
    return tabulate(rows, headers, style, disable_numparse=True, colalign=table.alignments)


def to_csv(tables: Sequence[Grid]) -> str:
    """One rectangle. Several tables share it, told apart by a first column, `table`."""
    if len(tables) == 1 and tables[0].columns:
        return csv_text([tables[0].columns, *tables[0].rows])
    columns = ["table", *dict.fromkeys(column for table in tables for column in table.columns)]
    if "note" not in columns and any(table.notes for table in tables):
        columns.append("note")
    return csv_text([columns, *(list(map(record.get, columns)) for record in _records(tables))])


def _records(tables: Sequence[Grid]) -> Iterator[dict[str, GridCell]]:
    """Each row and each note, under the title of its table."""
    for table in tables:
        for row in table.rows:
            yield {"table": table.title, **dict(zip(table.columns, row, strict=True))}
        for note in table.notes:
            yield {"table": table.title, "note": note}


def csv_text(rows: Sequence[Sequence[GridCell]]) -> str:
    """Rows as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_csv_cell, row) for row in rows)
    return out.getvalue()


def _csv_cell(cell: GridCell) -> str:
    text = cell_text(cell)
    return "'" + text if is_text(cell) and text.lstrip().startswith(tuple("=+-@")) else text


def to_html(tables: Sequence[Grid]) -> str:
    """An HTML fragment, for notebooks and the report."""
    parts = []
    for table in tables:
        parts.append('<div class="table">')
        if table.title:
            parts.append(f"<h4>{_html_text(table.title)}</h4>")
        if table.rows:
            # A notebook sets cells to the right unless it is told otherwise.
            grid = _grid(table, _html_text, "unsafehtml")
            grid = re.sub("<(t[dh])>", r'<\1 style="text-align: left;">', grid)
            parts.append(f'<div style="overflow-x:auto">{grid}</div>')
        parts += (f"<p>{_html_text(note)}</p>" for note in table.notes)
        parts.append("</div>")
    return "\n".join(parts)


def _html_text(cell: GridCell) -> str:
    return html.escape(cell_text(cell))
