"""A session: the answer in sentences, then its figures, then what was assumed."""

from collections.abc import Iterator

from odds.describe.fields import fields
from odds.output.table import Cell, Figure, Json, Table
from odds.risk.bounds import Bounds, fraction_text
from odds.sessions.outcome import Rebate, Session
from odds.sessions.spelling import amount, fixed, square_root
from odds.views.bounded import chance_cells, ends, exact_table, how_to_read

_FIGURES = ("ahead", "even", "behind", "mean", "variance", "mean_coups", "mean_staked")
_ENDS = {
    "goal": "Ends at the goal",
    "stop_loss": "Ends at the stop loss",
    "limit": "Ends at the table limit",
    "ruin": "Ends in ruin",
    "coups": "Ends with the last coup",
}


def document(session: Session) -> Json:
    tails = session.result
    found = {
        **fields(session, "shoe", "summary", "exact"),
        **{name: ends(getattr(session, name)) for name in _FIGURES},
        "quantiles": {level: ends(net) for level, net in session.quantiles.items()},
        "ends": {end: ends(chance) for end, chance in session.ends.items()},
        "result": tails
        and {
            "net": str(tails.net),
            "at_least": ends(tails.at_least),
            "at_most": ends(tails.at_most),
        },
        "rebate": session.rebate and _rebate_document(session.rebate),
        **fields(session, "assumptions", "warnings"),
    }
    if session.detail:
        rows = session.distribution
        found["distribution"] = [{"net": str(net), "probability": ends(p)} for net, p in rows]
    return found


def _rebate_document(rebate: Rebate) -> Json:
    bounded = {name: ends(getattr(rebate, name)) for name in ("cost", "mean_after", "break_even")}
    return {**fields(rebate, "share"), **bounded, **fields(rebate, "goal", "stop_loss")}


def tables(session: Session, digits: int) -> list[Table]:
    chances, means = list(_chances(session)), list(_means(session))
    chance_rows = [[name, *chance_cells(chance, digits)] for name, chance in chances]
    found = [
        Table(f"Shoe: {session.shoe}"),
        Table("", notes=[*session.summary, *session.warnings]),
        Table("Chances", ["Event", "Chance", "1 in"], chance_rows),
        Table("Amounts", ["Figure", "Value"], list(_amounts(session, digits))),
        Table("Assumed", notes=[*session.assumptions, how_to_read(session.exact)]),
    ]
    if session.exact:
        found.append(exact_table([*chances, *means, ("Variance", session.variance)]))
    return [*found, _distribution(session, digits)] if session.detail else found


def _chances(session: Session) -> Iterator[tuple[str, Bounds]]:
    if tails := session.result:
        yield f"Net {amount(tails.net)} or more", tails.at_least
        yield f"Net {amount(tails.net)} or less", tails.at_most
    yield from (("Ahead", session.ahead), ("Even", session.even), ("Behind", session.behind))
    if session.ends["coups"].low < 1:
        yield from ((_ENDS[end], chance) for end, chance in session.ends.items() if chance.high)


def _means(session: Session) -> Iterator[tuple[str, Bounds]]:
    yield "Mean coups", session.mean_coups
    yield "Mean staked", session.mean_staked
    yield "Mean net", session.mean
    if session.rebate:
        yield "Mean cost of the rebate", session.rebate.cost
        yield "Mean net after the rebate", session.rebate.mean_after


def _amounts(session: Session, digits: int) -> Iterator[list[Cell]]:
    for name, mean in _means(session):
        yield [name, Figure(fixed(mean, digits))]
    if rebate := session.rebate:
        if rebate.break_even:
            yield ["Break-even rebate", Figure(fixed(rebate.break_even * 100, digits, "%"))]
        if rebate.goal and rebate.stop_loss:
            yield ["Best goal", Figure(amount(rebate.goal))]
            yield ["Best stop loss", Figure(amount(rebate.stop_loss))]
    yield ["Std dev of the net", Figure(fixed(square_root(session.variance, digits), digits))]
    for level, net in session.quantiles.items():
        yield [f"Net at the {float(level):.0%} quantile", Figure(amount(net))]


def _distribution(session: Session, digits: int) -> Table:
    rows = [
        [
            Figure(amount(net)),
            Figure(fixed(chance * 100, digits + 2, "%")),
            Figure(fraction_text(chance.low)) if session.exact else None,
        ]
        for net, chance in session.distribution
    ]
    lost = Bounds.exactly(session.final_net.lost).decimals(2)[1]
    notes = [f"Any other amounts have a chance of at most {lost:e} together."] if lost else []
    return Table(
        "Final amounts", ["Net", "Chance", "Fraction"], rows, notes
    ).without_empty_columns()
