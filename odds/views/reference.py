"""A reference table: its pages for readers, and its data for programs."""

from odds.describe.rules import rules_document
from odds.output.table import Json, Table
from odds.reference.table import ReferenceTable, ways_note


def document(table: ReferenceTable) -> Json:
    """Every cell is a string, so that no reader loses a digit."""
    rows = (
        {key: None if cell is None else str(cell) for key, cell in row.items()}
        for row in table.records()
    )
    return {"title": table.data.title, "rules": rules_document(table.game), "rows": rows}


def tables(table: ReferenceTable, digits: int) -> list[Table]:
    notes = list(filter(None, table.data.notes))
    if table.game.tableau.printed and "ways" in table.data.labels:
        notes.append(ways_note(table.game.tableau))
    return [Table(table.data.title, notes=notes), *table.pages()]


def data(table: ReferenceTable, digits: int) -> list[Table]:
    return [table.data]


def tidy(table: ReferenceTable) -> Table:
    return table.data


def remarks(table: ReferenceTable) -> list[str]:
    return []
