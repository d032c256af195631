"""Prices for tables and their checks. Bets that differ only in their pays are counted once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from odds.analysis.pricing import PricedBet, price, priced, priced_cases
from odds.bets.bet import Bet
from odds.bets.expressions import Expression
from odds.game.shoe import Shoe, Stock
from odds.game.tableau import Tableau
from odds.ways.by_decks import EVERY_SHOE, coefficients, ways_at, ways_by_decks
from odds.ways.cases import BetCase, CaseCounter
from odds.ways.lines import LineCounter


@dataclass(frozen=True)
class _BetKey:
    """A bet that every coup offers, as equal to any other that is counted in the same way."""

    conditions: tuple[Expression, ...]
    scope: tuple[int, ...]
    bet: Bet = field(compare=False)


def _lines(bet: Bet) -> _BetKey:
    return _BetKey(tuple(line.when.expression for line in bet.lines), bet.scope, bet)


@lru_cache(maxsize=4096)
def _ways(lines: _BetKey, stock: Stock, tableau: Tableau) -> list[int]:
    return LineCounter(lines.bet, tableau).ways(stock)


@lru_cache(maxsize=256)
def _ways_by_decks(lines: _BetKey, tableau: Tableau) -> list[list[int]]:
    return ways_by_decks(lines.bet, tableau)


@lru_cache(maxsize=256)
def _cases(lines: _BetKey, stock: Stock, tableau: Tableau) -> Mapping[BetCase, int]:
    return CaseCounter(lines.bet, tableau).ways(stock)


@lru_cache(maxsize=4096)
def cached_price(bet: Bet, stock: Stock, tableau: Tableau) -> PricedBet:
    if bet.offer:
        return price(bet, stock, tableau)
    if bet.scope:
        return priced_cases(bet, _cases(_lines(bet), stock, tableau), stock.infinite)
    return priced(bet, _ways(_lines(bet), stock, tableau), stock.infinite)


def price_by_decks(bet: Bet, decks: int | None, tableau: Tableau) -> PricedBet:
    """The bet on a fresh shoe, or on the infinite one for None. One count serves them all."""
    if bet.offer:
        return cached_price(bet, Shoe.from_decks(decks or "inf").stock, tableau)
    if not bet.scope:
        return priced(bet, ways_at(_ways_by_decks(_lines(bet), tableau), decks), decks is None)
    cases = _cases(_lines(bet), EVERY_SHOE, tableau)
    ways = ways_at([coefficients(count, tableau) for count in cases.values()], decks)
    dealt = {case: count for case, count in zip(cases, ways, strict=True) if count}
    return priced_cases(bet, dealt, decks is None)
