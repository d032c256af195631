"""`odds compute`."""

from typing import Any

import click

from odds.analysis.compute import compute
from odds.cli.options import game_options, output_options, shoe_options, show, single_option


@click.command("compute")
@shoe_options
@single_option("--player", metavar="CARDS", help="Player's cards in a coup in progress.")
@single_option("--banker", metavar="CARDS", help="Banker's cards in a coup in progress.")
@single_option("--totals", metavar="P,B", help="Player's and Banker's opening totals, like 5,6.")
@game_options
@click.option("--detail", is_flag=True, help="Add each bet's lines and its exact edge.")
@output_options
def command(detail: bool, format: str, digits: int, **arguments: Any) -> None:
    """Outcome probabilities and the payout-edge table.

    \b
    Examples:
      odds compute --decks 8
      odds compute --totals 5,6
      odds compute --decks 6 --game ez --remove "8 8 9 K"
      odds compute --bet tiger --pay tiger=12,23 --detail
      odds compute --player "K 5" --banker "2 4" --format json
    """
    result = compute(**arguments)
    show(result.detailed() if detail else result, format, digits)
