"""One coup, explained."""

from fractions import Fraction

from odds.analysis.play import Play
from odds.bets.bet import Bet
from odds.bets.pays import LOSE
from odds.numbers import exact_text
from odds.output.table import Cell, Figure, Json, Table
from odds.views.fields import fields


def document(play: Play) -> Json:
    hands = ("player", "banker", "player_total", "banker_total")
    payouts = ("payouts",) if play.winner else ("payouts", "payouts_if_won")
    return fields(play, *hands, "winner", "unused", "steps", *payouts, "warnings")


def tables(play: Play, digits: int) -> list[Table]:
    if play.winner:
        heading, title, payouts = "Coup", "Payouts per unit staked", play.payouts
    else:
        heading, title = "Hand", "Payouts per unit staked, if it wins. Bets that lose are left out."
        payouts = {bet: pays for bet, pays in play.payouts_if_won.items() if pays != LOSE}
    rows = [
        _row(bet, payouts[bet.id], play.lines[bet.id])
        for bet in play.game.bets
        if bet.id in payouts
    ]
    if not rows:
        return [Table(heading, notes=[*play.steps, *play.warnings])]
    return [
        Table(heading, notes=play.steps),
        Table(title, ["Bet", "Result", "Net", "Line"], rows, play.warnings),
    ]


def _row(bet: Bet, pays: Fraction, line: str) -> list[Cell]:
    if bet.commission and pays > 0:
        line += f" ({bet.written_pays[bet.net_pays.index(pays)]})"
    return [bet.id, _result(pays), Figure(exact_text(pays)), line]


def _result(pays: Fraction) -> str:
    return "push" if pays == 0 else "wins" if pays > 0 else "loses"
