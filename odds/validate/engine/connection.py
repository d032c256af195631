"""The ways to reach an engine: as a function, as a command, or at an address."""

import os
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any

from odds.errors import OddsError, quoted
from odds.validate.engine.address import Address, read_address
from odds.validate.engine.process import ask_process
from odds.validate.engine.service import ask_service
from odds.validate.engine.transport import Request

Engine = Callable[[list[str]], Any] | str | Sequence[str | os.PathLike[str]]


class Connection:
    """`name` is what a report calls the engine, and `asked` counts the requests so far."""

    def __init__(self, engine: Engine, timeout: float) -> None:
        self.engine: Callable[[list[str]], Any] | Address | list[str]
        if callable(engine):
            self.engine, self.name = engine, "the engine"
        elif isinstance(engine, str):
            self.engine = read_address(engine)
            self.name = self.engine.name
        elif isinstance(engine, list | tuple) and engine:
            self.engine = [os.fspath(word) for word in engine]
            self.name = " ".join(map(str, engine))
        else:
            raise OddsError(
                f"{quoted(engine)} is not an engine. Give a function, a command as a list of "
                "words, or a URL."
            )
        self.timeout = timeout
        self.asked = 0

    def ask(self, request: Request, count: int) -> Generator[Any, None, None]:
        """The reply to each of `count` requests, in order. Close it to stop the engine."""
        self.asked += count
        if callable(self.engine):
            return _call(self.engine, map(request, range(count)))
        if isinstance(self.engine, Address):
            return ask_service(self.engine, request, count, self.timeout)
        return ask_process(self.engine, request, count, self.timeout)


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
