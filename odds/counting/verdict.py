"""What a simulation found, with standard errors."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from fractions import Fraction
from math import floor, log10

from odds.analysis.compute import describe, shoe_json
from odds.analysis.tags import spell_tags
from odds.bets.game import Game
from odds.counting.procedure import Procedure
from odds.game.shoe import Shoe
from odds.numbers import decimal_text, exact_text
from odds.output.table import Cell, Document, Json, Table, decimal, percent

# A result must be this many standard errors from zero for the verdict to call it.
CONVINCING = 3
# The name, the fields of the value and of its error, and whether it is a share.
_MEASURES = (
    ("Bet frequency", "bet_frequency", "bet_frequency_error", True),
    ("Average edge when betting", "average_advantage", "average_advantage_error", True),
    ("Units a shoe", "units_per_shoe", "standard_error", False),
    ("Units per 100 coups", "units_per_100_coups", "units_per_100_coups_error", False),
    ("Perfect play: units a shoe", "perfect_units_per_shoe", "perfect_units_per_shoe_error", False),
    (
        "Perfect play: per 100 coups",
        "perfect_units_per_100_coups",
        "perfect_units_per_100_coups_error",
        False,
    ),
)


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
    """The coups whose true count rounds down to `true_count`, with the deepest cut."""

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
        rate = f"{_three_figures(abs(best.units_per_100_coups))} units per 100 coups"
        margin = CONVINCING * best.standard_error
        if not best.bet_frequency:
            finding = "This count never bets"
        elif abs(best.units_per_shoe) <= margin:
            finding = "This count shows no clear win"
        else:
            finding = (
                f"This count {'beats the bet by' if best.units_per_shoe > 0 else 'loses'} {rate}"
            )
        ceiling = _three_figures(best.perfect_units_per_100_coups)
        return (
            f"{finding} with the cut card at {best.cut}. Perfect play wins {ceiling} per 100 coups."
        )


def _places(number: float, figures: int, least: int) -> int:
    """The decimals that show so many significant figures of a small number."""
    return max(least, min(figures - 1 - floor(log10(number)), 12)) if number > 0 else least


def _three_figures(number: float) -> str:
    return decimal_text(number, _places(number, 3, 0))


@dataclass(frozen=True, repr=False)
class Simulation(Document):
    """What `count` returns. `trials` is the shoes dealt: fewer than asked, if `interrupted`."""

    shoe: Shoe
    seed: int
    trials: int
    interrupted: bool
    bets: Mapping[str, BetVerdict]
    warnings: tuple[str, ...]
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
            "warnings": list(self.warnings),
        }

    def method(self) -> str:
        """How the figures were made, in words."""
        stopped = " (interrupted: the result so far)" if self.interrupted else ""
        return (
            f"Simulated: {self.trials:,} shoes{stopped}, seed {self.seed}. Each bet is one unit, "
            f"scored by its exact expected value. {self._procedure.describe()}"
        )

    def _tables(self, digits: int) -> list[Table]:
        notes = [*describe(self.shoe, self._game), self.method(), *self.warnings]
        tables = (verdict_table(key, bet, digits) for key, bet in self.bets.items())
        return [Table(f"Shoe: {self.shoe}", notes=notes), *tables]


def verdict_table(title: str, bet: BetVerdict, digits: int) -> Table:
    """One bet's count and its ceiling, at each cut depth."""

    rows: list[list[Cell]] = []
    for at in bet.cuts:
        rows.append([at.cut, "Coups a shoe", decimal(at.coups_per_shoe, 1), None])
        for name, field, error_field, is_share in _MEASURES:
            value, error = getattr(at, field), getattr(at, error_field)
            if at.bet_frequency or field.startswith("perfect"):
                places = _places(error, 1, digits)
                cells = (
                    percent(n, max(places - 2, 0)) if is_share else decimal(n, places)
                    for n in (value, error)
                )
                rows.append([at.cut, name, *cells])
    tags = tuple(bet.tags.values())
    trigger = exact_text(Fraction(repr(bet.trigger)))
    system = (
        f"tags {spell_tags(tags)}, trigger {trigger}" if any(tags) else "no count by value fits"
    )
    columns = ["Cut", "Measure", "Value", "Standard error"]
    return Table(f"{title}: {system}", columns, rows, [bet.verdict])
