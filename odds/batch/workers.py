"""Sharing work out: how many workers, and their results in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from numbers import Integral
from typing import TypeVar

from odds.errors import Argument, OddsError, quoted

MAX_JOBS = 1024

Task = TypeVar("Task")
Result = TypeVar("Result")


def worker_count(jobs: int | None) -> int:
    """`jobs`, or one for each core that this process may use."""
    if jobs is None:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return len(usable) or os.cpu_count() or 1
    if not isinstance(jobs, Integral) or not 1 <= jobs <= MAX_JOBS:
        raise OddsError(
            "{} must be from 1 to {}, not {}.", Argument("jobs"), MAX_JOBS, quoted(jobs)
        )
    return int(jobs)


def in_order(
    executor: Executor, work: Callable[[Task], Result], tasks: Iterable[Task], ahead: int
) -> Generator[Result, None, None]:
    """Like `executor.map`, but with only `ahead` tasks out at a time, so memory stays flat."""
    running: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            running.append(executor.submit(work, task))
            if len(running) >= ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
