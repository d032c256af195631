import pytest

import odds
from odds.errors import MissingExtraError, located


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


def test_an_error_keeps_its_class_when_it_gains_a_place():
    with pytest.raises(MissingExtraError, match=r"^here: gone$"), located("here"):
        raise MissingExtraError("gone")
