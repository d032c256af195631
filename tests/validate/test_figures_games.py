"""Figures of games with fees, a printed card, offers, multipliers and meters."""

import io
import json
import re
from functools import cache
from random import Random

import pytest

import odds
from tests import published
from tests.publish.games import DATA, FEE, GAMES, JACKPOT, MIXED, SHOE

TREE = "prosperity-tree-fitted"
PROGRESSIVE = DATA / "dragon-progressive.toml"
ENVELOPE = DATA / "red-envelope-tie.toml"
NAMES = {
    "mixed": ["edges", "lines", "tie-pays", "commission", "offers", "meters"],
    "seven-up": ["outcomes", "edges", "lines", "removal"],
}


def check(text, shoe=None, **options):
    return odds.validate_figures(io.StringIO(text), shoe, strict=True, **options)


def with_a_digit_changed(text, seed):
    at = Random(seed).choice(list(re.finditer(r"\.\d{3,}(\d)", text))).start(1)
    return f"{text[:at]}{(int(text[at]) + 5) % 10}{text[at + 1 :]}"


@cache
def made(game, name):
    return odds.tables(name, SHOE, **GAMES[game])


def messages(report):
    return " ".join(finding.message for finding in report.findings)


@pytest.mark.parametrize("format", ["markdown", "csv", "json"])
@pytest.mark.parametrize(("game", "name"), [(game, name) for game in NAMES for name in NAMES[game]])
def test_a_table_passes_but_for_a_changed_digit(game, name, format, monkeypatch):
    monkeypatch.setattr("odds.validate.figures.comparison.MAX_SEARCHES", 0)
    report = check(with_a_digit_changed(made(game, name).render(format), name), SHOE, **GAMES[game])
    assert (report.failed, report.unreadable, report.unchecked) == (1, 0, ())


@pytest.mark.parametrize(
    ("file", "game"), [("seven-up.md", "seven-up"), ("insurance-offers.csv", "insurance")]
)
def test_a_shipped_table_passes_with_its_game(file, game):
    assert odds.validate_figures(published.ROOT / "tables" / file, game=game, strict=True).passed


def test_results_pass_and_json_gives_its_own_meter():
    result = odds.compute(SHOE, **MIXED).detailed()
    assert check(result.render("markdown"), SHOE, **MIXED).passed
    game = {"game": TREE, "bets": MIXED["bets"]}
    document = json.loads(result.render("json"))
    assert check(json.dumps(document), **game).passed
    document["bets"]["tree-tie"]["lines"][0]["pays"] = "5"
    document["bets"]["jackpot"]["meter"]["mean"] = "5"
    document["bets"]["wide"]["fee"] = "1/5"
    assert check(json.dumps(document), **game).failed == 3
    with pytest.raises(odds.OddsError, match="other multiplier cards"):
        check(json.dumps(document), game="ez")


def test_json_at_another_commission_needs_it_if_pays_are_multiplied():
    text = odds.compute(SHOE, game=TREE, commission="4%", pays={"tie": 6}).render("json")
    assert check(text, game=TREE).verdict == "incomplete"
    assert check(text, game=TREE, commission="4%").passed


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("bet,pays,fee,RTP\nPlayer Pair,10:1,20%,92.53%", {"game": TREE}),
        ("bet,decks,house edge\nPlayer,6,2.6049%\nBanker,8,2.579%", {"game": "seven-up"}),
        ("bet,line,decks,ways\nPlayer,tie,6,308245281984", {"game": "seven-up"}),
        ("Player total,Banker total,EV\n5,6,0.084397\n5,4,-0.018352", {"game": "insurance"}),
        ("bet,Player,Banker,pays,edge\ninsure-banker-6,0,6,3:1,-2.4389%", {"game": "insurance"}),
        ("bet,offered,house edge\ninsure-banker-6,5.874366%,0.41%", {"game": "insurance"}),
        ("bet,line,probability\nred-envelope-tie,tie,0.095156", {"bets": ENVELOPE}),
        (
            'Jackpot,RTP,Break-even meter,Long-run RTP\nseed,59.25%,"$245,566",79.25%\n'
            '"$245,565.90",100.00%,245565.90,79.251650%',
            {"bets": PROGRESSIVE},
        ),
        ("RTP,RTP at seed\n100.00%,59.25165%", {"bets": PROGRESSIVE, "meter": "245565.90"}),
    ],
)
def test_published_figures_pass_as_people_lay_them_out(text, options):
    assert check(text, **options).passed


def test_a_push_keeps_the_fee_and_is_still_a_push():
    text = "bet,P(win),P(push),P(lose)\nPlayer,44.62%,9.52%,45.86%"
    player = odds.Bet.from_toml(
        'name = "Player"\nfee = "20%"\n'
        'line = [{ when = "player.wins", pays = "1:1" }, { when = "tie", pays = "push" }]'
    )
    assert check(text, bets=player).passed


@pytest.mark.parametrize(
    ("bet", "line", "options"),
    [("tree-tie", "tie", {"game": TREE}), ("jackpot", "top", {"bets": JACKPOT, "meter": 0})],
)
def test_a_line_has_its_chance_whatever_it_pays(bet, line, options):
    ways = odds.compute(SHOE, **options).bets[bet].lines[0].ways
    assert ways and check(f"bet,line,ways\n{bet},{line},{ways}", SHOE, **options).passed


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("bet,pays,RTP\nred-envelope-tie,8 to 1,94.20%", {"bets": ENVELOPE}),
        ("bet,pays,RTP\njackpot,50% of meter / 2 to 1,94.20%", {"bets": JACKPOT}),
        ("bet,pays,RTP\ntree-tie,5 to 1 up to 2560 to 1,92.78%", {"game": TREE}),
        (
            "bet,ways\nmine,1",
            {
                "bets": odds.Bet.from_toml(
                    'line = [{ when = "tie", pays = { "9:1" = 1, lose = 1 } }]'
                )
            },
        ),
    ],
)
def test_what_the_rules_do_not_settle_is_incomplete(text, options):
    known = "| bet | probability |\n|-|-|\n| Total | 100% |\n\n"
    head, row = (f"| {line.replace(',', ' | ')} |\n" for line in text.splitlines())
    rule = "|-" * (head.count("|") - 1) + "|\n"
    report = odds.validate_figures(io.StringIO(known + head + rule + row), SHOE, **options)
    assert (report.verdict, report.checked, len(report.unchecked)) == ("incomplete", 1, 1)


def test_a_suit_that_is_not_printed_is_not_guessed():
    with pytest.raises(odds.OddsError, match="reads the suit"):
        check("bet,house edge\nperfect-pair,13%", game="seven-up")


@pytest.mark.parametrize(
    ("bet", "options", "edge", "cause"),
    [
        ("wide", {"bets": FEE}, lambda bet: bet.house_edge * 1.1, "per stake"),
        (
            "insure-banker-6",
            {"game": "insurance"},
            lambda bet: bet.house_edge * bet.offered,
            "per coup",
        ),
        ("jackpot", {"bets": JACKPOT}, lambda bet: 1 - bet.meter.long_run_rtp, "for the long run"),
        (
            "jackpot",
            {"bets": JACKPOT, "players": 3},
            lambda bet: bet.house_edge + bet.envy_return,
            "without envy",
        ),
    ],
)
def test_another_basis_is_named(bet, options, edge, cause):
    claimed = float(edge(odds.compute(SHOE, **options).bets[bet]))
    report = check(f"bet,house edge\n{bet},{claimed:.6%}", SHOE, **options)
    assert f"Likely cause: this is the figure {cause}" in messages(report)


def test_no_fault_of_the_usual_deal_is_blamed_when_a_card_is_printed():
    shoe = odds.Shoe.from_decks(1)
    rules = "tableau.banker_draws_if_player_stood = [0, 1, 2, 3]"
    faulty, usual = (
        f"bet,house edge\ntie,{float(odds.compute(shoe, game=game).bets['tie'].house_edge):.6%}"
        for game in (odds.Game.from_toml(rules), None)
    )
    printed = odds.Game.from_toml('[tableau]\nplayer_starts_with = "7"')
    assert "rule fault" in messages(check(faulty, shoe))
    assert "No known mistake" in messages(check(faulty, shoe, game=printed))
    assert "with no printed card" in messages(check(usual, shoe, game=printed))
