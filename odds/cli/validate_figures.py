"""`odds validate figures`."""

from typing import Any

import click

from odds.cli.options import file_argument, format_option, game_options, shoe_options, show_report
from odds.validate.figures.check import validate_figures


@click.command("figures")
@file_argument
@shoe_options
@game_options
@format_option
def command(format: str, **arguments: Any) -> None:
    """Check the claimed numbers in FILE or standard input.

    Its columns are decks,bet,measure,value, or decks, bet and one for each measure: ways,
    probability, house edge, RTP or standard deviation. Markdown tables work too.

    \b
    Examples:
      odds validate figures claims.csv
      odds validate figures paytable.md --decks 6 --pay tie=9
    """
    show_report(validate_figures(**arguments), format)
