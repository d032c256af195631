"""The columns that make claims, and how each reads a cell."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from odds.errors import quoted
from odds.logs.aliases import aliases
from odds.logs.cards import split_total
from odds.logs.facts import (
    FACTS,
    FLAG,
    NUMBER,
    OUTCOME,
    SCORE,
    SIDE_FLAGS,
    WINNER,
    CellClaims,
    CoupClaim,
    Fact,
    cell_claims,
)
from odds.logs.notation import Notation
from odds.logs.results import WrittenResult, read_result
from odds.sheets.columns import Column
from odds.sheets.sheet import is_blank, label_text

NOTHING = cell_claims()

_FLAGS = {word: meaning == "yes" for word, meaning in aliases("flags").items()}
_SIDE_FLAGS = {
    word: (hands in ("player", "both"), hands in ("banker", "both"))
    for word, hands in aliases("pairs").items()
}


class ClaimReader(NamedTuple):
    """`read` takes the cell of one column, or a tuple of the cells of several."""

    role: str
    columns: tuple[Column, ...]
    read: Callable[[Any], CellClaims]


def flag_value(cell: str) -> bool | None:
    return _FLAGS.get(label_text(cell).lower())


def is_flag(cell: str) -> bool:
    return flag_value(cell) is not None


def number_value(cell: str) -> int | None:
    number = re.fullmatch(
        r"(?i)([+-]?[0-9]{1,3})(?:[.,]0+)? ?(?:pts|points|点|點)?", label_text(cell)
    )
    return int(number[1]) if number else None


def is_number(cell: str) -> bool:
    return number_value(cell) is not None


def score_value(cell: str) -> tuple[int, int] | None:
    pattern = r"(?i)[([]?([0-9]{1,2}) ?(?:[-:/,]|to|vs\.?|v| ) ?([0-9]{1,2})[)\]]?"
    score = re.fullmatch(pattern, label_text(cell))
    return (int(score[1]), int(score[2])) if score else None


def side_flags(cell: str) -> tuple[bool, bool] | None:
    return _SIDE_FLAGS.get(re.sub(r"\W|_", "", cell.lower()))


VALUE_READERS: dict[str, Callable[[str], object]] = {
    FLAG: flag_value,
    NUMBER: number_value,
    SCORE: score_value,
    SIDE_FLAGS: side_flags,
}


def blank_value(column: Column, kind: str) -> object:
    """What a blank says. It is `no` in a column that marks only the rows where a flag holds."""
    no = {FLAG: False, SIDE_FLAGS: (False, False)}.get(kind)
    marks_only = (
        no is not None and column.filled and no not in map(VALUE_READERS[kind], column.filled)
    )
    return no if marks_only else None


def fact_source(role: str, column: Column, fact: Fact, notation: Notation) -> ClaimReader:
    """A column of one fact."""
    if fact.kind == OUTCOME:
        return result_source(column, notation)
    blank = blank_value(column, fact.kind)

    def read(cell: str) -> CellClaims:
        is_empty = is_blank(label_text(cell))
        value = blank if is_empty else VALUE_READERS[fact.kind](cell)
        if value is not None:
            return cell_claims((CoupClaim(fact, value, column.name),))
        problem = f"{quoted(cell)} under {quoted(column.name)} is not a {fact.kind}"
        return NOTHING if is_empty else CellClaims(problem=problem)

    return ClaimReader(role, (column,), read)


def result_claims(result: WrittenResult, source: str) -> CellClaims:
    claims = tuple(CoupClaim(FACTS[key], value, source) for key, value in result.values)
    return cell_claims(claims, tuple((source, word) for word in result.stray))


def result_source(column: Column, notation: Notation) -> ClaimReader:
    """A column of winners, which may give scores and labels too."""

    def read(cell: str) -> CellClaims:
        if result := read_result(cell, notation):
            return result_claims(result, column.name)
        blank = is_blank(label_text(cell))
        return NOTHING if blank else CellClaims(problem=f"{quoted(cell)} names no winner")

    return ClaimReader("winner", (column,), read)


def one_hot_source(winners: Sequence[str], columns: Sequence[Column]) -> ClaimReader:
    """A flag for each winner. With only Player's and Banker's, a tie sets neither."""
    source = ", ".join(column.name for column in columns)

    def read(cells: tuple[str, ...]) -> CellClaims:
        filled = [
            (w, c) for w, c in zip(winners, cells, strict=True) if not is_blank(label_text(c))
        ]
        if not filled:
            return NOTHING
        marked = [winner for winner, cell in filled if flag_value(cell)]
        marked = marked or ["tie"] * ("tie" not in winners)
        if len(marked) == 1 and all(is_flag(cell) for _, cell in filled):
            return cell_claims((CoupClaim(WINNER, marked[0], source),))
        return CellClaims(problem=f"{quoted(source)} do not mark one winner")

    return ClaimReader("winner", tuple(columns), read)


def inner_total_source(side: str, column: Column) -> ClaimReader:
    """The total that stands in a hand's own cell."""

    def read(cell: str) -> CellClaims:
        total = split_total(cell)[1]
        fact = FACTS[f"{side}_total"]
        return NOTHING if total is None else cell_claims((CoupClaim(fact, total, column.name),))

    return ClaimReader(f"{side}_total", (column,), read)
