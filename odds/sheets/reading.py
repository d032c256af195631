"""Open any table file, going by what it holds and not by its name."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from odds.errors import OddsError, located
from odds.sheets.delimited import text_sheets
from odds.sheets.json_weights import Weigh
from odds.sheets.records import is_json, json_sheet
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
    source: Source, *, encoding: str | None = None, weigh: Weigh | None = None
) -> Iterator[Iterator[Sheet]]:
    """The tables of a file that have any rows. Errors raised inside get the file's name.

    `weigh` says how much a flattened JSON record shows of what the caller looks for. It is asked
    once for each set of paths that are filled.
    """
    check_encoding(encoding)
    with ExitStack() as stack:
        if is_frame(source):
            from odds.sheets.frames import frame_sheet

            stack.enter_context(located(source_name(source)))
            sheets: Iterable[Sheet] = [frame_sheet(source, weigh)]
        else:
            stream = stack.enter_context(open_bytes(source))
            stack.enter_context(located(source_name(source)))
            sheets = _binary_sheets(stream, weigh, stack) or _text_sheets(
                stack.enter_context(decoded(source, stream, encoding)), weigh
            )
        yield (sheet for sheet in sheets if sheet.head)


def _binary_sheets(
    stream: io.BufferedReader, weigh: Weigh | None, stack: ExitStack
) -> Iterable[Sheet] | None:
    """The tables of a file, unless it is text."""
    sample = stream.peek()
    if sample.startswith(b"PK\x03\x04"):
        from odds.sheets.workbook import workbook_sheets

        return workbook_sheets(stream)
    if sample.startswith(b"PAR1"):
        from odds.sheets.frames import parquet_sheet

        return [parquet_sheet(stream, weigh, stack)]
    for signature, what in _OTHER_FORMATS.items():
        if sample.startswith(signature):
            raise OddsError(f"the file is {what}.")
    return None


def _text_sheets(text: Text, weigh: Weigh | None) -> Iterator[Sheet]:
    preamble = _PREAMBLE.match(text.start)[0]  # type: ignore[index]
    if is_json(data := text.start[len(preamble) :]):
        sheets: Iterable[Sheet] = [json_sheet(text.stream, data, preamble.count("\n"), weigh)]
    else:
        sheets = text_sheets(read_lines(text.stream, MAX_LINE_CHARACTERS))
    for sheet in sheets:
        sheet.kind += f", {text.encoding}"
        yield sheet
