"""`odds validate engine`."""

import os
import re
import signal
import sys
import threading
from typing import Any

import click

from odds.cli.options import (
    check_options,
    digits_option,
    game_options,
    pairs_option,
    round_to_option,
    shoe_options,
    single_option,
)
from odds.cli.printing import show_report
from odds.cli.progress import progress_bar
from odds.errors import OddsError
from odds.validate.engine.check import DEFAULT_TIMEOUT, validate_engine


def _read_headers(
    ctx: click.Context, param: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    """Each `Name: value`, with `${NAME}` in a value taken from the environment."""
    headers = {}
    for text in given:
        name, colon, value = text.partition(":")
        if not colon:
            raise OddsError("a --header has no colon. Write it as NAME: VALUE.")
        if name in headers:
            raise OddsError("--header gives one name twice. Keep one.")
        headers[name] = re.sub(r"\$\{(\w+)\}", lambda found: _variable(found[1]), value)
    return headers


def _variable(name: str) -> str:
    if not os.environ.get(name):
        raise OddsError(f"--header needs the environment variable {name}, which is empty. Set it.")
    return os.environ[name]


@click.command("engine", context_settings={"allow_interspersed_args": False})
@click.argument("engine", metavar="[-- COMMAND...]", nargs=-1)
@single_option("--url", metavar="URL", help="Post each request to this service, with no COMMAND.")
@click.option(
    "--header",
    "headers",
    multiple=True,
    callback=_read_headers,
    metavar="'NAME: VALUE'",
    help="A header for the service. ${NAME} in it is read from the environment. Repeatable.",
)
@single_option("--cert", metavar="FILE", help="A client certificate for the service, in PEM.")
@single_option("--key", metavar="FILE", help="Its private key, if that is a file of its own.")
@shoe_options
@game_options
@click.option("--quick", is_flag=True, help="Deal only the small set of test vectors.")
@click.option(
    "--timeout",
    default=DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="How long the engine may stay silent, or a service take over one reply.",
)
@pairs_option(
    "--stake",
    "stakes",
    metavar="ID=AMOUNT",
    help="The amount on a bet whose payouts may be rounded: banker=25. Repeatable.",
)
@round_to_option
@check_options
@digits_option
def command(
    engine: tuple[str, ...], url: str | None, format: str, digits: int, **arguments: Any
) -> None:
    """Deal every coup through a running implementation.

    COMMAND reads a line like {"cards": ["Ks", "Jd", ...]} for each coup, and prints a line like
    {"player": [...], "banker": [...], "winner": "banker", "payouts": {"tie": -1}}.
    `odds adapter` prints one to start from.

    \b
    Examples:
      odds validate engine -- python my_engine.py
      odds validate engine --game ez --pay tie=9 -- node adapter.js
      odds validate engine --quick --url http://localhost:8000/deal
    """
    if engine and url is not None:
        raise OddsError("--url and a command both name the engine. Keep one.")
    if not engine and url is None:
        raise OddsError("there is no engine to check. Give its command after --, or its --url.")
    # The engine has a session of its own, so it must be stopped by hand when this process is.
    if threading.current_thread() is threading.main_thread():
        for name in {"SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"} & set(dir(signal)):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    with progress_bar("Coups") as advance:
        report = validate_engine(engine if url is None else url, progress=advance, **arguments)
    show_report(report, format, digits)
