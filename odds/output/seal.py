"""Tell a report or a plot that is as we wrote it from a file that somebody else made or changed.

Each ends in a seal: a comment with the hash of all that comes before it. A workbook from 1.0.0 has
none, but a program that saves one puts its own name and the time in its properties.
"""

import io
import re
import zlib
from hashlib import sha256
from zipfile import BadZipFile, ZipFile

_SEAL = re.compile(rb"odds seal ([0-9a-f]{64}).{0,40}\Z", re.DOTALL)
_PNG_END = 12  # the bytes of its closing chunk
_UNSAVED_WORKBOOK = {
    "docProps/core.xml": b">1980-01-01T00:00:00Z</dcterms:modified>",
    "docProps/app.xml": b"<AppVersion>12.0000<",
}


def sealed(data: bytes, format: str) -> bytes:
    """A file in the format `html`, `svg`, `pdf`, `png` or `xlsx`, with its seal."""
    if format == "png":
        text = b"tEXtComment\0"
        start = data[:-_PNG_END] + (len(text + _seal(b"")) - 4).to_bytes(4) + text
        return start + _seal(start) + zlib.crc32(text + _seal(start)).to_bytes(4) + data[-_PNG_END:]
    if format == "xlsx":  # A zip archive ends in the length of its comment, and then that comment.
        start, end = data[:-2] + len(_seal(b"")).to_bytes(2, "little"), b""
    elif format == "pdf":
        body, word, end = data.rpartition(b"startxref")
        start, end = body + b"% ", b"\n" + word + end
    else:
        start, end = data + b"<!-- ", b" -->\n"
    return start + _seal(start) + end


def _seal(before: bytes) -> bytes:
    """Line ends do not count, since git may change them."""
    return b"odds seal " + sha256(before.replace(b"\r\n", b"\n")).hexdigest().encode()


def has_its_seal(data: bytes) -> bool:
    found = _SEAL.search(data)
    return found is not None and found[0].startswith(_seal(data[: found.start()]))


def is_ours(data: bytes) -> bool:
    """Whether these bytes are a report or a plot of ours that nobody has changed."""
    if _SEAL.search(data):
        return has_its_seal(data)
    try:
        with ZipFile(io.BytesIO(data)) as book:
            return all(mark in book.read(part) for part, mark in _UNSAVED_WORKBOOK.items())
    except (BadZipFile, KeyError):
        return False
