"""How often a faulty dealer's coups end each way.

The common faults read an opening hand only through its sum. So the shoe's ways are gathered once
for each pair of sums, and each dealer is asked about one opening of each.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product

from odds.game.cards import KINDS, Detail
from odds.game.coup import Ending
from odds.game.enumerator import VALUES
from odds.game.shoe import Stock
from odds.validate.faults.dealer import Dealer, DealtCoup

_CARDS = KINDS[Detail.VALUES]

# The ways of six cards, by the fifth card's value and then the sixth's.
_LastTwo = list[list[int]]


@lru_cache(maxsize=256)
def faulty_endings(dealer: Dealer, stock: Stock) -> Counter[Ending]:
    """The ways of each ending, with the totals as the dealer adds them up."""
    counts = [0] * 10
    for card, count in stock.by_kind().items():
        counts[dealer.worth(card) % 10] += count
    by_value = dealer._replace(points=(0, 0, 0, 0))
    endings: Counter[Ending] = Counter()
    for sums, last_two in _ways_by_sums(tuple(counts), stock.infinite).items():
        opening = [value for total in sums for value in (total // 2, total - total // 2)]
        for ending, ways in _finishes(by_value, opening, last_two):
            endings[ending] += ways
    return endings


def _finishes(
    dealer: Dealer, opening: Sequence[int], last_two: _LastTwo
) -> Iterator[tuple[Ending, int]]:
    for fifth, by_sixth in enumerate(last_two):
        # The sixth card decides nothing, so a zero stands in for it and its value is added after.
        dealt = dealer.deal([_CARDS[value] for value in (*opening, fifth, 0)])
        assert dealt, "a common fault takes at most six cards"
        if dealt.player_cards + dealt.banker_cards < 6:
            yield _ending(dealt, 0), sum(by_sixth)
        else:
            yield from ((_ending(dealt, sixth), ways) for sixth, ways in enumerate(by_sixth))


def _ending(dealt: DealtCoup, sixth: int) -> Ending:
    player, banker = dealt.player_sum % 10, (dealt.banker_sum + sixth) % 10
    return Ending(player, banker, dealt.player_cards, dealt.banker_cards)


@lru_cache(maxsize=8)
def _ways_by_sums(counts: tuple[int, ...], infinite: bool) -> dict[tuple[int, int], _LastTwo]:
    taken = 0 if infinite else 1
    found: dict[tuple[int, int], _LastTwo] = defaultdict(lambda: [[0] * 10 for _ in VALUES])
    for player, banker in product(combinations_with_replacement(VALUES, 2), repeat=2):
        left, ways = list(counts), len(set(player)) * len(set(banker))
        for value in player + banker:
            ways *= left[value]
            left[value] -= taken
        for fifth, by_sixth in enumerate(found[sum(player), sum(banker)]):
            five = ways * left[fifth]
            for sixth in VALUES:
                by_sixth[sixth] += five * left[sixth]
            by_sixth[fifth] -= five * taken
    return found
