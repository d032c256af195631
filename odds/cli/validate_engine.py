"""`odds validate engine`."""

import signal
import sys
import threading
from typing import Any

import click

from odds.cli.options import check_options, digits_option, game_options, shoe_options, show_report
from odds.cli.progress import progress_bar
from odds.validate.engine.check import DEFAULT_TIMEOUT, validate_engine


@click.command("engine", context_settings={"allow_interspersed_args": False})
@click.argument("engine", metavar="-- COMMAND...", nargs=-1, required=True)
@shoe_options
@game_options
@click.option("--quick", is_flag=True, help="Deal only the small set of test vectors.")
@click.option(
    "--timeout",
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="How long the engine may stay silent.",
)
@check_options
@digits_option
def command(format: str, digits: int, **arguments: Any) -> None:
    """Deal every coup through a running implementation.

    COMMAND reads a line like {"cards": ["Ks", "Jd", ...]} for each coup, and prints a line like
    {"player": [...], "banker": [...], "winner": "banker", "payouts": {"tie": -1}}.

    \b
    Examples:
      odds validate engine -- python my_engine.py
      odds validate engine --game ez --pay tie=9 -- node adapter.js
    """
    # The engine has a session of its own, so it must be stopped by hand when this process is.
    if threading.current_thread() is threading.main_thread():
        for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    with progress_bar("Coups") as advance:
        report = validate_engine(progress=advance, **arguments)
    show_report(report, format, digits)
