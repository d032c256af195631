"""How a long job tells its caller how far it has come."""

from collections.abc import Callable

# Called with the work done and its total. A job with several stages starts again at each.
Progress = Callable[[int, int], None]


def unwatched(done: int, total: int) -> None:
    """The progress of a job that nobody watches."""
