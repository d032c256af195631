"""The keys of an engine's replies that the protocol does not have."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from odds.validate.engine.replies import KEYS

_MOST_KEPT = 1000
_DEEPEST = 5

_Cards = tuple[str, ...]


class OtherKeys:
    """Tells a key that follows the cards, and so says something about play, from a label.

    A label is constant, or else changes when the same cards are sent again, as a time or a serial
    number does. A key inside an object goes by its path, such as `meta.dragon`.
    """

    def __init__(self) -> None:
        self._first_values: dict[str, str] = {}
        self._times_the_same: Counter[str] = Counter()
        self._values_by_cards: dict[_Cards, dict[str, str]] = {}
        self._changed_on_the_same_cards: set[str] = set()

    def expect_again(self, deals: Iterable[_Cards]) -> None:
        """Keep the replies to these cards, which will be sent more than once."""
        self._values_by_cards = {cards: {} for cards in deals}

    def add(self, cards: _Cards, reply: Mapping[Any, Any]) -> None:
        earlier = self._values_by_cards.get(cards, {})
        for path, value in _flat({key: reply[key] for key in reply.keys() - KEYS}):
            if path not in self._first_values and len(self._first_values) >= _MOST_KEPT:
                continue
            self._times_the_same[path] += self._first_values.setdefault(path, value) == value
            if earlier.setdefault(path, value) != value:
                self._changed_on_the_same_cards.add(path)

    @property
    def names(self) -> list[str]:
        return sorted(self._first_values)

    def follows_the_cards(self, name: str, replies: int) -> bool:
        """Whether a key varies over so many `replies`, but never between two to the same cards."""
        return self._times_the_same[name] < replies and name not in self._changed_on_the_same_cards


def _flat(fields: Mapping[Any, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    for key, value in fields.items():
        path = (*above, str(key))
        if isinstance(value, Mapping) and len(path) < _DEEPEST:
            yield from _flat(value, path)
        else:
            yield ".".join(path), repr(value)
