import pickle
import re

import pytest

import odds
from odds.cli import main
from odds.cli.voice import on_command_line
from odds.errors import MissingExtraError, located, require_extra, shell_word


@pytest.mark.parametrize(
    ("call", "command", "argument", "flag"),
    [
        (
            lambda: odds.Shoe.from_decks(1).remove("8 8 8 8 8"),
            "compute --decks 1 --remove 8,8,8,8,8",
            "remove takes 5",
            "--remove takes 5",
        ),
        (lambda: odds.solve(bet="tie", edge="5"), "solve --bet tie --edge 5", "edge: ", "--edge: "),
        (
            lambda: odds.count(last_coups=99),
            "count --last-coups 99",
            "last_coups must",
            "--last-coups must",
        ),
    ],
)
def test_the_library_names_arguments_and_the_command_flags(run, call, command, argument, flag):
    assert flag in run(*command.split()).stderr
    with pytest.raises(odds.OddsError, match=f"^{argument}"):
        call()


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Won?", '"Won?"'),
        ("it's ours", '"it\'s ours"'),
        ("Bet $", '"Bet $"'),
        ('a "b"', '"a ""b"""'),
        ("%PATH%", '""^%"PATH"^%""'),
        ("my logs\\", '"my logs\\\\"'),
    ],
)
def test_advice_is_quoted_for_cmd_on_windows(monkeypatch, text, word):
    monkeypatch.setattr("sys.platform", "win32")
    assert shell_word(text) == word


def test_click_expands_no_argument_on_windows(monkeypatch):
    monkeypatch.setattr("click.Group.main", lambda self, **settings: settings)
    assert main()["windows_expand_args"] is False


@pytest.mark.parametrize(
    ("mark", "remedy"),
    [
        ("pipx_metadata.json", "pipx inject baccarat-odds absent"),
        ("uv-receipt.toml", "uv tool install '.[full]'"),
        ("pyvenv.cfg", "-m pip install absent"),
    ],
)
def test_a_missing_extra_is_installed_as_the_package_was(write, monkeypatch, mark, remedy):
    monkeypatch.setattr("sys.prefix", str(write(mark, "").parent))
    with pytest.raises(MissingExtraError) as failure:
        require_extra("full", "this", "absent")
    assert remedy in str(failure.value)


def test_an_error_keeps_its_class_when_it_gains_a_place():
    with pytest.raises(MissingExtraError, match=r"^here: gone$"), located("here"):
        raise MissingExtraError("gone")


def test_an_error_knows_its_line():
    with pytest.raises(odds.OddsError) as failure:
        odds.Bet.from_toml('[[line]]\npays = "8 to 1"\nwhen = "banker.totl == 6"')
    assert failure.value.line == 3


def test_a_message_survives_a_pickle_and_braces_stay_text():
    error = odds.OddsError("{} is not {}.", "{0}", odds.Argument("goal", 5))
    copy = pickle.loads(pickle.dumps(error))
    assert copy.message.spelled(on_command_line) == "{0} is not --goal 5."


def test_only_the_command_speaks_of_flags(run, write):
    log = write("log.csv", "prediction,actual\nP,B\nB,T")
    assert not re.search("--[a-z]", str(odds.validate_log(log)))
    assert "--ignore prediction" in run("validate", "log", log).stdout
