"""Write a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from odds.errors import OddsError


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that cannot take a file, before any long work is done for it."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise OddsError(f"cannot write {path}: it is not a regular file. Name a file.")
    if not os.fspath(path) or not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        raise OddsError(f"cannot write {path}: its folder does not exist. Make it first.")


@contextmanager
def atomic_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that replaces `path` if the block succeeds, and vanishes if it does not."""
    check_writable(path)
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".odds-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except OSError as error:
        raise OddsError(
            f"cannot write {path}: {error.strerror}. Choose a folder that exists and is writable."
        ) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Replace `path` with `text`, as UTF-8 with the same bytes on every system."""
    with atomic_file(path) as file:
        file.write(text.encode())
