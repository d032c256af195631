"""Match the rows of a bet's return table to its lines: by name, or else by figures and pays."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from odds.analysis.pricing import PricedBet
from odds.bets.bet import plain_name
from odds.errors import OddsError
from odds.validate.figures.claims import parse_claim
from odds.validate.figures.entry import FigureEntry
from odds.validate.figures.measures import PROBABILITY, WAYS
from odds.validate.figures.roles import FigureFacts
from odds.validate.figures.terms import line_pay

LineNumbers = tuple[int, ...]


def is_total(label: str) -> bool:
    return plain_name(label) in ("total", "totals", "sum", "总计", "合计")


def match_lines(
    priced: PricedBet, rows: Mapping[int, FigureFacts], chances: Mapping[int, FigureEntry]
) -> dict[int, LineNumbers]:
    """The lines of each row, but for totals. One row may hold all the lines of one pay."""
    names = {row: facts.keys.get("line", "") for row, facts in rows.items()}
    found: dict[int, LineNumbers] = {
        row: () for row, name in names.items() if not is_total(name) and name.lower() != "envy"
    }
    pays = {row: _pay(rows[row].keys.get("pays", "")) for row in found}

    def left() -> list[int]:
        taken = {number for numbers in found.values() for number in numbers}
        return [number for number in range(len(priced.lines)) if number not in taken]

    def paying(row: int) -> LineNumbers:
        return tuple(number for number in left() if priced.lines[number].pays == pays[row])

    for row in found:  # Lines that share a name are taken in order.
        named = (
            n for n in left() if plain_name(priced.bet.line_names[n]) == plain_name(names[row])
        )
        found[row] = tuple(named)[:1]
    by_name = {row for row in found if found[row]}
    for row in [row for row in found if not found[row] and row in chances]:
        options = [paying(row), *((n,) for n in (*paying(row), *left()))]
        found[row] = next((each for each in options if _fits(chances[row], priced, each)), ())
    crossed = {r: n[0] for r, n in found.items() if n and priced.lines[n[0]].pays != pays[r]}
    own_pays = Counter(priced.lines[number].pays for number in crossed.values())
    if crossed and own_pays == Counter(map(pays.get, crossed)):
        # The bet's own pays, beside each other's figures: either column may be the wrong one.
        return found | {row: () for row in crossed if row not in by_name}
    rivals = Counter(pays[row] for row in found if not found[row])
    for row in [row for row in found if not found[row] and rivals[pays[row]] == 1]:
        found[row] = paying(row)
    return found


def _pay(text: str) -> Fraction | None:
    with suppress(OddsError):
        return line_pay(text)
    return None


def _fits(entry: FigureEntry, priced: PricedBet, numbers: Sequence[int]) -> bool:
    """Whether a row's probability or count is that of these lines."""
    lines = [priced.lines[number] for number in numbers]
    measure = entry.facts.measure or PROBABILITY
    true = sum((line.ways or 0) if measure is WAYS else line.probability for line in lines)
    with suppress(OddsError):
        claim = parse_claim(entry.value, measure, entry.facts.percents)
        return bool(lines) and claim.measure is measure and claim.matches(Fraction(true))
    return False
