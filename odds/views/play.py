"""One coup, explained."""

from fractions import Fraction

from odds.analysis.play import Play
from odds.numbers import exact_text
from odds.output.table import Figure, Json, Table
from odds.views.fields import fields


def document(play: Play) -> Json:
    hands = ("player", "banker", "player_total", "banker_total")
    return fields(play, *hands, "winner", "unused", "steps", "payouts", "warnings")


def tables(play: Play, digits: int) -> list[Table]:
    rows = [
        [bet, _result(pays), Figure(exact_text(pays)), play.lines[bet]]
        for bet, pays in play.payouts.items()
    ]
    return [
        Table("Coup", notes=play.steps),
        Table("Payouts per unit staked", ["Bet", "Result", "Net", "Line"], rows, play.warnings),
    ]


def _result(pays: Fraction) -> str:
    return "push" if pays == 0 else "wins" if pays > 0 else "loses"
