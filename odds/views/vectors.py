"""Test vectors, as lazy tables."""

from fractions import Fraction
from functools import lru_cache

from odds.describe.fields import exact
from odds.numbers import exact_text
from odds.output.table import Column, Json, Kind, Table
from odds.validate.engine.vectors import Vector, Vectors

_COUP = ("cards", "player", "banker", "winner")


@lru_cache(maxsize=1024)
def _pay_text(numerator: int, denominator: int) -> str:
    return exact_text(Fraction(numerator, denominator))


_PAY = Kind(lambda pay, _: _pay_text(*pay.as_integer_ratio()))


def document(vectors: Vectors) -> Json:
    warnings = {"warnings": list(vectors.warnings)} if vectors.warnings else {}
    return {"deal_order": vectors.order.name, **warnings, "vectors": map(_document, vectors)}


def _document(vector: Vector) -> Json:
    """`fields`, without its cost for each of 339,400 vectors."""
    payouts = {bet: exact(pays) for bet, pays in vector.payouts.items()}
    return vars(vector) | {"payouts": payouts, "decimal_payouts": vector.decimal_payouts}


def tables(vectors: Vectors, digits: int) -> list[Table]:
    rows = ([*_coup(vector), _pays_in_brief(vectors, vector)] for vector in vectors)
    return [Table("", [*_COUP, "pays (the rest lose)"], rows)]


def _pays_in_brief(vectors: Vectors, vector: Vector) -> str:
    # With a fee, a loss is not -1, and -1 is not a loss.
    shown = (bet.id for bet in vectors.game.bets if bet.fee or vector.payouts[bet.id] != -1)
    return " ".join(f"{bet}={_PAY.spell(vector.payouts[bet], 0)}" for bet in shown)


def data(vectors: Vectors, digits: int) -> list[Table]:
    return [tidy(vectors)]


def tidy(vectors: Vectors) -> Table:
    pays = (Column(f"{bet.id} pays", _PAY, f"{bet.id}_payout") for bet in vectors.game.bets)
    rows = ([*_coup(vector), *vector.payouts.values()] for vector in vectors)
    return Table("", [*_COUP, *pays], rows)


def remarks(vectors: Vectors) -> list[str]:
    """The command prints the warnings in every format."""
    return []


def _coup(vector: Vector) -> list[str]:
    return [*map(" ".join, (vector.cards, vector.player, vector.banker)), vector.winner]
