"""What every way of reaching an engine shares."""

import re
from collections.abc import Callable, Iterable, Sequence

MAX_REPLY_BYTES = 1 << 20

Request = Callable[[int], Sequence[str]]  # the cards of the nth request

# Hiding a shorter value, such as the 8 of `--decks 8`, would garble the engine's own message.
_SHORTEST_SECRET = 4


def hide(secrets: Iterable[str], text: str) -> str:
    """What an engine said, with stars in place of any secret that it repeats."""
    hidden = sorted((s for s in secrets if len(s) >= _SHORTEST_SECRET), key=len, reverse=True)
    return re.sub("|".join(map(re.escape, hidden)), "***", text) if hidden else text
