"""Templates such as `b:{banker};p:{player}`, which cut a line or a cell into named parts."""

import re

from odds.errors import OddsError, quoted
from odds.sheets.sheet import tidy

_PIECE = re.compile(r"\{\{|\}\}|\{(\w+)\}|[{}]|[^{}]+")


class Template:
    """Literal text with names in braces. `{{` and `}}` stand for the braces themselves.

    >>> Template("b:{banker};p:{player}").cut("b:K 5;p:9 9")
    ['K 5', '9 9']
    """

    def __init__(self, text: str) -> None:
        self.names: list[str] = []
        literals = [""]
        for piece in _PIECE.finditer(text):
            if piece[0] in "{}":
                raise OddsError(
                    f"the template {quoted(text)} has a stray {piece[0]}. Put one name between "
                    "each pair of braces, and double a brace that is part of the text."
                )
            if not piece[1]:
                literals[-1] += piece[0][0] if piece[0] in ("{{", "}}") else piece[0]
            elif self.names and not literals[-1]:
                raise OddsError(
                    f"nothing stands between {{{self.names[-1]}}} and {piece[0]} in the template. "
                    "Add the text that separates them."
                )
            else:
                self.names.append(piece[1])
                literals.append("")
        if not self.names:
            raise OddsError(f"the template {quoted(text)} names nothing. Put a role in braces.")
        # The dots keep `tidy` from taking the spaces and quotes off the ends.
        first, *between, last = (tidy(f".{literal}.")[1:-1] for literal in literals)
        self._first, self._between, self._last = first.lstrip(), between, last.rstrip()

    def cut(self, text: str) -> list[str] | None:
        """The text under each name, or None if `text` does not fit.

        Each part ends where the next literal first stands, so the time is linear in the text.
        """
        text = tidy(f".{text}.")[1:-1].strip()
        start, stop = len(self._first), len(text) - len(self._last)
        if start > stop or not (text.startswith(self._first) and text.endswith(self._last)):
            return None
        parts = []
        for literal in self._between:
            end = text.find(literal, start, stop)
            if end < 0:
                return None
            parts.append(text[start:end].strip())
            start = end + len(literal)
        return [*parts, text[start:stop].strip()]
