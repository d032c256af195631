"""The tables of an HTML page. A cell that spans others applies to all that it covers."""

import re
from collections.abc import Iterable, Sequence
from html.parser import HTMLParser

from odds.errors import OddsError
from odds.sheets.sheet import Sheet, padded

_HEADINGS = ("title", "h1", "h2", "h3", "h4", "h5", "h6")
_UNSHOWN = ("script", "style", "template", "svg")
_BREAKS = ("br", "p", "div", "li", "table", *_HEADINGS)
_WIDEST_SPAN, _TALLEST_SPAN = 256, 10_000
_PROSE_KEPT = 20


def is_page(start: str) -> bool:
    """Whether a text opens as a web page does."""
    return bool(
        re.match(r"(?i)\s*<(!doctype html|html|head|body|table|\?xml[^>]*>\s*<(!doc|html))", start)
    )


def html_sheets(lines: Iterable[str], titles: Sequence[str] = ()) -> list[Sheet]:
    """Each table, titled by its caption or by the heading above it. `titles` stand above all."""
    parser = _TableParser(titles)
    try:
        parser.feed("".join(lines))
        parser.close()
    except AssertionError:  # That is how html.parser refuses a broken `<![`.
        raise OddsError("the page has a broken <![ section. Remove it.") from None
    return [table.sheet() for table in parser.tables]


class _HtmlTable:
    def __init__(self, titles: list[str], prose: list[str]) -> None:
        self.titles, self.prose = titles, prose
        self.rows: list[list[str]] = []
        self.text: list[str] | None = None  # of the cell or the caption that is open
        self._span: tuple[int, int] | None = None  # its columns and rows; None for the caption
        self._above: dict[int, tuple[str, int]] = {}  # by column: a text, and its last row

    def start_row(self) -> None:
        self.end_cell()
        self.rows.append([])

    def start_cell(self, span: tuple[int, int] | None) -> None:
        self.end_cell()
        if span and not self.rows:
            self.start_row()
        self.text, self._span = [], span

    def end_cell(self) -> None:
        if self.text is None:
            return
        text, self.text = " ".join("".join(self.text).split()), None
        if self._span is None:
            self.titles = [*self.titles, text]
            return
        row, (columns, rows) = self.rows[-1], self._span
        self._fill_from_above(row)
        for column in range(len(row), len(row) + columns):
            self._above[column] = text, len(self.rows) + rows - 1
        row += [text] * columns
        self._fill_from_above(row)

    def _fill_from_above(self, row: list[str]) -> None:
        while (above := self._above.get(len(row))) and above[1] >= len(self.rows):
            row.append(above[0])

    def sheet(self) -> Sheet:
        """A text that spans a whole row is a title, and stays one cell."""
        self.end_cell()
        width = max(map(len, self.rows), default=0)
        rows = (
            padded(row[:1], width)
            if width > 2 and row == row[:1] * width and len(row[0]) > 6
            else row
            for row in self.rows
        )
        title = "".join(self.titles[-1:])
        return Sheet("HTML", enumerate(rows, 1), title, [*self.titles, *self.prose])


class _TableParser(HTMLParser):
    def __init__(self, titles: Sequence[str]) -> None:
        super().__init__()
        self.tables: list[_HtmlTable] = []
        self._open: list[_HtmlTable] = []  # A table may stand in a cell of another.
        self._headings = [(-1, title) for title in titles]
        self._prose: list[str] = []  # since the last heading
        self._text: list[str] = []
        self._unshown = 0
        self._hidden_spans = 0  # the spans that are open, from a hidden one on

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unshown += tag in _UNSHOWN
        if tag == "span" and (self._hidden_spans or _is_hidden(dict(attrs))):
            self._hidden_spans += 1
        elif tag == "sup":  # A power or a footnote's mark is no digit of the figure before it.
            self.handle_data("^")
        elif tag in _BREAKS:
            self._end_paragraph()
        if tag == "table":
            self._open.append(_HtmlTable([title for _, title in self._headings], self._prose))
            self.tables.append(self._open[-1])
        elif self._open and tag == "tr":
            self._open[-1].start_row()
        elif self._open and tag in ("td", "th", "caption"):
            given, self._hidden_spans = dict(attrs), 0
            span = (
                _span(given.get("colspan"), _WIDEST_SPAN),
                _span(given.get("rowspan"), _TALLEST_SPAN),
            )
            self._open[-1].start_cell(None if tag == "caption" else span)

    def handle_endtag(self, tag: str) -> None:
        self._unshown -= tag in _UNSHOWN and self._unshown > 0
        self._hidden_spans -= tag == "span" and self._hidden_spans > 0
        if tag in _HEADINGS and not (self._open or self._unshown):
            title, self._text, self._prose = " ".join("".join(self._text).split()), [], []
            level = _HEADINGS.index(tag)
            self._headings = [*(h for h in self._headings if h[0] < level), (level, title)]
        elif self._open and tag in ("td", "th", "caption", "tr", "table"):
            (self._open.pop() if tag == "table" else self._open[-1]).end_cell()

    def handle_data(self, data: str) -> None:
        text = self._open[-1].text if self._open else self._text
        if text is not None and not (self._unshown or self._hidden_spans):
            text.append(data)

    def _end_paragraph(self) -> None:
        if self._open:
            self.handle_data(" ")
        elif paragraph := " ".join("".join(self._text).split()):
            self._prose, self._text = [*self._prose[-_PROSE_KEPT:], paragraph], []


def _is_hidden(attributes: dict[str, str | None]) -> bool:
    return "hidden" in attributes or "display:none" in str(attributes.get("style")).replace(" ", "")


def _span(text: str | None, most: int) -> int:
    return min(int(text), most) if text and re.fullmatch(r"[1-9][0-9]{0,5}", text) else 1
