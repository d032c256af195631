"""A session: the answer in sentences, then its figures, then what was assumed."""

from collections.abc import Iterator, Sequence

from odds.describe.fields import fields
from odds.output.table import Column, Figure, Json, Kind, Table, TableRow
from odds.output.tidy import from_records
from odds.risk.bounds import Bounds
from odds.sessions.outcome import Rebate, Session
from odds.sessions.spelling import amount, fixed, square_root
from odds.views.bounded import (
    BOUNDED,
    BOUNDED_SHARE,
    CHANCE_COLUMNS,
    EXACT,
    ends,
    exact_table,
    how_to_read,
)
from odds.views.records import record

_FIGURES = ("ahead", "even", "behind", "mean", "variance", "mean_coups", "mean_staked")
_IN_FULL = Kind(lambda net, _: amount(net))
_BOUNDED_ROOT = Kind(lambda square, digits: fixed(square_root(square, digits), digits))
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
    chance_rows = [[name, chance, chance] for name, chance in chances]
    found = [
        Table(f"Shoe: {session.shoe}"),
        Table("", notes=[*session.summary, *session.warnings]),
        Table("Chances", ["Event", *CHANCE_COLUMNS], chance_rows),
        Table("Amounts", ["Figure", Column("Value", BOUNDED)], list(_amounts(session))),
        Table("Assumed", notes=[*session.assumptions, how_to_read(session.exact)]),
    ]
    if session.exact:
        found.append(exact_table([*chances, *means, ("Variance", session.variance)]))
    return [*found, _distribution(session)] if session.detail else found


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


def _amounts(session: Session) -> Iterator[TableRow]:
    yield from _means(session)
    if rebate := session.rebate:
        if rebate.break_even:
            yield "Break-even rebate", Figure(rebate.break_even, BOUNDED_SHARE)
        if rebate.goal and rebate.stop_loss:
            yield "Best goal", Figure(rebate.goal, _IN_FULL)
            yield "Best stop loss", Figure(rebate.stop_loss, _IN_FULL)
    yield "Std dev of the net", Figure(session.variance, _BOUNDED_ROOT)
    for level, net in session.quantiles.items():
        yield f"Net at the {float(level):.0%} quantile", Figure(net, _IN_FULL)


def _distribution(session: Session) -> Table:
    columns = [
        Column("Net", _IN_FULL),
        Column("Chance", BOUNDED_SHARE.finer(2)),
        Column("Fraction", EXACT),
    ]
    rows = [[net, p, p if session.exact else None] for net, p in session.distribution]
    lost = Bounds.exactly(session.final_net.lost).decimals(2)[1]
    notes = [f"Any other amounts have a chance of at most {lost:e} together."] if lost else []
    return Table("Final amounts", columns, rows, notes).without_empty_columns()


def tidy(session: Session) -> Table:
    if session.detail:
        return from_records(record(row, "net", "probability") for row in session.distribution)
    asked = (name for name in ("result", "rebate") if getattr(session, name))
    return from_records([record(session, *_FIGURES, "quantiles", "ends", *asked)])


def remarks(session: Session) -> Sequence[str]:
    return session.warnings
