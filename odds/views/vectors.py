"""Test vectors, a part at a time."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice

from odds.numbers import exact_text
from odds.output.streaming import stream_json, stream_table
from odds.output.table import Cell, Figure, Json, Table, exact
from odds.validate.engine.vectors import Vector, Vectors

_PART = 5000


def document(vectors: Vectors) -> Json:
    return _head(vectors) | {"vectors": list(map(_document, vectors))}


def tables(vectors: Vectors, digits: int) -> list[Table]:
    row = partial(_row, vectors, False)
    return [Table("", _columns(vectors, False), list(map(row, vectors)), vectors.warnings)]


def stream(vectors: Vectors, format: str) -> Iterator[str]:
    rest = iter(vectors)
    parts = iter(lambda: list(islice(rest, _PART)), [])
    if format == "json":
        return stream_json(_head(vectors), "vectors", (map(_document, part) for part in parts))
    wide = format == "csv"
    rows = ([_row(vectors, wide, vector) for vector in part] for part in parts)
    return stream_table(_columns(vectors, wide), rows, format)


def _head(vectors: Vectors) -> Json:
    warnings = {"warnings": list(vectors.warnings)} if vectors.warnings else {}
    return {"deal_order": vectors.order.name, **warnings}


def _document(vector: Vector) -> Json:
    """`fields`, without its cost for each of 339,400 vectors."""
    payouts = {bet: exact(pays) for bet, pays in vector.payouts.items()}
    return vars(vector) | {"payouts": payouts, "decimal_payouts": vector.decimal_payouts}


def _columns(vectors: Vectors, column_per_bet: bool) -> list[str]:
    bets = [f"{bet.id} pays" for bet in vectors.game.bets]
    pays = bets if column_per_bet else ["pays (the rest lose)"]
    return ["cards", "player", "banker", "winner", *pays]


def _row(vectors: Vectors, column_per_bet: bool, vector: Vector) -> list[Cell]:
    pays = {bet: _pay_cell(*pay.as_integer_ratio()) for bet, pay in vector.payouts.items()}
    # With a fee, a loss is not -1, and -1 is not a loss.
    shown = (bet.id for bet in vectors.game.bets if bet.fee or pays[bet.id] != "-1")
    brief = " ".join(f"{bet}={pays[bet]}" for bet in shown)
    cards = map(" ".join, (vector.cards, vector.player, vector.banker))
    return [*cards, vector.winner, *(pays.values() if column_per_bet else [brief])]


@lru_cache(maxsize=1024)
def _pay_cell(numerator: int, denominator: int) -> Figure:
    return Figure(exact_text(Fraction(numerator, denominator)))
