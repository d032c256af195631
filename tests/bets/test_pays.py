import pytest

import odds


def bet(*pays, head=""):
    lines = (f'[[line]]\nwhen = "margin == {n}"\npays = "{pay}"\n' for n, pay in enumerate(pays))
    return odds.Bet.from_toml(head + "\n" + "".join(lines))


@pytest.mark.parametrize(
    ("pays", "head", "shown"),
    [
        (["12 to 1", "push", "20  TO 1"], "", "12 / 20 to 1"),
        (["9 to 5", "1 to 1"], "", "9 to 5 / 1 to 1"),
        (["20000 for 1"], "", "20000 for 1"),
        (["1 to 1"], 'commission = "2.5%"', "1 to 1, less 2.5%"),
        (["push"], "", "nothing"),
    ],
)
def test_pays_are_shown_as_they_were_written(pays, head, shown):
    assert bet(*pays, head=head).pays_text == shown


def test_a_changed_pay_replaces_the_words_and_the_commission():
    mine = bet("9 to 5", "push", head='commission = "5%"')
    assert mine.written_pays == ("9 to 5, less 5%", "push", "lose")
    changed = odds.compute(bets=mine, pays={"mine": 2}).bets["mine"]
    assert changed.bet.written_pays == ("2 to 1", "push", "lose")
