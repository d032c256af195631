"""`odds.vectors`: coups with their right results, for an engine that cannot be run here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from odds.bets.game import Game
from odds.errors import OddsError, quoted
from odds.files.arguments import BetNames, Commission, GameName, PayChanges, listed, select_game
from odds.files.game_file import CORE_BETS
from odds.numbers import exact_text
from odds.output.table import Cell, Document, Figure, Json, Table, exact
from odds.validate.engine.cases import DEAL_ORDERS, Case, DealOrder, every_coup
from odds.validate.engine.small_set import small_set
from odds.ways.question import LineFinder

# Pair faults are common, and only a pair bet's payout can show them.
_DEFAULT_BETS = (*CORE_BETS, "player-pair", "banker-pair")
_PART = 5000


@lru_cache(maxsize=1024)
def _pay_cell(numerator: int, denominator: int) -> Figure:
    return Figure(exact_text(Fraction(numerator, denominator)))


@dataclass(frozen=True)
class Vector:
    """Deal `cards` from the top. `payouts` are net, per unit."""

    cards: list[str]
    player: list[str]
    banker: list[str]
    winner: str
    payouts: dict[str, Fraction]

    def _json(self) -> Json:
        return vars(self) | {"payouts": {bet: exact(pays) for bet, pays in self.payouts.items()}}


@dataclass(frozen=True, repr=False)
class Vectors(Document):
    """What `vectors` returns. Iterate over it."""

    _cases: Sequence[Case]
    _game: Game
    _order: DealOrder

    def __len__(self) -> int:
        return len(self._cases)

    def __iter__(self) -> Iterator[Vector]:
        finders = [(bet.id, LineFinder(bet), bet.net_pays) for bet in self._game.bets]
        for cards, _, ending in self._cases:
            coup = self._order.coup(cards, *ending[2:])
            payouts = {key: pays[finder.line(coup) or 0] for key, finder, pays in finders}
            hands = (list(map(str, hand)) for hand in coup)
            yield Vector(list(self._order.arrange(cards)), *hands, ending.winner, payouts)  # type: ignore[arg-type, call-arg]

    def _parts(self) -> Iterator[list[Vector]]:
        rest = iter(self)
        return iter(lambda: list(islice(rest, _PART)), [])

    def _head(self) -> Json:
        return {"deal_order": self._order.name}

    def _json(self) -> Json:
        return self._head() | {"vectors": [vector._json() for vector in self]}

    def _table(self, vectors: Sequence[Vector], column_per_bet: bool) -> Table:
        rows: list[list[Cell]] = []
        for vector in vectors:
            pays = {
                bet: _pay_cell(*pays.as_integer_ratio()) for bet, pays in vector.payouts.items()
            }
            brief = " ".join(f"{bet}={text}" for bet, text in pays.items() if text != "-1")
            cards = map(" ".join, (vector.cards, vector.player, vector.banker))
            rows.append([*cards, vector.winner, *(pays.values() if column_per_bet else [brief])])
        bets = (
            [f"{bet.id} pays" for bet in self._game.bets]
            if column_per_bet
            else ["pays (the rest lose)"]
        )
        return Table("", ["cards", "player", "banker", "winner", *bets], rows)

    def _tables(self, digits: int) -> list[Table]:
        return [self._table(list(self), column_per_bet=False)]

    def _stream(self, format: str) -> Iterator[str]:
        """The text of a format, in parts."""
        from odds.output.streaming import stream_json, stream_table

        if format == "json":
            return stream_json(
                self._head(), "vectors", ((v._json() for v in part) for part in self._parts())
            )
        wide = format == "csv"
        rows = (self._table(part, wide).rows for part in self._parts())
        return stream_table(self._table([], wide).columns, rows, format)

    def render(self, format: str = "table", *, digits: int = 0) -> str:
        return "".join(self._stream(format))


def vectors(
    *,
    all: bool = False,
    deal_order: str = "PBPB",
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
) -> Vectors:
    """A small set of cases that kills every known fault or, with `all`, every coup by value."""
    names = listed(bets) or (None if game else _DEFAULT_BETS)
    chosen = select_game(game, names, pays, commission).game
    orders = {order.name: order for order in DEAL_ORDERS}
    if (order := orders.get(str(deal_order).upper())) is None:
        raise OddsError(
            f"unknown deal order {quoted(deal_order)}. Use one of: {', '.join(orders)}."
        )
    if all:
        return Vectors(every_coup(order, chosen.tableau), chosen, order)
    small = small_set(chosen.tableau, chosen.bets)
    return Vectors([order.adapted(cards, chosen.tableau) for cards in small], chosen, order)
