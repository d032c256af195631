"""Each running count at one depth."""

from fractions import Fraction

from odds.analysis.depth import BetAtDepth, DepthTable
from odds.analysis.tags import spell_tags
from odds.describe.fields import fields
from odds.describe.terms import basis_notes
from odds.output.table import Json, Table, decimal, percent


def document(result: DepthTable) -> Json:
    keys = ("tags", "tags_miss", "mean_house_edge", "counts")
    bets = {key: fields(bet, *keys) for key, bet in result.bets.items()}
    return fields(result, "shoe", "depth") | {"bets": bets} | fields(result, "warnings")


def tables(result: DepthTable, digits: int) -> list[Table]:
    notes = [
        "An edge is the mean over all shoes with that count. A single shoe may differ.",
        *basis_notes(result.game.bets),
        *result.warnings,
    ]
    heading = Table(
        f"Shoe: {result.shoe}, after {result.depth} cards are seen (exact)", notes=notes
    )
    return [heading, *(_count_table(key, bet, digits) for key, bet in result.bets.items())]


def _count_table(bet_id: str, bet: BetAtDepth, digits: int) -> Table:
    shown = [row for row in bet.counts if _shows(row.probability, digits)]
    rows = [
        [
            row.running_count,
            decimal(row.true_count, 2),
            percent(row.probability, digits),
            percent(row.house_edge, digits),
            "** bettor **" if row.house_edge < 0 else None,
        ]
        for row in shown
    ]
    notes = [
        f"Weighted mean house edge: {percent(bet.mean_house_edge, digits)}. {_finding(bet, digits)}"
    ]
    if len(shown) < len(bet.counts):
        notes.append(f"{len(bet.counts) - len(shown)} counts round to 0%; JSON has them.")
    columns = ["Running count", "True count", "Probability", "House edge", "Favours"]
    title = f"{bet_id}, counted with {spell_tags(tuple(bet.tags.values()))}"
    return Table(title, columns, rows, notes).without_empty_columns()


def _finding(bet: BetAtDepth, digits: int) -> str:
    favourable = sum(row.probability for row in bet.counts if row.house_edge < 0)
    found = f"The count favours the bettor {percent(favourable, digits)} of the time."
    if not bet.tags_miss:
        return found
    blind = (
        f"The bet reads {bet.tags_miss}, which these tags cannot see, so shoes may favour the "
        "bettor far more often than this table shows."
    )
    return f"{found} {blind}" if _shows(favourable, digits) else blind


def _shows(chance: Fraction | int, digits: int) -> bool:
    """Whether it rounds to more than 0%."""
    return bool(2 * chance * 10 ** (digits + 2) >= 1)
