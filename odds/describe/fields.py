"""A result's attributes as JSON, under the same names."""

import dataclasses
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from odds.game.cards import spell
from odds.game.shoe import Shoe
from odds.game.tableau import Tableau
from odds.output.table import Json

# Integers that can pass 2**53, where JSON readers lose digits.
_LONG_COUNTS = ("ways", "sequences")


def fields(source: Any, *names: str) -> Json:
    """The named attributes of `source`, or else all the fields of a dataclass."""
    return {
        name: (exact if name in _LONG_COUNTS else plain)(getattr(source, name))
        for name in names or [field.name for field in dataclasses.fields(source)]
    }


def exact(number: Fraction | int | None) -> str | None:
    """An exact number for JSON: a string, because JSON readers lose digits past 2**53."""
    return None if number is None else str(number)


def plain(value: Any) -> Any:
    """A value as JSON holds it. A fraction is a string."""
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, Shoe):
        return _shoe(value)
    if isinstance(value, Tableau):
        return _tableau(value)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return fields(value) if dataclasses.is_dataclass(value) else value


def _shoe(shoe: Shoe) -> Json:
    counts = {label: exact(count) for label, count in shoe.counts.items()}
    return {
        "description": str(shoe),
        "cards": exact(shoe.size),
        "counts": None if shoe.infinite else counts,
    }


def _tableau(tableau: Tableau) -> Json:
    """The rules under the keys of a game file."""
    against = enumerate(tableau.banker_draws_against)
    return {
        "player_draws_on": sorted(tableau.player_draws_on),
        "banker_draws_if_player_stood": sorted(tableau.banker_draws_if_player_stood),
        "banker_draws_against": {str(total): sorted(thirds) for total, thirds in against},
        **({"player_starts_with": spell(tableau.printed)} if tableau.printed else {}),
    }
