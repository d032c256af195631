"""Write a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from odds.errors import OddsError

_DRAFTS: set[str] = set()


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that cannot take a file, before any long work is done for it."""
    target = os.path.realpath(path)
    if os.path.exists(path) and not os.path.isfile(path):
        raise OddsError(f"cannot write {path}: it is not a regular file. Name a file.")
    if not os.fspath(path) or not os.path.isdir(os.path.dirname(target)):
        raise OddsError(f"cannot write {path}: its folder does not exist. Make it first.")
    if os.path.splitext(target)[1].lower() != os.path.splitext(path)[1].lower():
        raise OddsError(
            f"cannot write {path}: it is a link to {target}, a file of another kind, which would "
            "be lost. Name another file."
        )
    with _draft_in(os.path.dirname(target), path):
        pass


def check_folder_writable(folder: str | os.PathLike[str]) -> None:
    """Refuse a folder that cannot take files, or cannot be made. It makes nothing."""
    nearest = os.path.abspath(folder)
    while not os.path.lexists(nearest) and nearest != os.path.dirname(nearest):
        nearest = os.path.dirname(nearest)
    with _draft_in(nearest, folder):
        pass


@contextmanager
def _draft_in(folder: str, path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that is gone after the block. An error speaks of `path`."""
    draft = os.path.join(folder, f".odds-{os.urandom(6).hex()}.tmp")
    _DRAFTS.add(draft)
    try:
        with open(draft, "xb") as file:
            yield file
    except OSError as error:
        raise OddsError(
            f"cannot write {path}: {error.strerror}. Choose a folder that exists and is writable."
        ) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)
        _DRAFTS.discard(draft)


def drop_drafts() -> None:
    """Remove the files that are half written, for a process that is about to be killed."""
    for draft in list(_DRAFTS):
        with suppress(OSError):
            os.unlink(draft)


@contextmanager
def atomic_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that replaces `path` if the block succeeds, and vanishes if it does not."""
    check_writable(path)
    with _replacing(os.path.realpath(path), path) as file:
        yield file


@contextmanager
def _replacing(target: str, path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    with _draft_in(os.path.dirname(target), path) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
        file.close()
        if os.path.exists(target) and not os.path.islink(target):
            os.chmod(file.name, os.stat(target).st_mode)
        os.replace(file.name, target)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Replace `path` with `text`, as UTF-8 with the same bytes on every system."""
    with atomic_file(path) as file:
        file.write(text.encode())


def write_in_folder(folder: str | os.PathLike[str], name: str, text: str) -> None:
    """`write_text`, for a name that the user did not choose: a link is replaced, not followed."""
    path = os.path.join(folder, name)
    with _replacing(path, path) as file:
        file.write(text.encode())
