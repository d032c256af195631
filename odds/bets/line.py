"""One row of a pay table: a condition, and what it pays."""

from fractions import Fraction
from typing import NamedTuple

from odds.bets.conditions import Condition
from odds.bets.drawn import Choice, spell_choices
from odds.bets.pays import parse_pay, spell_pay


class Line(NamedTuple):
    """A bet tries its lines in order, and the first whose `when` holds pays."""

    name: str
    when: Condition
    pays: Fraction  # before commission; the mean if it is drawn, and 0 from a meter
    winning: bool  # whether its file pays on it, which makes it one that `--pay` sets
    text: str = ""  # the pay as its file has it
    choices: tuple[Choice, ...] = ()  # if the pay is drawn by weight
    share: Fraction = Fraction()  # of the meter, if that is what the line returns
    envy: Fraction = Fraction()  # in money, to each of the other seats

    @property
    def pay_weights(self) -> list[tuple[Fraction, Fraction]]:
        """Each pay that the line can give, and its weight."""
        return [(each.pays, each.weight) for each in self.choices] or [(self.pays, Fraction(1))]

    @property
    def written_pay(self) -> str:
        """The pay in its file's words, such as `9 to 5`, for as long as they are true."""
        if self.choices:
            return spell_choices(self.choices)
        is_true = self.share or (self.text and parse_pay(self.text) == self.pays)
        return self.text if is_true else spell_pay(self.pays)
