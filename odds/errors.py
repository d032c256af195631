"""The errors that users see, and the pieces their messages are made of."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

# The command line sets this, so that its errors name flags where the library's name arguments.
NAMES_FLAGS = ContextVar("names_flags", default=False)

_FLAGS = {
    "bets": "bet",
    "columns": "column",
    "headers": "header",
    "outcomes": "outcome",
    "pays": "pay",
    "stakes": "stake",
}


class OddsError(ValueError):
    """Bad input. The message names the cause and the remedy."""


class MissingExtraError(OddsError, ImportError):
    """A job needs libraries that the base install leaves out."""


def require_extra(extra: str, job: str, *modules: str) -> None:
    """Refuse `job` unless every one of `modules` is installed. Imports none of them."""
    from importlib.util import find_spec

    if missing := [module for module in modules if find_spec(module) is None]:
        remedy = _how_to_install(" ".join(missing), extra)
        raise MissingExtraError(f"{job} needs {' and '.join(missing)}. {remedy}")


def _how_to_install(packages: str, extra: str) -> str:
    """The distribution is not on PyPI, so the remedy names only what is, and a checkout.

    pipx and uv each leave a file of their own in the environment that they make for a tool.
    """
    in_checkout = shell_word(f".[{extra}]")
    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")):
        return f"Run: pipx inject baccarat-odds {packages}"
    if os.path.exists(os.path.join(sys.prefix, "uv-receipt.toml")):
        return f"In a checkout, run: uv tool install {in_checkout}"
    pip = f"{shell_word(sys.executable)} -m pip install"
    return (
        f"Run: {pip} {packages} (or in a checkout, for all of the extra: pip install {in_checkout})"
    )


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of any OddsError raised inside, which keeps its class."""
    try:
        yield
    except OddsError as error:
        raise type(error)(f"{place}: {error}") from None


def flag(name: str, value: object = None) -> str:
    """A library argument as the command line writes it: `--column player=2`."""
    option = "--" + _FLAGS.get(name, name).replace("_", "-")
    if isinstance(value, Mapping):
        return " ".join(f"{option} {key}={item}" for key, item in value.items())
    return option if value is None else f"{option} {value}"


def shell_word(text: str) -> str:
    """A word that the user can paste into this system's shell: cmd.exe, or a POSIX one."""
    if sys.platform != "win32":
        return shlex.quote(text)
    if re.fullmatch(r"[\w@+=:,./\\-]+%?", text):
        return text
    # A backslash escapes a quote after it, and cmd.exe expands `%` even between quotes.
    escaped = re.sub(r'(\\+)(?=["%]|$)', r"\1\1", text).replace('"', '""').replace("%", '"^%"')
    return f'"{escaped}"'


def argument(name: str, value: object = None) -> str:
    """An argument as the caller writes it, with an example `value` if one is given."""
    if NAMES_FLAGS.get():
        return flag(name, value)
    return name if value is None else f"{name}={value!r}"


def quoted(value: object) -> str:
    """A user's value as a message shows it: escaped, and cut short."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    return shortened(repr(value))


def shortened(text: str) -> str:
    """Text cut to a length that suits a message, with its closing quote or bracket."""
    return text if len(text) <= 60 else text[:56] + "..." + text[-1]


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    """A sentence that offers the known word nearest to `word`, or `otherwise`."""
    from difflib import get_close_matches

    nearest = get_close_matches(word[:100].lower(), list(known), n=1, cutoff=0.7)
    return f"Did you mean {nearest[0]!r}?" if nearest else otherwise


def plural(number: int, noun: str) -> str:
    """`1 deck`, `8 decks`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}{'es' if noun.endswith(('x', 's', 'sh')) else 's'}"
