"""The workbook: what it stores, what its formulas give in LibreOffice, and what it holds safe."""

import hashlib
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from math import sqrt

import openpyxl
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import odds
from odds.publish.workbook.names import cell_prefixes, sheet_names
from tests.published import ROOT

decks = odds.Shoe.from_decks

# Every kind of money, on conditions that are quick to count. `{}` marks what the tests change.
KINDS = {
    "drawn": """fee = "{fee}"
        commission = "{commission}"
        line = [
            {{ when = "tie", pays = {{ "{drawn} to 1" = {weight}, "1 to 10" = 5, lose = 2 }} }},
            {{ when = "banker.natural", pays = {{ push = 1, "0.5 for 1" = 3 }} }},
        ]""",
    "jackpot": """meter = {{ stake = 5, seed = {seed}, contribution = "20%" }}
        fee = "10%"
        line = [
            {{ when = "tie and player.total == 0", pays = "100% of meter", envy = {envy} }},
            {{ when = "tie and player.total == 1", pays = "{share} of meter" }},
            {{ when = "tie", pays = "3 to 1", envy = 1 }},
        ]""",
    "boosted": """fee = "{fee}"
        commission = "{commission} of stake"
        multiplied_by = "player.opening"
        after = 4
        offered = "player.initial_total >= 8 and banker.initial_total >= 8"
        line = [
            {{ when = "player.wins", pays = "{gross} to 1" }},
            {{ when = "tie", pays = {{ "1 to 1" = 3, "1 to 20" = 1 }} }},
        ]""",
}
WRITTEN = {"fee": "20%", "commission": "5%", "drawn": 8, "weight": 9, "gross": 2}
WRITTEN |= {"seed": 100, "envy": 25, "share": "10%"}
# A pay of 0.15 clears the fee and the commission only with a factor above 3, and ties them at 3.
CHANGED = {"fee": "35%", "commission": "10%", "drawn": 11, "weight": 4, "gross": 0.15}
CHANGED |= {"seed": 300, "envy": 7, "share": "25%"}


def kinds(terms):
    bets = [odds.Bet.from_toml(text.format(**terms), id) for id, text in KINDS.items()]
    cards = "[multipliers]\ncards = { 4 = 1, 9 = 2 }\ntimes = { 2 = 3, 3 = 2, 5 = 1 }"
    return odds.Game.from_toml(f'bets = ["drawn"]\n{cards}', bets)


PLAIN = {"bets": ["banker", "tie", "tiger"]}
TERMS = {"drawn_fee": 0.35, "drawn_commission": 0.1, "drawn_drawn_1_1": 11, "drawn_weight_1_1": 4}
TERMS |= {"boosted_fee": 0.35, "boosted_commission": 0.1, "boosted_gross_1": 0.15}
TERMS |= {"jackpot_seed": 300, "jackpot_envy_1": 7, "jackpot_share_2": 0.25}
TERMS |= {"jackpot_meter": 900, "jackpot_players": 5}
PRINTED = 'bets = ["banker"]\n[tableau]\nplayer_starts_with = "7"'
BOOKS = {
    "plain": {"shoe": decks(8), **PLAIN},
    "kinds": {"shoe": decks(6), "game": kinds(WRITTEN), "players": 3},
    "printed": {"shoe": decks(6), "game": odds.Game.from_toml(PRINTED)},
    "custom": {"shoe": decks(1).remove("8 8 K"), "bets": "tie"},
    "infinite": {"shoe": decks("inf"), "bets": "tie"},
}
# The book, the cells to change, and the arguments that tell `compute` the same.
EDITS = {
    "pays": (
        "plain",
        {"decks": 1, "tie_pays_1": 9, "tiger_pays_2": 23, "banker_pays_1": 0.97},
        {"shoe": decks(1), "pays": {"tie": 9, "tiger": "12,23", "banker": "0.97"}},
    ),
    "commission": (
        "plain",
        {"decks": 1000, "banker_commission": 0.04},
        {"shoe": decks(1000), "commission": "4%"},
    ),
    "terms": (
        "kinds",
        {"decks": 11, **TERMS},
        {"shoe": decks(11), "game": kinds(CHANGED), "meter": 900, "players": 5},
    ),
    "typed over": (
        "kinds",
        {"decks": 1, "drawn_pays_1": 7, "boosted_pays_1": 3, "boosted_pays_2": 0.1},
        {"shoe": decks(1), "pays": {"drawn": 7, "boosted": "3,0.1"}},
    ),
    "printed decks": ("printed", {"decks": 2}, {"shoe": decks(2)}),
    "custom pay": ("custom", {"tie_pays_1": 9}, {"pays": {"tie": 9}}),
    "infinite pay": ("infinite", {"tie_pays_1": 9}, {"pays": {"tie": 9}}),
}


def named(book, name):
    [(sheet, address)] = book.defined_names[name].destinations
    return book[sheet][address]


def values(path):
    return openpyxl.load_workbook(path, data_only=True)


def cells(book):
    return [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value]


def table(sheet, title):
    """The rows of the table under a title, by heading."""
    rows = [[cell.value for cell in row] for row in sheet.iter_rows()]
    headings, *rest = rows[[row[0] for row in rows].index(title) + 1 :]
    end = next(n for n, row in enumerate([*rest, [None]]) if set(row[1:]) <= {None})
    return [dict(zip(headings, row, strict=True)) for row in rest[:end]]


def close(number):
    return pytest.approx(float(number), rel=1e-12, abs=1e-14)


def assert_agrees(book, result):
    for id, bet in result.bets.items():
        wanted = {key: getattr(bet, key) for key in ("house_edge", "rtp", "hit_rate", "variance")}
        wanted["std_dev"] = sqrt(bet.variance)
        if bet.meter:
            wanted |= {"break_even": bet.meter.break_even, "meter_mean": bet.meter.mean}
            wanted |= {"long_run": bet.meter.long_run_rtp, "envy_return": bet.envy_return}
        if bet.offers:
            wanted["offered"] = bet.offered
            assert [list(row.values())[:5] for row in table(book[id], "Offers")] == [
                [
                    *(offer.player_total, offer.banker_total),
                    close(offer.probability * result.sequences),
                    *map(close, (offer.probability, offer.house_edge)),
                ]
                for offer in bet.offers
            ]
        for key, figure in wanted.items():
            assert named(book, f"bet_{id.replace('-', '_')}_{key}").value == close(figure), (
                id,
                key,
            )
        for row, line in zip(table(book[id], "Lines")[:-1], bet.lines, strict=True):
            assert row["Line probability"] == close(line.probability)
            assert row["Line return"] == close(line.probability * line.pays)
            assert row.get("Line ways") == (line.ways and close(line.ways))


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    return {key: odds.write_report(folder / f"{key}.xlsx", **BOOKS[key]) for key in BOOKS}


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_recalculates_to_the_stored_values_and_follows_changes(written, tmp_path):
    # openpyxl saves no values, so each one that comes back is LibreOffice's own.
    unchanged = {key: (key, {}, {}) for key in ("plain", "kinds")}
    for case, (key, changes, _) in (EDITS | unchanged).items():
        book = openpyxl.load_workbook(written[key])
        for name, value in changes.items():
            named(book, name if name == "decks" else f"bet_{name}").value = value
        book.save(tmp_path / f"{case}.xlsx")
    profile, out = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", tmp_path / "out"
    convert = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", out]
    subprocess.run([*convert, *tmp_path.glob("*.xlsx")], check=True, capture_output=True)

    for key in unchanged:
        stored, again = (cells(values(path)) for path in (written[key], out / f"{key}.xlsx"))
        assert [cell.value for cell in again] == [
            cell.value if isinstance(cell.value, str) else close(cell.value) for cell in stored
        ]
    for case, (key, _, arguments) in EDITS.items():
        book = values(out / f"{case}.xlsx")
        assert_agrees(book, odds.compute(**BOOKS[key] | arguments))
        assert book["Summary"]["A3"].value.startswith("STALE")
    assert "an input" in values(out / "custom pay.xlsx")["tie"]["A2"].value
    assert "the deck count" in values(out / "commission.xlsx")["tie"]["A2"].value
    # The summary states its new decks and pays, so it passes with no word of them.
    report = odds.validate_figures(out / "pays.xlsx", ignore="workings")
    assert (report.passed, report.checked) == (True, 12)


@pytest.mark.parametrize("key", BOOKS)
def test_stored_values_and_exact_text_are_those_of_compute(written, key):
    book, result = values(written[key]), odds.compute(**BOOKS[key])
    assert_agrees(book, result)
    for id, bet in result.bets.items():
        exact = {row["Quantity"]: row["Exact, as written"] for row in table(book[id], "Results")}
        assert Fraction(exact["House edge"]) == bet.house_edge
        ways = [row.get("Exact ways, as text") for row in table(book[id], "Lines")[:-1]]
        assert ways == [None if line.ways is None else str(line.ways) for line in bet.lines]
        for n, pay in enumerate(bet.bet.winning_pays, 1):
            assert named(book, f"bet_{id.replace('-', '_')}_pays_{n}").value == close(pay)


def test_pandas_reads_the_summary(written):
    summary = pandas.read_excel(written["plain"], header=5, nrows=3, index_col="Bet")
    assert round(100 * summary.loc["banker", "House edge"], 4) == 1.0579
    assert summary.loc["tiger", "Pays"] == "12 / 20 to 1"


def test_inputs_are_marked_and_only_a_fresh_shoe_has_closed_forms(written):
    book = openpyxl.load_workbook(written["plain"])
    assert book.sheetnames == ["Summary", "Rules", *PLAIN["bets"]]
    assert named(book, "decks").fill.fgColor == named(book, "bet_tie_pays_1").fill.fgColor
    assert named(book, "decks").fill.fgColor != named(book, "bet_tie_house_edge").fill.fgColor
    assert "%" in named(book, "bet_tie_house_edge").number_format
    [rule] = book["Summary"].data_validations.dataValidation
    assert (rule.type, rule.formula1, rule.formula2) == ("whole", "1", "1000")
    for key in ("custom", "infinite"):
        book = openpyxl.load_workbook(written[key])
        assert "decks" not in book.defined_names
        assert isinstance(list(table(book["tie"], "Lines")[0].values())[2], int)
        assert any("are values, not formulas" in str(cell.value) for cell in book["tie"]["A"])


def test_closed_forms_keep_twelve_digits_up_to_a_thousand_decks(written):
    sheet = openpyxl.load_workbook(written["plain"])["tiger"]
    for row in table(sheet, "Lines")[:-1]:
        text = re.sub(r"\$\w\$\d+", lambda at: str(sheet[at[0]].value), row["Line ways"][1:])
        formula = compile(text, "ways", "eval")
        for d in range(1, 1001):
            exact = eval(formula, {"decks": d})
            assert abs(Fraction(eval(formula, {"decks": float(d)})) - exact) * 10**14 <= exact


@pytest.mark.parametrize("key", ["plain", "kinds", "custom"])
def test_validate_figures_passes_the_summary_until_a_digit_changes(written, key, tmp_path):
    arguments = {name: BOOKS[key][name] for name in BOOKS[key] if name != "bets"}
    path, bets = written[key], len(odds.compute(**BOOKS[key]).bets)
    book = values(path)
    book.save(summary := tmp_path / "summary.xlsx")
    report = odds.validate_figures(summary, ignore="workings", **arguments)
    assert (report.verdict, report.checked) == ("passed", 4 * bets + (key == "kinds"))
    next(cell for cell in book.active[6] if cell.value == "RTP").offset(1).value += 1e-6
    book.save(summary)
    assert odds.validate_figures(summary, **arguments).failed == 1


def test_a_users_text_stays_text_and_any_id_gets_a_sheet_and_names(tmp_path):
    texts = ["=cmd|' /C calc'!A0", "{=1}", "http://example.com", "<r>&P</r>"]
    lines = (
        f'[[line]]\nname = "{text}"\nwhen = "tie and player.total == {n}"\npays = "9 to 1"\n'
        for n, text in enumerate(texts)
    )
    text = 'name = "{=1}"\n' + "".join(lines)
    ids = ["a b", "a-b", "A_B", "summary", "it's [=1]", "x" * 40, "x" * 41, "龙7"]
    bets = [replace(odds.Bet.from_toml(text), id=id) for id in ids]
    path = odds.write_report(tmp_path / "odd.xlsx", decks(1), bets=bets, author="=1+1 &A")
    book = openpyxl.load_workbook(path)
    assert book.sheetnames[2:7] == ["a_b_2", "a-b", "A_B", "summary_2", "it_s___1_"]
    assert named(book, "bet_a_b_pays_4").parent.title == "a-b"
    assert named(book, "bet_龙7_house_edge").parent.title == "龙7"
    assert sum(name.endswith("_house_edge") for name in book.defined_names) == len(ids)
    assert set(texts) <= {cell.value for cell in cells(book) if cell.data_type == "s"}
    formulas = " ".join(cell.value for cell in cells(book) if cell.data_type == "f")
    assert not any(word in formulas for word in ("cmd", "{", "http", "1+1"))


@settings(max_examples=25)
@given(st.lists(st.text("aA-_2 '!龙😀", max_size=4) | st.text("aA", min_size=30), unique=True))
def test_names_are_valid_and_distinct(ids):
    sheets, prefixes = sheet_names(ids).values(), cell_prefixes(ids).values()
    assert len({name.lower() for name in sheets}) == len({n.lower() for n in prefixes}) == len(ids)
    assert all(re.fullmatch(r"[\w-]{1,31}", name) for name in sheets)
    assert all(re.fullmatch(r"bet_\w+_", name) for name in prefixes)


def test_the_command_repeats_its_bytes_and_loads_no_library_of_the_page(run, bet_file, tmp_path):
    path = bet_file("tie")
    options = ["report", "--bet", str(path), "--author", "Studio", "--revision", "1.2", "--out"]
    assert run(*options, tmp_path / "one.xlsx").exit_code == 0
    code = "import sys; sys.modules.update(jinja2=None, matplotlib=None); import odds.cli"
    code += "; odds.cli.main()"
    subprocess.run(
        [sys.executable, "-c", code, *options, tmp_path / "two.xlsx"], check=True, cwd=ROOT
    )
    assert (tmp_path / "one.xlsx").read_bytes() == (tmp_path / "two.xlsx").read_bytes()
    words = " ".join(str(cell.value) for cell in cells(values(tmp_path / "one.xlsx")))
    assert "Author: Studio; Revision: 1.2" in words
    assert hashlib.sha256(path.read_bytes()).hexdigest() in words


def test_a_refusal_keeps_the_old_file(run, write):
    old = write("old.xlsx", "kept")
    result = run("report", "--count", "--out", old)
    assert (result.exit_code, old.read_text()) == (2, "kept")
    assert "Drop --count" in result.output
