"""Lines of text, with a limit on their length."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from odds.errors import OddsError
from odds.sheets.text import is_wrapping

_BLOCK = 1 << 16


def read_lines(text: IO[str], limit: int) -> Iterator[str]:
    """Each line. One that is no part of the data is left blank."""
    return chain.from_iterable(_blocks(text, limit))


def _blocks(text: IO[str], limit: int) -> Iterator[Iterable[str]]:
    """Many lines at a time, so that no Python code runs for each."""
    while block := text.read(min(_BLOCK, limit)):
        whole, newline, last = block.rpartition("\n")
        lines = io.StringIO(whole + newline, "\n")
        yield map(_unwrapped, lines) if "```" in whole or "\x1a" in whole else lines
        last += text.readline(limit + 1 - len(last))
        if len(last) > limit and not last.endswith("\n"):
            raise OddsError(f"a line is over {limit:,} characters. Break it up.")
        if last:
            yield [_unwrapped(last)]


def _unwrapped(line: str) -> str:
    return "\n" if is_wrapping(line) else line
