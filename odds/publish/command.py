"""The command line that reproduces a report."""

import os
from collections.abc import Iterable
from fractions import Fraction

from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.pays import parse_commission, parse_net_pays, spell_pay
from odds.files.arguments import (
    Commission,
    PayChanges,
)
from odds.files.game_file import BetName
from odds.game.shoe import Shoe
from odds.numbers import Number, exact_text


def command_words(
    shoe: Shoe, game: Game, bets: Iterable[BetName], pays: PayChanges, commission: Commission
) -> list[str]:
    """The command line that gives these arguments."""
    words = ["odds", "report", *_shoe_words(shoe)]
    if game.source:
        words += ["--game", game.source]
    for bet in bets:
        words += ["--bet", bet.path if isinstance(bet, Bet) else os.fspath(bet)]
    for name, lines in (pays or {}).items():
        words += ["--pay", f"{name}={','.join(map(_pay_word, parse_net_pays(lines)))}"]
    if commission is not None:
        words += ["--commission", f"{exact_text(100 * parse_commission(commission))}%"]
    return words


def meter_words(game: Game, meter: Number | None, players: Number | None) -> list[str]:
    words = []
    for priced in [bet.meter for bet in game.bets if bet.meter][:1]:
        words += ["--meter", exact_text(priced.amount)] * (meter is not None)
        words += ["--players", str(priced.players)] * (players is not None)
    return words


def _shoe_words(shoe: Shoe) -> list[str]:
    if shoe.decks or shoe.infinite:
        return ["--decks", str(shoe.decks or "inf")]
    return ["--shoe", ",".join(f"{label}={n}" for label, n in shoe.counts.items())]


def _pay_word(pay: Fraction) -> str:
    return spell_pay(pay) if pay < 0 else exact_text(pay)
