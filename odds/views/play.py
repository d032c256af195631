"""One coup, explained."""

from collections.abc import Sequence
from fractions import Fraction

from odds.analysis.play import Play
from odds.bets.bet import Bet
from odds.describe.fields import fields
from odds.output.table import AMOUNT, Column, Json, Table, TableRow


def document(play: Play) -> Json:
    hands = ("player", "banker", "player_total", "banker_total")
    payouts = ("payouts",) if play.winner else ("payouts", "payouts_if_won")
    return fields(play, *hands, "winner", "unused", "steps", *payouts, "warnings")


def tables(play: Play, digits: int) -> list[Table]:
    heading = "Coup" if play.winner else "Hand"
    title = "Payouts per unit staked"
    title += ", fee taken off" if any(bet.fee for bet in play.game.bets) else ""
    title += "" if play.winner else ", if it wins. Bets that lose are left out."
    payouts = play.payouts if play.winner else play.payouts_if_won
    rows = [
        _row(bet, payouts.get(bet.id), play.lines[bet.id])
        for bet in play.game.bets
        if bet.id in play.lines and (play.winner or payouts.get(bet.id) != -bet.put_up)
    ]
    if not rows:
        return [Table(heading, notes=[*play.steps, *play.warnings])]
    return [
        Table(heading, notes=play.steps),
        Table(title, ["Bet", "Result", Column("Net", AMOUNT), "Line"], rows, play.warnings),
    ]


def _row(bet: Bet, net: Fraction | None, line: str) -> TableRow:
    if net is None:
        return [bet.id, "see below", None, line]
    pays = net + bet.fee
    if pays > 0 and (bet.commission or bet.meter):
        line += f" ({bet.written_pays[bet.line_names.index(line)]})"
    result = "push" if pays == 0 else "wins" if pays > 0 else "loses"
    return [bet.id, result, net, line]


def tidy(play: Play) -> Table:
    key = "payout" if play.winner else "payout_if_won"
    payouts = play.payouts if play.winner else play.payouts_if_won
    coup = [play.player_total, play.banker_total, play.winner]
    rows = [[bet, line, payouts.get(bet), *coup] for bet, line in play.lines.items()]
    return Table("", ["bet", "line", key, "player_total", "banker_total", "winner"], rows)


def remarks(play: Play) -> Sequence[str]:
    return play.warnings
