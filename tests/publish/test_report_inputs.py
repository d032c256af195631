"""Who made a report, and from which files."""

import datetime
import hashlib
import html
import re
from pathlib import Path

import odds
from tests.publish.report_page import command

SHOE = odds.Shoe.from_counts({"9": 4, "8": 4})
BET = 'name = "{}"\r\nline = [{{ when = "tie", pays = "9 to 1" }}]\r\n'


def hashes(page):
    found = re.findall(r"<dt>(.*) \((?:bet|game|shoe)\)</dt>\s*<dd>(?:<code>(\w+))?", page)
    return {html.unescape(path): digest for path, digest in found}


def test_each_input_file_has_its_hash_and_the_command_reads_them_again(report, run, write):
    Path("house").mkdir()
    files = {
        "house/game.toml": 'bets = ["player", "listed.toml"]\n[pays]\nlisted = ["7 to 1"]',
        "house/listed.toml": BET.format("和"),
        "tie.toml": BET.format("Tie"),
        "shoe.csv": "card,count\n9,5\n8,5\n",
        "seen.txt": "8h",
    }
    for name, text in (files | {"9": "", "player.toml": ""}).items():
        write(name, text, "gbk")
    words = "--game house/game.toml --bet tie.toml --shoe shoe.csv --remove seen.txt --remove 9"
    assert run("report", *words.split(), "--encoding", "gbk", "--out", "a.html").exit_code == 0
    page = Path("a.html").read_text("utf-8")
    assert hashes(page) == {n: hashlib.sha256(Path(n).read_bytes()).hexdigest() for n in files}
    assert run(*command(page)).exit_code == 0
    assert Path("report.html").read_text("utf-8") == page


def test_no_hash_is_given_for_a_file_that_was_not_priced(report, write):
    loaded = odds.Bet.load(write("changed.toml", BET.format("Before")).name)
    write("changed.toml", BET.format("Before").replace("9 to", "8 to"))
    write("mine.toml", BET.format("Another bet"))
    write("game.toml", 'bets = ["tie"]')
    game = odds.Game.from_toml('bets = ["mine"]', odds.Bet.from_toml(BET.format("Text")))
    page = report(SHOE, game=game, bets=loaded)
    assert hashes(page) == dict.fromkeys(["game.toml", "mine.toml", "changed.toml"], "")


def test_what_the_package_ships_is_not_an_input(report, write):
    shoe = write("shoe.json", '{"9": 4, "8": 4}').name
    assert list(hashes(report(shoe, game="7 Up Baccarat", bets="tie"))) == [shoe]


def test_authorship_is_text_and_is_only_there_when_given(report, run):
    author = '<b>M&M</b> "</style>\n研究'
    page = report(SHOE, bets="tie", author=author, revision=2, date=datetime.date(2025, 3, 1))
    signed = re.findall('class="signed"><b>(.*?)</b> (.*)</p>', page)
    assert {name: html.unescape(text) for name, text in signed} == {
        "Author": author.replace("\n", " "),
        "Revision": "2",
        "Date": "2025-03-01",
    }
    assert run(*command(page)).exit_code == 0
    assert Path("report.html").read_text("utf-8") == page
    assert 'class="signed"' not in report(SHOE, bets="tie", author=" ")
    assert "--date is over 200" in run("report", "--date", "9" * 201, "--out", "a.html").stderr


def test_a_margin_holds_a_users_text_as_one_css_string(report):
    page = report(SHOE, bets="tie", revision='"}</style>\\')
    assert r'"Revision \22 \7d \3c \2f style\3e \5c \2003 "' in page
    assert page.count("</style>") == 1 and "counter(page)" in page


def test_progress_counts_the_sections(report):
    calls = []
    report(SHOE, bets=["tie", "player"], progress=lambda *call: calls.append(call))
    assert calls == [(0, 3), (1, 3), (2, 3), (3, 3)]
