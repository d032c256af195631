"""Count each coup that fails once, however many of its rows and claims are wrong."""

# A coup's further bets and its shoe's copies are checked within this many failures of it.
_REMEMBERED = 100_000


class Failures:
    def __init__(self) -> None:
        self.count = 0
        self._recent: set[int] = set()
        self._earlier: set[int] = set()

    def add(self, coup: int) -> None:
        if coup in self._recent or coup in self._earlier:
            return
        self.count += 1
        self._recent.add(coup)
        if len(self._recent) >= _REMEMBERED:
            self._earlier, self._recent = self._recent, set()
