"""The report's tables of one bet on one shoe."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from odds.analysis.pricing import PricedBet, house_edge_without_ties
from odds.bets.bet import Bet
from odds.bets.pays import spell_pay
from odds.describe.terms import basis_notes
from odds.game.shoe import Shoe
from odds.game.tableau import Tableau
from odds.numbers import decimal_text, exact_text
from odds.output.table import EXTRA_DIGITS, Cell, Figure, Table, decimal, percent, root
from odds.risk.bands import LEVELS, MOST_COUPS_SUMMED, Band, deviate
from odds.views.priced_bet import tables_by_kind

MAX_NETS_LISTED = 60
VOLATILITY_LEVEL = 90
_FLOAT_DIGITS = 6  # The normal deviate is a float, so the index has no more that are sure.


class Total(str):
    """The label of a last row that adds up the others, as against a line of a user's so named."""

    __slots__ = ()


TOTAL = Total("Total")


def unit(bet: Bet) -> str:
    """What a bet's amounts are shares of."""
    return "unit put up" if bet.fee else "unit staked"


def trials(bet: Bet) -> str:
    """What a run of play is counted in. An offered bet is not made on every coup."""
    return "bets taken" if bet.offer else "coups"


def pay_table(priced: PricedBet, digits: int) -> Table:
    """Each line's pay as it was written, its chance and its return."""
    bet, places = priced.bet, digits + EXTRA_DIGITS
    is_mean = not all(map(bet.is_fixed_on, range(len(bet.lines))))
    has_net = is_mean or bet.fee or bet.commission or bet.meter
    rows: list[list[Cell]] = [
        [
            line.name,
            Figure(written),
            _amount(line.pays, digits + 2) if has_net and line.probability else None,
            line.ways,
            line.probability,
            decimal(line.probability, places),
            decimal(line.pays * line.probability, places),
        ]
        for line, written in zip(priced.lines, bet.written_pays, strict=True)
    ]
    ways = None if priced.lines[0].ways is None else sum(line.ways or 0 for line in priced.lines)
    rows.append([TOTAL, None, None, ways, 1, *_totals(priced, places)])
    net = "Mean net" if is_mean else "Net"
    columns = ["Line", "Pays", net, "Ways", "Exact probability", "Probability", "Return"]
    notes = basis_notes([bet])
    notes += ["The returns here leave it out."] * bool(priced.envy_return)
    if bet.scope:
        notes.append("Pays are before multipliers. The mean net and the return include them.")
    return Table("Pay table", columns, rows, notes).without_empty_columns()


def _totals(priced: PricedBet, places: int) -> list[Figure]:
    """Of the probabilities and of the returns, from before they were rounded."""
    return [decimal(1, places), decimal(priced.distribution.mean, places)]


def _amount(amount: Fraction, digits: int) -> Figure:
    return (
        Figure(exact_text(amount)) if amount == round(amount, digits) else decimal(amount, digits)
    )


def nets_tables(priced: PricedBet, digits: int) -> list[Table]:
    """The whole distribution, for a bet whose lines do not show it."""
    bet, nets, places = priced.bet, priced.distribution, digits + EXTRA_DIGITS
    if all(map(bet.is_fixed_on, range(len(bet.lines)))):
        return []
    title = f"Net results, per {unit(bet)}"
    if len(nets) > MAX_NETS_LISTED:
        note = f"There are {len(nets):,}, too many to print. The JSON of compute lists them."
        return [Table(title, notes=[note])]
    rows: list[list[Cell]] = [
        [_amount(net, digits + 2), _one_in(p), decimal(p, places), decimal(net * p, places)]
        for net, p in reversed(list(nets.items()))
    ]
    rows.append([TOTAL, None, *_totals(priced, places)])
    return [Table(title, ["Net", "Chance", "Probability", "Return"], rows)]


def _one_in(chance: Fraction) -> Figure:
    return Figure(f"1 in {decimal_text(1 / chance, 2)}")


def kind_tables(priced: PricedBet, digits: int) -> list[Table]:
    """An offered bet's rows with their total, and a progressive's meter."""
    found = tables_by_kind(priced, digits)
    if priced.offers:
        offers = found[0]
        total = [TOTAL, None, percent(priced.offered, digits), percent(priced.house_edge, digits)]
        total += [None] * (len(offers.columns) - len(total))
        found[0] = offers._replace(rows=[*offers.rows, total])
    return found


def figures_table(priced: PricedBet, shoe: Shoe, tableau: Tableau, digits: int) -> Table:
    """The edge on each basis, and the other single figures."""
    bet = priced.bet
    shares = {
        f"House edge per {unit(bet)}, pushes included": priced.house_edge,
        **({} if bet.fee else _narrower_edges(priced, shoe, tableau)),
        "RTP": priced.rtp,
        "Hit rate": priced.hit_rate,
        "Offered, of all coups": priced.offered if bet.offer else None,
    }
    rows: list[list[Cell]] = [
        [name, percent(x, digits), x] for name, x in shares.items() if x is not None
    ]
    rows.append(["Standard deviation", root(priced.variance, digits), None])
    index = root(deviate(VOLATILITY_LEVEL) ** 2 * priced.variance, min(digits, _FLOAT_DIGITS))
    rows.append([f"Volatility index, at {VOLATILITY_LEVEL}%", index, None])
    prize, chance = max(priced.distribution.items())
    if prize > 0:
        rows.append([f"Top prize, {_written_prize(priced, prize)}", _one_in(chance), chance])
    notes = basis_notes([bet])
    notes += ["So does the RTP. The other figures do not."] * bool(priced.envy_return)
    if bet.fee:
        notes.append("Every coup costs the fee, so no edge is given with pushes or ties left out.")
    notes += ["This bet favours the bettor."] * (priced.house_edge < 0)
    return Table("Figures", ["Measure", "Value", "Exact"], rows, notes)


def _narrower_edges(priced: PricedBet, shoe: Shoe, tableau: Tableau) -> dict[str, Fraction | None]:
    edges = {"House edge per resolved bet": priced.house_edge_per_resolved_bet}
    # Leaving ties out is a convention for the main bets. It would flatter a bet that loses on them.
    if priced.bet.is_main:
        edges["House edge without ties"] = house_edge_without_ties(priced.bet, shoe.stock, tableau)
    return edges


def _written_prize(priced: PricedBet, prize: Fraction) -> str:
    """The top prize in the words of the line that pays it, if no multiplier made it."""
    bet = priced.bet
    plain = replace(bet, multiplied_by="")
    for number, line in enumerate(bet.lines):
        if priced.lines[number].probability and max(plain.nets(number)) == prize * bet.put_up:
            best = max(line.choices, key=lambda choice: choice.pays, default=None)
            sure = line._replace(choices=(), pays=best.pays, text=best.text) if best else line
            return replace(bet, lines=(sure,)).written_pays[0]
    return f"{spell_pay(prize * bet.put_up + bet.fee)} with multipliers"


def bands_table(priced: PricedBet, bands: Sequence[Band]) -> Table:
    """How far the RTP of a run of play may stray, with the method of each row."""
    rows = [
        [
            Figure(f"{band.coups:,}"),
            *(_range_text(*ends, outward=band.is_bound) for ends in band.ranges.values()),
            "proved bounds" if band.is_bound else "true quantiles",
        ]
        for band in bands
    ]
    notes = []
    if any(band.is_bound and band.coups <= MOST_COUPS_SUMMED for band in bands):
        notes.append("Where a row up to a million has bounds, its sum was past the budget.")
    if priced.bet.meter:
        notes.append("The meter is held at the amount above, and envy is left out.")
    columns = [trials(priced.bet).capitalize(), *(f"{level}%" for level in LEVELS), "Method"]
    return Table("Bands for observed RTP", columns, rows, notes)


def _range_text(low: Fraction, high: Fraction, outward: bool) -> Figure:
    if outward:  # to the hundredths of a percent that are shown
        low, high = Fraction(floor(low * 10**4), 10**4), Fraction(ceil(high * 10**4), 10**4)
    return Figure(f"{percent(low, 2)} to {percent(high, 2)}")
