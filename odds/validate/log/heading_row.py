"""Find the row of headings, below any titles, whose layout reads the most of a log."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, zip_longest

from odds.errors import OddsError, argument, did_you_mean, quoted
from odds.sheets.sheet import SAMPLE_CELLS, TITLE_ROWS, Sheet, padded, tidy
from odds.validate.log.columns import read_layout
from odds.validate.log.headings import SIDES, read_heading
from odds.validate.log.layout import ROLES, Layout
from odds.validate.log.notation import Notation, card_count


def find_layout(sheet: Sheet, given: Mapping[str, str], notation: Notation) -> Layout | None:
    """The layout that reads the most, or None if the sheet has no headings that a log has."""
    for role in given:
        if role not in ROLES:
            hint = did_you_mean(role, ROLES, f"Use one of: {', '.join(ROLES)}.")
            raise OddsError(f"{argument('columns')} has no role {quoted(role)}. {hint}")
    winners_only = None
    refusal = None
    for skip, headings in _possible_headings(sheet, given):
        rows = [cells for _, cells in sheet.head[skip:]]
        try:
            layout = read_layout(skip, headings, rows, given, notation)
        except OddsError as error:
            refusal = refusal or error
            continue
        if layout.has_hands:
            return layout
        fits = sum(any(map(str.strip, row[len(headings) :])) for row in rows) * 2 < len(rows)
        if layout.roles.get("winner") and fits and not winners_only:
            winners_only = layout
    if not any(side in given and not given[side] for side in SIDES) and _has_cards(
        sheet, winners_only
    ):
        # A log that has cards must not pass on its winners alone.
        raise refusal or OddsError(
            "cannot tell which columns hold Player's and Banker's cards, or how they are written. "
            f"Name or number them, like {argument('columns', {'player': '2', 'banker': '3,4,5'})}, "
            f"or check only the winners with {argument('columns', {'player': ''})}"
        )
    if refusal and not (winners_only or sheet.title):  # One sheet of several may be only notes.
        raise refusal
    return winners_only


def _looks_like_a_hand_row(cells: Sequence[str]) -> bool:
    counts = [card_count(cell) or 0 for cell in cells[:100]]
    return sum(count > 1 for count in counts) > 1


def _possible_headings(sheet: Sheet, given: Mapping[str, str]) -> Iterator[tuple[int, list[str]]]:
    """Each of the first rows, alone and as the upper half of a heading of two rows."""
    rows = [cells for _, cells in sheet.head[:TITLE_ROWS]]
    if given and all(
        name.strip().isdigit() for names in given.values() for name in names.split(",")
    ):
        # Columns given by number need no heading; the data begins where they hold cards.
        first = next(
            (n for n, row in enumerate(rows) if sum(card_count(c) or 0 for c in row) > 3), 1
        )
        width = max(map(len, rows))
        yield first, padded(rows[first - 1] if first else [], width)
        return
    for skip, cells in enumerate(rows, 1):
        if _looks_like_a_hand_row(cells) and sheet.head[skip - 1][0]:
            return
        if len(cells) > 1000:
            continue
        yield skip, cells
        spans = len({*filter(str.strip, cells)}) < len(cells)
        if spans and skip < len(rows) and any(read_heading(cell).side for cell in cells):
            upper = accumulate(cells, _merged)
            yield skip + 1, [f"{a} {b}" for a, b in zip_longest(upper, rows[skip], fillvalue="")]


def _merged(left: str, cell: str) -> str:
    """A merged heading is saved in its first column only."""
    return cell if cell.strip() else left


def _has_cards(sheet: Sheet, layout: Layout | None) -> bool:
    if layout is None:
        # T alone is more likely a tie than a ten.
        rows = [
            [c for c in row[:100] if tidy(c).upper().strip("T -,")]
            for _, row in sheet.head[:SAMPLE_CELLS]
        ]
        return 2 * sum(sum(min(card_count(c) or 0, 3) for c in row) > 3 for row in rows) >= len(
            rows
        )
    free = layout.free()
    sides = {c.heading.side for c in free if c.heading.says_only(*SIDES, "hand")}
    return (
        any(map(layout.roles.get, SIDES))
        or sides >= {*SIDES}
        or any("card" in column.heading.words and not column.heading.unknown for column in free)
        or sum(2 if column.holds_hands else column.mostly(card_count) for column in free) > 3
    )
