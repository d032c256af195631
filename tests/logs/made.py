"""Fair logs in many layouts, from the naive oracle. A column is a function of a Round."""

import csv
import io
import json
from fractions import Fraction
from random import Random
from typing import NamedTuple

import odds
from tests import oracle

SUITS = dict(zip("cdhs", ("Clubs", "Diamonds", "Hearts", "Spades"), strict=True))


class Round(NamedTuple):
    number: int
    shoe: int
    player: list
    banker: list
    bet: str
    stake: int
    side_stake: int
    balance: Fraction  # before the coup, with the main bet alone

    @property
    def winner(self):
        return oracle.winner(self.player, self.banker)

    @property
    def totals(self):
        return oracle.total(self.player), oracle.total(self.banker)

    @property
    def net(self):
        return self.stake * pays(self.bet, self.winner)

    @property
    def side_net(self):
        return self.side_stake * (11 if is_pair(self.player) else -1)


def pays(bet, winner):
    if bet == winner:
        return {"player": 1, "banker": Fraction(19, 20), "tie": 8}[bet]
    return 0 if winner == "tie" else -1


def is_pair(hand):
    return hand[0][0] == hand[1][0]


def is_natural(r):
    return max(oracle.total(r.player[:2]), oracle.total(r.banker[:2])) > 7


def rounds(count, seed=0):
    random, balance, made = Random(seed), Fraction(5000), []
    for number, dealt in enumerate(oracle.fair_hands(count, seed), 1):
        bet = random.choice(["player", "banker", "banker", "tie"])
        stakes = random.choice([10, 25, 100]), random.choice([0, 5])
        made.append(Round(number, *dealt, bet, *stakes, balance))
        balance += made[-1].net
    return made


def money(amount):
    return f"{float(amount):.2f}"


def card(side, place, write=str, blank=""):
    return lambda r: write(getattr(r, side)[place]) if len(getattr(r, side)) > place else blank


def cards(name, write=str, blank=""):
    return {
        name.format(side=side, letter=side[0].upper(), n=n + 1): card(side, n, write, blank)
        for side in ("player", "banker")
        for n in range(3)
    }


def sentence(r):
    high, low = sorted(r.totals, reverse=True)
    return f"Tie at {high}" if r.winner == "tie" else f"{r.winner.title()} wins {high} to {low}"


HANDS = {"player": lambda r: " ".join(r.player), "banker": lambda r: " ".join(r.banker)}
WINNER = {"winner": lambda r: r.winner}
TOTALS = {"player_total": lambda r: r.totals[0], "banker_total": lambda r: r.totals[1]}
WAGER = {"bet": lambda r: r.bet, "stake": lambda r: r.stake}
PAYOUT = {"payout": lambda r: money(r.net)}

# Every column here is about play.
LAYOUTS = {
    "plain": HANDS | WINNER,
    "flags": HANDS
    | {
        "result": sentence,
        "isNatural": is_natural,
        "Player Pair": lambda r: "YN"[not is_pair(r.player)],
        "banker_drew": lambda r: int(len(r.banker) > 2),
    },
    "card columns": cards("{letter}{n}", lambda c: c[0], "x") | TOTALS | WINNER,
    "ranks and suits": cards("{side} card {n} rank", lambda c: c[0])
    | cards("{side} card {n} suit", lambda c: SUITS[c[1]])
    | {"outcome": lambda r: r.winner[0].upper()},
    "cards twice": HANDS | cards("{side}_value_{n}", oracle.value) | WINNER,
    "totals in the hands": {
        "Player": lambda r: f"{' '.join(r.player)} = {r.totals[0]}",
        "Banker": lambda r: f"{' '.join(r.banker)} = {r.totals[1]}",
    },
    "unnamed facts": HANDS
    | {
        "a": lambda r: r.winner,
        "score": lambda r: "{1}-{0}".format(*r.totals),
        "x": lambda r: r.totals[0],
        "y": lambda r: len(r.player + r.banker),
        "z": lambda r: is_pair(r.banker),
    },
    "one-hot": HANDS
    | {f"{w}_win": lambda r, w=w: int(r.winner == w) for w in ("player", "banker", "tie")},
    "totals alone": TOTALS | WINNER,
    "wagers": HANDS | WINNER | WAGER | PAYOUT | {"balance": lambda r: money(r.balance + r.net)},
    "two payout columns": WINNER
    | WAGER
    | {"returned": lambda r: money(r.net + r.stake), "profit": lambda r: money(r.net)},
    "balance alone": HANDS | WAGER | {"bankroll_before": lambda r: money(r.balance)},
    "shared payout": HANDS
    | {f"{b}_bet": lambda r, b=b: r.stake * (r.bet == b) for b in ("player", "banker", "tie")}
    | {
        "player_pair_bet": lambda r: r.side_stake,
        "total_bet": lambda r: r.stake + r.side_stake,
        "net": lambda r: money(r.net + r.side_net),
    },
    "side bet": HANDS
    | WAGER
    | PAYOUT
    | {
        "side_bet": lambda r: "Player Pair" if r.side_stake else "",
        "side_bet_amount": lambda r: r.side_stake or "",
        "side_bet_payout": lambda r: r.side_net or "",
        "result": lambda r: "win" if r.net > 0 else "lose" if r.net else "push",
    },
}


def rows(layout, made):
    return [{name: str(write(r)) for name, write in layout.items()} for r in made]


def as_csv(records):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def as_json(records):
    return json.dumps({"coups": records})


def check(text, **options):
    return odds.validate_log(io.StringIO(text), **options)


def kinds(report):
    return [finding.kind for finding in report.findings]
