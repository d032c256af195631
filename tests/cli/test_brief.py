import pytest

import odds


@pytest.mark.parametrize("game", [None, "commission", "no-commission", "ez", "tiger"])
def test_a_handout_fits_a_screen(game):
    result = odds.compute(game=game)
    text = str(result.brief())
    assert max(map(len, text.split("\n"))) <= 80
    assert text.count("\n") < (28 if game == "tiger" else 24)
    assert all(bet.name in text for bet in result.bets.values())
    assert result.brief() == result and result.brief().to_dict() == result.to_dict()


def test_a_tie_that_pushes_only_some_main_bets_keeps_its_line(write):
    mine = write("mine.toml", 'stands_for = "banker"\nline = [{when="banker.wins", pays="1:1"}]')
    text = str(odds.compute(bets=["player", mine]).brief())
    assert "push: tie" in text and "A tie returns" not in text


def test_brief_excludes_detail(run):
    assert run("compute", "--brief", "--detail").exit_code == 2


def test_offers_that_favour_the_bettor_stand_out(run):
    text = " ".join(run("compute", "--brief", "--game", "insurance").output.split())
    assert "Insure Banker's 5 favours the ** bettor ** on Player 0 against 5 (-0.1185%)." in text
    assert text.count(" against ") == 6


@pytest.mark.parametrize("pay", [9, 10])
def test_a_bet_that_favours_the_bettor_is_named(run, tmp_path, pay):
    for command in (["compute", "--brief"], ["report", "--out", tmp_path / "tie.xlsx"]):
        output = run(*command, "--bet", "tie", "--pay", f"tie={pay}").output
        assert ("Tie favours the ** bettor **" in output) == (pay == 10)
