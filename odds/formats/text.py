"""Bytes to text."""

import os

from odds.errors import OddsError

MAX_SMALL_FILE = 1_000_000


def read_text(path: str | os.PathLike[str]) -> str:
    """The whole of a small file, such as a bet, a game or a shoe, with plain newlines."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_SMALL_FILE + 1)
    except OSError as error:
        raise OddsError(f"cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > MAX_SMALL_FILE:
        raise OddsError(
            f"{path} is over {MAX_SMALL_FILE:,} bytes. Check that it is the right file."
        )
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8")
    except UnicodeDecodeError:
        raise OddsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
