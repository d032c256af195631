"""The letters and words of an outcome string, and what each means in one file."""

import re
from collections.abc import Collection, Sequence

from odds.errors import Argument, OddsError
from odds.logs.memo import Memo
from odds.logs.notation import CHINESE_WINNERS, Notation, draw_or_dragon
from odds.logs.remarks import read_remark
from odds.logs.results import is_result, read_result
from odds.sheets.sheet import Row, is_blank, label_text

_LABEL = re.compile(r"(?i)(shoe|靴|table|game|round|hand)?[ _#-]*(\d[\d./:-]*)?[:)]?")
_SEPARATORS = re.compile(r"""[\s,;|/，、'"\[\]-]+""")
_LETTERS = "BPTDbptd" + CHINESE_WINNERS


class MarkReader:
    def __init__(self, sample: Sequence[Row], notation: Notation) -> None:
        self.notation = notation
        self._letters = {*_LETTERS, *notation.winners}
        self._cells = Memo(self._of_cell)
        # Where digits are outcomes, the first of each row may number the row instead.
        firsts = (label_text(cells[0]) for _, cells in sample if len(cells) > 1)
        self._numbered = any(first.isdigit() and first not in notation.winners for first in firsts)

    def of_row(self, cells: list[str]) -> list[str] | None:
        """The marks of a row, after any label. None if something else is there."""
        numbered = self._numbered and len(cells) > 1 and cells[0].strip().isdigit()
        marks: list[str] = []
        for found in self._cells.each(cells[numbered:]):
            if found is None or (found[0] and marks):
                return None
            marks += found[1]
        return None if marks and all(map(_is_count, marks)) else marks

    def is_string(self, cell: str) -> bool:
        return len(self.of_row([cell]) or ()) > 1

    def _of_cell(self, cell: str) -> tuple[bool, list[str]] | None:
        """Whether the cell opens with a label, and its marks."""
        text = label_text(cell)
        if is_result(text, self.notation) and not re.match(r"\d+\W", text):
            return False, [text]
        labelled, marks = False, []
        for word in filter(None, _SEPARATORS.split(re.sub(r"(?<=\d):", ": ", text))):
            if found := self._of_word(word):
                marks += found
            elif not is_blank(word):
                if marks or not _LABEL.fullmatch(word):
                    return None
                labelled = True
        return labelled, marks

    def _of_word(self, word: str) -> list[str]:
        if is_result(word, self.notation):
            return [word]
        return list(word) if self._letters.issuperset(word) else []

    def meaning(self, mark: str, seen: Collection[str]) -> str | None:
        """The outcome of a mark in doubt: `p` and `D` are settled by the other marks `seen`."""
        if mark in self.notation.winners:
            return self.notation.winners[mark]
        if mark == "p" and "P" in seen and {"b", "t"}.isdisjoint(seen):
            if "D" not in seen:
                raise OddsError(
                    "p could be a Player win or a Panda 8. Say which with {} or p=panda8.",
                    Argument("notation", {"p": "player"}),
                )
            return "panda8"
        return self._dragon(seen) if mark in ("D", "d") else None

    def _dragon(self, seen: Collection[str]) -> str:
        """D is no draw if ties have a mark of their own."""
        results = filter(None, (read_result(other, self.notation) for other in seen))
        if not any(result.winner == "tie" for result in results):
            raise draw_or_dragon()
        return "dragon7"


def _is_count(mark: str) -> bool:
    """`Ties: 9` is a footer, and not a tie at 9."""
    return len(mark) > 3 and mark[-1].isdigit() and read_remark(0, [mark]).all_counts
