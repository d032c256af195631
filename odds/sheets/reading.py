"""Open any table file, going by what it holds and not by its name."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import IO

from odds.errors import OddsError, located
from odds.sheets.delimited import text_sheets
from odds.sheets.records import is_json, json_sheet
from odds.sheets.sheet import Sheet
from odds.sheets.text import Source, detect_encoding, is_wrapping, open_bytes, source_name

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
    expected: str = "",
    *,
    encoding: str | None = None,
    weigh: Callable[[Mapping[str, str]], int] | None = None,
) -> Iterator[Iterator[Sheet]]:
    """The tables of a file that have any rows. Errors raised inside get the file's name.

    `expected` holds characters that help to tell legacy encodings apart, unless `encoding` names
    one. `weigh` says how much a flattened JSON record shows of what the caller looks for.
    """
    with open_bytes(source) as stream, located(source_name(source)), ExitStack() as stack:
        yield (sheet for sheet in _sheets(stream, expected, stack) if sheet.head)


def _sheets(stream: io.BufferedReader, expected: str, stack: ExitStack) -> Iterator[Sheet]:
    sample = stream.peek()
    if sample.startswith(b"PK\x03\x04"):
        from odds.sheets.workbook import workbook_sheets

        yield from workbook_sheets(stream)
        return
    for signature, what in _OTHER_FORMATS.items():
        if sample.startswith(signature):
            raise OddsError(f"the file is {what}.")
    encoding = detect_encoding(sample, expected)
    start = sample.decode(encoding, "replace")
    if start.count("\0") * 100 > len(start) + 200:
        raise OddsError("the file is not text. Save it as CSV, JSON or xlsx.")
    text = io.TextIOWrapper(stream, encoding, "replace")
    stack.callback(text.detach)  # or it would close the stream
    preamble = _PREAMBLE.match(start)[0]  # type: ignore[index]
    if is_json(start[len(preamble) :]):
        sheets: Iterable[Sheet] = [json_sheet(text, start[len(preamble) :], preamble.count("\n"))]
    else:
        sheets = text_sheets(_lines(text))
    for sheet in sheets:
        sheet.kind += f", {encoding.removesuffix('-sig').upper()}"
        yield sheet


def _lines(text: IO[str]) -> Iterator[str]:
    while line := text.readline(MAX_LINE_CHARACTERS):
        if len(line) == MAX_LINE_CHARACTERS:
            raise OddsError(f"a line is over {MAX_LINE_CHARACTERS:,} characters. Break it up.")
        yield "\n" if line[0] in "`\x1a" and is_wrapping(line) else line
