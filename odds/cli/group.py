"""Command groups that load a command only when it runs, and turn errors into exit statuses."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from odds.errors import NAMES_FLAGS, OddsError, did_you_mean

CHECK_FAILED = 1
BAD_INPUT = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended. 1 would mean "a check failed".
INTERRUPTED = 130
PIPE_CLOSED = 141


class LazyGroup(click.Group):
    """A group whose command NAME is `command` in the module `odds.cli.<prefix>NAME`."""

    def __init__(self, *args: Any, modules: Sequence[str], prefix: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.modules = modules
        self.prefix = prefix

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.modules:
            if not ctx.resilient_parsing:
                hint = did_you_mean(cmd_name, self.modules, f"Use: {', '.join(self.modules)}.")
                ctx.fail(f"No such command {cmd_name!r}. {hint}")
            return None
        command: click.Command = import_module(f"odds.cli.{self.prefix}{cmd_name}").command
        return command


class MainGroup(LazyGroup):
    """The outermost group, where every failure becomes a short message and an exit status."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        before = NAMES_FLAGS.set(True)
        try:
            return super().invoke(ctx)
        except OddsError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            _drop_output()
            ctx.exit(PIPE_CLOSED)
        except OSError as error:
            _drop_output()
            click.echo(f"Error: {error}. Check the disk and the path, then try again.", err=True)
            ctx.exit(BAD_INPUT)
        finally:
            NAMES_FLAGS.reset(before)


def _drop_output() -> None:
    """Keep Python's last flush of standard output from failing a second time."""
    with suppress(OSError):  # Standard output need not be a real file.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
