"""The parts of the command line that reproduces a report."""

import os
from collections.abc import Iterable
from fractions import Fraction

from odds.bets.arguments import Commission, PayChanges
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.game_file import BetName
from odds.bets.pays import parse_commission, parse_net_pays, spell_pay
from odds.counting.verdict import Simulation
from odds.game.shoe import Shoe
from odds.numbers import Number, exact_text
from odds.publish.inputs import is_catalogued
from odds.sheets.text import OPTION_FILES_ENCODING


def shoe_words(shoe: Shoe) -> list[str]:
    """The options that give these cards."""
    if shoe.decks or shoe.infinite:
        return ["--decks", str(shoe.decks or "inf")]
    return ["--shoe", ",".join(f"{label}={n}" for label, n in shoe.counts.items())]


def game_words(
    game: Game, bets: Iterable[BetName], pays: PayChanges, commission: Commission
) -> list[str]:
    """The options that give these arguments."""
    words = ["--game", game.source] if game.source else []
    for bet in bets:
        words += ["--bet", _bet_word(bet)]
    for name, lines in (pays or {}).items():
        words += ["--pay", f"{name}={','.join(map(_pay_word, parse_net_pays(lines)))}"]
    if commission is not None:
        words += ["--commission", f"{exact_text(100 * parse_commission(commission))}%"]
    if encoding := OPTION_FILES_ENCODING.get():
        words += ["--encoding", encoding]
    return words


def _bet_word(bet: BetName) -> str:
    if isinstance(bet, Bet):
        return bet.id if is_catalogued(bet) else bet.path
    return os.fspath(bet)


def _pay_word(pay: Fraction) -> str:
    return spell_pay(pay) if pay < 0 else exact_text(pay)


def meter_words(game: Game, meter: Number | None, players: Number | None) -> list[str]:
    """Those of `--meter` and `--players` that were given, as the game read them."""
    words = []
    for priced in [bet.meter for bet in game.bets if bet.meter][:1]:
        if meter is not None:
            words += ["--meter", exact_text(priced.amount)]
        if players is not None:
            words += ["--players", str(priced.players)]
    return words


def simulation_words(simulation: Simulation) -> list[str]:
    """The options that deal the same shoes again."""
    cuts = ",".join(map(str, simulation.procedure.cuts))
    return ["--cut", cuts, "--trials", str(simulation.trials), "--seed", str(simulation.seed)]
