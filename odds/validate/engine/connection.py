"""The ways to reach an engine: as a function, or as a command."""

import os
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any

from odds.errors import OddsError, quoted
from odds.validate.engine.process import Request, ask_process

Engine = Callable[[list[str]], Any] | Sequence[str | os.PathLike[str]]


class Connection:
    """`name` is what a report calls the engine, and `asked` counts the requests so far."""

    def __init__(self, engine: Engine, timeout: float) -> None:
        is_command = isinstance(engine, list | tuple) and engine
        if not (callable(engine) or is_command):
            raise OddsError(
                f"{quoted(engine)} is not an engine. Give a function, or a command as a list "
                "of words."
            )
        self.engine, self.timeout = engine, timeout
        self.name = "the engine" if callable(engine) else " ".join(map(str, engine))
        self.asked = 0

    def ask(self, request: Request, count: int) -> Generator[Any, None, None]:
        """The reply to each of `count` requests, in order. Close it to stop the engine."""
        self.asked += count
        if callable(self.engine):
            return _call(self.engine, map(request, range(count)))
        return ask_process([os.fspath(word) for word in self.engine], request, count, self.timeout)


def _call(
    engine: Callable[[list[str]], Any], requests: Iterable[Sequence[str]]
) -> Generator[Any, None, None]:
    for cards in requests:
        try:
            reply = engine(list(cards))
        except Exception as error:
            raise OddsError(
                f"the engine crashed on {' '.join(cards)}: {error!r}. Mend that first."
            ) from error
        yield reply
