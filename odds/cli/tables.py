"""`odds tables`."""

import click

from odds.cli.options import format_option, show_report
from odds.publish.reference import DEFAULT_FOLDER, write_tables


@click.command("tables")
@click.option(
    "--out",
    default=DEFAULT_FOLDER,
    show_default=True,
    type=click.Path(),
    metavar="DIR",
    help="The folder of the tables.",
)
@click.option("--check", is_flag=True, help="Compare instead of writing, and name what differs.")
@format_option
def command(out: str, check: bool, format: str) -> None:
    """Write the reference tables as Markdown, CSV and JSON.

    \b
    Examples:
      odds tables --out tables
      odds tables --check
    """
    report = write_tables(out, check=check)
    if check or format != "table":
        show_report(report, format)
    else:
        click.echo(report.subject[0].upper() + report.subject[1:])
