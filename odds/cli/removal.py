"""`odds removal`."""

from typing import Any

import click

from odds.analysis.removal import removal
from odds.cli.options import game_options, meter_options, output_options, shoe_options
from odds.cli.printing import show


@click.command("removal")
@shoe_options
@game_options
@meter_options
@output_options
def command(format: str, digits: int, **arguments: Any) -> None:
    """Exact effects of removal, and a count that follows them.

    \b
    Examples:
      odds removal --bet dragon7
      odds removal --game tiger --decks 6 --format csv
    """
    show(removal(**arguments), format, digits)
