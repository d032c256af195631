"""The keys of an engine's replies that the protocol does not have."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

_MOST_KEPT = 1000
_DEEPEST = 5

_Cards = tuple[str, ...]
_Part = tuple[str, int]  # a key's path, and the place of a word in its value


class OtherKeys:
    """Tells a key that follows the cards, and so says something about play, from a label.

    A label is constant, or else changes when the same cards are sent again, as a time or a serial
    number does. A key inside an object goes by its path, such as `meta.dragon`.
    """

    def __init__(self, known: Collection[str]) -> None:
        self._known = known
        self._first_values: dict[_Part, str] = {}
        self._times_the_same: Counter[_Part] = Counter()
        self._values_by_cards: dict[_Cards, dict[_Part, str]] = {}
        self._changed_on_the_same_cards: set[_Part] = set()

    def expect_again(self, deals: Iterable[_Cards]) -> None:
        """Keep the replies to these cards, which will be sent more than once."""
        self._values_by_cards = {cards: {} for cards in deals}

    def add(self, cards: _Cards, reply: Mapping[Any, Any]) -> None:
        earlier = self._values_by_cards.get(cards, {})
        for path, value in _flat({key: reply[key] for key in reply.keys() - self._known}):
            if path not in self._first_values and len(self._first_values) >= _MOST_KEPT:
                continue
            self._times_the_same[path] += self._first_values.setdefault(path, value) == value
            if earlier.setdefault(path, value) != value:
                self._changed_on_the_same_cards.add(path)

    @property
    def names(self) -> list[str]:
        return sorted({name for name, _ in self._first_values})

    def follows_the_cards(self, name: str, replies: int) -> bool:
        """Whether a key varies over so many `replies`, but never between two to the same cards."""
        return any(
            part[0] == name and same < replies and part not in self._changed_on_the_same_cards
            for part, same in self._times_the_same.items()
        )


def _flat(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[_Part, str]]:
    """Each item and each word by itself, so that a serial number hides nothing beside it."""
    if isinstance(value, Mapping | list | tuple) and value and len(path) < _DEEPEST:
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value, 1):
            yield from _flat(item, (*path, str(key)))
    else:
        for place, word in enumerate(repr(value).split()):
            yield (".".join(path), place), word
