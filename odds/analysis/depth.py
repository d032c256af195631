"""The exact chance of each running count after some cards are dealt, and the exact edge at it.

With n cards tagged t, the ways to deal j cards with running count r are the coefficient of
x**j y**r in the product, over the tags, of (1 + x y**t)**n. Which cards come first makes no
difference to a joint chance, so deal the coup first: the enumerator gives its return for each
multiset of tags that it takes, and the same product, less those cards, deals the rest.

A polynomial here is a list by power of x, each entry an integer that packs the powers of y.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, lcm, perm

from odds.analysis.removal import bet_removal
from odds.analysis.tags import Tags, by_label, missed_by
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.errors import Argument, Message, OddsError
from odds.game.cards import Detail
from odds.game.shoe import Shoe, Stock
from odds.game.tableau import Tableau
from odds.result import Result
from odds.ways import lines
from odds.ways.polynomial import BASE, exponents

# Cards in the shoe * cards dealt squared * the spread of the tags * bits per coefficient.
MAX_WORK = 2 * 10**12


@dataclass(frozen=True)
class CountRow:
    """One running count. `true_count` is per 52 unseen cards."""

    running_count: int
    true_count: Fraction
    probability: Fraction
    house_edge: Fraction


@dataclass(frozen=True)
class BetAtDepth:
    """Every running count that can arise, from the lowest. See `missed_by` for `tags_miss`."""

    tags: Mapping[str, int]
    counts: tuple[CountRow, ...]
    tags_miss: str | None = None

    @property
    def mean_house_edge(self) -> Fraction:
        """Always the house edge before any card was dealt."""
        return sum((row.probability * row.house_edge for row in self.counts), Fraction())


@dataclass(frozen=True, repr=False)
class DepthTable(Result):
    """What `count` returns for a `depth`."""

    shoe: Shoe
    depth: int
    bets: Mapping[str, BetAtDepth]
    warnings: tuple[str, ...]
    game: Game


def bet_at_depth(
    bet: Bet, stock: Stock, tableau: Tableau, tags: Tags | None, depth: int
) -> BetAtDepth:
    """The bet on the next coup, once `depth` cards of `stock` have been seen and counted.

    Without `tags` it suggests some, within the same budget of steps.
    """
    tags, spent = _suggested(bet, stock, tableau) if tags is None else (tags, 0)
    size = stock.size
    classes = sorted(set(tags))
    if size * max(depth, 100) ** 2 * (classes[-1] - classes[0] + 1) * size > MAX_WORK:
        raise OddsError(
            "this exact table is too large. Use fewer decks, less depth or smaller tags."
        )
    counts = stock.blurred(Detail.VALUES).counts
    held = [sum(n for n, tag in zip(counts, tags, strict=True) if tag == each) for each in classes]
    by_multiset = _ways_by_multiset(bet, stock, tableau, map(classes.index, tags), spent)
    weights, scale = _returns(bet, by_multiset, size, depth)
    deals = comb(size, depth)
    bits = (deals * (sum(weights.values()) + 1)).bit_length() + 64
    dealer = _DepthProduct(held, [(tag - classes[0]) * bits for tag in classes], depth)
    chances, returns = dealer.deal({(0,) * len(classes): 1}), dealer.deal(weights)
    rows = []
    mask = (1 << bits) - 1
    for power in range(chances.bit_length() // bits + 1):
        if ways := chances >> power * bits & mask:
            count = power + classes[0] * depth
            edge = 1 - Fraction(returns >> power * bits & mask, ways * scale)
            rows.append(
                CountRow(count, Fraction(52 * count, size - depth), Fraction(ways, deals), edge)
            )
    return BetAtDepth(by_label(tags), tuple(rows), missed_by(tags, bet.needs))


def _suggested(bet: Bet, stock: Stock, tableau: Tableau) -> tuple[Tags, int]:
    """The tags that effects of removal suggest, and the steps that those took."""
    spent = 0

    def spend(steps: int) -> None:
        nonlocal spent
        spent += steps
        # At least one more count as long as this one is to come.
        if spent + steps > lines.MAX_STEPS:
            raise lines.TooCostlyError(
                Message(
                    "{}: this bet is too costly to count once for each card (over {:,} steps), "
                    "so no tags are suggested. Give {}.",
                    bet.place(0),
                    lines.MAX_STEPS,
                    Argument("tags"),
                )
            )

    return tuple(bet_removal(bet, stock, tableau, spend).tags.values()), spent


def _ways_by_multiset(
    bet: Bet, stock: Stock, tableau: Tableau, class_of: Iterable[int], spent: int
) -> dict[tuple[int, ...], list[int]]:
    """The ways of each line, by how many cards of each class the coup takes from the shoe."""
    marks = [BASE**each for each in class_of]
    by_tag = lines.LineCounter(bet, tableau).ways_by_tag(stock, marks, spent)
    return {exponents(multiset, len(set(marks))): ways for multiset, ways in by_tag.items()}


def _returns(
    bet: Bet, by_multiset: Mapping[tuple[int, ...], Sequence[int]], size: int, depth: int
) -> tuple[dict[tuple[int, ...], int], int]:
    """A weight for each multiset of tag classes that a coup can take, and the weights' unit.

    Returns are gross, per unit put up, so that no packed coefficient is negative. After a coup of
    k cards there are comb(size - k, depth) deals; the factors below put all k on one denominator.
    """
    unit = lcm(*(pays.denominator for pays in bet.mean_pays))
    gross = [int((pays + 1) * unit) for pays in bet.mean_pays]
    unseen = size - depth
    weights = {}
    for taken, line_ways in by_multiset.items():
        cards = sum(taken)
        returned = sum(map(int.__mul__, line_ways, gross))
        weights[taken] = returned * perm(size, cards) * perm(unseen - cards, 6 - cards)
    sequences = sum(map(sum, by_multiset.values()))
    return weights, unit * sequences * perm(unseen, 6)


class _DepthProduct:
    """Multiplies out the product. `shifts` are the bits that a card of each class moves y by."""

    def __init__(self, held: Sequence[int], shifts: Sequence[int], depth: int) -> None:
        self.held, self.shifts, self.depth = held, shifts, depth

    def deal(self, weights: Mapping[tuple[int, ...], int]) -> int:
        """The coefficient of x**depth in the weighted sum of products, each less some cards."""
        # All of the products share every factor but six of each class.
        polynomial = self._sum(weights, 0)
        shared = [
            shift for n, shift in zip(self.held, self.shifts, strict=True) for _ in range(n - 6)
        ]
        for dealt, shift in enumerate(shared):
            self._multiply(polynomial, shift, lowest=self.depth - (len(shared) - dealt - 1))
        return polynomial[self.depth] if self.depth < len(polynomial) else 0

    def _sum(self, weights: Mapping[tuple[int, ...], int], index: int) -> list[int]:
        """Horner's rule, on the unshared factors of one class after another."""
        if index == len(self.held):
            return [sum(weights.values())]
        by_taken: dict[int, dict[tuple[int, ...], int]] = defaultdict(dict)
        for taken, weight in weights.items():
            by_taken[taken[index]][taken] = weight
        polynomial: list[int] = []
        for taken_here in range(min(self.held[index], 6) + 1):
            self._multiply(polynomial, self.shifts[index])
            if taken_here in by_taken:
                part = self._sum(by_taken[taken_here], index + 1)
                polynomial += [0] * (len(part) - len(polynomial))
                for power, coefficient in enumerate(part):
                    polynomial[power] += coefficient
        return polynomial

    def _multiply(self, polynomial: list[int], shift: int, lowest: int = 1) -> None:
        """Times one card's (1 + x y**t), in place, for the powers of x that can still matter."""
        if len(polynomial) <= self.depth:
            polynomial.append(0)
        for power in range(len(polynomial) - 1, max(lowest, 1) - 1, -1):
            polynomial[power] += polynomial[power - 1] << shift
