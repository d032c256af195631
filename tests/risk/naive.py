"""The rules of a session once more, on every sequence of results. It shares no code with `odds`."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod


class Bettor:
    """A system, replayed from its history: (units staked, won) for each decision, or "restart"."""

    def __init__(self, system, history):
        self.name, _, numbers = system.replace("paroli", "ladder:1,2,4").partition(":")
        self.numbers = [int(number) for number in numbers.split(",") if number]
        self.restart()
        for entry in history:
            if entry == "restart":
                self.restart()
            else:
                getattr(self, self.name)(*entry)

    def restart(self):
        self.next, self.place, self.profit, self.line = 1, 0, 0, list(self.numbers)

    def wants(self):
        if self.name == "fibonacci":
            numbers = [1, 1]
            while len(numbers) <= self.place:
                numbers.append(numbers[-1] + numbers[-2])
            return numbers[self.place]
        if self.name == "ladder":
            return self.numbers[self.place]
        if self.name == "labouchere":
            return sum(self.line[:1] + self.line[1:][-1:])
        return self.next

    def flat(self, units, won):
        pass

    def martingale(self, units, won):
        self.next = 1 if won else units * 2

    def dalembert(self, units, won):
        self.next = (units - 1 or 1) if won else units + 1

    def fibonacci(self, units, won):
        if won:
            self.place = max(0, self.place - 2)
        elif units == self.wants():
            self.place += 1

    def ladder(self, units, won):
        self.place += 1
        if not won or self.place == len(self.numbers):
            self.restart()

    def oscar(self, units, won):
        self.profit += units if won else -units
        self.next = units + won
        if self.profit >= 1:
            self.restart()
        elif self.profit + self.next > 1:
            self.next = 1 - self.profit

    def labouchere(self, units, won):
        short = self.wants() - units
        self.line = self.line[1:-1] + [short] * (short > 0) if won else [*self.line, units]
        if not self.line:
            self.restart()


def walk(coups, system="flat", at_limit="cap", if_short="stop", **money):
    """Each (chance, end, net, coups dealt, money put up). A coup is (nets, stake, put up)."""
    bankroll, goal, stop_loss, limit = map(money.get, ("bankroll", "goal", "stop_loss", "limit"))

    def decide(net, history, stake, put_up):
        if goal and net >= goal:
            return "goal", history
        if stop_loss and net <= -stop_loss:
            return "stop_loss", history
        units = Bettor(system, history).wants()
        if limit and units * stake > limit:
            if at_limit == "stop":
                return "limit", history
            if at_limit == "reset":
                history = [*history, "restart"]
            units = min(Bettor(system, history).wants(), limit // stake)
        while bankroll and units * put_up > bankroll + net:
            units -= 1
            if if_short == "stop" or not units:
                return "ruin", history
        return units, history

    def go(chance, net, history, dealt, staked):
        nets, stake, put_up = coups[min(dealt, len(coups) - 1)]
        units, history = decide(net, history, stake, put_up)
        if isinstance(units, str) or dealt == len(coups):
            yield chance, units if isinstance(units, str) else "coups", net, dealt, staked
            return
        for won, share in nets.items():
            later = [*history, (units, won > 0)] if won else history
            paid = staked + units * put_up
            yield from go(chance * share, net + units * won, later, dealt + 1, paid)

    return list(go(Fraction(1), 0, [], 0, 0))


def longest_runs(chances, coups, side, ties):
    """The chance of each length of the longest run."""
    if ties == "drop":
        chances = {name: chances[name] / (1 - chances["tie"]) for name in ("banker", "player")}
    found = Counter()
    for dealt in product(chances, repeat=coups):
        word = "".join(name[0] for name in dealt)
        if ties == "skip" and side != "tie":
            word = word.replace("t", "")
        letters = "bp" if side == "either" else side[0]
        longest = max(n for n in range(coups + 1) for letter in letters if letter * n in word)
        found[longest] += prod(chances[name] for name in dealt)
    return found
