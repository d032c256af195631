"""The bets behind the names in a log or a reply, and how amounts paid are compared."""

from fractions import Fraction

from odds.bets.game import Game
from odds.bets.pays import FLOAT_NOISE
from odds.errors import OddsError, argument, located, quoted
from odds.files.arguments import known_bet
from odds.numbers import Number, decimal_text, exact_text, parse_number
from odds.sheets.columns import Ignored
from odds.ways.question import LineFinder

_MAX_NAMES = 1000


def parse_amount(amount: Number, name: str) -> Fraction:
    """An amount of money, given for the argument `name`."""
    with located(argument(name)):
        number = parse_number(amount)
        if number <= 0:
            raise OddsError(f"{quoted(amount)} is not an amount above 0. Write it like 0.25.")
    return number


def parse_chip(round_to: Number | None) -> Fraction | None:
    """The smallest chip, to which payouts may be rounded."""
    return None if round_to is None else parse_amount(round_to, "round_to")


def same_pay(paid: float, right: float) -> bool:
    return abs(paid - right) <= FLOAT_NOISE * max(1.0, abs(right))


def pay_text(pay: float | Fraction) -> str:
    """A pay without its float noise."""
    text = exact_text(Fraction(pay).limit_denominator(10**5))
    return decimal_text(pay, 6) if "/" in text else text


class BetFinders:
    """`unknown` lists the names that no bet goes by."""

    def __init__(self, game: Game, ignored: Ignored) -> None:
        self.game, self.ignored = game, ignored
        self.unknown: list[str] = []
        self._finders: dict[str, LineFinder | None] = {}

    def finder(self, name: str) -> LineFinder | None:
        """The line finder of the bet that goes by `name`: in the game, or else in the catalogue."""
        if name not in self._finders and len(self._finders) < _MAX_NAMES:
            bet = known_bet(name, self.game)
            if any(map(self.ignored.covers, ("payouts", name, bet.id if bet else name))):
                bet = None
            elif bet is None:
                self.unknown.append(name)
            known = (finder for finder in self._finders.values() if finder and finder.bet == bet)
            self._finders[name] = (next(known, None) or LineFinder(bet)) if bet else None
        return self._finders.get(name)
