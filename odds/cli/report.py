"""`odds report`."""

from typing import Any

import click

from odds.cli.options import (
    digits_option,
    game_options,
    given_options,
    meter_options,
    shoe_options,
    simulation_options,
)
from odds.cli.progress import progress_bar
from odds.errors import OddsError
from odds.publish.report import write_report


@click.command("report")
@click.option(
    "--out", required=True, type=click.Path(), metavar="FILE.html", help="The file to write."
)
@shoe_options
@game_options
@meter_options
@digits_option
@click.option("--count", is_flag=True, help="Add the counting verdict for each side bet.")
@simulation_options
def command(**arguments: Any) -> None:
    """Write a game's math report as one HTML page.

    \b
    Examples:
      odds report --game ez --out ez.html
      odds report --game commission --bet mine.toml --decks 6 --count --out mine.html
    """
    if not arguments["count"] and (idle := given_options("cut", "trials", "seed", "jobs")):
        raise OddsError(f"{idle[0]} is for the counting verdict. Add --count, or drop it.")
    with progress_bar("Shoes") as advance:
        path = write_report(progress=advance, **arguments)
    click.echo(f"Wrote {path}")
