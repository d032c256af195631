"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic

import click

from odds.progress import Progress

_QUIET_SECONDS = 1


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Yields `advance(done, total)`. A new total starts a new bar."""
    with ExitStack() as stack:
        bar = None

        def advance(done: int, total: int) -> None:
            nonlocal bar
            if not sys.stderr.isatty():
                return
            if bar is None or bar.length != total or done < bar.pos:
                stack.close()
                bar = stack.enter_context(
                    click.progressbar(
                        length=total,
                        label=label,
                        file=sys.stderr,
                        show_pos=True,
                        show_percent=True,
                        width=24,
                    )
                )
            bar.update(done - bar.pos)

        yield advance


@contextmanager
def progress_if_long(label: str) -> Iterator[Progress]:
    """A `progress_bar` in hundredths, which appears only once the work has taken a while."""
    due = monotonic() + _QUIET_SECONDS
    with progress_bar(label) as advance:
        yield lambda done, total: advance(100 * done // total, 100) if monotonic() > due else None
