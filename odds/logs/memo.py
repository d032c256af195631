"""Remember a function's answers, so that a million cells need only a few hundred parses."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_MOST_KEPT = 30_000


class Memo(dict[Key, Value]):
    """Unlike `lru_cache`, a hit costs one dictionary lookup. When it is full it starts again."""

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self.function = function

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _MOST_KEPT:
            self.clear()
        value = self[key] = self.function(key)
        return value

    def each(self, keys: Iterable[Key]) -> list[Value]:
        return list(map(self.__getitem__, keys))
