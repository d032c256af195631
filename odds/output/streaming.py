"""Write a table of any length in any format, holding only a part of it at a time."""

import json
from collections.abc import Iterable, Iterator, Sequence

from odds.output.markup import csv_text
from odds.output.render import render_tables
from odds.output.table import Cell, Json, Table
from odds.version import SCHEMA_VERSION


def stream_table(
    columns: Sequence[str], parts: Iterable[Sequence[Sequence[Cell]]], format: str
) -> Iterator[str]:
    """CSV and Markdown go on as one table. Text and LaTeX repeat the heading for each part."""
    for number, rows in enumerate(parts):
        if format == "csv":
            yield csv_text(rows if number else [columns, *rows])
            continue
        text = render_tables([Table("", columns, rows)], format)
        if number:
            text = text.split("\n", 2)[2] if format == "markdown" else "\n" + text
        yield text


def stream_json(head: Json, key: str, parts: Iterable[Iterable[Json]]) -> Iterator[str]:
    """One document, whose last key is a list with an item on each line."""
    opening = json.dumps({"schema_version": SCHEMA_VERSION, **head, key: []})[:-2] + "\n"
    for items in parts:
        yield opening + ",\n".join(map(json.dumps, items))
        opening = ",\n"
    yield ("" if opening == ",\n" else opening) + "\n]}\n"
