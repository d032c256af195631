"""A wager that is settled twice, as its id shows."""

from collections import OrderedDict
from collections.abc import Hashable, Iterator
from itertools import repeat

from odds.errors import quoted
from odds.logs.records import CoupBatch
from odds.validate.findings import RowTally

_REMEMBERED = 100_000


class WagerIdCheck:
    """`twice` are the rows that settle a wager again on its own coup.

    An id that comes back on another coup is `reused`. That may be a counter which starts again.
    """

    def __init__(self) -> None:
        self.checked = 0
        self.twice, self.reused = RowTally(), RowTally()
        self._seen: OrderedDict[Hashable, tuple[int, int, bytes]] = OrderedDict()

    def check(self, coups: CoupBatch) -> Iterator[int]:
        """The places of the rows that fail. One id may cover several different bets."""
        owners = zip(coups.shoes or repeat(()), coups.bettors or repeat(""), strict=False)
        for place, (name, owner) in enumerate(zip(coups.wager_ids, owners, strict=False)):
            bets, again = coups.bets[place], coups.repeats[place]
            is_open = bets.amounts and all(amount is None for amount in bets.amounts)
            if name is None or is_open or not any(bets.stakes):
                continue
            self.checked += 1
            key = name, owner, tuple(stake and stake.name for stake in bets.stakes)
            row, coup = coups.rows[place], again.first if again else coups.serials[place]
            cards = coups.player[place] + coups.banker[place]
            first_row, first_coup, first_cards = self._seen.get(key, (0, -1, b""))
            example = f"the wager {quoted(name)} was settled in row {first_row}."
            if key not in self._seen:
                self._seen[key] = row, coup, cards
            elif first_coup == coup or (cards and cards == first_cards):
                self.twice.add(row, example)
                yield place
            else:
                self.reused.add(row, example)
            if len(self._seen) > _REMEMBERED:
                self._seen.popitem(last=False)
