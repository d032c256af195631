"""What a simulation found, with standard errors."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from fractions import Fraction

from odds.analysis.compute import describe, shoe_json
from odds.analysis.tags import spell_tags
from odds.bets.game import Game
from odds.counting.procedure import Procedure
from odds.formats.numbers import decimal_text, exact_text
from odds.formats.table import Cell, Document, Figure, Json, Table, decimal, percent
from odds.shoe import Shoe

# A win must be this many standard errors above zero before the verdict calls it one.
CONVINCING = 3


@dataclass(frozen=True)
class CutResult:
    """The bettor's side, at one cut depth. `standard_error` is that of `units_per_shoe`."""

    cut: int
    coups_per_shoe: float
    bet_frequency: float
    bet_frequency_error: float
    average_advantage: float
    average_advantage_error: float
    units_per_shoe: float
    standard_error: float
    units_per_100_coups: float
    units_per_100_coups_error: float
    perfect_units_per_shoe: float
    perfect_units_per_shoe_error: float
    perfect_units_per_100_coups: float
    perfect_units_per_100_coups_error: float


@dataclass(frozen=True)
class TrueCountRow:
    """The coups whose true count rounds down to `true_count`, at the first cut depth."""

    true_count: int
    frequency: float
    advantage: float


@dataclass(frozen=True)
class BetVerdict:
    """One bet, counted with `tags` and made from `trigger` up."""

    tags: Mapping[str, int]
    trigger: float
    cuts: tuple[CutResult, ...]
    true_counts: tuple[TrueCountRow, ...]

    @property
    def verdict(self) -> str:
        """One sentence, on the cut depth that is best for the counter."""
        best = max(self.cuts, key=lambda result: result.units_per_shoe)
        ceiling = f"computer-perfect play wins {best.perfect_units_per_100_coups:.3g}"
        if best.units_per_shoe > CONVINCING * best.standard_error:
            return (
                f"This count beats the bet: {best.units_per_100_coups:.3g} units per 100 "
                "coups with "
                f"the cut card at {best.cut}; {ceiling}."
            )
        return (
            f"No win is shown for this count with the cut card at {best.cut}; {ceiling} units per "
            "100 coups."
        )


@dataclass(frozen=True, repr=False)
class Simulation(Document):
    """What `count` returns. `trials` is the shoes dealt: fewer than asked, if `interrupted`."""

    shoe: Shoe
    seed: int
    trials: int
    interrupted: bool
    bets: Mapping[str, BetVerdict]
    _procedure: Procedure
    _game: Game

    def _json(self) -> Json:
        return {
            "shoe": shoe_json(self.shoe),
            "simulated": True,
            "seed": self.seed,
            "trials": self.trials,
            "interrupted": self.interrupted,
            "procedure": self._procedure.to_json(),
            "bets": {
                key: {
                    "tags": dict(bet.tags),
                    "trigger": bet.trigger,
                    "verdict": bet.verdict,
                    "cuts": list(map(asdict, bet.cuts)),
                    "true_counts": list(map(asdict, bet.true_counts)),
                }
                for key, bet in self.bets.items()
            },
            "warnings": list(self._game.notes),
        }

    def method(self) -> str:
        """How the figures were made, in words."""
        stopped = " (interrupted: the result so far)" if self.interrupted else ""
        return (
            f"Simulated: {self.trials:,} shoes{stopped}, seed {self.seed}. Each bet is one unit, "
            "scored by its exact expected value. +/- is one standard error. "
            f"{self._procedure.describe()}"
        )

    def _tables(self, digits: int) -> list[Table]:
        notes = [*describe(self.shoe, self._game), self.method(), *self._game.notes]
        tables = (verdict_table(key, bet, digits) for key, bet in self.bets.items())
        return [Table(f"Shoe: {self.shoe}", notes=notes), *tables]


def verdict_table(title: str, bet: BetVerdict, digits: int) -> Table:
    """One bet's count and its ceiling, at each cut depth."""

    def units(value: float, error: float) -> Cell:
        return Figure(f"{decimal_text(value, digits)} +/- {decimal_text(error, digits)}")

    def share(value: float, error: float) -> Cell:
        places = max(digits - 2, 0)
        return Figure(f"{percent(value, places)} +/- {percent(error, places)}")

    rows: list[list[Cell]] = []
    for at in bet.cuts:
        rows.append(
            [
                at.cut,
                decimal(at.coups_per_shoe, 1),
                "count",
                share(at.bet_frequency, at.bet_frequency_error),
                share(at.average_advantage, at.average_advantage_error),
                units(at.units_per_shoe, at.standard_error),
                units(at.units_per_100_coups, at.units_per_100_coups_error),
            ]
        )
        rows.append(
            [
                at.cut,
                decimal(at.coups_per_shoe, 1),
                "perfect",
                None,
                None,
                units(at.perfect_units_per_shoe, at.perfect_units_per_shoe_error),
                units(at.perfect_units_per_100_coups, at.perfect_units_per_100_coups_error),
            ]
        )
    tags = tuple(bet.tags.values())
    trigger = exact_text(Fraction(repr(bet.trigger)))
    system = (
        f"tags {spell_tags(tags)}, trigger {trigger}" if any(tags) else "no count by value fits"
    )
    columns = [
        "Cut",
        "Coups",
        "Play",
        "Bet frequency",
        "Average edge",
        "Units a shoe",
        "Per 100 coups",
    ]
    return Table(f"{title}: {system}", columns, rows, [bet.verdict])
