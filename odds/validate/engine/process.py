"""Talk to an engine in another process, whatever it does, and leave nothing of it running."""

import json
import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from queue import Empty, Full, Queue
from typing import IO, Any

from odds.errors import OddsError, argument, quoted

MAX_REPLY_BYTES = 1 << 20
# An engine that has read everything and said nothing may be answering it all in one go.
SILENT_REQUESTS_A_SECOND = 10_000
_EXIT_SECONDS = 2
_TICK = 0.1


Request = Callable[[int], Sequence[str]]  # the cards of the nth request


def ask_process(
    command: Sequence[str], request: Request, count: int, timeout: float
) -> Generator[Any, None, None]:
    """Start `command`, and give its reply to each of `count` lists of cards."""
    session = _Session(command, request, count, timeout)
    try:
        yield from session.replies(count)
    finally:
        session.close()


class _Session:
    """One thread feeds the engine and two drain it, so no full pipe can stall either side."""

    def __init__(
        self, command: Sequence[str], request: Request, count: int, timeout: float
    ) -> None:
        pipe = subprocess.PIPE
        try:
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise OddsError(
                f"cannot start the engine {quoted(command[0])}: "
                f"{getattr(error, 'strerror', error)}. "
                "Give the program and its arguments as separate words after --."
            ) from None
        self.request, self.timeout = request, timeout
        requests = map(request, range(count))
        self.output: Queue[bytes] = Queue(64)
        self.last_words = b""
        self.closed = self.all_sent = False
        self.last_sign = time.monotonic()
        self.threads = [
            threading.Thread(target=self._feed, args=(self.process.stdin, requests), daemon=True),
            threading.Thread(target=self._drain_output, args=(self.process.stdout,), daemon=True),
            threading.Thread(target=self._drain_errors, args=(self.process.stderr,), daemon=True),
        ]
        for thread in self.threads:
            thread.start()

    def _feed(self, pipe: IO[bytes], requests: Iterable[Sequence[str]]) -> None:
        lines = map('", "'.join, requests)
        with suppress(OSError), pipe:  # An engine that stops reading shows by its missing replies.
            while part := list(islice(lines, 2000)):
                data = ('{"cards": ["' + '"]}\n{"cards": ["'.join(part) + '"]}\n').encode()
                while data:
                    data = data[pipe.write(data) :]
                self.last_sign = time.monotonic()
            self.all_sent = True

    def _drain_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            data: bytes | None = None
            while data != b"" and not self.closed:
                data = pipe.read(1 << 16)
                while not self.closed:
                    with suppress(Full):
                        self.output.put(data, timeout=_TICK)
                        break

    def _drain_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while data := pipe.read(1 << 16):
                self.last_words = (self.last_words + data)[-600:]

    def replies(self, count: int) -> Generator[Any, None, None]:
        answered, unfinished = 0, b""
        decode = json.JSONDecoder().decode
        while True:
            data = self._next_output(answered, count)
            whole, _, unfinished = (unfinished + (data or b"\n")).rpartition(b"\n")
            lines = list(
                filter(str.strip, whole.decode(errors="replace").lstrip("\ufeff").split("\n"))
            )
            if len(unfinished) > MAX_REPLY_BYTES:
                raise self._failure("floods its output with no line break. End each reply with one")
            for line in lines:
                answered += 1
                try:
                    reply = decode(line)
                except (ValueError, RecursionError):
                    if not data:
                        self._check_exit(answered - 1, count)
                    raise self._failure(
                        f"printed {quoted(line)} as reply {answered:,}, which is not JSON. Print "
                        "one object on each line, and anything else to standard error"
                    ) from None
                if answered > count:
                    raise self._failure(
                        f"floods its output: more replies than its {count:,} requests. Print one "
                        "for each"
                    )
                yield reply
            if lines:
                self.last_sign = time.monotonic()
            if not data:
                self._check_exit(answered, count)
                return

    def _next_output(self, answered: int, count: int) -> bytes:
        """More output, or nothing at its end."""
        while True:
            patience = self.timeout
            if answered == count:
                patience = min(patience, _EXIT_SECONDS)
            elif self.all_sent and not answered:
                patience += count / SILENT_REQUESTS_A_SECOND
            if time.monotonic() - self.last_sign > patience:
                if answered == count:
                    return b""
                raise self._failure(
                    f"hangs: no reply in {patience:.0f} seconds, "
                    f"{self._progress(answered, count)}. End each reply "
                    "with a line break, and flush at the end of input, or raise "
                    f"{argument('timeout')}"
                )
            with suppress(Empty):
                return self.output.get(timeout=_TICK)
            if self.process.poll():  # It crashed, but a child of its own holds the pipe open.
                with suppress(Empty):
                    return self.output.get(timeout=5 * _TICK)
                return b""

    def _check_exit(self, answered: int, count: int) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_EXIT_SECONDS if answered < count else 5 * _TICK)
        progress = self._progress(answered, count)
        if self.process.returncode:
            raise self._failure(
                f"crashed with exit status {self.process.returncode} {progress}. Mend that first"
            )
        if answered < count:
            raise self._failure(
                f"stopped early, {progress}. Answer every line until the input ends"
            )

    def _progress(self, answered: int, count: int) -> str:
        waiting = (
            f" (the next cards were {' '.join(self.request(answered))})" if answered < count else ""
        )
        return f"after {answered:,} of {count:,} replies{waiting}"

    def _failure(self, what: str) -> OddsError:
        self.close()
        said = self.last_words.decode(errors="replace").strip().splitlines()[-1:]
        return OddsError(
            f"the engine {what}." + "".join(f" It last said: {line[-200:]!r}" for line in said)
        )

    def close(self) -> None:
        if self.closed:
            return
        self.closed = True
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            else:
                self.process.kill()
        self.process.wait()
        for thread in self.threads:
            thread.join(1)
