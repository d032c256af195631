"""`odds.compute`: outcome probabilities and the payout-edge table for one shoe."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from odds.analysis.pricing import (
    EDGE_COLUMNS,
    EXTRA_DIGITS,
    PricedBet,
    dead_line_warnings,
    edge_row,
    priced,
)
from odds.bets.bet import Bet
from odds.bets.game import Game
from odds.bets.selection import Selection
from odds.files.arguments import BetNames, Commission, GameName, PayChanges, select_game
from odds.files.outcomes import OUTCOMES, PART_OF, outcome_bet
from odds.game.cards import Cards, parse_cards
from odds.game.coup import Coup, check_in_progress
from odds.game.shoe import Shoe, as_shoe
from odds.game.tableau import STANDARD
from odds.output.table import Cell, Document, Json, Table, decimal, exact
from odds.ways.lines import NO_CARDS, LineCounter


@dataclass(frozen=True)
class Outcome:
    """One outcome's chance. An infinite shoe has no `ways`."""

    name: str
    ways: int | None
    probability: Fraction


@dataclass(frozen=True, repr=False)
class Odds(Document):
    """What `compute` returns."""

    shoe: Shoe
    sequences: int | None
    outcomes: Mapping[str, Outcome]
    bets: Mapping[str, PricedBet]
    warnings: tuple[str, ...]
    _game: Game
    _shown: Coup
    _detail: bool = False

    def detailed(self) -> "Odds":
        """The same result, printed with each bet's lines as `--detail` does."""
        return replace(self, _detail=True)

    def _json(self) -> Json:
        return {
            "shoe": shoe_json(self.shoe),
            "game": self._game.name or None,
            "tableau": self._game.tableau.to_json(),
            "player": list(map(str, self._shown.player)),
            "banker": list(map(str, self._shown.banker)),
            "sequences": exact(self.sequences),
            "outcomes": {
                key: {"ways": exact(outcome.ways), "probability": exact(outcome.probability)}
                for key, outcome in self.outcomes.items()
            },
            "bets": {key: bet._json() for key, bet in self.bets.items()},
            "warnings": list(self.warnings),
        }

    def _tables(self, digits: int) -> list[Table]:
        tables = [self._heading(), self._outcome_table(digits), self._edge_table(digits)]
        if self._detail:
            tables += (table for bet in self.bets.values() for table in bet._tables(digits))
        return tables

    def _heading(self) -> Table:
        notes = describe(self.shoe, self._game)
        if self._shown != NO_CARDS:
            notes.append(f"Coup in progress: {self._shown}. These cards have left the shoe.")
        if self.sequences is not None:
            slots = 6 - len(self._shown.by_slot())
            notes.append(f"Ways are out of {self.sequences} ordered {slots}-card sequences.")
        return Table(f"Shoe: {self.shoe}", notes=notes)

    def _outcome_table(self, digits: int) -> Table:
        rows: list[list[Cell]] = []
        for key, outcome in self.outcomes.items():
            part = f" (part of {self.outcomes[PART_OF[key]].name})" if key in PART_OF else ""
            chance = outcome.probability
            rows.append(
                [outcome.name + part, outcome.ways, chance, decimal(chance, digits + EXTRA_DIGITS)]
            )
        columns = ["Outcome", "Ways", "Fraction", "Probability"]
        return Table("Outcomes", columns, rows).without_empty_columns()

    def _edge_table(self, digits: int) -> Table:
        rows = [
            [*edge_row(bet, digits), "** bettor **" if bet.house_edge < 0 else None]
            for bet in self.bets.values()
        ]
        table = Table("Payouts and edges", [*EDGE_COLUMNS, "Favours"], rows, self.warnings)
        return table.without_empty_columns()


def describe(shoe: Shoe, game: Game) -> list[str]:
    """What a reader must know about the shoe and the rules, beyond the shoe's size."""
    notes = []
    if shoe.decks is None and not shoe.infinite:
        counts = " ".join(f"{label}={count}" for label, count in shoe.counts.items() if count)
        notes.append(f"Cards: {counts}")
    if game.name:
        changed = "" if game.tableau == STANDARD else ", with a changed tableau"
        notes.append(f"Game: {game.name}{changed}")
    return notes


def shoe_json(shoe: Shoe) -> Json:
    """The shoe, as every JSON document gives it."""
    counts = {label: exact(count) for label, count in shoe.counts.items()}
    return {
        "description": str(shoe),
        "cards": exact(shoe.size),
        "counts": None if shoe.infinite else counts,
    }


def compute(
    shoe: Shoe | None = None,
    *,
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
    player: Cards | None = None,
    banker: Cards | None = None,
) -> Odds:
    """The exact odds of the next coup from `shoe`, which is eight decks by default.

    `player` and `banker` are the cards that a coup in progress shows. They leave the shoe.
    """
    shown = Coup(*(() if cards is None else parse_cards(cards) for cards in (player, banker)))
    return compute_game(as_shoe(shoe), select_game(game, bets, pays, commission), shown)


def compute_game(shoe: Shoe, chosen: Selection, shown: Coup = NO_CARDS) -> Odds:
    """`compute`, for a game that is already chosen."""
    check_in_progress(shown, chosen.game.tableau)
    stock = shoe.stock.without(shown.player + shown.banker, "the coup in progress")
    game, _, _, notes = chosen.within(stock.detail)

    def price(bet: Bet) -> PricedBet:
        return priced(bet, LineCounter(bet, game.tableau, shown).ways(stock), stock.infinite)

    wins = {key: price(outcome_bet(key)).lines[0] for key in OUTCOMES}
    outcomes = {key: Outcome(win.name, win.ways, win.probability) for key, win in wins.items()}
    bets = {bet.id: price(bet) for bet in game.bets}
    dead = [warning for bet in bets.values() for warning in dead_line_warnings(bet, game.tableau)]
    sequences = None if stock.infinite else stock.draws(stock.size, 6 - len(shown.by_slot()))
    warnings = (*notes, *(f"Warning: {warning}" for warning in dead))
    return Odds(shoe, sequences, outcomes, bets, warnings, game, shown)
