"""Bytes to text, in whichever encoding the file was saved."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from odds.errors import OddsError, quoted

MAX_SMALL_FILE = 1_000_000
SAMPLE_BYTES = 1 << 18
STDIN = "-"

# A path, "-" for standard input, or an open file.
Source = str | os.PathLike[str] | IO[bytes] | IO[str]

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def detect_encoding(sample: bytes, expected: str = "") -> str:
    """The encoding of a file that starts with `sample`.

    Legacy encodings carry no mark, and a few characters are too few for statistics. So a Chinese
    one is taken only if it turns up characters that the caller `expected`.
    """
    for mark, encoding in _MARKS.items():
        if sample.startswith(mark):
            return encoding
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 8 and min(even, odd) * 4 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)
    if "\ufffd" not in as_utf8 or b"\xef\xbf\xbd" in sample:
        return "utf-8"
    scores = {
        encoding: sum(map(sample.decode(encoding, "replace").count, expected))
        for encoding in ("cp1252", "utf-8", "gb18030", "cp950")
    }
    return max(scores, key=scores.__getitem__)


def source_name(source: Source) -> str:
    """What messages call a source."""
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == STDIN else os.fspath(source)
    return str(getattr(source, "name", "the input"))


@contextmanager
def open_bytes(source: Source) -> Iterator[io.BufferedReader]:
    """A source as bytes. `peek()` shows its first SAMPLE_BYTES, even in a pipe."""
    with _binary(source) as stream:
        # `peek` makes one read of the stream below, and a buffered one fills that read.
        reader = io.BufferedReader(stream, SAMPLE_BYTES)
        try:
            yield reader
        finally:
            reader.detach()  # The caller's file stays open.


@contextmanager
def _binary(source: Source) -> Iterator[Any]:
    stream: Any = sys.stdin.buffer if source == STDIN else source
    if isinstance(stream, str | os.PathLike):
        with _opened(stream) as file:
            yield file
    elif isinstance(stream, io.BufferedIOBase):
        yield stream
    elif hasattr(stream, "read"):
        from tempfile import SpooledTemporaryFile

        with SpooledTemporaryFile(MAX_SMALL_FILE) as copy:
            while data := stream.read(SAMPLE_BYTES):
                copy.write(data.encode(errors="replace") if isinstance(data, str) else data)
            copy.seek(0)
            yield copy
    else:
        raise OddsError(f"{quoted(source)} is not a file. Give a path or an open file.")


def _opened(path: str | os.PathLike[str]) -> IO[bytes]:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise OddsError(f"cannot read {path}: {cause}. Check the path.") from None


def read_text(source: Source) -> str:
    """The whole of a small file, such as a bet, a game or a shoe, with plain newlines."""
    with open_bytes(source) as stream:
        data = stream.read(MAX_SMALL_FILE + 1)
    if len(data) > MAX_SMALL_FILE:
        raise OddsError(
            f"{source_name(source)} is over {MAX_SMALL_FILE:,} bytes. Check that it is the "
            "right file."
        )
    return _plain_lines(data.decode(detect_encoding(data[:SAMPLE_BYTES]), "replace"))


def given_text(text: str) -> str:
    """What `read_text` would give for a file that holds `text`."""
    if not isinstance(text, str) or len(text) > MAX_SMALL_FILE:
        raise OddsError(
            f"{quoted(text)} is not text of up to {MAX_SMALL_FILE:,} characters. Pass what the "
            "file holds, as a string."
        )
    return _plain_lines(text)


def _plain_lines(text: str) -> str:
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return "\n".join("" if is_wrapping(line) else line for line in text.split("\n"))


def is_wrapping(line: str) -> bool:
    """A line that is no part of the data: a pasted code fence, or DOS's mark of a file's end."""
    return line.startswith(("```", "\x1a"))
