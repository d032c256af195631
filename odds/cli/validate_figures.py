"""`odds validate figures`."""

from typing import Any

import click

from odds.cli.options import (
    check_options,
    file_argument,
    game_options,
    meter_options,
    pairs_option,
    shoe_options,
)
from odds.cli.printing import show_report
from odds.validate.figures.check import validate_figures


@click.command("figures")
@file_argument
@shoe_options
@game_options
@meter_options
@pairs_option(
    "--column",
    "columns",
    metavar="ROLE=NAME",
    help="What a column holds: bet, decks, pays, or a measure such as house_edge. Repeatable.",
)
@check_options
def command(format: str, **arguments: Any) -> None:
    """Check the claimed numbers in FILE or standard input.

    Its columns are decks,bet,measure,value, or decks, bet and one for each measure: ways,
    probability, house edge, RTP or standard deviation. Grids of decks by bets work too, in CSV,
    Markdown, JSON or xlsx.

    \b
    Examples:
      odds validate figures claims.csv
      odds validate figures paytable.md --decks 6 --pay tie=9
      odds validate figures sheet.xlsx --column rtp=Return --ignore Simulated
    """
    show_report(validate_figures(**arguments), format)
