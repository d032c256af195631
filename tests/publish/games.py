"""A small game with every kind of bet, for the tests of tables and of their figures."""

import odds
from tests import published

DATA = published.ROOT / "tests/data/games"
SHOE = odds.Shoe.from_counts("Ks=4,Kh=2,4c=2,5h=3,7c=3,2d=2")
JACKPOT = odds.Bet.from_toml(
    """name = "Jackpot"
meter = { stake = 5, seed = 100, contribution = "20%" }
line = [
    { name = "top", when = "tie and player.total == 7", pays = "100% of meter", envy = 25 },
    { name = "tie", when = "tie", pays = "2 to 1" },
]""",
    "jackpot",
)
FEE = odds.Bet.from_toml(
    'fee = "10%"\n'
    'line = [{ when = "margin > 4", pays = "2 to 1" }, { when = "tie", pays = "push" }]',
    "wide",
)
MIXED = {
    "game": "prosperity-tree-fitted",
    "bets": [JACKPOT, FEE, DATA / "red-envelope-tie.toml", DATA / "insure-banker.toml", "tiger"],
    "meter": 400,
    "players": 3,
}
GAMES = {"mixed": MIXED, "seven-up": {"game": "seven-up"}}
