"""A few hundred coups that catch every known fault and every one-cell change to the tableau.

Where it can, each is chosen so that the fault changes the winner, not only the cards taken.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product

from odds.bets.bet import Bet
from odds.game.cards import Card
from odds.game.coup import Coup
from odds.game.tableau import LOWEST_NATURAL, Tableau, has_natural
from odds.validate.engine.case_sets import matching_cases
from odds.validate.engine.cases import CARD_NAMED, DEAL_ORDERS, DealOrder
from odds.validate.engine.look_alikes import CardNames, telling_apart
from odds.validate.engine.picker import CardPicker
from odds.validate.faults.dealer import PLAYER, Dealer
from odds.validate.faults.pay_faults import pay_faults
from odds.validate.faults.rule_faults import named_faults
from odds.ways.question import LineFinder

_PER_CELL = 2
_PER_FAULT = 3
_CANDIDATES = 6000


@lru_cache(maxsize=16)
def small_set(tableau: Tableau, bets: tuple[Bet, ...]) -> tuple[CardNames, ...]:
    """The cards of each case: Player's two, Banker's two, then the rest."""
    for_the_deal, spare, coups = _before_the_bets(tableau)
    chosen = list(for_the_deal)
    for bet in bets:
        for test in _payout_tests(bet):
            _cover(chosen, spare, lambda names: test(coups[names]), 1)  # noqa: B023
        chosen += telling_apart(bet, tableau, coups)
    return tuple(dict.fromkeys(chosen))


@lru_cache(maxsize=4)
def _before_the_bets(
    tableau: Tableau,
) -> tuple[Sequence[CardNames], Sequence[CardNames], Mapping[CardNames, Coup]]:
    """The cases that test the deal, spare ones to choose more from, and the coups of both."""
    right = Dealer(tableau)
    picker, order = CardPicker(3), DealOrder(DEAL_ORDERS[0], tableau.printed)
    chosen = [*_every_opening(right, picker), *_every_cell(right, picker)]
    any_cards = (picker.completed(()) for _ in range(_CANDIDATES // 2))
    spare = list(map(order.with_printed, (*any_cards, *matching_cases(_CANDIDATES // 2))))
    for fault in named_faults(tableau):
        wrong = fault.given_to(right)
        if fault.words and not wrong.keeps_a_card:  # No one coup shows that.
            _cover(chosen, spare, _changes_winner(right, wrong), _PER_FAULT)
    coups = {n: order.coup(n, *order.case(n, tableau)[2][2:]) for n in (*chosen, *spare)}
    return chosen, spare, coups


def _cover(
    chosen: list[CardNames],
    spare: Sequence[CardNames],
    test: Callable[[CardNames], bool],
    times: int,
) -> None:
    """Add spare cases to `chosen` until so many pass the test."""
    missing = times - len(list(islice(filter(test, chosen), times)))
    chosen.extend(
        islice((names for names in spare if test(names) and names not in chosen), missing)
    )


def _changes_winner(right: Dealer, wrong: Dealer) -> Callable[[CardNames], bool]:
    def test(names: CardNames) -> bool:
        cards: list[Card] = [CARD_NAMED[name] for name in names]
        expected, got = right.deal(cards), wrong.deal(cards)
        return bool(expected and got and expected.winner != got.winner)

    return test


def _with_totals(
    picker: CardPicker, printed: Sequence[Card], player: int, banker: int, fifth: int, sixth: int
) -> CardNames:
    first, other = printed[0].value if printed else picker.below(10), picker.below(10)
    values = (first, (player - first) % 10, other, (banker - other) % 10, fifth, sixth)
    return picker.completed((*map(str, printed), *picker.pick(values)[len(printed) :]))


def _telling(candidates: Iterable[CardNames], right: Dealer, wrong: Dealer) -> CardNames:
    """The first candidate whose winner `wrong` changes, or else the last."""
    test = _changes_winner(right, wrong)
    for names in candidates:
        if test(names):
            break
    return names


def _every_opening(right: Dealer, picker: CardPicker) -> Iterator[CardNames]:
    printed = right.tableau.printed
    for player, banker in product(range(10), repeat=2):
        wrong = right._replace(flips=frozenset([(PLAYER, player)]))
        if has_natural(player, banker):
            wrong = right._replace(naturals="never")
        tries = (
            _with_totals(picker, printed, player, banker, picker.below(10), picker.below(10))
            for _ in range(60)
        )
        yield _telling(tries, right, wrong)


def _every_cell(right: Dealer, picker: CardPicker) -> Iterator[CardNames]:
    for banker, third in product(range(LOWEST_NATURAL), (None, *range(10))):
        totals = [
            n for n in range(LOWEST_NATURAL) if right.draws((PLAYER, n)) == (third is not None)
        ]
        wrong = right._replace(flips=frozenset([(banker, third)]))
        for _ in range(_PER_CELL if totals else 0):
            tries = (
                _with_totals(
                    picker,
                    right.tableau.printed,
                    totals[picker.below(len(totals))],
                    banker,
                    picker.below(10) if third is None else third,
                    picker.below(10),
                )
                for _ in range(200)
            )
            yield _telling(tries, right, wrong)


def _payout_tests(bet: Bet) -> Iterator[Callable[[Coup], bool]]:
    """A test for each line of the bet, and for each known way to pay it wrongly."""
    finder = LineFinder(bet)

    def pays(finder: LineFinder) -> Callable[[Coup], object]:
        net_pays = finder.bet.net_pays
        return lambda coup: net_pays[finder.line(coup) or 0]

    def reaches(line: int) -> Callable[[Coup], bool]:
        return lambda coup: finder.line(coup) == line

    def exposes(wrong: Bet) -> Callable[[Coup], bool]:
        right_pays, wrong_pays = pays(finder), pays(LineFinder(wrong))
        return lambda coup: right_pays(coup) != wrong_pays(coup)

    yield from map(reaches, range(len(bet.lines)))
    yield from (exposes(fault.bet) for fault in pay_faults(bet))
