import io

import pytest

import odds
from odds.sheets.reading import open_sheets

SHOES = "桌,0,A,2,3,4,5,6,7,8,9\n北厅,128,32,32,32,32,32,32,32,32,32\n"
BET = 'name = "龙七"\nline = [{ when = "tie", pays = "9 to 1" }]'


def test_a_guess_is_noted_and_the_option_mends_it(run, write):
    path = write("shoes.csv", SHOES, "gbk")
    guessed, named = run("batch", path), run("batch", path, "--encoding", "gbk")
    assert guessed.exit_code == 0 and guessed.stderr.count("\n") == 1
    assert "not Unicode" in guessed.stderr and "--encoding" in guessed.stderr
    assert "北厅" in named.stdout and named.stderr == ""


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-be"])
def test_the_data_file_has_the_option_to_itself(run, write, encoding):
    files = write("shoes.csv", SHOES, encoding), "--bet", write("mine.toml", BET)
    result = run("batch", *files, "--encoding", encoding)
    assert (result.exit_code, result.stderr) == (0, "")


def test_shoe_bet_and_game_files(run, write):
    bet = write("mine.toml", BET, "utf-16-be")
    game = write("game.toml", 'bets = ["tie", "mine.toml"]', "utf-16-be")
    shoe = write("shoe.csv", "牌,张\nA,9\n5,9", "utf-16-be")
    for args in (["bets", bet], ["compute", "--game", game, "--shoe", shoe, "--detail"]):
        assert "龙七" in run(*args, "--encoding", "utf-16-be").stdout
    assert run("compute", "--game", "seven-up", "--encoding", "utf-16").exit_code == 0
    assert odds.Bet.load(write("gbk.toml", BET, "gbk"), encoding="gbk").name == "龙七"
    assert odds.Shoe.load(write("s.csv", "A,9", "cp037"), encoding="cp037").size == 9


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("klingon", "unknown encoding"),
        ("hex", "unknown encoding"),
        ("", "unknown encoding"),
        ("utf-8", "not in UTF-8"),
        ("utf-16", "not in UTF-16"),
        ("idna", "not in IDNA"),
    ],
)
def test_a_wrong_name(run, write, name, cause):
    for args in (["batch", write("s.csv", SHOES, "gbk")], ["bets", write("b.toml", BET, "gbk")]):
        result = run(*args, "--encoding", name)
        assert result.exit_code == 2 and cause in result.stderr and "--encoding" in result.stderr


def test_a_byte_order_mark_is_no_part_of_a_named_encoding(write):
    assert odds.Shoe.load(write("s.csv", "A,9", "utf-8-sig"), encoding="utf-8").size == 9


def test_bad_bytes_far_into_a_file():
    data = b"a,b\n" * 100_000 + "é,b".encode("cp1252")
    with (
        pytest.raises(odds.OddsError, match=r"not in UTF-8.*encoding"),
        open_sheets(io.BytesIO(data)) as sheets,
    ):
        list(next(sheets).rows())


@pytest.mark.parametrize("padding", range(3))
def test_a_character_that_the_sample_cuts_in_two(padding):
    data = ("a" * padding + "庄闲和\n" * 40_000).encode()
    with open_sheets(io.BytesIO(data)) as sheets:
        assert list(next(sheets).rows())[-1][1] == ["庄闲和"]


def test_an_error_after_a_guess_names_the_option(write):
    with pytest.warns(UnicodeWarning), pytest.raises(odds.OddsError, match="encoding"):
        odds.validate_log(write("log.csv", "Результат\nИгрок\nБанкир\n", "cp1251"))
