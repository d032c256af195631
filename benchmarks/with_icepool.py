"""The main job's five outcomes, counted with icepool, a general library for dice and cards."""

from collections import Counter
from math import perm

import icepool

COUNTS = {value: 32 if value else 128 for value in range(10)}
AGAINST = {3: {*range(10)} - {8}, 4: range(2, 8), 5: range(4, 8), 6: (6, 7), 7: ()}


def finish(player, banker, fifth, sixth):
    """Both totals, and whether each hand drew."""
    if max(player, banker) > 7:
        return player, banker, False, False
    if player > 5:
        return player, (banker + fifth * (banker < 6)) % 10, False, banker < 6
    draws = banker < 3 or fifth in AGAINST[banker]
    return (player + fifth) % 10, (banker + sixth * draws) % 10, True, draws


class Coup(icepool.MultisetEvaluator):
    """Hands of 2, 2, 1 and 1 cards, each added up as icepool passes over the values."""

    def next_state(self, state, order, value, counts):
        return tuple(
            (total + value * n) % 10 for total, n in zip(state or (0,) * 4, counts, strict=True)
        )

    def final_outcome(self, state, *_, **__):
        return finish(*state)


endings = Coup().evaluate(icepool.Deck(COUNTS).deal((2, 2, 1, 1)))
ways = Counter()
for (player, banker, player_drew, banker_drew), weight in endings.items():
    count = weight * perm(416, 6) // endings.denominator()
    ways["tie" if player == banker else "player" if player > banker else "banker"] += count
    ways["dragon7"] += count * (banker_drew and banker == 7 > player)
    ways["panda8"] += count * (player_drew and player == 8 > banker)
assert (ways["banker"], ways["panda8"]) == (2292252566437888, 172660763262976)
print(ways)
