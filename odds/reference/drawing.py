"""The drawing rules, and what each of Banker's decisions is worth."""

from odds.analysis.decisions import POSITIONS, decisions
from odds.describe.rules import tableau_grid
from odds.game.shoe import Shoe
from odds.game.tableau import LOWEST_NATURAL, Tableau
from odds.output.table import Cell, Figure, Table, percent
from odds.reference.cells import CHANCE_COLUMNS, data_cells, decks_cell
from odds.reference.subject import USUAL_DECKS, Subject, Topic, shoe_name, shoes_name

_NOTES = (
    "Banker decides when neither hand is a natural. It goes by its own total and by the value of "
    "Player's third card, and not by Player's total.",
    "Probability is the chance that a coup reaches the position. The next two columns are Banker's "
    "chance of winning minus its chance of losing from there, before any commission.",
)


def tableau(subject: Subject) -> Topic:
    rules = subject.game.tableau
    rows: list[list[Cell]] = [
        ["player", total, None, _action(rules.player_draws(total))]
        for total in range(LOWEST_NATURAL)
    ]
    rows += (
        ["banker", total, _card(third), _action(rules.banker_draws(total, third))]
        for total, third in POSITIONS
    )
    table = Table("The drawing rules", ["hand", "total", "player third card", "action"], rows)
    return Topic(table, lambda _: [tableau_grid(rules)], subject.game)


def draw_or_stand(subject: Subject) -> Topic:
    shoes, rules = subject.shoes_or(USUAL_DECKS), subject.game.tableau
    rows: list[list[Cell]] = [
        [
            decks_cell(shoe),
            total,
            _card(third),
            *(cell for number in decision for cell in data_cells(number)),
            _action(draws := rules.banker_draws(total, third)),
            _action(not draws) if decision.loses_by(draws) else None,
        ]
        for shoe in shoes
        for (total, third), decision in decisions(shoe.stock, rules).items()
    ]
    columns = ["decks", "banker total", "player third card", *CHANCE_COLUMNS]
    columns += ["draw", "exact draw", "stand", "exact stand", "rule", "better choice"]
    table = Table(f"Should Banker draw or stand? For {shoes_name(shoes)}", columns, rows, _NOTES)
    return Topic(
        table, lambda digits: [_page(shoe, rules, digits) for shoe in shoes], subject.game, shoes
    )


def _page(shoe: Shoe, rules: Tableau, digits: int) -> Table:
    rows: list[list[Cell]] = []
    marked = []
    for (total, third), decision in decisions(shoe.stock, rules).items():
        draws = rules.banker_draws(total, third)
        figures = (None if number is None else percent(number, digits) for number in decision)
        better = _action(not draws) if decision.loses_by(draws) else None
        rows.append([total, _card(third), *figures, _action(draws), better])
        if better:
            marked.append(
                f"on {total} " + ("when Player stood" if third is None else f"against {third}")
            )
    columns = ["Banker's total", "Player's third card", "Probability", "If it draws"]
    columns += ["If it stands", "Rule", "Better choice"]
    note = (
        f"The rule is not Banker's better choice {'; '.join(marked)}."
        if marked
        else "Banker could not do better than the rule in any position."
    )
    return Table(f"Banker's decisions, {shoe_name(shoe)}", columns, rows, [note])


def _card(third: int | None) -> Cell:
    return Figure("stood") if third is None else third


def _action(draws: bool) -> str:
    return "draw" if draws else "stand"
