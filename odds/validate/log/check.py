"""`odds.validate_log`: replay a hand history, then test its frequencies."""

import re
from collections.abc import Iterator, Mapping
from contextlib import nullcontext

from odds.analysis.compute import compute_game
from odds.bets.game import Game
from odds.bets.selection import Selection
from odds.errors import OddsError, argument, located, plural, quoted
from odds.files.arguments import BetNames, Commission, GameName, PayChanges, select_game
from odds.files.outcomes import PART_OF, WINNERS, outcome_bet
from odds.game.shoe import Shoe, as_shoe
from odds.numbers import percent_text
from odds.sheets.reading import open_sheets
from odds.sheets.sheet import Sheet
from odds.sheets.text import Source, source_name
from odds.validate.findings import ERROR, Finding, spell_rows
from odds.validate.log.frequencies import Frequency, frequency
from odds.validate.log.heading_row import find_layout
from odds.validate.log.layout import Layout
from odds.validate.log.ledger import Ledger
from odds.validate.log.notation import TELLTALE_CHARACTERS, parse_notation
from odds.validate.log.outcome_strings import read_outcome_strings
from odds.validate.log.replay import Replay
from odds.validate.log.report import LogReport, misdeal_findings
from odds.validate.log.wagers import BASES
from odds.ways.question import LineFinder

DEFAULT_ALPHA = 0.001
_FEWEST_ROWS = 12


def validate_log(
    file: Source,
    shoe: Shoe | None = None,
    *,
    game: GameName = None,
    bets: BetNames = None,
    pays: PayChanges = None,
    commission: Commission = None,
    columns: Mapping[str, str] | None = None,
    notation: Mapping[str, str] | None = None,
    alpha: float = DEFAULT_ALPHA,
) -> LogReport:
    """Replay a hand history, and test its frequencies.

    Args:
        file: a path, "-" for standard input, or an open file.
        shoe: a `Shoe`; eight decks by default.
        game, bets, pays, commission: the game, as for `compute`.
        columns: the heading or number of a column, by role, in place of what is detected.
        notation: what a mark means, where the file leaves that in doubt.
        alpha: the most often that a fair log may fail the statistical tests.

    >>> from io import StringIO
    >>> odds.validate_log(StringIO("player,banker,winner\\nK 9,K 2,banker")).failed_hands
    1
    """
    if not 0 < alpha < 1:
        raise OddsError(
            f"{argument('alpha')} is a chance between 0 and 1, like 0.001, not {quoted(alpha)}."
        )
    chosen = select_game(game, bets, pays, commission).game
    ledger = Ledger(as_shoe(shoe), chosen, parse_notation(notation or {}))
    with open_sheets(file, TELLTALE_CHARACTERS) as sheets:
        _read(sheets, {role: str(names) for role, names in (columns or {}).items()}, ledger)
    tests = _frequencies(ledger, chosen, alpha)
    findings = (
        *misdeal_findings(ledger),
        *ledger.wrong_totals.findings("wrong_total", "A recorded total does not fit the hand"),
        *ledger.books.findings(),
        *ledger.copies.excess.findings(
            "too_many_copies", f"A shoe shows more copies of a card than it holds, at {ledger.shoe}"
        ),
        *ledger.unreadable.findings(
            "unreadable_rows", "Rows that cannot be read, and so were not checked"
        ),
        *_frequency_findings(tests, alpha),
    )
    return LogReport(
        source_name(file),
        findings,
        tuple(dict.fromkeys([*ledger.covered, *_covered(ledger)])),
        tuple(dict.fromkeys([*ledger.gaps, *_gaps(ledger)])),
        ledger.hands,
        ledger.failed_hands,
        ledger.unreadable.count,
        ledger.columns,
        tests,
        ledger.books.underpaid,
        ledger.books.overpaid,
    )


def _read(sheets: Iterator[Sheet], columns: Mapping[str, str], ledger: Ledger) -> None:
    for sheet in sheets:
        with located(sheet.title) if sheet.title else nullcontext():
            layout = find_layout(sheet, columns, ledger.notation)
            if layout and (layout.has_hands or not _is_summary(sheet, layout)):
                replay = Replay(sheet, layout, ledger)
                replay.run()
                _account_for(sheet, layout, replay, ledger)
            elif layout or not read_outcome_strings(sheet, ledger):
                ledger.gaps.append(f"All of {sheet.title}, in which no hands were found.")
    if not ledger.hands:
        first = f" {ledger.unreadable.example}".rstrip()
        raise OddsError(
            f"no hands were found.{first} A log needs Player's and Banker's cards, or "
            "winners; name "
            f"their columns like {argument('columns', {'player': 'NAME'})}."
        )


def _is_summary(sheet: Sheet, layout: Layout) -> bool:
    """A row for each outcome with its count, as a workbook has beside its hands."""
    counts = any(re.search("(?i)count|frequency|percent|%", c.heading.text) for c in layout.free())
    return bool(sheet.title) and counts and len(sheet.head) < _FEWEST_ROWS


def _account_for(sheet: Sheet, layout: Layout, replay: Replay, ledger: Ledger) -> None:
    """Say which columns and notation were taken, and what the sheet gave no way to check."""
    names = [column.heading.text or f"column {column.index + 1}" for column in layout.columns]
    taken = {role: [names[n] for n in indexes] for role, indexes in layout.taken().items()}
    ledger.columns = ledger.columns or taken
    listed = "; ".join(f"{role} = {', '.join(columns)}" for role, columns in taken.items())
    ledger.covered += [
        f"Read {sheet.title or 'the file'} as {sheet.kind}: {listed}.",
        *replay.reader.notes,
    ]
    if unread := [
        names[column.index] for column in layout.free() if column.cells or column.heading.text
    ]:
        ledger.gaps.append(f"The columns {', '.join(unread[:30])}.")
    if not layout.has_hands:
        return
    ledger.covered.append("Every draw, against the tableau.")
    for what, present in (
        ("Recorded winners", layout.roles["winner"]),
        ("Recorded totals", layout.roles["player_total"] or layout.roles["banker_total"]),
    ):
        if present:
            ledger.covered.append(f"{what}, against the cards.")
        else:
            ledger.gaps.append(f"{what}: no column has them.")
    if not replay.marks_shoes or ledger.shoe.infinite:
        ledger.gaps.append("Copies of each card in a shoe: that needs marked, finite shoes.")


def _covered(ledger: Ledger) -> Iterator[str]:
    if ledger.books.checked:
        yield f"{plural(ledger.books.checked, 'payout')}, read as {BASES[ledger.books.basis]}."
    if ledger.copies.shoes:
        yield f"Copies of each card, in {plural(ledger.copies.shoes, 'shoe')}."
    yield f"Outcome frequencies, against the exact odds of {ledger.shoe}."


def _gaps(ledger: Ledger) -> Iterator[str]:
    books = ledger.books
    if not ledger.endings:
        yield "Draws, totals and winners: there are no cards, so a misdeal could pass unseen."
    if ledger.without_winner:
        yield f"The winners of {plural(ledger.without_winner, 'hand')}, which are left blank."
    if not books.checked:
        yield "Payouts: that needs a known bet, a stake and a payout in each row."
    for reason, count in books.skipped.items():
        yield f"{plural(count, 'payout').capitalize()} {reason}."
    if ledger.not_hands.count:
        yield (
            "Events, titles and remarks: "
            f"{spell_rows(ledger.not_hands.rows, ledger.not_hands.count)}."
        )
    yield "The shuffle, the order of the coups, and whether any were left out of the log."


def _frequencies(ledger: Ledger, game: Game, alpha: float) -> dict[str, Frequency]:
    counts = {key: (ledger.outcomes[key], ledger.outcomes.total()) for key in WINNERS}
    for key in PART_OF:
        if ledger.endings:
            start = LineFinder(outcome_bet(key)).start
            wins = sum(
                n for ending, n in ledger.endings.items() if start.given_ending(ending).line == 0
            )
            counts[key] = wins, ledger.endings.total()
        elif ledger.marked_outcomes[key]:
            counts[key] = ledger.marked_outcomes[key], ledger.outcomes.total()
    true = compute_game(ledger.shoe, Selection(game.with_bets(()))).outcomes
    return {
        key: frequency(*seen, true[key].probability, len(counts), alpha)
        for key, seen in counts.items()
    }


def _frequency_findings(tests: Mapping[str, Frequency], alpha: float) -> Iterator[Finding]:
    for key, test in tests.items():
        if test.p_value < alpha:
            hint = " Does the log leave them out?" if not test.observed else ""
            yield Finding(
                "frequency",
                ERROR,
                f"{key} comes up {plural(test.observed, 'time')} in {test.hands:,} hands "
                f"({percent_text(test.observed / test.hands, 2)}), against a true rate of "
                f"{percent_text(test.probability, 2)}: p = {test.p_value:.2g}.{hint}",
            )
