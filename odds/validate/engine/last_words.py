"""Pick what is worth showing from the end of an engine's standard error."""

import re

_LINES = 4
_WIDTH = 200
_NOISE = re.compile(
    r"\s*([\^~]*$|Node\.js v\d|\(Use `node |note: .*RUST_BACKTRACE|stack backtrace:"
    r"|\.\.\. \d+ more|(?<= )\d+: |at (.*\bnode:|java\.base/|jdk\.|/rustc/))"
)
_EXCEPTION = re.compile(
    r"Exception in thread |Caused by: |thread .* panicked|panic: |FATAL ERROR"
    r"|[\w.$]{0,200}(Error|Exception)\b"
)
_PYTHON_FRAME = '  File "'


def last_words(errors: str) -> str:
    """The exception and a few lines about it, or else the last lines, to follow a sentence."""
    lines = [line for line in errors.split("\n") if not _NOISE.match(line)]
    if not lines:
        return ""
    shown = _about_exception(lines) or lines[-_LINES:]
    return " It last said: " + "\n  ".join(map(_printable, shown))


def _about_exception(lines: list[str]) -> list[str]:
    """The last exception first. Python prints its frames before it, and other languages after."""
    shown: list[str] = []
    frame = None
    for place, line in enumerate(lines):
        if line.startswith(_PYTHON_FRAME):
            frame = place
        elif frame is not None and not line.startswith(" "):
            shown = [*lines[place : place + _LINES - 1], *lines[frame:place][:2]]
            frame = None
        elif _EXCEPTION.match(line):
            shown = lines[place : place + _LINES]
    # The exception may have been survived, and the last line be what matters.
    if shown and lines[-1] not in shown and lines[-1][0].isalnum():
        shown.append(lines[-1])
    return shown


def _printable(line: str) -> str:
    line = line.strip(" \t\r")
    escaped = "".join(c if c.isprintable() else repr(c)[1:-1] for c in line[: _WIDTH + 1])
    return escaped if len(escaped) <= _WIDTH else escaped[:_WIDTH] + "..."
