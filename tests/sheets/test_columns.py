import pytest

from odds import OddsError
from odds.sheets.columns import IgnoredNames, named_columns, profile

COLUMNS = profile([" Bet", "", "a,b"], [["x", "1"], ["x ", "N/A", "2", "extra"]])


def test_a_profile_leaves_blanks_out():
    assert [dict(column.filled) for column in COLUMNS] == [{"x": 2}, {"1": 1}, {"2": 1}]
    assert [column.is_constant for column in COLUMNS] == [True, False, False]


@pytest.mark.parametrize(
    ("names", "indexes"),
    [("BET", [0]), ("a,b", [2]), ("3, bet", [2, 0]), ("column 2", [1]), ("", [])],
)
def test_columns_by_heading_or_number(names, indexes):
    assert [column.index for column in named_columns(COLUMNS, names)] == indexes


def test_a_column_that_is_not_there():
    with pytest.raises(OddsError, match="Did you mean 'bet'"):
        named_columns(COLUMNS, "bets")


def test_a_name_sets_aside_all_that_lies_under_it():
    ignored = IgnoredNames(["Boosts", "1", "typo"])
    assert ignored.covers("game.boosts.1.card") and ignored.covers_column(COLUMNS[0])
    assert not ignored.covers("cards.1.rank") and not ignored.covers("boosts_total")
    assert "not found: 'typo'" in ignored.notes()[1]
