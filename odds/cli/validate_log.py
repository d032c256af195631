"""`odds validate log`."""

from typing import Any

import click

from odds.cli.options import (
    file_argument,
    game_options,
    output_options,
    pairs_option,
    shoe_options,
    show_report,
)
from odds.validate.log.check import DEFAULT_ALPHA, validate_log


@click.command("log")
@file_argument
@shoe_options
@game_options
@pairs_option(
    "--column",
    "columns",
    metavar="ROLE=NAME",
    help="The heading or number of a column: player, banker, winner, player_total, banker_total, "
    "shoe, table, round, bet, stake or payout. Repeatable.",
)
@pairs_option(
    "--notation",
    metavar="TEXT=MEANING",
    help="Settle a clash: 0=ten|none|either, D=tie|dragon7, p=player|panda8, 1=player, "
    "payout=net|gross|winnings. Repeatable.",
)
@click.option(
    "--alpha",
    default=DEFAULT_ALPHA,
    show_default=True,
    metavar="CHANCE",
    help="How often a fair log may fail the frequency tests.",
)
@output_options
def command(format: str, digits: int, **arguments: Any) -> None:
    """Replay the hands in FILE or standard input, and test their frequencies.

    FILE may be CSV, TSV, xlsx, JSON, JSON Lines, or outcome strings such as BPPTB.

    \b
    Examples:
      odds validate log hands.csv
      odds validate log hands.xlsx --decks 6 --game ez
      odds validate log hands.csv --column player=Punto --column banker=b1,b2,b3
    """
    show_report(validate_log(**arguments), format, digits)
