"""Find the row of headings, below any titles, under which a sheet's rows are coups."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, zip_longest

from odds.errors import OddsError
from odds.logs.cards import card_count, is_hand
from odds.logs.headings import SIDES, read_heading
from odds.logs.marks import MarkReader
from odds.logs.propose.columns import find_coups
from odds.logs.propose.draft import Layout, LogOptions
from odds.logs.propose.rival_coups import set_apart_siblings
from odds.logs.results import is_result
from odds.sheets.columns import Column, profile
from odds.sheets.sheet import TITLE_ROWS, Row, padded, tidy
from odds.sheets.written import is_money

_MOST_CELLS_READ = 5000
_STRING = re.compile("[BPTbpt庄莊闲閒閑和]{3,}")
_SUMMARY = re.compile(
    r"(?i)count|frequen|percent|%|\brate|_rate|probab|edge|share|wins|次数|次數|概率"
)


def is_heading(cells: Sequence[str], options: LogOptions, least: int = 1) -> bool:
    """Whether a row names columns, `least` of them in known words, and holds no play itself."""
    filled = set(filter(None, map(tidy, cells[:_MOST_CELLS_READ])))
    results = {cell for cell in filled if is_result(cell, options.notation)}
    if _holds_play(cells, filled, results):
        return False
    known = sum(h.is_known for h in map(read_heading, filled - results))
    sides = {read_heading(cell).side for cell in results} & {*SIDES}
    named = known + 2 * (len(sides) == 2)
    numbers = sum(map(is_money, filled))
    return (named >= least or not (least > 1 or results)) and numbers <= known // 2


def _holds_play(cells: Sequence[str], filled: set[str], results: set[str]) -> bool:
    """Two hands, or a run of outcomes. `Player` stands over a few columns, but never most."""
    is_run = sum(cell in results for cell in cells[:20]) > 15
    return is_run or sum(map(is_hand, filled)) > 1 or any(map(_STRING.fullmatch, filled))


def find_layout(sample: Sequence[Row], options: LogOptions) -> tuple[int, Layout] | None:
    """The rows above the data, and the layout that reads the most. None if no headings fit."""
    found: list[tuple[int, Layout]] = []
    refusals: list[OddsError] = []
    for skip, headings in _possible_headings(sample, options):
        rows = _own_rows(sample[skip:], headings, options)
        try:
            layout = Layout(profile(_widened(headings, rows, sample[0][0] == 0), rows), options)
            if sample[0][0] == 0:
                set_apart_siblings(layout)
            is_log = find_coups(layout)
        except OddsError as error:
            refusals.append(error)
            continue
        if layout.has_hands:
            return skip, layout
        if is_log and _is_table_of_coups(layout):
            found.append((skip, layout))
    if refusals and not found:
        raise refusals[-1]
    return max(found, key=lambda each: _known_columns(each[1]), default=None)


def _known_columns(layout: Layout) -> int:
    return sum(bool(read_heading(column.heading).words) for column in layout.columns)


def _possible_headings(
    sample: Sequence[Row], options: LogOptions
) -> Iterator[tuple[int, list[str]]]:
    """Each of the first rows, alone and as the upper half of a heading of two rows."""
    rows = [cells for _, cells in sample[: TITLE_ROWS + 1]]
    if sample[0][0] == 0:  # The paths of JSON records.
        yield 1, rows[0]
        return
    if _are_numbered(options):
        yield _above_the_data(rows, options)
        return
    for skip, cells in enumerate(rows, 1):
        if _shows_a_coup(cells):
            return
        if is_heading(cells, options) and not _are_outcomes(rows[skip - 1 : skip + 1], options):
            yield skip, cells
            yield from _two_rows(skip, rows)


def _are_outcomes(rows: list[list[str]], options: LogOptions) -> bool:
    """`B,B,P` could head cards or totals, but not more outcomes. Alone, it must repeat one."""
    marks = MarkReader([], options.notation)
    first, *below = (marks.of_row(cells) or [] for cells in rows)
    if below:
        return len(first) > 1 and len(below[0]) > 1
    return len(first) > len({*first})


def _are_numbered(options: LogOptions) -> bool:
    names = list(filter(str.strip, ",".join(options.columns.values()).split(",")))
    return bool(names) and all(name.strip().isdigit() for name in names)


def _two_rows(skip: int, rows: list[list[str]]) -> Iterator[tuple[int, list[str]]]:
    upper = rows[skip - 1]
    spans = len({*filter(str.strip, upper)}) < len(upper)
    if spans and skip < len(rows) and any(read_heading(cell).side for cell in upper):
        if _shows_a_coup(rows[skip]):
            return
        # A merged heading is saved in its first column only.
        filled: Iterator[str] = accumulate(upper, lambda left, cell: cell if cell.strip() else left)
        pairs = zip_longest(filled, rows[skip], fillvalue="")
        yield skip + 1, [a if a == b else f"{a} {b}" for a, b in pairs]


def _shows_a_coup(cells: list[str]) -> bool:
    return sum(map(is_hand, cells[:_MOST_CELLS_READ])) > 1


def _above_the_data(rows: list[list[str]], options: LogOptions) -> tuple[int, list[str]]:
    """Columns given by number need no heading. The data begins where a row holds play."""

    def is_data(cells: list[str]) -> bool:
        has_result = any(is_result(cell, options.notation) for cell in cells)
        cards = sum(card_count(cell, options.notation.cards) or 0 for cell in cells)
        return cards >= options.fewest_cards or (
            has_result and not is_heading(cells, options, least=3)
        )

    first = next((n for n, cells in enumerate(rows) if is_data(cells)), 1)
    return first, rows[first - 1] if first else []


def _own_rows(rows: Sequence[Row], headings: list[str], options: LogOptions) -> list[list[str]]:
    """The rows of one table, which ends where another's heading stands."""
    own: list[list[str]] = []
    for _, cells in rows:
        if cells == headings:
            continue
        if len(own) > 0 and is_other_heading(cells, options):
            break
        own.append(cells)
    return own


def is_other_heading(cells: Sequence[str], options: LogOptions) -> bool:
    """Whether a row in the midst of a table opens another one."""
    if any(cell[-1:].isdigit() and cell[:1].isdigit() for cell in cells) or any(
        map(is_hand, cells[:20])
    ):
        return False
    has_names = any(
        cell.strip() and not is_result(cell, options.notation) and read_heading(cell).is_play
        for cell in cells
    )
    return has_names and is_heading(cells, options, least=2)


def _widened(headings: list[str], rows: list[list[str]], is_json: bool) -> list[str]:
    """A cell past the last heading is a slip, unless most rows have one: then it has no name."""
    widths = sorted(len(row) if any(row[len(headings) :]) else 0 for row in rows)
    return headings if is_json or not rows else padded(headings, widths[(len(widths) - 1) // 2])


def _is_table_of_coups(layout: Layout) -> bool:
    """Not a title above strings of outcomes, nor a row for each outcome with its count."""
    winners = layout.of("winner")
    if "winner" in layout.given or not winners:
        return True
    is_winner = partial(is_result, notation=layout.options.notation)
    unnamed = (c for c in layout.columns if not c.heading or c.heading.isdigit())
    return not (any(c.mostly(is_winner) for c in unnamed) or _is_summary(layout, winners[0]))


def _is_summary(layout: Layout, outcomes: Column) -> bool:
    if len(outcomes.cells) > 12 or max(outcomes.filled.values(), default=0) > 1:
        return False
    figures = [c for c, h in layout.free() if c.mostly(_is_figure) and not h.is_label]
    is_bare = len(layout.columns) == 2 and len(outcomes.cells) > 2
    return any(is_bare or _SUMMARY.search(column.heading) for column in figures)


def _is_figure(cell: str) -> bool:
    return is_money(cell.rstrip("%"))
