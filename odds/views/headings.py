"""Where each format takes the rules.

Programs parse CSV, so it never gains a column or a line above its headings. It takes the rules
among its notes if it has any, and says nothing of the default ones.
"""

from collections.abc import Iterator, Sequence

from odds.bets.game import Game
from odds.describe.rules import is_default, rule_notes, rules_document, shoe_notes
from odds.game.shoe import Shoe
from odds.output.render import TIDY, render_tables
from odds.output.table import Table

_CSV = ("csv", TIDY)


def headed(tables: list[Table], game: Game, shoe: Shoe | None, format: str) -> list[Table]:
    """The tables, with the cards and the rules in their heading."""
    if format == "csv" and not csv_has_notes(tables):
        return tables
    rules = csv_notes(game, format) if format == "csv" else rule_notes(game)
    lines = [*(shoe_notes(shoe) if shoe else ()), *rules]
    if not tables or tables[0].columns:
        return [Table("", notes=lines), *tables]
    heading, *rest = tables
    # A heading with no title opens with lines that stand for one, such as a check's verdict.
    notes = [*lines, *heading.notes] if heading.title else [*heading.notes, *lines]
    return [heading._replace(notes=list(dict.fromkeys(notes))), *rest]


def headed_stream(parts: Iterator[str], game: Game, format: str) -> Iterator[str]:
    """The text of `stream_table` or `stream_json`, with the rules at its start."""
    first = next(parts, "")
    if format == "json":
        import json

        version, _, rest = first.partition(", ")
        first = f'{version}, "rules": {json.dumps(rules_document(game))}, {rest}'
    elif format not in _CSV:
        first = f"{render_tables([Table('', notes=rule_notes(game))], format)}\n{first}"
    yield first
    yield from parts


def csv_notes(game: Game, format: str) -> list[str]:
    """The rules that go with a result if its format is CSV."""
    return rule_notes(game) if format in _CSV and not is_default(game) else []


def csv_has_notes(tables: Sequence[Table]) -> bool:
    """Whether these tables have a column for notes in CSV."""
    is_bare = len(tables) == 1 and tables[0].columns
    return not is_bare and any(table.notes for table in tables)
