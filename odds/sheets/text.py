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


class _Rewound(io.RawIOBase):
    """A stream, even a pipe, with the sample that was read from it put back in front."""

    def __init__(self, stream: IO[Any]) -> None:
        self._stream = stream
        self.sample = self._ready = self._more()

    def _more(self) -> bytes:
        data = self._stream.read(SAMPLE_BYTES)
        return data.encode(errors="replace") if isinstance(data, str) else bytes(data)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        ready = self._ready or self._more()
        size = min(len(buffer), len(ready))
        buffer[:size], self._ready = ready[:size], ready[size:]
        return size


@contextmanager
def open_bytes(source: Source) -> Iterator[tuple[bytes, IO[bytes]]]:
    """A sample from the start of a source, and a stream of all of it."""
    if not isinstance(source, str | os.PathLike) or source == STDIN:
        stream: Any = sys.stdin.buffer if source == STDIN else source
        if not hasattr(stream, "read"):
            raise OddsError(f"{quoted(source)} is not a file. Give a path or an open file.")
        raw = _Rewound(stream)
        yield raw.sample, io.BufferedReader(raw, SAMPLE_BYTES)
        return
    try:
        file = open(source, "rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise OddsError(f"cannot read {source}: {cause}. Check the path.") from None
    with file:
        raw = _Rewound(file)
        yield raw.sample, io.BufferedReader(raw, SAMPLE_BYTES)


def read_text(source: Source) -> str:
    """The whole of a small file, such as a bet, a game or a shoe, with plain newlines."""
    with open_bytes(source) as (sample, stream):
        data = stream.read(MAX_SMALL_FILE + 1)
    if len(data) > MAX_SMALL_FILE:
        raise OddsError(
            f"{source_name(source)} is over {MAX_SMALL_FILE:,} bytes. Check that it is the "
            "right file."
        )
    text = data.decode(detect_encoding(sample), "replace")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return "\n".join("" if is_wrapping(line) else line for line in text.split("\n"))


def is_wrapping(line: str) -> bool:
    """A line that is no part of the data: a pasted code fence, or DOS's mark of a file's end."""
    return line.startswith(("```", "\x1a"))
