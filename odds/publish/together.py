"""The math report's section on the bets together."""

from odds.analysis.joint import Joint, joint
from odds.bets.game import Game
from odds.game.shoe import Shoe
from odds.numbers import decimal_text, exact_text
from odds.output.table import Cell, Figure, Table, root

# Past this, the matrix of correlations would not fit on a page.
MAX_CORRELATED_BETS = 20
_COLUMNS_AT_A_TIME = 8


def together_tables(shoe: Shoe, game: Game, digits: int) -> list[Table]:
    """The correlations between the bets, and the largest loss on one coup."""
    if len(game.bets) > MAX_CORRELATED_BETS:
        note = f"This section is given for games of up to {MAX_CORRELATED_BETS} bets."
        return [Table("", notes=[note])]
    reasons = [f"Left out here: {bet.id}, which {bet.unfixed}." for bet in game.bets if bet.unfixed]
    fixed = [bet for bet in game.bets if not bet.unfixed]
    apart = [
        Table("", notes=["This section takes bets with one fixed pay on each coup.", *reasons])
    ]
    if not fixed:
        return apart
    both = joint(fixed, shoe.stock, game.tableau)
    ids = [bet.id for bet in both.bets]
    tables = []
    for start in range(0, len(ids), _COLUMNS_AT_A_TIME):
        part = range(len(ids))[start : start + _COLUMNS_AT_A_TIME]
        rows = [
            [bet, *(_correlation(both, row, n, digits) for n in part)]
            for row, bet in enumerate(ids)
        ]
        title = "" if start else "Correlations of the net wins"
        tables.append(Table(title, ["Bet", *(ids[n] for n in part)], rows))
    return [*tables, _largest_loss(both), *apart * bool(reasons)]


def _largest_loss(both: Joint) -> Table:
    worst = max(both.chances, key=sum)
    loss, chance = max(both.total(*range(len(both.bets))).items())
    extreme = (
        f"loses at most {exact_text(loss)}" if loss > 0 else f"wins at least {exact_text(-loss)}"
    )
    notes = [
        f"With one unit on each of these bets, the house {extreme} units on one coup. That happens "
        f"once in {decimal_text(1 / chance, 1)} coups, as with the pays above."
    ]
    if any(bet.fee for bet in both.bets):
        notes.append("A unit is a stake here. Fees are paid on top, and come off the net wins.")
    if both.left_out:
        ids = ", ".join(bet.id for bet in both.left_out)
        notes.append(f"Too costly to count with the others, and so left out here: {ids}.")
    rows = [[bet.id, Figure(exact_text(pays))] for bet, pays in zip(both.bets, worst, strict=True)]
    return Table("Largest loss to the house", ["Bet", "Net win"], rows, notes)


def _correlation(both: Joint, first: int, second: int, digits: int) -> Cell:
    shared = both.covariance(first, second)
    spread = both.total(first).variance * both.total(second).variance
    return Figure("-" * (shared < 0) + root(shared**2 / spread, digits)) if spread else None
