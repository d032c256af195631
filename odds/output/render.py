"""Choose the writer for a `--format`."""

from collections.abc import Sequence

from odds.errors import OddsError, quoted
from odds.output.table import Json, Table

FORMATS = ("table", "markdown", "csv", "json", "latex")
TIDY = "tidy"  # a format of results, which is not drawn from their tables


def render_tables(tables: Sequence[Table], format: str) -> str:
    """The tables in any of FORMATS but JSON."""
    if format == "table":
        from odds.output.terminal import to_terminal

        return to_terminal(tables)

    from odds.output.markup import to_csv, to_latex, to_markdown

    writers = {"markdown": to_markdown, "csv": to_csv, "latex": to_latex}
    if format not in writers:
        known = ", ".join((*FORMATS, TIDY))
        raise OddsError(f"unknown format {quoted(format)}. Use one of: {known}.")
    return writers[format](tables)


def to_json(data: Json) -> str:
    """Indented ASCII JSON, which survives any terminal encoding."""
    import json

    return json.dumps(data, indent=2, allow_nan=False) + "\n"
