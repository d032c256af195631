"""What every way of reaching an engine shares."""

from collections.abc import Callable, Sequence

MAX_REPLY_BYTES = 1 << 20

Request = Callable[[int], Sequence[str]]  # the cards of the nth request
