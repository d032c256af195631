"""`odds.write_tables`: write the reference tables, or compare a folder with them."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from odds.errors import OddsError, argument, plural
from odds.output.markup import to_csv, to_markdown
from odds.output.streaming import stream_json
from odds.output.table import Cell, Json
from odds.output.writing import write_text
from odds.publish.differences import differences
from odds.publish.topics import Topic, topics
from odds.validate.engine.vectors import vectors
from odds.validate.findings import ERROR, Finding, Report

DEFAULT_FOLDER = "tables"
MAX_CELLS_NAMED = 10

_EXTENSIONS = {"md": "Markdown", "csv": "CSV", "json": "JSON"}
_VECTORS = "Test vectors that kill every known fault, dealt Player, Banker, Player, Banker"
_INDEX = """\
# Reference tables

`odds tables` writes these files, and `odds tables --check` compares them with a fresh count.

Ways count ordered six-card sequences; the infinite shoe (`inf`) has none. Pays are net, "to 1". The
house edge is per unit staked, pushes included. Columns named `exact` hold reduced fractions, and
decimals are rounded from those. In JSON every number is a string, so that no reader loses a digit.

| Table | Files |
|---|---|
"""


@cache
def reference_files() -> dict[str, str]:
    """The text of each file, by name."""
    files, titles = {}, {}
    for name, topic in topics():
        titles[name] = topic.table.title
        files[f"{name}.md"] = _markdown(topic)
        files[f"{name}.csv"] = to_csv([topic.table])
        files[f"{name}.json"] = "".join(
            stream_json({"title": titles[name]}, "rows", [_records(topic)])
        )
    small_set, titles["vectors"] = vectors(), _VECTORS
    files["vectors.md"] = f"# {_VECTORS}\n\n{small_set.render('markdown')}"
    files |= {f"vectors.{format}": small_set.render(format) for format in ("csv", "json")}
    rows = (
        f"| {title} | "
        f"{', '.join(f'[{kind}]({name}.{end})' for end, kind in _EXTENSIONS.items())} |\n"
        for name, title in titles.items()
    )
    return {"index.md": _INDEX + "".join(rows), **files}


def _markdown(topic: Topic) -> str:
    return f"# {topic.table.title}\n\n" + to_markdown(
        topic.pages or [topic.table._replace(title="")]
    )


def _records(topic: Topic) -> Iterator[Json]:
    def text(cell: Cell) -> str | None:
        return None if cell is None else str(cell)

    keys = [column.replace(" ", "_") for column in topic.table.columns]
    return (dict(zip(keys, map(text, row), strict=True)) for row in topic.table.rows)


def write_tables(out: str | os.PathLike[str] = DEFAULT_FOLDER, *, check: bool = False) -> Report:
    """Write the reference tables, or compare a folder with them.

    Args:
        out: the folder.
        check: write nothing, and report what differs.

    >>> odds.write_tables("tables").passed
    True
    """
    folder = Path(out)
    if folder.is_file() or (check and not folder.is_dir()):
        raise OddsError(
            f"{out} is not a folder. Name the folder of the tables with {argument('out')}."
        )
    files = reference_files()
    count = plural(len(files), "file")
    if check:
        findings = [
            finding for name, text in files.items() for finding in _compare(folder / name, text)
        ]
        return Report(
            f"the tables in {out}",
            tuple(findings),
            (f"{count}, byte for byte.",),
            ("Any other files there.",),
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OddsError(
            f"cannot make {out}: {error.strerror}. Choose another {argument('out')}."
        ) from None
    for name, text in files.items():
        write_text(folder / name, text)
    return Report(f"wrote {count} to {out}", (), (), ())


def _compare(path: Path, expected: str) -> Iterator[Finding]:
    if not path.is_file():
        yield Finding(
            "missing_table", ERROR, f"{path.name} is missing. Run odds tables to write it."
        )
        return
    found = path.read_bytes()
    if found == expected.encode():
        return
    cells = list(differences(path.suffix, found.decode("utf-8-sig", "replace"), expected))
    for cell in cells[:MAX_CELLS_NAMED] or [
        "the same cells, but other spacing, line ends or encoding"
    ]:
        yield Finding("table_differs", ERROR, f"{path.name}: {cell}.")
    if len(cells) > MAX_CELLS_NAMED:
        more = len(cells) - MAX_CELLS_NAMED
        yield Finding(
            "table_differs", ERROR, f"{path.name}: {plural(more, 'more difference')}.", more
        )
