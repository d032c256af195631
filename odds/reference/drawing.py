"""The drawing rules, and what each of Banker's decisions is worth."""

from collections.abc import Iterator

from odds.analysis.decisions import POSITIONS, decisions
from odds.describe.rules import tableau_grid
from odds.game.shoe import Shoe
from odds.game.tableau import LOWEST_NATURAL, Tableau
from odds.output.grid import Numeral
from odds.output.table import SHARE, Column, Headings, Table, TableRow
from odds.reference.subject import USUAL_DECKS, TableSubject, shoe_name, shoes_name
from odds.reference.table import ReferenceTable, decks_cell, twins

_STOOD = Numeral("stood")
_NOTES = (
    "Banker decides when neither hand is a natural. It goes by its own total and by the value of "
    "Player's third card, and not by Player's total.",
    "Probability is the chance that a coup reaches the position. The next two columns are Banker's "
    "chance of winning minus its chance of losing from there, before any commission.",
)


def tableau(subject: TableSubject) -> ReferenceTable:
    rules = subject.game.tableau
    rows: list[TableRow] = [
        ["player", total, None, _action(rules.player_draws(total))]
        for total in range(LOWEST_NATURAL)
    ]
    rows += (
        ["banker", total, _card(third), _action(rules.banker_draws(total, third))]
        for total, third in POSITIONS
    )
    keys = ["hand", "total", "player third card"]
    data = Table("The drawing rules", [*keys, "action"], rows)
    return ReferenceTable(data, lambda: [tableau_grid(rules)], subject.game)


def draw_or_stand(subject: TableSubject) -> ReferenceTable:
    shoes, rules = subject.shoes_or(USUAL_DECKS), subject.game.tableau
    rows = [
        [decks_cell(shoe), total, third, chance, chance, draw, draw, stand, stand, *choices]
        for shoe in shoes
        for total, third, chance, draw, stand, *choices in _decisions(shoe, rules)
    ]
    keys = ["decks", "banker total", "player third card"]
    figures = (column for label in ("probability", "draw", "stand") for column in twins(label))
    title = f"Should Banker draw or stand? For {shoes_name(shoes)}"
    data = Table(title, [*keys, *figures, "rule", "better choice"], rows, _NOTES)
    return ReferenceTable(data, lambda: [_page(shoe, rules) for shoe in shoes], subject.game, shoes)


def _decisions(shoe: Shoe, rules: Tableau) -> Iterator[TableRow]:
    """Each position, its three figures, the rule, and the better choice if there is one."""
    for (total, third), decision in decisions(shoe.stock, rules).items():
        draws = rules.banker_draws(total, third)
        better = _action(not draws) if decision.loses_by(draws) else None
        yield [total, _card(third), *decision, _action(draws), better]


def _page(shoe: Shoe, rules: Tableau) -> Table:
    rows = list(_decisions(shoe, rules))
    marked = [
        f"on {total} " + ("when Player stood" if third == _STOOD else f"against {third}")
        for total, third, *_, better in rows
        if better
    ]
    figures = (Column(label, SHARE) for label in ("Probability", "If it draws", "If it stands"))
    columns: Headings = ["Banker's total", "Player's third card", *figures, "Rule", "Better choice"]
    note = (
        f"The rule is not Banker's better choice {'; '.join(marked)}."
        if marked
        else "Banker could not do better than the rule in any position."
    )
    return Table(f"Banker's decisions, {shoe_name(shoe)}", columns, rows, [note])


def _card(third: int | None) -> str | int:
    return _STOOD if third is None else third


def _action(draws: bool) -> str:
    return "draw" if draws else "stand"
