"""Cards that look random, and are the same in every run."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import cycle, islice, product

from odds.validate.engine.cases import CARDS, VALUE


class CardPicker:
    """Gives values their ranks and suits, and cases their spare cards, the same in every run."""

    def __init__(self, seed: int = 0) -> None:
        self._state = seed
        # Cycles of different prime lengths, so that they never fall into step.
        lengths = (4099, 1009, 1013, 1019, 1021, 1031, 1033, 1039, 1049, 1051)
        self.by_value = [
            self.cycle([name for name in CARDS if VALUE[name] == value], length)
            for value, length in enumerate(lengths)
        ]
        self.any_card = self.cycle(list(CARDS), 4111)
        tails = _stopping_tails()
        self.tails = cycle([self.pick(tails[self.below(len(tails))]) for _ in range(1061)])

    def below(self, stop: int) -> int:
        self._state = _next_state(self._state)
        return (self._state >> 33) % stop

    def cycle(self, names: Sequence[str], length: int) -> Iterator[str]:
        drawn, self._state = _drawn(self._state, tuple(names), length)
        return cycle(drawn)

    def pick(self, values: Iterable[int]) -> tuple[str, ...]:
        return tuple([next(self.by_value[value]) for value in values])

    def completed(self, cards: Sequence[str]) -> tuple[str, ...]:
        """Four to six cards, and spare ones after them."""
        return (*cards, *islice(self.any_card, 6 - len(cards)), *next(self.tails))


def _next_state(state: int) -> int:
    # Python's own generator may change between versions, and the vectors must not.
    return (state * 6364136223846793005 + 1442695040888963407) % 2**64


@lru_cache(maxsize=128)
def _drawn(state: int, names: tuple[str, ...], length: int) -> tuple[tuple[str, ...], int]:
    """The cards and the state after them. Every run asks for the same few."""
    drawn = []
    for _ in range(length):
        state = _next_state(state)
        drawn.append(names[(state >> 33) % len(names)])
    return tuple(drawn), state


@cache
def _stopping_tails() -> tuple[tuple[int, ...], ...]:
    return tuple(filter(_stops_any_dealer, product(range(10), repeat=4)))


def _stops_any_dealer(values: Sequence[int]) -> bool:
    """Whether every total passes through 7, 8 or 9: then even a looping engine stops in time."""
    sums = {sum(values[:cards]) % 10 for cards in range(len(values) + 1)}
    return all(any((total + added) % 10 >= 7 for added in sums) for total in range(10))
