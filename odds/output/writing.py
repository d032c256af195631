"""Write a file whole or not at all, and never over a file that the user would miss."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from odds.errors import Argument, OddsError
from odds.sheets.text import is_input

_DRAFTS: set[str] = set()
_LARGEST_OUTPUT = 1 << 28


def check_writable(path: str | os.PathLike[str], force: bool) -> None:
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
    refuse_input(path)
    with _draft_in(os.path.dirname(target), path):
        if not force and os.path.exists(target) and not _may_replace(target):
            raise OddsError(
                "{} is not a file that odds wrote, or it was changed since. Name another file, "
                "or replace it with {}.",
                path,
                Argument("force"),
            )


def refuse_input(path: str | os.PathLike[str]) -> None:
    """Refuse to write over a file that the job has read. No option allows it."""
    if is_input(path):
        raise OddsError(
            f"cannot write {path}: it is also an input, and would be lost. Name another."
        )


def _may_replace(path: str) -> bool:
    from odds.output.seal import is_ours

    with open(path, "rb") as file:
        data = file.read(_LARGEST_OUTPUT)
    return not data or is_ours(data)  # An empty file, as `mktemp` makes, has nothing to lose.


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


def write_file(path: str | os.PathLike[str], data: bytes, force: bool) -> None:
    """Put `data` in `path`. Only `force` replaces a file that is not our own unchanged output."""
    check_writable(path, force)
    _replace(os.path.realpath(path), path, data)


def _replace(target: str, path: str | os.PathLike[str], data: bytes) -> None:
    with _draft_in(os.path.dirname(target), path) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        file.close()
        if os.path.exists(target) and not os.path.islink(target):
            os.chmod(file.name, os.stat(target).st_mode)
        try:
            os.replace(file.name, target)
        except PermissionError:  # The folder took the draft, so the file itself is locked.
            raise OddsError(
                f"cannot replace {path}: it is open in a program such as Excel, or it is "
                "read-only. Close it, or name another file."
            ) from None


def write_in_folder(folder: str | os.PathLike[str], name: str, text: str) -> None:
    """Write UTF-8 under a name that the user did not choose: a link is replaced, not followed."""
    path = os.path.join(folder, name)
    _replace(path, path, text.encode())
