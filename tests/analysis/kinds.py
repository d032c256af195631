"""A bet of every kind, with a shoe that is small enough to price again and again."""

from collections import Counter

import odds

CARDS = ["2h", "2h", "4s", "Kh", "Qs", "7d", "7h", "9h", "Ac"]
SHOE = odds.Shoe.from_counts(Counter(CARDS))
LINES = """line = [
    { when = "banker.wins and banker.total == 7", pays = "3 to 1" },
    { when = "banker.wins", pays = "1 to 2" },
    { when = "tie", pays = "push" },
]"""
MULTIPLIERS = '[multipliers]\ncards = { 9 = 1, 30 = 2 }\ntimes = { "0.25" = 1, 3 = 2 }'
PRINTED = '[tableau]\nplayer_starts_with = "7h"'
METER = 'meter = { stake = 5, seed = 100, contribution = "20%" }\n'
JACKPOT = '[\n{ when = "tie and player.total == 9", pays = "10% of meter", envy = 3 },'
FEE = 'fee = "20%"\n'
ON_STAKE = 'commission = "5% of stake"\n'
OFFER = 'after = 4\noffered = "player.initial_total < banker.initial_total"\n'

# The bet's text, the game's, and the arguments that go with them.
KINDS = {
    "fee": (FEE + 'commission = "5%"\n' + LINES, "", {}),
    "on stake": (ON_STAKE + LINES, "", {}),
    "drawn": (FEE + LINES.replace('"3 to 1"', '{ "2 to 1" = 3, "lose" = 1 }'), "", {}),
    "printed": (LINES, PRINTED, {}),
    "offered": (OFFER + FEE + LINES, "", {}),
    "multiplied": ('multiplied_by = "banker"\n' + FEE + ON_STAKE + LINES, MULTIPLIERS, {}),
    "metered": (METER + FEE + LINES.replace("[", JACKPOT), "", {"meter": 250, "players": 3}),
}


def game_of(bet_text, game_text=""):
    """A game of one bet, whose id is `mine`."""
    return odds.Game.from_toml('bets = ["mine"]\n' + game_text, odds.Bet.from_toml(bet_text))


def arguments(kind):
    bet_text, game_text, more = KINDS[kind]
    return {"game": game_of(bet_text, game_text), **more}


def priced(shoe, **arguments):
    return odds.compute(shoe, **arguments).bets["mine"]
