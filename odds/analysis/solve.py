"""`odds.solve`: pays for a target edge. The edge is linear in each pay, so one count serves."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from odds.analysis.pay_search import PayRange, Span, parse_band, parse_range, search
from odds.analysis.pricing import hit_rate
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.selection import Selection, require_detail
from odds.distribution import Distribution
from odds.errors import OddsError, argument, plural, quoted
from odds.files.arguments import Commission, GameName, PayChanges, select_game, select_shoe
from odds.files.game_file import BetName
from odds.game.shoe import Shoe, detail_remedy
from odds.numbers import percent_text
from odds.result import Result
from odds.ways.lines import LineCounter

COMMISSION = "commission"
_NO_BOUND = Fraction(10**12)


@dataclass(frozen=True)
class Solution:
    """Net pays for the winning lines. `solved_for` names the line, or "commission", if one was."""

    pays: tuple[Fraction, ...]
    house_edge: Fraction
    hit_rate: Fraction
    variance: Fraction
    solved_for: str | None = None
    commission: Fraction | None = None


@dataclass(frozen=True, repr=False)
class Solutions(Result):
    """What `solve` returns."""

    shoe: Shoe
    bet: Bet
    solutions: tuple[Solution, ...]
    notes: tuple[str, ...]
    game: Game


_Band = tuple[Fraction, Fraction]
_Answer = tuple[list[Solution], list[str]]  # with its notes


class _Repricer:
    """Prices any pays for the winning lines from one count of the ways."""

    def __init__(self, bet: Bet, line_ways: Sequence[int]) -> None:
        self.bet = bet
        self.ways = [line_ways[line] for line in bet.winning_lines]
        self.chances = [Fraction(ways, sum(line_ways)) for ways in self.ways]
        lines = enumerate(zip(bet.net_pays, line_ways, strict=True))
        self.fixed = [line for number, line in lines if number not in bet.winning_lines]
        self.unpaid_edge = self.solution([Fraction()] * len(self.ways)).house_edge

    def solution(
        self,
        pays: Sequence[Fraction],
        solved_for: str | None = None,
        commission: Fraction | None = None,
    ) -> Solution:
        nets = Distribution([*zip(pays, self.ways, strict=True), *self.fixed])
        return Solution(
            tuple(pays), -nets.mean, hit_rate(nets), nets.variance, solved_for, commission
        )

    def for_edge(self, target: Fraction) -> Iterator[Solution | str]:
        """Each way to reach `target` by one change, or the reason that there is none."""
        pays = self.bet.winning_pays
        gap = self.solution(pays).house_edge - target
        for n, line in enumerate(self.bet.winning_lines):
            name = self.bet.lines[line].name
            if self.chances[n] and (pay := pays[n] + gap / self.chances[n]) >= 0:
                yield self.solution([*pays[:n], pay, *pays[n + 1 :]], name)
            else:
                yield f"No pay of {name!r} alone gives {percent_text(target, 4)}."
        if self.bet.commission is not None:
            gross = self.bet.with_commission(Fraction()).winning_pays
            winnings = self.unpaid_edge - self.solution(gross).house_edge
            if winnings and 0 <= (kept := (self.unpaid_edge - target) / winnings) <= 1:
                yield self.solution([pay * kept for pay in gross], COMMISSION, 1 - kept)
            else:
                yield f"No commission from 0 to 100% gives {percent_text(target, 4)}."


def solve(
    shoe: Shoe | None = None,
    *,
    bet: BetName,
    edge: Span | None = None,
    vary: Iterable[Span] | str | None = None,
    game: GameName = None,
    pays: PayChanges = None,
    commission: Commission = None,
) -> Solutions:
    """Pay tables for a target house edge.

    Args:
        shoe: a `Shoe`; by default the game's decks, or eight.
        bet: the one bet to solve.
        edge: a target such as `"5%"`, or a band such as `"7.5%..8.5%"`.
        vary: a range of pays for each winning line, to list every table in the band. Without it,
            each line in turn and any commission are solved exactly, for an edge of 0 by default.
        game, pays, commission: the game, as for `compute`.

    >>> odds.solve(bet="player-pair").solutions[0].pays
    (Fraction(384, 31),)
    """
    chosen, subject = _subject(bet, game, pays, commission)
    shoe = select_shoe(shoe, chosen.game)
    require_detail(subject, shoe.stock.detail, detail_remedy(shoe))
    band = None if edge is None else parse_band(edge)
    ranges = [parse_range(span) for span in ([vary] if isinstance(vary, str) else vary or ())]
    if ranges and len(ranges) != len(subject.winning_lines):
        raise OddsError(
            f"{subject.id} has {plural(len(subject.winning_lines), 'winning line')}, so it takes "
            f"as many {argument('vary')} ranges. To hold a line still, give one number, like "
            f"{argument('vary', 12)}."
        )
    repricer = _Repricer(subject, LineCounter(subject, chosen.game.tableau).ways(shoe.stock))
    solutions, notes = _searched(repricer, ranges, band) if ranges else _solved(repricer, band)
    return Solutions(shoe, subject, tuple(solutions), (*notes, *chosen.notes), chosen.game)


def _searched(repricer: _Repricer, ranges: Sequence[PayRange], band: _Band | None) -> _Answer:
    """Every table of the ranges whose edge is in the band."""
    low, high = band or (-_NO_BOUND, _NO_BOUND)
    unpaid = repricer.unpaid_edge
    fitting = search(ranges, repricer.chances, unpaid - high, unpaid - low)
    notes = [f"{len(fitting):,} of {plural(prod(r.size for r in ranges), 'pay table')} fit."]
    if not fitting:
        notes.append(
            "The exact edge must lie in the band. Widen it, like 7.5%..8.5%, or the ranges."
        )
    return list(map(repricer.solution, fitting)), notes


def _solved(repricer: _Repricer, band: _Band | None) -> _Answer:
    """Each single change that gives an end of the band exactly."""
    targets = sorted(set(band or [Fraction()]))
    answers = [answer for target in targets for answer in repricer.for_edge(target)]
    solutions = [answer for answer in answers if isinstance(answer, Solution)]
    notes = [_exact_note(repricer.bet, solution) for solution in solutions]
    return solutions, notes + [answer for answer in answers if isinstance(answer, str)]


def _subject(
    bet: BetName, game: GameName, pays: PayChanges, commission: Commission
) -> tuple[Selection, Bet]:
    """The game, and the one bet to solve: the game's own, if it has one of that name."""
    if game is not None and isinstance(bet, str) and select_game(game).game.find(bet):
        chosen = select_game(game, None, pays, commission)
        subjects = [chosen.game.find(bet)]
    else:
        chosen = select_game(game, [bet], pays, commission)
        subjects = [each for each in chosen.game.bets if each.id in chosen.required]
    if len(subjects) != 1 or subjects[0] is None or not subjects[0].winning_lines:
        raise OddsError(f"solve takes one bet with a winning line, and {quoted(bet)} is not that.")
    return chosen, subjects[0]


def _exact_note(bet: Bet, solution: Solution) -> str:
    answer = f"commission {solution.commission}"
    if solution.commission is None:
        changed = [
            new for new, old in zip(solution.pays, bet.winning_pays, strict=True) if new != old
        ]
        answer = (
            f"{solution.solved_for!r} pays {changed[0]} to 1" if changed else "the pays as they are"
        )
    return f"For {percent_text(solution.house_edge, 4)}, exactly: {answer}"
