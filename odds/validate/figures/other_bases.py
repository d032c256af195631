"""A figure as it would be on another basis, or with a part of the game left out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from odds.analysis.price_cache import cached_price
from odds.analysis.pricing import PricedBet
from odds.bets.bet import Bet
from odds.errors import OddsError
from odds.game.shoe import Shoe
from odds.game.tableau import Tableau
from odds.validate.figures.measures import EXPECTED_VALUE, HOUSE_EDGE, LONG_RUN_RTP, RTP, Measure

Candidates = Iterator[tuple[str, Fraction | None]]


def other_bases(measure: Measure, bet: Bet, shoe: Shoe, tableau: Tableau) -> Candidates:
    """There are none for a plain bet on the usual deal."""
    priced = cached_price(bet, shoe.stock, tableau)
    for words, edge in _other_edges(priced):
        values = {HOUSE_EDGE: edge, EXPECTED_VALUE: -edge, RTP: 1 - edge}
        yield f"this is the figure {words}", values.get(measure)
    if measure is LONG_RUN_RTP:
        yield "this is the RTP at this meter", priced.rtp
    for words, other, rules in _other_games(bet, tableau):
        with suppress(OddsError):
            yield f"this is the figure {words}", measure.of(cached_price(other, shoe.stock, rules))


def _other_edges(priced: PricedBet) -> Iterator[tuple[str, Fraction]]:
    if priced.bet.fee:
        yield "per stake, not per unit put up", priced.house_edge * priced.bet.put_up
    if priced.offers:
        yield "per coup, not per offer taken", priced.house_edge * priced.offered
    if meter := priced.meter:
        yield "for the long run, not for this meter", 1 - meter.long_run_rtp


def _other_games(bet: Bet, tableau: Tableau) -> Iterator[tuple[str, Bet, Tableau]]:
    if bet.fee:
        yield "without the fee", replace(bet, fee=Fraction()), tableau
    if bet.scope:
        yield "without multiplier cards", replace(bet, multiplied_by=""), tableau
    if bet.meter:
        yield "with the meter at its seed", bet.with_meter(bet.meter.seed, None), tableau
        yield "without envy", bet.with_meter(None, 1), tableau
    if tableau.printed:
        yield "with no printed card", bet, tableau._replace(player_starts_with=None)
