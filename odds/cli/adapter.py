"""`odds adapter`."""

import click

from odds.validate.engine.adapters import TEMPLATES, adapter


@click.command("adapter")
@click.argument(
    "language",
    metavar="|".join(TEMPLATES),
    shell_complete=lambda ctx, param, typed: [name for name in TEMPLATES if name.startswith(typed)],
)
def command(language: str) -> None:
    """Print an adapter that connects an engine to the check.

    It passes as printed. Replace its `deal` with a call to your engine.

    \b
    Examples:
      odds adapter python > adapter.py
      odds validate engine -- python adapter.py
    """
    click.echo(adapter(language), nl=False)
