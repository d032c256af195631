"""`odds bets`."""

import click

from odds.analysis.listing import catalogue
from odds.cli.options import complete_bet, encoding_option, format_option, show
from odds.errors import OddsError
from odds.files.bet_file import bet_to_toml
from odds.files.game_file import ALL


@click.command("bets")
@click.argument("bet", metavar="[ID|FILE]", default=ALL, shell_complete=complete_bet)
@click.option("--toml", is_flag=True, help="Print the bet as a file to start from.")
@encoding_option
@format_option
def command(bet: str, toml: bool, format: str) -> None:
    """List the catalogue of bets, or show one.

    \b
    Examples:
      odds bets
      odds bets "Lucky 6"
      odds bets tiger --toml > mine.toml
    """
    listing = catalogue(bet)
    if not toml:
        show(listing, format)
    elif len(listing) > 1 or format != "table":
        raise OddsError("--toml prints one bet, with no --format. Try: odds bets tiger --toml")
    else:
        click.echo(bet_to_toml(listing.bets[0]), nl=False)
