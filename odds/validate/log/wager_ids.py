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

    `reused` are those that may: the id comes back on another coup, as when a counter starts again,
    or its column may hold the ids of something else.
    """

    def __init__(self) -> None:
        self.checked = 0
        self.twice, self.reused = RowTally(), RowTally()
        self._seen: OrderedDict[Hashable, tuple[int, int, bytes, Hashable]] = OrderedDict()

    def check(self, coups: CoupBatch, is_a_guess: bool) -> Iterator[int]:
        """The places of the rows that fail. One id may cover several different bets."""
        rows = zip(
            coups.wager_ids, coups.shoes or repeat(()), coups.bettors or repeat(""), strict=False
        )
        for place, (name, shoe, bettor) in enumerate(rows):
            bets, again = coups.bets[place], coups.repeats[place]
            is_open = bets.amounts and all(amount is None for amount in bets.amounts)
            if name is None or is_open or not any(bets.stakes):
                continue
            self.checked += not is_a_guess
            key = name, bettor, tuple(stake and stake.name for stake in bets.stakes)
            row, coup = coups.rows[place], again.first if again else coups.serials[place]
            cards = coups.player[place] + coups.banker[place]
            first_row, first_coup, first_cards, first_shoe = self._seen.get(key, (0, -1, b"", None))
            is_same_coup = first_coup == coup or (cards and cards == first_cards)
            is_sure = shoe == first_shoe and not is_a_guess
            if not (is_same_coup or is_sure):
                self._seen[key] = row, coup, cards, shoe
            elif is_same_coup and is_sure:
                self.twice.add(row, f"the wager {quoted(name)} was settled in row {first_row}.")
                yield place
            else:
                self.reused.add(row)
            if len(self._seen) > _REMEMBERED:
                self._seen.popitem(last=False)
