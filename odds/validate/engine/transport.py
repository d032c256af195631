"""What every way of reaching an engine shares."""

import re
from collections.abc import Callable, Iterable, Sequence

MAX_REPLY_BYTES = 1 << 20

# The nth request: a list of cards for an engine, or a string of results for a scoreboard.
Request = Callable[[int], Sequence[str]]

# Hiding a shorter value, such as the 8 of `--decks 8`, would garble the engine's own message.
_SHORTEST_SECRET = 4


def as_json(sent: Sequence[str]) -> str:
    if isinstance(sent, str):
        return f'{{"results": "{sent}"}}'
    return '{"cards": ["' + '", "'.join(sent) + '"]}'


def in_words(sent: Sequence[str]) -> str:
    return f"results were {sent}" if isinstance(sent, str) else f"cards were {' '.join(sent)}"


def hide(secrets: Iterable[str], text: str) -> str:
    """What an engine said, with stars in place of any secret that it repeats."""
    forms = (form for s in secrets if len(s) >= _SHORTEST_SECRET for form in (s, repr(s)[1:-1]))
    hidden = sorted(forms, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, hidden)), "***", text) if hidden else text
