"""Progress for work that is mostly over at once, and is counted in no unit that a user knows."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from odds.cli.progress import progress_bar
from odds.progress import Progress

_QUIET_SECONDS = 1


@contextmanager
def progress_if_long(label: str) -> Iterator[Progress]:
    """A `progress_bar` in hundredths, which appears only once the work has taken a while."""
    due = monotonic() + _QUIET_SECONDS
    with progress_bar(label) as advance:
        yield lambda done, total: advance(100 * done // total, 100) if monotonic() > due else None
