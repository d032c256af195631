"""Find the row of headings, below any titles, under which a sheet's rows are coups."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from odds.errors import OddsError
from odds.logs.cards import card_count, is_hand
from odds.logs.headings import SIDES, read_heading
from odds.logs.outcome_strings import MarkReader
from odds.logs.propose.columns import find_coups
from odds.logs.propose.draft import Draft
from odds.logs.propose.rival_coups import set_apart_siblings
from odds.logs.results import is_result
from odds.logs.roles import LogOptions
from odds.sheets.columns import SampleColumn, profile
from odds.sheets.headings import find_heading, heading_names
from odds.sheets.sheet import SAMPLE_CELLS, TITLE_ROWS, SheetRow, padded, tidy
from odds.sheets.written import is_money

_MOST_CELLS_READ = 5000
_STRING = re.compile("[BPTbpt庄莊闲閒閑和]{3,}")
_SUMMARY = re.compile(
    r"(?i)count|frequen|percent|%|\brate|_rate|probab|edge|share|wins|次数|次數|概率"
)


def is_heading(cells: Sequence[str], options: LogOptions, least: int = 1) -> bool:
    """Whether a row names columns, `least` of them in known words, and holds no play itself."""
    filled = set(filter(None, map(tidy, cells[:_MOST_CELLS_READ])))
    results = {cell for cell in filled if is_result(cell, options.words)}
    if _holds_play(cells, filled, results):
        return False
    known = sum(h.is_known for h in map(read_heading, filled - results))
    sides = {read_heading(cell).side for cell in results} & {*SIDES}
    named = known + (2 if len(sides) == 2 else 0)
    numbers = sum(map(is_money, filled))
    return (named >= least or not (least > 1 or results)) and numbers <= known // 2


def _holds_play(cells: Sequence[str], filled: set[str], results: set[str]) -> bool:
    """Two hands, or a run of outcomes. `Player` stands over a few columns, but never most."""
    is_run = sum(cell in results for cell in cells[:20]) > 15
    return is_run or sum(map(is_hand, filled)) > 1 or any(map(_STRING.fullmatch, filled))


def headed_draft(sample: Sequence[SheetRow], options: LogOptions) -> tuple[Draft, int] | None:
    """The draft that reads the most, and its number of heading rows. None if no headings fit."""
    found: list[tuple[Draft, int]] = []
    refusals: list[OddsError] = []
    opens_a_table = partial(is_other_heading, options=options)
    for skip, heading_rows, headings in _possible_headings(sample, options):
        try:
            draft = Draft(table_columns(sample, skip, headings, opens_a_table), options, skip)
            draft.edited()
            if sample[0][0] == 0:
                set_apart_siblings(draft)
            is_log = find_coups(draft)
        except OddsError as error:
            refusals.append(error)
            continue
        if draft.has_hands:
            return draft, heading_rows
        if is_log and is_table_of_coups(draft):
            found.append((draft, heading_rows))
    if refusals and not found:
        raise refusals[-1]
    return max(found, key=lambda each: _known_columns(each[0]), default=None)


def headless_draft(sample: Sequence[SheetRow], options: LogOptions) -> Draft | None:
    """The draft of rows with no heading, if each has one result among its labels."""
    rows = [cells for _, cells in sample]
    if is_other_heading(rows[0], options):
        return None
    headings = [""] * max(map(len, rows[:SAMPLE_CELLS]))
    draft = Draft(profile(headings, rows), options._replace(columns={})).edited()
    is_log = find_coups(draft) and max(draft.of("winner")[0].filled.values()) > 1
    return draft if is_log else None


def rough_draft(sample: Sequence[SheetRow], options: LogOptions) -> Draft:
    """A draft with no roles, under its first widest row if that could be a heading."""
    place = find_heading(sample, lambda rows: len(list(filter(str.strip, rows[0][1])))) or 0
    number, cells = sample[place]
    # In any language, a heading is not one of the values under it.
    below = (row for _, row in sample[place + 1 : SAMPLE_CELLS] if row != cells or not row[1:])
    comes_back = any(a == b != "" for row in below for a, b in zip(cells, row, strict=False))
    has_heading = not number or (is_heading(cells, options) and not comes_back)
    skip, headings = (place + 1, cells) if has_heading else (0, [])
    columns = table_columns(sample, skip, headings, partial(is_other_heading, options=options))
    try:
        return Draft(columns, options, skip).edited()
    except OddsError:  # The user has named a column that is not there.
        return Draft(columns, options._replace(columns={}), skip).edited()


def _known_columns(draft: Draft) -> int:
    return sum(bool(read_heading(column.heading).words) for column in draft.columns)


def _possible_headings(
    sample: Sequence[SheetRow], options: LogOptions
) -> Iterator[tuple[int, int, list[str]]]:
    """Each of the first rows, alone and as the upper half of a heading of two rows.

    Each is given as the rows above the data, the rows of headings among those, and the headings.
    """
    rows = [cells for _, cells in sample[: TITLE_ROWS + 1]]
    if sample[0][0] == 0:  # The paths of JSON records.
        yield 1, 1, rows[0]
        return
    if _are_numbered(options):
        skip, headings = above_the_data(sample, options)
        yield skip, 1, headings
        return
    for skip, cells in enumerate(rows, 1):
        if _shows_a_coup(cells):
            return
        if is_heading(cells, options) and not _are_outcomes(rows[skip - 1 : skip + 1], options):
            yield skip, 1, cells
            if skip < len(rows) and _spans_columns(cells) and not _shows_a_coup(rows[skip]):
                yield skip + 1, 2, heading_names(sample[skip - 1 :], heading_rows=2)


def _are_outcomes(rows: list[list[str]], options: LogOptions) -> bool:
    """`B,B,P` could head cards or totals, but not more outcomes. Alone, it must repeat one."""
    marks = MarkReader({"D": "dragon7", **options.words})
    first, *below = (marks.of_row(cells) or [] for cells in rows)
    if below:
        return len(first) > 1 and len(below[0]) > 1
    return len(first) > len({*first})


def _are_numbered(options: LogOptions) -> bool:
    names = list(filter(str.strip, ",".join(options.columns.values()).split(",")))
    return bool(names) and all(name.strip().isdigit() for name in names)


def _spans_columns(cells: list[str]) -> bool:
    """Whether a heading such as `Player` may stand over several columns."""
    has_gaps = len({*filter(str.strip, cells)}) < len(cells)
    return has_gaps and any(read_heading(cell).side for cell in cells)


def _shows_a_coup(cells: list[str]) -> bool:
    return sum(map(is_hand, cells[:_MOST_CELLS_READ])) > 1


def above_the_data(sample: Sequence[SheetRow], options: LogOptions) -> tuple[int, list[str]]:
    """How many rows stand above the first that holds play, and the last of them.

    This serves columns that are given by number, which need no heading.
    """
    rows = [cells for _, cells in sample[: TITLE_ROWS + 1]]

    def is_data(cells: list[str]) -> bool:
        has_result = any(is_result(cell, options.words) for cell in cells)
        cards = sum(card_count(cell, options.notation.cards) or 0 for cell in cells)
        return cards >= options.fewest_cards or (
            has_result and not is_heading(cells, options, least=3)
        )

    first = next((n for n, cells in enumerate(rows) if is_data(cells)), 1)
    return first, rows[first - 1] if first else []


def table_columns(
    sample: Sequence[SheetRow],
    skip: int,
    headings: list[str],
    opens_a_table: Callable[[Sequence[str]], bool],
) -> list[SampleColumn]:
    """The columns of the table under `headings`, which ends where another's heading stands."""
    rows: list[list[str]] = []
    for _, cells in sample[skip:]:
        if cells == headings:
            continue
        if rows and opens_a_table(cells):
            break
        rows.append(cells)
    if rows and sample[0][0] != 0:
        # A cell past the last heading is a slip, unless most rows have one: then it has no name.
        widths = sorted(len(row) if any(row[len(headings) :]) else 0 for row in rows)
        headings = padded(headings, widths[(len(widths) - 1) // 2])
    return profile(headings, rows)


def is_other_heading(cells: Sequence[str], options: LogOptions) -> bool:
    """Whether a row in the midst of a table opens another one."""
    if any(cell[-1:].isdigit() and cell[:1].isdigit() for cell in cells) or any(
        map(is_hand, cells[:20])
    ):
        return False
    has_names = any(
        cell.strip() and not is_result(cell, options.words) and read_heading(cell).is_play
        for cell in cells
    )
    return has_names and is_heading(cells, options, least=2)


def is_table_of_coups(draft: Draft) -> bool:
    """Not a title above strings of outcomes, nor a row for each outcome with its count."""
    winners = draft.of("winner")
    if "winner" in draft.given or not winners:
        return True
    is_winner = partial(is_result, words=draft.words)
    unnamed = (c for c in draft.columns if not c.heading or c.heading.isdigit())
    return not (any(c.mostly(is_winner) for c in unnamed) or _is_summary(draft, winners[0]))


def _is_summary(draft: Draft, outcomes: SampleColumn) -> bool:
    if len(outcomes.cells) > 12 or max(outcomes.filled.values(), default=0) > 1:
        return False
    figures = [c for c, h in draft.free() if c.mostly(_is_figure) and not h.is_label]
    is_bare = len(draft.columns) == 2 and len(outcomes.cells) > 2
    return any(is_bare or _SUMMARY.search(column.heading) for column in figures)


def _is_figure(cell: str) -> bool:
    return is_money(cell.rstrip("%"))
