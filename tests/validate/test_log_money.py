"""What a log's amounts claim, and what they do not."""

from itertools import accumulate
from math import floor

import pytest

from tests.logs.made import HANDS, WAGER, WINNER, as_csv, check, money, pays, rounds, rows

ROUNDS = rounds(60)
BASES = {
    "net": lambda r: money(r.net),
    "gross": lambda r: money(r.net + r.stake),
    "winnings": lambda r: money(max(r.net, 0)),
}


def records(columns):
    return rows(HANDS | WINNER | WAGER | columns, ROUNDS)


@pytest.mark.parametrize("paid", BASES)
@pytest.mark.parametrize(
    ("heading", "basis"),
    [
        *((heading, "net") for heading in ("net", "Profit", "P&L", "net_win")),
        *((heading, "gross") for heading in ("gross", "Total Return", "returned", "grossPayout")),
        ("payout", None),
    ],
)
def test_a_heading_that_names_its_basis_settles_it(heading, basis, paid):
    report = check(as_csv(records({heading: BASES[paid]})))
    assert report.verdict == ("passed" if basis in (paid, None) else "failed")


def test_the_user_outranks_the_heading():
    text = as_csv(records({"profit": BASES["gross"]}))
    assert check(text, notation={"payout": "gross"}).verdict == "passed"


@pytest.mark.parametrize("blank", ["", "NaN", "n/a", "null"])
def test_a_blank_is_fine_only_where_nothing_is_due(blank):
    log = records({"payout": lambda r: money(r.net + r.stake) if r.net + r.stake else blank})
    assert check(as_csv(log)).verdict == "passed"
    next(row for row in log if row["payout"] != blank)["payout"] = blank
    report = check(as_csv(log))
    assert (report.verdict, report.failed_hands) == ("incomplete", 0)


@pytest.mark.parametrize(
    ("staked", "paid", "verdict"),
    [
        *(("${}", paid, "passed") for paid in ("{} USD", "{}", "US${}", "{} dollars")),
        *(("${}", paid, "incomplete") for paid in ("€{}", "{} EUR", "{} chips")),
        ("{} BTC", "{} mBTC", "incomplete"),
        ("HK${}", "US${}", "incomplete"),
        ("{} chips", "{} Chip", "passed"),
    ],
)
def test_amounts_in_two_units_are_never_compared(staked, paid, verdict):
    columns = {
        "stake": lambda r: staked.format(r.stake),
        "net": lambda r: paid.format(money(r.net)),
    }
    assert check(as_csv(records(columns))).verdict == verdict


@pytest.mark.parametrize("heading", ["payout_cents", "Net (EUR)", "balance (EUR)"])
def test_a_heading_may_name_the_unit(heading):
    columns = {"stake": lambda r: f"${r.stake}", heading: lambda r: int(100 * r.net)}
    assert check(as_csv(records(columns))).verdict == "incomplete"


@pytest.mark.parametrize("heading", ["payout", "balance"])
@pytest.mark.parametrize(("cents", "verdict"), [(2, "incomplete"), (1001, "passed")])
def test_unstated_rounding_may_cost_little(heading, cents, verdict):
    nets = [floor(cents * pays("banker", r.winner)) for r in ROUNDS]
    shown = nets if heading == "payout" else list(accumulate(nets))
    columns = {"bet": lambda r: "banker", "stake": lambda r: money(cents / 100)}
    text = as_csv(records(columns | {heading: lambda r: money(shown[r.number - 1] / 100)}))
    assert check(text).verdict == verdict
    assert check(text, round_to="0.01").verdict == "passed"
