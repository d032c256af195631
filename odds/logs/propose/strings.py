"""Tell a log that is only outcomes, such as `BPPTB`, and settle what its letters mean."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from odds.errors import Argument, OddsError
from odds.logs.headings import is_numbered_shoe
from odds.logs.notation import draw_or_dragon
from odds.logs.outcome_strings import MarkReader, StringReader
from odds.logs.propose.counts import find_counts
from odds.logs.propose.draft import Draft
from odds.logs.propose.heading_row import is_heading, is_other_heading
from odds.logs.propose.labels import settle_the_rest
from odds.logs.records import UnreadableRow
from odds.logs.results import is_result, read_result
from odds.logs.roles import LogOptions
from odds.sheets.columns import profile
from odds.sheets.layout import LABEL, UNKNOWN
from odds.sheets.sheet import SAMPLE_CELLS, TITLE_ROWS, Sheet, SheetRow, label_text

# While the sample is tried, D is an outcome. Which one is settled afterwards.
_ANY_D = dict.fromkeys("Dd", "dragon7")


def strings_draft(sheet: Sheet, sample: Sequence[SheetRow], options: LogOptions) -> Draft | None:
    """The draft of a table of outcome strings, or None if the rows are something else."""
    options = options._replace(columns={})
    draft = _with_own_column(sample, options)
    if draft is None:
        draft = Draft([], options, int(sheet.has_paths), settings={"outcomes": True})
    reader = _trial_reader(draft, sheet, sample)
    if not _fits(reader):
        return None
    _refuse_guesses(reader)
    return draft


def complete_strings(draft: Draft, sheet: Sheet, sample: Sequence[SheetRow]) -> None:
    """Settle the letters that are in doubt, and the columns beside the strings."""
    words = draft.settings.get("words", {}) | draft.words
    for column in draft.of("outcomes"):
        words = draft.setting(column, "words", {}) | words
    words |= _doubtful_letters(_trial_reader(draft, sheet, sample).seen - words.keys(), words)
    if words:
        draft.settings["words"] = words
    find_counts(draft, each_row=True)
    draft.take(LABEL, draft.of("shoe", "table", "round"))
    read = ("outcomes", "count", LABEL, UNKNOWN, "")
    draft.leave_unknown([column for column in draft.meanings if draft.role(column) not in read])
    settle_the_rest(draft)


def _trial_reader(draft: Draft, sheet: Sheet, sample: Sequence[SheetRow]) -> StringReader:
    words = _ANY_D | draft.settings.get("words", {}) | draft.words
    # Where digits are outcomes, the first of each row may number the row instead.
    firsts = (label_text(cells[0]) for _, cells in sample if len(cells) > 1 and not draft.columns)
    has_digits = any(map(str.isdigit, words))
    draft.fill_table(
        numbered_rows=has_digits and any(n.isdigit() and n not in words for n in firsts)
    )
    trial = replace(draft, settings=draft.settings | {"words": words})
    return StringReader(
        sheet, trial, sample, count(), partial(is_other_heading, options=draft.options)
    )


def _with_own_column(sample: Sequence[SheetRow], options: LogOptions) -> Draft | None:
    """A table with headings, in which just one column holds the strings."""
    marks = MarkReader(_ANY_D | dict(options.words))
    for skip, (_, cells) in enumerate(sample[:TITLE_ROWS], 1):
        if len(cells) > 1 and is_heading(cells, options):
            rows = [row for _, row in sample[skip:]]
            draft = Draft(profile(cells, rows), options, skip).edited()
            own = (column for column, heading in draft.free() if not heading.says("bet", "guess"))
            found = [column for column in own if column.mostly(marks.is_string)]
            is_table = 2 * sum(len(row) == len(cells) for row in rows) > len(rows)
            # In JSON, a list beside the records is passed down to each, and stands before them.
            if is_table and found and (len(found) == 1 or sample[0][0] == 0):
                draft.take("outcomes", found[-1:])
                return draft
    return None


def _fits(reader: StringReader) -> bool:
    """Whether the rows are mostly outcomes, but for titles and footers."""
    below = [(row, marks) for row, marks in reader.sample if row[0] >= reader.first_row]
    if not reader.seen or len(reader.sample) - len(below) >= TITLE_ROWS:
        return False
    tried = below[:SAMPLE_CELLS]
    others = [reader.other(*row, is_label=marks is not None) for row, marks in tried if not marks]
    return sum(isinstance(other, UnreadableRow) for other in others) <= len(tried) - len(others)


def _refuse_guesses(reader: StringReader) -> None:
    """Two or three outcomes in every row are more likely a guess and a result than a shoe."""
    rows = [cells for (_, cells), marks in reader.sample[:SAMPLE_CELLS] if marks]
    titles = (cells for (number, cells), _ in reader.sample if number < reader.first_row)
    if len(rows) < 5 or any(sum(map(is_numbered_shoe, cells)) > 1 for cells in titles):
        return
    words = reader.roles.options.words
    places = {tuple(n for n, cell in enumerate(row, 1) if is_result(cell, words)) for row in rows}
    if len(places) == 1 and 1 < len(columns := places.pop()) < 5:
        raise OddsError(
            "each row has {} outcomes, and any could be the winner. Choose one with {}.",
            len(columns),
            Argument("columns", {"winner": "NUMBER"}),
        )


def _doubtful_letters(seen: set[str], words: Mapping[str, str]) -> dict[str, str]:
    """The meanings of `p` and `D`, which the other marks `seen` may settle."""
    meanings = {}
    if seen >= {"p", "P"} and seen.isdisjoint("bt"):
        if "D" not in seen | words.keys():
            raise OddsError(
                "p could be a Player win or a Panda 8. Say which with {} or p=panda8.",
                Argument("notation", {"p": "player"}),
            )
        meanings["p"] = "panda8"
    # D is no draw if ties have a mark of their own.
    winners = {result.winner for mark in (*seen, *words) if (result := read_result(mark, words))}
    for letter in sorted(seen & _ANY_D.keys()):
        if "tie" not in winners:
            raise draw_or_dragon()
        meanings[letter] = "dragon7"
    return meanings


def refuse_codes(sample: Sequence[SheetRow]) -> None:
    """Outcomes may be written in any three marks, and only the user can say which is which."""
    marks: list[str] = []
    for _, cells in sample[1:] if len(sample) > 2 else sample:
        for cell in cells[1:] or cells:
            for word in re.findall(r"[^\s,;|/]+", label_text(cell)):
                marks += word if word.isdigit() else [word]
    if len(marks) >= 10 and 1 < len(set(marks)) < 4:
        raise OddsError(
            "the outcomes seem to be written as {}, which could mean anything. Give {}, with "
            "player, banker or tie for each WINNER.",
            ", ".join(sorted(set(marks))),
            Argument("notation", dict.fromkeys(sorted(set(marks)), "WINNER")),
        )
