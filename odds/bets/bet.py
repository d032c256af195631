"""A bet: lines that are tried in order, each with a condition and a pay."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from odds.bets.conditions import Condition
from odds.bets.pays import LOSE, join_pays, parse_pay, spell_pay
from odds.distribution import Distribution
from odds.errors import OddsError, plural
from odds.game.cards import Detail
from odds.game.coup import HAND_SLOTS
from odds.numbers import exact_text

LOSING_LINE = "anything else"


class Line(NamedTuple):
    """One row of a pay table."""

    name: str
    when: Condition
    pays: Fraction  # before commission
    winning: bool  # whether its file pays on it, which makes it one that `--pay` sets
    text: str = ""  # the pay as its file has it

    @property
    def written_pay(self) -> str:
        """The pay in its file's words, such as `9 to 5`, for as long as they are true."""
        is_true = self.text and parse_pay(self.text) == self.pays
        return self.text if is_true else spell_pay(self.pays)


@dataclass(frozen=True, repr=False)
class Bet:
    """An immutable bet. Make one with `load` or `from_toml`; its `id` and `name` are public."""

    id: str
    name: str
    lines: tuple[Line, ...]
    commission: Fraction | None = None
    rule: str = ""
    other_names: tuple[str, ...] = ()
    credit: str = ""
    stands_for: str = ""
    # Where the bet, and each of its lines, was written.
    path: str = field(default="", compare=False)
    places: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, encoding: str | None = None) -> "Bet":
        """The bet in a TOML file, in any `encoding`. Its id is the file's name without `.toml`."""
        from odds.files.bet_file import load_bets

        bets = load_bets(path, encoding)
        if len(bets) > 1:
            raise OddsError(f"{path} holds {len(bets)} bets. Pass its path in bets=[...] instead.")
        return bets[0]

    @classmethod
    def from_toml(cls, text: str, id: str = "mine") -> "Bet":
        """The bet in the `text` of a bet file, under this `id`. Among variants, `id` picks one.

        >>> text = 'line = [{ when = "tie", pays = "9 to 1" }]'
        >>> odds.Bet.from_toml(text, id="nine").id
        'nine'
        """
        from odds.files.bet_file import bet_from_text

        return bet_from_text(text, id)

    @property
    def needs(self) -> Detail:
        return max(line.when.needs for line in self.lines)

    @property
    def is_main(self) -> bool:
        """Whether this is a bet on Player or on Banker, and so not a side bet."""
        return (self.stands_for or self.id) in HAND_SLOTS

    @property
    def line_names(self) -> tuple[str, ...]:
        """The name of each line, then of the losing rest."""
        return (*(line.name for line in self.lines), LOSING_LINE)

    @cached_property
    def net_pays(self) -> tuple[Fraction, ...]:
        """What each line nets after commission, then the losing rest."""
        kept = 1 - (self.commission or 0)
        return (*(line.pays * kept if line.pays > 0 else line.pays for line in self.lines), LOSE)

    @cached_property
    def float_pays(self) -> tuple[float, ...]:
        """`net_pays`, to compare with what other programs pay."""
        return tuple(map(float, self.net_pays))

    @property
    def winning_lines(self) -> tuple[int, ...]:
        return tuple(number for number, line in enumerate(self.lines) if line.winning)

    @property
    def winning_pays(self) -> tuple[Fraction, ...]:
        net_pays = self.net_pays
        return tuple(net_pays[number] for number in self.winning_lines)

    @property
    def written_pays(self) -> tuple[str, ...]:
        """Each line's pay as a table shows it, then that of the losing rest."""
        less = self._less_commission
        written = (line.written_pay + less * (line.pays > 0) for line in self.lines)
        return (*written, spell_pay(LOSE))

    @property
    def pays_text(self) -> str:
        """The pays of the winning lines: `12 / 20 to 1`, or `1 to 1, less 5%`."""
        written = [line.written_pay for line in self.lines if line.winning]
        return join_pays(written) + self._less_commission

    @property
    def _less_commission(self) -> str:
        return f", less {exact_text(self.commission * 100)}%" if self.commission else ""

    def distribution(self, line_ways: Iterable[int]) -> Distribution:
        """The net result of one unit, from the ways of each line and then of the losing rest."""
        return Distribution(zip(self.net_pays, line_ways, strict=True))

    def place(self, line: int) -> str:
        return self.places[line] if self.places else self.id

    def with_pays(self, pays: Sequence[Fraction]) -> "Bet":
        """This bet with final net pays on its winning lines, and so with no commission."""
        if len(pays) != len(self.winning_lines):
            raise OddsError(
                f"{self.id} has {plural(len(self.winning_lines), 'winning line')}, but got "
                f"{plural(len(pays), 'pay')}. Give one for each, in the order that "
                "`odds compute --detail` shows."
            )
        given = iter(pays)
        lines = (line._replace(pays=next(given)) if line.winning else line for line in self.lines)
        return replace(self, lines=tuple(lines), commission=None)

    def with_commission(self, commission: Fraction | None) -> "Bet":
        """This bet with another commission, if it takes one at all. None keeps its own."""
        if self.commission is None or commission is None:
            return self
        return replace(self, commission=commission)

    def __repr__(self) -> str:
        return f"<Bet {self.id!r}: {self.name!r}, {plural(len(self.lines), 'line')}>"


def plain_name(name: str) -> str:
    """A name as it is compared: `Dragon 7`, `dragon-7` and `DRAGON7` are all one."""
    return "".join(filter(str.isalnum, name.casefold()))


def goes_by(bet: Bet, name: str) -> bool:
    """Whether `name` is this bet's id or one of its names."""
    plain = plain_name(name)
    return bool(plain) and plain in map(plain_name, (bet.id, bet.name, *bet.other_names))
