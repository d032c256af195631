"""Every word of a row may change its bet. What is only guessed accuses nobody."""

import io

import pytest

import odds

TIGER = """{title}
Event,Pays,Probability,Return
{two},12,0.037247,0.446961
{three},20,0.016617,0.332340
Loser,-1,0.946136,-0.946136
Total,,1.000000,-0.166836
"""


def verdict(text, **options):
    return odds.validate_figures(io.StringIO(text), **options).verdict


@pytest.mark.parametrize(
    ("label", "edge", "if_wrong"),
    [
        ("Tie 9:1", "4.84", "failed"),
        ("Tie bet (pays 9 to 1)", "4.84", "failed"),
        ("Tie - 10 for 1", "4.84", "failed"),
        ("Tie pays 9-1", "4.84", "failed"),
        ("Banker (commission 0%)", "-1.24", "incomplete"),
        ("Tie (1:8)", "14.36", "failed"),
        ("Tie, 6 decks", "14.44", "failed"),
        ("Banker 4% commission", "0.60", "failed"),
        ("EZ Baccarat: Banker", "1.02", "failed"),
        ("Banker (Super 6)", "1.46", "failed"),
        ("Player/Banker Pairs", "10.36", "failed"),
        ("P Pair / B Pair (11:1)", "10.36", "failed"),
        ("Pair (Player or Banker)", "10.36", "incomplete"),
        ("Banker, no commission", "1.46", "incomplete"),
        ("Player (any table)", "1.24", "incomplete"),
        ("Tie at the Grand", "14.36", "incomplete"),
    ],
)
def test_the_words_of_a_label(label, edge, if_wrong):
    assert verdict(f'bet,edge\n"{label}",{edge}%') == "passed"
    assert verdict(f'bet,edge\n"{label}",7.77%') == if_wrong


@pytest.mark.parametrize(
    ("text", "right", "if_wrong"),
    [
        ("Game,Bet,Edge\nEZ Baccarat,Banker,{}%", "1.02", "failed"),
        ("Game,Bet,Edge\nEZ Baccarat,Player,{}%", "1.24", "failed"),
        ("Bet,Edge,Notes\nTie,{}%,pays 9:1", "4.84", "failed"),
        ("Bet,Edge,Notes\nTie,{}%,at our tables in Macau", "14.36", "incomplete"),
        ("Bet,Pays,Edge\nTie,8:1 (some tables 9:1),{}%", "14.36", "incomplete"),
        ("Bet,Pays,Edge\nBanker,0.95:1 (after 5% commission),{}%", "1.06", "failed"),
        ("Bet,Commission,Edge\nBanker,none,{}%", "1.06", "incomplete"),
        ("# EZ Baccarat\n|Bet|Edge|\n|-|-|\n|Banker|{}%|", "1.02", "incomplete"),
        ("# Simulated results\n|Bet|Edge|\n|-|-|\n|Banker|{}%|", "1.06", "incomplete"),
        ("Quantity,Exact\nP(Tie),{}%", "9.52", "failed"),
        ("Bet,Value\nTie house edge,{}%", "14.36", "failed"),
    ],
)
def test_the_other_text_of_a_row_or_a_title(text, right, if_wrong):
    assert (verdict(text.format(right)), verdict(text.format("7.77"))) == ("passed", if_wrong)


def test_a_bare_pay_may_include_the_stake():
    edges = ("4.84", "14.36", "7.77")
    verdicts = [verdict(f"bet,pays,edge\nTie,9,{edge}%") for edge in edges]
    assert verdicts == ["passed", "incomplete", "failed"]


@pytest.mark.parametrize("names", [("Two-card 6", "Three-card 6"), ("Small", "Big")])
def test_a_return_table_in_any_words_and_order(names):
    text = TIGER.format(title="", two=names[0], three=names[1])
    heading, *rows = text.strip().splitlines()
    assert verdict(text, bets="tiger") == "passed"
    assert verdict("\n".join([heading, *reversed(rows)]), bets="tiger") == "passed"
    for figure in ("0.016617", "0.332340", "-0.166836", "0.946136,"):
        assert (
            verdict(text.replace(figure, figure.replace("6", "7").replace("4", "5")), bets="tiger")
            == "failed"
        )
    assert verdict(text, bets="dragon7") != "failed"


def test_a_return_table_may_name_its_bet_or_not():
    assert verdict(TIGER.format(title="Tiger return table", two="a", three="b")) == "passed"
    with pytest.raises(odds.OddsError, match="names no bet"):
        verdict(TIGER.format(title="", two="a", three="b"))
    rows = "Banker wins,0.95,0.458597,0.435668\nPlayer wins,-1,0.446247,-0.446247\nTie,0,0.095156,0"
    assert verdict(f"Event,Pays,Probability,Return\n{rows}\nTotal,,1,-0.010579") == "passed"


def test_figures_for_another_shoe_are_not_accused_unless_a_shoe_is_stated():
    text = "bet,probability\nPlayer,44.65%\nBanker,45.91%\nTie,9.44%"
    report = odds.validate_figures(io.StringIO(text))
    assert report.verdict == "incomplete" and "2 decks" in report.unchecked[0].why
    assert verdict(text, shoe=odds.Shoe.from_decks(2)) == "passed"
    assert verdict(text, shoe=odds.Shoe.from_decks(8)) == "failed"
    assert verdict(text.replace("9.44", "9.40")) == "failed"


def test_rows_that_differ_only_in_what_was_not_read_accuse_nobody():
    rows = "".join(f"{count},Banker,{1 + count / 10:.2f}%\n" for count in (-4, 0, 3, 8))
    assert verdict(f"True count,Bet,House edge\n{rows}") == "incomplete"


@pytest.mark.parametrize("loss", ["-1.0", "(1)", "1-", "Loses"])
def test_each_way_to_write_a_loss(loss):
    text = TIGER.format(title="", two="a", three="b").replace("Loser,-1", f"Loser,{loss}")
    assert verdict(text, bets="tiger") == "passed"


@pytest.mark.parametrize(
    "row",
    [
        "Banker loses,45.86%",
        "Not Tie,9.52%",
        "No Tie,9.52%",
        "Banker wins by 3,45.86%",
        "Player and Banker Pair,0.56%",
        "Player / Banker,90.48%",
        "Banker (EZ),45.86%",
    ],
)
def test_a_label_that_may_mean_another_event_is_left_open(row):
    assert verdict(f"Outcome,Probability\nPlayer,44.62%\n{row}") == "incomplete"


def test_a_return_table_with_its_probabilities_swapped_does_not_pass():
    text = "Event,Pays,Probability\nShort,12,0.016617\nLong,20,0.037247\nLoser,-1,0.946136"
    assert verdict(text, bets="tiger") == "incomplete"
