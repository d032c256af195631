"""Open any table file, going by what it holds and not by its name."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from odds.errors import OddsError, located
from odds.progress import Progress
from odds.sheets.delimited import text_sheets
from odds.sheets.html_tables import html_sheets, is_page
from odds.sheets.records import RecordSearch, is_json, json_sheet
from odds.sheets.sheet import Sheet
from odds.sheets.text import (
    Source,
    Text,
    check_encoding,
    decoded,
    is_frame,
    open_bytes,
    read_lines,
    source_name,
)

MAX_LINE_CHARACTERS = 50_000_000

# Comments and a code fence, above the data.
_PREAMBLE = re.compile(r"((#|//|```)[^\n]*\n|\r?\n)*")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Excel file. Save it as xlsx or CSV",
    b"%PDF": "a PDF. Copy its table into a CSV file",
    b"\x1f\x8b": "compressed. Unpack it, or pipe it in through gunzip",
}


@contextmanager
def open_sheets(
    source: Source,
    *,
    encoding: str | None = None,
    search: RecordSearch | None = None,
    whole_lines: bool = False,
    lone_heading: str = "",
    progress: Progress | None = None,
) -> Iterator[Iterator[Sheet]]:
    """The tables of a file that have any rows. Errors raised inside get the file's name.

    With `whole_lines`, each line of a text file is a row of one cell. So it is under a line that
    holds just `lone_heading`. `progress` counts bytes.
    """
    check_encoding(encoding)
    search = search or RecordSearch()
    with ExitStack() as stack:
        if is_frame(source):
            from odds.sheets.frames import frame_sheet

            stack.enter_context(located(source_name(source)))
            sheets: Iterable[Sheet] = [frame_sheet(source, search)]
        else:
            stream = stack.enter_context(open_bytes(source, progress))
            stack.enter_context(located(source_name(source)))
            sheets = _binary_sheets(stream, search, stack) or _text_sheets(
                stack.enter_context(decoded(source, stream, encoding)),
                search,
                whole_lines,
                lone_heading,
            )
        yield (sheet for sheet in sheets if sheet.head)


def _binary_sheets(
    stream: io.BufferedReader, search: RecordSearch, stack: ExitStack
) -> Iterable[Sheet] | None:
    """The tables of a file, unless it is text."""
    sample = stream.peek()
    if sample.startswith(b"PK\x03\x04"):
        from odds.sheets.workbook import workbook_sheets

        return workbook_sheets(stream)
    if sample.startswith(b"PAR1"):
        from odds.sheets.frames import parquet_sheet

        return [parquet_sheet(stream, search, stack)]
    for signature, what in _OTHER_FORMATS.items():
        if sample.startswith(signature):
            raise OddsError(f"the file is {what}.")
    return None


def _text_sheets(
    text: Text, search: RecordSearch, whole_lines: bool, lone_heading: str
) -> Iterator[Sheet]:
    preamble = _PREAMBLE.match(text.start)[0]  # type: ignore[index]
    lines = read_lines(text.stream, MAX_LINE_CHARACTERS)
    sheets: Iterable[Sheet]
    if whole_lines:
        sheets = [Sheet("lines of text", enumerate(([line.strip()] for line in lines), 1))]
    elif is_json(data := text.start[len(preamble) :]):
        sheets = [json_sheet(text.stream, data, preamble.count("\n"), search)]
    elif is_page(text.start):
        sheets = html_sheets(lines)
    else:
        sheets = text_sheets(lines, lone_heading)
    for sheet in sheets:
        sheet.kind += f", {text.encoding}"
        yield sheet
