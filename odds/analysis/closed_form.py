"""`odds.formula`: probabilities and edges as rational functions of the deck count d."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add, mul, neg

import sympy

from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.files.arguments import BetNames, Commission, GameName, PayChanges, listed, select_game
from odds.files.outcomes import OUTCOMES, outcome_bet
from odds.game.tableau import Tableau
from odds.result import Result
from odds.ways.by_decks import ways_by_decks

_D = sympy.Symbol("d")


@dataclass(frozen=True)
class OutcomeFormula:
    """A probability in `d`, and its `limit` for the infinite shoe. Both are sympy expressions."""

    probability: sympy.Expr
    limit: sympy.Rational


@dataclass(frozen=True)
class BetFormula:
    """A house edge in `d`, and its `limit` for the infinite shoe. Both are sympy expressions."""

    house_edge: sympy.Expr
    limit: sympy.Rational


@dataclass(frozen=True, repr=False)
class Formulas(Result):
    """What `formula` returns."""

    outcomes: Mapping[str, OutcomeFormula]
    bets: Mapping[str, BetFormula]
    warnings: tuple[str, ...]
    game: Game | None = None


def formula(
    *,
    game: GameName = None,
    bets: BetNames = None,
    outcomes: str | Iterable[str] | None = None,
    pays: PayChanges = None,
    commission: Commission = None,
) -> Formulas:
    """Closed forms in the deck count, `sympy.Symbol("d")`.

    Args:
        outcomes: those to give probabilities for; all five if no game or bet is given either.
        game, bets, pays, commission: the game, as for `compute`.

    >>> odds.formula(bets="player-pair").bets["player-pair"].house_edge
    (4*d + 11)/(52*d - 1)
    """
    events = [outcome_bet(str(name)) for name in listed(outcomes)]
    bets = listed(bets)
    chosen = select_game(game, bets, pays, commission)
    tableau, priced = chosen.game.tableau, chosen.game.bets
    if not (bets or game or events):
        events = list(map(outcome_bet, OUTCOMES))
    elif not any([bets, game, pays, commission is not None]):
        priced = ()  # Only outcomes were asked for.
    return Formulas(
        {bet.id: OutcomeFormula(*_mean(bet, tableau, [1, 0])) for bet in events},
        {bet.id: BetFormula(*_mean(bet, tableau, map(neg, bet.net_pays))) for bet in priced},
        chosen.notes,
        chosen.game,
    )


def _mean(
    bet: Bet, tableau: Tableau, by_line: Iterable[Fraction | int]
) -> tuple[sympy.Expr, sympy.Rational]:
    """The expectation of a number for each line, factored, and its limit."""
    lines = [sympy.Poly(line[::-1], _D) for line in ways_by_decks(bet, tableau)]
    weights = (sympy.Rational(number.numerator, number.denominator) for number in by_line)
    weighted = reduce(add, map(mul, lines, weights))
    return sympy.factor(weighted.as_expr() / reduce(add, lines).as_expr()), weighted.nth(6) / 52**6
