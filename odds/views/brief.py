"""A handout on one screen: the five chances, and what each bet pays and costs."""

import re
from collections import defaultdict
from collections.abc import Iterator

from odds.analysis.compute import Odds
from odds.analysis.pricing import PricedBet
from odds.bets.bet import Bet
from odds.bets.line import Line
from odds.bets.outcomes import PART_OF
from odds.bets.pays import PUSH
from odds.describe.pay_table import BETTOR, HOUSE_EDGE, offers_table
from odds.describe.terms import basis_notes, terms
from odds.numbers import percent_text
from odds.output.table import SHARE, Column, Table, TableRow


def tables(odds: Odds, digits: int) -> list[Table]:
    return [_chances(odds), _bets(odds, digits)]


def _chances(odds: Odds) -> Table:
    names = {key: outcome.name for key, outcome in odds.outcomes.items()}
    row = [outcome.probability for outcome in odds.outcomes.values()]
    parts = ", and ".join(f"{names[key]} is part of {names[of]}" for key, of in PART_OF.items())
    columns = [Column(name, SHARE) for name in names.values()]
    return Table("Probability", columns, [row], [f"{parts}."])


def _bets(odds: Odds, digits: int) -> Table:
    main = [bet for bet in odds.game.bets if bet.is_main]
    ties_push = bool(main) and all(any(map(_is_tie_push, bet.lines)) for bet in main)
    rows = [row for bet in odds.bets.values() for row in _rows(bet, ties_push)]
    tie = "A tie returns a stake on Player or Banker. " if ties_push else ""
    notes = [
        *(f"{bet.name}: {_gist(bet)}" for bet in odds.game.bets if _needs_its_rule(bet)),
        *_terms(odds),
        *bettor_notes(odds, digits),
        *basis_notes(odds.game.bets),
        f"{tie}Any other result loses.",
        *odds.warnings,
    ]
    return Table("", ["Bet", "Pays, and when", HOUSE_EDGE], rows, notes)


def _terms(odds: Odds) -> Iterator[str]:
    names = defaultdict(list)
    for bet in odds.game.bets:
        for sentence in terms(bet):
            names[sentence].append(bet.name)
    for sentence, some in names.items():
        yield sentence if len(some) == len(odds.bets) else f"{', '.join(some)}: {sentence}"


def bettor_notes(odds: Odds, digits: int) -> Iterator[str]:
    """A sentence for each bet that favours the bettor, and for offers that its edge would hide."""
    for bet in odds.bets.values():
        if bet.house_edge < 0:
            edge = percent_text(bet.house_edge, digits)
            yield f"{bet.name} favours the {BETTOR}: its house edge is {edge}."
        offers = [
            f"{player} against {banker} ({percent_text(edge, digits)})"
            for player, banker, _, edge, favours in offers_table(bet).rows
            if favours
        ]
        if offers:
            yield f"{bet.name} favours the {BETTOR} on Player {', '.join(offers)}."


def _rows(priced: PricedBet, ties_push: bool) -> Iterator[TableRow]:
    bet = priced.bet
    pays = [
        f"{pay}: {line.name}"
        for line, pay in zip(bet.lines, bet.written_pays, strict=False)
        if not (ties_push and bet.is_main and _is_tie_push(line))
    ]
    yield [bet.name, pays[0] if pays else None, priced.house_edge]
    for pay in pays[1:]:
        yield [None, pay, None]


def _is_tie_push(line: Line) -> bool:
    return line.when.text == "tie" and line.pays == PUSH


def _needs_its_rule(bet: Bet) -> bool:
    """Whether a line's name, such as `two-card 6`, leaves out whose hand it is about."""
    is_whole = all(re.search(r"Player|Banker|^tie", line.name) for line in bet.lines)
    return bool(bet.rule) and not is_whole


def _gist(bet: Bet) -> str:
    """The first sentence of the rule. The lines say the rest."""
    return re.split(r"(?<=\.) (?=[A-Z])", bet.rule)[0]
