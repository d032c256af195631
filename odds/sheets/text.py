"""Bytes to text, in whichever encoding the file was saved."""

import codecs
import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import IO, Any, NamedTuple, Protocol

from odds.errors import OddsError, argument, located, quoted

MAX_SMALL_FILE = 1_000_000
SAMPLE_BYTES = 1 << 18
STDIN = "-"

# The command line sets this for the shoe, bet and game files that its options name.
OPTION_FILES_ENCODING = ContextVar[str | None]("option_files_encoding", default=None)


_FILES_READ = ContextVar[list[str] | None]("files_read", default=None)


class DataFrame(Protocol):
    """A pandas data frame, described so that pandas need not be imported."""

    @property
    def iloc(self) -> Any: ...


# A path, "-" for standard input, an open file or a data frame.
Source = str | os.PathLike[str] | IO[bytes] | IO[str] | DataFrame


class Text(NamedTuple):
    """A file's characters, a copy of the first of them, and its encoding as reports name it."""

    stream: IO[str]
    start: str
    encoding: str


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
    # This stays, and gains no more cases, because files that read today must keep reading:
    # chardet 7.7, charset-normalizer 3.5 and UnicodeDammit each lost at least 74 of 392 such
    # files, many of them short Chinese logs. Any other file has its encoding named.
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


def check_encoding(encoding: str | None) -> None:
    """Refuse a name that Python has no text encoding for."""
    try:
        io.TextIOWrapper(io.BytesIO(), "utf-8" if encoding is None else encoding)
    except (LookupError, TypeError, ValueError):
        raise OddsError(
            f"unknown encoding {quoted(encoding)}. Give {argument('encoding')} a name that Python "
            "knows, such as utf-8, gbk, big5 or cp1252."
        ) from None


def _note(what: str) -> None:
    remedy = f"name its encoding with {argument('encoding')}, or save it as UTF-8"
    warnings.warn(f"{what}. If that is wrong, {remedy}.", UnicodeWarning, stacklevel=1)


def _replace_aloud(error: UnicodeError) -> tuple[str | bytes, int]:
    _note("a file that starts as Unicode has bytes that are not, which are read as U+FFFD")
    return codecs.replace_errors(error)


codecs.register_error("odds-replace", _replace_aloud)


@contextmanager
def decoded(
    source: Source, stream: io.BufferedReader, encoding: str | None, expected: str = ""
) -> Iterator[Text]:
    """The text in the `stream` of a source. An `encoding` that is named is held to strictly."""
    sample, errors = stream.peek(), "strict"
    if encoding is None or isinstance(source, io.TextIOBase):
        encoding = detect_encoding(sample, expected)
        errors = "odds-replace" if encoding.startswith("utf") else "replace"
    name = encoding.removesuffix("-sig").upper()
    text = io.TextIOWrapper(stream, encoding, errors)
    try:
        start = sample.decode(encoding, "replace")
        if start.count("\0") * 100 > len(start) + 200:
            raise OddsError(f"the file is not text in {name}. Save it as CSV, JSON or xlsx.")
        if errors == "replace":
            _note(f"{source_name(source)} is not Unicode, and is read as {name}")
        if start.startswith("\ufeff"):
            start = start.removeprefix(text.read(1))
        yield Text(text, start, name)
    except UnicodeError as error:
        raise OddsError(
            f"the file is not in {name} ({getattr(error, 'reason', error)}). Give "
            f"{argument('encoding')} the one that it was saved in."
        ) from None
    finally:
        text.detach()  # or it would close the stream


def is_frame(source: Source) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(source, pandas.DataFrame)


def source_name(source: Source) -> str:
    """What messages call a source."""
    if is_frame(source):
        return "the data frame"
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
    stream: Any = _stdin() if isinstance(source, str) and source == STDIN else source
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


def _stdin() -> IO[bytes]:
    if sys.stdin is None or sys.stdin.closed:
        raise OddsError("standard input is closed. Name a file, or pipe one in.")
    return sys.stdin.buffer


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Remember the files that one job reads, so that `is_input` can keep it from replacing one."""
    before = _FILES_READ.set(_FILES_READ.get() or [])
    try:
        yield
    finally:
        _FILES_READ.reset(before)


def is_input(path: str | os.PathLike[str]) -> bool:
    """Whether the job in hand has read this file, under any of its names."""
    read = filter(os.path.exists, _FILES_READ.get() or ())
    return os.path.exists(path) and any(os.path.samefile(path, other) for other in read)


def _opened(path: str | os.PathLike[str]) -> IO[bytes]:
    if (read := _FILES_READ.get()) is not None:
        read.append(os.fspath(path))
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise OddsError(f"cannot read {path}: {cause}. Check the path.") from None


def read_text(source: Source, encoding: str | None = None) -> str:
    """The whole of a small file, such as a bet, a game or a shoe, with plain newlines."""
    check_encoding(encoding)
    with open_bytes(source) as stream:
        data = stream.read(MAX_SMALL_FILE + 1)
    if len(data) > MAX_SMALL_FILE:
        raise OddsError(
            f"{source_name(source)} is over {MAX_SMALL_FILE:,} bytes. Check that it is the "
            "right file."
        )
    stream = io.BufferedReader(io.BytesIO(data), SAMPLE_BYTES)
    with located(source_name(source)), decoded(source, stream, encoding) as text:
        return _plain_lines(text.stream.read())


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
