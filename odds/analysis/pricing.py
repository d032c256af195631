"""From the ways of a bet's lines to its edge, variance and hit rate."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from odds.bets.bet import Bet, Line
from odds.bets.conditions import parse_condition
from odds.bets.pays import PUSH
from odds.distribution import Distribution
from odds.game.shoe import Shoe, Stock
from odds.game.tableau import STANDARD, Tableau
from odds.result import Result
from odds.ways.lines import LineCounter


@dataclass(frozen=True)
class PricedLine:
    """A line of a pay table and its chance. An infinite shoe has no `ways`."""

    name: str
    pays: Fraction
    ways: int | None
    probability: Fraction


@dataclass(frozen=True, repr=False)
class PricedBet(Result):
    """A bet on one shoe. Its lines end with the losing rest, so their chances sum to 1."""

    bet: Bet = field(compare=False)
    lines: tuple[PricedLine, ...]
    distribution: Distribution

    @property
    def id(self) -> str:
        return self.bet.id

    @property
    def name(self) -> str:
        return self.bet.name

    @property
    def house_edge(self) -> Fraction:
        """The house's expected win per unit put up, pushes included."""
        return -self.distribution.mean

    @property
    def rtp(self) -> Fraction:
        """Return to player: 1 minus the house edge."""
        return 1 - self.house_edge

    @property
    def variance(self) -> Fraction:
        """The variance of the net win on a unit put up."""
        return self.distribution.variance

    @property
    def hit_rate(self) -> Fraction:
        """The chance of a net win."""
        return hit_rate(self.distribution)

    @property
    def house_edge_per_resolved_bet(self) -> Fraction | None:
        """The house edge with pushes left out, or None if the bet can only push."""
        resolved = 1 - self.distribution.get(-self.bet.fee / self.bet.put_up, 0)
        return self.house_edge / resolved if resolved else None


def hit_rate(nets: Distribution) -> Fraction:
    """The chance of a net win."""
    return nets.chance(lambda net: net > 0)


def priced(bet: Bet, line_ways: Sequence[int], infinite: bool = False) -> PricedBet:
    """A bet, given the ways of its lines."""
    sequences = sum(line_ways)
    lines = zip(bet.line_names, bet.mean_pays, line_ways, strict=True)
    return PricedBet(
        bet,
        tuple(
            PricedLine(name, pays, None if infinite else ways, Fraction(ways, sequences))
            for name, pays, ways in lines
        ),
        bet.distribution(line_ways),
    )


def price(bet: Bet, stock: Stock, tableau: Tableau = STANDARD) -> PricedBet:
    """A bet on the next coup."""
    return priced(bet, LineCounter(bet, tableau).ways(stock), stock.infinite)


def without_ties(bet: Bet) -> Bet:
    """The bet with a first line that returns the stake on every tie."""
    tie = Line("tie", parse_condition("tie"), PUSH, winning=False)
    return replace(bet, lines=(tie, *bet.lines), places=bet.places[:1] + bet.places)


def house_edge_without_ties(bet: Bet, stock: Stock, tableau: Tableau = STANDARD) -> Fraction | None:
    """The house edge over the coups that do not tie, or None if all of them do."""
    untied = price(without_ties(bet), stock, tableau)
    decided = 1 - untied.lines[0].probability
    return untied.house_edge / decided if decided else None


def dead_line_warnings(bet: PricedBet, tableau: Tableau) -> list[str]:
    """A warning for each line that no coup reaches, from any shoe."""
    if all(line.probability for line in bet.lines[:-1]):
        return []
    anywhere = price(bet.bet, Shoe.from_decks("inf").stock, tableau)
    return [
        f"{bet.bet.place(number)}: the line {line.name!r} can never pay. No coup meets it, or an "
        "earlier line takes all that do."
        for number, line in enumerate(anywhere.lines[:-1])
        if not line.probability
    ]
