"""Prices for a check. Bets that differ only in their pays are counted once."""

from dataclasses import dataclass, field
from functools import lru_cache

from odds.analysis.pricing import PricedBet, price, priced
from odds.bets.bet import Bet
from odds.bets.expressions import Expression
from odds.game.shoe import Stock
from odds.game.tableau import Tableau
from odds.ways.by_decks import ways_at, ways_by_decks
from odds.ways.lines import LineCounter


@dataclass(frozen=True)
class _Lines:
    """A bet, as equal to any other with the same conditions."""

    conditions: tuple[Expression, ...]
    bet: Bet = field(compare=False)


def _lines(bet: Bet) -> _Lines:
    return _Lines(tuple(line.when.expression for line in bet.lines), bet)


@lru_cache(maxsize=4096)
def _ways(lines: _Lines, stock: Stock, tableau: Tableau) -> list[int]:
    return LineCounter(lines.bet, tableau).ways(stock)


@lru_cache(maxsize=256)
def _ways_by_decks(lines: _Lines, tableau: Tableau) -> list[list[int]]:
    return ways_by_decks(lines.bet, tableau)


@lru_cache(maxsize=4096)
def cached_price(bet: Bet, stock: Stock, tableau: Tableau) -> PricedBet:
    if bet.unfixed:
        return price(bet, stock, tableau)
    return priced(bet, _ways(_lines(bet), stock, tableau), stock.infinite)


def price_by_decks(bet: Bet, decks: int | None, tableau: Tableau) -> PricedBet:
    """The bet on a fresh shoe, or on the infinite one for None. One count serves them all."""
    return priced(bet, ways_at(_ways_by_decks(_lines(bet), tableau), decks), decks is None)
