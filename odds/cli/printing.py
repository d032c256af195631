"""Print a result to standard output, and what goes with it to standard error."""

import io
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import click

from odds.cli.group import CHECK_FAILED
from odds.cli.voice import on_command_line
from odds.errors import spelled
from odds.numbers import DEFAULT_DIGITS
from odds.output.grid import cell_text
from odds.progress import Progress
from odds.result import Result
from odds.views import notes_beside, text_parts


def use_utf8() -> None:
    """Write standard output as UTF-8 from now on, whatever the terminal's encoding is."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def show(result: Result, format: str, digits: int = DEFAULT_DIGITS) -> None:
    """Print a result to standard output, and what has no place in it to standard error."""
    show_notes(notes_beside(result, format))
    for text in text_parts(result, format, digits, on_command_line):
        click.echo(text, nl=False)


def show_notes(notes: Iterable[str]) -> None:
    """Print lines to standard error."""
    for note in notes:
        click.echo(cell_text(spelled(note, on_command_line)), err=True)


def show_report(report: Result, format: str, digits: int = DEFAULT_DIGITS) -> None:
    """Print the result of a check, and exit with status 1 if it did not pass."""
    show(report, format, digits)
    if not report:
        click.get_current_context().exit(CHECK_FAILED)


def print_layout(kind: str, arguments: Mapping[str, Any], progress: Progress) -> None:
    """Print how a check with these arguments would read its file."""
    from inspect import signature

    from odds.validate.proposal import propose_layout

    own = {
        name: arguments[name] for name in signature(propose_layout).parameters & arguments.keys()
    }
    text = propose_layout(kind=kind, progress=progress, **own).to_toml(voice=on_command_line)
    use_utf8()
    click.echo(text, nl=False)
