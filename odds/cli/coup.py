"""`odds coup`."""

from typing import Any

import click

from odds.analysis.play import play
from odds.cli.options import format_option, game_options, show


@click.command("coup")
@click.argument("cards", nargs=-1, required=True)
@game_options
@format_option
def command(format: str, **arguments: Any) -> None:
    """Deal one coup from CARDS, and explain each draw and payout.

    CARDS go to Player, Banker, Player, Banker, then to any third cards.

    \b
    Examples:
      odds coup "K J 5 6 8 8"
      odds coup 9s 3h 2d 7c 7h Ks --game ez
    """
    show(play(**arguments), format)
