import io
import json
from fractions import Fraction
from math import comb
from random import Random

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import odds
from odds import OddsError
from odds.validate.log.frequencies import frequency, two_sided
from tests import oracle, published
from tests.engines import engine
from tests.refusals import or_a_short_error

HANDS = list(oracle.fair_hands(200))
SUITS = dict(zip("cdhs", ("Clubs", "Diamonds", "Hearts", "Spades"), strict=True))
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")


def check(text, encoding="utf-8", **options):
    return odds.validate_log(io.BytesIO(text.encode(encoding)), **options)


def table(heading, row, hands=HANDS):
    """The hands as lines of text, with the winner of the tenth wrong."""
    lines = [heading] if heading else []
    for number, (shoe, player, banker) in enumerate(hands):
        winner = oracle.winner(player, banker)
        if number == 9:
            winner = "player" if winner == "tie" else "tie"
        lines.append(row(shoe, player, banker, winner))
    return "\n".join(lines)


def cells(hand, write=str, blank=""):
    return ",".join([*map(write, hand), blank][:3])


def objects(hand):
    return [
        {"rank": c[0].replace("T", "10"), "suit": SUITS[c[1]], "value": oracle.value(c)}
        for c in hand
    ]


def score(*hands):
    return "-".join(sorted((str(oracle.total(hand)) for hand in hands), reverse=True))


def numbered(card):
    return str("A23456789TJQK".index(card[0]) + 1)


CHINESE = {"player": "闲", "banker": "庄", "tie": "和"}
LAYOUTS = {
    "titles": table(
        "Table 7\nExported today\n\nShoe;PLAYER;BANKER;Result",
        lambda s, p, b, w: f"{s};{','.join(p)};{','.join(b)};{w[0].upper()}",
    ),
    "tabs": table(
        "id\tPlayer Hand\tBanker Hand\tWho won",
        lambda s, p, b, w: f"9\t{''.join(p).translate(SYMBOLS)}\t{''.join(b)}\t{w.title()} wins",
    ),
    "lists": table(
        "player_id,playerCards,bankerCards,winner", lambda s, p, b, w: f'4,"{p}","{b}",{w}'
    ),
    "ranks 1-13": table(
        "P1,P2,P3,B1,B2,B3,winner",
        lambda s, p, b, w: f"{cells(p, numbered, '0')},{cells(b, numbered, '0')},{w}",
    ),
    "floats": table(
        "P1,P2,P3,B1,B2,B3,winner",
        lambda s, p, b, w: (
            f"{cells(p, lambda c: f'{oracle.value(c)}.0', 'NaN')},{cells(b, blank='-')},{w}"
        ),
    ),
    "two-row heading": table(
        "Player,,,Banker,,,Winner\nCard 1,Card 2,Card 3,Card 1,Card 2,Card 3,",
        lambda s, p, b, w: f"{cells(p)},{cells(b)},{w}",
    ),
    "chinese": table(
        "靴号,闲家牌,庄家牌,闲家点数,结果",
        lambda s, p, b, w: f"{s},{' '.join(p)},{' '.join(b)},{oracle.total(p)},{CHINESE[w]}赢",
    ),
    "card objects": table(
        "",
        lambda s, p, b, w: json.dumps(
            {
                "data": {"player": {"cards": objects(p)}, "banker": {"cards": objects(b)}},
                "winner": w,
            }
        ),
    ),
    "wrapped": '{"casino": "x", "rounds": ['
    + table(
        "", lambda s, p, b, w: json.dumps({"hands": {"player": p, "banker": b}, "outcome": w}) + ","
    )[:-1]
    + "]}",
    "dealer, with totals": table(
        "player_cards,dealer_cards,result",
        lambda s, p, b, w: (
            f"{' '.join(p)} ({oracle.total(p)}),{' '.join(b)} ({oracle.total(b)}),"
            f"{w} wins {score(p, b)}"
        ),
    ),
    "named hands": table(
        "",
        lambda s, p, b, w: json.dumps(
            {"hands": [{"side": "banker", "cards": b}, {"side": "player", "cards": p}], "winner": w}
        ),
    ),
    "markdown": table(
        "| Player | Banker | Winner |\n|---|---|---|",
        lambda s, p, b, w: f"| {' '.join(p)} | {' '.join(b)} | {w} |",
    ),
}


def plain(hands, extra=""):
    rows = (f"{s},{' '.join(p)},{' '.join(b)},{oracle.winner(p, b)}\n" for s, p, b in hands)
    return "shoe,player,banker,winner\n" + "".join(rows) + extra


@pytest.mark.parametrize("row", published.rows("logs/expected.csv"), ids=lambda row: row["file"])
def test_the_sample_logs(run, row, monkeypatch):
    monkeypatch.chdir(published.DATA / "logs")
    path = published.DATA / "logs" / row["file"]
    result = run("validate", "log", path, *row["options"].split(), "--format", "json")
    report = json.loads(result.stdout) if result.stdout else {"verdict": "refused"}
    assert report["verdict"] in row["verdict"]
    assert result.exit_code == {"passed": 0, "refused": 2}.get(report["verdict"], 1)
    for key in ("hands", "failed_hands"):
        assert not row[key] or report[key] == int(row[key])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_kind_of_layout(layout):
    report = check(LAYOUTS[layout])
    assert (report.hands, report.failed_hands, report.unreadable_rows) == (200, 1, 0)
    assert [finding.kind for finding in report.findings] == ["wrong_winner"]


def test_a_chinese_log_in_a_legacy_encoding():
    with pytest.warns(UnicodeWarning, match="GB18030"):
        assert check(LAYOUTS["chinese"], "gbk").failed_hands == 1


def test_every_sheet_of_a_workbook_is_read():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on this file"])
    for hands in (HANDS[:50], HANDS[50:]):
        sheet = book.create_sheet()
        for line in plain(hands).splitlines():
            sheet.append(line.split(","))
    book.save(data)
    report = odds.validate_log(io.BytesIO(data.getvalue()))
    assert report.passed and report.hands == 200


def test_standard_input_and_columns_by_number(run):
    rows = plain(HANDS).partition("\n")[2]
    assert "--column player" in run("validate", "log", "-", input=rows).stderr
    result = run(
        "validate",
        "log",
        "--column",
        "player=2",
        "--column",
        "banker=3",
        "--format",
        "json",
        input=rows,
    )
    assert (result.exit_code, json.loads(result.stdout)["hands"]) == (0, 200)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("on total", "Player's total"),
        ("no naturals", "natural"),
        ("both 0-5", "0 to 5"),
        ("courts", "J, Q and K"),
        ("never if stood", "never draws"),
        ("uncut", "last digit"),
    ],
)
def test_a_systematic_fault_is_named(fault, words):
    def dealer(cards):
        reply = engine(fault)(cards)
        return reply["player"], reply["banker"]

    hands = oracle.fair_hands(600, dealer=dealer)
    report = check(
        "player,banker\n" + "\n".join(f"{' '.join(p)},{' '.join(b)}" for _, p, b in hands)
    )
    (finding,) = (finding for finding in report.findings if finding.kind != "frequency")
    assert finding.message.startswith("Systematic") and words in finding.message


def test_a_fault_in_a_part_of_the_log_is_named():
    def dealer(cards):
        reply = engine("on total")(cards)
        return reply["player"], reply["banker"]

    hands = [*oracle.fair_hands(1500), *oracle.fair_hands(500, 1, dealer=dealer)]
    (finding,) = check(plain(hands).replace("shoe", "day")).findings
    assert "Player's total" in finding.message and min(finding.rows) > 1501


@pytest.mark.parametrize(
    "text",
    [
        "player,banker,winner\n14 27,3 50,player\n",
        "cards,winner\nP:K 9 B:K 2,player\n",
    ],
)
def test_cards_that_are_not_understood_are_refused(text):
    with pytest.raises(OddsError, match="columns="):
        check(text)


def test_columns_and_keys_that_come_late_are_not_dropped():
    rows = "K 9,K 2,,\n" * 2100 + "K 9,K 2,5,200\n"
    assert check("player,banker,dragon7_stake,dragon7_payout\n" + rows).money_overpaid == 205
    record = {"player": "K 9", "banker": "K 2"}
    lines = map(json.dumps, [*[record] * 2100, record | {"note": 1}, record | {"winner": "tie"}])
    assert check("\n".join(lines)).unreadable_rows == 1


@pytest.mark.parametrize(
    ("stake", "payout", "right"),
    [
        ("7.5", "7.125", True),
        ("0.30", "0.28", True),
        ("0.005", "-0.005", False),
        ("1.000", "950", True),
    ],
)
def test_rounding_and_decimal_marks(stake, payout, right):
    text = f"player,banker,bet,stake,payout\nK 2,K 9,BANKER_BET,{stake},{payout}"
    report = check(text, notation={"payout": "net"})
    assert (report.verdict != "failed") == right and any(
        "1 payout" in line for line in report.covered
    )


def test_typing_errors_are_not_a_rule_fault():
    lines = plain(oracle.fair_hands(3000)).replace("shoe", "day").splitlines()
    for row in range(50, 3000, 50):
        day, _, rest = lines[row].partition(",")
        lines[row] = f"{day},{'A23456789'[row % 9]}{rest[1:]}"
    report = check("\n".join(lines))
    assert report.failed_hands > 20
    assert all(
        "scattered" in f.message and all(row % 50 == 1 for row in f.rows) for f in report.findings
    )


def test_unreadable_rows_leave_the_check_incomplete_but_remarks_do_not():
    report = check(
        plain(HANDS, "9,Kh 5x,2c 2d,player\n9,Kh 9s\n# end\nTotal,200\nshoe,player,banker,winner\n")
    )
    assert (report.hands, report.unreadable_rows, report.verdict) == (200, 2, "incomplete")
    assert report.findings[0].rows == (202, 203)


@pytest.mark.parametrize("text", ["", "\n\n", "player,banker,winner\n", "[]", "hello\nworld\n"])
def test_a_log_with_no_hands_is_refused(text):
    with pytest.raises(OddsError, match="no hands"):
        check(text)


def test_a_log_with_one_hand_missing_is_refused():
    with pytest.raises(OddsError, match=r"columns=\{'player'"):
        check("banker,winner\nK 9,banker\n")


def test_too_many_copies_of_a_card():
    hands = [(1, ["As", "8" + suit], ["K" + suit, "2" + suit]) for suit in "cd"]
    (finding,) = check(plain(hands), shoe=odds.Shoe.from_decks(1)).findings
    assert (finding.kind, finding.rows) == ("too_many_copies", (3,))
    assert check(plain([hands[0], (2, *hands[1][1:])]), shoe=odds.Shoe.from_decks(1)).passed


def test_a_wrong_total():
    assert check("player,banker,player total\nK 9,K 2,9\nK 9,K 2,19\n").findings[0].rows == (3,)


def wagers(pay):
    rows = (
        f"{' '.join(p)},{' '.join(b)},Banker,$20.00,{pay[oracle.winner(p, b)]}" for _, p, b in HANDS
    )
    return "player,banker,bet,stake,payout\n" + "\n".join(rows)


@pytest.mark.parametrize(
    "pays", [(19, -20, 0), (39, 0, 20), (19, 0, 0)], ids=["net", "gross", "winnings"]
)
def test_right_payouts_on_any_basis(pays):
    report = check(wagers(dict(zip(("banker", "player", "tie"), pays, strict=True))))
    assert report.passed and any("200 payouts" in line for line in report.covered)


def test_the_payout_is_not_a_flag_or_a_streak():
    text = (
        "player,banker,Win streak,Won,Bet choice,Side bet amount,Bet amount,Cumulative profit,P/L\n"
    )
    report = check(text + "K 9,K 2,3,1,Player,5,10,70,10\nK 2,K 9,0,0,Player,5,10,60,-10\n")
    assert not report.findings and (report.columns["stake"], report.columns["payout"]) == (
        ["Bet amount"],
        ["P/L"],
    )


def test_wrong_payouts_give_the_money_owed():
    ties = sum(oracle.winner(p, b) == "tie" for _, p, b in HANDS)
    report = check(wagers({"banker": 19, "player": -20, "tie": -20}))
    assert (report.failed_hands, report.money_owed) == (ties, 20 * ties)
    assert "A tie loses" in report.findings[0].message


def test_a_zero_that_is_both_a_ten_and_no_card_must_be_settled():
    def value(card):
        return str(oracle.value(card))

    text = table(
        "p1,p2,p3,b1,b2,b3,winner",
        lambda s, p, b, w: f"{cells(p, value, '0')},{cells(b, value, '0')},{w}",
    )
    with pytest.raises(OddsError, match=r"notation=\{'0'"):
        check(text)
    assert check(text, notation={"0": "either"}).failed_hands == 1


@pytest.mark.parametrize(
    ("text", "players", "bankers"),
    [
        ("BPPTB\nbbp", 3, 4),
        ("Shoe 1: 庄闲闲和", 2, 1),
        ("winner\nPlayer\nBanker\nbanker", 1, 2),
        ("BPTDp", 2, 2),
        ("dealer,results\nAnn,BPB\nBo,PT", 2, 2),
    ],
)
def test_outcome_strings(text, players, bankers):
    report = check(text)
    assert [report.frequencies[key].observed for key in ("player", "banker")] == [players, bankers]
    assert any("no cards" in gap for gap in report.not_checked)


@pytest.mark.parametrize(("text", "letter"), [("BPDBP", "D"), ("BPTpB", "p")])
def test_an_ambiguous_letter_names_the_option(text, letter):
    with pytest.raises(OddsError, match=f"notation=.'{letter}'"):
        check(text)
    assert check(text, notation={letter: "tie"}).hands == 5


def test_skewed_frequencies_fail():
    results = "".join(Random(0).sample("BBBPT" * 400, 2000))
    assert {finding.kind for finding in check(results).findings} == {"frequency"}


def test_a_fair_log_fails_no_more_often_than_alpha():
    hands, chance = 300, Fraction(2, 21)
    masses = [comb(hands, k) * chance**k * (1 - chance) ** (hands - k) for k in range(hands + 1)]
    assert two_sided(45, hands, chance) == pytest.approx(2 * float(sum(masses[45:])), rel=1e-9)
    failing = [k for k in range(hands + 1) if frequency(k, hands, chance, 5, 0.001).p_value < 0.001]
    assert 0 < 5 * sum(masses[k] for k in failing) <= Fraction(1, 1000)


@given(st.text(',\n"K9s 0PB{'), st.integers(0, 120))
def test_a_damaged_log_is_read_or_refused(noise, place):
    text = plain(HANDS[:4])
    with or_a_short_error():
        assert check(text[:place] + noise + text[place + 5 :]).hands > 0


def test_a_second_list_of_hands_is_checked_and_a_list_of_other_things_is_not(write):
    right = {"player": "9s Kd", "banker": "2h 3c", "winner": "player"}
    log = {
        "hands": [right] * 8,
        "evening": [right | {"winner": "banker"}] * 7,
        "seats": [{"seat": seat, "player": "guest"} for seat in range(7)],
    }
    result = odds.validate_log(write("log.json", json.dumps(log)))
    assert (result.passed, result.hands) == (False, 15)
