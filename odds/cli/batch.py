"""`odds batch`."""

from itertools import chain
from typing import Any

import click

from odds.cli.options import file_argument, game_options, jobs_option, meter_options, output_options
from odds.cli.printing import show_notes
from odds.errors import OddsError
from odds.files.arguments import select_game
from odds.views.headings import csv_notes, headed_stream


@click.command("batch")
@file_argument
@game_options
@meter_options
@jobs_option
@output_options
def command(
    file: str,
    encoding: str | None,
    meter: str | None,
    players: str | None,
    jobs: int | None,
    format: str,
    digits: int,
    **arguments: Any,
) -> None:
    """Exact odds for every shoe in FILE, or in standard input.

    FILE has a shoe in each row, under labels such as 0,A,2,...,9 or A,2,...,K.

    \b
    Examples:
      odds batch shoes.csv --game ez --format csv
      odds batch shoes.xlsx --bet player-pair --format json
    """
    from odds.batch.file import open_shoe_table
    from odds.views.batch import fee_notes, stream

    chosen = select_game(**arguments).at_meter(meter, players)
    with open_shoe_table(file, chosen, encoding) as table:
        show_notes([*csv_notes(table.game, format), *fee_notes(table), *table.notes])
        parts = table.priced(jobs)
        first = next(parts, None)
        if first is None:
            raise OddsError("there is a heading but no shoe. Add a row of counts.")
        texts = stream(table, chain([first], parts), format, digits)
        for text in headed_stream(texts, table.game, format):
            click.echo(text, nl=False)
